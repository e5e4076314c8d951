// Actions that run one other action at another pace, or on another node.

#include <puck/actions/basic.hpp>

#include "actions/child_run.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "runner/action_runner.hpp"
#include "tree/name_pattern.hpp"
#include "tree/stage.hpp"

namespace puck {
namespace detail {
namespace {

class SpeedSpec final : public CompositeSpec {
public:
    SpeedSpec(Action part, double speed)
        : CompositeSpec{spec_of(part).duration() / speed, ChildRun::size_with(part), {&part, 1}},
          part_{std::move(part)}, speed_{speed} {}

    void start(ActionContext&, void* state) const override { ::new (state) ChildRun; }

    void show_first_frame(ActionContext& context, void* state) const override {
        state_as<ChildRun>(state).show_first_frame(part_, context);
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        const ScopedValue pace{context.pace, context.pace * speed_};
        const ScopedValue bend{context.bend,
                               ActionContext::Bend{context.bend.seconds * speed_, context.bend.earliest * speed_}};
        const Leftover leftover = state_as<ChildRun>(state).advance(part_, context, seconds * speed_);
        return leftover ? Leftover{*leftover / speed_} : std::nullopt;
    }

    void end(ActionContext& context, void* state, Ending) const override {
        state_as<ChildRun>(state).stop(part_, context);
    }

    Action reversed() const override { return make_action<SpeedSpec>(part_.reversed(), speed_); }

private:
    Action part_;
    double speed_;
};

class TargetedSpec final : public CompositeSpec {
public:
    /// Gives the target, or null, for the node that runs the action.
    using Finder = std::function<Node*(Node&)>;

    TargetedSpec(Action part, Finder find)
        : CompositeSpec{spec_of(part).duration(), sizeof(State) + spec_of(part).state_size(), {&part, 1}},
          part_{std::move(part)}, find_{std::move(find)} {}

    void start(ActionContext&, void* state) const override { ::new (state) State; }

    // A target that is not there yet is looked for again when the action's time begins.
    void show_first_frame(ActionContext& context, void* state) const override {
        State& run = state_as<State>(state);
        const Node* target = find_(context.node());
        if (target == nullptr || &stage_of(*target) != &context.stage) return;
        run.aim_at(*target);
        ActionContext on_target{context, run.slot, run.lease};
        run.child.show_first_frame(part_, on_target);
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        State& run = state_as<State>(state);
        if (const Node* target = run.slot == no_slot ? find_(context.node()) : nullptr) {
            if (&stage_of(*target) != &context.stage) fail("act::run_on: the target is in another scene");
            run.aim_at(*target);
        }
        if (!run.lease.holds()) return seconds;
        context.stage.system<detail::ActionRunner>().note_guest(run.slot);
        ActionContext on_target{context, run.slot, run.lease};
        const Leftover leftover = run.child.advance(part_, on_target, seconds);
        return run.lease.holds() ? leftover : Leftover{0};
    }

    void end(ActionContext& context, void* state, Ending) const override {
        State& run = state_as<State>(state);
        ActionContext on_target{context, run.slot, run.lease};
        run.child.stop(part_, on_target);
    }

    Action reversed() const override { return make_action<TargetedSpec>(part_.reversed(), find_); }

private:
    struct State {
        void aim_at(const Node& target) {
            lease = lease_of(target);
            slot = slot_of(target);
        }

        Lease lease{};
        Slot slot = no_slot;
        ChildRun child;
    };

    Action part_;
    Finder find_;
};

// As Node::find does, but a plain child is found without allocating.
Node* find_below(Node& parent, const std::string& path) {
    if (path.find('/') != std::string::npos || path == "." || path == "..") return parent.find(path).get();
    const NodeTable& nodes = stage_of(parent).nodes;
    Node* found = nullptr;
    nodes.for_children(slot_of(parent), [&](Slot child) {
        if (found == nullptr && name_matches(path, nodes.record[child].name())) found = nodes.record[child].node;
    });
    return found;
}

}  // namespace
}  // namespace detail

Action act::with_speed(Action action, float speed) {
    require_positive(speed, "act::with_speed: the speed");
    return detail::make_action<detail::SpeedSpec>(std::move(action), speed);
}

Action act::run_on(Ref<Node> target, Action action) {
    return detail::make_action<detail::TargetedSpec>(std::move(action), [target](Node&) { return target.get(); });
}

Action act::run_on_child(std::string path, Action action) {
    if (path.empty()) fail("act::run_on_child: the path is empty");
    return detail::make_action<detail::TargetedSpec>(
        std::move(action), [path = std::move(path)](Node& node) { return detail::find_below(node, path); });
}

}  // namespace puck
