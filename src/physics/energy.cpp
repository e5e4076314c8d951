#include "physics/energy.hpp"

#include "physics/contact_facts.hpp"
#include "physics/units.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

/// A bounce with less restitution than this loses more than it could gain.
constexpr float lively_restitution = 0.9f;
/// A landing that is too slow to bounce takes less speed than gravity gives in this many substeps.
constexpr float substeps_of_soft_landing = 5;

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
    const Vec2 pull = (body.options.affected_by_gravity ? substeps.gravity : Vec2{}) + body.acceleration;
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
        }
    }

    /// The `s` that makes up the deficit, or comes nearest.
    double root() const { return (std::sqrt(std::max(0.0, slope * slope + 2 * curve * deficit)) - slope) / curve; }

    double deficit = 0;
    double slope = 0;
    double curve = 0;
};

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
    // half.
    if (!(balance.slope > balance.curve / 4)) return;
    add_change(bodies, substeps, pushed, std::clamp(balance.root(), -0.25, is_lossy ? 0 : 0.25));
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
    if (std::abs(balance.deficit) <= allowed || (is_lossy && balance.deficit > 0)) return;
    add_change({&stepped, 1}, substeps, whole, balance.root());
}

}  // namespace

// All speeds are scaled alike, which the joints allow, and which keeps the momentum of a linkage that hangs on nothing.
void conserve_swing(std::span<const SteppedBody> bodies, const Linkage& linkage, const Substeps& substeps) {
    // A swing loses the square of its angle in each substep, and an arm that whips round another may double that angle.
    // More is a real loss, such as a rope's jerk.
    const double angle = 2 * double{linkage.swing} * substeps.seconds;
    const double most = std::min(substeps.count * angle * angle, 0.05);
    if (linkage.swing < 2 * b2_angularSleepTolerance) return;

    Vec2 shared;
    float mass = 0;
    for (const SteppedBody& stepped : bodies) {
        mass += stepped.before->mass;
        if (!linkage.is_grounded)
            shared = lerp(shared, motion_of(*stepped.after).velocity, stepped.before->mass / mass);
    }
    const auto own_part = [shared](Motion now, Motion /*free*/) { return Motion{now.velocity - shared, now.spin}; };
    const Balance balance{bodies, substeps, own_part};
    if (balance.slope > 0) add_change(bodies, substeps, own_part, std::clamp(balance.root(), -most, most));
}

void conserve_bounce(std::span<const SteppedBody> bodies, bool is_lossy, const Substeps& substeps) {
    scale_impulses(bodies, is_lossy, substeps);
    if (bodies.size() == 1) scale_speed(bodies.front(), is_lossy, substeps);
}

void Impacts::clear(std::size_t body_count) {
    entries_.assign(body_count, {});
    bounced_.clear();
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
        Entry& entry = entries_[id];
        entry.is_touched = true;
        entry.is_lossy |= restitution < 1 || rubs;
        entry.is_open |=
            restitution > 1 || (is_simulated(other) ? !is_lively : moves) || own.GetBody()->GetJointList() != nullptr;
        if (is_lively && entry.leader == no_body) bounced_.push_back(entry.leader = id);
    };
    b2Fixture& a = *contact.GetFixtureA();
    b2Fixture& b = *contact.GetFixtureB();
    add_side(a, b);
    add_side(b, a);
    if (!is_lively || !is_simulated(a) || !is_simulated(b)) return;
    const BodyId leader = leader_of(tag_of(a).body);
    entries_[leader_of(tag_of(b).body)].leader = leader;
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
    for (const BodyId id : bounced_) {
        const BodyId leader = leader_of(id);
        entries_[id].leader = leader;
        entries_[leader].is_lossy |= entries_[id].is_lossy;
        entries_[leader].is_open |= entries_[id].is_open;
    }
    // Deterministic: ids break ties.
    std::sort(bounced_.begin(), bounced_.end(), [this](BodyId a, BodyId b) {
        return std::pair{entries_[a].leader, a} < std::pair{entries_[b].leader, b};
    });
    groups_.clear();
    for (auto first = bounced_.begin(); first != bounced_.end();) {
        const BodyId leader = entries_[*first].leader;
        const auto end = std::find_if(first, bounced_.end(), [&](BodyId id) { return entries_[id].leader != leader; });
        if (!entries_[leader].is_open) groups_.push_back({{first, end}, entries_[leader].is_lossy});
        first = end;
    }
    return groups_;
}

}  // namespace puck::physics
