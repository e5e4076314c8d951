#include <puck/actions/basic.hpp>

#include "actions/timed.hpp"
#include "actions/value_tween.hpp"
#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <puck/scene/node.hpp>

namespace puck {
namespace detail {
namespace {

class WaitSpec final : public ActionSpec {
public:
    explicit WaitSpec(double duration) : ActionSpec{duration, sizeof(double)} {}

    void start(ActionContext&, void* state) const override { ::new (state) double{0}; }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        return run_clock(context, state_as<double>(state), seconds, duration());
    }

    bool plan_batch(void* state, BatchPlan& plan) const override {
        plan.end_by(duration() - state_as<double>(state));
        return true;
    }
};

class RandomWaitSpec final : public ActionSpec {
public:
    RandomWaitSpec(Seconds shortest, Seconds longest)
        : ActionSpec{(shortest + longest).count() / 2, sizeof(State)}, shortest_{shortest}, longest_{longest} {}

    void start(ActionContext& context, void* state) const override {
        ::new (state) State{.length = context.node().rng().uniform(shortest_, longest_).count()};
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        State& run = state_as<State>(state);
        return run_clock(context, run.elapsed, seconds, run.length);
    }

    bool plan_batch(void* state, BatchPlan& plan) const override {
        plan.end_by(state_as<State>(state).length - state_as<State>(state).elapsed);
        return true;
    }

private:
    struct State {
        double elapsed = 0;
        double length = 0;
    };

    Seconds shortest_;
    Seconds longest_;
};

/// Its state is whether it has had to wait. If so, it ends with the tick in which the answer is true.
class ConditionSpec final : public ActionSpec {
public:
    explicit ConditionSpec(std::function<bool()> condition)
        : ActionSpec{0, sizeof(bool)}, condition_{std::move(condition)} {}

    void start(ActionContext&, void* state) const override { ::new (state) bool{false}; }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        const ScopedValue last{context.is_final(), false};
        const bool has_waited = std::exchange(state_as<bool>(state), true);
        if (!condition_() && !(has_waited && context.gives_up())) return std::nullopt;
        return has_waited ? 0 : seconds;
    }

    Nesting nesting() const override { return {.may_wait = true}; }

private:
    std::function<bool()> condition_;
};

class CallSpec final : public ActionSpec {
public:
    explicit CallSpec(std::function<void(Node&)> callback) : ActionSpec{0, 0}, callback_{std::move(callback)} {}

    Leftover advance(ActionContext& context, void*, double seconds) const override {
        const ScopedValue late{context.stage.lateness, context.lateness(seconds)};
        callback_(context.node());
        return seconds;
    }

private:
    std::function<void(Node&)> callback_;
};

class RemoveSpec final : public ActionSpec {
public:
    RemoveSpec() : ActionSpec{0, 0} {}

    Leftover advance(ActionContext& context, void*, double seconds) const override {
        const ScopedValue late{context.stage.lateness, context.lateness(seconds)};
        if (!context.is_own_node() || context.slot == root_slot || context.finishing != nullptr ||
            !has_precise_collider(context.stage, context.slot)) {
            const ScopedValue last{context.is_final(), true};
            context.node().remove();
            return seconds;
        }
        // Or a bullet would miss what lies on the last stretch of its way.
        context.stage.system<detail::ActionRunner>().put_off_removal();
        return std::nullopt;
    }

private:
    static bool has_precise_collider(Stage& stage, Slot top) {
        bool found = false;
        stage.nodes.for_subtree(top, [&](Slot slot) {
            const collision::ColliderId id = stage.nodes.collider[slot];
            found = found ||
                    (id != collision::ColliderId::none && stage.system<detail::Contacts>().colliders().precise(id));
        });
        return found;
    }
};

class InstantSpec final : public ActionSpec {
public:
    InstantSpec(std::function<void(Node&)> forwards, std::function<void(Node&)> backwards)
        : ActionSpec{0, 0}, forwards_{std::move(forwards)}, backwards_{std::move(backwards)} {}

    Leftover advance(ActionContext& context, void*, double seconds) const override {
        if (forwards_) forwards_(context.node());
        return seconds;
    }

    Action reversed() const override { return instant(backwards_, forwards_); }

private:
    std::function<void(Node&)> forwards_;
    std::function<void(Node&)> backwards_;
};

TweenedProperty node_speed() {
    return {.read = [](Node& node) { return Values{node.speed()}; },
            .write = [](Node& node, const Values& values) { node.set_speed(std::max(0.0f, values[0])); },
            .is_speed = true};
}

}  // namespace

Action instant(std::function<void(Node&)> forwards, std::function<void(Node&)> backwards) {
    return make_action<InstantSpec>(std::move(forwards), std::move(backwards));
}

}  // namespace detail

Action act::wait(Seconds duration) {
    return detail::make_action<detail::WaitSpec>(detail::checked_duration("act::wait", duration));
}

Action act::wait_between(Seconds shortest, Seconds longest) {
    if (detail::checked_duration("act::wait_between", shortest) >
        detail::checked_duration("act::wait_between", longest)) {
        fail("act::wait_between: the shortest time is above the longest");
    }
    return detail::make_action<detail::RandomWaitSpec>(shortest, longest);
}

Action act::wait_until(std::function<bool()> condition) {
    if (!condition) fail("act::wait_until: the condition is empty");
    return detail::make_action<detail::ConditionSpec>(std::move(condition));
}

Action act::call(std::function<void()> callback) {
    if (!callback) fail("act::call: the callback is empty");
    return call([callback = std::move(callback)](Node&) { callback(); });
}

Action act::call(std::function<void(Node&)> callback) {
    if (!callback) fail("act::call: the callback is empty");
    return detail::make_action<detail::CallSpec>(std::move(callback));
}

Action act::remove() {
    return detail::make_action<detail::RemoveSpec>();
}

Action act::speed_to(float speed, Seconds duration) {
    require_not_negative(speed, "act::speed_to: the speed");
    return detail::tween_to("act::speed_to", detail::node_speed(), {speed}, duration);
}

Action act::speed_by(float change, Seconds duration) {
    return detail::tween_by("act::speed_by", detail::node_speed(), {change}, duration);
}

}  // namespace puck
