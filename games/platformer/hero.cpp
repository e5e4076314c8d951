#include "platformer/hero.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace platformer {
namespace {

using namespace puck;
using namespace puck::literals;

constexpr float coyote_seconds = 0.1f;
constexpr float buffer_seconds = 0.12f;
// Once the button is let go, so that a tap is a hop.
constexpr float cutting_gravity = 2600;
constexpr float top_falling_speed = 380;

}  // namespace

void bind_controls(Input& input) {
    input.bind("move", {Binding::arrows(), Binding::wasd(), Binding::dpad(), PadStick::left});
    input.bind("jump", {Key::space, Key::z, Key::up, Key::w, PadButton::south});
    input.bind("pause", {Key::escape, Key::p, PadButton::start});
}

Hero::Hero(const Art& art, Vec2 feet) : art_{&art} {
    animate();
    set_anchor({0.5, 1.0 / 20});
    set_position(feet);
    set_hitbox({.shape = Shape::box({8, 14}, {0, 7}), .category = heroes});
}

void Hero::on_update(Seconds dt) {
    if (is_knocked_out_) return;
    const auto seconds = static_cast<float>(dt.count());
    const bool drops = is_steered_ && input().vector("move").y < -0.8f;
    run_along(seconds);
    jump_if_asked(seconds);

    holds_jump_ = holds_jump_ && motion_.y > 0;
    const bool is_held = holds_jump_ || input().is_down("jump");
    const float gravity = motion_.y <= 0 ? falling_gravity : is_held ? rising_gravity : cutting_gravity;
    motion_.y = std::max(motion_.y - gravity * seconds, -top_falling_speed);

    const Vec2 drift{on_floor_ ? 0 : drift_, 0};
    const SlideResult movement = move_and_slide(
        *this, motion_ + drift, dt, {.solid = ground | lifts, .up = {0, 1}, .corner_nudge = 3, .drop_through = drops});
    if (movement.on_floor && !on_floor_) land(-motion_.y);
    motion_ = {movement.on_wall ? 0 : motion_.x, movement.velocity.y};
    on_floor_ = movement.on_floor;
    if (on_floor_ || movement.on_wall) drift_ = movement.floor_velocity.x;
    animate();
}

void Hero::run_along(float seconds) {
    // A diagonal counts in full.
    const float wish = is_steered_ ? std::clamp(input().vector("move").x * 1.5f, -1.0f, 1.0f) : 0;
    const float change = run_acceleration * seconds;
    motion_.x += std::clamp(wish * run_speed - motion_.x, -change, change);
    if (wish != 0) set_flipped_x(wish < 0);
}

void Hero::jump_if_asked(float seconds) {
    coyote_time_ = on_floor_ ? coyote_seconds : coyote_time_ - seconds;
    jump_wish_ = is_steered_ && input().was_pressed("jump") ? buffer_seconds : jump_wish_ - seconds;
    if (coyote_time_ <= 0 || jump_wish_ <= 0) return;
    jump_wish_ = 0;
    bounce(jump_speed, false);
    play_sound("jump");
    puff(*parent(), position(), cream, 4, 40);
}

void Hero::bounce(float speed, bool holds) {
    motion_.y = speed;
    holds_jump_ = holds;
    coyote_time_ = 0;
    on_floor_ = false;
    squash({0.8, 1.2});
}

void Hero::land(float speed) {
    if (speed < 150) return;
    squash({1.25, 0.75});
    play_sound("land");
    puff(*parent(), position(), cream, 6, 55);
}

// The picture only, as a change of scale would change the hitbox too.
void Hero::squash(Vec2 scale) {
    const Vec2 natural = texture().size();
    set_size(natural * scale);
    run(ease::quad_out(act::resize_to(natural, 160ms)), "squash");
}

void Hero::animate() {
    const Animation* walking = std::abs(motion_.x) > 10 ? &art_->fox_running : &art_->fox_standing;
    const Animation* flying = motion_.y > 0 ? &art_->fox_rising : &art_->fox_falling;
    const Animation* wanted = on_floor_ ? walking : flying;
    if (std::exchange(shown_, wanted) != wanted) loop(*this, *wanted);
}

void Hero::knock_out() {
    is_knocked_out_ = true;
    set_collider_enabled(false);
    set_hidden(true);
    puff(*parent(), position() + Vec2{0, 7}, fur, 18, 150);
    puff(*parent(), position() + Vec2{0, 7}, cream, 10, 90);
}

void Hero::revive(Vec2 feet) {
    is_knocked_out_ = false;
    motion_ = {};
    drift_ = 0;
    jump_wish_ = 0;
    teleport(feet);
    set_collider_enabled(true);
    set_hidden(false);
    run(act::blink(4, 500ms));
}

}  // namespace platformer
