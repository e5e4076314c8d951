#pragma once

#include "physics/joint.hpp"

#include <span>
#include <vector>

namespace puck::physics {

/// Simulated bodies that are joined to each other, such as a chain or a ragdoll. Rates are in the solver's time.
struct Linkage {
    std::size_t first = 0;
    std::size_t count = 0;
    /// It hangs on something that it cannot move.
    bool is_grounded = false;
    /// It has no motor, friction or spring, and what it hangs on stands still.
    bool is_passive = true;
    /// One of its pins, rods or ropes has been pulled apart.
    bool is_open = false;
    /// The mass that a link may have to bear.
    float load = 0;
    /// The force of its drag joints, in its members' own time.
    float drag = 0;
    /// In points, across its members' centres.
    float span = 0;
    /// In radians a second: how fast the fastest arm, rod or rope turns.
    float swing = 0;
};

/// A spring that swings through more radians than this in a substep needs Box2D's own damping to be stable.
inline constexpr float max_spring_phase = 0.25f;

/// What a joint's frequency and damping are multiplied by. Box2D makes a spring for the lighter body, so a vehicle
/// would sink to the ground on light wheels.
float stiffening_of(std::span<const Body> bodies, const Joint& joint);
/// In radians a second, at most: how fast a sprung joint swings, with the turning of its bodies.
float spring_rate(std::span<const Body> bodies, const Joint& joint);

/// Finds the linkages that are awake, and how short a substep they need to hold together.
class Linkages {
public:
    Linkages(const std::vector<Body>& bodies, const std::vector<Joint>& joints) : bodies_{&bodies}, joints_{&joints} {}

    void find(std::span<const BodyId> simulated, Vec2 gravity);
    /// Adds the body's linkage, if it has one and that is not there yet.
    void include(BodyId id);
    std::span<const Linkage> all() const { return linkages_; }
    std::span<const BodyId> members(const Linkage& linkage) const {
        return std::span{members_}.subspan(linkage.first, linkage.count);
    }
    /// Call it once a step, after find(). Zero if nothing is needed.
    int substeps_for(float seconds);
    /// Whether they need more substeps than they can have.
    bool are_strained() const;
    /// A member's mass in the solver: its own, unless it is too light to bear the load in substeps of this length.
    float mass_of(BodyId id, const Linkage& linkage, float substep) const;
    /// The same for its Body::gyration, with that mass.
    float gyration_of(BodyId id, const Linkage& linkage, float substep, float mass) const;

private:
    void add_members(BodyId start, Linkage& linkage);
    void add_joint(const Joint& joint, Linkage& linkage);
    float link_rate(BodyId id, float tension, float lever) const;
    float expected_tension(const Linkage& linkage) const;

    const std::vector<Body>* bodies_;
    const std::vector<Joint>* joints_;
    std::vector<Linkage> linkages_;
    std::vector<BodyId> members_;
    /// By body: whether it is among the members.
    std::vector<bool> is_found_;
    float gravity_ = 0;
    float substeps_per_second_ = 0;
    /// A rate and not a count, so that substeps keep their length in slow motion.
    float held_per_second_ = 0;
    /// For how long fewer would have done.
    float seconds_unneeded_ = 0;
};

}  // namespace puck::physics
