#pragma once

#include "drawing/canvas.hpp"
#include "text/layout.hpp"

#include <puck/ui/theme.hpp>

#include <initializer_list>
#include <optional>

namespace puck::text {
class GlyphCache;
}

namespace puck::ui {

/// Colours from the top of a shape to its bottom.
struct Shade {
    Shade(Color flat) : top{flat}, bottom{flat} {}
    Shade(Color upper, Color lower) : top{upper}, bottom{lower} {}

    Color top;
    Color bottom;
};

/// Which of a skin's pictures shows.
enum class Look { normal, hover, focused, pressed, disabled };

/// Whether it has a picture for any state.
inline bool is_set(const Skin& skin) {
    return skin.texture || skin.states != SkinStates{};
}

/// The time of a widget's waves and shakes.
struct TextClock {
    double seconds = 0;
    /// Text that moves has been drawn since it last went on.
    bool is_shown = false;
};

/// Draws widgets' shapes in a node's space, as untextured triangles that join any batch. Edges fade over one pixel of
/// the target, and upright boxes are snapped to its pixels, so they are crisp at any scale.
class Brush {
public:
    Brush(detail::Canvas& canvas, text::GlyphCache& glyphs, TextClock& clock, Look look, Filter filter);

    Look look() const { return look_; }
    /// For a part of the widget that has a state of its own. What is disabled stays so.
    Brush with(Look look) const;

    /// A radius above half the shorter side gives round ends.
    void fill(Rect box, float radius, Shade shade) const;
    /// A line just inside the box's edge.
    void stroke(Rect box, float radius, float width, Shade shade) const;
    /// Fades out over `blur` points on both sides of the edge.
    void shadow(Rect box, float radius, float blur, Color color) const;
    /// Part of a ring whose outer edge fits `box`, clockwise from the top. `share` runs from 0 to 1.
    void arc(Rect box, float width, float share, Color color) const;
    /// A triangle that points left or right.
    void arrow(Vec2 center, float height, Direction way, Color color) const;

    // These three give false, and draw nothing, for a skin that is not set. A plain picture is a skin with no border.

    /// `share` cuts it off on the right.
    bool skin(const Skin& skin, Rect box, Color tint = colors::white, float share = 1) const;
    /// At the picture's own size.
    bool stamp(const Skin& skin, Vec2 center) const;
    /// Stretched over the box, and cut off like an arc.
    bool sector(const Skin& skin, Rect box, float share, Color tint) const;

    void write(const text::Layout& layout, Vec2 position, Color color) const;

private:
    /// A line around a box, `offset` points outside it.
    struct Contour {
        float offset;
        float alpha;
    };

    /// Blends from each contour to the next, from the inside out.
    void draw_contours(Rect box, float radius, std::initializer_list<Contour> contours, Shade shade) const;
    Vec2 snapped(Vec2 point) const;
    Rect snapped(Rect box) const { return {snapped(box.min), snapped(box.max)}; }
    Pixel paint(Color color, float alpha = 1) const;
    const Texture& picture_of(const Skin& skin) const;
    /// A picture that was made for the disabled state is not dimmed.
    Pixel paint_for(const Skin& skin, Color tint) const;

    detail::Canvas* canvas_;
    text::GlyphCache* glyphs_;
    TextClock* clock_;
    Look look_;
    float alpha_;
    Filter filter_;
    Transform to_pixels_;
    /// A pixel's side in points.
    float pixel_;
};

/// Towards white, or for a negative amount towards black.
Color lightened(Color color, float amount);

}  // namespace puck::ui
