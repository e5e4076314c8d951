#include <puck/actions/custom.hpp>

#include "actions/timed.hpp"
#include "core/scoped_value.hpp"
#include "tree/stage.hpp"

#include <puck/core/math.hpp>

#include <variant>

namespace puck {
namespace detail {
namespace {

class CustomSpec final : public TimedSpec<std::monostate> {
public:
    CustomSpec(double seconds, std::function<void(Node&, float)> step, bool is_reversed = false)
        : TimedSpec{seconds}, step_{std::move(step)}, is_reversed_{is_reversed} {}

    // Only its last step can end it by removing the node, and that one passes on its time as a call does.
    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        double elapsed = elapsed_of(state);
        const Leftover leftover = run_clock(context, elapsed, seconds, duration());
        const ScopedValue last{context.is_final(), context.is_final() && leftover.has_value()};
        const ScopedValue late{context.stage.lateness, leftover ? context.lateness(*leftover) : context.stage.lateness};
        return TimedSpec::advance(context, state, seconds);
    }

    Action reversed() const override { return make_action<CustomSpec>(duration(), step_, !is_reversed_); }

private:
    std::monostate begin(ActionContext&) const override { return {}; }

    void show(ActionContext& context, std::monostate&, float progress) const override {
        step_(context.node(), is_reversed_ ? 1 - progress : progress);
    }

    std::function<void(Node&, float)> step_;
    bool is_reversed_;
};

class EachTickSpec final : public ActionSpec {
public:
    explicit EachTickSpec(std::function<void(Node&, Seconds)> step)
        : ActionSpec{std::numeric_limits<double>::infinity(), 0}, step_{std::move(step)} {}

    Leftover advance(ActionContext& context, void*, double seconds) const override {
        const ScopedValue last{context.is_final(), false};
        step_(context.node(), Seconds{std::max(0.0, seconds)});
        return context.gives_up() ? Leftover{0} : std::nullopt;
    }

private:
    std::function<void(Node&, Seconds)> step_;
};

}  // namespace
}  // namespace detail

Action act::custom(Seconds duration, std::function<void(Node&, float)> step) {
    if (!step) fail("act::custom: the function is empty");
    return detail::make_action<detail::CustomSpec>(detail::checked_duration("act::custom", duration), std::move(step));
}

Action act::each_tick(std::function<void(Node&, Seconds)> step) {
    if (!step) fail("act::each_tick: the function is empty");
    return detail::make_action<detail::EachTickSpec>(std::move(step));
}

double detail::tween_value(double from, double to, float progress) {
    return math::lerp(from, to, double{progress});
}

}  // namespace puck
