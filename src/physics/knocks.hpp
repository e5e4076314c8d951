#pragma once

#include "physics/body.hpp"

#include <span>
#include <vector>

class b2Body;     // NOLINT(readability-identifier-naming): Box2D's name
class b2Contact;  // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

/// A bounce that Box2D did not see.
struct Knock {
    b2Contact* contact;
    /// In points, from the contact's first body to its second.
    Contact place;
    /// In the solver's units.
    float impulse;
};

/// Box2D solves all touches at once, so a ball bounces back off a row of others as off one heavy body. Between lively
/// pendulums, this passes a blow from each to the next, before a substep.
class Knocks {
public:
    explicit Knocks(const std::vector<Body>& bodies) : bodies_{&bodies} {}

    /// Those that start at this body, good until the next call.
    std::span<const Knock> pass_from(b2Body& start, float substep);

private:
    bool knock(b2Contact& contact, float substep);

    const std::vector<Body>* bodies_;
    std::vector<b2Body*> struck_;
    std::vector<Knock> knocks_;
};

}  // namespace puck::physics
