#pragma once

#include "physics/body.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

class b2Contact;  // NOLINT(readability-identifier-naming): Box2D's name
class b2Body;     // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

/// Whether a body is too heavy for the solver to hold it up by the other.
inline bool outweighs(float mass, float other) {
    return mass > 6 * other;
}

/// How hard a contact pushed in one solve, in the solver's units.
struct Push {
    b2Contact* contact;
    float impulse;
};

/// Box2D passes a load through a light body only a little in each iteration, so a heavy body sinks into it, or tears
/// its axle. For one substep, a heavy body therefore lends some of its mass to the light ones that it presses against
/// something firm. Together they weigh what they did, and a light body that can give way keeps its own mass.
class MassLoans {
public:
    /// Call it after the substep's forces have been applied.
    void lend(std::span<b2Body* const> heavy, std::size_t body_count);
    /// Makes the substep's impulses those that the true masses needed, to move as they did.
    void correct(std::span<Push> pushes);
    void repay();
    /// Whether the substep has a light body that bears a load.
    bool any() const { return !bearers_.empty(); }
    /// Before the body is destroyed.
    void forget(b2Body* body) { std::erase(bearers_, body); }

private:
    struct Mass {
        b2Body* body;
        float mass;
        float inertia;
        /// What it was given instead.
        float lent_mass;
        bool is_lender;
    };

    /// One side of a push.
    struct Side {
        BodyId body;
        std::size_t push;
        Vec2 normal;
    };

    struct Borrower {
        b2Body* body;
        /// A wheel must spin up as easily as ever.
        bool turns_freely = false;
        /// The lender's velocity less its own, where a joint allows none. The mass that it gets brings that along.
        Vec2 slip{};
    };

    struct Visit {
        std::uint64_t search = 0;
        /// The last search that found it held.
        std::uint64_t held_in = 0;
    };

    Visit& visit_of(b2Body& body);
    void lend_from(b2Body& heavy);
    /// Whether the body cannot give way in this direction, or in some if that is zero. Then it is a borrower, as are
    /// those that hold it.
    bool is_held(const Borrower& light, Vec2 direction, float load, int depth);
    void set_mass(b2Body& body, float mass, float inertia, bool is_lender = false);

    /// For each load: its borrowers, each after those that hold it, and then the lender.
    std::vector<Mass> originals_;
    std::vector<Side> sides_;
    /// By push: what the load in hand has added to it, once that is settled.
    std::vector<std::optional<float>> additions_;
    std::vector<std::size_t> settled_;
    std::vector<Borrower> borrowers_;
    /// The borrowers of all loads, in this substep and in the last.
    std::vector<b2Body*> bearers_;
    std::vector<b2Body*> former_bearers_;
    /// By body.
    std::vector<Visit> visits_;
    std::uint64_t search_ = 0;
};

}  // namespace puck::physics
