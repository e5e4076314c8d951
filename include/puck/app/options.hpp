#pragma once

#include <puck/core/vec2.hpp>
#include <puck/input/keys.hpp>
#include <puck/scene/scale_mode.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace puck {

class App;

/// How App::run paces its frames. For a fourth way, call App::frame from a loop of your own.
enum class LoopMode {
    display,  ///< A frame for each refresh of the display.
    timer,    ///< Sleeps between frames, up to `frame_cap` a second, and draws none while nothing changes.
    free,     ///< As many frames as the machine can draw.
};

struct AppOptions {
    /// For the window and, unless `save_folder` is given, for the folder that holds the game's saves.
    std::string title = "Puck";
    /// Of each scene, in points.
    Vec2 size{800, 600};
    /// The folder of the game's files; see Assets. With puck_add_game() in CMake there is no need for it.
    std::string assets{};
    /// No window and no sound device, and a throwaway Store. It draws only when asked to, by the same code.
    bool headless = false;
    /// If not given: 0 when headless, and otherwise a new one each time.
    std::optional<std::uint64_t> seed{};
    /// Ticks a second, from 1 to 1000.
    int tick_rate = 60;

    ScaleMode scale_mode = ScaleMode::aspect_fit;
    /// Of the window, or of headless screenshots; `size` if not given.
    Vec2 window_size{};
    bool resizable = true;
    bool full_screen = false;
    /// Headless: the pixels to a point of the imagined display. 2 is HiDPI.
    float pixel_ratio = 1;

    LoopMode loop = LoopMode::display;
    /// The most frames a second under LoopMode::timer.
    int frame_cap = 60;
    /// Stops ticks and sound while another window has the keyboard. Not in a run that nobody need attend: one with
    /// `max_ticks`, `replay` or `autoplay`.
    bool pause_on_lost_focus = true;
    /// Ends run() once this many ticks have run.
    std::optional<std::int64_t> max_ticks{};

    /// A file to save the run's input to, as it happens.
    std::string record{};
    /// A file to take the seed, the starting save and all input from. A tick that ends differently throws ReplayError,
    /// unless another release of Puck recorded it: then the first such tick gives a warning.
    std::string replay{};
    /// Has `record` hash the whole state after every tick, and not only as often as costs little.
    bool hash_every_tick = false;

    bool show_stats = false;
    bool show_colliders = false;

    /// Plays the game through App::input(), and is called before each tick while `autoplay` is on. A replay runs
    /// without it, so it must not change the game or draw on its rng().
    std::function<void(App&)> bot{};
    /// Every Store is then a throwaway copy of the player's.
    bool autoplay = false;

    /// Reloads assets when their files change. A replay ignores it.
    bool watch = false;

    /// The name of the folder that holds the game's saves; `title` if it is empty. Give it, and a game keeps its saves
    /// when its title is changed or translated.
    std::string save_folder{};

    /// The name of an asset with more gamepad layouts, in the format of SDL's `gamecontrollerdb.txt`.
    std::string pad_mappings{};

    /// What Director::can_quit() and, at first, Input::prefers_touch() say. In a browser run_game() sets both; set
    /// them yourself to try a phone's controls in a test. A replay has its recording's.
    bool can_quit = true;
    bool touch_first = false;

    /// Stands in for the system's language, such as "zh-CN", or for several with commas between them. A headless App
    /// has none otherwise, and a replay has its recording's.
    std::string language{};

    /// Opens and closes the inspector of a developer's build, whose game does not get this key.
    Key inspector_key = Key::f12;
};

}  // namespace puck
