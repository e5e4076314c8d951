#pragma once

#include <puck/audio/voice.hpp>
#include <puck/core/rng.hpp>
#include <puck/core/time.hpp>
#include <puck/core/transform.hpp>
#include <puck/scene/scale_mode.hpp>

#include "tree/window_settings.hpp"

#include <cstdint>
#include <functional>
#include <string>

namespace puck {
class Assets;
class Director;
class Input;
class Languages;
class Node;
class Store;
}  // namespace puck

namespace puck::assets {
class Tuning;
}

namespace puck::audio {
class Mixer;
}

namespace puck::gfx {
class Renderer;
}

namespace puck::text {
class GlyphCache;
}

namespace puck::detail {

/// How the inspector watches a game. None of it changes a run.
struct Spectator {
    /// A free camera: moves the world within each view, in screen space.
    Transform look{};
    /// Hears each contact begin and end, before its handlers do.
    std::function<void(const Node& a, const Node& b, bool begins)> on_contact{};
};

/// What an App owns and lends to each simulation that it runs.
struct Resources {
    Assets* assets = nullptr;
    audio::Mixer* mixer = nullptr;
    Store* store = nullptr;
    text::GlyphCache* glyphs = nullptr;
    const Spectator* spectator = nullptr;
    /// For drawing between frames. A headless App makes its GL context at the first call.
    std::function<gfx::Renderer&()> renderer{};
};

/// What the scenes of one simulation share. All that this points to outlives them.
struct Services : Resources {
    explicit Services(const Resources& resources) : Resources{resources} {}

    /// What a tick is in a scene.
    double tick_seconds() const { return tick_duration.count() * time_scale; }

    Input* input = nullptr;
    Director* director = nullptr;
    Languages* languages = nullptr;
    assets::Tuning* tuning = nullptr;

    Rng rng{};
    /// For particles, so that they leave the game's numbers alone.
    Rng effects_rng{};

    Seconds tick_duration{1.0 / 60};
    /// How many ticks have ended.
    std::int64_t ticks = 0;
    float time_scale = 1;

    /// What a new scene starts with.
    Vec2 scene_size{};
    ScaleMode scale_mode = ScaleMode::aspect_fit;
    /// In points. It changes only through an input event, so that a replay sees the same.
    Vec2 window_size{};

    /// Music that no scene owns.
    Voice lasting_music{};

    bool quit = false;
    bool can_quit = true;
    WindowSettings window{window_size};
    /// For the clipboard. The App takes it before the next frame, if it has a window.
    std::string copied_text{};

    std::uint64_t next_node_id = 1;
    std::uint32_t next_stage_id = 1;

    /// How many calls into the game's code are under way, one within another. While any is, the App refuses to
    /// start, tick or draw, which would destroy or rearrange what the caller stands on.
    int game_calls = 0;
    /// One of them is a destructor, which an exception must not leave.
    bool is_in_destructor = false;
};

/// Moments this close are the same, so that sixty sixtieths make a second.
inline constexpr double time_tolerance = 1e-6;

}  // namespace puck::detail
