#include "tanks/tank.hpp"

#include <algorithm>

namespace tanks {

TankModel player_model(int player, int medals) {
    const int rank = std::min(medals, 3);
    return {.name = player == 0 ? "player1" : "player2",
            .is_enemy = false,
            .speed = 96,
            .shell_speed = static_cast<float>(300 + 40 * rank),
            .reload = 450ms - 80ms * rank,
            .armor = 2};
}

TankModel enemy_model(std::string_view name) {
    if (name == "gunner") return {.name = "gunner"};
    if (name == "scout") return {.name = "scout", .speed = 100, .shell_speed = 240, .score = 200};
    if (name == "heavy") return {.name = "heavy", .speed = 44, .reload = 1.1s, .armor = 3, .score = 400};
    throw Error{"there is no enemy called \"" + std::string{name} + '"'};
}

Shell::Shell(Vec2 position, Direction direction, const TankModel& gun) : Sprite{"shell"} {
    set_position(position);
    set_rotation(angle_of(unit_vector(direction)));
    set_velocity(unit_vector(direction) * (gun.shell_speed * tune("shell speed", 1.0f)));
    set_hitbox({.shape = Shape::box(shell_size),
                .category = gun.is_enemy ? category::enemy_shell : category::player_shell,
                .precise = true});
    if (gun.is_enemy) set_tint(tune("enemy shell", Color{1, 0.6, 0.55}));
}

Tank::Tank(const TankModel& model, Vec2 position, Direction facing) : model_{model}, facing_{facing} {
    for (std::size_t frame = 0; frame < treads_.size(); ++frame) {
        treads_[frame] = assets().texture(std::string{model.name} + '_' + std::to_string(frame));
    }
    set_texture(treads_[0]);
    set_position(position);
    set_rotation(angle_of(unit_vector(facing)));
    // A little under two cells, so that a gap of two is easy to enter.
    set_hitbox({.shape = Shape::box({28, 28}), .category = model.is_enemy ? category::enemy : category::player});
}

void Tank::on_update(Seconds dt) {
    is_blocked_ = false;
    if (order_.drive) drive(*order_.drive, dt);
    reloading_ -= dt;
    if (order_.fire && is_loaded()) fire();
}

void Tank::on_inspect(Inspection& show) {
    show("model", model_.name);
    show("armor", model_.armor);
    show("hits", hits_);
    show("reloading", reloading_);
}

void Tank::drive(Direction way, Seconds dt) {
    facing_ = way;
    const Vec2 ahead = unit_vector(way);
    set_rotation(rotation() + wrapped(angle_of(ahead) - rotation()));

    const Mask solid = category::wall | category::water | category::base | category::tank;
    const float speed = model_.speed * tune("tank speed", 1.0f);
    const SlideResult movement =
        move_and_slide(*this, ahead * speed, dt, {.solid = solid, .corner_nudge = tune("corner nudge", 9.0f)});
    is_blocked_ = length(movement.moved) < 0.1f;
    odometer_ += length(movement.moved);
    set_texture(treads_[static_cast<std::size_t>(odometer_ / 4) % treads_.size()]);
}

void Tank::fire() {
    reloading_ = model_.reload;
    // It starts within the hull, so that it meets a wall that the tank is pressed against from outside.
    parent()->add<Shell>(position() + unit_vector(facing_) * 10, facing_, model_);
    add<Emitter>(presets::dust({.color = Color::from_hex(0xFFE98C), .scale = 0.3f}))->set_position({18, 0});
    play_sound("fire", {.volume = model_.is_enemy ? 0.4f : 1, .pitch = model_.is_enemy ? 0.8f : 1});
}

void Tank::shield(Seconds duration) {
    if (shield_) shield_->remove();
    shield_ = add<Sprite>("ring");
    shield_->run(act::sequence(act::wait(duration - 1s), act::blink(5, 1s), act::remove()));
}

bool Tank::take_hit() {
    if (shield_) return false;
    run(act::flash(colors::white, 200ms), "hit");
    if (++hits_ == model_.armor - 1) add<Emitter>(presets::smoke({.scale = 0.25f}))->set_position({-9, 0});
    return hits_ >= model_.armor;
}

}  // namespace tanks
