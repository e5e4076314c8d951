#include <puck/actions/basic.hpp>

#include "actions/timed.hpp"
#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/require.hpp"

#include <puck/scene/node.hpp>

namespace puck {
namespace detail {
namespace {

class WaitSpec final : public ActionSpec {
public:
    explicit WaitSpec(double duration) : ActionSpec{duration, sizeof(double)} {}

    void start(ActionContext&, void* state) const override { ::new (state) double{0}; }

    Leftover advance(ActionContext&, void* state, double seconds) const override {
        return run_clock(state_as<double>(state), seconds, duration());
    }

    bool plan_glide(void* state, GlidePlan& plan) const override {
        plan.end_by(duration() - state_as<double>(state));
        return true;
    }

    Action reversed() const override { return ActionAccess::share(*this); }
};

class CallSpec final : public ActionSpec {
public:
    explicit CallSpec(std::function<void(Node&)> callback) : ActionSpec{0, 0}, callback_{std::move(callback)} {}

    Leftover advance(ActionContext& context, void*, double seconds) const override {
        callback_(context.node());
        return seconds;
    }

    Action reversed() const override { return ActionAccess::share(*this); }

private:
    std::function<void(Node&)> callback_;
};

}  // namespace
}  // namespace detail

Action act::wait(Seconds duration) {
    require_not_negative(duration, "act::wait: the duration");
    return detail::make_action<detail::WaitSpec>(duration.count());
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
    return call([](Node& node) { node.remove(); });
}

Action act::play_sound(std::string name, const SoundOptions& options) {
    audio::require_valid(options);
    SoundOptions played = options;
    played.outlives_node = !options.loop;
    return call([name = std::move(name), played](Node& node) { node.play_sound(name, played); });
}

}  // namespace puck
