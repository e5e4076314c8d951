#pragma once

#include "tree/node_table.hpp"

#include <algorithm>
#include <cstdint>

namespace puck::detail {

/// A number of a node that lies in a dense array, so that tweens of it can run without the node.
enum class Channel : std::uint8_t { x, y, rotation, scale_x, scale_y, alpha, none };
inline constexpr std::size_t channel_count = 7;

/// The arrays that hold the channels. It spares a loop from finding them again, and is good until a node is added or
/// the colliders are asked.
class ChannelArrays {
public:
    /// For any nodes, or for one.
    explicit ChannelArrays(NodeTable& nodes) : ChannelArrays{nodes, root_slot} { nodes.recent_moves.overflow(); }
    ChannelArrays(NodeTable& nodes, Slot only)
        : position_{nodes.now.position.values_.data()}, rotation_{nodes.now.rotation.values_.data()},
          scale_{nodes.now.scale.values_.data()}, alpha_{nodes.alpha.values_.data()}, blocks_{nodes.blocks.data()} {
        nodes.recent_moves.add(only);
    }

    /// Null for Channel::none.
    float* place_of(Channel channel, Slot slot) const {
        switch (channel) {
        case Channel::x:
            return &position_[slot].x;
        case Channel::y:
            return &position_[slot].y;
        case Channel::rotation:
            return &rotation_[slot];
        case Channel::scale_x:
            return &scale_[slot].x;
        case Channel::scale_y:
            return &scale_[slot].y;
        case Channel::alpha:
            return &alpha_[slot];
        case Channel::none:
            break;
        }
        return nullptr;
    }

    /// Always continuous motion, even in the tick of the node's birth. Returns the value as stored, which is in range.
    float write(Channel channel, Slot slot, float value) const {
        value = kept_finite(value);
        std::uint16_t changes = change::stale | change::scale;
        if (channel == Channel::x || channel == Channel::y) changes = change::stale | change::position;
        if (channel == Channel::rotation) changes = change::stale | change::rotation;
        if (channel == Channel::alpha) {
            changes = change::redraw | change::rehash_alpha;
            value = std::clamp(value, 0.0f, 1.0f);
        }
        blocks_[slot / block_size].note_from_any_thread(changes);
        if (float* place = place_of(channel, slot)) *place = value;
        return value;
    }

private:
    Vec2* position_;
    float* rotation_;
    Vec2* scale_;
    float* alpha_;
    Block* blocks_;
};

inline float read_channel(NodeTable& nodes, Slot slot, Channel channel) {
    const float* place = ChannelArrays{nodes, slot}.place_of(channel, slot);
    return place != nullptr ? *place : 0;
}

inline float write_channel(NodeTable& nodes, Slot slot, Channel channel, float value) {
    return ChannelArrays{nodes, slot}.write(channel, slot, value);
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
