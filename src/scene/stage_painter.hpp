#pragma once

#include "scene/canvas.hpp"
#include "scene/quad_cache.hpp"

#include <span>
#include <vector>

namespace puck::detail {

class Stage;

/// The second half of drawing: hands the visible nodes of a scene to the renderer, in order.
class StagePainter {
public:
    StagePainter(Stage& stage, NodeTable& nodes) : stage_{&stage}, cache_{nodes} {}

    /// Draws the scene, background and all, fitted to the renderer's current target of `output` pixels.
    void draw(gfx::Renderer& renderer, Vec2 output, float blend);

    /// Draws one subtree as it is now, through the renderer's own view, which shows `seen` of the world.
    void draw_subtree(gfx::Renderer& renderer, Slot top, Rect seen);

    /// The views of the frame that is being drawn, or was last.
    Transform screen_to_pixels() const { return screen_to_pixels_; }
    Transform world_to_pixels() const { return world_to_pixels_; }
    Transform screen_to_world() const { return screen_to_world_; }
    /// Where a node lies in the world in that frame. One in the HUD lies on what is seen behind it.
    Transform drawn_transform(Slot slot) const;
    /// A part of the scene is being drawn by itself, and so not as the camera sees it.
    bool draws_apart() const { return draws_apart_; }

private:
    friend class Canvas;

    void draw_background();
    /// Makes `visible_`: the draw order without what cannot be seen.
    void select_visible();
    void draw_nodes(std::span<const Slot> slots);
    void draw_sprites(std::span<const Slot> slots);
    /// Draws the first node, and returns how many that took care of: itself and the members of its group.
    std::size_t draw_painted(std::span<const Slot> slots);

    Stage* stage_;
    QuadCache cache_;
    ViewSnapper snapper_;
    gfx::Renderer* renderer_ = nullptr;
    float blend_ = 1;
    Transform screen_to_pixels_{};
    Transform world_to_pixels_{};
    Transform screen_to_world_{};
    bool draws_apart_ = false;

    std::vector<Slot> visible_storage_;
    std::span<const Slot> visible_;
    /// Where the painted nodes are in `visible_`, rising.
    std::vector<const Slot*> painted_;
    std::vector<gfx::QuadRun> runs_;
};

}  // namespace puck::detail
