#include "director/state_hash.hpp"

#include <puck/assets/languages.hpp>

#include "contacts/contacts.hpp"
#include "core/hash.hpp"
#include "director/scene_stack.hpp"
#include "director/stage_hasher.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

constexpr std::size_t hashing_instructions_a_tick = 600;
constexpr std::size_t most_ticks_between_hashes = 300;

Hasher hash_of_services(const Services& services) {
    Hasher hasher;
    hasher.add_word(static_cast<std::uint64_t>(services.ticks));
    hasher.add_word(Rng{services.rng}.bits());
    if (const std::string language = services.languages->current(); !language.empty()) hasher.add(language);
    return hasher;
}

// Version 1 walks the tree, and leaves out timers and actions.
void hash_node_by_version_1(Stage& stage, Slot slot, Hasher& hasher) {
    const NodeTable& nodes = stage.nodes;
    const NodeRecord& record = nodes.record[slot];
    hasher.add_word(record.depth);
    hasher.add(nodes.now.position[slot]);
    hasher.add(nodes.now.scale[slot]);
    hasher.add(nodes.velocity[slot]);
    hasher.add(Vec2{nodes.now.rotation[slot], nodes.alpha[slot]});
    hasher.add(Vec2{record.z, nodes.rate[slot]});
    hasher.add_word(std::uint64_t{static_cast<std::uint32_t>(record.tag)} << 1 | nodes.shown[slot]);
    if (record.has_body) stage.system<Contacts>().dynamics->hash(slot, hasher);
    if (!record.extras) return;
    if (!record.extras->name.empty()) hasher.add(record.extras->name);
    for (const std::unique_ptr<Part>& part : record.extras->parts) {
        part->hash(hasher);
    }
}

}  // namespace

std::uint64_t state_hash(const SceneStack& stack) {
    return paced_state_hash(stack).value;
}

PacedHash paced_state_hash(const SceneStack& stack) {
    Hasher hasher = hash_of_services(stack.services());
    std::size_t instructions = 0;
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        instructions += stage->system<StageHasher>().add_state(hasher);
    }
    return {hasher.value(), std::min(1 + instructions / hashing_instructions_a_tick, most_ticks_between_hashes)};
}

std::uint64_t state_outline(const SceneStack& stack) {
    Hasher hasher = hash_of_services(stack.services());
    hasher.add_word(stack.services().next_node_id);
    return hasher.value();
}

std::optional<std::uint64_t> state_hash_by(std::uint32_t version, const SceneStack& stack) {
    if (version == state_hash_version) return state_hash(stack);
    if (version != 1) return std::nullopt;
    Hasher hasher = hash_of_services(stack.services());
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        stage->nodes.for_subtree(root_slot, [&](Slot slot) { hash_node_by_version_1(*stage, slot, hasher); });
    }
    return hasher.value();
}

}  // namespace puck::detail
