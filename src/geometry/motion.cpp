#include "geometry/motion.hpp"

#include <utility>

namespace puck::geometry {

Turn::Turn(const Transform& from, const Transform& to, Vec2 zero)
    : start_{measured_from(zero, from)}, end_{to.x_axis, to.y_axis, start_.origin} {
    if (from.determinant() * to.determinant() < 0) start_ = end_;
    changes_ = !same_axes(start_, end_);
    if (!changes_) return;

    // The rotation that takes both axes nearest to their goals; the rest is growth.
    angle_ = angle_of({dot(from.x_axis, to.x_axis) + dot(from.y_axis, to.y_axis),
                       cross(from.x_axis, to.x_axis) + cross(from.y_axis, to.y_axis)})
                 .radians();
    const Transform unturned = rotation_by(-angle_) * to;
    growth_ = {unturned.x_axis - from.x_axis, unturned.y_axis - from.y_axis, {}};
}

Transform Turn::at(double time) const {
    if (!changes_) return start_;
    const auto t = static_cast<float>(time);
    const Transform rotation = rotation_by(angle_ * t);
    return {rotation.apply_to_vector(start_.x_axis + growth_.x_axis * t),
            rotation.apply_to_vector(start_.y_axis + growth_.y_axis * t), start_.origin};
}

Rect Turn::cover(Rect part) const {
    if (!changes_) return start_.bounds_of(part);
    // A path strays from its chord by at most an eighth of its greatest acceleration, which is within 2 * angle *
    // speed.
    const float bulge = std::abs(angle_) * top_speed(box_piece(part)) / 4;
    return united(start_.bounds_of(part), end_.bounds_of(part)).expanded(bulge);
}

float Turn::top_speed(const Piece& piece) const {
    if (!changes_) return 0;
    const auto growing = [this](Vec2 arm) { return length(growth_.apply_to_vector(arm)); };
    const auto turning = [this](Vec2 arm) {
        return std::abs(angle_) * std::max(length(start_.apply_to_vector(arm)), length(end_.apply_to_vector(arm)));
    };
    float speed = 0;
    for (const Vec2 corner : piece.points()) {
        speed = std::max(speed, growing(corner) + turning(corner));
    }
    if (!piece.rounded()) return speed;

    speed += growing(piece.round_x) + growing(piece.round_y);
    const bool stays_circular = piece.transformed(start_).radius() && piece.transformed(end_).radius();
    return stays_circular ? speed : speed + turning(piece.round_x) + turning(piece.round_y);
}

std::optional<float> entry_time(Rect mover, Vec2 travel, Rect target) {
    const float margin = 2 * touch_tolerance + 1e-6f * (std::abs(travel.x) + std::abs(travel.y));
    const Rect room = Rect{target.min - mover.max, target.max - mover.min}.expanded(margin);
    float enter = 0;
    float leave = 1;
    const auto clip = [&](float low, float high, float speed) {
        if (speed == 0) return low <= 0 && high >= 0;
        if (speed < 0) std::swap(low, high);
        enter = std::max(enter, low / speed);
        leave = std::min(leave, high / speed);
        return enter <= leave;
    };
    if (clip(room.min.x, room.max.x, travel.x) && clip(room.min.y, room.max.y, travel.y)) return enter;
    return std::nullopt;
}

}  // namespace puck::geometry
