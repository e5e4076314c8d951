#include "lantern/pickup.hpp"

#include "lantern/adventure.hpp"

namespace lantern {

Pickup::Pickup(Adventure& game, std::string kind, Vec2 place) : game_{game}, kind_{std::move(kind)} {
    set_texture(kind_ == "heart" ? "ui/heart_full" : (kind_.ends_with("ember") ? "props/" : "icons/") + kind_);
    set_anchor({0.5, 0});
    set_z(glowing - 1);
    set_position(place);
    set_hitbox({.shape = Shape::circle(2), .category = pickups});
    run(act::sequence(act::wait(kind_ == "ember" ? 25s : 60s), act::fade_out(2s), act::remove()));
}

void Pickup::fly_to(Node& hero) {
    remove_collider();
    stop_all_actions();
    set_alpha(1);
    const Vec2 start = position();
    const auto approach = [this, &hero, start](float share) {
        set_position(lerp(start, hero.position() + Vec2{0, 4}, share));
    };
    run(ease::back_in(act::tween(0.0f, 1.0f, 250ms + 2ms * distance(start, hero.position()), approach)),
        [this] { collect(); });
}

void Pickup::collect() {
    if (kind_ == "heart") {
        game_.nearest_hero(position()).heal(1);
    } else if (kind_.ends_with("ember")) {
        game_.progress.embers += kind_ == "ember" ? 1 : 12;
        game_.feedback().play_varied("ember");
    } else {
        game_.give(kind_);
    }
    remove();
}

}  // namespace lantern
