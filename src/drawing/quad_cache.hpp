#pragma once

#include "drawing/view.hpp"
#include "tree/world_poses.hpp"

#include <puck/core/rect.hpp>

#include <cstdint>
#include <map>
#include <span>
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

/// Which quads lie in one view, or close to it.
struct Culling {
    struct Block {
        std::uint32_t visible = 0;
        // What refreshing it has found.
        std::uint32_t found = 0;
        bool has_changed = false;
    };

    Rect rect{};
    /// By slot.
    std::vector<std::uint8_t> visibilities;
    std::vector<Block> blocks;
    /// How many nodes are not visibility::none.
    std::size_t visible_count = 0;
    /// Some node's visibility has changed. Whoever reads this clears it.
    bool has_changed = false;
};

/// The first half of drawing: each node's quad and whether it can be seen, by slot. It works in vectorised loops over
/// blocks, and only over those that changed. The views of a frame share the quads, and are culled in the same pass.
class QuadCache {
public:
    explicit QuadCache(Stage& stage);

    /// The views all show one moment.
    void begin_frame(std::span<const View> views);
    /// For one of them that sees something. After the first, it costs only the nodes that follow the camera, as those
    /// of parallax layers do; or all of them, if it snaps to pixels of another size.
    void refresh(const View& view);
    /// Where a parent or a painted node is drawn, after its own parallax and snapping. quads() leaves that out.
    Vec2 adjusted_origin(Slot slot, Vec2 origin) const;

    const WorldQuad* quads() const { return quads_.data(); }
    Culling& culling(std::size_t view) { return cullings_[view]; }

private:
    struct Shift {
        Vec2 offset;
        Vec2 factor;
        friend bool operator==(const Shift&, const Shift&) = default;
    };

    void refresh_shifts(const View& view);
    void refresh_snapping(const Snapping& snapping);
    /// On any thread.
    void refresh_block(Slot block);

    Stage* stage_;
    NodeTable* nodes_;
    WorldPoses poses_;
    std::vector<Slot> stale_;
    std::vector<WorldQuad> quads_;
    std::vector<Culling> cullings_;
    Snapping snapping_;
    /// Of the parallax layers.
    std::map<Slot, Shift> shifts_;
};

}  // namespace puck::detail
