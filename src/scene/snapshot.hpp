#pragma once

// A game's state as a hash, for replays, and as JSON, for `--dump`.

#include <puck/scene/ref.hpp>

#include <cstdint>
#include <string>

namespace puck::detail {

class SceneStack;

/// Replays store the hashes, so raise this with any change to what is hashed or how, here or in a Part. Older
/// replays then play unchecked, rather than differ at their first tick.
inline constexpr std::uint32_t state_hash_version = 1;

/// Covers the tick, the random numbers and every node of every scene, in tree order. Costs a visit to each node.
std::uint64_t state_hash(const SceneStack& stack);

/// `tick`, `scene`, `state_hash`, and the running scene's `nodes` in tree order.
std::string state_json(const SceneStack& stack);

/// The name of a node's class as it is written in C++, without namespaces.
std::string class_name(const Node& node);

}  // namespace puck::detail
