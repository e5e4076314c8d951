#include "scene/contacts.hpp"

#include "core/simd.hpp"
#include "scene/stage.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

using collision::ColliderId;

collision::Watch watch_for(ContactMoment moment) {
    return moment == ContactMoment::stay ? collision::Watch::stay_too : collision::Watch::begin_and_end;
}

ContactMoment moment_of(collision::Phase phase) {
    if (phase == collision::Phase::begin) return ContactMoment::begin;
    return phase == collision::Phase::stay ? ContactMoment::stay : ContactMoment::end;
}

}  // namespace

Contacts::Contacts(Stage& stage, NodeTable& nodes)
    : stage_{&stage}, nodes_{&nodes}, poses_{nodes, change::recollide, change::recollide} {}

void Contacts::set_collider(Slot slot, const Hitbox& hitbox) {
    NodeRecord& record = nodes_->record[slot];
    record.collider_is_own_box = hitbox.shape.empty();
    const Shape shape = hitbox.shape.empty() ? own_box(slot) : hitbox.shape;

    ColliderId& id = nodes_->collider[slot];
    if (id != ColliderId::none) {
        world_.set_shape(id, shape);
        world_.set_filter(id, hitbox.category, hitbox.contacts_with);
        world_.set_precise(id, hitbox.precise);
        return;
    }
    id = world_.add({.shape = shape,
                     .transform = nodes_->tree_transform(slot),
                     .category = hitbox.category,
                     .contacts_with = hitbox.contacts_with,
                     .precise = hitbox.precise,
                     .enabled = !record.collider_off && !record.parked,
                     .user = slot,
                     .order = record.id});
    ++nodes_->blocks[slot / block_size].colliders;
    nodes_->touch(slot, 0);
}

void Contacts::remove_collider(Slot slot) {
    const ColliderId id = std::exchange(nodes_->collider[slot], ColliderId::none);
    if (id == ColliderId::none) return;
    world_.remove(id);
    --nodes_->blocks[slot / block_size].colliders;
}

void Contacts::refresh_enabled(Slot slot) {
    const ColliderId id = nodes_->collider[slot];
    if (id == ColliderId::none) return;
    const bool enabled = !nodes_->record[slot].collider_off && !nodes_->record[slot].parked;
    if (enabled == world_.enabled(id)) return;
    world_.set_enabled(id, enabled);
    if (enabled) world_.teleport(id, nodes_->tree_transform(slot));
}

void Contacts::refresh_own_box(Slot slot) {
    const ColliderId id = nodes_->collider[slot];
    if (id != ColliderId::none && nodes_->record[slot].collider_is_own_box) world_.set_shape(id, own_box(slot));
}

Shape Contacts::own_box(Slot slot) const {
    const Rect box = stage_->node(slot).local_bounds();
    return box.width() > 0 && box.height() > 0 ? Shape::box(box.size(), box.center()) : Shape{};
}

void Contacts::note_jump(Slot slot) {
    NodeRecord& record = nodes_->record[slot];
    const bool may_matter = nodes_->collider[slot] != ColliderId::none || record.first_child != no_slot;
    if (record.jumped || !may_matter || world_.size() == 0) return;
    record.jumped = true;
    jumped_.push_back(slot);
}

// A jump leaves the node's `before` where it landed. The others on its way to the root count as the last step saw them.
Transform Contacts::sweep_start(Slot slot, Slot jumper) const {
    const bool use_before = slot == jumper || before_step_ || nodes_->record[slot].jumped;
    const Transform local = (use_before ? nodes_->before : nodes_->now).transform(slot);
    return slot == root_slot ? local : sweep_start(nodes_->parent_of(slot), jumper) * local;
}

void Contacts::apply_jumps() {
    for (const Slot jumper : jumped_) {
        if (!nodes_->record[jumper].jumped) continue;  // the slot has been released since
        nodes_->for_subtree(jumper, [&](Slot slot) {
            if (nodes_->collider[slot] == ColliderId::none) return;
            world_.teleport(nodes_->collider[slot], sweep_start(slot, jumper));
            nodes_->touch(slot, 0);
        });
    }
    for (const Slot jumper : jumped_) {
        nodes_->record[jumper].jumped = false;
    }
    jumped_.clear();
}

void Contacts::sync_transforms() {
    if (world_.size() == 0 || !poses_.begin_pass(1)) return;
    BlockPoses poses;
    for (Slot block = 0; block < nodes_->blocks.size(); ++block) {
        if (nodes_->blocks[block].colliders == 0 || !poses_.is_stale(block)) continue;
        run_vectorized([&] { poses_.compute(block, poses); });
        const ColliderId* colliders = &nodes_->collider[std::size_t{block} * block_size];
        for (Slot lane = 0; lane < block_size; ++lane) {
            if (colliders[lane] != ColliderId::none) world_.set_transform(colliders[lane], poses.transform(lane));
        }
    }
    poses_.end_pass();
}

collision::World& Contacts::world() {
    apply_jumps();
    sync_transforms();
    return world_;
}

std::uint64_t Contacts::add_handler(Slot owner, ContactMoment moment, Mask a, Mask b, ContactCallback callback) {
    const Lease lease = nodes_->generations.lease(owner);
    handlers_.push_back(
        std::make_unique<Handler>(Handler{lease, owner, next_serial_, moment, a, b, std::move(callback)}));
    world_.watch(a, b, watch_for(moment));
    return next_serial_++;
}

bool Contacts::has_handler(std::uint64_t serial) const {
    return std::any_of(handlers_.begin(), handlers_.end(),
                       [serial](const auto& handler) { return handler->serial == serial && handler->lease.holds(); });
}

void Contacts::cancel_handler(std::uint64_t serial) {
    for (const auto& handler : handlers_) {
        if (handler->serial == serial) handler->lease = {};
    }
}

void Contacts::drop_ended_handlers() {
    std::erase_if(handlers_, [this](const auto& handler) {
        if (handler->lease.holds()) return false;
        world_.unwatch(handler->a, handler->b, watch_for(handler->moment));
        return true;
    });
}

void Contacts::begin_tick() {
    before_step_ = false;
    apply_jumps();
    before_step_ = true;
}

void Contacts::step() {
    drop_ended_handlers();
    world().step();
    before_step_ = false;
    while (const std::optional<collision::Event> event = world_.next_event()) {
        deliver(*event);
    }
}

void Contacts::deliver(const collision::Event& event) {
    const ContactMoment moment = moment_of(event.phase);
    Node& a = stage_->node(event.a.user);
    Node& b = stage_->node(event.b.user);

    const std::size_t count = handlers_.size();  // those added from here on wait for the next event
    for (std::size_t index = 0; index < count; ++index) {
        Handler& handler = *handlers_[index];
        if (handler.moment != moment || !handler.lease.holds()) continue;
        if (nodes_->record[handler.owner].parked) continue;
        if (moment == ContactMoment::stay && nodes_->rate[handler.owner] == 0) continue;

        if (handler.a.has(event.a.category) && handler.b.has(event.b.category)) {
            handler.callback(a, b, event.contact);
        } else if (handler.a.has(event.b.category) && handler.b.has(event.a.category)) {
            Contact from_b = event.contact;
            from_b.normal = -from_b.normal;
            handler.callback(b, a, from_b);
        } else {
            continue;
        }
        if (!world_.still_due(event)) return;
    }
    if (moment != ContactMoment::stay) call_scene_hooks(event);
}

void Contacts::call_scene_hooks(const collision::Event& event) {
    const bool asked = world_.contacts_with(event.a.id).has(event.b.category) ||
                       world_.contacts_with(event.b.id).has(event.a.category);
    if (!asked) return;
    Node& a = stage_->node(event.a.user);
    Node& b = stage_->node(event.b.user);
    if (event.phase == collision::Phase::begin) {
        stage_->scene().on_begin_contact(a, b, event.contact);
    } else {
        stage_->scene().on_end_contact(a, b, event.contact);
    }
}

}  // namespace puck::detail
