#pragma once

#include "collision/touch_source.hpp"
#include "core/bit_set.hpp"
#include "physics/body.hpp"
#include "physics/joint.hpp"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace puck::physics {

class Solver;

/// All the bodies and joints of one scene, in points and in the world's space. It takes any finite value and calls
/// nothing back. Only bodies that push or are pushed go to the solver; it moves the others itself.
class World final : public collision::TouchSource {
public:
    World();
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    Vec2 gravity() const { return gravity_; }
    void set_gravity(Vec2 gravity);
    float points_per_meter() const { return points_per_meter_; }
    void set_points_per_meter(float points);

    // Bodies (world.cpp).

    /// Its touches are reported as those of `collider`, if it has one. It starts at the origin.
    BodyId add(const BodyOptions& options, collision::ColliderId collider);
    /// See Body::is_outline. Call it before the next step.
    void make_outline(BodyId id) { bodies_[id].is_outline = true; }
    /// Takes it out of play and removes its joints, but leaves it readable.
    void retire(BodyId id);
    /// With its joints.
    void remove(BodyId id);
    /// With the vacant slots.
    std::span<const Body> bodies() const { return bodies_; }
    /// Of the bodies that exist.
    const BitSet<BodyId>& ids() const { return ids_; }
    const Body& operator[](BodyId id) const { return bodies_[id]; }

    void set_options(BodyId id, const BodyOptions& options);
    /// Continuous motion: an obstacle pushes what is in its way during the next step.
    void place(BodyId id, const Placement& placement);
    /// The same, where only the origin changes.
    void move(BodyId id, Vec2 origin);
    /// What place() does to the body's own record, for a copy of one.
    void set_placement(Body& body, const Placement& placement) const;
    /// Makes the way to where it is now a jump.
    void jump(BodyId id);
    /// Makes this part of an obstacle's way a jump.
    void shift(BodyId id, const Transform& by);
    /// Makes this much of the way by which a dynamic body has been placed a motion through the next step, on top of its
    /// own. What it touches then feels it move.
    void carry(BodyId id, Vec2 way, float turn) { carried_.push_back({id, way, turn}); }
    /// Whether the solver has it near a simulated body for which `test` holds.
    bool is_near(BodyId id, const std::function<bool(BodyId)>& test) const;
    void set_presence(BodyId id, float rate, bool active, bool solid);
    void set_carrier(BodyId id, BodyId carrier);
    void set_in_hud(BodyId id, bool is_in_hud);

    /// These wake it.
    void set_velocity(BodyId id, Vec2 velocity);
    /// The same, when the game sets it. A body that is urged into an obstacle in each step does not bounce off it.
    void urge(BodyId id, Vec2 velocity);
    void set_spin(BodyId id, double spin);
    void set_resting(BodyId id, bool resting);
    /// For the next step. It does not wake the body.
    void accelerate(BodyId id, Vec2 acceleration, double spin_acceleration);
    /// Gives it this velocity through a step of `seconds`, against gravity, damping and the forces so far.
    void steer(BodyId id, Vec2 velocity, float seconds);

    // Joints (world_joints.cpp).

    JointId add_joint(const Joint& joint);
    void remove_joint(JointId id);
    void set_joint_settings(JointId id, const JointSettings& settings);
    /// With the vacant slots.
    std::span<const Joint> joints() const { return joints_; }
    std::uint64_t next_joint_serial() const { return next_joint_serial_; }
    /// Without the hinges.
    std::size_t joint_count() const { return joints_.size() - vacant_joints_.size() - hinge_count_; }
    bool has_had_pinned_bodies() const { return has_had_pinned_bodies_; }
    /// Whether the last step asked more of a joint than it can bear.
    bool is_overloaded(JointId id) const;

    // The step (world_step.cpp).

    /// How much time a step of `seconds` gives to a body at its rate. Very high speeds are capped.
    float own_seconds(BodyId id, float seconds);
    /// How far an obstacle may push in a step of `seconds`, at a point that is `radius` from its centre.
    float shove_of(BodyId id, float radius, float seconds) const;
    /// Touches are collected for pairs with a category in `sought`; with `notes_resting`, also for those at rest.
    /// `full_tick` is what `seconds` is when nothing slows time down.
    void step(float seconds, float full_tick, Mask sought, bool notes_resting);

    /// Where bodies push each other, at rest too, for the overlay.
    std::vector<Vec2> contact_points() const;
    /// Those of the last step. Read them before take_touches(), after which removal leaves them be.
    std::span<const BodyTouch> touches() const { return touches_; }
    std::span<const collision::Touch> take_touches() override;
    bool decides(collision::ColliderId a, collision::ColliderId b) const override;

private:
    /// The masks of some simulated bodies.
    struct Filter {
        Mask category;
        Mask collides_with;

        friend bool operator==(const Filter&, const Filter&) = default;
    };

    struct Carriage {
        BodyId id;
        Vec2 way;
        float turn;
    };

    void update_mass(Body& body) const;
    void measure(Body& body, Vec2 origin) const;
    void note_new_partners(const Joint& joint);
    void refresh_assemblies();
    void keep_joint_angles(BodyId flipped, double old_angle, Vec2 old_facing);

    void refresh_paces();
    bool is_simulated(const Body& body) const;
    Role role_for(const Body& body) const;
    bool needs_twin(const Body& body) const;
    void refresh_filters();
    void refresh_solver();
    void integrate(Body& body, float seconds) const;
    void unwind(BodyId id);
    void add_drifts(float seconds);
    void remove_drifts();
    void stand_still();
    void drop_solver();

    Vec2 gravity_ = default_gravity;
    float points_per_meter_ = default_points_per_meter;
    std::vector<Body> bodies_;
    std::vector<BodyId> vacant_bodies_;
    BitSet<BodyId> ids_;
    std::vector<Joint> joints_;
    std::vector<JointId> vacant_joints_;
    std::uint64_t next_joint_serial_ = 1;
    std::size_t hinge_count_ = 0;
    bool has_had_pinned_bodies_ = false;
    bool assemblies_are_stale_ = false;
    /// By collider.
    std::vector<BodyId> body_of_collider_;

    /// The solver runs at the rate of the fastest body.
    float top_rate_ = 1;
    /// Some body moves, but at less than that.
    bool has_mixed_rates_ = false;
    bool paces_are_stale_ = false;
    /// Every kind of simulated body, and perhaps some that have gone; and all that deflects any of them.
    std::vector<Filter> filters_;
    Mask deflecting_;
    /// All that has ever been sought.
    Mask sought_;
    std::uint32_t steps_ = 0;
    bool has_stepped_ = false;

    std::unique_ptr<Solver> solver_;
    std::vector<BodyId> stale_bodies_;
    std::vector<Carriage> carried_;
    std::vector<BodyTouch> touches_;
    std::vector<collision::Touch> collider_touches_;
    bool touches_taken_ = true;
};

}  // namespace puck::physics
