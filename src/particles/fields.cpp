// The physics fields' effect on an emitter's particles.

#include "core/scoped_value.hpp"
#include "particles/emitter_part.hpp"
#include "tree/stage.hpp"

namespace puck::detail {

// It works on copies, and looks the layer up again afterwards, because a field's function may change the emitter.
void EmitterPart::feel_fields(const physics::Fields& fields, std::size_t layer, Seconds dt) {
    const Mask mask = layers_[layer].fields();
    if (fields.empty() || mask.empty() || is_feeling_fields_) return;
    // In the HUD this leads to the screen's space, where its fields are.
    const Transform to_world =
        layers_[layer].stays_behind() ? target_transform(1) : stage_->nodes.tree_transform(slot_);
    const std::optional<Transform> from_world = to_world.inverse();
    if (!from_world) return;

    const auto for_each_living = [&](const auto& visit) {
        particles::Pool& pool = layers_[layer].pool();
        std::size_t left = pool.used();
        for (particles::ParticleBlock& block : pool.blocks()) {
            for (std::size_t lane = 0; lane < block.x.size() && left > 0; ++lane, --left) {
                if (particles::is_alive(block.age[lane], block.lifetime[lane])) visit(block, lane);
            }
        }
    };
    field_positions_.clear();
    field_velocities_.clear();
    for_each_living([&](const particles::ParticleBlock& block, std::size_t lane) {
        field_positions_.push_back(to_world.apply({block.x[lane], block.y[lane]}));
        field_velocities_.push_back(to_world.apply_to_vector({block.velocity_x[lane], block.velocity_y[lane]}));
    });
    const ScopedValue feeling{is_feeling_fields_, true};
    fields.apply(mask, field_positions_, field_velocities_, dt, is_in_hud_);

    if (layer >= layers_.size()) return;
    std::size_t next = 0;
    for_each_living([&](particles::ParticleBlock& block, std::size_t lane) {
        if (next == field_velocities_.size()) return;
        const Vec2 velocity = from_world->apply_to_vector(field_velocities_[next++]);
        block.velocity_x[lane] = velocity.x;
        block.velocity_y[lane] = velocity.y;
    });
}

}  // namespace puck::detail
