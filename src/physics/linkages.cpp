#include "physics/linkages.hpp"

#include "core/trig.hpp"

#include <algorithm>
#include <cmath>

namespace puck::physics {
namespace {

// The radians in a substep that the solver copes with: of a link's quiver under tension, and of an arm's swing.
constexpr float max_link_phase = 0.8f;
constexpr float max_swing_phase = 0.1f;
constexpr float max_substeps_per_second = 1920;
constexpr float max_joint_substeps = 256;
constexpr float seconds_to_hold = 2;
/// A spring that needs more substeps a second than this is too stiff for its swings to be seen.
constexpr float max_spring_substeps = 480;
/// In points. However long a link is, its joints must not open by more than those of one this long would.
constexpr float longest_link = 16;
/// In points. A joint that is open by more than this has been pulled apart, as by a hook that jumps.
constexpr float widest_play = 4;
/// A weight that swings down from the level pulls with three times itself.
constexpr float swing_load = 3;
/// A force that comes all at once pulls with twice itself.
constexpr float jerk_load = 2;
/// A wheel's spring is made for at least this part of its vehicle's mass.
constexpr float least_sprung_part = 1.0f / 8;

bool is_sprung(const Joint& joint) {
    return joint.kind != JointKind::drag && joint.settings.frequency > 0;
}

bool has_length(const Joint& joint) {
    return joint.kind == JointKind::rope || joint.kind == JointKind::spring;
}

float arm_of(const Body& body, Vec2 anchor) {
    return body.role == Role::simulated && body.can_turn() ? length(body.arm_to(anchor)) : 0;
}

}  // namespace

float stiffening_of(std::span<const Body> bodies, const Joint& joint) {
    const Body& vehicle = bodies[joint.a];
    const Body& wheel = bodies[joint.b];
    if (joint.kind != JointKind::wheel || vehicle.role != Role::simulated || wheel.role != Role::simulated) return 1;
    return std::sqrt(std::max(1.0f, least_sprung_part * (1 + vehicle.mass / wheel.mass)));
}

float spring_rate(std::span<const Body> bodies, const Joint& joint) {
    float inverse_mass = 0;
    float with_turning = 0;
    for (const auto& [id, anchor] : {std::pair{joint.a, joint.anchor_a}, std::pair{joint.b, joint.anchor_b}}) {
        const Body& body = bodies[id];
        if (body.role != Role::simulated) continue;
        const float arm = arm_of(body, anchor);
        inverse_mass += 1 / body.mass;
        with_turning += (1 + arm * arm / body.gyration) / body.mass;
    }
    const float pace = pace_of_pair(bodies[joint.a], bodies[joint.b]);
    return 2 * pi * joint.settings.frequency * stiffening_of(bodies, joint) * pace *
           std::sqrt(with_turning / inverse_mass);
}

void Linkages::find(std::span<const BodyId> simulated, Vec2 gravity) {
    for (const BodyId id : members_) {
        is_found_[id] = false;
    }
    linkages_.clear();
    members_.clear();
    is_found_.resize(bodies_->size());
    gravity_ = std::max(length(gravity), length(default_gravity));
    substeps_per_second_ = 0;
    for (const BodyId id : simulated) {
        if (!(*bodies_)[id].resting) include(id);
    }
    for (const Linkage& linkage : linkages_) {
        substeps_per_second_ = std::max(substeps_per_second_, linkage.swing / max_swing_phase);
        for (const BodyId id : members(linkage)) {
            float tension = expected_tension(linkage);
            for (const JointId joint : (*bodies_)[id].joints) {
                tension = std::max(tension, length((*joints_)[joint].force));
            }
            substeps_per_second_ =
                std::max(substeps_per_second_, link_rate(id, tension, linkage.span) / max_link_phase);
        }
    }
}

void Linkages::include(BodyId id) {
    const Body& body = (*bodies_)[id];
    if ((body.joints.empty() && !body.options.pinned) || is_found_[id]) return;
    add_members(id, linkages_.emplace_back(Linkage{.first = members_.size()}));
}

void Linkages::add_members(BodyId start, Linkage& linkage) {
    const auto add = [this](BodyId id) {
        if (!is_found_[id]) members_.push_back(id);
        is_found_[id] = true;
    };
    add(start);
    float heaviest = 0;
    Rect centers{(*bodies_)[start].center, (*bodies_)[start].center};
    for (std::size_t next = linkage.first; next < members_.size(); ++next) {
        const BodyId id = members_[next];
        const Body& body = (*bodies_)[id];
        linkage.load += body.mass;
        heaviest = std::max(heaviest, body.mass);
        centers = united(centers, {body.center, body.center});
        if (body.is_nailed()) {
            linkage.is_grounded = true;
            linkage.is_passive &= body.drift == Vec2{};
            if (arm_of(body, {}) > 1) linkage.swing = std::max(linkage.swing, std::abs(body.spin) * body.pace);
        }
        for (const JointId joint_id : body.joints) {
            const Joint& joint = (*joints_)[joint_id];
            const BodyId other_id = joint.other_than(id);
            const Body& other = (*bodies_)[other_id];
            if (other.role == Role::none || other.is_in_hud != body.is_in_hud) continue;
            add_joint(joint, linkage);
            if (other.role == Role::simulated && other_id != id) {
                add(other_id);
            } else {
                linkage.is_grounded = true;
                linkage.is_passive &= !other.skipped && !other.is_driven;
            }
        }
    }
    linkage.count = members_.size() - linkage.first;
    linkage.span = length(centers.size());
    if (!linkage.is_grounded) linkage.load -= heaviest;
}

void Linkages::add_joint(const Joint& joint, Linkage& linkage) {
    const Body& a = (*bodies_)[joint.a];
    const Body& b = (*bodies_)[joint.b];
    const JointSettings& settings = joint.settings;
    linkage.is_passive &= settings.frequency == 0 && settings.motor_strength == 0 && settings.friction == 0 &&
                          joint.kind != JointKind::drag;
    if (joint.kind == JointKind::drag) {
        const float rate = 2 * pi * settings.frequency;
        const float pull = b.mass * rate * rate * distance(settings.target, b.place_of(joint.anchor_b));
        linkage.drag += std::min(settings.motor_strength, pull);
        return;
    }
    if (is_sprung(joint)) {
        // One that is damped at least as much as a substep would damp it needs none.
        const float rate = 2 * pi * settings.frequency * pace_of_pair(a, b);
        const float if_damped = settings.damping > 0 ? rate / (2 * settings.damping) : max_spring_substeps;
        const float needed = std::min(spring_rate(*bodies_, joint) / max_spring_phase, if_damped);
        substeps_per_second_ = std::max(substeps_per_second_, std::min(needed, max_spring_substeps));
        return;
    }
    if (arm_of(a, joint.anchor_a) > 1) linkage.swing = std::max(linkage.swing, std::abs(a.spin) * a.pace);
    if (arm_of(b, joint.anchor_b) > 1) linkage.swing = std::max(linkage.swing, std::abs(b.spin) * b.pace);
    if (!has_length(joint) && joint.kind != JointKind::pin) return;
    const float span = distance(a.place_of(joint.anchor_a), b.place_of(joint.anchor_b));
    linkage.is_open |= span > (has_length(joint) ? settings.length : 0) + widest_play;
    if (has_length(joint) && settings.length > 1 && span >= 0.9f * settings.length) {
        linkage.swing = std::max(linkage.swing, distance(a.velocity * a.pace, b.velocity * b.pace) / settings.length);
    }
}

// A change of the substep changes a swing's energy a little, so the number must not follow each swing.
int Linkages::substeps_for(float seconds) {
    const auto count_at = [seconds](float per_second) {
        const float wanted = seconds * std::min(per_second, max_substeps_per_second);
        return static_cast<int>(std::ceil(std::min(wanted, max_joint_substeps)));
    };
    seconds_unneeded_ += seconds;
    if (count_at(substeps_per_second_) >= count_at(held_per_second_) || seconds_unneeded_ > seconds_to_hold ||
        linkages_.empty()) {
        held_per_second_ = substeps_per_second_;
        seconds_unneeded_ = 0;
    }
    return count_at(held_per_second_);
}

bool Linkages::are_strained() const {
    return substeps_per_second_ > max_substeps_per_second;
}

float Linkages::expected_tension(const Linkage& linkage) const {
    return swing_load * gravity_ * linkage.load + (linkage.is_grounded ? jerk_load * linkage.drag : 0);
}

// A body that is pulled from two sides quivers like a plucked string, at this many radians a second. The solver takes
// the directions of the pulls as fixed for a substep, and so flings a body that quivers faster than that. A weld
// is also bent, by the tension at the end of `lever`.
float Linkages::link_rate(BodyId id, float tension, float lever) const {
    const Body& body = (*bodies_)[id];
    int pulls = body.is_nailed() ? 1 : 0;
    float arms = 0;
    float shortest = longest_link;
    for (const JointId joint_id : body.joints) {
        const Joint& joint = (*joints_)[joint_id];
        if (is_sprung(joint)) continue;
        ++pulls;
        arms += arm_of(body, joint.b == id ? joint.anchor_b : joint.anchor_a);
        if (joint.kind == JointKind::fixed) arms += 2 * lever;
        if (has_length(joint)) shortest = std::min(shortest, std::max(joint.settings.length, 1.0f));
    }
    if (pulls < 2) return 0;
    return body.pace * std::sqrt(tension / body.mass * std::max(arms / body.gyration, 4 / shortest));
}

float Linkages::mass_of(BodyId id, const Linkage& linkage, float substep) const {
    const float mass = (*bodies_)[id].mass;
    const float excess = link_rate(id, expected_tension(linkage), 0) * substep / max_link_phase;
    // To close a wide gap the solver would fling light links about for ever, and leave the weight where it is.
    if (linkage.is_open && linkage.is_grounded && excess > 0) return std::max(mass, linkage.load);
    return std::max(mass, std::min(mass * excess * excess, linkage.load));
}

// Welds that are bent faster than the solver can follow give way, and then fly apart. More inertia slows that as more
// mass would, but adds no weight.
float Linkages::gyration_of(BodyId id, const Linkage& linkage, float substep, float mass) const {
    const Body& body = (*bodies_)[id];
    const float excess = link_rate(id, expected_tension(linkage), linkage.span) * substep / max_link_phase;
    const float needed = body.gyration * excess * excess * (body.mass / mass);
    return std::max(body.gyration, std::min(needed, linkage.span * linkage.span));
}

}  // namespace puck::physics
