#include "lantern/hero.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"
#include "lantern/pickup.hpp"
#include "lantern/usable.hpp"

#include <algorithm>

namespace lantern {

Hero::Hero(Adventure& game, int player, const Figure& figure)
    : Walker{player == 0 ? "wren" : "ash", figure.place}, game_{game}, player_{player},
      health_{std::max(1, figure.health)}, lantern_{add<Lantern>(game)} {
    set_hitbox({.shape = Shape::circle(4), .category = heroes});
    set_agent(*this, {.radius = 4, .weight = 5000, .solid = walls | thickets});
    prompt_ = add_text(*this, {});
    prompt_->set_position({0, 34});
    prompt_->set_z(glowing + 2);
    pointer_ = add<Sprite>("ui/pointer");
    pointer_->set_z(glowing + 2);
    add_map_mark(*this, name());

    // A faint copy over everything shows where the hero is behind a tree.
    const auto ghost = add<Sprite>();
    ghost->set_z(glowing + 1);
    ghost->set_alpha(0.35f);
    constrain(*ghost, constraint::custom([this, ghost](Node&) {
        ghost->set_texture(texture());
        ghost->set_flipped_x(is_flipped_x());
    }));
    run(act::wait(2s), "safe");
}

void Hero::on_update(Seconds dt) {
    const bool is_free = is_standing() && !game_.story().is_playing();
    const Vec2 to_goal = game_.goal() - position();
    pointer_->set_hidden(!is_free || length(to_goal) < 110 || game_.progress.chapter == Chapter::duel);
    pointer_->set_position(normalized(to_goal) * 30 + Vec2{0, 8});
    pointer_->set_rotation(angle_of(to_goal));
    prompt_->set_hidden(true);
    if (is_free) {
        walk(dt);
        use_hands();
        if (!has_action("safe") && scene().query(enemies | spores).nearest(position(), 4.5f)) hurt();
    }
    if (!is_standing()) return;
    for (const Ref<Node>& pickup : scene().query(pickups).in(Shape::circle(game_.progress.pull(), position()))) {
        pickup.as<Pickup>()->fly_to(*this);
    }
    Walker::on_update(dt);
}

// Alone, a player may use either set of keys and any pad.
bool Hero::was_pressed(const char* control) const {
    return input().was_pressed(control, player_) || (game_.is_solo() && input().was_pressed(control, 1));
}

bool Hero::is_down(const char* control) const {
    return input().is_down(control, player_) || (game_.is_solo() && input().is_down(control, 1));
}

void Hero::walk(Seconds dt) {
    const Vec2 way =
        limited(input().vector("move", player_) + (game_.is_solo() ? input().vector("move", 1) : Vec2{}), 1);
    if (was_pressed("dash") && !has_action("winded")) {
        dash_ = (way == Vec2{} ? facing() : normalized(way)) * 270;
        run(act::flash(cream, 200ms), "dash");
        run(act::wait(750ms), "winded");
        if (!has_action("safe")) run(act::wait(350ms), "safe");
        game_.feedback().puff(position());
        game_.feedback().play_varied("dash");
    }
    const Vec2 motion = has_action("dash") ? dash_ : way * game_.progress.walking_speed();
    move_and_slide(*this, motion, dt, {.solid = walls | thickets, .corner_nudge = 5});
}

void Hero::use_hands() {
    if (was_pressed("drink")) drink();

    const std::optional<Vec2> aim = lantern_->aim(game_.progress.reach() + 20);
    const std::vector<Ref<Node>> near = scene().query(usables).at(position());
    if (!near.empty()) {
        const auto usable = near.front().as<Usable>();
        prompt_->set_hidden(false);
        prompt_->set_text(with_key(*this, usable->verb, "swing", player_));
        // A copy, as using a thing may remove it.
        if (was_pressed("swing")) return std::function{usable->use}(*this);
    }
    if ((was_pressed("swing") || is_down("swing")) && !has_action("swing")) {
        face(aim.value_or(facing()));
        restart(clip_for("swing"));
        lantern_->swing(facing());
        run(act::wait(game_.progress.swing_time()), "swing");
    }
}

int Hero::health() const {
    return std::min(health_, game_.progress.max_health());
}

void Hero::heal(int hearts) {
    health_ = std::min(health() + hearts, game_.progress.max_health());
    lantern_->set_active(true);
    game_.feedback().play_varied("heal");
}

void Hero::drink() {
    if (health() < game_.progress.max_health() && game_.progress.take("tonic")) heal(3);
}

void Hero::throw_firepot() {
    if (!game_.progress.take("firepot")) return;
    after(100ms, [this] {
        play_sound("sounds/boom", {.ignores_speed = true});
        game_.feedback().shake(5, 500ms);
        lantern_->blast(260, 150);
    });
}

void Hero::hurt() {
    health_ = health() - 1;
    play_sound("sounds/hurt", {.priority = 1, .ignores_speed = true});
    if (const std::optional<int> pad = input().player_pad(player_)) input().rumble({}, *pad);
    director().hit_stop(110ms);
    game_.feedback().shake(4, 250ms);
    run(act::flash(colors::red, 400ms));
    if (health_ == 0) return fall();
    run(act::blink(7, 1400ms), "safe");
    lantern_->blast(34, 1 + game_.progress.damage() / 2);  // room to get away
}

void Hero::fall() {
    play("fallen");
    lantern_->set_active(false);
    // Unless both have fallen by then.
    after(8s, [this] {
        heal(is_standing() ? 0 : 3);
        run(act::blink(10, 2s), "safe");
    });
}

}  // namespace lantern
