#pragma once

#include "scene/world_poses.hpp"

#include <puck/core/rect.hpp>

#include <cstdint>
#include <vector>

namespace puck::detail {

/// A node's quad in the world. For a painted node it is the unit square, and so the node's transform.
struct alignas(32) WorldQuad {
    float origin_x, origin_y;
    float x_edge_x, x_edge_y;
    float y_edge_x, y_edge_y;
    /// A premultiplied Pixel, with the inherited alpha.
    std::uint32_t tint;
    LookId look;
};

/// What a frame does with a node.
namespace visibility {
inline constexpr std::uint8_t none = 0;
inline constexpr std::uint8_t sprite = 1;
inline constexpr std::uint8_t painted = 3;
}  // namespace visibility

/// The first half of drawing: each node's quad and whether it can be seen, by slot. It works in vectorised loops over
/// blocks, and only over those that changed.
class QuadCache {
public:
    explicit QuadCache(NodeTable& nodes);

    /// `view` is the part of the world that can be seen.
    void refresh(float blend, Rect view, const Snapping& snapping);

    const WorldQuad* quads() const { return quads_.data(); }
    const std::uint8_t* visibilities() const { return visibilities_.data(); }
    /// How many nodes are not visibility::none.
    std::size_t visible_count() const { return visible_count_; }
    /// Whether any node's visibility has changed since the last call.
    bool take_visibility_change() { return std::exchange(visibility_changed_, false); }

private:
    void set_cull_rect(Rect view);
    void refresh_block(Slot block);

    NodeTable* nodes_;
    WorldPoses poses_;
    std::vector<WorldQuad> quads_;
    std::vector<std::uint8_t> visibilities_;
    std::vector<std::uint32_t> visible_in_block_;
    std::size_t visible_count_ = 0;
    bool visibility_changed_ = false;
    Rect cull_rect_{};
};

}  // namespace puck::detail
