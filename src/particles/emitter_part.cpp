#include "particles/emitter_part.hpp"

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/scoped_value.hpp"
#include "drawing/canvas.hpp"
#include "formats/limits.hpp"
#include "particles/from_file.hpp"

#include <puck/scene/inspection.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace puck::detail {
namespace {

/// Running ahead takes longer steps sooner than more than this many.
constexpr double most_steps_ahead = 600;

void list_layers(const EmitterOptions& options, std::vector<const EmitterOptions*>& list) {
    list.push_back(&options);
    for (const EmitterOptions& layer : options.layers) {
        list_layers(layer, list);
    }
}

}  // namespace

EmitterPart::EmitterPart(Stage& stage, Slot slot) : stage_{&stage}, slot_{slot} {
    stage.set_painter(slot, *this);
    // Last of all, when contacts have added their explosions and constraints have moved the emitter.
    stage.late_updaters.add(slot, this, std::numeric_limits<int>::max());
}

void EmitterPart::configure(const EmitterOptions& options) {
    particles::check_options(options);
    options_ = options;
    options_.removes_when_finished |= is_finishing_;
    file_.reset();

    std::vector<const EmitterOptions*> wanted;
    list_layers(options_, wanted);
    while (layers_.size() > wanted.size()) {
        layers_.pop_back();
    }
    layers_.reserve(wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (index < layers_.size()) {
            layers_[index].configure(*wanted[index]);
        } else {
            layers_.emplace_back(*wanted[index], stage_->services.effects_rng.bits());
        }
    }
    stage_->nodes.redraw(slot_);
}

void EmitterPart::follow(std::shared_ptr<const assets::EmitterFile> file) {
    file_revision_ = file->revision;
    const bool was_removing = options_.removes_when_finished;
    configure(particles::options_from_file(*file));
    options_.removes_when_finished = was_removing;
    file_ = std::move(file);
}

void EmitterPart::take_changed_file() {
    try {
        follow(file_);
    } catch (const FileError& error) {
        warn("{} (the old version stays in use)", error.what());
    }
}

void EmitterPart::set_target(Node& node) {
    const Transform old_space = target_transform(1);
    target_ = node;
    last_target_transform_ = target_transform(1);
    const std::optional<Transform> into_new = last_target_transform_.inverse();
    if (into_new && old_space != last_target_transform_) change_space(*into_new * old_space);
}

// What has been left behind stays where it is seen when the emitter moves into the HUD or out of it.
void EmitterPart::follow_space() {
    if (is_in_hud_ == stage_->is_in_hud(slot_)) return;
    is_in_hud_ = !is_in_hud_;
    if (!target_) change_space(is_in_hud_ ? stage_->screen.world_to_screen() : stage_->screen.screen_to_world());
}

void EmitterPart::change_space(const Transform& change) {
    for (particles::Layer& layer : layers_) {
        if (layer.stays_behind()) layer.pool().transform(change);
    }
    for (Burst& burst : bursts_) {
        burst.placement = change * burst.placement;
    }
}

Ref<Node> EmitterPart::target() const {
    if (target_) return *target_;
    return stage_->is_in_hud(slot_) ? *stage_->screen.hud : stage_->node(root_slot);
}

Transform EmitterPart::target_transform(float blend) const {
    const Ref<Node> node = target();
    return node ? stage_->nodes.tree_transform(slot_of(*node), blend) : last_target_transform_;
}

Transform EmitterPart::placement(float blend) const {
    return target_transform(blend).inverse().value_or(Transform{}) * stage_->nodes.tree_transform(slot_, blend);
}

Transform EmitterPart::space_of(const particles::Layer& layer) const {
    if (!layer.stays_behind()) return stage_->world_transform(slot_);
    const Ref<Node> node = target();
    return node ? stage_->world_transform(slot_of(*node)) : last_target_transform_;
}

void EmitterPart::queue_burst(int count, Vec2 offset) {
    if (count > 0) bursts_.push_back({count, offset, placement(1)});
}

void EmitterPart::give_bursts(float age, Vec2 velocity) {
    for (const Burst& burst : bursts_) {
        layers_.front().burst(burst.count, age, {burst.placement, velocity}, burst.offset);
    }
    bursts_.clear();
}

// Waits for the first step, because a game places an emitter after it has added it.
void EmitterPart::start() {
    if (std::exchange(started_, true)) return;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        run_ahead(layer, std::max(options_.prewarm, layers_[layer].prewarm()));
    }
}

void EmitterPart::advance(Seconds time) {
    follow_space();
    start();
    give_bursts(0, {});
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        run_ahead(layer, time);
    }
    last_seconds_ = 0;
    stage_->nodes.redraw(slot_);
}

void EmitterPart::run_ahead(std::size_t layer, Seconds time) {
    const Seconds tick = stage_->services.tick_duration;
    const Seconds shown = std::min(time, layers_[layer].longest_life() + tick);
    if (shown <= Seconds{}) return;
    if (time > shown) layers_[layer].skip((time - shown).count(), emitting ? intensity : 0);

    const Transform here = placement(1);
    physics::Fields fields;
    if (Dynamics* bodies = stage_->system<Contacts>().dynamics) bodies->list_fields(fields);
    // The last step is always a tick's, as frames are drawn from within it.
    if (layers_[layer].can_leap() && (fields.empty() || layers_[layer].fields().empty()) && shown > tick) {
        run(layers_[layer], (shown - tick).count(), {here, here});
        return run(layers_[layer], tick.count(), {here, here});
    }
    const double steps = std::clamp(std::round(shown / tick), 1.0, most_steps_ahead);
    for (int done = 0; done < static_cast<int>(steps); ++done) {
        feel_fields(fields, layer, shown / steps);
        if (layer >= layers_.size()) return;
        run(layers_[layer], shown.count() / steps, {here, here});
    }
}

void EmitterPart::run(particles::Layer& layer, double seconds, const particles::Stride& stride) {
    if (static_cast<float>(seconds) > 0) layer.move(static_cast<float>(seconds));
    layer.emit(seconds, stride, intensity, emitting);
}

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

void EmitterPart::restart() {
    for (particles::Layer& layer : layers_) {
        layer.restart();
    }
    emitting = true;
    is_finishing_ = false;
    started_ = false;
}

void EmitterPart::clear() {
    for (particles::Layer& layer : layers_) {
        layer.clear();
    }
    bursts_.clear();
    stage_->nodes.redraw(slot_);
}

void EmitterPart::step(Seconds dt) {
    if (file_ && file_->revision != file_revision_) take_changed_file();
    dt = std::min(dt, Seconds{formats::limits::magnitude});  // past any lifetime, and the clocks stay precise
    const auto has_lanes = [](const particles::Layer& layer) { return layer.pool().used() > 0; };
    const bool was_changing = last_seconds_ > 0 && std::ranges::any_of(layers_, has_lanes);
    const int count_before = particle_count();
    last_seconds_ = static_cast<float>(dt.count());
    follow_space();

    particles::Stride stride;
    if (std::ranges::any_of(layers_, &particles::Layer::stays_behind)) {
        last_target_transform_ = target_transform(1);
        stride = {placement(0), placement(1)};
    }
    start();
    const Dynamics* bodies = stage_->system<Contacts>().dynamics;
    for (std::size_t layer = 0; bodies != nullptr && layer < layers_.size() && dt > Seconds{}; ++layer) {
        feel_fields(bodies->fields(), layer, dt);
    }
    for (particles::Layer& layer : layers_) {
        run(layer, dt.count(), stride);
    }
    give_bursts(last_seconds_, stride.velocity(dt.count()));

    const bool is_changing = last_seconds_ > 0 && std::ranges::any_of(layers_, has_lanes);
    if (was_changing || is_changing || particle_count() != count_before) stage_->nodes.redraw(slot_);
    if (dt > Seconds{}) report_finish();
}

void EmitterPart::report_finish() {
    if (!is_finished()) {
        reported_ = false;
        return;
    }
    if (!std::exchange(reported_, true) && on_finish) {
        on_finish();
        reported_ = is_finished();
    }
    if (options_.removes_when_finished && reported_) stage_->node(slot_).remove();
}

bool EmitterPart::is_finished() const {
    return particle_count() == 0 && bursts_.empty() &&
           !(emitting && std::ranges::any_of(layers_, &particles::Layer::has_more));
}

int EmitterPart::particle_count() const {
    int count = 0;
    for (const particles::Layer& layer : layers_) {
        count += layer.pool().alive();
    }
    return count;
}

std::vector<ParticleState> EmitterPart::living() const {
    // A huge scale or force takes a particle past the largest float, where it is said to stop as a node does.
    const auto in_range = [](Vec2 value) { return Vec2{kept_finite(value.x), kept_finite(value.y)}; };
    std::vector<ParticleState> all;
    all.reserve(particle_count());
    for (const particles::Layer& layer : layers_) {
        const Transform space = space_of(layer);
        for (const particles::ParticleBlock& block : layer.pool().blocks()) {
            for (std::size_t lane = 0; lane < particles::lane_count; ++lane) {
                if (!particles::is_alive(block.age[lane], block.lifetime[lane])) continue;
                all.push_back({in_range(space.apply({block.x[lane], block.y[lane]})),
                               in_range(space.apply_to_vector({block.velocity_x[lane], block.velocity_y[lane]})),
                               Seconds{block.age[lane]}, Seconds{block.lifetime[lane]}});
            }
        }
    }
    return all;
}

void EmitterPart::draw(Canvas& canvas) {
    particles::Showing showing{.opacity = canvas.opacity,
                               .seconds_back = last_seconds_ * (1 - canvas.blend),
                               .default_filter = stage_->scene().default_filter()};
    for (particles::Layer& layer : layers_) {
        if (layer.pool().used() == 0) continue;
        if (!layer.stays_behind()) {
            showing.to_world = canvas.transform;
        } else if (stage_->is_in_hud(slot_)) {
            // Only the canvas knows where the HUD is in this frame.
            showing.to_world = canvas.transform * placement(canvas.blend).inverse().value_or(Transform{});
        } else {
            showing.to_world = target_transform(canvas.blend);
            showing.to_world.origin += canvas.parallax_shift();
        }
        layer.draw(canvas.renderer, showing);
    }
}

void EmitterPart::hash_drawing(float blend, Hasher& hasher) const {
    for (const particles::Layer& layer : layers_) {
        if (layer.pool().used() == 0) continue;
        hasher.add(last_seconds_ * (1 - blend));
        if (layer.stays_behind()) hasher.add(placement(blend));
    }
}

void EmitterPart::hash(Hasher& hasher) const {
    hasher.add_word(particle_count());
    hasher.add_word(emitting ? 1 : 0);
}

void EmitterPart::describe(Inspection& show) const {
    show("particles", particle_count())("emitting", emitting);
}

}  // namespace puck::detail
