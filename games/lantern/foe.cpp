#include "lantern/foe.hpp"

#include "lantern/adventure.hpp"
#include "lantern/pickup.hpp"

namespace lantern {

void Enemy::hurt(int damage, Vec2 knock) {
    if (health_ <= 0) return;
    const bool is_critical = rng().chance(0.1);
    damage = (damage + rng().integer(-1, 1)) * (is_critical ? 2 : 1);
    health_ -= damage;
    game_.feedback().number(position(), damage, is_critical);
    if (health_ <= 0) return die();
    stagger(knock);
}

Foe::Foe(Adventure& game, const Breed& breed, Vec2 place, int health) : Enemy{game, health}, breed_{breed} {
    const float pace = rng().uniform(0.8f, 1.2f);
    set_position(place);
    set_clips(breed.clips);
    set_clip_speed(pace);
    play("walk");

    const auto eyes = add<Sprite>(breed.eyes);
    eyes->set_anchor({0.5, 0});
    eyes->set_alpha(breed.weight > 1 ? 1 : rng().uniform(0.35f, 1));
    eyes->set_z(glowing);

    const bool flies = breed.name == "moth";
    set_hitbox({.shape = Shape::circle(breed.radius), .category = enemies});
    set_agent(*this, {.steering = breed.steering,
                      .radius = breed.radius,
                      .max_speed = breed.speed * pace,
                      .weight = breed.weight,
                      .solid = flies ? Mask{} : walls,
                      .flocks = Category{flies ? 1 : 0}});
    if (breed.name != "puffcap") return;
    every(3s * pace, [this] {
        const Vec2 way = game_.nearest_hero(position()).position() - position();
        if (length(way) > 170) return;
        parent()->add<Spore>(position(), normalized(way) * 62);
        game_.feedback().play_varied("spore");
    });
}

void Foe::stagger(Vec2 knock) {
    agent_of(*this).knock(knock / breed_.weight);
    run(act::flash(cream, 150ms), "flash");
}

void Foe::die() {
    ++game_.progress.kills;
    game_.feedback().puff(position() + Vec2{0, breed_.radius}, breed_.radius > 8 ? 2 : 1);
    game_.feedback().play_varied("pop");
    drop_loot();
    remove();
}

void Foe::drop_loot() {
    const auto drop = [this](const char* kind) {
        parent()->add<Pickup>(game_, kind, position() + rng().direction() * 5);
    };
    if (breed_.name == "brute") {
        director().hit_stop(70ms);
        drop("big_ember");
        if (rng().chance(0.35)) drop(rng().chance(0.8) ? "heart" : rng().chance(0.6) ? "tonic" : "firepot");
    } else if (breed_.name == "puffcap") {
        drop(rng().chance(0.15) ? "heart" : "ember");
    } else if (rng().chance(0.5 / (1 + game_.progress.beacons))) {
        drop("ember");
    }
}

Spore::Spore(Vec2 place, Vec2 flight) : Sprite{"props/spore"} {
    set_anchor({0.5, -0.2});
    set_z(glowing + 1);
    set_position(place);
    set_velocity(flight);
    set_hitbox({.shape = Shape::circle(2), .category = spores});
    run(act::sequence(act::wait(4s), act::fade_out(200ms), act::remove()));
}

}  // namespace lantern
