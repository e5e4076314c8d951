#include <puck/crowds/agent.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "crowds/crowd.hpp"

#include <puck/scene/inspection.hpp>

namespace puck {
namespace {

using Member = detail::Crowd::Member;

/// Shows an agent to the state's hash and to the dump. It stays when the node ceases to be one.
class AgentPart final : public detail::Part {
public:
    AgentPart(detail::Crowd& crowd, detail::Slot slot) : crowd_{&crowd}, slot_{slot} {}

    void hash(Hasher& hasher) const override {
        const Member* member = crowd_->find(slot_);
        hasher.add_word(member != nullptr ? 1 : 0);
        if (member == nullptr) return;
        hasher.add(member->drive);
        for (const detail::Crowd::Wish& wish : member->wishes) {
            hasher.add(wish.memory);
        }
    }

    void describe(Inspection& show) const override {
        const Member* member = crowd_->find(slot_);
        if (member == nullptr) return;
        show.group("agent", [&] {
            show("drive", member->drive);
            show.list("progress", [&] {
                for (const detail::Crowd::Wish& wish : member->wishes) {
                    show({}, wish.memory);
                }
            });
        });
    }

private:
    detail::Crowd* crowd_;
    detail::Slot slot_;
};

Member* find_member(const Ref<Node>& node) {
    detail::Crowd* crowd = node ? detail::stage_of(*node).find_system<detail::Crowd>() : nullptr;
    return crowd != nullptr ? crowd->find(detail::slot_of(*node)) : nullptr;
}

Member& member_for(const Ref<Node>& node, const char* call) {
    Member* member = find_member(node);
    if (member == nullptr) fail("{}: the node has been removed, or is no agent", call);
    return *member;
}

}  // namespace

Agent set_agent(Node& node, const AgentOptions& options) {
    require_within(options.radius, 1e-3f, 1e6, "set_agent: the radius");
    require_within(options.max_speed, 0, detail::crowd_limit, "set_agent: the top speed");
    require_within(options.acceleration, 1e-3f, 1e12, "set_agent: the acceleration");
    require_within(options.weight, 1e-6f, 1e6, "set_agent: the weight");
    if (node.is_removed()) return {};
    detail::Stage& stage = detail::stage_of(node);
    const detail::Slot slot = detail::slot_of(node);
    if (slot == detail::root_slot) fail("set_agent: a scene cannot move among its own nodes");

    auto& crowd = stage.system<detail::Crowd>();
    if (stage.find_part<AgentPart>(slot) == nullptr) stage.attach<AgentPart>(slot, crowd, slot);
    Member& member = crowd.find(slot) != nullptr ? *crowd.find(slot) : crowd.add(slot);
    member.set_steering(options.steering);
    member.radius = options.radius;
    member.max_speed = options.max_speed;
    member.acceleration = options.acceleration;
    member.weight = options.weight;
    member.solid = options.solid;
    member.flocks = options.flocks;
    member.turns = options.turns;
    return agent_of(node);
}

Agent agent_of(Node& node) {
    Agent agent;
    agent.node_ = node;
    return agent;
}

void remove_agent(Node& node) {
    if (find_member(node) != nullptr) detail::stage_of(node).system<detail::Crowd>().remove(detail::slot_of(node));
}

bool Agent::is_active() const {
    return find_member(node_) != nullptr;
}

AgentOptions Agent::options() const {
    const Member& member = member_for(node_, "Agent::options");
    AgentOptions options{.radius = member.radius,
                         .max_speed = member.max_speed,
                         .acceleration = member.acceleration,
                         .weight = member.weight,
                         .solid = member.solid,
                         .flocks = member.flocks,
                         .turns = member.turns};
    for (const detail::Crowd::Wish& wish : member.wishes) {
        detail::SteeringAccess::wishes(options.steering).push_back({wish.goal, wish.weight});
    }
    return options;
}

void Agent::set_steering(const Steering& steering) const {
    member_for(node_, "Agent::set_steering").set_steering(steering);
}

void Agent::set_max_speed(float speed) const {
    require_within(speed, 0, detail::crowd_limit, "Agent::set_max_speed: the speed");
    member_for(node_, "Agent::set_max_speed").max_speed = speed;
}

Vec2 Agent::velocity() const {
    return member_for(node_, "Agent::velocity").velocity;
}

Vec2 Agent::heading() const {
    return normalized(member_for(node_, "Agent::heading").heading);
}

bool Agent::has_arrived() const {
    return member_for(node_, "Agent::has_arrived").has_arrived;
}

void Agent::knock(Vec2 velocity) const {
    require_finite(velocity, "Agent::knock: the velocity");
    Member& member = member_for(node_, "Agent::knock");
    member.drive = detail::within_crowd_limit(member.drive + velocity);
}

}  // namespace puck
