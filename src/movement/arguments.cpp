#include "movement/arguments.hpp"

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "geometry/shape_data.hpp"
#include "movement/solids.hpp"
#include "tree/stage.hpp"

namespace puck::detail {
namespace {

void check_mover(Node& node, Vec2 velocity, Seconds dt, std::string_view call) {
    if (!(dt.count() >= 0 && dt.count() <= 1e12))
        fail("{}: the time must be from 0 to 1e12 s, but is {}", call, dt.count());
    if (!(length_squared(velocity) < 1e10f && dt.count() < 1e3)) {
        const float speed = length(velocity);
        if (!(speed <= 1e30f)) fail("{}: the velocity must be finite and under 1e30, but is {}", call, speed);
        if (const double way = speed * dt.count(); way > farthest_move) {
            fail("{}: the length of the move must be at most {}, but is {}", call, farthest_move, way);
        }
    }
    if (node.is_removed()) return;
    if (slot_of(node) == root_slot) fail("{}: a scene cannot move among its own nodes", call);
    if (!node.has_collider()) fail("{}: the node has no hitbox", call);
    Stage& stage = stage_of(node);
    const Shape& shape = stage.system<Contacts>().colliders().placed(stage.nodes.collider[slot_of(node)]).shape;
    if (ShapeAccess::data(shape) != nullptr && shape.area() == 0)
        fail("{}: the node's hitbox is only a line, with no area", call);
}

}  // namespace

void check_slide(Node& node, Vec2 velocity, Seconds dt, const SlideOptions& options) {
    require_finite(options.up, "move_and_slide: up");
    require_within(options.max_slope.degrees(), 0, 89, "move_and_slide: the steepest slope, in degrees,");
    require_not_negative(options.floor_snap, "move_and_slide: the floor snap");
    require_not_negative(options.corner_nudge, "move_and_slide: the corner nudge");
    check_mover(node, velocity, dt, "move_and_slide");
}

void check_bounce(Node& node, Vec2 velocity, Seconds dt, const BounceOptions& options) {
    require_within(options.restitution, 0, 1, "move_and_bounce: the restitution");
    check_mover(node, velocity, dt, "move_and_bounce");
}

}  // namespace puck::detail
