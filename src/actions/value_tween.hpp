#pragma once

// Tweens of what is not a channel, and so is reached through getters and setters.

#include <puck/scene/action.hpp>

#include <array>
#include <functional>

namespace puck::detail {

/// Up to four numbers that change together.
using Values = std::array<float, 4>;

struct TweenedProperty {
    std::function<Values(Node&)> read;
    /// It clamps what it is given, which an ease may have carried out of range.
    std::function<void(Node&, const Values&)> write;
    /// It is the node's speed, which must not slow or hurry the tween that changes it.
    bool is_speed = false;
};

/// These throw Error, in the name of `call`, for a bad duration or a number that is not finite.
Action tween_to(const char* call, TweenedProperty property, const Values& target, Seconds duration);
Action tween_by(const char* call, TweenedProperty property, const Values& change, Seconds duration);

}  // namespace puck::detail
