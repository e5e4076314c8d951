#include "lantern/queen.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"

namespace lantern {

Queen::Queen(Adventure& game, Vec2 place) : Enemy{game, full_health - game.progress.queen_wounds} {
    set_position(place);
    set_hitbox({.shape = Shape::circle(16), .category = enemies});
    set_collider_enabled(false);
    add<ShapeNode>(Path::ellipse({52, 16}), ShapeStyle{.fill = ink.with_alpha(0.4f)});
    add<Light>(LightOptions{.color = rose, .radius = 130, .intensity = 0.9f});
    wings_ = add_animated(*this, "foes/queen");
    wings_->set_position({0, 22});
    wings_->set_z(glowing);
    wings_->run(bobbing(5, 1400ms));
}

void Queen::attack() {
    set_collider_enabled(true);
    const Vec2 nest = game_.valley().spot("nest");
    const Vec2 perch = nest + limited(prey() + rng().direction() * 60 - nest, 130);
    const int turn = turn_++ % 4;
    const Action blow = turn == 0 ? scatter_spores() : turn == 2 ? call_moths() : swoop();
    run(act::sequence(ease::sine_in_out(act::move_to(perch, is_furious() ? 900ms : 1400ms)), blow),
        [this] { attack(); });
}

Vec2 Queen::prey() const {
    return game_.nearest_hero(position()).position();
}

Action Queen::scatter_spores() {
    const Action ring = act::call([this] {
        const Angle first = rng().uniform(0_deg, 20_deg);
        for (int spore = 0; spore < 18; ++spore) {
            const Vec2 way = unit_vector(first + 20_deg * spore);
            parent()->add<Spore>(position() + way * 14, way * 72);
        }
        game_.feedback().play_varied("spore");
    });
    return act::repeat(act::sequence(ring, act::wait(650ms)), is_furious() ? 6 : 4);
}

// She marks her way on the ground before she takes it.
Action Queen::swoop() {
    constexpr float way_length = 190;
    const Action aim = act::call([this] {
        const Vec2 way = normalized(prey() - position()) * way_length;
        const auto lane = parent()->add<Sprite>(rose.with_alpha(0.35f), Vec2{way_length, 36});
        lane->set_position(position() + way / 2);
        lane->set_rotation(angle_of(way));
        lane->set_z(glowing - 2);
        lane->run(act::sequence(act::blink(3, 700ms), act::fade_out(400ms), act::remove()));
        play_sound("sounds/screech", {.volume = 0.6f, .pitch = 1.5f});
        run(act::sequence(act::wait(700ms), ease::quad_in_out(act::move_by(way, 550ms))));
    });
    return act::repeat(act::sequence(aim, act::wait(1500ms)), is_furious() ? 2 : 1);
}

Action Queen::call_moths() {
    const Action call = act::call([this] {
        for (int moth = 0; moth < 72; ++moth) {
            game_.horde().spawn({"moth", prey() + unit_vector(5_deg * moth) * 190});
        }
        play_sound("sounds/screech");
    });
    return act::repeat(act::sequence(call, act::wait(1500ms)), is_furious() ? 3 : 2);
}

void Queen::stagger(Vec2) {
    game_.progress.queen_wounds = full_health - health();
    wings_->run(act::flash(cream.with_alpha(0.4f), 100ms), "flash");
}

void Queen::die() {
    game_.progress.queen_wounds = full_health;
    stop_all_actions();
    remove_collider();
    director().hit_stop(400ms);
    game_.horde().burn_outwards_from(position());
    every(100ms, [this] { game_.feedback().puff(position() + rng().point_in({{-50, -10}, {50, 50}}), 2); },
          {.count = 20});
    play_sound("sounds/boom", {.ignores_speed = true});
    game_.story().play_dawn(*this);
}

}  // namespace lantern
