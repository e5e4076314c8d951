#pragma once

#include "physics/fields.hpp"
#include "physics/world.hpp"
#include "tree/node_table.hpp"

#include <span>
#include <vector>

namespace puck {
class Hasher;
class Inspection;
}  // namespace puck
namespace puck::detail {

/// A scene's bodies, as those who do not make any see them. Through it, a game with no body links no solver,
/// so of world() use only what its header defines.
class Dynamics {
public:
    virtual physics::World& world() = 0;
    /// The node that a body belongs to or follows.
    virtual Slot slot_of(physics::BodyId id) const = 0;
    /// Those that act in this tick.
    virtual const physics::Fields& fields() const = 0;
    /// Those that there are now, which also the first tick has not seen yet.
    virtual void list_fields(physics::Fields& placed) = 0;
    /// Where bodies push each other, at rest too.
    virtual std::vector<Vec2> contact_points() const = 0;

    // For terrains.

    /// A fixed body with no collider, in the space of `owner`, which it follows. Remove it before or when the owner is
    /// removed. With `is_outline`, the shape's chains are solid only from their right, as outlines that run
    /// anticlockwise round what is solid; the first and last points of an open one are ghosts, which only tell how the
    /// surface goes on.
    virtual physics::BodyId add_solid(Slot owner, BodyOptions options, bool is_outline) = 0;
    virtual void remove_solid(physics::BodyId id) = 0;

    // For a node that has a body.

    /// Its pose and mass are from before the game last moved the node.
    virtual const physics::Body& body_of(Slot slot) const = 0;
    /// In the parent's space.
    virtual Vec2 velocity(Slot slot) const = 0;
    virtual void set_velocity(Slot slot, Vec2 velocity) = 0;
    /// After the node's collider has changed. The body takes its shape, category and switches.
    virtual void follow_collider(Slot slot) = 0;
    /// The node's collider is going. A node that has been removed keeps its body, idle, until it is destroyed.
    virtual void detach(Slot slot) = 0;
    virtual void hash(Slot slot, Hasher& hasher) const = 0;
    virtual void describe(Slot slot, Inspection& show) const = 0;

    /// After any node has switched its collider.
    virtual void note_switch(Slot slot) = 0;

    virtual void step(Seconds dt) = 0;
    /// Runs the callbacks of the joints that broke.
    virtual void report_breaks() = 0;

protected:
    ~Dynamics() = default;
};

}  // namespace puck::detail
