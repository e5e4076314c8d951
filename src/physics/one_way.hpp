#pragma once

#include "physics/body.hpp"

#include <box2d/box2d.h>

#include <vector>

namespace puck::physics {

/// Decides what one-way platforms hold: what comes from above, for as long as it touches.
class OneWayRules {
public:
    explicit OneWayRules(const std::vector<Body>& bodies) : bodies_{&bodies} {}

    /// Call it before a simulated body is made anew, so that it lands where its old shape would have. That shape's
    /// centre is now at `center`, in the solver's units.
    void note_remaking(BodyId id, b2Body& proxy, b2Vec2 center);
    /// The body has been put somewhere else, so what held it must judge afresh.
    void note_placement(b2Body& proxy) const;
    /// For PreSolve, in a call of the solver that takes `seconds`.
    bool lets_pass(b2Contact& contact, const b2Manifold& before, float seconds) const;
    void end_step() { old_corners_.clear(); }

private:
    /// Of a shape that a body had until this step.
    struct OldCorner {
        BodyId body;
        b2Vec2 point;
        /// Its radius, less how far the body had sunk into a platform that held it.
        float reach;
    };

    bool is_one_way(b2Fixture& fixture) const;
    bool has_platform(b2Contact& contact) const;
    bool passes(b2Contact& contact, b2Fixture& platform, b2Fixture& rider, bool was_held, float seconds) const;
    /// The higher of its lowest points along `up`, in its shape now and in the one before.
    float feet_of(b2Fixture& rider, b2Vec2 up) const;

    const std::vector<Body>* bodies_;
    std::vector<OldCorner> old_corners_;
};

}  // namespace puck::physics
