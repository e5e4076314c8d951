#pragma once

#include "app/run_loop.hpp"
#include "app/state.hpp"
#include "inspector/fingerprints.hpp"
#include "inspector/real_devices.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace puck::inspector {

using AppState = detail::RunLoop::State;

/// Takes a game to any tick of its run, by starting it again and giving it the same input in silence. The App must keep
/// its history. The calls that change the game are for outside its code, and throw what it throws.
class Timeline {
public:
    /// `start` starts the first scene.
    Timeline(App& app, std::function<void(App&)> start);

    /// One that has thrown counts, as it has changed the game.
    std::int64_t tick() const { return static_cast<std::int64_t>(state_->replays.ticks_begun()); }
    /// The last tick for which there is input.
    std::int64_t length() const { return static_cast<std::int64_t>(state_->replays.tape_length()); }
    /// Whether the player has the controls. A rewind or a replay takes them until take_over().
    bool is_live() const { return is_live_; }
    /// Whether the player has had them at any time, so that the run is more than a replay's beginning.
    bool was_live() const { return was_live_; }
    bool has_real_saves() const { return has_real_saves_; }

    /// Only sets the goal. A tick that has passed means a new start.
    void seek(std::int64_t tick);
    bool is_about_to_restart() const { return must_restart_; }
    std::optional<std::int64_t> goal() const { return goal_; }
    /// Works towards the goal for about this long.
    void seek_on(Seconds time);
    void give_up_seeking() { goal_.reset(); }
    /// One tick. At the end of the tape it takes over first.
    void step();

    /// Forgets what came after this tick, and gives the game the player's real devices, window and tuning file.
    void take_over();
    /// Makes an input::Edit, which takes over.
    void edit(const input::Event& change);

    /// After each tick.
    void observe();
    /// Empty unless the game has gone differently when it was run again.
    std::string divergence() const;

    RealDevices devices;

private:
    void restart();

    App* app_;
    AppState* state_;
    std::function<void(App&)> start_;
    Fingerprints fingerprints_;
    std::optional<std::int64_t> goal_;
    bool must_restart_ = false;
    bool is_live_;
    bool was_live_ = is_live_;
    bool has_real_saves_;
};

}  // namespace puck::inspector
