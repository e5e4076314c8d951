#pragma once

#include "input/access.hpp"
#include "tree/stage.hpp"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace puck::detail {

/// Has `was_released` tell a scene that was covered, or a node that was paused, of what it last saw down and has gone
/// up since. The nodes that ran meanwhile have seen that release, so a paused one gets it only within its own hooks.
class MissedReleases final : TreeListener {
public:
    explicit MissedReleases(Stage& stage);

    /// The scene has run its last tick before it is covered.
    void suspend();
    /// Before each tick of the scene, once the tick's events are in.
    void begin_tick();

    /// The node's on_update is left out of this tick.
    void skip(Slot slot) {
        if (slot < skipped_in_.size() && skipped_in_[slot] + 1 >= tick_) {
            skipped_in_[slot] = tick_;
        } else {
            begin_absence(slot);
        }
    }
    /// While none are, update() is no more than the node's on_update.
    bool are_any_owed() const { return !owed_.empty() || owed_to_scene_; }
    void update(Node& node, Seconds dt);
    /// For the scene's later hooks, which see what its on_update did.
    void call_scene(void (Scene::*hook)());

private:
    /// What was down at a node's last update. The nodes that stop in one tick share it.
    using Owed = std::shared_ptr<const ButtonList>;

    void begin_absence(Slot slot);
    Owed take(Slot slot);
    void on_presence_change(Slot slot) override;
    void on_releasing(std::span<const Slot> slots) override;

    Stage* stage_;
    ButtonList down_when_covered_;
    /// Counts the scene's ticks, from where no node's zero in `skipped_in_` is the tick before.
    std::uint64_t tick_ = 1;
    /// By slot.
    std::vector<std::uint64_t> skipped_in_;
    std::map<Slot, Owed> owed_;
    /// These two are for this tick alone.
    Owed owed_to_scene_;
    std::optional<Owed> down_before_;
};

}  // namespace puck::detail
