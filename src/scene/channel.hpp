#pragma once

#include "scene/node_table.hpp"

#include <algorithm>
#include <cstdint>

namespace puck::detail {

/// A number of a node that lies in a dense array, so that tweens of it can run without the node.
enum class Channel : std::uint8_t { x, y, rotation, scale_x, scale_y, alpha, none };
inline constexpr std::size_t channel_count = 7;

inline float read_channel(const NodeTable& nodes, Slot slot, Channel channel) {
    switch (channel) {
    case Channel::x:
        return nodes.now.position[slot].x;
    case Channel::y:
        return nodes.now.position[slot].y;
    case Channel::rotation:
        return nodes.now.rotation[slot];
    case Channel::scale_x:
        return nodes.now.scale[slot].x;
    case Channel::scale_y:
        return nodes.now.scale[slot].y;
    case Channel::alpha:
        return nodes.alpha[slot];
    case Channel::none:
        break;
    }
    return 0;
}

/// Always continuous motion, even in the tick of the node's birth. Returns the value as stored: alpha is clamped.
inline float write_channel(NodeTable& nodes, Slot slot, Channel channel, float value) {
    switch (channel) {
    case Channel::x:
        nodes.touch(slot, change::position);
        return nodes.now.position[slot].x = value;
    case Channel::y:
        nodes.touch(slot, change::position);
        return nodes.now.position[slot].y = value;
    case Channel::rotation:
        nodes.touch(slot, change::rotation);
        return nodes.now.rotation[slot] = value;
    case Channel::scale_x:
        nodes.touch(slot, change::scale);
        return nodes.now.scale[slot].x = value;
    case Channel::scale_y:
        nodes.touch(slot, change::scale);
        return nodes.now.scale[slot].y = value;
    case Channel::alpha:
        nodes.redraw(slot);
        return nodes.alpha[slot] = std::clamp(value, 0.0f, 1.0f);
    case Channel::none:
        break;
    }
    return 0;
}

/// One number of a running tween, which is `base + delta * progress`.
struct TweenAxis {
    float base = 0;
    float delta = 0;
    /// What the tween last wrote. A relative one moves `base` by what others have changed since, so that they add up.
    float last = 0;
};

/// Maps even progress to eased progress. It is called from dense loops, so it has no state and no side effect.
using Curve = float (*)(float);

}  // namespace puck::detail
