#pragma once

// A game's state as a hash, for replays, and as JSON, for `--dump`.

#include <cstdint>
#include <optional>
#include <string>

namespace puck::detail {

class SceneStack;
class Stage;

/// Replays store the hashes, so raise this with any change to what is hashed or how, here or in a Part. Older
/// replays then play unchecked, unless state_hash_by() keeps their recipe.
inline constexpr std::uint32_t state_hash_version = 2;

/// Covers the tick, the random numbers, and the nodes, timers and running actions of every scene.
std::uint64_t state_hash(const SceneStack& stack);

struct PacedHash {
    std::uint64_t value = 0;
    /// How many ticks must share its cost for a recording to add little to each. At least 1.
    std::size_t ticks = 1;
};

/// state_hash(), for a recording.
PacedHash paced_state_hash(const SceneStack& stack);
/// What a recording keeps of the ticks between two hashes, at a cost that does not grow with the scene. It covers the
/// tick, the random numbers, and how many nodes have been made.
std::uint64_t state_outline(const SceneStack& stack);
/// Of one node, without its timers and actions, to tell which node differs. Zero for a slot that state_hash() leaves
/// out.
std::uint32_t node_hash(Stage& stage, std::uint32_t slot);
/// The hash by a recording's recipe; none if that is unknown.
std::optional<std::uint64_t> state_hash_by(std::uint32_t version, const SceneStack& stack);

/// All that state_hash() covers, as docs/testing.md lays it out.
std::string state_json(const SceneStack& stack);

}  // namespace puck::detail
