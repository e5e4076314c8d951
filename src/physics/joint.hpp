#pragma once

#include "physics/body.hpp"

#include <limits>

namespace puck::physics {

enum class JointKind : std::uint8_t { pin, fixed, spring, sliding, rope, wheel, drag };

/// What can change in a joint's life, in points and radians. Each kind reads the fields that make sense for it.
struct JointSettings {
    bool bodies_collide = false;
    bool limited = false;
    float lower = 0;
    float upper = 0;
    float motor_speed = 0;
    /// A torque, or a force for a sliding or drag joint. Zero is off.
    float motor_strength = 0;
    /// Likewise. It acts while the motor is off.
    float friction = 0;
    float length = 0;
    /// In hertz. Zero is rigid.
    float frequency = 0;
    float damping = 0;
    Vec2 target{};
    float break_force = std::numeric_limits<float>::infinity();
    float break_torque = std::numeric_limits<float>::infinity();

    friend bool operator==(const JointSettings&, const JointSettings&) = default;
};

struct Joint {
    JointKind kind = JointKind::pin;
    /// A drag joint has only `b`, and repeats it in `a`.
    BodyId a = no_body;
    BodyId b = no_body;
    /// Where it is among the Body::joints of each.
    std::uint32_t place_in_a = 0;
    std::uint32_t place_in_b = 0;
    /// Each in its node's own space, so that they follow its scale.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    /// Of length 1, and turning and flipping with `a`.
    Vec2 axis{1, 0};
    /// The total angle of `b` less that of `a`, when they were joined.
    double rest_angle = 0;
    JointSettings settings{};
    /// It is a Body::hinge, and not one of the game's.
    bool is_hinge = false;
    /// Since they were joined.
    bool is_a_mirrored = false;
    bool is_b_mirrored = false;

    /// On `b`, in the last step.
    Vec2 force{};
    float torque = 0;
    /// The same as the game is told them: over no less of the bodies' time than a tick at full speed.
    Vec2 mean_force{};
    float mean_torque = 0;
    /// The last substep, in the bodies' time.
    float substep = 0;
    /// Never repeated in a World; zero in a free slot.
    std::uint64_t serial = 0;
    /// The solver has yet to hear of its settings.
    bool stale = true;
    /// The solver could not meet it at all.
    bool torn = false;

    BodyId other_than(BodyId id) const { return id == a ? b : a; }
    /// -1 while both bodies are mirrored: its angle, limits and motor then count clockwise.
    float handedness() const { return is_a_mirrored && is_b_mirrored ? -1 : 1; }
    double angle_for(double angle_of_a, double angle_of_b) const {
        return handedness() * (angle_of_b - angle_of_a - rest_angle);
    }
};

}  // namespace puck::physics
