#pragma once

#include <puck/core/transform.hpp>
#include <puck/effects/paint.hpp>

#include <vector>

namespace puck::detail {

/// What a Paint is when it is more than a colour.
struct Pattern {
    enum class Kind { linear, radial, picture };

    Kind kind = Kind::picture;
    /// The places of the offsets 0 and 1.
    Vec2 from{};
    Vec2 to{};
    std::vector<GradientStop> stops{};
    Texture texture{};
};

struct PaintAccess {
    static const Pattern* pattern(const Paint& paint) { return paint.pattern_.get(); }
    static Paint make(Pattern pattern);
};

}  // namespace puck::detail

namespace puck::effects {

/// A pattern as a texture, so that it needs no shader and shares draw calls with sprites.
struct PatternPicture {
    Texture texture{};
    /// From the shape's space to the texture's unit square.
    Transform to_unit{};
};

/// `area` is the part of the shape's space to cover, and `density` its pixels to a point. No texture for a colour.
PatternPicture picture_of(const Paint& paint, Rect area, float density);

}  // namespace puck::effects
