#pragma once

#include "drawing/sight.hpp"
#include "drawing/view.hpp"
#include "gfx/renderer.hpp"

#include <puck/core/transform.hpp>

#include <functional>
#include <span>

namespace puck::detail {

class Painter;
class Part;

/// What a Part draws with. The renderer's view maps the world to pixels, so draw at `transform.apply(point)`, and
/// leave the view, scissor and target as they were.
class Canvas {
public:
    gfx::Renderer& renderer;
    const View& view;
    /// From the node's space to the world's, as it is at this frame's moment between two ticks.
    const Transform transform;
    /// The node's alpha times its ancestors'.
    const float opacity;
    /// That moment: 0 at the last tick but one, and 1 at the last.
    const float blend;

    /// From the node's space to the current viewport's pixels.
    Transform to_pixels() const { return renderer.view() * transform; }
    /// Whether any of a box in the node's space lies in the viewport.
    bool sees(Rect local) const;
    /// The box, in the node's space, around what the viewport shows; none if the node has a scale of zero.
    std::optional<Rect> visible_rect() const;

    Sight sight() const;
    /// How far parallax has moved `transform`. What the node leaves behind in the world is to move by as much.
    Vec2 parallax_shift() const;

    /// For a group: draws its descendants, with the renderer as it is now. It may be called any number of times.
    void draw_children();
    /// Only those that are, or else are not, in the subtree of `top`: for a mask and what it masks.
    void draw_children(Slot top, bool within);

    // For a y-sorted node, whose own pictures can then go between its children. A world's layers of one z are sorted as
    // one, so the first of them draws for all, and its children here are those of all.

    /// Calls `visit` for each of the other layers, in place of drawing it.
    void take_joined_layers(const std::function<void(Part&, const Canvas&)>& visit);
    /// What is added to a y in the node's space to make it a height.
    float base_height() const;
    /// That of the next child that has the node's z and is still to be drawn.
    std::optional<float> next_child_height() const;
    /// Draws those of them that lie above a height. The rest are drawn after the node, as ever.
    void draw_children_above(float height);

private:
    friend class Painter;

    Canvas(Painter& painter, Slot slot, const Transform& placement, float alpha, std::span<const Slot> children);

    /// That of the child in whose subtree a node is, if the node is drawn at this one's z.
    std::optional<float> height_of(Slot below) const;

    Painter* painter_;
    Slot slot_;
    std::span<const Slot> children_;
    /// What is still to be drawn after the node and its group.
    std::span<const Slot> rest_;
};

}  // namespace puck::detail
