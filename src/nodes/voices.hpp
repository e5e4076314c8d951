#pragma once

#include "tree/stage.hpp"

namespace puck::detail {

/// Keeps the sounds that a scene's nodes have started in step with those nodes.
class Voices final : TreeListener {
public:
    explicit Voices(Stage& stage) : stage_{&stage} { stage.listen(*this); }

    Voice play(Slot slot, const Sound& sound, const SoundOptions& options);
    /// Oldest first.
    std::vector<Voice> of(Slot slot) const;
    /// Once a tick: tells the mixer how the voices should run.
    void update(bool suspended);
    /// At a change of scene, for the outgoing scene and then for the incoming one.
    void let_music_go(Seconds transition);
    void bring_music_in(Seconds transition);

    /// The scene's own.
    Voice music;
    /// What the scene last gave to play_music.
    Seconds music_fade{};

private:
    /// What the mixer knows a node by.
    std::uint64_t owner_id(Slot slot) const { return std::uint64_t{stage_->id()} << 32 | slot; }
    /// Tells a node's voices its place and speed now, which are their last if it ends within the tick.
    void brief(Slot slot);
    void on_removed(Slot slot) override;

    Stage* stage_;
    /// Covered by another scene, as the voices last heard.
    bool is_suspended_ = false;
};

}  // namespace puck::detail
