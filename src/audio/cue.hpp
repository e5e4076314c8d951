#pragma once

// What the game's thread tells a Mix.

#include "audio/source.hpp"

#include <puck/audio/audio.hpp>
#include <puck/core/time.hpp>

#include <cstdint>

namespace puck::audio {

/// How long a sound takes to come or go where a cut would click.
inline constexpr Seconds declick_time = 10ms;

struct ChannelSettings {
    float gain = 1;
    /// Seconds of sound for each second heard.
    float rate = 1;
    float pan = 0;
    bool paused = false;

    friend bool operator==(const ChannelSettings&, const ChannelSettings&) = default;
};

struct BusSettings {
    float cutoff = no_low_pass;
    Reverb reverb{};
    /// Its voices are silent, and so must its echoes be.
    bool is_silent = false;

    friend bool operator==(const BusSettings&, const BusSettings&) = default;
};

struct Cue {
    enum class Kind {
        start,
        change,
        stop,
        /// The voice has run out by the ticks' count. A device lags the ticks, so its sound may still need a moment.
        finish,
        /// For a bus, and no voice.
        effects,
    };

    Kind kind = Kind::stop;
    std::uint64_t voice = 0;
    ChannelSettings settings{};
    /// How long the gain and the pan take to reach their settings. A start rises from silence.
    Seconds glide{};

    // Only for a start.
    Source source{};
    std::int64_t first_frame = 0;

    /// For a start, or for effects.
    AudioBus bus = AudioBus::effects;
    BusSettings bus_settings{};
};

}  // namespace puck::audio
