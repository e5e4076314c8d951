#include "sandbox/pages.hpp"

#include <cmath>

namespace sandbox {

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Category starlight{0}, whirl{1};
/// The sun's pull at the field's falloff distance.
constexpr float sun_strength = 260;

}  // namespace

Orbits::Orbits(const Settings& settings)
    : Page{Topic::orbits, settings, "Tap to put a planet in orbit. Throw one into the whirlpool."} {
    auto glow = add<Sprite>("glow");
    glow->set_position(sun);
    glow->set_tint(palette::gold);
    glow->set_scale(2.4f);
    glow->run(act::forever(act::sequence(act::scale_to(2.7f, 1.5s), act::scale_to(2.4f, 1.5s))));

    auto star = add<Sprite>("sun");
    star->set_position(sun);
    star->set_body({.shape = Shape::circle(36), .type = BodyType::fixed, .category = scenery});
    pull_ = star->add<FieldNode>(
        FieldOptions{.strength = sun_strength * settings.gravity, .min_distance = 36, .category = starlight});
    star->on_contact<Toy>(toys, [this](Toy& planet) {
        add<Emitter>(presets::explosion({.color = planet.tint(), .scale = 0.6f}))->set_position(planet.position());
        play_sound("snap", {.pitch = 0.6f});
        planet.remove();
    });

    add_whirlpool({800, 264});
    for (int index = 0; index < 3; ++index) {
        const Vec2 place = sun + unit_vector(130_deg * index) * (80 + 46 * index);
        launch(*add_toy(Form::ball, palette::bright[static_cast<std::size_t>(index) + 2], place));
    }
}

// Inside it, the sun has no pull: a spring draws things in, a vortex whirls them, and drag keeps them from flying out.
void Orbits::add_whirlpool(Vec2 position) {
    constexpr float radius = 130;
    auto pool = add();
    pool->set_position(position);
    const auto add_field = [&](FieldType type, float strength) {
        pool->add<FieldNode>(FieldOptions{
            .type = type, .strength = strength, .region = Shape::circle(radius), .category = whirl, .exclusive = true});
    };
    add_field(FieldType::spring, 14);
    add_field(FieldType::vortex, 620);
    add_field(FieldType::drag, 2.4f);

    auto haze = pool->add<Sprite>("glow");
    haze->set_tint(palette::sky.with_alpha(0.35f));
    haze->set_scale(2.4f);
    pool->add<Emitter>(EmitterOptions{.rate = 160,
                                      .lifetime = Seconds{1.6},
                                      .area = EmissionArea::circle(radius - 6),
                                      .fields = whirl,
                                      .size = {4, 4},
                                      .facing = ParticleFacing::motion,
                                      .stretch = 60ms,
                                      .color = {palette::sky},
                                      .alpha = {1, 0}});
}

void Orbits::apply_gravity(float part) {
    physics().set_gravity({});
    pull_->set_strength(sun_strength * part);
}

void Orbits::on_empty_press(Vec2 position) {
    launch(*drop_toy(Form::ball, position));
}

// In a circular orbit, the pull is the square of the speed over the radius.
void Orbits::launch(Toy& planet) const {
    const Vec2 outward = planet.position() - sun;
    const float reach = pull_->options().falloff_distance;
    const float speed = reach * std::sqrt(pull_->strength() / std::max(length(outward), 1.0f));
    planet.set_scale(planet.scale() * 0.6f);
    planet.set_velocity(perpendicular(normalized(outward)) * speed);
    planet.body().set_linear_damping(0);
    planet.body().set_spin(120_deg);
    planet
        .add<Emitter>(EmitterOptions{.rate = 60,
                                     .lifetime = Seconds{1.2},
                                     .stay_behind = true,
                                     .size = {22, 22},
                                     .scale = {1, 0.2f},
                                     .color = {planet.tint()},
                                     .alpha = {0.6f, 0}})
        ->set_z(-1);
}

}  // namespace sandbox
