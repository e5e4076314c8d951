#pragma once

#include <puck/core/angle.hpp>
#include <puck/core/scalar.hpp>
#include <puck/core/time.hpp>

namespace puck {

/// A position, size or direction, in points unless stated otherwise. y is up.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2() = default;
    constexpr Vec2(Arithmetic auto x_value, Arithmetic auto y_value)
        : x{static_cast<float>(x_value)}, y{static_cast<float>(y_value)} {}

    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(Arithmetic auto k) { return *this = *this * k; }
    constexpr Vec2& operator/=(Arithmetic auto k) { return *this = *this / k; }

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    /// Multiplies axis by axis.
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    /// Divides axis by axis.
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Arithmetic auto k) { return v * Vec2{k, k}; }
    friend constexpr Vec2 operator*(Arithmetic auto k, Vec2 v) { return v * Vec2{k, k}; }
    /// How far a velocity goes in a time, or how much an acceleration adds to one.
    friend constexpr Vec2 operator*(Vec2 per_second, Seconds time) { return per_second * time.count(); }
    friend constexpr Vec2 operator*(Seconds time, Vec2 per_second) { return per_second * time.count(); }
    friend constexpr Vec2 operator/(Vec2 v, Arithmetic auto k) { return v / Vec2{k, k}; }
    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
/// Positive when `b` is anticlockwise from `a`.
constexpr float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
/// `v` turned a quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}
constexpr float length_squared(Vec2 v) {
    return dot(v, v);
}
/// `from` at `t` = 0 and `to` at `t` = 1.
constexpr Vec2 lerp(Vec2 from, Vec2 to, float t) {
    return from + (to - from) * t;
}

float length(Vec2 v);
float distance(Vec2 a, Vec2 b);
/// `v` at length 1; zero stays zero.
Vec2 normalized(Vec2 v);
/// `v`, shortened to `max_length` if it is longer.
Vec2 limited(Vec2 v, float max_length);
Vec2 rotated(Vec2 v, Angle angle);
/// `v` as it bounces off a surface. `normal` may have any length; zero leaves `v` as it is.
Vec2 reflected(Vec2 v, Vec2 normal);
/// The vector of length 1 that points along `angle`: its cosine and sine. Exact at right angles.
Vec2 unit_vector(Angle angle);
/// The way `v` points, from -180 to 180 degrees; zero for the zero vector.
Angle angle_of(Vec2 v);

/// A way across the screen.
enum class Direction { up, down, left, right };

constexpr Vec2 unit_vector(Direction direction) {
    switch (direction) {
    case Direction::up:
        return {0, 1};
    case Direction::down:
        return {0, -1};
    case Direction::left:
        return {-1, 0};
    case Direction::right:
        break;
    }
    return {1, 0};
}

}  // namespace puck
