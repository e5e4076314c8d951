#include "breakout/ball.hpp"

#include "breakout/brick.hpp"
#include "breakout/look.hpp"
#include "breakout/paddle.hpp"

#include <algorithm>
#include <cmath>

namespace breakout {

namespace {

constexpr int idle_bounces_allowed = 6;
constexpr float least_climb = 0.3f;  // the sine of the flattest course

/// A nearly level ball would take ages to come back to the paddle.
Vec2 steepened(Vec2 heading) {
    if (std::abs(heading.y) >= least_climb) return heading;
    return {std::copysign(std::sqrt(1 - least_climb * least_climb), heading.x), std::copysign(least_climb, heading.y)};
}

}  // namespace

Ball::Ball(Vec2 place, HitHandler on_hit) : on_hit_{std::move(on_hit)} {
    set_position(place);
    set_z(2);
    trail_ = add<Trail>(TrailStyle{.duration = 0.25s, .width = 2 * radius, .blend_mode = BlendMode::add});
    flames_ = add<Emitter>(presets::fire({.scale = 0.4f}));
    glow_ = add_glow(*this, {52, 52}, palette::cyan);
    add<ShapeNode>(Path::circle(radius), ShapeStyle{.fill = colors::white});
    set_on_fire(false);

    set_hitbox({.shape = Shape::circle(radius), .category = category::balls, .precise = true});
    on_contact(category::bricks, [this](Node& brick, const Contact& contact) {
        if (on_fire_) meet(brick, contact.point);
    });
}

void Ball::on_update(Seconds dt) {
    if (pace_ == 0) return;

    Mask solid = category::walls;
    if (!on_fire_) solid = solid | category::bricks;
    if (heading_.y < 0) solid = solid | category::paddle;
    const BounceResult flight = move_and_bounce(*this, heading_ * pace_, dt, {.solid = solid});
    heading_ = steepened(normalized(flight.velocity));
    for (const QueryHit& hit : flight.hits) {
        if (hit.node) meet(*hit.node, hit.point);  // an earlier hit may have broken it
    }
}

void Ball::launch(Vec2 heading, float pace) {
    heading_ = steepened(normalized(heading));
    pace_ = pace;
}

void Ball::speed_up(float gain) {
    if (pace_ < top_pace) pace_ = std::min(pace_ + gain, top_pace);
}

void Ball::ignite_for(Seconds time) {
    set_on_fire(true);
    burning_out_.cancel();
    burning_out_ = after(time, [this] { set_on_fire(false); });
}

void Ball::meet(Node& other, Vec2 point) {
    const auto brick = other.as<Brick>();
    if (const auto paddle = other.as<Paddle>()) {
        heading_ = paddle->rebound_heading(position().x);
        idle_bounces_ = 0;
    } else if (brick && !brick->is_steel()) {
        idle_bounces_ = 0;
    } else if (++idle_bounces_ > idle_bounces_allowed) {
        // Steel and walls can hold a ball in a loop, which a little chance breaks.
        heading_ = steepened(rotated(heading_, rng().uniform(-12_deg, 12_deg)));
    }
    on_hit_(*this, other, point);
}

void Ball::set_on_fire(bool on_fire) {
    on_fire_ = on_fire;
    const Color color = on_fire ? palette::orange : palette::cyan;
    glow_->set_tint(color.with_alpha(0.7f));
    flames_->set_emitting(on_fire);
    trail_->set_color(color.with_alpha(0.7f));
}

}  // namespace breakout
