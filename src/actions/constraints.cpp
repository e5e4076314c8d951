#include <puck/actions/constraints.hpp>

#include <puck/scene/scene.hpp>

#include "core/format.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace puck {
namespace {

constexpr float no_limit = std::numeric_limits<float>::infinity();

void require_range(float min, float max, const char* call) {
    const bool has_room = min <= max && min < no_limit && max > -no_limit;
    if (!has_room) fail("{}: the range from {:g} to {:g} is empty", call, min, max);
}

// A place in the world: a node's, or else a fixed point.
struct Landmark {
    Ref<Node> node{};
    std::optional<Vec2> point{};

    std::optional<Vec2> seen_from(const Node& viewer) const {
        if (node && &node->scene() == &viewer.scene()) return node->world_position();
        return point;
    }
};

// None while a scale of zero flattens the parent.
std::optional<Transform> world_to_parent(const Node& node) {
    return node.parent() ? node.parent()->world_transform().inverse() : Transform{};
}

Constraint keep_within(Rect area, const char* call) {
    require_range(area.min.x, area.max.x, call);
    require_range(area.min.y, area.max.y, call);
    return constraint::custom([area](Node& node) {
        if (!area.contains(node.position())) node.set_position(clamped(node.position(), area));
    });
}

Constraint keep_distance(const Landmark& landmark, float min, float max) {
    require_range(min, max, "constraint::distance");
    require_not_negative(min, "constraint::distance: the minimum");
    return constraint::custom([=](Node& node) {
        const std::optional<Vec2> center = landmark.seen_from(node);
        if (!center) return;
        const Vec2 away = node.world_position() - *center;
        const float allowed = std::clamp(length(away), min, max);
        if (allowed == length(away)) return;
        const Vec2 direction = away == Vec2{} ? Vec2{1, 0} : normalized(away);
        const std::optional<Transform> to_parent = world_to_parent(node);
        if (!to_parent) return;
        const Vec2 place = to_parent->apply(*center + direction * allowed);
        if (is_finite(place)) node.set_position(place);
    });
}

Constraint keep_facing(const Landmark& landmark, Angle facing) {
    require_finite(facing, "constraint::look_at: the facing");
    return constraint::custom([=](Node& node) {
        const std::optional<Vec2> target = landmark.seen_from(node);
        const std::optional<Transform> to_parent = world_to_parent(node);
        if (!target || !to_parent) return;
        const Vec2 sight = to_parent->apply(*target) - node.position();
        if (sight == Vec2{}) return;
        const Angle nose = angle_of(unit_vector(facing) * node.scale());  // a mirrored node points the other way
        const Angle turn = wrapped(angle_of(sight) - nose - node.rotation());
        if (std::abs(turn.radians()) > 1e-5f) node.set_rotation(node.rotation() + turn);
    });
}

}  // namespace

Constraint::Constraint(std::function<void(Node&)> rule)
    : rule_{std::make_shared<const std::function<void(Node&)>>(std::move(rule))} {}

Constraint constraint::custom(std::function<void(Node&)> rule) {
    if (!rule) fail("constraint::custom: the rule is empty");
    return Constraint{std::move(rule)};
}

void Constraint::apply(Node& node) const {
    if (rule_) (*rule_)(node);
}

Constraint constraint::position(Rect area) {
    return keep_within(area, "constraint::position");
}

Constraint constraint::position_x(float min, float max) {
    return keep_within({{min, -no_limit}, {max, no_limit}}, "constraint::position_x");
}

Constraint constraint::position_y(float min, float max) {
    return keep_within({{-no_limit, min}, {no_limit, max}}, "constraint::position_y");
}

Constraint constraint::distance(Ref<Node> target, float min, float max) {
    return keep_distance({.node = target}, min, max);
}

Constraint constraint::distance(Vec2 point, float min, float max) {
    require_finite(point, "constraint::distance: the point");
    return keep_distance({.point = point}, min, max);
}

Constraint constraint::rotation(Angle min, Angle max) {
    require_range(min.degrees(), max.degrees(), "constraint::rotation");
    return constraint::custom([min, max](Node& node) {
        const Angle middle = (min + max) / 2;
        const Angle angle = max - min < 360_deg ? middle + wrapped(node.rotation() - middle) : node.rotation();
        const Angle allowed = std::clamp(angle, min, max);
        if (allowed != angle && allowed != node.rotation()) node.set_rotation(allowed);
    });
}

Constraint constraint::look_at(Ref<Node> target, Angle facing) {
    return keep_facing({.node = target}, facing);
}

Constraint constraint::look_at(Vec2 point, Angle facing) {
    require_finite(point, "constraint::look_at: the point");
    return keep_facing({.point = point}, facing);
}

}  // namespace puck
