#pragma once

#include <puck/app/options.hpp>
#include <puck/core/error.hpp>
#include <puck/formats/image.hpp>
#include <puck/input/input_driver.hpp>
#include <puck/scene/app_window.hpp>
#include <puck/scene/director.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace puck {

class Languages;

namespace detail {
struct Launch;
struct RunLoop;
}  // namespace detail

/// A replay has gone differently from its recording.
class ReplayError : public Error {
public:
    ReplayError(const std::string& message, std::int64_t tick) : Error{message}, tick_{tick} {}

    /// The first tick that was seen to differ, counting from 1. The message says if an earlier one may have.
    std::int64_t tick() const { return tick_; }

private:
    std::int64_t tick_;
};

/// What `--stats` shows. Rates and times are means over the last half second, and come from the wall clock: a game
/// that acts on them does not replay.
struct AppStats {
    double frames_per_second = 0;
    /// In the running scene.
    int nodes = 0;
    /// In the last frame drawn.
    int draw_calls = 0;
    int quads = 0;
    /// For one tick. `update` has timers and constraints too.
    Seconds update{};
    Seconds actions{};
    Seconds physics{};
    Seconds contacts{};
    /// For one frame, on the processor.
    Seconds draw{};
};

/// One game: its window, clock, scenes, assets and sound. Several can live in one process, each used by one thread.
/// run_game() makes one for a program; a test makes its own.
///
/// The calls that start, tick, draw or reload throw Error from inside the game's own constructors, hooks and callbacks.
class App {
public:
    explicit App(AppOptions options = {});
    /// For run_game().
    App(AppOptions options, const detail::Launch& launch);
    /// Stops the scenes and saves the Store.
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Starts a scene at once, in place of any before.
    template <std::derived_from<Scene> T = Scene, class... Args>
    Ref<T> start(Args&&... args) {
        Ref<T> scene;
        start_scene(
            [&](detail::Stage& stage) { scene = detail::construct_scene<T>(stage, std::forward<Args>(args)...); });
        return scene;
    }

    /// Runs one tick and draws nothing.
    void tick();
    /// Runs the ticks that fit `time`, at most 30 days. What is left over counts towards the next call.
    void advance(Seconds time);
    /// Draws one frame.
    void render();
    /// Draws one frame and returns its pixels.
    Image screenshot();

    /// Plays until is_running() is false. Headless, it ticks as fast as it can and draws nothing. In a browser, with a
    /// window, it hands the frames to the page and never returns.
    void run();
    /// For a host's own loop: takes the window's events, runs the ticks that are due by the clock, and draws the
    /// moment between the last two. After a stall it skips time, rather than run more than a tenth of a second of
    /// ticks. Returns is_running().
    bool frame();
    /// The same, by the host's clock: `elapsed` is the time since the frame before.
    bool frame(Seconds elapsed);
    /// False once the window is closed, Director::quit is called, `max_ticks` have run or a replay is at its end.
    bool is_running() const;

    Director& director();
    InputDriver& input();
    Assets& assets();
    Audio& audio();
    Store& store();
    Languages& languages();
    AppWindow& window();

    std::uint64_t seed() const;
    /// How many ticks have run.
    std::int64_t ticks() const;
    /// A hash of the game's state: equal for two runs that went the same way. Costs a visit to each node.
    std::uint64_t state_hash() const;
    /// What `--dump` writes: JSON with `tick`, `scene`, `state_hash`, `nodes` and all else that the hash covers.
    std::string dump() const;
    AppStats stats() const;

    /// Changes the window's size, or headless the screenshots'. Scenes hear of it in the next tick.
    void resize(Vec2 window_size);
    /// Reloads now what AppOptions::watch would, and returns how many things that was. A file that does not load gives
    /// a warning, and its old version stays.
    int reload_changed();
    /// The overlays of `--stats` and `--show-colliders`.
    bool shows_stats() const;
    void set_shows_stats(bool shows);
    bool shows_colliders() const;
    void set_shows_colliders(bool shows);

    /// Headless: from now on, mixes each tick's sound and keeps it.
    void capture_sound();
    /// What was mixed since the last call: 48,000 frames a second, left before right.
    std::vector<float> take_sound();

private:
    friend struct detail::RunLoop;
    struct State;

    void start_scene(const detail::SceneFactory& factory);

    std::unique_ptr<State> state_;
};

}  // namespace puck
