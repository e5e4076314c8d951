#pragma once

// What an App knows of the inspector. That is a module above this one, and only a developer's build links it.

#include "app/command_line.hpp"
#include "gfx/renderer.hpp"
#include "input/event.hpp"

#include <puck/app/app.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace puck::detail {

/// How run_game() has an App start, beyond its options.
struct Launch {
    /// Keeps the run's input in memory, to rewind with.
    bool keeps_history = false;
    /// The replay is unchecked, and is where the player goes on from. The options' window size is the real one.
    bool is_resumed = false;
    std::optional<Vec2> window_position{};
};

}  // namespace puck::detail

namespace puck::app {

class Inspector {
public:
    virtual ~Inspector() = default;

    /// While it is, it draws the frames, and only the window's closing or `max_ticks` ends the run.
    virtual bool is_shown() const = 0;
    /// Outside the game's code: does what the developer has asked for since the last frame.
    virtual void begin_frame() = 0;
    /// Takes its own out of the window's events, and moves the rest to the game's picture. Returns that picture's size.
    /// All is in pixels.
    virtual Vec2 take_events(std::vector<input::Event>& events) = 0;
    /// The whole frame, with the game in it.
    virtual void draw(gfx::Renderer& renderer) = 0;
    virtual void on_tick() = 0;
    /// From inside a handler of that error. It may throw it on.
    virtual void on_error(const std::exception& error) = 0;
    /// Keeps the run so far in a file, and returns the flags that open it a second before its end.
    virtual std::string save_run(const std::string& path) = 0;

    /// Ticks to one of the clock's. Zero holds the game still.
    double pace = 1;
    /// Where a number is being typed, in pixels.
    std::optional<Rect> text_area;
};

struct InspectorModule {
    /// Applies its flags to the options.
    detail::Launch (*prepare)(AppOptions& options, const CommandLine& line);
    /// Before the first scene. `start` is called again for each rewind.
    void (*attach)(App& app, const CommandLine& line, const std::function<void(App&)>& start);
};

/// Null unless the program is linked with it.
extern const InspectorModule* inspector_module;

}  // namespace puck::app
