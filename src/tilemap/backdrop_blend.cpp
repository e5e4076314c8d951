#include "tilemap/backdrop_blend.hpp"

#include "gfx/renderer.hpp"
#include "gfx/shading.hpp"

#include <algorithm>
#include <array>

namespace puck::tilemap {
namespace {

// The formulas are those of the W3C's "Compositing and Blending". The result is then drawn in the usual way.
constexpr const char* backdrop_blend_source = R"(
vec3 hard_light(vec3 below, vec3 above) {
    return mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), step(0.5, above));
}

vec3 soft_light(vec3 below, vec3 above) {
    vec3 lifted = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), step(0.25, below));
    return below + (2.0 * above - 1.0) * mix(below * (1.0 - below), lifted - below, step(0.5, above));
}

vec3 blended(int mode, vec3 below, vec3 above) {
    if (mode == 0) return hard_light(above, below);
    if (mode == 1) return min(below, above);
    if (mode == 2) return max(below, above);
    if (mode == 3) return min(below / max(1.0 - above, 0.001), 1.0);
    if (mode == 4) return 1.0 - min((1.0 - below) / max(above, 0.001), 1.0);
    if (mode == 5) return hard_light(below, above);
    if (mode == 6) return soft_light(below, above);
    if (mode == 7) return abs(below - above);
    return below + above - 2.0 * below * above;
}

vec3 straight(vec4 color) {
    return min(color.rgb / max(color.a, 0.001), 1.0);
}

vec4 shade(vec2 uv) {
    vec4 above = picture(uv);
    vec4 below = textureLod(puck_second, uv, 0.0);
    vec3 both = blended(int(puck_arguments[0].x), straight(below), straight(above));
    return vec4(mix(above.rgb, both * above.a, below.a), above.a);
})";

}  // namespace

std::optional<BackdropBlend> find_backdrop_blend(std::string_view name) {
    constexpr std::array<std::string_view, 9> names{"overlay",     "darken",     "lighten",
                                                    "color-dodge", "color-burn", "hard-light",
                                                    "soft-light",  "difference", "exclusion"};
    const auto index = std::ranges::find(names, name) - names.begin();
    return index < std::ssize(names) ? std::optional{static_cast<BackdropBlend>(index)} : std::nullopt;
}

void paint_blended(gfx::Renderer& renderer, BackdropBlend blend, const std::function<void()>& paint) {
    static const Shader shader{backdrop_blend_source, "a layer's blend mode"};
    const PixelRect viewport = renderer.viewport();
    if (viewport.width == 0 || viewport.height == 0) return;
    const gfx::RenderTarget above = renderer.acquire_target(viewport.width, viewport.height);
    renderer.push_target(above);
    paint();
    renderer.pop_target();

    const gfx::RenderTarget below = renderer.copy_pixels(viewport);
    const gfx::ShadingId shading = renderer.add_shading(
        {.shader = shader, .arguments = {static_cast<float>(blend)}, .second_page = below.placement().page});
    const Transform view = renderer.view();
    renderer.set_view({});
    renderer.draw_quad({above.placement().page, BlendMode::alpha, Filter::nearest, false, shading},
                       {.x_edge = {viewport.width, 0}, .y_edge = {0, viewport.height}, .uv = above.placement().uv});
    renderer.set_view(view);
}

}  // namespace puck::tilemap
