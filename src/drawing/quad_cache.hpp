#pragma once

#include "drawing/view.hpp"
#include "tree/world_poses.hpp"

#include <puck/core/rect.hpp>

#include <cstdint>
#include <map>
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
    explicit QuadCache(Stage& stage);

    /// For a view that sees something.
    void refresh(const View& view);
    /// Where a parent or a painted node is drawn, after its own parallax and snapping. quads() leaves that out.
    Vec2 adjusted_origin(Slot slot, Vec2 origin) const;

    const WorldQuad* quads() const { return quads_.data(); }
    const std::uint8_t* visibilities() const { return visibilities_.data(); }
    /// How many nodes are not visibility::none.
    std::size_t visible_count() const { return visible_count_; }
    /// Whether any node's visibility has changed since the last call.
    bool take_visibility_change() { return std::exchange(visibility_changed_, false); }

private:
    struct Shift {
        Vec2 offset;
        Vec2 factor;
        friend bool operator==(const Shift&, const Shift&) = default;
    };

    struct StaleBlock {
        Slot block;
        // What refreshing it has found.
        std::uint32_t visible = 0;
        bool has_new_visibility = false;
    };

    void refresh_shifts(const View& view);
    void set_cull_rect(Rect view);
    /// On any thread.
    void refresh_block(StaleBlock& stale);

    Stage* stage_;
    NodeTable* nodes_;
    WorldPoses poses_;
    std::vector<StaleBlock> stale_;
    std::vector<WorldQuad> quads_;
    std::vector<std::uint8_t> visibilities_;
    std::vector<std::uint32_t> visible_in_block_;
    std::size_t visible_count_ = 0;
    bool visibility_changed_ = false;
    Rect cull_rect_{};
    Snapping snapping_;
    /// Of the parallax layers.
    std::map<Slot, Shift> shifts_;
};

}  // namespace puck::detail
