#include <puck/particles/emitter.hpp>

#include "assets/access.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/limits.hpp"
#include "particles/emitter_part.hpp"
#include "particles/from_file.hpp"

namespace puck {

Emitter::Emitter(const EmitterOptions& options)
    : part_{&detail::stage_of(*this).attach<detail::EmitterPart>(detail::slot_of(*this), detail::stage_of(*this),
                                                                 detail::slot_of(*this))} {
    part_->configure(options);
}

Emitter::Emitter(std::string_view name) : Emitter{EmitterOptions{}} {
    part_->follow(detail::AssetsAccess::emitter(assets(), name));
}

EmitterOptions load_emitter(Assets& assets, std::string_view name) {
    return particles::options_from_file(*detail::AssetsAccess::emitter(assets, name));
}

EmitterOptions Emitter::options() const {
    return part_->options();
}

void Emitter::set_options(const EmitterOptions& options) {
    part_->configure(options);
}

void Emitter::set_emitting(bool emitting) {
    part_->emitting = emitting;
}

bool Emitter::is_emitting() const {
    return part_->emitting;
}

void Emitter::set_intensity(float intensity) {
    require_within(intensity, 0, formats::limits::magnitude, "Emitter::set_intensity: the intensity");
    part_->intensity = intensity;
}

float Emitter::intensity() const {
    return part_->intensity;
}

void Emitter::burst(int count) {
    burst(count, {});
}

void Emitter::burst(int count, Vec2 offset) {
    require_not_negative(count, "Emitter::burst: the count");
    require_finite(offset, "Emitter::burst: the offset");
    part_->queue_burst(count, offset);
}

void Emitter::advance(Seconds time) {
    require_within(time.count(), 0, formats::limits::magnitude, "Emitter::advance: the time");
    part_->advance(time);
}

void Emitter::restart() {
    part_->restart();
}

void Emitter::clear() {
    part_->clear();
}

void Emitter::finish() {
    part_->finish();
}

void Emitter::set_removes_when_finished(bool removes) {
    part_->set_removes_when_finished(removes);
}

bool Emitter::removes_when_finished() const {
    return part_->options().removes_when_finished;
}

bool Emitter::is_finished() const {
    return part_->is_finished();
}

void Emitter::on_finish(std::function<void()> callback) {
    part_->on_finish = std::move(callback);
}

void Emitter::set_target(Node& target) {
    if (&target.scene() != &scene()) fail("Emitter::set_target: the target is in another scene");
    const detail::Stage& stage = detail::stage_of(*this);
    if (stage.is_in_hud(detail::slot_of(target)) != stage.is_in_hud(detail::slot_of(*this))) {
        fail("Emitter::set_target: only one of the emitter and the target is in the HUD");
    }
    part_->set_target(target);
}

Ref<Node> Emitter::target() const {
    return part_->target();
}

int Emitter::particle_count() const {
    return part_->particle_count();
}

std::vector<ParticleState> Emitter::particles() const {
    return part_->living();
}

}  // namespace puck
