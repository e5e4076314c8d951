#include "actions/tween.hpp"

#include <puck/actions/basic.hpp>

#include "actions/timed.hpp"
#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck::detail {

TweenSpec::TweenSpec(double duration, const TweenOptions& options)
    : ActionSpec{duration, sizeof(State) + (options.is_pair ? 2 : 1) * sizeof(TweenAxis)}, options_{options} {}

Channel TweenSpec::channel(std::size_t axis) const {
    return static_cast<Channel>(static_cast<std::size_t>(options_.channel) + axis);
}

float TweenSpec::target(const ActionContext& context, std::size_t axis) const {
    const bool is_scale = channel(axis) == Channel::scale_x || channel(axis) == Channel::scale_y;
    return is_scale ? context.stage.grown(context.slot, {amount(axis), 0}).x : amount(axis);
}

void TweenSpec::start(ActionContext& context, void* state) const {
    ::new (state) State;
    if (options_.channel == Channel::rotation && options_.mode == TweenMode::to) {
        context.stage.nodes.rewind(context.slot);
    } else if (options_.channel == Channel::rotation) {
        context.stage.nodes.unwind(context.slot);
    }
    for (std::size_t axis = 0; axis < axis_count(); ++axis) {
        const float value = read_channel(context.stage.nodes, context.slot, channel(axis));
        float delta = target(context, axis) - value;
        if (options_.mode == TweenMode::by) delta = amount(axis);
        if (options_.mode == TweenMode::to_shortest) delta = wrapped(Angle::from_radians(delta)).radians();
        ::new (axes_of(state) + axis) TweenAxis{.base = value, .delta = delta, .last = value};
        if (!options_.is_relative()) context.stage.system<ActionRunner>().shifts().begin(context.slot, channel(axis));
    }
}

Leftover TweenSpec::advance(ActionContext& context, void* state, double seconds) const {
    State& tween = state_as<State>(state);
    NodeTable& nodes = context.stage.nodes;
    const Leftover leftover = run_clock(context, tween.elapsed, seconds, duration());
    const float even = leftover ? 1 : progress_of(context, tween.elapsed, duration());
    const float progress = options_.curve != nullptr && even > 0 && even < 1 ? options_.curve(even) : even;

    const Vec2 start = nodes.now.position[context.slot];
    for (std::size_t index = 0; index < axis_count(); ++index) {
        TweenAxis& axis = axes_of(state)[index];
        const float current = read_channel(nodes, context.slot, channel(index));
        if (options_.mode == TweenMode::by) axis.base += current - axis.last;
        if (options_.mode == TweenMode::times) {
            if (axis.last != 0) axis.base *= current / axis.last;
            axis.delta = axis.base * amount(index) - axis.base;
        }
        const bool is_at_target =
            leftover && (options_.mode == TweenMode::to || options_.mode == TweenMode::to_opposite);
        float value = is_at_target ? target(context, index) : axis.base + axis.delta * progress;
        if (!options_.is_relative())
            value = context.stage.system<ActionRunner>().shifts().shifted(context.slot, channel(index), value, even);
        axis.last = write_channel(nodes, context.slot, channel(index), value);
    }
    if (duration() == 0 && context.stage.placed_far)
        context.stage.note_if_far(context.slot, nodes.now.position[context.slot] - start);
    return leftover;
}

bool TweenSpec::plan_batch(void* state, BatchPlan& plan) const {
    if (options_.mode == TweenMode::times) return false;
    State& tween = state_as<State>(state);
    plan.end_by(duration() - tween.elapsed);
    for (std::size_t axis = 0; axis < axis_count(); ++axis) {
        const bool relative = options_.mode == TweenMode::by;
        if (relative && amount(axis) == 0) continue;
        // Tracks run in no set order, so two parts of a group that fight over a number must stay awake.
        const auto fights = [&](const BatchPlan::Tween& other) {
            return other.channel == channel(axis) && !(relative && other.relative);
        };
        if (std::any_of(plan.tweens.begin(), plan.tweens.begin() + plan.count, fights)) return false;
        if (!plan.add({channel(axis), relative, options_.curve, tween.elapsed, duration(), axes_of(state) + axis})) {
            return false;
        }
    }
    return true;
}

bool TweenSpec::is_steady() const {
    return options_.mode == TweenMode::by && options_.curve == nullptr && options_.channel != Channel::alpha;
}

Action TweenSpec::reversed() const {
    TweenOptions reverse = options_;
    reverse.curve = mirror_of(options_.curve);
    switch (options_.mode) {
    case TweenMode::to:
    case TweenMode::to_shortest:
        return act::wait(Seconds{duration()});
    case TweenMode::to_opposite:
        reverse.amount.x = 1 - options_.amount.x;
        break;
    case TweenMode::by:
        reverse.amount = -options_.amount;
        break;
    case TweenMode::times:
        reverse.amount = Vec2{1, 1} / options_.amount;
        break;
    }
    return make_action<TweenSpec>(duration(), reverse);
}

}  // namespace puck::detail
