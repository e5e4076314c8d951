#pragma once

// Pieces of the default look that several widgets share.

#include "ui/brush.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {

/// From a control's sides to its content.
inline float control_inset(const Theme& theme) {
    return std::round(theme.font_size * 0.55f);
}

inline float note_font_size(const Theme& theme) {
    return theme.note_font_size > 0 ? theme.note_font_size : theme.font_size * 0.8f;
}

/// An icon's own size, or as much of it as fits.
inline Vec2 size_to_fit(const Texture& icon, Vec2 room) {
    return icon ? icon.size() * std::min({1.0f, room.x / icon.size().x, room.y / icon.size().y}) : Vec2{};
}

/// Even, so that it lies on whole pixels like the control around it.
inline float knob_diameter(const Theme& theme) {
    return 2 * std::round(theme.control_size.y * 0.23f);
}

/// For what has round ends, unless the theme's corners are square.
inline float round_radius(const Theme& theme) {
    constexpr float larger_than_any = 1e6f;
    return theme.corner_radius > 0 ? larger_than_any : 0;
}

/// Behind a control with no face of its own, under the mouse.
inline void paint_highlight(const Brush& brush, const Theme& theme, Rect box, float amount) {
    if (!brush.skin(theme.row_skin, box) && amount > 0)
        brush.fill(box, theme.corner_radius, theme.text.with_alpha(0.07f * amount));
}

inline void paint_well(const Brush& brush, const Theme& theme, Rect box, float radius) {
    brush.fill(box, radius, theme.well);
    brush.stroke(box, radius, 1, theme.border);
}

inline void paint_knob(const Brush& brush, const Theme& theme, Vec2 center, Color color, float growth = 0) {
    const Rect box = Rect::from_center(center, Vec2{1, 1} * knob_diameter(theme)).expanded(growth);
    brush.shadow(box.moved({0, -1}), round_radius(theme), 2, {0, 0, 0, 0.35f});
    brush.fill(box, round_radius(theme), {color, lightened(color, -0.1f)});
}

}  // namespace puck::ui
