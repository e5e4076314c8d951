#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/rng.hpp>

#include <vector>

namespace puck {

/// Where particles are born, in the emitter's space. They are spread evenly over it. Each of the functions that make
/// one throws Error for a number that is not finite, or a negative length.
class EmissionArea {
public:
    /// The emitter's own position.
    EmissionArea() = default;

    static EmissionArea point(Vec2 point);
    /// A rectangle of this size around the emitter.
    static EmissionArea box(Vec2 size);
    static EmissionArea rect(Rect rect);
    static EmissionArea circle(float radius);
    /// The band of `width` that has the circle along its middle.
    static EmissionArea ring(float radius, float width = 0);
    static EmissionArea line(Vec2 from, Vec2 to);
    /// Along the lines from each point to the next. Repeat the first to close it. Throws Error if there is none.
    static EmissionArea path(std::vector<Vec2> points);

    /// A random point of the area.
    Vec2 pick(Rng& rng) const;

private:
    enum class Kind { rect, ring, path };

    Kind kind_ = Kind::rect;
    Rect rect_;
    float inner_radius_ = 0;
    float outer_radius_ = 0;
    std::vector<Vec2> points_;
    /// How far along the path each point is.
    std::vector<float> distances_;
};

}  // namespace puck
