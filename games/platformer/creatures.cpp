#include "platformer/creatures.hpp"

namespace platformer {

using namespace puck;
using namespace puck::literals;

Beetle::Beetle(const Art& art, Vec2 feet) {
    loop(*this, art.beetle);
    set_anchor({0.5, 1.0 / 12});
    set_position(feet);
    set_hitbox({.shape = Shape::box({12, 8}, {0, 4}), .category = enemies});
}

void Beetle::on_update(Seconds dt) {
    if (!scene().visible_rect().expanded(80).contains(position())) return;
    const SlideResult movement = move_and_slide(*this, {heading_ * 24, -60}, dt, {.solid = ground, .up = {0, 1}});
    const Vec2 nose = position() + Vec2{heading_ * 9, 0};
    const std::optional<QueryHit> next_step = scene().query(ground).ray(nose + Vec2{0, 4}, nose - Vec2{0, 4});
    const bool is_level = next_step && next_step->normal.y > 0.99f;
    if (movement.on_wall || (movement.on_floor && !is_level)) heading_ = -heading_;
    set_flipped_x(heading_ < 0);
}

Shuttle::Shuttle(const MapObject& line)
    : from_{line.points.front()}, to_{line.points.back()}, one_way_{line.properties.number("seconds", 2)} {
    set_position(from_);
}

void Shuttle::on_update(Seconds dt) {
    age_ += dt;
    set_position(position_after({}));
}

Vec2 Shuttle::position_after(Seconds time) const {
    return lerp(from_, to_, (1 - unit_vector(180_deg * ((age_ + time) / one_way_)).x) / 2);
}

Bee::Bee(const Art& art, const MapObject& line) : Shuttle{line} {
    loop(*this, art.bee);
    set_hitbox({.shape = Shape::circle(4, {0, -1}), .category = enemies});
}

void Bee::on_update(Seconds dt) {
    Shuttle::on_update(dt);
    set_flipped_x(position_after(dt).x <= position().x);
}

Lift::Lift(const MapObject& line) : Shuttle{line} {
    set_texture("lift");
    set_anchor({0.5, 1});
    set_hitbox({.category = lifts, .one_way = true});
}

}  // namespace platformer
