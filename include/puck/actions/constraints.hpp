#pragma once

#include <puck/core/rect.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace puck {

class Constraint;

namespace constraint {
/// A rule of your own.
Constraint custom(std::function<void(Node&)> rule);
}  // namespace constraint

/// A rule that puts a node right in each tick, after physics and before the camera. Like an Action it never changes,
/// so many nodes can share one.
class Constraint {
public:
    /// Applies it once, now.
    void apply(Node& node) const;

private:
    friend Constraint constraint::custom(std::function<void(Node&)> rule);

    explicit Constraint(std::function<void(Node&)> rule);

    std::shared_ptr<const std::function<void(Node&)>> rule_;
};

/// One constraint on one node. Dropping the handle does not remove it, and it is safe to keep for ever.
class ActiveConstraint {
public:
    ActiveConstraint() = default;

    /// False also once it, or its node, has been removed.
    bool is_enabled() const;
    /// A disabled constraint keeps its place in the order.
    void set_enabled(bool enabled) const;
    void remove() const;

private:
    friend ActiveConstraint constrain(Node& node, Constraint constraint);

    Ref<Node> node_;
    std::uint64_t serial_ = 0;
};

/// Adds a constraint after those that the node has, so it has the last word. They hold while the node is paused, too.
ActiveConstraint constrain(Node& node, Constraint constraint);
void remove_constraints(Node& node);

/// A limit may be infinite; a minimum above its maximum throws Error. A constraint whose target has been removed, or is
/// in another scene, does nothing.
namespace constraint {

/// Keeps the position in a range of the parent's space.
Constraint position(Rect area);
Constraint position_x(float min, float max);
Constraint position_y(float min, float max);

/// Keeps a distance, measured in the world, from a node or from a point of the world.
Constraint distance(Ref<Node> target, float min, float max);
Constraint distance(Vec2 point, float min, float max);

/// Keeps the rotation in a range. One of less than a turn is a range of directions: -10 to 10 degrees allows 355.
Constraint rotation(Angle min, Angle max);

/// Turns the node towards a node or a point of the world. `facing` is the way that its picture points when it is not
/// rotated: 90 degrees for art that faces up.
Constraint look_at(Ref<Node> target, Angle facing = {});
Constraint look_at(Vec2 point, Angle facing = {});

}  // namespace constraint
}  // namespace puck
