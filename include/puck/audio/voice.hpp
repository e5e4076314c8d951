#pragma once

#include <puck/audio/audio.hpp>
#include <puck/audio/sound.hpp>
#include <puck/core/time.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace puck {

/// How to play a sound.
struct SoundOptions {
    /// A factor on the samples, zero or more.
    float volume = 1;
    /// A factor on the rate, above zero: 2 is an octave up and half as long.
    float pitch = 1;
    /// From -1 (left) to 1 (right). At 0 a mono sound is shared between the two speakers, 4.5 dB down in each.
    float pan = 0;
    /// Repeats without a gap.
    bool loop = false;
    /// The part that a loop repeats, to the nearest sample. What comes before it is an intro. With neither, it is the
    /// part that the file marks; with one, the other is the sound's own start or end.
    std::optional<Seconds> loop_start{};
    std::optional<Seconds> loop_end{};
    AudioBus bus = AudioBus::effects;
    /// Higher is more important. See Audio::voice_limit.
    int priority = 0;
    /// How many of this sound are heard at once, or 0 for any. The farthest outside the view, or the oldest, gives way.
    int max_voices = 0;
    /// A factor from 0 to 1 on the music while this is heard. The music falls within 0.1 s, and is back within 0.5 s.
    float ducks_music_to = 1;
    /// The time that it takes to rise from silence.
    Seconds fade_in{};
    /// The time that it takes to die away once its node has ended.
    Seconds fade_out{};
    /// Pans with its node's place in the view. Outside the view it falls off, to silence one view's size away.
    bool positional = false;
    /// Where in the sound to begin.
    Seconds start{};
    /// Plays to its end though its node ends or is made inactive first, as an explosion should. A loop cannot.
    bool outlives_node = false;
    /// Keeps playing while its node is paused.
    bool ignores_pause = false;
    /// Keeps its rate whatever its node's speed.
    bool ignores_speed = false;
};

/// One playing of a sound. Dropping the handle does not stop it, and the handle is safe to keep after its sound, node
/// or App has ended: then it ignores commands and its getters give zero.
///
/// All that it reports is counted in ticks, so it is the same with or without a sound device. Changes are heard from
/// the end of the tick.
class Voice {
public:
    /// A voice that has ended.
    Voice() = default;

    /// Ends it, after fading out if `fade` is given. To cross-fade, start another with the same `fade_in`.
    void stop(Seconds fade = {}) const;
    void pause() const;
    void resume() const;

    /// Exactly one of these three is true. A voice is paused by pause(), or from the tick's end by its node.
    bool is_playing() const;
    bool is_paused() const;
    bool has_ended() const;

    float volume() const;
    /// Also cancels fade_to.
    void set_volume(float volume) const;
    /// Moves the volume in a straight line. A voice that fades to zero plays on.
    void fade_to(float volume, Seconds duration) const;

    float pitch() const;
    void set_pitch(float pitch) const;

    float pan() const;
    void set_pan(float pan) const;

    /// How far into the sound it is. A loop comes round to its loop_start.
    Seconds position() const;
    /// Past its end, a loop wraps and any other voice ends.
    void seek(Seconds position) const;

    Sound sound() const;

private:
    friend detail::AudioAccess;
    std::weak_ptr<detail::VoiceTable> voices_;
    std::uint64_t id_ = 0;
};

}  // namespace puck
