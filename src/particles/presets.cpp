#include <puck/particles/presets.hpp>

#include "core/require.hpp"

#include <algorithm>
#include <cmath>

namespace puck::presets {
namespace {

constexpr Color flame_color = Color::from_hex(0xFF7A1A);

/// A style's numbers, applied to those of a preset.
class Styled {
public:
    Styled(const PresetStyle& style, Color usual)
        : color{style.color.value_or(usual)}, scale_{style.scale}, amount_{style.amount} {
        require_finite(color, "A particle preset's colour");
        require_positive(scale_, "A particle preset's scale");
        require_within(amount_, 0, 10'000, "A particle preset's amount");
    }

    float length(float points) const { return points * scale_; }
    Varied<float> length(float mean, float spread) const { return {length(mean), length(spread)}; }
    Vec2 vector(float x, float y) const { return {length(x), length(y)}; }
    Vec2 square(float side) const { return vector(side, side); }
    float rate(float usual) const { return usual * amount_; }
    int count(float usual) const { return static_cast<int>(std::ceil(usual * amount_)); }

    /// As an overexposed light does, the stronger channels reach white first: orange goes by way of yellow.
    Color hot(float heat) const {
        const auto raised = [heat](float channel) {
            return std::min(channel * (1 + 1.6f * heat) + 0.55f * heat * heat, 1.0f);
        };
        return {raised(color.r), raised(color.g), raised(color.b), color.a};
    }
    /// Deeper and darker: orange goes to red.
    Color cooled(float brightness) const {
        return {color.r * color.r * brightness, color.g * color.g * brightness, color.b * color.b * brightness,
                color.a};
    }
    Color shaded(float brightness) const { return color * Color{brightness, brightness, brightness}; }

    Color color;

private:
    float scale_;
    float amount_;
};

OverLife<Angle> tumbling(Angle speed) {
    return {.start = {0_deg, 180_deg}, .per_second = {0_deg, speed}};
}

/// Rises to `peak` by one share of a life, and falls to nothing from another.
OverLife<float> fading(Varied<float> peak, float risen, float falling) {
    return {.start = peak, .keyframes = {{0, 0}, {risen, 1}, {falling, 1}, {1, 0}}};
}

OverLife<Color> burning(const Styled& s) {
    return {.keyframes = {{0, s.hot(0.6f)}, {0.18f, s.hot(0.25f)}, {0.42f, s.color}, {1, s.cooled(0.7f)}}};
}

EmitterOptions streaks(const Styled& s, float count, float speed) {
    return {.burst = s.count(count),
            .lifetime = {400ms, 180ms},
            .speed = s.length(speed, speed * 0.6f),
            .acceleration = s.vector(0, -120),
            .drag = 5,
            .stay_behind = true,
            .shape = ParticleShape::streak,
            .size = s.vector(5, 4.2f),
            .scale = {{1, 0.3}, 0.45},
            .facing = ParticleFacing::motion,
            .stretch = 60ms,
            .color = {.keyframes = {{0, s.hot(0.7f)}, {0.25f, s.hot(0.2f)}, {0.6f, s.color}, {1, s.cooled(1)}}},
            .alpha = fading(1, 0, 0.65f)};
}

EmitterOptions flash(const Styled& s, float size, Seconds lifetime) {
    return {.burst = 1,
            .lifetime = lifetime,
            .stay_behind = true,
            .size = s.square(size),
            .scale = {0.8, 1.2},
            .color = {s.hot(1), s.hot(0.2f)},
            .alpha = fading(1, 0, 0.2f),
            .glow = {0.2}};
}

/// Falls through `area` at a speed that differs by a fifth, from wherever above it the wind requires.
EmitterOptions falling(Rect area, Vec2 velocity, float per_million_square_points, float margin) {
    require_valid(area, "A particle preset's area");
    const Rect wider = area.expanded(margin);
    const float drift = velocity.x / -velocity.y * wider.height();
    const Vec2 left{wider.min.x - std::max(drift, 0.0f), wider.max.y};
    const Vec2 right{wider.max.x - std::min(drift, 0.0f), wider.max.y};
    const Seconds lifetime{wider.height() / (-velocity.y * 0.8f)};
    return {.rate = per_million_square_points * 1e-6f * (right.x - left.x) * -velocity.y,
            .lifetime = lifetime,
            .prewarm = lifetime,
            .area = EmissionArea::line(left, right),
            .direction = angle_of(velocity),
            .speed = {length(velocity), length(velocity) * 0.2f}};
}

}  // namespace

EmitterOptions fire(const PresetStyle& style) {
    const Styled s{style, flame_color};
    const EmitterOptions flames{
        .rate = s.rate(120),
        .lifetime = {720ms, 240ms},
        .area = EmissionArea::box(s.vector(24, 6)),
        .direction = {90_deg, 16_deg},
        .speed = s.length(42, 16),
        .acceleration = s.vector(0, 170),
        .stay_behind = true,
        .shape = ParticleShape::puff,
        .size = s.vector(28, 46),
        .scale = {.start = {1, 0.25}, .keyframes = {{0, 0.6f}, {0.2f, 1}, {0.6f, 0.7f}, {1, 0.1f}}},
        .rotation = {.start = {0_deg, 16_deg}, .per_second = {0_deg, 25_deg}},
        .color = {.keyframes = {{0, s.hot(0.1f)}, {0.35f, s.color}, {1, s.cooled(0.85f)}}},
        .alpha = fading(0.6, 0.12f, 0.55f),
        .glow = {0.3, 0.1}};
    const EmitterOptions core{.rate = s.rate(40),
                              .lifetime = {420ms, 120ms},
                              .area = EmissionArea::box(s.vector(12, 4)),
                              .direction = {90_deg, 10_deg},
                              .speed = s.length(40, 12),
                              .acceleration = s.vector(0, 170),
                              .stay_behind = true,
                              .size = s.vector(26, 40),
                              .scale = {1, 0.35},
                              .color = {s.hot(0.9f), s.hot(0.3f)},
                              .alpha = fading(0.55, 0.2f, 0.5f),
                              .glow = {0.1}};
    const EmitterOptions embers{.rate = s.rate(9),
                                .lifetime = {1200ms, 400ms},
                                .area = EmissionArea::circle(s.length(12)),
                                .direction = {90_deg, 20_deg},
                                .speed = s.length(75, 30),
                                .acceleration = s.vector(0, 25),
                                .tangential_acceleration = s.length(0, 30),
                                .stay_behind = true,
                                .shape = ParticleShape::disc,
                                .size = s.square(2.6f),
                                .scale = {{1, 0.3}, 0.5},
                                .color = {s.hot(0.4f), s.color},
                                .alpha = fading(1, 0.1f, 0.6f)};
    EmitterOptions all = flames;
    all.layers = {core, embers};
    return all;
}

EmitterOptions smoke(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0x8A8D96)};
    return {.rate = s.rate(16),
            .lifetime = {2600ms, 600ms},
            .area = EmissionArea::circle(s.length(5)),
            .direction = {90_deg, 13_deg},
            .speed = s.length(58, 12),
            .acceleration = s.vector(5, 8),
            .drag = 0.25f,
            .stay_behind = true,
            .shape = ParticleShape::puff,
            .size = s.square(26),
            .scale = {{0.8, 0.2}, {3.2, 0.7}},
            .rotation = tumbling(40_deg),
            .color = {s.shaded(0.8f), s.shaded(1.15f)},
            .alpha = {.start = {0.55, 0.12}, .keyframes = {{0, 0}, {0.08f, 1}, {0.45f, 0.5f}, {1, 0}}}};
}

EmitterOptions exhaust(const PresetStyle& style) {
    const Styled s{style, flame_color};
    return {.rate = s.rate(170),
            .lifetime = {230ms, 70ms},
            .direction = {180_deg, 6_deg},
            .speed = s.length(220, 40),
            .stay_behind = true,
            .inherit_velocity = 0.6f,
            .size = s.vector(24, 18),
            .scale = {{1, 0.15}, 0.35},
            .color = burning(s),
            .alpha = fading(0.8, 0, 0.4f),
            .glow = {0.2, 0}};
}

EmitterOptions sparkle(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xFFB81F)};
    return {.rate = s.rate(20),
            .lifetime = {800ms, 300ms},
            .area = EmissionArea::circle(s.length(18)),
            .speed = s.length(14, 10),
            .acceleration = s.vector(0, 24),
            .stay_behind = true,
            .shape = ParticleShape::star,
            .size = s.square(16),
            .scale = fading({1, 0.45}, 0.25f, 0.35f),
            .rotation = {.per_second = {0_deg, 70_deg}},
            .color = {s.hot(0.35f), s.color}};
}

EmitterOptions rain(Rect area, const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xA9C7EE)};
    const auto sheet = [&](float speed, float density, Vec2 size, float alpha) {
        EmitterOptions drops = falling(area, s.vector(-0.14f * speed, -speed), s.rate(density), size.x);
        drops.shape = ParticleShape::streak;
        drops.size = size;
        drops.scale = {{1, 0.25}};
        drops.facing = ParticleFacing::launch;
        drops.color = {s.color};
        drops.alpha = {{alpha, alpha / 3}};
        return drops;
    };
    EmitterOptions distant = sheet(520, 1100, s.vector(18, 1.5f), 0.38f);
    distant.layers = {sheet(820, 380, s.vector(34, 2.2f), 0.65f)};
    return distant;
}

EmitterOptions snow(Rect area, const PresetStyle& style) {
    const Styled s{style, colors::white};
    const auto sheet = [&](float speed, float density, float size, float alpha) {
        EmitterOptions flakes = falling(area, s.vector(0.12f * speed, -speed), s.rate(density), s.length(24));
        flakes.direction.spread = 14_deg;
        flakes.size = s.square(size);
        flakes.scale = {{1, 0.35}};
        flakes.color = {s.color};
        flakes.alpha = fading({alpha, 0.15}, 0, 0.95f);
        return flakes;
    };
    EmitterOptions distant = sheet(30, 1300, 5, 0.6f);
    distant.layers = {sheet(52, 520, 8.5f, 0.9f), sheet(84, 90, 14, 0.85f)};
    return distant;
}

EmitterOptions explosion(const PresetStyle& style) {
    const Styled s{style, flame_color};
    const EmitterOptions fireball{.burst = s.count(34),
                                  .lifetime = {480ms, 160ms},
                                  .area = EmissionArea::circle(s.length(6)),
                                  .speed = s.length(170, 150),
                                  .drag = 7.5f,
                                  .stay_behind = true,
                                  .shape = ParticleShape::puff,
                                  .size = s.square(46),
                                  .scale = {.start = {1, 0.3}, .keyframes = {{0, 0.45f}, {0.25f, 1}, {1, 0.6f}}},
                                  .rotation = tumbling(120_deg),
                                  .color = burning(s),
                                  .alpha = fading(0.85, 0, 0.5f),
                                  .glow = {0.3, 0}};
    EmitterOptions heart = fireball;
    heart.burst = s.count(8);
    heart.lifetime = {300ms, 80ms};
    heart.speed = s.length(90, 70);
    heart.size = s.square(36);
    heart.color = {s.hot(1), s.hot(0.3f)};
    const EmitterOptions wave{.burst = 1,
                              .lifetime = 340ms,
                              .stay_behind = true,
                              .shape = ParticleShape::ring,
                              .size = s.square(170),
                              .scale = {.keyframes = {{0, 0.15f}, {0.2f, 0.55f}, {0.5f, 0.83f}, {1, 1}}},
                              .color = {s.hot(0.8f), s.color},
                              .alpha = {0.7, 0}};
    return {.burst = s.count(14),
            .delay = 60ms,
            .lifetime = {900ms, 250ms},
            .area = EmissionArea::circle(s.length(12)),
            .speed = s.length(115, 65),
            .acceleration = s.vector(0, 40),
            .drag = 4,
            .stay_behind = true,
            .shape = ParticleShape::puff,
            .size = s.square(46),
            .scale = {{0.7, 0.2}, {1.5, 0.3}},
            .rotation = tumbling(50_deg),
            .color = {lerp(Color::from_hex(0x38343A), s.cooled(0.5f), 0.3f), Color::from_hex(0x5E5C64)},
            .alpha = fading(0.55, 0.15f, 0.3f),
            .removes_when_finished = true,
            .layers = {wave, fireball, heart, streaks(s, 22, 400), flash(s, 150, 150ms)}};
}

EmitterOptions sparks(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xFF8F24)};
    EmitterOptions all = streaks(s, 18, 260);
    all.removes_when_finished = true;
    all.layers = {flash(s, 44, 110ms)};
    return all;
}

EmitterOptions dust(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xCBBFAE)};
    return {.burst = s.count(10),
            .lifetime = {480ms, 160ms},
            .area = EmissionArea::circle(s.length(4)),
            .speed = s.length(85, 45),
            .acceleration = s.vector(0, 50),
            .drag = 6,
            .stay_behind = true,
            .shape = ParticleShape::puff,
            .size = s.square(16),
            .scale = {{0.8, 0.2}, {1.6, 0.3}},
            .rotation = tumbling(90_deg),
            .color = {s.color},
            .alpha = fading(0.75, 0, 0.2f),
            .removes_when_finished = true};
}

EmitterOptions debris(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xB5793F)};
    EmitterOptions chips{.burst = s.count(8),
                         .lifetime = {700ms, 200ms},
                         .area = EmissionArea::circle(s.length(8)),
                         .direction = {90_deg, 75_deg},
                         .speed = s.length(170, 90),
                         .acceleration = s.vector(0, -700),
                         .stay_behind = true,
                         .shape = ParticleShape::square,
                         .size = s.square(5),
                         .scale = fading({1, 0.45}, 0, 0.7f),
                         .rotation = tumbling(600_deg),
                         .color = {s.color},
                         .removes_when_finished = true};
    EmitterOptions darker = chips;
    darker.color = {s.shaded(0.68f)};
    darker.layers = {chips};
    return darker;
}

EmitterOptions confetti(const PresetStyle& style) {
    const Styled s{style, Color::from_hex(0xFF4F79)};
    const EmitterOptions paper{.burst = s.count(18),
                               .lifetime = {1800ms, 500ms},
                               .direction = {90_deg, 42_deg},
                               .speed = s.length(400, 260),
                               .acceleration = s.vector(0, -300),
                               .drag = 3,
                               .stay_behind = true,
                               .shape = ParticleShape::square,
                               .size = s.vector(7, 4),
                               .scale = fading({1, 0.25}, 0, 0.8f),
                               .rotation = tumbling(540_deg),
                               .color = {s.color},
                               .removes_when_finished = true};
    EmitterOptions all = paper;
    float brightness = 0.7f;
    for (const std::uint32_t hex : {0xFFC93C, 0x3DDC97, 0x3FA7FF, 0xB478FF}) {
        all.layers.emplace_back(paper).color = {style.color ? s.shaded(brightness) : Color::from_hex(hex)};
        brightness += 0.2f;
    }
    return all;
}

}  // namespace puck::presets
