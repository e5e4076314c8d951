#pragma once

// The data of all of a scene's nodes. A node is a slot: one index into every array, kept for life. What each tick or
// frame reads lies in dense arrays of its own, and the rest in one record a node. The table marks what changes in it,
// so whoever keeps something derived from it need only look at the marks.

#include "collision/collider.hpp"
#include "core/bit_set.hpp"
#include "core/trig.hpp"
#include "tree/column.hpp"
#include "tree/generations.hpp"
#include "tree/shared_callback.hpp"

#include <puck/core/color.hpp>
#include <puck/core/transform.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace puck::detail {

/// Far above any id or sequence that is counted out, and exact as a double. See Stage::make_implicit.
inline constexpr std::uint64_t implicit_offset = 1'000'000'000'000;

class Part;

using Slot = std::uint32_t;
inline constexpr Slot root_slot = 0;
inline constexpr Slot no_slot = 0xFFFFFFFF;

/// Slots are worked on, and skipped when nothing changed, in blocks of this many.
inline constexpr Slot block_size = 64;
/// The same in each loop that threads share, so that a block stays in one core's cache.
inline constexpr std::size_t blocks_per_job = 64;
/// Walks of the tree recurse, so its depth is limited to what any stack holds.
inline constexpr int max_tree_depth = 1000;

/// A node that has had children is a branch. Numbering them apart keeps the cached transforms of parents dense.
using BranchId = std::uint32_t;
inline constexpr BranchId above_root_branch = 0;
inline constexpr BranchId root_branch = 1;
inline constexpr BranchId no_branch = 0xFFFFFFFF;

/// Stands for a sprite's texture and material, or is one of the two below.
using LookId = std::uint32_t;
inline constexpr LookId no_look = 0;
/// The node is drawn by its painter.
inline constexpr LookId painted_look = 1;
/// Set beside a look while the sprite's flash is not clear, so that frames read the flashes of few.
inline constexpr LookId flashing_bit = 0x80000000;

using JumpId = std::uint64_t;

using RunId = std::uint32_t;
inline constexpr RunId no_run = 0xFFFFFFFF;

/// What has happened in a block, as bits.
namespace change {
/// `now` may differ from `before`.
inline constexpr std::uint16_t position = 1;
inline constexpr std::uint16_t rotation = 2;
inline constexpr std::uint16_t scale = 4;
inline constexpr std::uint16_t pose = position | rotation | scale;
/// The last frame's quads, or the colliders' transforms, are out of date.
inline constexpr std::uint16_t redraw = 8;
inline constexpr std::uint16_t recollide = 16;
/// The state hash's sum of the positions, of the alphas, or of the rotations, scales and velocities is. For that last
/// one, `rotation` and `scale` say so until remember_poses() clears them.
inline constexpr std::uint16_t rehash_position = 32;
inline constexpr std::uint16_t rehash_alpha = 64;
inline constexpr std::uint16_t rehash_rest = 128;
inline constexpr std::uint16_t stale = redraw | recollide | rehash_position;
}  // namespace change

struct Block {
    std::uint16_t changes = 0;
    /// How many of its nodes have a velocity, and how many a collider.
    std::uint16_t moving = 0;
    std::uint16_t colliders = 0;

    /// Writes only when it must, or each node of a block would wait for the write of the one before.
    void note(std::uint16_t bits) {
        if ((changes & bits) != bits) changes |= bits;
    }

    /// For threads that all note the same bits, so that it does not matter whose write is the last.
    void note_from_any_thread(std::uint16_t bits) {
        const std::atomic_ref shared{changes};
        const std::uint16_t known = shared.load(std::memory_order_relaxed);
        if ((known & bits) != bits) shared.store(known | bits, std::memory_order_relaxed);
    }
};

/// Local transforms.
struct Poses {
    Column<Vec2> position;
    /// In radians, perhaps without some whole turns: see NodeTable::rotation().
    Column<float> rotation;
    Column<Vec2> scale;

    Transform transform(Slot slot) const {
        return Transform::from(position[slot], Angle::from_radians(rotation[slot]), scale[slot]);
    }
};

/// Where a sprite's picture lies in its own space. A negative extent flips it.
struct LocalQuad {
    Vec2 corner{};
    Vec2 extent{};
};

/// A node's place in draw order.
struct Rank {
    /// Summed from the group down.
    float z = 0;
    /// The nearest ancestor that draws its subtree as one item, or the root.
    Slot group = root_slot;
    /// Rises from each sibling to the next.
    std::uint64_t sequence = 0;
};

/// How a painted node draws its descendants.
enum class Grouping : std::uint8_t {
    none,     ///< It does not: they take their own places in the scene's order.
    clip,     ///< As one item at its own place in the order. They inherit its alpha and are not culled.
    flatten,  ///< The same, but they do not inherit its alpha, which is for the finished picture.
    layers,   ///< As `clip`, but they are culled, and the y-sorted ones with NodeRecord::is_layer are sorted as one.
};

/// What few nodes have.
struct NodeExtras {
    NodeExtras();
    ~NodeExtras();

    std::string name;
    std::vector<std::unique_ptr<Part>> parts;
    Part* painter = nullptr;
    SharedCallback<> on_tap;
    int update_priority = 0;
    float speed = 1;
    /// See Stage::growth.
    float growth = 1;
    /// Counts a painted node's calls of NodeTable::redraw, for those who keep its picture.
    std::uint32_t revision = 0;
};

/// One cache line. What does not fit belongs in NodeExtras.
struct alignas(64) NodeRecord {
    float speed() const { return extras ? extras->speed : 1; }
    /// In a layout.
    bool takes_room() const { return (!hidden || is_blinked_out) && !inactive && !removed; }
    std::string_view name() const { return extras ? extras->name : std::string_view{}; }

    /// Null in a free slot.
    Node* node = nullptr;
    std::unique_ptr<NodeExtras> extras;
    std::uint64_t id = 0;

    Slot first_child = no_slot;
    Slot next_sibling = no_slot;
    /// The first child's is the last child.
    Slot previous_sibling = no_slot;
    BranchId own_branch = no_branch;
    RunId first_run = no_run;

    float z = 0;
    int tag = 0;
    std::uint32_t object_size = 0;
    std::uint16_t depth = 0;
    Grouping grouping = Grouping::none;

    bool removed : 1 = false;
    bool hidden : 1 = false;
    /// It is hidden only for the dark half of a blink.
    bool is_blinked_out : 1 = false;
    /// It is hidden only until the player takes to touch.
    bool awaits_touch : 1 = false;
    bool inactive : 1 = false;
    /// It or an ancestor is inactive.
    bool parked : 1 = false;
    bool paused : 1 = false;
    bool ignores_pause : 1 = false;
    bool y_sorted : 1 = false;
    /// See Grouping::layers.
    bool is_layer : 1 = false;
    bool interactive : 1 = false;
    /// Then it is in Stage::interactive for life.
    bool was_interactive : 1 = false;
    bool collider_off : 1 = false;
    bool collider_is_own_box : 1 = false;
    /// A ColliderFit, which counts while the collider is the node's own box.
    std::uint8_t collider_fit : 2 = 0;
    bool one_way : 1 = false;
    bool removes_offscreen : 1 = false;
    /// Since off-screen removal last looked.
    bool was_parked : 1 = false;
    bool has_played_sound : 1 = false;
    /// Then its velocity is the body's, and zero in NodeTable::velocity.
    bool has_body : 1 = false;
};

static_assert(sizeof(NodeRecord) == 64);

/// Slots in the order in which they were first added.
class SlotQueue {
public:
    void add(Slot slot) {
        if (std::exchange(is_queued_[slot], std::uint8_t{1}) == 0) slots_.push_back(slot);
    }
    bool empty() const { return slots_.empty(); }
    /// By slot: 1 or 0.
    const std::uint8_t* flags() const { return is_queued_.data(); }
    /// Lends the list to `use(std::vector<Slot>&)`, which may change it, and then empties it.
    template <class Use>
    void drain(const Use& use) {
        for (const Slot slot : slots_) {
            is_queued_[slot] = 0;
        }
        use(slots_);
        clear_and_trim(slots_);
    }
    void grow(Slot capacity) { grow_to(is_queued_, capacity); }

private:
    std::vector<Slot> slots_;
    std::vector<std::uint8_t> is_queued_;
};

/// The nodes that have moved, some more than once, while they are so few that to visit them costs less than a look at
/// every block.
class RecentMoves {
public:
    void add(Slot slot) {
        if (has_overflowed_) return;
        slots_[count_++] = slot;
        has_overflowed_ = count_ == slots_.size();
    }
    /// For moves that are not listed.
    void overflow() { has_overflowed_ = true; }
    bool has_overflowed() const { return has_overflowed_; }
    std::span<const Slot> slots() const { return {slots_.data(), count_}; }
    std::size_t limit() const { return slots_.size(); }
    void clear() {
        count_ = 0;
        has_overflowed_ = false;
    }
    void add_block() {
        slots_.emplace_back();
        overflow();
    }

private:
    std::vector<Slot> slots_ = std::vector<Slot>(32);
    std::size_t count_ = 0;
    bool has_overflowed_ = false;
};

class NodeTable {
public:
    NodeTable();

    /// A slot with default values, in no tree.
    Slot allocate();
    void release(Slot slot);
    Slot capacity() const { return static_cast<Slot>(record.size()); }

    /// Makes `child`, which has no parent, the last child of `parent`.
    void link(Slot child, Slot parent);
    /// Gives the child that was linked last a sequence above any that is counted out, as if it had not been linked.
    void keep_last(Slot child, std::uint64_t sequence);
    /// Takes `child` from among its siblings. parent_of() still answers.
    void unlink(Slot child);
    /// no_slot for the root.
    Slot parent_of(Slot slot) const { return branch_slot[branch[slot]]; }
    bool is_within(Slot slot, Slot ancestor) const;

    /// The node after `slot` in tree order, or no_slot if that is not below `top`.
    Slot next_within(Slot slot, Slot top) const {
        if (record[slot].first_child != no_slot) return record[slot].first_child;
        while (slot != top && record[slot].next_sibling == no_slot) {
            slot = parent_of(slot);
        }
        return slot != top ? record[slot].next_sibling : no_slot;
    }
    /// Visits `top` and its descendants in tree order. `visit` must not change the tree.
    template <class Visit>
    void for_subtree(Slot top, const Visit& visit) const;
    template <class Visit>
    void for_children(Slot parent, const Visit& visit) const;

    NodeExtras& extras(Slot slot);

    template <class... Arrays>
    static void prefetch(Slot slot, const Arrays&... arrays) {
        (puck::prefetch(&arrays[slot]), ...);
    }

    // Continuous motion, which frames blend and precise colliders sweep.

    void set_position(Slot slot, Vec2 position) {
        now.position.values_[slot] = position;
        touch(slot, change::position);
    }
    /// From 179 to -179 degrees, as angle_of() gives them, is drawn as a small turn and not as a spin.
    void set_rotation(Slot slot, Angle value) {
        const bool is_wound = std::abs(value.precise_radians()) >= wound_radians || slot < whole_turns_.size();
        if (is_wound || std::abs(value.radians() - before.rotation[slot]) > pi) return set_any_rotation(slot, value);
        spin_to(slot, value.radians());
    }
    /// With all its turns.
    Angle rotation(Slot slot) const {
        if (slot >= whole_turns_.size()) return Angle::from_radians(now.rotation[slot]);
        constexpr double largest = std::numeric_limits<float>::max();
        return Angle::from_radians(std::clamp(whole_turns_[slot] + now.rotation[slot], -largest, largest));
    }
    /// Sets `now.rotation` itself, so that frames show all of the way.
    void spin_to(Slot slot, float radians) {
        now.rotation.values_[slot] = radians;
        touch(slot, change::rotation);
    }
    /// Neither changes rotation(). The first takes whole turns out of a large `now.rotation`, so that what adds to it
    /// keeps its precision, and the second puts them back.
    void unwind(Slot slot);
    void rewind(Slot slot);
    /// Turning to face the other way is drawn at once, and not as a squash through nothing.
    void set_scale(Slot slot, Vec2 scale);
    void set_velocity(Slot slot, Vec2 value);

    // Jumps. Stage::jump() makes them, and tells the systems.

    /// This tick's motion starts where the node is now, in those `parts` of its pose. It gets a number only if the node
    /// has a collider, a child or a part, as nothing else follows a node's way. Returns whether it did.
    bool jump(Slot slot, std::uint16_t parts);
    /// This tick's motion starts at a place that the node has not come to.
    void jump_to_start(Slot slot, Vec2 start);
    /// Each jump in a scene has a higher number than all before it.
    JumpId latest_jump() const { return latest_jump_; }
    /// The last one of the node or of an ancestor; 0 if there has been none.
    JumpId last_jump(Slot slot) const;
    JumpId own_jump(Slot slot) const { return slot < own_jumps_.size() ? own_jumps_[slot] : 0; }

    /// Adds to a node's position until put_back(), and marks nothing: see Jolt.
    void displace(Slot slot, Vec2 offset);
    void put_back(Slot slot);
    /// What a node is sorted by: its y, as if it were not displaced.
    float height(Slot slot) const {
        return slot < rests_.size() && rests_[slot] ? rests_[slot]->now.y : now.position[slot].y;
    }

    void set_alpha(Slot slot, float value);
    void set_shown(Slot slot, bool is_shown);
    void set_rate(Slot slot, float value);
    void set_name(Slot slot, std::string name);
    void set_tag(Slot slot, int tag);
    /// Stage::refresh_ranks() must follow.
    void set_z(Slot slot, float z);
    void set_rank(Slot slot, Slot group, float z);
    void add_part(Slot slot, std::unique_ptr<Part> part);
    /// Ends its Refs, and takes it out of the picture and the hash.
    void mark_removed(Slot slot);

    /// The flash stays.
    void set_look(Slot slot, LookId id);
    void set_quad(Slot slot, LocalQuad value);
    void set_tint(Slot slot, Pixel premultiplied);
    void set_flash(Slot slot, Pixel value);
    void set_collider(Slot slot, collision::ColliderId id);

    /// Something that the table does not hold has changed how the node is drawn, or where its collider is.
    void redraw(Slot slot) {
        blocks[slot / block_size].note(change::redraw);
        if (look[slot] == painted_look && record[slot].extras) ++record[slot].extras->revision;
    }
    void redraw_all();
    void recollide(Slot slot) {
        blocks[slot / block_size].note(change::recollide);
        recent_moves.add(slot);
    }
    /// Whether a frame drawn now could differ from the last.
    bool has_changed_since_drawn() const;

    /// Starts a tick: `before` becomes `now`.
    void remember_poses();
    /// Moves each node by its velocity.
    void integrate(float seconds);

    /// The product of the local transforms from the root down, `blend` of the way from `before` to `now`.
    Transform tree_transform(Slot slot, float blend = 1) const;
    Transform local_transform(Slot slot, float blend) const;

    /// At the end of this tick and of the last one.
    Poses now;
    Poses before;
    Column<Vec2> velocity;
    /// The inherited speed; zero while paused or parked.
    Column<float> rate;
    Column<float> alpha;
    /// 0 if the node itself is hidden, inactive or removed, and otherwise 1.
    Column<std::uint8_t> shown;
    /// The parent's.
    Column<BranchId> branch;
    Column<LocalQuad> quad;
    /// A premultiplied Pixel.
    Column<std::uint32_t> tint;
    /// Only as long as the last sprite to flash needs.
    Column<Pixel> flash;
    Column<LookId> look;
    Column<collision::ColliderId> collider;
    Column<Rank> rank;
    std::vector<NodeRecord> record;

    // The marks. Whoever they are for clears them.

    std::vector<Block> blocks;
    /// Those for which `change::recollide` has been noted since the colliders were last placed.
    RecentMoves recent_moves;
    /// The nodes that have begun or ceased to draw, or whose rank has changed.
    SlotQueue reordered;
    /// The nodes whose parent, z, tag, name, parts, `rate` or `shown` have changed since they were hashed.
    BitSet<Slot> stale_keys;

    /// By BranchId.
    std::vector<Slot> branch_slot;
    Generations generations;

private:
    /// Notes a change of pose, given as bits of `change`.
    void touch(Slot slot, std::uint16_t changes) {
        blocks[slot / block_size].note(changes | change::stale);
        recent_moves.add(slot);
    }
    void number_jump(Slot slot);
    PUCK_NOINLINE void set_any_rotation(Slot slot, Angle value);
    void set_whole_turns(Slot slot, double radians);
    void add_block();
    /// Calls `work(index)` for each block for which `is_due(index)`, in vectorised loops that threads share.
    template <class IsDue, class Work>
    void for_due_blocks(const IsDue& is_due, const Work& work);
    void insert_by_sequence(Slot child, Slot parent);
    void prefetch_slot(Slot slot) const;

    std::vector<Slot> free_slots_;
    std::vector<BranchId> free_branches_;
    std::vector<Slot> due_blocks_;
    std::uint64_t next_sequence_ = 0;
    JumpId latest_jump_ = 0;
    /// In radians. Only as long as the last node to have any needs.
    std::vector<double> whole_turns_;
    /// The same.
    std::vector<JumpId> own_jumps_;
    struct Rest {
        Vec2 before;
        Vec2 now;
    };
    /// The same: the positions of those that are displaced.
    std::vector<std::optional<Rest>> rests_;
};

/// What motion stores: a sum that has overflowed stops at the largest float, and NaN becomes the lowest.
inline float kept_finite(float value) {
    constexpr float largest = std::numeric_limits<float>::max();
    const float above_lowest = value > -largest ? value : -largest;
    return above_lowest < largest ? above_lowest : largest;
}

/// The value `blend` of the way from `before` to `now`; exactly `now` at 1, and when nothing changed.
inline float blended(float before, float now, float blend) {
    return now + (before - now) * (1 - blend);
}

template <class Visit>
void NodeTable::for_subtree(Slot top, const Visit& visit) const {
    for (Slot slot = top; slot != no_slot; slot = next_within(slot, top)) {
        visit(slot);
    }
}

template <class Visit>
void NodeTable::for_children(Slot parent, const Visit& visit) const {
    for (Slot child = record[parent].first_child; child != no_slot; child = record[child].next_sibling) {
        visit(child);
    }
}

}  // namespace puck::detail
