#include "lantern/firelight.hpp"

namespace lantern {
namespace {

constexpr float unscaled_radius = 100;

}  // namespace

Firelight::Firelight(float radius, float intensity) {
    const auto light = add<Light>(
        LightOptions{.color = firelight, .radius = unscaled_radius, .intensity = intensity, .falloff = 1.3f});
    const Seconds beat = rng().uniform(110ms, 170ms);
    light->run(act::forever(act::sequence(act::scale_to(0.97f, beat), act::scale_to(1.01f, beat * 2),
                                          act::scale_to(0.99f, beat), act::scale_to(1.02f, beat))));

    constexpr Color haze = Color::from_hex(0xFF6A10);
    const Paint glow = Paint::radial({}, unscaled_radius,
                                     {{0, haze.with_alpha(0.17f * intensity)},
                                      {0.45f, haze.with_alpha(0.1f * intensity)},
                                      {0.9f, haze.with_alpha(0)}});
    light->add<ShapeNode>(Path::circle(unscaled_radius), ShapeStyle{.fill = glow, .blend_mode = BlendMode::add})
        ->set_z(glowing - 3);
    set_radius(radius);
}

void Firelight::set_radius(float radius) {
    set_scale(radius / unscaled_radius);
}

}  // namespace lantern
