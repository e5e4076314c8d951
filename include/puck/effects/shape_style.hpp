#pragma once

#include <puck/effects/paint.hpp>
#include <puck/gfx/blend.hpp>

namespace puck {

/// How an open line ends.
enum class LineCap {
    butt,    ///< Flat, at its last point.
    round,   ///< In a half circle.
    square,  ///< Flat, half its width further on.
};

/// How a line turns a corner.
enum class LineJoin { miter, round, bevel };

/// Which parts of a path that crosses or surrounds itself are inside.
enum class FillRule {
    even_odd,  ///< Those behind an odd number of edges, so a loop within another is a hole.
    nonzero,   ///< Those that the path winds around, so only a loop that runs the other way is a hole.
};

/// How a path is drawn: the fill, and over it the stroke. Neither is there unless it is given a paint.
struct ShapeStyle {
    Paint fill{};
    Paint stroke{};
    /// In points, centred on the path. A line thinner than a pixel is drawn fainter.
    float line_width = 1;
    LineCap cap = LineCap::butt;
    LineJoin join = LineJoin::miter;
    /// A miter that would be longer than this many line widths is bevelled. At least 1.
    float miter_limit = 4;
    FillRule fill_rule = FillRule::even_odd;
    BlendMode blend_mode = BlendMode::alpha;
    /// False gives hard edges, for pixel art and for shapes that must meet without a seam.
    bool antialiased = true;

    friend bool operator==(const ShapeStyle&, const ShapeStyle&) = default;
};

}  // namespace puck
