#pragma once

#include <puck/geometry/path.hpp>
#include <puck/scene/node.hpp>
#include <puck/tilemap/navigation.hpp>

#include <memory>
#include <vector>

namespace puck {

namespace detail {
class Goal;
struct SteeringAccess;
}  // namespace detail

/// What an agent goes to, or runs from: a point in the space of its parent, a node, or the nearest of several nodes,
/// as in `steer::seek({red, blue})`. A node that is removed, parked or in another scene does not count.
class Destination {
public:
    Destination(Vec2 point) : point_{point}, is_point_{true} {}
    Destination(Arithmetic auto x, Arithmetic auto y) : Destination{Vec2{x, y}} {}
    Destination(const Node& node) : nodes_{Ref<const Node>{node}} {}
    template <class First, class... Rest>
    Destination(const Ref<First>& first, const Ref<Rest>&... rest) : nodes_{first, rest...} {}
    template <class T>
    Destination(const std::vector<Ref<T>>& nodes) : nodes_(nodes.begin(), nodes.end()) {}

private:
    friend struct detail::SteeringAccess;

    std::vector<Ref<const Node>> nodes_;
    Vec2 point_;
    bool is_point_ = false;
};

/// Where an agent wants to go. It is a value, which any number of agents can share. Each wish is a velocity of up to
/// the agent's top speed. They are weighted with `*` and summed with `+`, and the sum is limited to that speed:
///
///     steer::seek(hero) + steer::flee(fire, 80) * 3 + steer::wander() * 0.3
class Steering {
public:
    /// Stands still.
    Steering() = default;

    friend Steering operator+(Steering a, const Steering& b);
    /// From 0 to 1e6.
    friend Steering operator*(Steering steering, double weight);

private:
    friend struct detail::SteeringAccess;

    struct Wish {
        std::shared_ptr<detail::Goal> goal;
        float weight = 1;
    };

    std::vector<Wish> wishes_;
};

/// Lengths are in the space of the agent's parent.
namespace steer {

/// Goes straight there at full speed, and stops there.
Steering seek(const Destination& destination);
/// Finds its way round walls to whichever node is the cheapest to reach. All that seek the same nodes over one NavGrid
/// share a FlowField, which starts again when a node changes its cell. Where there is no path that costs `max_cost` or
/// less, it goes straight. Here a point is in the map's space, as all of a NavGrid's are.
Steering seek(const Destination& destination, const NavGrid& grid, float max_cost = impassable);
/// Stops `distance` short of it, and slows down over the `slowing_distance` before that.
Steering arrive(const Destination& destination, float distance = 0, float slowing_distance = 50);
/// Runs away while it is nearer than `distance`.
Steering flee(const Destination& threat, float distance);
/// Roams. `turning` is about the most that it turns in a second.
Steering wander(Angle turning = Angle::from_degrees(180));
/// Goes along a path from its start, spread over a lane of `width`. It stops at the end, but goes round and round a
/// closed one.
Steering follow(const Path& path, float width = 0);
/// Goes to the nearest of the field's goals, also as they are changed later. The field need not be kept.
Steering follow(const FlowField& field);

}  // namespace steer
}  // namespace puck
