#include "contacts/contacts.hpp"

#include "core/jobs.hpp"
#include "core/simd.hpp"

#include <algorithm>
#include <utility>

namespace puck::detail {

using collision::ColliderId;

Contacts::Contacts(Stage& stage)
    : stage_{&stage}, nodes_{&stage.nodes}, poses_{stage.nodes, change::recollide, change::recollide} {
    stage.listen(*this);
}

void Contacts::set_collider(Slot slot, const HitboxOptions& hitbox) {
    NodeRecord& record = nodes_->record[slot];
    record.collider_is_own_box = hitbox.shape.empty();
    record.collider_fit = static_cast<std::uint8_t>(hitbox.fit) & 3;
    record.one_way = hitbox.one_way;
    const Shape shape = hitbox.shape.empty() ? own_box(slot) : hitbox.shape;

    if (const ColliderId id = nodes_->collider[slot]; id != ColliderId::none) {
        world_.set_shape(id, shape);
        if (hitbox.contacts_with != world_.contacts_with(id)) world_.request_stays(id);  // for the scene's hooks
        world_.set_filter(id, hitbox.category, hitbox.contacts_with);
        world_.set_precise(id, hitbox.precise);
        world_.note_change(id);
        if (record.has_body) dynamics->follow_collider(slot);
        return;
    }
    const ColliderId id = world_.add({.shape = shape,
                                      .transform = nodes_->tree_transform(slot),
                                      .category = hitbox.category,
                                      .contacts_with = hitbox.contacts_with,
                                      .precise = hitbox.precise,
                                      .enabled = !record.collider_off && !record.parked,
                                      .space = space_of(slot),
                                      .user = slot,
                                      .order = record.id});
    nodes_->set_collider(slot, id);
    handlers_.note_collider(slot);
}

HitboxOptions Contacts::hitbox(Slot slot) const {
    const NodeRecord& record = nodes_->record[slot];
    const ColliderId id = nodes_->collider[slot];
    return {.shape = record.collider_is_own_box ? Shape{} : world_.shape(id),
            .category = world_.category(id),
            .contacts_with = world_.contacts_with(id),
            .precise = world_.precise(id),
            .fit = static_cast<ColliderFit>(record.collider_fit),
            .one_way = record.one_way};
}

void Contacts::remove_collider(Slot slot) {
    const ColliderId id = nodes_->collider[slot];
    if (id == ColliderId::none) return;
    nodes_->set_collider(slot, ColliderId::none);
    world_.remove(id);
    if (slot < last_solids_.size()) last_solids_[slot] = {};
    if (nodes_->record[slot].has_body) dynamics->detach(slot);
}

void Contacts::on_removed(Slot slot) {
    remove_collider(slot);
    if (terrains_.has(slot)) terrains_.remove(slot);
}

void Contacts::refresh_enabled(Slot slot) {
    if (dynamics != nullptr) dynamics->note_switch(slot);
    on_presence_change(slot);
}

void Contacts::on_presence_change(Slot slot) {
    const ColliderId id = nodes_->collider[slot];
    if (id == ColliderId::none && !terrains_.has(slot)) return;
    const bool enabled = !nodes_->record[slot].collider_off && !nodes_->record[slot].parked;
    if (terrains_.has(slot)) terrains_.set_presence(slot, enabled, space_of(slot));
    if (id == ColliderId::none) return;
    world_.set_space(id, space_of(slot));
    world_.note_change(id);
    if (enabled == world_.enabled(id)) return;
    if (enabled) apply_jumps();  // or an earlier jump would count as later
    world_.set_enabled(id, enabled);
    if (enabled) world_.teleport(id, nodes_->tree_transform(slot));
}

void Contacts::on_reshaped(Slot slot) {
    if (!nodes_->record[slot].collider_is_own_box) return;
    world_.set_shape(nodes_->collider[slot], own_box(slot));
    if (nodes_->record[slot].has_body) dynamics->follow_collider(slot);
}

Shape Contacts::own_box(Slot slot) {
    const auto fit = static_cast<ColliderFit>(nodes_->record[slot].collider_fit);
    if (fit != ColliderFit::box) {
        const auto* sprite = dynamic_cast<const Sprite*>(&stage_->node(slot));
        if (sprite != nullptr && sprite->texture()) return fitted_.shape_of(*sprite, fit);
    }
    const Rect box = stage_->node(slot).local_bounds();
    return box.width() > 0 && box.height() > 0 ? Shape::box(box.size(), box.center()) : Shape{};
}

void Contacts::on_jump(Slot slot) {
    if ((world_.size() == 0 && terrains_.empty()) || (!jumpers_.empty() && jumpers_.back() == slot)) return;
    jumpers_.push_back(slot);
}

// A jump leaves the node's `before` where it landed. The others on its way to the root count as the last step saw them.
Transform Contacts::sweep_start(Slot slot) const {
    const bool use_before = stage_->is_sweep_due || nodes_->own_jump(slot) > applied_jump_;
    const Transform local = (use_before ? nodes_->before : nodes_->now).transform(slot);
    return slot == root_slot ? local : sweep_start(nodes_->parent_of(slot)) * local;
}

void Contacts::apply_jumps() {
    std::sort(jumpers_.begin(), jumpers_.end());  // Deterministic: only repeats tie.
    jumpers_.erase(std::unique(jumpers_.begin(), jumpers_.end()), jumpers_.end());
    for (const Slot jumper : jumpers_) {
        if (nodes_->own_jump(jumper) <= applied_jump_) continue;  // the slot is another node's by now
        nodes_->for_subtree(jumper, [&](Slot slot) {
            if (terrains_.has(slot)) terrains_.set_sweep_start(slot, sweep_start(slot));
            if (nodes_->collider[slot] == ColliderId::none) return;
            world_.teleport(nodes_->collider[slot], sweep_start(slot));
            nodes_->recollide(slot);
        });
    }
    jumpers_.clear();
    applied_jump_ = nodes_->latest_jump();
}

// Their blocks stay marked, so the next pass over the blocks is right whatever has been placed here.
bool Contacts::place_recent_moves() {
    const RecentMoves& moves = nodes_->recent_moves;
    if (moves.has_overflowed()) return false;
    std::size_t visits_left = moves.limit();
    for (const Slot top : moves.slots()) {
        for (Slot slot = top; slot != no_slot; slot = nodes_->next_within(slot, top)) {
            if (visits_left-- == 0) return false;
            const ColliderId id = nodes_->collider[slot];
            if (id == ColliderId::none && !terrains_.has(slot)) continue;
            const Transform transform = nodes_->tree_transform(slot);
            if (id != ColliderId::none) world_.set_transform(id, transform);
            if (terrains_.has(slot)) terrains_.place(slot, transform);
            nodes_->blocks[slot / block_size].note(change::recollide);
        }
    }
    nodes_->recent_moves.clear();
    return true;
}

void Contacts::place_changed_blocks() {
    nodes_->recent_moves.clear();
    if ((world_.size() == 0 && terrains_.empty()) || !poses_.begin_pass(1)) return;
    stale_blocks_.clear();
    stale_blocks_.reserve(nodes_->blocks.capacity());
    for (Slot block = 0; block < nodes_->blocks.size(); ++block) {
        const bool has_terrain = terrains_.any_in_block(block);
        if ((nodes_->blocks[block].colliders == 0 && !has_terrain) || !poses_.is_stale(block)) continue;
        if (nodes_->blocks[block].colliders != 0) stale_blocks_.push_back(block);
        for (Slot slot = block * block_size; has_terrain && slot < (block + 1) * block_size; ++slot) {
            if (terrains_.has(slot)) terrains_.place(slot, nodes_->tree_transform(slot));
        }
    }

    constexpr std::size_t grain = blocks_per_job / 2;  // a collider is more work than a quad
    const std::size_t jobs = chunk_count(stale_blocks_.size(), grain);
    grow_to(moves_, jobs);
    parallel_for(stale_blocks_.size(), grain, [this](std::size_t begin, std::size_t end) {
        collision::Moves& moves = moves_[begin / grain];
        BlockPoses poses;
        for (const Slot block : std::span{stale_blocks_}.subspan(begin, end - begin)) {
            run_vectorized([&] { poses_.compute(block, poses); });
            const ColliderId* colliders = &nodes_->collider[std::size_t{block} * block_size];
            for (Slot lane = 0; lane < block_size; ++lane) {
                if (colliders[lane] != ColliderId::none)
                    world_.set_transform(colliders[lane], poses.transform(lane), moves);
            }
        }
    });
    for (collision::Moves& moves : std::span{moves_}.first(jobs)) {
        world_.finish_moves(moves);
    }
    poses_.end_pass();
}

collision::World& Contacts::world() {
    if (!place_recent_moves()) place_changed_blocks();
    return world_;
}

void Contacts::begin_tick() {
    stage_->is_sweep_due = false;
    apply_jumps();
    stage_->is_sweep_due = true;
}

Mask Contacts::sought() {
    handlers_.update_world();
    return world_.sought();
}

void Contacts::note_move(Slot slot, Mask solid, std::span<const QueryHit> hits) {
    if (slot >= solids_.size()) solids_.resize(nodes_->capacity());
    grow_to(last_solids_, nodes_->capacity());
    last_solids_[slot] = solids_[slot] = solids_[slot] | solid;
    any_solids_ = any_solids_ | solid;
    for (const QueryHit& hit : hits) {
        mover_hits_.push_back({stage_->node(slot), nodes_->latest_jump(), hit});
    }
}

void Contacts::take_mover_hits() {
    mover_touches_.clear();
    for (const auto& [mover, jump, hit] : mover_hits_) {
        if (!mover || !hit.node || !mover->has_collider() || nodes_->last_jump(slot_of(*mover)) > jump) continue;
        const Contact contact{hit.point, -hit.normal};
        if (hit.cell) {
            tile_touches_.add_hit({slot_of(*mover), slot_of(*hit.node), hit.category, contact});
        } else if (hit.node->has_collider()) {
            mover_touches_.push_back(
                {nodes_->collider[slot_of(*mover)], nodes_->collider[slot_of(*hit.node)], contact});
        }
    }
    mover_hits_.clear();
}

void Contacts::step() {
    handlers_.begin_step();
    apply_jumps();
    place_changed_blocks();
    take_mover_hits();
    world_.step(dynamics != nullptr ? &dynamics->world() : nullptr, mover_touches_, [this] { tile_touches_.find(); });
    solids_.clear();
    stage_->is_sweep_due = false;
    const Spectator& spectator = *stage_->services.spectator;
    while (const std::optional<collision::Event> event = world_.contacts().next_event()) {
        if (const auto upcoming = world_.look_ahead()) {
            prefetch(&nodes_->record[upcoming->front()]);
            prefetch(&nodes_->record[upcoming->back()]);
        }
        if (spectator.on_contact && event->phase != collision::Phase::stay) {
            spectator.on_contact(stage_->node(event->a.user), stage_->node(event->b.user),
                                 event->phase == collision::Phase::begin);
        }
        if (event->is_with_proxy) {
            deliver_tiles(*event);
        } else if (handlers_.call(*event, std::nullopt, {})) {
            call_scene_hooks(*event, world_.contacts_with(event->a.id).has(event->b.category) ||
                                         world_.contacts_with(event->b.id).has(event->a.category));
        }
    }
}

void Contacts::deliver_tiles(const collision::Event& event) {
    const Mask mask = terrains_.mask_of_proxy(event.b);
    world_.contacts().get_cells(event.pair, cells_);
    if (event.phase != collision::Phase::end) {
        // An earlier handler may have erased tiles, which is like removing a node.
        const Terrain& terrain = terrains_.at(event.b.user);
        std::erase_if(cells_, [&](GridCell cell) { return !terrain.category_at(cell).has(mask); });
        if (cells_.empty() && event.phase == collision::Phase::begin) world_.contacts().cancel(event.pair);
        if (cells_.empty() && !event.former) return;
    }
    if (handlers_.call(event, mask, cells_)) call_scene_hooks(event, world_.contacts_with(event.a.id) == mask);
}

// To the hooks, a contact lasts for as long as a contacts_with asks for it.
void Contacts::call_scene_hooks(const collision::Event& event, bool is_asked) {
    constexpr std::uint64_t hooks = ContactHandlers::no_serial;
    collision::ContactTracker& tracker = world_.contacts();
    const bool holds = is_asked && event.phase != collision::Phase::end;
    if (holds == tracker.has_listener(event.pair, hooks)) return;
    Node* a = &stage_->node(event.a.user);
    Node* b = &stage_->node(event.b.user);
    Contact contact = event.contact;
    if (b->id() < a->id()) {
        std::swap(a, b);
        contact.normal = -contact.normal;
    }
    if (holds) {
        tracker.add_listener(event.pair, hooks);
        stage_->scene().on_any_contact(*a, *b, contact);
    } else {
        tracker.remove_listener(event.pair, hooks);
        stage_->scene().on_any_contact_end(*a, *b, contact);
    }
}

}  // namespace puck::detail
