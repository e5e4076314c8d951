#pragma once

#include "collision/collider.hpp"

#include <puck/geometry/shape.hpp>
#include <puck/physics/body_options.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace puck::physics {

/// Slots in a World. They are reused after removal, so forget them then.
using BodyId = std::uint32_t;
using JointId = std::uint32_t;
inline constexpr BodyId no_body = 0xFFFFFFFF;
inline constexpr JointId no_joint = 0xFFFFFFFF;

// What the solver's single precision copes with. Values beyond these are clamped.
inline constexpr float max_speed = 1e5f;
inline constexpr float max_spin = 500;
inline constexpr float max_acceleration = 1e8f;
inline constexpr float min_mass = 1e-6f;
inline constexpr float max_mass = 1e9f;
/// In seconds. A longer step is cut into several.
inline constexpr float max_substep = 1.0f / 50;
/// In points and radians. An obstacle that is placed further than this in a tick has jumped. Box2D slows a body that
/// would go 128 points or a quarter turn in one call, so these are also the most for a substep.
inline constexpr float max_shove = 110;
inline constexpr float max_shove_turn = 1.3f;
/// A body that lies or reaches further from the origin than this, in points, pushes nothing.
inline constexpr float max_reach = 1e7f;

inline constexpr Vec2 default_gravity{0, -1470};
inline constexpr float default_points_per_meter = 150;

/// A velocity or a spin after a substep, by the same sum as Box2D's, so that a body flies alike whoever moves it.
template <class Velocity>
Velocity integrated(Velocity velocity, Velocity acceleration, float damping, float seconds) {
    return (velocity + acceleration * seconds) * (1 / (1 + seconds * damping));
}

inline bool is_too_fast(Vec2 velocity) {
    return length_squared(velocity) > max_speed * max_speed;
}

inline Vec2 within_max_speed(Vec2 velocity) {
    return is_too_fast(velocity) ? limited(velocity, max_speed) : velocity;
}

/// A world transform, split into a rigid part and the rest.
struct Placement {
    Vec2 origin{};
    float angle = 0;
    /// Scale, mirroring and shear, applied before the turn. Its origin is zero.
    Transform stretch{};
};

/// What stands for a body in the solver.
enum class Role : std::uint8_t {
    none,       ///< Nothing: it pushes nothing and nothing pushes it, so it costs the solver no time.
    still,      ///< An obstacle that has never moved.
    driven,     ///< An obstacle that follows the body.
    simulated,  ///< The solver moves it.
};

/// How a body moves while the solver does not move it.
enum class Flight : std::uint8_t {
    fixed,
    pinned,
    kinematic,
    floating,
    falling,
};

/// What the solver has yet to hear of, as bits.
namespace stale {
/// Its shape, filter or pin: it is made anew.
inline constexpr std::uint8_t form = 1;
/// Its material, mass or pace.
inline constexpr std::uint8_t settings = 2;
/// It has jumped.
inline constexpr std::uint8_t place = 4;
/// Its velocity, or whether it rests.
inline constexpr std::uint8_t motion = 8;
/// Which bodies it is joined to or carried by.
inline constexpr std::uint8_t partners = 16;
/// Nothing of its own, but it may need another role or a twin.
inline constexpr std::uint8_t role = 32;
}  // namespace stale

/// Two bodies that pushed each other in a step. The normal points from `a` to `b`.
struct BodyTouch {
    BodyId a = no_body;
    BodyId b = no_body;
    Contact contact{};
};

/// The truth about a body, in points and in the world's space. What the solver holds is made from this. The
/// first cache line is all that a step reads of a body that pushes nothing and does not turn.
struct alignas(64) Body {
    /// The centre of mass of a dynamic body, and the origin of another.
    Vec2 center{};
    Vec2 velocity{};
    /// From this tick's forces.
    Vec2 acceleration{};
    float angle = 0;
    float spin = 0;
    float spin_acceleration = 0;
    /// From the origin to `center`, stretched but not turned.
    Vec2 center_offset{};
    /// Its rate as a part of the fastest body's.
    float pace = 1;
    /// Both follow from the options.
    float linear_damping = 0;
    Flight flight = Flight::falling;

    Role role = Role::none;
    std::uint8_t stale = 0;
    /// Neither parked nor removed.
    bool active = true;
    /// Its collider is switched on.
    bool solid = true;
    bool resting = false;
    /// The last step moved it.
    bool moved = false;
    /// It has been placed since the last step; and ever, other than by a jump.
    bool placed = false;
    bool ever_driven = false;
    /// In the last step the solver did not see all of its way.
    bool skipped = false;
    /// Wherever it is put, it pushes nothing and nothing pushes it.
    bool is_free = false;
    /// Then it meets only the HUD's bodies and fields.
    bool is_in_hud = false;

    bool exists = false;
    /// Its chains are solid only from their right, and the ends of an open one are ghosts.
    bool is_outline = false;
    /// The node's inherited speed.
    float rate = 1;
    /// The whole turns, in radians, that have been taken out of `angle` to keep it precise.
    double winding = 0;
    /// `mass` is unset: the density holds it.
    BodyOptions options{};
    Transform stretch{};
    /// -1 for an axis that the stretch turns round, and otherwise 1. A scale of zero leaves it as it was.
    Vec2 facing{1, 1};
    /// That of the options, with the digits that give back exactly a mass that was set.
    double density = 1;
    float area = 0;
    float mass = 0;
    /// The inertia about `center` for each kilogram, in square points.
    float gyration = 1;
    collision::ColliderId collider = collision::ColliderId::none;
    /// The one of its joints that holds a pinned body to its parent's body.
    JointId hinge = no_joint;
    /// The dynamic body that takes along whatever is fixed or pinned where this one's node is.
    BodyId carrier = no_body;
    /// As of the last step, the first of the dynamic bodies that it is joined to, also by way of others. Joints whose
    /// bodies collide do not count.
    BodyId assembly = no_body;
    /// During a step in which its parent carries it: the part of its velocity and spin that is the parent's.
    Vec2 drift{};
    float drift_spin = 0;
    /// An obstacle that moves in this step.
    bool is_driven = false;
    /// What the game has added by setting its velocity, for this step and for each of the last three.
    std::array<Vec2, 4> urges{};
    /// In its own time, the last substep by which it moved; zero once its velocity has been set.
    float substep = 0;
    /// For each kilogram: what steps have wrongly taken, and its next bounce or swing is to give back.
    float energy_owed = 0;
    /// In the last step its linkage bounced with no loss. Its joints may answer that only in the next.
    bool has_rebounded = false;
    std::vector<JointId> joints{};

    double total_angle() const { return winding + angle; }
    float inertia() const { return mass * gyration; }
    Vec2 pull(Vec2 gravity) const { return (options.affected_by_gravity ? gravity : Vec2{}) + acceleration; }
    bool is_dynamic() const { return options.type == BodyType::dynamic; }
    /// Otherwise nothing depends on how it came to be where it is.
    bool is_involved() const { return role != Role::none || !joints.empty(); }
    /// Pinned to a point of the world, rather than to another body.
    bool is_nailed() const { return options.pinned && is_dynamic() && hinge == no_joint; }
    bool can_turn() const { return is_dynamic() && options.allows_rotation; }
    /// Nothing deflects a body that is not dynamic.
    Mask deflecting_categories() const { return is_dynamic() ? options.collides_with : Mask{}; }
    bool is_deflected_by(const Body& other) const {
        return options.collides_with.has(other.options.category) && is_in_hud == other.is_in_hud;
    }

    /// In the world's space, for a point given from `center` before the turn.
    Vec2 point_at(Vec2 arm) const { return center + rotated(arm, Angle::from_radians(angle)); }
    /// Where a point of its own space, such as a joint's anchor, is in the world.
    Vec2 place_of(Vec2 own_point) const { return point_at(arm_to(own_point)); }
    Vec2 origin() const { return center_offset == Vec2{} ? center : point_at(-center_offset); }
    /// From `center` to a point of the node's own space, before the turn.
    Vec2 arm_to(Vec2 own_point) const { return stretch.apply(own_point) - center_offset; }
};

/// The pace at which the solver sees two bodies act on each other. One of them must be simulated.
inline float pace_of_pair(const Body& a, const Body& b) {
    return std::max(a.role == Role::simulated ? a.pace : 0, b.role == Role::simulated ? b.pace : 0);
}

/// How a shape's area is spread.
struct Spread {
    double area = 0;
    Vec2 centroid{};
    /// The mean square distance from the centroid: the inertia for each unit of mass.
    double gyration = 0;
};

/// Of the shape as `stretch` maps it.
Spread spread_of(const Shape& shape, const Transform& stretch);

}  // namespace puck::physics
