#pragma once

#include <puck/collision/category.hpp>
#include <puck/crowds/steering.hpp>

namespace puck {

/// Lengths and speeds are in the space of the node's parent.
struct AgentOptions {
    Steering steering{};
    /// To walls and to other agents it is a circle round the node's position, whatever its scale or hitbox.
    float radius = 8;
    float max_speed = 60;
    /// How much its velocity can change in a second: to start, turn, stop and recover from a knock.
    float acceleration = 600;
    /// Of two agents that press on each other, the lighter gives way more. From 1e-6 to 1e6.
    float weight = 1;
    /// The categories of the tiles and colliders that stop it. Those of agents and their descendants never do, nor do
    /// one-way platforms.
    Mask solid = Mask::all();
    /// Two agents keep apart if they share one of these, so bats can fly over rats. They are not colliders' categories.
    Mask flocks = Category{0};
    /// Turns the node so that its x axis points along heading().
    bool turns = false;
};

/// A view of a node's agent. But for is_active(), each call throws Error if the node is no agent by then.
class Agent {
public:
    Agent() = default;

    bool is_active() const;
    AgentOptions options() const;
    /// A wish that it had already goes on, so it keeps its place on a path.
    void set_steering(const Steering& steering) const;
    void set_max_speed(float speed) const;

    /// How it moved in its last tick, with what walls and other agents did to it.
    Vec2 velocity() const;
    /// The way that it is trying to go, or last did, of length 1. It is steady in a crush, so face a sprite by it.
    Vec2 heading() const;
    /// Whether, in its last tick, it was within its radius of where it is to stop.
    bool has_arrived() const;
    /// Adds to its velocity, which then returns to what it wants by its acceleration. Walls stop it at any speed.
    void knock(Vec2 velocity) const;

private:
    friend Agent agent_of(Node& node);

    Ref<Node> node_;
};

/// Makes a node an agent, which the engine moves in each physics phase: it steers, keeps apart from other agents and
/// slides along walls. An agent that is one already keeps its velocity. A tick costs a few steps for each agent.
///
///     set_agent(*zombie, {.steering = steer::seek(hero), .radius = 7, .solid = walls});
///
/// Throws Error for a value out of range, and for the scene.
Agent set_agent(Node& node, const AgentOptions& options = {});
/// Not active unless the node is an agent.
Agent agent_of(Node& node);
/// The node stays where it is. Harmless if it is no agent.
void remove_agent(Node& node);

}  // namespace puck
