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
    /// Before the scene hears that it is on top again.
    void uncover();

private:
    /// What the mixer knows a node by.
    std::uint64_t owner_id(Slot slot) const { return std::uint64_t{stage_->id()} << 32 | slot; }
    /// Lets go on what a pause of this node, or with `no_slot` of any, holds no longer. That cannot wait for update(),
    /// as a voice that is stopped in a pause has no fade.
    void release_pause(Slot slot);
    /// Tells a node's voices its place and speed now, which are their last if it ends within the tick.
    void brief(Slot slot);
    /// Lets go of a removed node's voices, or of those that outlive a parked one. Those that play on are left to the
    /// nearest ancestor that is neither, whose pause and speed they follow.
    void bequeath(Slot slot);
    void on_removed(Slot slot) override;
    void on_presence_change(Slot slot) override;

    Stage* stage_;
    /// They have played a sound while parked, and may yet be placed and used again in this tick.
    std::vector<Slot> parked_players_;
    /// Covered by another scene, as the voices last heard.
    bool is_suspended_ = false;
    /// From when it comes or is uncovered until the next update.
    bool is_new_ = true;
};

}  // namespace puck::detail
