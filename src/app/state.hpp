#pragma once

#include "app/display.hpp"
#include "app/inspector.hpp"
#include "app/meter.hpp"
#include "app/overlay.hpp"
#include "app/replay_driver.hpp"
#include "app/simulation.hpp"
#include "assets/watcher.hpp"
#include "audio/mixer.hpp"
#include "text/glyph_cache.hpp"

#include <puck/app/app.hpp>
#include <puck/assets/assets.hpp>
#include <puck/input/input.hpp>
#include <puck/platform/store.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace puck {

struct App::State {
    State(AppOptions given, const detail::Launch& launch);

    /// The one way from an App's calls into the game's code. From inside that code it refuses `call`, with an Error;
    /// in a destructor, where that would end the program, with a line in the log.
    template <class Body>
    void enter(const char* call, const Body& body) {
        run_guarded(call, std::cref(body));  // a reference takes no memory from the heap
    }
    void run_guarded(const char* call, const std::function<void()>& body);
    /// Whether enter() would go ahead.
    bool admits(const char* call) const;

    /// Drops the simulation and makes it anew, with no scene, as the App's constructor left it. The window, assets and
    /// sound device stay, and so do references to the input, director and window. The tape goes back to its
    /// start. So that no real save goes back in time, saves are throwaway from then on.
    void restart();
    void begin_simulation();

    bool is_running() const;
    /// Whether the game has not quit, run its ticks or come to its replay's end.
    bool has_ticks_left() const;
    bool is_inspected() const { return inspector && inspector->is_shown(); }
    void tick(App& app);
    /// Makes an input::Edit, and records it.
    void edit(const input::Event& change);
    /// Draws a frame, and leaves it to be read or shown.
    void draw();
    /// The scenes and their overlays, into the current target of `output` pixels.
    void draw_game(gfx::Renderer& renderer, Vec2 output);
    void show();
    void render();
    AppStats stats() const;
    /// Ends the scenes, and returns whether the store could be saved.
    bool shut_down();

    // The window (window_events.cpp).

    /// Passes on what the game has asked of the window, and queues what has happened to it since the last call.
    void take_window_events();
    void apply_window_requests(platform::Window& window);
    void poll_window(platform::Window& window);
    void queue_window_changes();
    /// For ticks that have been run again: the window stays as the player has it.
    void drop_window_requests();

    // The loop (loop.cpp).

    bool is_paused() const;
    /// Takes events and runs the ticks that `elapsed` makes due.
    void catch_up(App& app, Seconds elapsed);
    void queue_stall(Seconds lost);
    Seconds read_clock();
    /// catch_up() as the game's code. An inspector that is shown gets what it throws.
    void run_ticks(App& app, Seconds elapsed);
    /// One turn of run(), without the wait: a frame, or a tick when headless.
    void run_once(App& app);

    // Assets (files.cpp).

    void queue_load_progress();
    /// Once a frame. Lets preloading go on and, under `watch`, looks at the files if it is time to.
    void tend_files();
    int reload_files(bool only_settled);
    void watch_tuning();
    /// Takes the file's text if it has changed. Throws FileError, and takes nothing, if the game cannot use it.
    void read_tuning_file();
    /// Gives the game what the tuning file holds, if it has something else.
    void follow_tuning_file();

    app::ReplayDriver replays;
    /// With a replay's settings and the defaults filled in.
    AppOptions options;
    Assets assets;
    std::unique_ptr<Store> store;
    app::Display display;
    audio::Mixer mixer;
    text::GlyphCache glyphs;
    app::Meter meter;
    app::Overlay overlay;
    /// What each simulation starts with.
    bool is_resumed;
    std::string first_save;
    Vec2 first_window_size;
    std::string first_tuning;
    struct TuningFile {
        std::string path;
        /// As it was last read or written, and with what the inspector has yet to write.
        std::string stored;
        std::string text;
        assets::Watch watch;
    } tuning_file;
    detail::Spectator spectator;
    /// Never empty.
    std::optional<app::Simulation> game;

    /// Holds this once the game's own code has destroyed the App, until that code returns.
    std::unique_ptr<State> orphaned;
    bool is_closed = false;
    /// Where a frame lies between the last two ticks.
    float blend = 1;
    /// The time, in ticks, that advance() and frame() have been given and have not yet run.
    double advance_remainder = 0;
    double frame_remainder = 0;
    std::optional<Seconds> last_frame_time;
    /// Whether the ticks stood still at the end of that frame, or have since.
    bool has_stood_still = false;
    /// How long the last frame's ticks took. Zero when headless, where no run depends on the clock.
    Seconds time_in_ticks{};
    Seconds time_since_save{};
    Seconds next_watch_time{};
    /// Since the last frame of run().
    bool has_reloaded = false;
    /// Whether nothing moved in that frame.
    bool was_still = false;

    std::vector<input::Event> window_events;
    /// The window as the game has been, or will be, told that it is.
    struct Told {
        Vec2 size;
        bool full_screen = false;
        bool vsync = true;
        input::SafeInsets safe_insets{};
    } told;

    /// Null unless run_game() has attached one.
    std::unique_ptr<app::Inspector> inspector;
};

}  // namespace puck
