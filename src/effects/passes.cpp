#include "effects/passes.hpp"

#include "gfx/shading.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace puck::effects {
namespace {

/// The blur reads eight pixels each way, which is three of these.
constexpr float widest_deviation = 2.7f;

// `puck_arguments[0]` is the step and the middle weight; each of the next four is a distance and a weight.
constexpr const char* blur_source = R"(
vec4 shade(vec2 uv) {
    vec4 sum = texture(puck_page, uv) * puck_arguments[0].z;
    for (int pair = 1; pair <= 4; ++pair) {
        vec2 away = puck_arguments[0].xy * puck_arguments[pair].x;
        sum += (texture(puck_page, uv + away) + texture(puck_page, uv - away)) * puck_arguments[pair].y;
    }
    return sum;
})";

// Added light has colour and no alpha, and counts as being there.
constexpr const char* halo_source = R"(
vec4 shade(vec2 uv) {
    vec4 front = texture(puck_page, uv);
    vec4 spread = texture(puck_second, uv - puck_arguments[1].xy);
    float cover = max(max(spread.r, spread.g), max(spread.b, spread.a));
    return front + puck_arguments[0] * min(cover * puck_arguments[1].z, 1.0) * (1.0 - front.a);
})";

constexpr const char* threshold_source = R"(
vec4 shade(vec2 uv) {
    vec3 color = texture(puck_page, uv).rgb;
    float brightness = max(color.r, max(color.g, color.b));
    return vec4(color * clamp((brightness - puck_arguments[0].x) / max(1.0 - puck_arguments[0].x, 0.001), 0.0, 1.0), 0.0);
})";

constexpr const char* bloom_source = R"(
vec4 shade(vec2 uv) {
    return texture(puck_page, uv) + texture(puck_second, uv) * puck_arguments[0].x;
})";

constexpr const char* color_matrix_source = R"(
vec4 shade(vec2 uv) {
    vec4 color = texture(puck_page, uv);
    float cover = max(max(color.r, color.g), max(color.b, color.a));
    if (cover == 0.0) return vec4(0.0);
    mat4 weights = mat4(puck_arguments[0], puck_arguments[1], puck_arguments[2], puck_arguments[3]);
    vec4 changed = clamp(vec4(color.rgb / cover, cover) * weights + puck_arguments[4], 0.0, 1.0);
    return vec4(changed.rgb, color.a / cover) * changed.a;
})";

// The mean of four places in the block flickers less than one would as the picture moves.
constexpr const char* pixelate_source = R"(
vec4 shade(vec2 uv) {
    vec2 block = puck_arguments[0].xy;
    vec2 corner = floor((uv - puck_arguments[0].zw) / block + 0.0001) * block + puck_arguments[0].zw;
    vec4 at = corner.xyxy + block.xyxy * vec4(0.25, 0.25, 0.75, 0.75);
    return (texture(puck_page, at.xy) + texture(puck_page, at.zy) + texture(puck_page, at.xw) + texture(puck_page, at.zw)) / 4.0;
})";

constexpr const char* mask_source = R"(
vec4 shade(vec2 uv) {
    vec4 mask = texture(puck_second, uv);
    return texture(puck_page, uv) * abs(puck_arguments[0].x - max(max(mask.r, mask.g), max(mask.b, mask.a)));
})";

constexpr const char* lift_source = R"(
vec4 shade(vec2 uv) {
    vec4 both = texture(puck_page, uv);
    vec4 behind = texture(puck_second, uv);
    float alpha = behind.a < 1.0 ? clamp((both.a - behind.a) / (1.0 - behind.a), 0.0, 1.0) : 1.0;
    return vec4(max(both.rgb - behind.rgb * (1.0 - alpha), 0.0), alpha);
})";

/// None is ever changed, so all Apps can share them.
struct PassShaders {
    Shader blur{blur_source, "effect::blur"};
    Shader halo{halo_source, "effect::glow"};
    Shader threshold{threshold_source, "effect::bloom"};
    Shader bloom{bloom_source, "effect::bloom"};
    Shader color_matrix{color_matrix_source, "effect::color_matrix"};
    Shader pixelate{pixelate_source, "effect::pixelate"};
    Shader mask{mask_source, "CropNode"};
    Shader lift{lift_source, "CropNode"};
};

const PassShaders& pass_shaders() {
    static const PassShaders shaders;
    return shaders;
}

Vec2 size_of(const gfx::RenderTarget& target) {
    return {target.width(), target.height()};
}

}  // namespace

Passes::Target Passes::blur(const Target& source, Vec2 deviation) {
    const Target reduced = reduced_blur(source, deviation);
    return size_of(reduced) == size_of(source) ? reduced : run(reduced, {}, size_of(source));
}

Passes::Target Passes::halo(const Target& source, Vec2 deviation, Vec2 offset, Color color, float strength) {
    const Target spread = reduced_blur(source, deviation);
    const Vec2 shift = offset / size_of(source);
    return run(source, {.shader = pass_shaders().halo,
                        .arguments = {color.r, color.g, color.b, color.a, shift.x, shift.y, strength},
                        .second_page = spread.placement().page});
}

Passes::Target Passes::bloom(const Target& source, Vec2 deviation, float threshold, float strength) {
    const Target spill =
        reduced_blur(run(source, {.shader = pass_shaders().threshold, .arguments = {threshold}}), deviation);
    return run(source,
               {.shader = pass_shaders().bloom, .arguments = {strength}, .second_page = spill.placement().page});
}

Passes::Target Passes::color_matrix(const Target& source, const std::array<float, 20>& matrix) {
    return run(source, {.shader = pass_shaders().color_matrix, .arguments = matrix});
}

Passes::Target Passes::pixelate(const Target& source, Vec2 block, Vec2 corner) {
    if (block.x <= 1 && block.y <= 1) return source;
    const Vec2 step = block / size_of(source);
    const Vec2 start = Vec2{std::fmod(corner.x, block.x), std::fmod(corner.y, block.y)} / size_of(source);
    return run(source, {.shader = pass_shaders().pixelate, .arguments = {step.x, step.y, start.x, start.y}});
}

Passes::Target Passes::mask(const Target& source, const Target& mask, bool inverted) {
    return run(
        source,
        {.shader = pass_shaders().mask, .arguments = {inverted ? 1.0f : 0.0f}, .second_page = mask.placement().page});
}

Passes::Target Passes::lift(const Target& source, const Target& backdrop) {
    return run(source, {.shader = pass_shaders().lift, .second_page = backdrop.placement().page});
}

Passes::Target Passes::run(const Target& source, const gfx::Shading& shading, Vec2 size) {
    if (size == Vec2{}) size = size_of(source);
    const auto [page, uv] = source.placement();
    const gfx::ShadingId id = shading.shader ? renderer_->add_shading(shading) : gfx::ShadingId::none;
    Target result = renderer_->acquire_target(static_cast<int>(size.x), static_cast<int>(size.y));
    renderer_->push_target(result);
    renderer_->draw_quad({page, BlendMode::replace, Filter::linear, false, id},
                         {.x_edge = {size.x, 0}, .y_edge = {0, size.y}, .uv = uv});
    renderer_->pop_target();
    return result;
}

Passes::Target Passes::reduced_blur(Target source, Vec2 deviation) {
    const Vec2 full_size = size_of(source);
    const auto halved = [](float side, float spread) { return spread > widest_deviation ? std::ceil(side / 2) : side; };
    Vec2 size = full_size;
    while (true) {
        const Vec2 left = deviation * size / full_size;
        const Vec2 next{halved(size.x, left.x), halved(size.y, left.y)};
        if (next == size) break;
        size = next;
        source = run(source, {}, size);
    }

    // Reducing and enlarging again blur by half a reduced pixel themselves.
    const auto remaining = [](float spread, float ratio) {
        const float wanted = std::min(spread * ratio, widest_deviation);
        return ratio < 1 ? std::sqrt(std::max(wanted * wanted - 0.25f, 0.0f)) : wanted;
    };
    source = blur_along(source, {1, 0}, remaining(deviation.x, size.x / full_size.x));
    return blur_along(source, {0, 1}, remaining(deviation.y, size.y / full_size.y));
}

Passes::Target Passes::blur_along(const Target& source, Vec2 direction, float deviation) {
    if (deviation < 0.2f) return source;
    const auto weight = [&](float away) { return math::exp(-away * away / (2 * deviation * deviation)); };
    const Vec2 step = direction / size_of(source);
    gfx::Shading shading{.shader = pass_shaders().blur, .arguments = {step.x, step.y, 1}};

    // One read between two pixels weighs both.
    float total = 1;
    for (std::size_t pair = 1; pair <= 4; ++pair) {
        const auto far = static_cast<float>(2 * pair);
        const float both = weight(far - 1) + weight(far) + 1e-20f;
        shading.arguments[4 * pair] = far - weight(far - 1) / both;
        shading.arguments[4 * pair + 1] = both;
        total += 2 * both;
    }
    for (const std::size_t index : {2, 5, 9, 13, 17}) {
        shading.arguments[index] /= total;
    }
    return run(source, shading);
}

}  // namespace puck::effects
