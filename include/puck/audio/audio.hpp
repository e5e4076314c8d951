#pragma once

#include <puck/core/time.hpp>

namespace puck {

namespace detail {
struct AudioAccess;
class VoiceTable;
}  // namespace detail

/// A group of voices with one volume. Every bus passes through `master`.
enum class AudioBus { effects, music, master };

/// In hertz: the cut-off at which a bus is not filtered.
inline constexpr float no_low_pass = 20'000;

/// The echoes of a room.
struct Reverb {
    /// From 0, which is none, to 1, where the echoes are about as loud as the sound.
    float amount = 0;
    /// The time in which they fall by 60 dB, from 0.1 to 20 seconds.
    Seconds decay = 1500ms;

    friend bool operator==(const Reverb&, const Reverb&) = default;
};

/// An App's mixing desk.
class Audio {
public:
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    /// A factor on the samples, zero or more. It starts at 1.
    float volume(AudioBus bus) const;
    void set_volume(AudioBus bus, float volume);

    /// A muted bus keeps its volume, and its voices run on unheard.
    bool is_muted(AudioBus bus) const;
    void set_muted(AudioBus bus, bool muted);

    /// Muffles a bus, by 12 dB an octave above `hertz`, which is from 20 to `no_low_pass`. A fade sweeps evenly through
    /// the octaves, in real time.
    float low_pass(AudioBus bus) const;
    void set_low_pass(AudioBus bus, float hertz, Seconds fade = {});

    /// Echoes that have begun ring on when the amount falls.
    Reverb reverb(AudioBus bus) const;
    void set_reverb(AudioBus bus, const Reverb& reverb);

    /// How many voices are heard at once: 1 to 256, at first 64. The paused and those out of earshot do not count. The
    /// least important gives way, which may be the newcomer: any other before music, then the lowest priority, the
    /// farthest outside the view, any other before a loop, the nearest its end. It ends, but a scene's music or a
    /// positional loop waits.
    int voice_limit() const;
    void set_voice_limit(int limit);
    int voice_count() const;

    /// Ends every voice on a bus. `AudioBus::master` ends them all.
    void stop(AudioBus bus);

private:
    friend detail::AudioAccess;
    explicit Audio(detail::VoiceTable& voices) : voices_{&voices} {}
    detail::VoiceTable* voices_;
};

}  // namespace puck
