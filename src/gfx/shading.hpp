#pragma once

#include "gfx/primitives.hpp"

#include <puck/core/rect.hpp>
#include <puck/formats/image.hpp>
#include <puck/gfx/shader.hpp>

#include <array>
#include <vector>

namespace puck::gfx {

/// The lights that fall on some quads, in the space that Renderer::set_light_space maps to.
struct LightSet {
    /// The area that is drawn is cut into this many cells each way, and a pixel visits only the lights of its cell.
    static constexpr int grid_side = 16;
    /// The vec4s in a row of `table`.
    static constexpr int table_width = 1024;
    /// The directions in a row of `shadows`, from -180 to 180 degrees.
    static constexpr int shadow_steps = 1024;

    /// As the shader reads it: three vec4s.
    struct Light {
        Vec2 position{};
        float radius = 0;
        float height = 0;
        float red = 0;
        float green = 0;
        float blue = 0;
        float falloff = 1;
        /// Negative for a light that casts no shadow.
        float shadow_row = -1;
        float shadow_opacity = 1;
        /// How many steps a shadow's edge is spread over, from 1 up.
        float shadow_blur = 1;
        float unused = 0;
    };

    std::array<float, 3> ambient{};
    /// What the cells cover. A point outside it belongs to the nearest.
    Rect grid{};
    /// Whole rows of vec4s. First comes one for each cell, row by row: where its list starts and ends. Then come the
    /// Lights, and then the lists, whose entries are a light's position, its radius, and where it starts.
    std::vector<std::array<float, 4>> table;
    /// How far the light gets in each direction, in 65,535ths of its radius: the high byte is `r` and the low one `g`.
    const Image* shadows = nullptr;
    /// Differs when any of the scene's lights or shadows does.
    std::uint64_t fingerprint = 0;
};

/// A float's steps would grow longer than a frame within days, so a shader's time comes round, though not to zero. The
/// period is within a thousandth of 1,130 times 2 pi, so for any `k` in tenths, fract(k * time) and sin(k * time) join
/// up. Any other shader dissolves from the old time into the new, in the last seconds. All are in seconds.
inline constexpr int shader_time_end = 7700;
inline constexpr int shader_time_period = 7100;
inline constexpr int shader_time_dissolve = 4;

/// How the fragments of quads get their colour, when that is more than reading the page. The uniforms of `shader`, and
/// `lights`, are read when the batch is drawn: at the latest, when the target or the view next changes.
struct Shading {
    /// None reads the picture as it is.
    Shader shader{};
    float time = 0;
    /// For the engine's own shaders, which see them as `puck_arguments[0]` to `[4]` and `puck_second`.
    std::array<float, 20> arguments{};
    PageId second_page = PageId::none;

    /// Null leaves it unlit.
    const LightSet* lights = nullptr;
    Texture normal_map{};
    /// The part of the normal map's unit square that the quad shows.
    Rect normal_area{{0, 0}, {1, 1}};

    friend bool operator==(const Shading&, const Shading&) = default;
};

}  // namespace puck::gfx
