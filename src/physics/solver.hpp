#pragma once

#include "physics/body.hpp"
#include "physics/contact_rules.hpp"
#include "physics/energy.hpp"
#include "physics/joint.hpp"
#include "physics/knocks.hpp"
#include "physics/linkages.hpp"
#include "physics/mass_loans.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

class b2Body;
class b2Joint;
class b2World;  // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

/// Keeps Box2D's bodies and joints in step with a World's, and steps them. They are made from the World's records and
/// can be made anew at any time. No game code runs while Box2D does.
class Solver {
public:
    Solver(std::vector<Body>& bodies, std::vector<Joint>& joints);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    // Bodies (solver.cpp).

    /// Gives the body this role, and acts on its stale bits.
    void refresh(BodyId id, Role role, bool needs_twin);
    void remove(BodyId id);
    /// Moves an obstacle by a jump, before it is driven to where its body is.
    void shift(BodyId id, const Transform& by);
    /// After whole turns have been taken out of the body's angle.
    void unwind(BodyId id, double turns);
    /// How far it is yet to be driven, at a point that is `radius` from its centre.
    float lag_of(BodyId id, float radius) const;
    /// See World::is_near.
    bool is_near(BodyId id, const std::function<bool(BodyId)>& test) const;

    // The step (solver_step.cpp).

    /// Readies a body that has a role for a step of `seconds`. An obstacle's body must already be at its end. False if
    /// the solver leaves this step of a simulated body to the caller, as it flies fast with nothing near.
    bool prepare(BodyId id, float seconds);
    /// Steps, and brings the simulated bodies and the joints' reactions up to date. False if its numbers have run
    /// away: the bodies concerned stay where they were, their joints are torn, and the solver must be made anew.
    /// See World::step for `full_tick`.
    bool step(ContactRules::Conditions conditions, float seconds, float full_tick, std::vector<BodyTouch>& touches);
    std::vector<Vec2> contact_points() const;

    // Joints (solver_joints.cpp).

    void refresh_joint(JointId id);
    void remove_joint(JointId id);

private:
    struct Proxy {
        b2Body* main = nullptr;
        b2Body* twin = nullptr;
        /// What a pinned body hangs on.
        b2Body* pin = nullptr;
        /// The body's, when `main` was made.
        Vec2 center_offset{};
    };

    void remake(BodyId id, Role role);
    b2Body* create(BodyId id, Role role, bool is_twin);
    void destroy(b2Body*& proxy);
    void apply_settings(const Body& body, const Proxy& proxy);
    static void apply_mass(const Body& body, float mass, float gyration, b2Body& proxy);
    void apply_place(const Body& body, const Proxy& proxy);
    void wake_around(const b2Body& obstacle);

    float longest_travel(float seconds);
    bool is_alone(const Proxy& proxy, Vec2 travel, float seconds);
    void drive(Body& body, const Proxy& proxy, float seconds);
    void find_heavy_bodies(float seconds);
    void find_landings(float seconds);
    Substeps plan_substeps(Vec2 gravity, float seconds);
    void conserve_energy(const Substeps& substeps);
    void pass_knocks(float substep);
    void before_substep();
    bool has_run_away(BodyId id) const;
    void give_up_on(Body& body);
    void read_back(BodyId id);

    b2Joint* create_joint(const Joint& joint);
    void tune_joint(const Joint& joint, b2Joint& target);
    void prepare_joints(float substep);
    void read_joints(float substep, int substeps_before);
    void average_reactions(const Substeps& substeps, float full_tick);

    std::vector<Body>* bodies_;
    std::vector<Joint>* joints_;
    std::unique_ptr<b2World> world_;
    ContactRules rules_;
    Linkages linkages_;
    MassLoans loans_;
    Knocks knocks_;
    b2Body* ground_;
    std::vector<Proxy> proxies_;
    std::vector<b2Joint*> joint_proxies_;

    // What prepare() has gathered for the step.
    std::vector<BodyId> simulated_;
    std::vector<BodyId> forced_;
    std::vector<BodyId> twinned_;
    std::vector<SteppedBody> stepped_;
    float substeps_wanted_ = 1;
    float least_mass_ = max_mass;
    std::vector<b2Body*> heavy_;
    std::optional<float> longest_travel_;
    bool any_one_way_ = false;
    /// In the last step.
    bool had_one_way_ = false;
    /// What is left of the time in which a stack takes a landing.
    float landing_seconds_ = 0;
};

/// Gives `target`, whose origin is the body's centre, the body's shape and material. Any shape is safe: what is too
/// thin or small for Box2D is thickened.
void add_fixtures(const Body& body, b2Body& target);

}  // namespace puck::physics
