// Places the fields, and lets them act on the bodies.

#include "bodies/bodies.hpp"

#include <cmath>

namespace puck::detail {

void Bodies::add_field(Slot slot, FieldPart& part) {
    fields_.add(slot, &part);
}

void Bodies::place_fields(Seconds dt) {
    had_fields_ = !placed_fields_.empty();
    fields_.for_each([&](const Schedule::Entry& entry) {
        auto& part = static_cast<FieldPart&>(*entry.part);
        const double changes = dt.count() * speed * nodes_->rate[entry.slot] * part.field.options.noise_speed;
        if (part.enabled && std::isfinite(changes)) part.field.phase += changes;
    });
    list_fields(placed_fields_);
}

void Bodies::list_fields(physics::Fields& placed) {
    placed.clear();
    fields_.for_each([&](const Schedule::Entry& entry) {
        auto& part = static_cast<FieldPart&>(*entry.part);
        if (!part.enabled || nodes_->record[entry.slot].parked) return;
        physics::PlacedField& field = part.field;
        field.to_world = nodes_->tree_transform(entry.slot);
        const std::optional<Transform> inverse = field.to_world.inverse();
        if (!inverse) return;
        field.from_world = *inverse;
        field.is_in_hud = contacts_->space_of(entry.slot) == collision::Space::hud;
        placed.add(field);
    });
    placed.index();
}

void Bodies::apply_fields(float seconds) {
    // A field's function may add bodies, and must not be asked about those without end.
    const std::size_t end = links_.size();
    world_.ids().for_each([&](physics::BodyId id) {
        const Slot slot = links_[id].slot;
        if (id >= end || slot == no_slot || !world_[id].is_dynamic() || !world_[id].active) return;
        const float own_seconds = world_.own_seconds(id, seconds);
        if (own_seconds < 1e-9f) return;
        const physics::Body& before = world_[id];
        const FieldSample sample{before.center, before.velocity, before.mass, before.options.charge,
                                 Seconds{own_seconds}};
        const physics::FieldEffect effect = placed_fields_.effect(before.options.fields, sample, before.is_in_hud);
        if (links_[id].slot != slot) return;  // a field's function may have done anything

        Vec2& felt = links_[id].field_acceleration;
        if (effect.velocity) {
            world_.steer(id, *effect.velocity, own_seconds);
            felt = world_[id].acceleration;
            return;
        }
        // A steady pull lets a body rest, as gravity does.
        if (world_[id].resting && distance(felt, effect.acceleration) <= 0.05f * length(felt) + 1) return;
        if (world_[id].resting) world_.set_resting(id, false);
        felt = effect.acceleration;
        world_.accelerate(id, effect.acceleration, 0);
    });
    if (placed_fields_.has_function()) read_nodes();
}

}  // namespace puck::detail
