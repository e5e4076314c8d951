#include "physics/followers.hpp"

#include "core/trig.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace puck::physics {
namespace {

/// In points. Less is the rounding of a change of scale or rotation.
constexpr float least_way = 0.01f;

/// How far the body at the joint's other end must turn.
float turn_passed_on(std::span<const Body> bodies, const Joint& joint, const Leap& leap) {
    if (joint.kind == JointKind::fixed || joint.kind == JointKind::sliding) return leap.angle - leap.old_angle;
    if (joint.kind != JointKind::pin || !joint.settings.limited || leap.angle == leap.old_angle) return 0;
    const auto angle_of_body = [&](BodyId id) {
        return bodies[id].winding + (id == leap.body ? leap.angle : bodies[id].angle);
    };
    const auto angle = static_cast<float>(joint.angle_for(angle_of_body(joint.a), angle_of_body(joint.b)));
    const float excess = angle - std::clamp(angle, joint.settings.lower, joint.settings.upper);
    return excess * joint.handedness() * (leap.body == joint.b ? 1.0f : -1.0f);
}

/// How far a towed body turns about a pin that goes from `from` to `to`, so that its centre moves least.
float trailing_turn(const Body& body, Vec2 from, Vec2 to) {
    const Vec2 arm = from - body.center;
    const Vec2 new_arm = to - body.center;
    if (!body.can_turn() || length(arm) < std::max(distance(from, to), 1.0f)) return 0;
    return angle_of({dot(arm, new_arm), cross(arm, new_arm)}).radians();
}

/// That of the body at the joint's other end; none if the joint has the play to let that stay.
std::optional<Leap> leap_passed_on(std::span<const Body> bodies, const Joint& joint, const Leap& leap) {
    const bool is_b = leap.body == joint.b;
    const Body& other = bodies[joint.other_than(leap.body)];
    const Vec2 arm = bodies[leap.body].stretch.apply(is_b ? joint.anchor_b : joint.anchor_a);
    const Vec2 from = leap.old_origin + rotated(arm, Angle::from_radians(leap.old_angle));
    const Vec2 to = leap.origin + rotated(arm, Angle::from_radians(leap.angle));
    float turn = turn_passed_on(bodies, joint, leap);
    if (leap.tows && joint.kind == JointKind::pin && turn == 0) turn = trailing_turn(other, from, to);

    const Vec2 span = to - other.place_of(is_b ? joint.anchor_a : joint.anchor_b);
    const float slack = joint.settings.length - length(span);
    const Vec2 axis = rotated(joint.axis * other.facing, Angle::from_radians(other.angle));
    const bool is_spring = joint.kind == JointKind::spring && joint.settings.frequency > 0;
    const bool slides = joint.kind == JointKind::sliding && is_b && std::abs(cross(axis, to - from)) < 1;
    const bool has_play = (joint.kind == JointKind::rope && slack >= 0) ||
                          ((is_spring || slides) && distance(from, to) <= max_shove) || distance(from, to) < least_way;
    if (has_play && turn == 0) return std::nullopt;
    const bool is_on_line = leap.tows && (joint.kind == JointKind::rope || joint.kind == JointKind::spring);
    return Leap{.body = joint.other_than(leap.body),
                .old_origin = other.origin(),
                .old_angle = other.angle,
                .origin = is_on_line ? other.origin() - normalized(span) * slack
                                     : to + rotated(other.origin() - from, Angle::from_radians(turn)),
                .angle = other.angle + turn,
                .tows = leap.tows,
                .is_jump = leap.is_jump};
}

class FollowerSearch {
public:
    FollowerSearch(std::span<const Body> bodies, std::span<const Joint> joints, std::vector<Leap>& leaps)
        : bodies_{bodies}, joints_{joints}, leaps_{&leaps}, is_settled_(bodies.size()) {}

    /// No search goes through it any more. False if that was so already.
    bool settle(BodyId id) { return std::exchange(is_settled_[id], 1) == 0; }

    void follow(const Leap& leader) {
        for (const JointId first : bodies_[leader.body].joints) {
            if (joints_[first].serial >= leader.later_joints) continue;
            const std::size_t start = leaps_->size();
            bool is_loose = pass_on(joints_[first], leader);
            // To the end in any case, or another leader would take the rest for loose.
            for (std::size_t next = start; next < leaps_->size(); ++next) {
                const Leap leap = (*leaps_)[next];
                for (const JointId joint : bodies_[leap.body].joints) {
                    is_loose &= pass_on(joints_[joint], leap);
                }
            }
            if (!is_loose) leaps_->resize(start);
        }
    }

private:
    /// False if the joint holds the body to something that stays.
    bool pass_on(const Joint& joint, const Leap& leap) {
        if (joint.kind == JointKind::drag) return false;
        const BodyId id = joint.other_than(leap.body);
        if (is_settled_[id] != 0 || bodies_[id].is_in_hud != bodies_[leap.body].is_in_hud) return true;
        const std::optional<Leap> next = leap_passed_on(bodies_, joint, leap);
        if (!next) return true;
        if (!bodies_[id].is_dynamic() || bodies_[id].is_nailed()) return false;
        settle(id);
        leaps_->push_back(*next);
        return true;
    }

    std::span<const Body> bodies_;
    std::span<const Joint> joints_;
    std::vector<Leap>* leaps_;
    /// By body.
    std::vector<std::uint8_t> is_settled_;
};

}  // namespace

void add_followers(std::span<const Body> bodies, std::span<const Joint> joints, std::vector<Leap>& leaps) {
    const auto only_turns = [](const Leap& leap) { return distance(leap.origin, leap.old_origin) < least_way; };
    const std::vector<Leap> given = leaps;
    std::erase_if(leaps, only_turns);
    FollowerSearch search{bodies, joints, leaps};
    for (const Leap& leap : leaps) {
        search.settle(leap.body);
    }
    for (const Leap& leap : given) {
        if (!only_turns(leap)) search.follow(leap);
    }
    // These go last, as a wheel that the game turns must still follow its car.
    for (const Leap& leap : given) {
        if (!search.settle(leap.body)) continue;
        leaps.push_back(leap);
        search.follow(leap);
    }
}

}  // namespace puck::physics
