#pragma once

#include <puck/core/vec2.hpp>

namespace puck {

/// An axis-aligned rectangle, from its bottom left corner to its top right one. Its edges belong to it.
struct Rect {
    Vec2 min{};
    Vec2 max{};

    static constexpr Rect from_corner(Vec2 bottom_left, Vec2 size) { return {bottom_left, bottom_left + size}; }
    static constexpr Rect from_center(Vec2 center, Vec2 size) { return {center - size / 2, center + size / 2}; }

    constexpr Vec2 size() const { return max - min; }
    constexpr Vec2 center() const { return (min + max) / 2; }
    constexpr float width() const { return max.x - min.x; }
    constexpr float height() const { return max.y - min.y; }

    constexpr bool contains(Vec2 point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    constexpr bool contains(Rect other) const { return contains(other.min) && contains(other.max); }

    /// Larger by `margin` on every side; a negative margin shrinks it.
    constexpr Rect expanded(float margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
    constexpr Rect moved(Vec2 offset) const { return {min + offset, max + offset}; }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// True when the rectangles overlap or touch.
constexpr bool intersects(Rect a, Rect b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The smallest rectangle that holds both.
constexpr Rect united(Rect a, Rect b) {
    const Vec2 min{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y};
    const Vec2 max{a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y};
    return {min, max};
}

/// The point of `area` nearest to `point`.
Vec2 clamped(Vec2 point, Rect area);

}  // namespace puck
