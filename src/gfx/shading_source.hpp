#pragma once

// The program for quads that have a Shading. Every name that a game's shader is not told of starts with `puck_`.

namespace puck::gfx::glsl {

inline constexpr const char* shaded_vertex = R"(
uniform vec2 puck_projection[3];
uniform vec2 puck_to_lights[3];
layout(location = 0) in vec2 origin;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 flash;
layout(location = 3) in vec4 uv_rect;
layout(location = 4) in vec4 edges;
out vec2 puck_uv;
out vec2 puck_point;
flat out vec4 puck_uv_rect;
flat out vec4 puck_axes;
flat out vec4 puck_gain;
flat out vec3 puck_lift;
flat out vec2 puck_size;

void main() {
    puck_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 point = origin + edges.xy * puck_uv.x + edges.zw * puck_uv.y;
    mat2 to_lights = mat2(puck_to_lights[0], puck_to_lights[1]);
    puck_point = to_lights * point + puck_to_lights[2];
    puck_uv_rect = uv_rect / 32768.0;
    puck_size = vec2(length(edges.xy), length(edges.zw));
    vec4 axes = vec4(to_lights * edges.xy, to_lights * edges.zw);
    puck_axes = axes / max(vec2(length(axes.xy), length(axes.zw)).xxyy, 1e-20);
    puck_gain = vec4(tint.rgb * (1.0 - flash.a), tint.a);
    puck_lift = flash.rgb * (flash.a * tint.a);
    gl_Position = vec4(puck_projection[0] * point.x + puck_projection[1] * point.y + puck_projection[2], 0, 1);
}
)";

/// Goes before the shader's own text.
inline constexpr const char* shaded_fragment = R"(
precision highp float;
precision highp int;
precision highp sampler2D;
uniform sampler2D puck_page;
uniform sampler2D puck_second;
uniform vec4 puck_arguments[5];
uniform float puck_time;
in vec2 puck_uv;
in vec2 puck_point;
flat in vec4 puck_uv_rect;
flat in vec4 puck_axes;
flat in vec4 puck_gain;
flat in vec3 puck_lift;
flat in vec2 puck_size;
out vec4 puck_fragment;
vec2 size;
float time;

#ifdef PUCK_MIPMAPS
// The level follows the quad's size and not the shader's own coordinates, which may jump.
vec2 puck_step_x;
vec2 puck_step_y;
#endif

vec4 picture(vec2 uv) {
    vec2 inside = clamp(uv, 0.0, 1.0);
    vec2 on_page = mix(puck_uv_rect.xy, puck_uv_rect.zw, inside);
#ifdef PUCK_MIPMAPS
    vec4 color = textureGrad(puck_page, on_page, puck_step_x, puck_step_y);
#else
    vec4 color = textureLod(puck_page, on_page, 0.0);
#endif
    if (puck_uv_rect.x > 1.5) color = vec4(1.0);
    return distance(uv, inside) < 0.001 ? color : vec4(0.0);
}

#ifdef PUCK_LIT
uniform vec3 puck_ambient;
uniform vec4 puck_grid;
uniform sampler2D puck_lights;
uniform sampler2D puck_shadows;
uniform vec4 puck_normal_area;

// The share of the nearby directions in which the light gets as far as `reach`, a fraction of its radius.
float puck_unblocked(vec2 away, float reach, int row, int blur) {
    float turn = atan(away.y, away.x + 1e-12) / 6.2831853 + 1.5;
    float start = turn * float(PUCK_SHADOW_STEPS) - 0.5 * float(blur);
    float total = 0.0;
    for (int tap = 0; tap <= blur; ++tap) {
        vec2 bytes = texelFetch(puck_shadows, ivec2((int(start) + tap) % PUCK_SHADOW_STEPS, row), 0).rg;
        float weight = tap == 0 ? 1.0 - fract(start) : tap == blur ? fract(start) : 1.0;
        total += weight * step(reach, (bytes.r * 256.0 + bytes.g) / 257.0);
    }
    return total / float(blur);
}

vec4 puck_table(int index) {
    return texelFetch(puck_lights, ivec2(index % PUCK_TABLE_WIDTH, index / PUCK_TABLE_WIDTH), 0);
}

vec3 puck_light() {
#ifdef PUCK_NORMALS
    vec2 normal_uv = mix(puck_normal_area.xy, puck_normal_area.zw, puck_uv);
    vec4 stored = texture(puck_second, normal_uv);
    vec3 bump = (stored.rgb + vec3(0.5, 0.5, 1.0) * (1.0 - stored.a)) * 2.0 - 1.0;
    vec3 normal = normalize(vec3(puck_axes.xy * bump.x + puck_axes.zw * bump.y, max(bump.z, 0.001)));
#endif
    vec3 total = puck_ambient;
    ivec2 cell = ivec2(clamp((puck_point - puck_grid.xy) * puck_grid.zw, 0.0, float(PUCK_GRID_SIDE - 1)));
    ivec2 list = ivec2(puck_table(cell.y * PUCK_GRID_SIDE + cell.x).xy);
    for (int index = list.x; index < list.y; ++index) {
        vec4 entry = puck_table(index);
        vec2 away = puck_point - entry.xy;
        float reach = length(away) / entry.z;
        if (reach >= 1.0) continue;
        vec4 color = puck_table(int(entry.w) + 1);
        vec4 shadow = puck_table(int(entry.w) + 2);
        float amount = pow(1.0 - reach, color.a);
#ifdef PUCK_NORMALS
        // Relative to a flat surface, so that a normal map does not make a sprite darker on the whole.
        float height = puck_table(int(entry.w)).w;
        amount *= clamp(dot(normal, vec3(-away, height)) / height, 0.0, 3.0);
#endif
        if (shadow.x >= 0.0) amount *= mix(1.0, puck_unblocked(away, reach, int(shadow.x), int(shadow.z)), shadow.y);
        total += color.rgb * amount;
    }
    return total;
}
#endif

vec4 shade(vec2 uv);

void main() {
    size = puck_size;
#ifdef PUCK_MIPMAPS
    puck_step_x = dFdx(puck_uv) * (puck_uv_rect.zw - puck_uv_rect.xy);
    puck_step_y = dFdy(puck_uv) * (puck_uv_rect.zw - puck_uv_rect.xy);
#endif
    time = puck_time;
    vec4 color = shade(puck_uv);
#ifdef PUCK_TIME_END
    float renewed = smoothstep(PUCK_TIME_END - PUCK_TIME_DISSOLVE, PUCK_TIME_END, puck_time);
    if (renewed > 0.0) {
        time = puck_time - PUCK_TIME_PERIOD;
        color = mix(color, shade(puck_uv), renewed);
    }
#endif
    puck_fragment = color * puck_gain;
#ifdef PUCK_LIT
    puck_fragment.rgb *= puck_light();
#endif
    puck_fragment.rgb += puck_lift * color.a;
#ifdef PUCK_DOUBLES
    puck_fragment.rgb += 0.5 * (1.0 - puck_fragment.a);
#endif
}

// Only phones honour less precision, so a shader that asked for it would look right everywhere but there.
#define mediump highp
#define lowp highp
#line 1
)";

inline constexpr const char* plain_shade = "vec4 shade(vec2 uv) { return picture(uv); }";

}  // namespace puck::gfx::glsl
