#include "director/state_hash.hpp"

#include <puck/assets/languages.hpp>

#include "contacts/contacts.hpp"
#include "core/hash.hpp"
#include "core/simd.hpp"
#include "director/scene_stack.hpp"
#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace puck::detail {
namespace {

constexpr std::uint16_t rehash_all = change::rehash_position | change::rehash_alpha | change::rehash_rest;
constexpr std::uint16_t rest_is_stale = change::rehash_rest | change::rotation | change::scale;

// In instructions, as g++ compiles them.
namespace cost {
constexpr std::size_t scene = 350;
constexpr std::size_t word = 5;
constexpr std::size_t item = 40;
constexpr std::size_t key = 100;
constexpr std::size_t block = 20;
constexpr std::size_t block_sum = 400;
constexpr std::size_t body_search = 8;
}  // namespace cost

std::uint32_t key_of_node(const NodeTable& nodes, Slot slot) {
    const NodeRecord& record = nodes.record[slot];
    if (record.node == nullptr || record.removed) return 0;
    Hasher hasher;
    hasher.add_word(record.id);
    if (slot != root_slot) {
        hasher.add_word(nodes.record[nodes.parent_of(slot)].id);
        hasher.add_word(nodes.rank[slot].sequence);
    }
    hasher.add(Vec2{record.z, nodes.rate[slot]});
    hasher.add_word(std::uint64_t{static_cast<std::uint32_t>(record.tag)} << 1 | nodes.shown[slot]);
    if (record.extras && !record.extras->name.empty()) hasher.add(record.extras->name);
    return static_cast<std::uint32_t>(hasher.value()) | 1;
}

Hasher hash_of_parts(const NodeTable& nodes, Slot slot) {
    Hasher hasher;
    for (const std::unique_ptr<Part>& part : nodes.record[slot].extras->parts) {
        part->hash(hasher);
    }
    return hasher;
}

// For a finite value. Adding zero turns -0 into +0, which is the same state.
std::uint64_t weighted(std::uint32_t key, float value) {
    return std::uint64_t{key} * std::bit_cast<std::uint32_t>(value + 0.0f);
}

// It is linear, so those of blocks can be added.
template <std::size_t count>
std::uint64_t combined(const std::array<std::uint64_t, count>& sums) {
    std::uint64_t total = 0;
    for (const std::uint64_t sum : sums) {
        total = total * golden_ratio_bits + sum;
    }
    return total;
}

std::uint64_t position_sum(const NodeTable& nodes, const std::uint32_t* keys, Slot first) {
    const Vec2* position = &nodes.now.position[first];
    std::array<std::uint64_t, 2> sums{};
    for (Slot lane = 0; lane < block_size; ++lane) {
        sums[0] += weighted(keys[lane], position[lane].x);
        sums[1] += weighted(keys[lane], position[lane].y);
    }
    return combined(sums);
}

std::uint64_t rest_sum(const NodeTable& nodes, const std::uint32_t* keys, Slot first) {
    const Vec2* scale = &nodes.now.scale[first];
    const Vec2* velocity = &nodes.velocity[first];
    const float* rotation = &nodes.now.rotation[first];
    std::array<std::uint64_t, 6> sums{};
    for (Slot lane = 0; lane < block_size; ++lane) {
        const std::uint32_t key = keys[lane];
        sums[0] += key;
        sums[1] += weighted(key, scale[lane].x);
        sums[2] += weighted(key, scale[lane].y);
        sums[3] += weighted(key, velocity[lane].x);
        sums[4] += weighted(key, velocity[lane].y);
        sums[5] += weighted(key, rotation[lane]);
    }
    return combined(sums);
}

std::uint64_t alpha_sum(const NodeTable& nodes, const std::uint32_t* keys, Slot first) {
    const float* alpha = &nodes.alpha[first];
    std::uint64_t sum = 0;
    for (Slot lane = 0; lane < block_size; ++lane) {
        sum += weighted(keys[lane], alpha[lane]);
    }
    return sum;
}

// As floats, which nearly always leaves out the last digit of a `1.5s`: that is a long double, of differing widths.
std::uint64_t word_of_times(double first, double second) {
    const auto bits = [](double time) { return std::bit_cast<std::uint32_t>(static_cast<float>(time)); };
    return std::uint64_t{bits(first)} << 32 | bits(second);
}

/// Hashes one scene, which a recording does again and again, so it does not walk the tree. What seldom changes of a
/// node is kept as a 32-bit key. The dense arrays are summed, weighted by the keys, in vectorised loops over the blocks
/// that have changed. Sums have no order, so the hash does not depend on which slot a node has.
class StageHasher {
public:
    explicit StageHasher(Stage& stage) : stage_{&stage} {}

    /// Returns about how many instructions that took: the same number on every machine.
    std::size_t add_state(Hasher& hasher);

private:
    struct BlockSums {
        std::uint64_t position = 0;
        std::uint64_t alpha = 0;
        std::uint64_t rest = 0;
    };

    void add_item(HashSum& sum, Slot slot, const Hasher& item);
    void refresh_keys(NodeTable& nodes);
    void add_arrays(NodeTable& nodes, Hasher& hasher);
    void add_parts(const NodeTable& nodes, Hasher& hasher);
    void add_bodies(Hasher& hasher);
    void add_timers(Hasher& hasher);
    void add_actions(Hasher& hasher);

    Stage* stage_;
    /// By slot; zero where there is no node, or it has been removed. Empty until the scene is first hashed.
    std::vector<std::uint32_t> keys_;
    std::vector<BlockSums> sums_;
    BitSet<Slot> with_parts_;
    std::size_t cost_ = 0;
};

std::size_t StageHasher::add_state(Hasher& hasher) {
    cost_ = cost::scene;
    refresh_keys(stage_->nodes);
    add_arrays(stage_->nodes, hasher);
    add_parts(stage_->nodes, hasher);
    add_bodies(hasher);
    add_timers(hasher);
    add_actions(hasher);
    return cost_;
}

void StageHasher::add_item(HashSum& sum, Slot slot, const Hasher& item) {
    sum.add(keys_[slot], item);
    cost_ += cost::item + cost::word * item.words();
}

void StageHasher::refresh_keys(NodeTable& nodes) {
    grow_to(keys_, nodes.capacity());
    grow_to(sums_, nodes.blocks.size());
    with_parts_.grow_to(nodes.capacity());
    // Their first use marks no key.
    const auto check_use = [&](const Ref<Node>& implicit) {
        if (!implicit) return;
        const Slot slot = slot_of(*implicit);
        if ((keys_[slot] == 0) != stage_->is_unused(slot)) nodes.stale_keys.insert(slot);
    };
    check_use(stage_->screen.hud);
    check_use(stage_->screen.implicit_camera);
    for (const Port& port : stage_->screen.ports) {
        check_use(port.frame);
        check_use(port.hud);
    }
    nodes.stale_keys.for_each([&](Slot slot) {
        cost_ += cost::key;
        const std::uint32_t key = stage_->is_unused(slot) ? 0 : key_of_node(nodes, slot);
        if (std::exchange(keys_[slot], key) != key) nodes.blocks[slot / block_size].note(rehash_all);
        const bool has_parts = key != 0 && nodes.record[slot].extras;
        if (has_parts && hash_of_parts(nodes, slot).value() != Hasher{}.value()) {
            with_parts_.insert(slot);
        } else {
            with_parts_.erase(slot);
        }
    });
    nodes.stale_keys.clear();
}

void StageHasher::add_arrays(NodeTable& nodes, Hasher& hasher) {
    BlockSums total;
    run_vectorized([&] {
        for (Slot index = 0; index < sums_.size(); ++index) {
            const Slot first = index * block_size;
            std::uint16_t& changes = nodes.blocks[index].changes;
            if (changes & change::rehash_position) sums_[index].position = position_sum(nodes, &keys_[first], first);
            if (changes & rest_is_stale) sums_[index].rest = rest_sum(nodes, &keys_[first], first);
            if (changes & change::rehash_alpha) sums_[index].alpha = alpha_sum(nodes, &keys_[first], first);
            cost_ += cost::block + (changes & (rehash_all | rest_is_stale) ? cost::block_sum : 0);
            changes &= static_cast<std::uint16_t>(~rehash_all);
            total.position += sums_[index].position;
            total.rest += sums_[index].rest;
            total.alpha += sums_[index].alpha;
        }
    });
    hasher.add_word(total.position);
    hasher.add_word(total.rest);
    hasher.add_word(total.alpha);
}

void StageHasher::add_parts(const NodeTable& nodes, Hasher& hasher) {
    HashSum sum;
    with_parts_.for_each([&](Slot slot) { add_item(sum, slot, hash_of_parts(nodes, slot)); });
    hasher.add_word(sum.value());
}

void StageHasher::add_bodies(Hasher& hasher) {
    HashSum sum;
    if (const Dynamics* bodies = stage_->system<Contacts>().dynamics) {
        cost_ += cost::body_search * keys_.size();
        for (Slot slot = 0; slot < keys_.size(); ++slot) {
            if (keys_[slot] == 0 || !stage_->nodes.record[slot].has_body) continue;
            Hasher item;
            bodies->hash(slot, item);
            add_item(sum, slot, item);
        }
    }
    hasher.add_word(sum.value());
}

void StageHasher::add_timers(Hasher& hasher) {
    HashSum sum;
    stage_->timers.for_each_pending([&](const Timers::Entry& timer) {
        Hasher item;
        item.add_word(word_of_times(timer.remaining, timer.interval));
        item.add_word(static_cast<std::uint64_t>(timer.calls_left));
        if (timer.ignores_time_scale) item.add_word(1);
        add_item(sum, timer.slot, item);
    });
    hasher.add_word(sum.value());
}

void StageHasher::add_actions(Hasher& hasher) {
    HashSum sum;
    stage_->system<ActionRunner>().for_each_running([&](const ActionRunner::Progress& run) {
        Hasher item;
        item.add_word(word_of_times(run.elapsed, run.duration));
        if (!run.key.empty()) item.add(run.key);
        add_item(sum, run.slot, item);
    });
    hasher.add_word(sum.value());
}

constexpr std::size_t hashing_instructions_a_tick = 800;
constexpr std::size_t most_ticks_between_hashes = 300;

Hasher hash_of_services(const Services& services) {
    Hasher hasher;
    hasher.add_word(static_cast<std::uint64_t>(services.ticks));
    hasher.add_word(Rng{services.rng}.bits());
    if (const std::string language = services.languages->current(); !language.empty()) hasher.add(language);
    return hasher;
}

// Version 1 of the state's hash is this for each node in tree order, so it may not change.
void hash_node(Stage& stage, Slot slot, Hasher& hasher) {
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

std::uint32_t node_hash(Stage& stage, Slot slot) {
    const NodeRecord& record = stage.nodes.record[slot];
    if (record.node == nullptr || record.removed || stage.is_unused(slot)) return 0;
    Hasher hasher;
    hash_node(stage, slot, hasher);
    return static_cast<std::uint32_t>(hasher.value()) | 1;
}

std::optional<std::uint64_t> state_hash_by(std::uint32_t version, const SceneStack& stack) {
    if (version == state_hash_version) return state_hash(stack);
    if (version != 1) return std::nullopt;
    Hasher hasher = hash_of_services(stack.services());
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        stage->nodes.for_subtree(root_slot, [&](Slot slot) { hash_node(*stage, slot, hasher); });
    }
    return hasher.value();
}

}  // namespace puck::detail
