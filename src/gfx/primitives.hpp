#pragma once

// What the renderer draws. Colours here are premultiplied unless stated otherwise.

#include "formats/alpha.hpp"

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>
#include <puck/gfx/blend.hpp>

#include <cstdint>

namespace puck::gfx {

/// A texture on the graphics card, which may hold many pictures. It means something only to the renderer that gave it.
enum class PageId : std::uint32_t { none = 0 };

/// A Shading, from Renderer::add_shading. It holds until the frame ends.
enum class ShadingId : std::uint16_t { none = 0 };

/// A page's side in the units of UvRect. A power of two, so that the pixels of shared pages fall on whole numbers.
inline constexpr std::uint16_t uv_one = 32768;

/// Where a picture's edges are on its page. Swap two to flip it. The default is plain colour: it reads as opaque white
/// on every page, so it fits in any batch.
struct UvRect {
    static constexpr std::uint16_t plain = 0xFFFF;

    std::uint16_t left = plain;
    std::uint16_t bottom = plain;
    std::uint16_t right = plain;
    std::uint16_t top = plain;

    /// The Vertex::uv of a point of the picture, whose bottom left is (0, 0) and top right (1, 1).
    constexpr Vec2 at(Vec2 unit) const {
        const Vec2 low{left, bottom};
        return (low + (Vec2{right, top} - low) * unit) / uv_one;
    }
    /// The part between two such points.
    constexpr UvRect part(Vec2 unit_min, Vec2 unit_max) const {
        const Vec2 low = at(unit_min) * uv_one + Vec2{0.5, 0.5};
        const Vec2 high = at(unit_max) * uv_one + Vec2{0.5, 0.5};
        using Unit = std::uint16_t;
        return {static_cast<Unit>(low.x), static_cast<Unit>(low.y), static_cast<Unit>(high.x),
                static_cast<Unit>(high.y)};
    }

    friend constexpr bool operator==(const UvRect&, const UvRect&) = default;
};

/// Where the content() of a texture, upright, can be drawn from.
struct Placement {
    PageId page = PageId::none;
    UvRect uv{};
};

/// The state that a draw call is made with. PageId::none, for plain colour, joins a batch of any page and filter.
/// Short runs of `alpha` and `add` share a batch too.
struct Material {
    PageId page = PageId::none;
    BlendMode blend = BlendMode::alpha;
    Filter filter = Filter::linear;
    /// False promises that no `flash` is set, which saves a software rasteriser a twentieth of its time. It never
    /// breaks a batch.
    bool may_flash = true;
    /// For quads only.
    ShadingId shading = ShadingId::none;

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

inline constexpr Pixel no_tint{255, 255, 255, 255};

/// A parallelogram in the view's space.
struct Quad {
    /// The picture's bottom left corner, and its bottom and left edges from there.
    Vec2 origin{};
    Vec2 x_edge{};
    Vec2 y_edge{};
    UvRect uv{};
    /// Multiplies the picture. With an alpha of zero it adds light, even under BlendMode::alpha.
    Pixel tint = no_tint;
    /// Not premultiplied: the tinted colour moves `a` / 255 of the way to this one, and keeps its alpha.
    Pixel flash{};
};
static_assert(sizeof(Quad) == 40);

/// A corner of a triangle in the view's space. The colours are as in Quad, but vary across the triangle.
struct Vertex {
    Vec2 position{};
    /// From UvRect::at(). The default is plain colour.
    Vec2 uv = UvRect{}.at({});
    Pixel tint = no_tint;
    Pixel flash{};
};

using formats::premultiplied;

}  // namespace puck::gfx
