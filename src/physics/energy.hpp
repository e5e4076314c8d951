#pragma once

// A step of Box2D's loses energy in each swing, and gains some in a bounce off two things at once. These compare the
// bodies after a step with how they would have flown freely, and make up the difference, at once or later.

#include "physics/body.hpp"
#include "physics/linkages.hpp"

#include <span>
#include <vector>

class b2Body;             // NOLINT(readability-identifier-naming): Box2D's name
class b2Contact;          // NOLINT(readability-identifier-naming): Box2D's name
struct b2ContactImpulse;  // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

struct Substeps {
    int count = 1;
    float seconds = 0;
    Vec2 gravity{};
};

/// A simulated body's record from before the step, and its proxy from after.
struct SteppedBody {
    Body* before;
    b2Body* after;
};

/// What holds for some bodies in a step.
struct GroupTraits {
    bool has_joints = false;
    /// See Linkage.
    bool is_grounded = false;
    float swing = 0;
    bool has_bounced = false;
    /// Its touches may take energy.
    bool is_lossy = false;
    /// It has pushed against something that does not bounce well.
    bool is_deadened = false;
    /// Energy may have come from outside.
    bool is_open = false;

    void add(const GroupTraits& other);
};

/// For a step that moves the body by substeps of this length in its own time, while it has its velocity from before.
void note_substep(Body& body, Vec2 gravity, float substep);
/// For a group of Impacts.
void conserve(std::span<const SteppedBody> bodies, const GroupTraits& traits, const Substeps& substeps);

/// What the simulated bodies have pushed against in a step.
class Impacts {
public:
    /// Bodies that are joined, or have bounced well off each other or off obstacles.
    struct Group {
        std::span<const BodyId> members;
        GroupTraits traits;
    };

    void clear(std::size_t body_count);
    /// For PostSolve.
    void add(b2Contact& contact, const b2ContactImpulse& impulses);
    bool is_deadened(BodyId id) const { return entries_[id].traits.is_deadened; }
    /// Those that have bounced well. Ask before any linkage is added.
    std::span<const BodyId> bounced() const { return grouped_; }
    void add(const Linkage& linkage, std::span<const BodyId> members);
    /// Good until the next clear().
    std::span<const Group> find_groups();

private:
    struct Entry {
        /// Another of its group, or itself; no_body if it is in none.
        BodyId leader = no_body;
        GroupTraits traits;
    };

    void unite(BodyId a, BodyId b);
    BodyId leader_of(BodyId id);

    /// By body.
    std::vector<Entry> entries_;
    std::vector<BodyId> grouped_;
    std::vector<Group> groups_;
};

}  // namespace puck::physics
