#pragma once

#include "physics/body.hpp"
#include "physics/joint.hpp"

#include <cstdint>
#include <memory>
#include <vector>

class b2Body;
class b2World;  // NOLINT(readability-identifier-naming): Box2D's name

namespace puck::physics {

/// Which body a body of Box2D's stands for, as its user data.
struct ProxyTag {
    BodyId body = no_body;
    /// A twin follows a simulated body, as the obstacle for those that it deflects but is not deflected by.
    bool is_twin = false;

    std::uintptr_t packed() const { return std::uintptr_t{body} << 1 | (is_twin ? 1 : 0); }
    static ProxyTag unpack(std::uintptr_t data) { return {static_cast<BodyId>(data >> 1), (data & 1) != 0}; }
};

/// Whether a joint keeps the two from colliding.
bool are_joined(const std::vector<Body>& bodies, const std::vector<Joint>& joints, BodyId a, BodyId b);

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
        bool any_one_way = false;
    };

    ContactRules(const std::vector<Body>& bodies, const std::vector<Joint>& joints, b2World& world);
    ~ContactRules();

    /// Call it before a body is made anew, so that a one-way platform goes on holding what it held.
    void note_remaking(b2Body& proxy);
    void begin_step(const Conditions& conditions);
    /// Appends one touch for each pair of bodies, whatever the number of pieces and of the solver's calls.
    void end_step(std::vector<BodyTouch>& touches);

private:
    class Listener;

    std::unique_ptr<Listener> listener_;
};

}  // namespace puck::physics
