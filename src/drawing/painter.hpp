#pragma once

#include "drawing/canvas.hpp"
#include "drawing/draw_list.hpp"
#include "drawing/looks.hpp"
#include "drawing/sprite_writer.hpp"

#include <span>

namespace puck::detail {

/// Hands a view's DrawList to the renderer: runs of sprites as quads, and the other nodes through their parts.
class Painter {
public:
    explicit Painter(Stage& stage) : stage_{&stage}, looks_{&stage.system<Looks>()}, list_{stage} {}

    /// Draws the scene, background and all, into the renderer's current target.
    void draw(gfx::Renderer& renderer, const View& view);
    /// The same for a split screen: the world through each of `parts`, and then the HUD through `whole`.
    void draw(gfx::Renderer& renderer, const View& whole, std::span<const View> parts);
    /// Draws one subtree as it is now, through the renderer's own view, which shows `seen` of the world.
    void draw_subtree(gfx::Renderer& renderer, Slot top, Rect seen);

    /// The one that is being drawn, or was last.
    const View& view() const { return view_; }
    /// Where a node lies in the world in that view. One in the HUD lies on what is seen behind it.
    Transform drawn_transform(Slot slot) const;

private:
    friend class Canvas;

    Vec2 parallax_shift(Slot slot) const;
    void begin_view(const View& view);
    void draw_part(std::size_t index, View part);
    /// How many of the list's nodes come before the HUD.
    std::size_t world_count() const;
    void draw_background();
    void draw_nodes(std::span<const Slot> slots);
    /// Draws the first node, and returns how many that took care of: itself and the members of its group.
    std::size_t draw_painted(std::span<const Slot> slots);

    Stage* stage_;
    Looks* looks_;
    DrawList list_;
    View view_;
    gfx::Renderer* renderer_ = nullptr;
    SpriteWriter sprites_{stage_->nodes, *looks_};
};

}  // namespace puck::detail
