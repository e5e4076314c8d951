#pragma once

#include "runner/action_spec.hpp"
#include "tree/channel.hpp"

namespace puck::detail {

enum class TweenMode : std::uint8_t {
    to,           ///< To the amount.
    to_shortest,  ///< To the amount's direction, the short way round.
    to_opposite,  ///< To the amount, 0 or 1; its reverse goes to the other.
    by,           ///< Adds the amount.
    times,        ///< Multiplies by the amount.
};

struct TweenOptions {
    /// The first channel, and whether the one after it is tweened too, by the amount's y.
    Channel channel = Channel::none;
    bool is_pair = false;
    TweenMode mode = TweenMode::by;
    Vec2 amount{};
    Curve curve = nullptr;

    bool is_relative() const { return mode == TweenMode::by || mode == TweenMode::times; }
};

/// Changes one or two of a node's channels over time.
class TweenSpec final : public ActionSpec {
public:
    TweenSpec(double duration, const TweenOptions& options);

    const TweenOptions& options() const { return options_; }

    void start(ActionContext& context, void* state) const override;
    Leftover advance(ActionContext& context, void* state, double seconds) const override;
    bool plan_batch(void* state, BatchPlan& plan) const override;
    bool is_steady() const override;
    Action reversed() const override;

private:
    struct State {
        double elapsed = 0;
    };

    /// One for each channel, after the State.
    static TweenAxis* axes_of(void* state) { return reinterpret_cast<TweenAxis*>(&state_as<State>(state) + 1); }

    std::size_t axis_count() const { return options_.is_pair ? 2 : 1; }
    Channel channel(std::size_t axis) const;
    float amount(std::size_t axis) const { return axis == 0 ? options_.amount.x : options_.amount.y; }
    /// The amount as the table holds it, for a tween that goes to it.
    float target(const ActionContext& context, std::size_t axis) const;

    TweenOptions options_;
};

/// The built-in curve that is `curve` played backwards; null if `curve` is not built in.
Curve mirror_of(Curve curve);

}  // namespace puck::detail
