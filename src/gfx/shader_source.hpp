#pragma once

// The parts that shader programs are put together from, valid as both GLSL 3.30 and GLSL ES 3.00.
// No value is `noperspective`: Mesa's software renderer gets those wrong where it clips a turned quad.

namespace puck::gfx::glsl {

inline constexpr const char* desktop_start = "#version 330 core\n#extension GL_ARB_shading_language_packing : enable\n";
inline constexpr const char* embedded_start = "#version 300 es\n";

/// Goes before either vertex shader. It folds tint and flash into one multiply and one add for each fragment.
inline constexpr const char* vertex_common = R"(
uniform vec2 projection[3];
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 flash;
out vec2 page_uv;
COLOR_VARYING out vec4 gain;
COLOR_VARYING out vec3 lift;

void emit(vec2 point, vec2 uv) {
    gl_Position = vec4(projection[0] * point.x + projection[1] * point.y + projection[2], 0.0, 1.0);
    page_uv = uv.x > 1.5 ? vec2(-1.0, 0.0) : uv;
    gain = vec4(tint.rgb * (1.0 - flash.a), tint.a);
    lift = flash.rgb * (flash.a * tint.a);
}
)";

inline constexpr const char* quad_vertex = R"(
layout(location = 3) in vec4 uv_rect;
layout(location = 4) in vec4 edges;

void main() {
    bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID & 2);
    emit(position + edges.xy * float(far.x) + edges.zw * float(far.y), mix(uv_rect.xy, uv_rect.zw, far) / 32768.0);
}
)";

inline constexpr const char* triangle_vertex = R"(
layout(location = 3) in vec2 uv;

void main() {
    emit(position, uv);
}
)";

/// Goes before a function `vec4 shade()`, which gives the fragment's premultiplied colour.
inline constexpr const char* fragment_common = R"(
precision highp float;
uniform sampler2D page;
in vec2 page_uv;
COLOR_VARYING in vec4 gain;
COLOR_VARYING in vec3 lift;
out vec4 fragment;

// Plain colour comes with a u of -1, which makes this white without a branch.
vec4 picture() {
    return max(texture(page, page_uv), -page_uv.x);
}

vec4 shade();

void main() {
    vec4 color = shade();
    fragment = color * gain;
#ifdef FLASHES
    fragment.rgb += lift * color.a;
#endif
#ifdef DOUBLES
    fragment.rgb += 0.5 * (1.0 - fragment.a);  // under multiply_x2 it is mid grey that changes nothing
#endif
}
)";

inline constexpr const char* default_shade = R"(
vec4 shade() {
    return picture();
}
)";

}  // namespace puck::gfx::glsl
