// How nodes come into a scene and leave it.

#include "core/format.hpp"
#include "core/scoped_value.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck {
namespace detail {
namespace {

// Carries a node's place past the constructors of its derived classes, which so need no argument for it.
thread_local Birth* pending_birth = nullptr;

// What a destructor adds and removes is destroyed in turn. A node that always replaces itself would hang that.
constexpr int max_generations = 16;
// Enough for the deepest tree. A constructor that always adds its like would overflow the stack.
constexpr int max_nested_calls = max_tree_depth + 24;

// Only once the slot has its Node: the arguments of a base class's constructor may search the tree.
void join_parent(Stage& stage, Slot slot) {
    if (slot == root_slot) return;
    NodeTable& nodes = stage.nodes;
    const Slot parent = nodes.rank[slot].group;
    nodes.link(slot, parent);
    nodes.record[slot].parked = nodes.record[parent].parked;
    nodes.set_rate(slot, nodes.rate[parent]);
    stage.refresh_ranks(slot);
    // What joins a scene that has ended lives until destroy_removed() comes round, so that the destructor that adds it
    // can set it up. There, a Ref that threw would end the program.
    if (nodes.record[parent].removed && parent != root_slot) stage.remove(slot);
}

}  // namespace

Lease lease_of(const Node& node) {
    const NodeTable& nodes = stage_of(node).nodes;
    Lease lease = nodes.generations.lease(slot_of(node));
    if (nodes.record[slot_of(node)].removed) --lease.generation;  // as it was in life, so that Refs compare equal
    return lease;
}

void throw_dead_ref(bool was_set) {
    if (!was_set) fail("Ref: it is empty; it was never set, or a search found nothing");
    fail("Ref: its node has been removed; test it with `if (ref)` where that can happen");
}

Birth::Birth(Node& parent, const NodeClass& type) : Birth{stage_of(parent), slot_of(parent), type} {}

Birth::Birth(Stage& stage, const NodeClass& type) : Birth{stage, no_slot, type} {}

Birth::Birth(Stage& stage, std::uint32_t parent, const NodeClass& type)
    : stage_{&stage}, slot_{stage.create(parent, type)}, memory_{stage.pool.allocate(type.size)},
      outer_{std::exchange(pending_birth, this)} {
    ++stage.services.game_calls;
}

Birth::~Birth() {
    --stage_->services.game_calls;
    pending_birth = outer_;
    if (constructed_) return;
    if (!claimed_) join_parent(*stage_, slot_);
    NodeRecord& record = stage_->nodes.record[slot_];
    record.node = nullptr;
    stage_->pool.release(memory_, record.object_size);
    stage_->remove(slot_);
}

Slot Stage::create(Slot parent, const NodeClass& type) {
    if (type.alignment > BlockPool::max_alignment) {
        fail("Node::add: the class is aligned to {} bytes, but at most {} are possible", type.alignment,
             BlockPool::max_alignment);
    }
    if (parent != no_slot && nodes.record[parent].depth >= max_tree_depth) {
        fail("Node::add: the tree would be more than {} nodes deep", max_tree_depth);
    }
    if (services.game_calls >= max_nested_calls) {
        fail("Node::add: constructors have added nodes {} deep, each within the last", max_tree_depth);
    }

    const Slot slot = nodes.allocate();
    NodeRecord& record = nodes.record[slot];
    record.id = services.next_node_id++;
    record.object_size = static_cast<std::uint32_t>(type.size);
    ++node_count_;
    make_fresh(slot);
    if (type.updates) updaters.add(slot);
    record.interactive = type.takes_pointers || parent == no_slot;
    record.was_interactive = record.interactive;
    if (record.interactive && parent != no_slot) interactive.add(slot);
    if (parent != no_slot) nodes.set_rank(slot, parent, 0);  // kept there for join_parent()
    return slot;
}

void Stage::remove(Slot top) {
    // In a large scene, each of these would be a wait of its own after that for the record.
    nodes.prefetch(top, nodes.branch, nodes.look, nodes.shown, nodes.rate, nodes.collider);
    if (nodes.record[top].removed) return;
    if (top != root_slot) nodes.unlink(top);

    // The walk needs the links, and the parts that hear of it must find the whole subtree gone.
    const std::size_t first = removed_.size();
    nodes.for_subtree(top, [this](Slot slot) {
        nodes.mark_removed(slot);
        removed_.push_back(slot);
    });
    const std::size_t last = removed_.size();
    node_count_ -= last - first;
    for (std::size_t index = first; index < last; ++index) {
        nodes.record[removed_[index]].first_child = no_slot;
    }
    for (std::size_t index = first; index < last; ++index) {
        const Slot slot = removed_[index];
        nodes.set_rate(slot, 0);
        tell(&TreeListener::on_removed, slot);
        if (const NodeExtras* extras = nodes.record[slot].extras.get()) {
            for (const std::unique_ptr<Part>& part : extras->parts) {
                part->on_removed();
            }
        }
    }
}

// In small batches, each fetched ahead: these nodes lie anywhere in memory, and so does all that they point to.
void Stage::destroy_nodes(std::span<const Slot> slots) {
    constexpr std::size_t batch_size = 32;
    const ScopedValue in_destructor{services.is_in_destructor, true};
    for (std::size_t first = 0; first < slots.size(); first += batch_size) {
        const std::span<const Slot> batch = slots.subspan(first, std::min(batch_size, slots.size() - first));
        for (const Slot slot : batch) {
            prefetch(nodes.record[slot].node);
            prefetch(&nodes.look[slot]);
            prefetch(&nodes.velocity[slot]);
            prefetch(&nodes.branch[slot]);
        }
        tell(&TreeListener::on_destroying, batch);
        for (const Slot slot : batch) {
            if (Node* dying = nodes.record[slot].node) {
                void* memory = dynamic_cast<void*>(dying);
                dying->~Node();
                pool.release(memory, nodes.record[slot].object_size);
            }
            const std::unique_ptr<NodeExtras> extras = std::move(nodes.record[slot].extras);
        }
    }
}

void Stage::release_nodes(std::span<const Slot> slots) {
    tell(&TreeListener::on_releasing, slots);
    for (const Slot slot : slots) {
        nodes.release(slot);
    }
}

void Stage::destroy_descendants() {
    remove(root_slot);
    std::erase(removed_, root_slot);
    destroy_removed();
}

void Stage::destroy_removed() {
    const std::uint64_t first_new_id = services.next_node_id;
    const auto is_new = [&](Slot slot) { return nodes.record[slot].id % implicit_offset >= first_new_id; };
    int generations = 0;
    // Destructors may remove more nodes, and may read their ancestors, so slots are released only after them all.
    while (true) {
        while (nodes.record[root_slot].removed && nodes.record[root_slot].first_child != no_slot) {
            remove(nodes.record[root_slot].first_child);
        }
        if (removed_.empty()) break;
        if (services.next_node_id != first_new_id && std::ranges::any_of(removed_, is_new) &&
            ++generations >= max_generations) {
            warn("Destructors kept adding nodes that ended at once, so the last ones were not run.");
            for (const Slot slot : removed_) {
                if (is_new(slot)) nodes.record[slot].node = nullptr;
            }
        }
        const std::size_t first = destroying_.size();
        destroying_.insert(destroying_.end(), removed_.begin(), removed_.end());
        removed_.clear();
        // Deepest first, unless nothing that goes has had children.
        const auto batch = destroying_.begin() + static_cast<std::ptrdiff_t>(first);
        const auto is_branch = [this](Slot slot) { return nodes.record[slot].own_branch != no_branch; };
        if (std::any_of(batch, destroying_.end(), is_branch)) {
            // Deterministic: ids break ties.
            std::sort(batch, destroying_.end(), [this](Slot a, Slot b) {
                const NodeRecord& left = nodes.record[a];
                const NodeRecord& right = nodes.record[b];
                return left.depth != right.depth ? left.depth > right.depth : left.id < right.id;
            });
        }
        destroy_nodes({batch, destroying_.end()});
    }
    if (!destroying_.empty()) release_nodes(destroying_);
    destroying_.clear();
}

}  // namespace detail

Node::Node() {
    detail::Birth* birth = detail::pending_birth;
    if (birth == nullptr || birth->claimed_) {
        fail("Node: a node cannot be constructed directly; use parent.add<T>(...), or the Director for a scene");
    }
    birth->claimed_ = true;
    stage_ = birth->stage_;
    slot_ = birth->slot_;
    stage_->nodes.record[slot_].node = this;
    detail::join_parent(*stage_, slot_);
}

Node::~Node() = default;

void Node::remove() {
    if (slot_ == detail::root_slot) fail("Node::remove: a scene is ended by the Director, with present() or pop()");
    stage_->remove(slot_);
}

void Node::remove_children() {
    const Node* hud = stage_->screen.hud.get();
    for (const Ref<Node>& child : children()) {
        if (child && child.get() != hud) child->remove();
    }
}

bool Node::is_removed() const {
    return stage_->nodes.record[slot_].removed;
}

}  // namespace puck
