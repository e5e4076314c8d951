#include "physics/energy.hpp"

#include "physics/contact_facts.hpp"
#include "physics/units.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

/// A landing that is too slow to bounce takes less speed than gravity gives in this many substeps.
constexpr float substeps_of_soft_landing = 5;
/// The part by which a bounce may be wrong.
constexpr double most_of_bounce = 0.25;
/// The part by which a step may change the speeds of bodies with joints.
constexpr double most_rescaling = 0.05;
/// In points a second. Setting a velocity keeps a body awake, so slower ones are left alone.
constexpr double least_lively_speed = 2 * b2_linearSleepTolerance * points_per_unit;

/// In points and the solver's time.
struct Motion {
    Vec2 velocity{};
    float spin = 0;
};

struct FreeFlight {
    Motion end;
    Vec2 travel{};
    Vec2 acceleration{};
};

Motion motion_of(const b2Body& proxy) {
    return {to_points(proxy.GetLinearVelocity()), proxy.GetAngularVelocity()};
}

/// Twice the kinetic energy, if the two motions are the same.
double product_of(const Body& body, Motion a, Motion b) {
    const double linear = double{a.velocity.x} * b.velocity.x + double{a.velocity.y} * b.velocity.y;
    return body.mass * (linear + double{body.gyration} * a.spin * b.spin);
}

FreeFlight free_flight(const Body& body, const Substeps& substeps) {
    const float scale = body.pace * body.pace;
    const Vec2 pull = body.pull(substeps.gravity);
    FreeFlight flight{.end = {body.velocity * body.pace, body.spin * body.pace}, .acceleration = pull * scale};
    Motion& motion = flight.end;
    for (int done = 0; done < substeps.count; ++done) {
        motion.velocity =
            integrated(motion.velocity, flight.acceleration, body.options.linear_damping * body.pace, substeps.seconds);
        motion.spin = integrated(motion.spin, body.spin_acceleration * scale, body.options.angular_damping * body.pace,
                                 substeps.seconds);
        flight.travel += motion.velocity * substeps.seconds;
    }
    return flight;
}

/// Adding `s` times a change to each body's motion adds `slope * s + curve * s * s / 2` to their energy. That is the
/// one which the integrator keeps in free flight, with the potential of a place half a substep back.
class Balance {
public:
    template <class Change>
    Balance(std::span<const SteppedBody> bodies, const Substeps& substeps, const Change& change_of) {
        for (const SteppedBody& stepped : bodies) {
            const Body& body = *stepped.before;
            const FreeFlight flight = free_flight(body, substeps);
            const Motion now = motion_of(*stepped.after);
            const Motion change = change_of(now, flight.end);
            const float half = substeps.seconds / 2;
            const Vec2 detour = to_points(stepped.after->GetPosition()) - body.center - flight.travel +
                                (flight.end.velocity - now.velocity) * half;
            deficit += (product_of(body, flight.end, flight.end) - product_of(body, now, now)) / 2 +
                       product_of(body, {flight.acceleration}, {detour});
            slope += product_of(body, {now.velocity + flight.acceleration * half, now.spin}, change);
            curve += product_of(body, change, change);
            owed += double{body.mass} * body.pace * body.pace * body.energy_owed;
        }
    }

    double gain_by(double s) const { return s * (slope + curve * s / 2); }
    /// The `s` that adds this energy, or comes nearest.
    double root(double gain) const {
        return (std::sqrt(std::max(0.0, slope * slope + 2 * curve * gain)) - slope) / curve;
    }

    /// What this step has taken, and what earlier ones have.
    double deficit = 0;
    double owed = 0;
    double slope = 0;
    double curve = 0;
};

void set_owed(std::span<const SteppedBody> bodies, double energy) {
    double mass = 0;
    for (const SteppedBody& stepped : bodies) {
        mass += double{stepped.before->mass} * stepped.before->pace * stepped.before->pace;
    }
    const bool is_sound = std::abs(energy) <= mass * max_speed * max_speed;
    for (const SteppedBody& stepped : bodies) {
        stepped.before->energy_owed = is_sound ? static_cast<float>(energy / mass) : 0;
    }
}

template <class Change>
void add_change(std::span<const SteppedBody> bodies, const Substeps& substeps, const Change& change_of, double s) {
    if (s == 0 || !std::isfinite(s)) return;
    const auto part = static_cast<float>(s);
    for (const SteppedBody& stepped : bodies) {
        const Motion now = motion_of(*stepped.after);
        const Motion change = change_of(now, free_flight(*stepped.before, substeps).end);
        stepped.after->SetLinearVelocity(to_units(now.velocity + change.velocity * part));
        stepped.after->SetAngularVelocity(now.spin + change.spin * part);
    }
}

// The impulses are scaled alike, which keeps the momentum and the speed along each surface.
void scale_impulses(std::span<const SteppedBody> bodies, bool is_lossy, const Substeps& substeps) {
    const auto pushed = [](Motion now, Motion free) {
        return Motion{now.velocity - free.velocity, now.spin - free.spin};
    };
    const Balance balance{bodies, substeps, pushed};
    // Half of a perfect bounce's impulse stops the body, and half sends it back. One that lands and stays has no such
    // half, and so is owed only this step's loss: once it lies still, that is nothing.
    if (!(balance.slope > balance.curve / 4)) return set_owed(bodies, balance.deficit);
    const double wanted = balance.deficit + balance.owed;
    const double s = std::clamp(balance.root(wanted), -most_of_bounce, is_lossy ? 0 : most_of_bounce);
    add_change(bodies, substeps, pushed, s);
    set_owed(bodies, wanted - balance.gain_by(s));
}

// In a narrow gap the impulses cancel each other, and Box2D cuts a fast spin short. Then only the speed can be scaled.
void scale_speed(const SteppedBody& stepped, bool is_lossy, const Substeps& substeps) {
    const Body& body = *stepped.before;
    const FreeFlight flight = free_flight(body, substeps);
    const double landing = substeps_of_soft_landing * substeps.seconds * length(flight.acceleration) + 1;
    // A soft landing, or a push out of a floor, must leave a body its speed along that.
    const Vec2 detour = to_points(stepped.after->GetPosition()) - body.center - flight.travel;
    const double allowed = body.mass * (landing * landing / 2 + std::abs(dot(flight.acceleration, detour)));

    const auto whole = [](Motion now, Motion /*free*/) { return now; };
    const Balance balance{{&stepped, 1}, substeps, whole};
    if (std::abs(balance.owed) <= allowed || (is_lossy && balance.owed > 0)) return;
    add_change({&stepped, 1}, substeps, whole, balance.root(balance.owed));
    stepped.before->energy_owed = 0;
}

// All speeds are scaled alike, which the joints allow, and which keeps the momentum of a linkage that hangs on nothing.
void scale_swing(std::span<const SteppedBody> bodies, const GroupTraits& traits, const Substeps& substeps) {
    // A swing loses the square of its angle in each substep, and an arm that whips round another may double that angle.
    // More is a real loss, such as a rope's jerk, unless it comes of a bounce.
    const double angle = 2 * double{traits.swing} * substeps.seconds;
    bool is_of_bounce = traits.has_bounced;
    for (const SteppedBody& stepped : bodies) {
        is_of_bounce |= std::exchange(stepped.before->has_rebounded, traits.has_bounced && !traits.is_lossy);
    }
    const double most = is_of_bounce ? most_of_bounce : std::min(substeps.count * angle * angle, most_rescaling);
    if (!traits.is_grounded) set_owed(bodies, 0);  // it is owed for its fall, and not for its swing
    if (!traits.has_bounced && traits.swing < 2 * b2_angularSleepTolerance) return;

    Vec2 shared;
    float mass = 0;
    for (const SteppedBody& stepped : bodies) {
        mass += stepped.before->mass;
        if (!traits.is_grounded) shared = lerp(shared, motion_of(*stepped.after).velocity, stepped.before->mass / mass);
    }
    const auto own_part = [shared](Motion now, Motion /*free*/) { return Motion{now.velocity - shared, now.spin}; };
    const Balance balance{bodies, substeps, own_part};
    const bool is_settling = traits.has_bounced && balance.curve < mass * least_lively_speed * least_lively_speed;
    if (is_settling || !(balance.slope > 0)) return;
    const double own = std::clamp(balance.root(balance.deficit), -most, traits.is_lossy ? 0 : most);
    const double wanted = balance.gain_by(own) + balance.owed;
    const double s = std::clamp(balance.root(wanted), -most_rescaling, most_rescaling);
    add_change(bodies, substeps, own_part, s);
    set_owed(bodies, wanted - balance.gain_by(s));
}

}  // namespace

// The energy that the integrator keeps depends on the substep: see Balance. Substeps are short on the way into a bounce
// and long on the way out, or the other way round, so the changes do not cancel.
void note_substep(Body& body, Vec2 gravity, float substep) {
    const float last = std::exchange(body.substep, substep);
    if (last != 0 && last != substep) body.energy_owed += dot(body.pull(gravity), body.velocity) * (last - substep) / 2;
}

void conserve(std::span<const SteppedBody> bodies, const GroupTraits& traits, const Substeps& substeps) {
    if (traits.is_open || (traits.has_joints && traits.is_deadened)) return set_owed(bodies, 0);
    if (traits.has_joints) {
        scale_swing(bodies, traits, substeps);
    } else {
        scale_impulses(bodies, traits.is_lossy, substeps);
        if (bodies.size() == 1) scale_speed(bodies.front(), traits.is_lossy, substeps);
    }
    if (traits.is_lossy) set_owed(bodies, 0);
}

void GroupTraits::add(const GroupTraits& other) {
    has_joints |= other.has_joints;
    is_grounded |= other.is_grounded;
    swing = std::max(swing, other.swing);
    has_bounced |= other.has_bounced;
    is_lossy |= other.is_lossy;
    is_deadened |= other.is_deadened;
    is_open |= other.is_open;
}

void Impacts::clear(std::size_t body_count) {
    entries_.assign(body_count, {});
    grouped_.clear();
}

void Impacts::add(b2Contact& contact, const b2ContactImpulse& impulses) {
    const int last = impulses.count - 1;
    const float push = impulses.normalImpulses[0] + impulses.normalImpulses[last];
    if (push == 0) return;
    const float restitution = contact.GetRestitution();
    const bool is_lively = restitution >= lively_restitution;
    const bool rubs = std::abs(impulses.tangentImpulses[0] + impulses.tangentImpulses[last]) > 1e-3f * push;

    const auto add_side = [&](b2Fixture& own, b2Fixture& other) {
        if (!is_simulated(own)) return;
        const BodyId id = tag_of(own).body;
        const b2Body& met = *other.GetBody();
        const bool moves = met.GetLinearVelocity() != b2Vec2{0, 0} || met.GetAngularVelocity() != 0;
        entries_[id].traits.add({.has_bounced = is_lively,
                                 .is_lossy = restitution < 1 || rubs,
                                 .is_deadened = !is_lively,
                                 .is_open = restitution > 1 || (is_simulated(other) ? !is_lively : moves)});
        if (is_lively) unite(id, is_simulated(other) ? tag_of(other).body : id);
    };
    add_side(*contact.GetFixtureA(), *contact.GetFixtureB());
    add_side(*contact.GetFixtureB(), *contact.GetFixtureA());
}

void Impacts::add(const Linkage& linkage, std::span<const BodyId> members) {
    entries_[members.front()].traits.add({.has_joints = true,
                                          .is_grounded = linkage.is_grounded,
                                          .swing = linkage.swing,
                                          .is_open = !linkage.is_passive});
    for (const BodyId id : members) {
        unite(members.front(), id);
    }
}

void Impacts::unite(BodyId a, BodyId b) {
    for (const BodyId id : {a, b}) {
        if (entries_[id].leader == no_body) grouped_.push_back(entries_[id].leader = id);
    }
    const BodyId leader = leader_of(a);
    entries_[leader_of(b)].leader = leader;
}

BodyId Impacts::leader_of(BodyId id) {
    while (entries_[id].leader != id) {
        const BodyId next = entries_[entries_[id].leader].leader;
        entries_[id].leader = next;
        id = next;
    }
    return id;
}

std::span<const Impacts::Group> Impacts::find_groups() {
    for (const BodyId id : grouped_) {
        const BodyId leader = leader_of(id);
        entries_[id].leader = leader;
        entries_[leader].traits.add(entries_[id].traits);
    }
    // Deterministic: ids break ties.
    std::sort(grouped_.begin(), grouped_.end(), [this](BodyId a, BodyId b) {
        return std::pair{entries_[a].leader, a} < std::pair{entries_[b].leader, b};
    });
    groups_.clear();
    for (auto first = grouped_.begin(); first != grouped_.end();) {
        const BodyId leader = entries_[*first].leader;
        const auto end = std::find_if(first, grouped_.end(), [&](BodyId id) { return entries_[id].leader != leader; });
        groups_.push_back({{first, end}, entries_[leader].traits});
        first = end;
    }
    return groups_;
}

}  // namespace puck::physics
