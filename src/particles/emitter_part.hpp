#pragma once

#include "particles/layer.hpp"
#include "physics/fields.hpp"
#include "tree/stage.hpp"

#include <puck/particles/emitter.hpp>

namespace puck::assets {
struct EmitterFile;
}

namespace puck::detail {

/// An Emitter's layers, in their scene.
class EmitterPart final : public Part {
public:
    EmitterPart(Stage& stage, Slot slot);

    const EmitterOptions& options() const { return options_; }
    void configure(const EmitterOptions& options);
    void set_removes_when_finished(bool removes) {
        options_.removes_when_finished = removes;
        is_finishing_ = false;
    }
    void finish() {
        emitting = false;
        options_.removes_when_finished = is_finishing_ = true;
    }
    /// Takes its options from a file, now and whenever that is reloaded.
    void follow(std::shared_ptr<const assets::EmitterFile> file);
    /// What has stayed behind keeps its place in the world.
    void set_target(Node& node);
    /// The scene or the HUD, unless one was given. False if that has been removed.
    Ref<Node> target() const;

    void queue_burst(int count, Vec2 offset);
    void advance(Seconds time);
    void restart();
    void clear();
    bool is_finished() const;
    int particle_count() const;
    std::vector<ParticleState> living() const;

    void step(Seconds dt) override;
    void draw(Canvas& canvas) override;
    void hash_drawing(float blend, Hasher& hasher) const override;
    void hash(Hasher& hasher) const override;
    void describe(Inspection& show) const override;

    bool emitting = true;
    float intensity = 1;
    SharedCallback<> on_finish;

private:
    struct Burst {
        int count = 0;
        Vec2 offset{};
        /// From the emitter's space to the target's.
        Transform placement{};
    };

    void follow_space();
    void change_space(const Transform& change);
    /// From the target's space to the tree's root.
    Transform target_transform(float blend) const;
    /// From the emitter's space to the target's.
    Transform placement(float blend) const;
    /// From a layer's space to the world's, at the end of the tick.
    Transform space_of(const particles::Layer& layer) const;
    void take_changed_file();
    void start();
    void feel_fields(const physics::Fields& fields, std::size_t layer, Seconds dt);
    void run(particles::Layer& layer, double seconds, const particles::Stride& stride);
    void run_ahead(std::size_t layer, Seconds time);
    void give_bursts(float age, Vec2 velocity);
    void report_finish();

    Stage* stage_;
    Slot slot_;
    EmitterOptions options_;
    /// Since finish(), which new options do not undo.
    bool is_finishing_ = false;
    std::shared_ptr<const assets::EmitterFile> file_;
    std::uint64_t file_revision_ = 0;
    std::vector<particles::Layer> layers_;
    std::vector<Burst> bursts_;
    /// Scratch space of feel_fields(), and whether it is in use.
    bool is_feeling_fields_ = false;
    std::vector<Vec2> field_positions_;
    std::vector<Vec2> field_velocities_;
    std::optional<Ref<Node>> target_;
    /// Stands in for a target that has been removed.
    Transform last_target_transform_;
    bool is_in_hud_ = stage_->is_in_hud(slot_);
    /// The length of the last step, which frames look back into.
    float last_seconds_ = 0;
    bool started_ = false;
    bool reported_ = false;
};

}  // namespace puck::detail
