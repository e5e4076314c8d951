#include "tree/node_table.hpp"

#include "core/compiler.hpp"
#include "core/format.hpp"
#include "core/jobs.hpp"
#include "core/simd.hpp"
#include "core/trig.hpp"
#include "tree/part.hpp"

#include <bit>
#include <cmath>

namespace puck::detail {
namespace {

// A dense tween keeps its slot in 24 bits.
constexpr Slot max_nodes = 1 << 24;
// In seconds. Times any rate it is finite, so a node that stands still is not given NaN.
constexpr float longest_step = 1e20f;

template <class T>
void copy_block(const std::vector<T>& from, std::vector<T>& to, Slot first) {
    std::copy_n(from.data() + first, block_size, to.data() + first);
}

bool any_moves(const Vec2* velocity, const float* rate) {
    for (Slot lane = 0; lane < block_size; ++lane) {
        if (velocity[lane] != Vec2{} && rate[lane] != 0) return true;
    }
    return false;
}

void integrate_block(Vec2* PUCK_RESTRICT position, const Vec2* velocity, const float* rate, float seconds) {
    for (Slot lane = 0; lane < block_size; ++lane) {
        const float step = rate[lane] * seconds;
        position[lane].x = kept_finite(position[lane].x + velocity[lane].x * step);
        position[lane].y = kept_finite(position[lane].y + velocity[lane].y * step);
    }
}

}  // namespace

NodeExtras::NodeExtras() = default;
NodeExtras::~NodeExtras() = default;

NodeTable::NodeTable() : branch_slot{no_slot, root_slot} {}

Slot NodeTable::allocate() {
    if (free_slots_.empty()) add_block();
    const Slot slot = free_slots_.back();
    free_slots_.pop_back();
    if (!free_slots_.empty()) prefetch_slot(free_slots_.back());

    for (Poses* poses : {&now, &before}) {
        poses->position.values_[slot] = {};
        poses->rotation.values_[slot] = 0;
        poses->scale.values_[slot] = {1, 1};
    }
    rate.values_[slot] = 1;
    alpha.values_[slot] = 1;
    shown.values_[slot] = 1;
    quad.values_[slot] = {};
    if (slot == root_slot) {
        branch.values_[slot] = above_root_branch;
        record[slot].own_branch = root_branch;
    }
    touch(slot, 0);
    stale_keys.insert(slot);
    return slot;
}

// Births come in bursts, and a reused slot lies anywhere: in a large scene each of these would be a wait of its own.
void NodeTable::prefetch_slot(Slot slot) const {
    prefetch(slot, now.position, now.rotation, now.scale, before.position, before.rotation, before.scale);
    prefetch(slot, velocity, rate, alpha, shown, branch, quad, tint, look, collider, rank, record);
    generations.prefetch_counter(slot);
}

void NodeTable::release(Slot slot) {
    set_velocity(slot, {});
    const BranchId own_branch = record[slot].own_branch;
    if (own_branch != no_branch) free_branches_.push_back(own_branch);
    record[slot] = {};
    set_whole_turns(slot, 0);
    if (slot < own_jumps_.size()) own_jumps_[slot] = 0;
    shown.values_[slot] = 0;
    look.values_[slot] = no_look;
    branch.values_[slot] = root_branch;
    free_slots_.push_back(slot);
}

void NodeTable::add_block() {
    const Slot first = capacity();
    if (first >= max_nodes) fail("Node::add: a scene holds at most {} nodes", max_nodes);
    const auto grow_all = [&](auto&... arrays) { (grow_to(arrays.values_, first + block_size), ...); };
    grow_all(now.position, now.rotation, now.scale, before.position, before.rotation, before.scale);
    grow_all(velocity, rate, alpha, shown, branch, quad, tint, look, collider, rank);
    grow_to(record, first + block_size);
    reordered.grow(first + block_size);
    std::fill_n(branch.values_.data() + first, block_size, root_branch);
    std::fill_n(collider.values_.data() + first, block_size, collision::ColliderId::none);
    blocks.emplace_back();
    recent_moves.add_block();
    stale_keys.grow_to(first + block_size);
    generations.add_block();
    for (Slot lane = block_size; lane > 0; --lane) {
        free_slots_.push_back(first + lane - 1);
    }
}

void NodeTable::link(Slot child, Slot parent) {
    NodeRecord& above = record[parent];
    if (above.own_branch == no_branch) {
        if (free_branches_.empty()) {
            free_branches_.push_back(static_cast<BranchId>(branch_slot.size()));
            branch_slot.push_back(no_slot);
        }
        above.own_branch = free_branches_.back();
        free_branches_.pop_back();
        branch_slot[above.own_branch] = parent;
        touch(parent, 0);  // what was cached for this branch was another node's
    }
    branch.values_[child] = above.own_branch;
    rank.values_[child].sequence = next_sequence_++;
    insert_by_sequence(child, parent);
}

void NodeTable::keep_last(Slot child, std::uint64_t sequence) {
    unlink(child);
    --next_sequence_;
    rank.values_[child].sequence = sequence;
    insert_by_sequence(child, parent_of(child));
}

void NodeTable::insert_by_sequence(Slot child, Slot parent) {
    stale_keys.insert(child);
    Slot& first = record[parent].first_child;
    const Slot last = first != no_slot ? record[first].previous_sibling : child;
    Slot previous = first != no_slot ? last : no_slot;
    Slot next = no_slot;
    const bool may_have_implicit = parent == root_slot || record[parent].id >= implicit_offset;
    while (may_have_implicit && previous != no_slot && rank[previous].sequence > rank[child].sequence) {
        next = std::exchange(previous, previous != first ? record[previous].previous_sibling : no_slot);
    }
    record[child].next_sibling = next;
    record[child].previous_sibling = previous != no_slot ? previous : last;
    (previous != no_slot ? record[previous].next_sibling : first) = child;
    record[next != no_slot ? next : first].previous_sibling = child;
}

void NodeTable::unlink(Slot child) {
    NodeRecord& above = record[parent_of(child)];
    const Slot previous = record[child].previous_sibling;
    const Slot next = record[child].next_sibling;
    if (above.first_child == child) {
        above.first_child = next;
    } else {
        record[previous].next_sibling = next;
    }
    const Slot follower = next != no_slot ? next : above.first_child;
    if (follower != no_slot) record[follower].previous_sibling = previous;
    record[child].next_sibling = no_slot;
}

bool NodeTable::is_within(Slot slot, Slot ancestor) const {
    while (slot != no_slot && slot != ancestor) {
        slot = parent_of(slot);
    }
    return slot != no_slot;
}

NodeExtras& NodeTable::extras(Slot slot) {
    std::unique_ptr<NodeExtras>& held = record[slot].extras;
    if (!held) held = std::make_unique<NodeExtras>();
    return *held;
}

void NodeTable::set_velocity(Slot slot, Vec2 value) {
    Block& block = blocks[slot / block_size];
    if (velocity[slot] != Vec2{}) --block.moving;
    if (value != Vec2{}) ++block.moving;
    velocity.values_[slot] = value;
    block.note(change::rehash_rest);
}

void NodeTable::set_any_rotation(Slot slot, Angle value) {
    const float rest = unwound_radians(value);
    set_whole_turns(slot, value.precise_radians() - rest);
    if (std::abs(rest - before.rotation[slot]) > pi) {
        const Angle turn = wrapped(Angle::from_radians(rest) - Angle::from_radians(before.rotation[slot]));
        before.rotation.values_[slot] = rest - turn.radians();
    }
    spin_to(slot, rest);
}

void NodeTable::set_whole_turns(Slot slot, double radians) {
    if (slot >= whole_turns_.size() && radians == 0) return;
    grow_to(whole_turns_, std::size_t{slot} + 1);
    whole_turns_[slot] = radians;
}

void NodeTable::unwind(Slot slot) {
    const float wound = now.rotation[slot];
    if (std::abs(wound) < wound_radians) return;
    const float rest = unwound_radians(Angle::from_radians(wound));
    set_whole_turns(slot, rotation(slot).precise_radians() - rest);
    before.rotation.values_[slot] = kept_finite(rest + (before.rotation[slot] - wound));
    spin_to(slot, rest);
}

void NodeTable::rewind(Slot slot) {
    if (slot >= whole_turns_.size() || whole_turns_[slot] == 0) return;
    const double turns = std::exchange(whole_turns_[slot], 0);
    before.rotation.values_[slot] = kept_finite(static_cast<float>(before.rotation[slot] + turns));
    spin_to(slot, kept_finite(static_cast<float>(now.rotation[slot] + turns)));
}

void NodeTable::set_scale(Slot slot, Vec2 scale) {
    Vec2& start = before.scale.values_[slot];
    start = {std::copysign(start.x, scale.x), std::copysign(start.y, scale.y)};
    now.scale.values_[slot] = scale;
    touch(slot, change::scale);
}

bool NodeTable::jump(Slot slot, std::uint16_t parts) {
    if (parts & change::position) before.position.values_[slot] = now.position[slot];
    if (parts & change::rotation) before.rotation.values_[slot] = now.rotation[slot];
    if (parts & change::scale) before.scale.values_[slot] = now.scale[slot];
    touch(slot, 0);
    const bool is_followed = collider[slot] != collision::ColliderId::none || record[slot].first_child != no_slot ||
                             record[slot].extras || record[slot].removes_offscreen;
    if (is_followed) number_jump(slot);
    return is_followed;
}

void NodeTable::number_jump(Slot slot) {
    grow_to(own_jumps_, capacity());
    own_jumps_[slot] = ++latest_jump_;
}

void NodeTable::jump_to_start(Slot slot, Vec2 start) {
    before.position.values_[slot] = start;
    number_jump(slot);
    touch(slot, change::position);
}

JumpId NodeTable::last_jump(Slot slot) const {
    JumpId last = 0;
    for (; slot != no_slot; slot = parent_of(slot)) {
        last = std::max(last, own_jump(slot));
    }
    return last;
}

void NodeTable::displace(Slot slot, Vec2 offset) {
    grow_to(rests_, std::size_t{slot} + 1);
    if (!rests_[slot]) rests_[slot] = {before.position[slot], now.position[slot]};
    for (Poses* poses : {&before, &now}) {
        Vec2& position = poses->position.values_[slot];
        position = {kept_finite(position.x + offset.x), kept_finite(position.y + offset.y)};
    }
}

void NodeTable::put_back(Slot slot) {
    if (slot >= rests_.size()) return;
    if (const std::optional<Rest> rest = std::exchange(rests_[slot], std::nullopt)) {
        before.position.values_[slot] = rest->before;
        now.position.values_[slot] = rest->now;
    }
}

void NodeTable::set_alpha(Slot slot, float value) {
    alpha.values_[slot] = std::clamp(value, 0.0f, 1.0f);
    blocks[slot / block_size].note(change::redraw | change::rehash_alpha);
}

void NodeTable::set_shown(Slot slot, bool is_shown) {
    shown.values_[slot] = is_shown ? 1 : 0;
    stale_keys.insert(slot);
    redraw(slot);
}

void NodeTable::set_rate(Slot slot, float value) {
    rate.values_[slot] = value;
    stale_keys.insert(slot);
}

void NodeTable::set_name(Slot slot, std::string name) {
    extras(slot).name = std::move(name);
    stale_keys.insert(slot);
}

void NodeTable::set_tag(Slot slot, int tag) {
    record[slot].tag = tag;
    stale_keys.insert(slot);
}

void NodeTable::set_z(Slot slot, float z) {
    record[slot].z = z;
    stale_keys.insert(slot);
}

void NodeTable::set_rank(Slot slot, Slot group, float z) {
    rank.values_[slot].group = group;
    rank.values_[slot].z = z;
    if (look[slot] != no_look) reordered.add(slot);
}

void NodeTable::add_part(Slot slot, std::unique_ptr<Part> part) {
    extras(slot).parts.push_back(std::move(part));
    stale_keys.insert(slot);
}

void NodeTable::mark_removed(Slot slot) {
    record[slot].removed = true;
    generations.expire(slot);
    set_shown(slot, false);
    if (look[slot] != no_look) reordered.add(slot);
}

void NodeTable::set_look(Slot slot, LookId id) {
    if (look[slot] == no_look) reordered.add(slot);
    look.values_[slot] = id | (look[slot] & flashing_bit);
    redraw(slot);
}

void NodeTable::set_quad(Slot slot, LocalQuad value) {
    quad.values_[slot] = value;
    redraw(slot);
}

void NodeTable::set_tint(Slot slot, Pixel premultiplied) {
    tint.values_[slot] = std::bit_cast<std::uint32_t>(premultiplied);
    redraw(slot);
}

void NodeTable::set_flash(Slot slot, Pixel value) {
    grow_to(flash.values_, std::size_t{slot} + 1);
    flash.values_[slot] = value;
    look.values_[slot] = value.a > 0 ? look[slot] | flashing_bit : look[slot] & ~flashing_bit;
    redraw(slot);
}

void NodeTable::set_collider(Slot slot, collision::ColliderId id) {
    Block& block = blocks[slot / block_size];
    if (collider[slot] != collision::ColliderId::none) --block.colliders;
    if (id != collision::ColliderId::none) ++block.colliders;
    collider.values_[slot] = id;
    if (id != collision::ColliderId::none) recollide(slot);
}

void NodeTable::redraw_all() {
    for (Block& block : blocks) {
        block.note(change::redraw);
    }
}

bool NodeTable::has_changed_since_drawn() const {
    return std::ranges::any_of(blocks,
                               [](Block block) { return (block.changes & (change::pose | change::redraw)) != 0; });
}

template <class IsDue, class Work>
void NodeTable::for_due_blocks(const IsDue& is_due, const Work& work) {
    due_blocks_.clear();
    due_blocks_.reserve(blocks.capacity());
    for (Slot index = 0; index < blocks.size(); ++index) {
        if (is_due(index)) due_blocks_.push_back(index);
    }
    parallel_for(due_blocks_.size(), blocks_per_job, [&](std::size_t begin, std::size_t end) {
        run_vectorized([&] { std::ranges::for_each(std::span{due_blocks_}.subspan(begin, end - begin), work); });
    });
}

void NodeTable::remember_poses() {
    const auto has_moved = [this](Slot index) { return (blocks[index].changes & change::pose) != 0; };
    for_due_blocks(has_moved, [this](Slot index) {
        const std::uint16_t changes = blocks[index].changes;
        const Slot first = index * block_size;
        if (changes & change::position) copy_block(now.position.values_, before.position.values_, first);
        if (changes & change::rotation) copy_block(now.rotation.values_, before.rotation.values_, first);
        if (changes & change::scale) copy_block(now.scale.values_, before.scale.values_, first);
        // The last frame may have drawn them part of the way.
        blocks[index].changes = (changes & ~change::pose) | change::redraw;
        if (changes & (change::rotation | change::scale)) blocks[index].note(change::rehash_rest);
    });
}

void NodeTable::integrate(float seconds) {
    if (seconds == 0) return;
    seconds = std::min(seconds, longest_step);
    const auto has_velocities = [this](Slot index) { return blocks[index].moving != 0; };
    for_due_blocks(has_velocities, [this, seconds](Slot index) {
        const Slot first = index * block_size;
        if (!any_moves(&velocity[first], &rate[first])) return;  // so a paused game needs no frames
        integrate_block(&now.position.values_[first], &velocity[first], &rate[first], seconds);
        blocks[index].note(change::position | change::stale);
    });
    if (!due_blocks_.empty()) recent_moves.overflow();
}

Transform NodeTable::local_transform(Slot slot, float blend) const {
    const auto mixed = [blend](Vec2 from, Vec2 to) {
        return Vec2{blended(from.x, to.x, blend), blended(from.y, to.y, blend)};
    };
    const Angle rotation = Angle::from_radians(blended(before.rotation[slot], now.rotation[slot], blend));
    return Transform::from(mixed(before.position[slot], now.position[slot]), rotation,
                           mixed(before.scale[slot], now.scale[slot]));
}

Transform NodeTable::tree_transform(Slot slot, float blend) const {
    const Transform local = blend == 1 ? now.transform(slot) : local_transform(slot, blend);
    return slot == root_slot ? local : tree_transform(parent_of(slot), blend) * local;
}

}  // namespace puck::detail
