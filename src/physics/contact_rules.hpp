#pragma once

#include "physics/body.hpp"
#include "physics/joint.hpp"

#include <memory>
#include <vector>

class b2World;  // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

struct Knock;
class Impacts;
class MassLoans;
class OneWayRules;

/// Whether the two pass through each other because of a joint, or because one takes the other along.
bool are_attached(const std::vector<Body>& bodies, const std::vector<Joint>& joints, BodyId a, BodyId b);

/// Tells Box2D which pairs push and how they bounce, and notes what touched.
class ContactRules {
public:
    /// What holds for one step.
    struct Conditions {
        Vec2 gravity{};
        /// Of one call of the solver.
        float seconds = 0;
        /// Touches are noted if either body has one of these categories.
        Mask sought{};
        /// Also those of bodies at rest, of which Box2D says nothing.
        bool notes_resting = false;
        bool any_one_way = false;
    };

    ContactRules(const std::vector<Body>& bodies, const std::vector<Joint>& joints, b2World& world);
    ~ContactRules();

    OneWayRules& one_way();
    Impacts& impacts();
    void begin_step(const Conditions& conditions);
    void note_knock(const Knock& knock);
    /// Round each call of the solver, while the loans stand.
    void begin_substep(const MassLoans& loans);
    void end_substep(MassLoans& loans);
    /// Appends one touch for each pair of bodies, whatever the number of pieces and of the solver's calls.
    void end_step(std::vector<BodyTouch>& touches);

private:
    class Listener;

    b2World* world_;
    std::unique_ptr<Listener> listener_;
};

}  // namespace puck::physics
