#pragma once

// All that a game can observe of sound. It is computed from ticks alone and knows of no device.

#include "formats/sound/decoder.hpp"

#include <puck/audio/voice.hpp>
#include <puck/core/vec2.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace puck::audio {

inline constexpr int max_voice_limit = 256;
/// With those that are paused or out of earshot, which the limit does not count.
inline constexpr int max_kept_voices = 1024;
/// The most by which a voice is amplified.
inline constexpr float max_gain = 16;

/// What a voice knows of the node that it belongs to.
struct Owner {
    /// As given to Mixer::play. An orphan's is that of the node which it has been left to.
    std::uint64_t id = 0;
    /// Whether the voice needs `offset` and `view_size`.
    bool is_positional = false;
    /// Whether the voice plays to its end without the node.
    bool is_outlived = false;

    bool ended = false;
    bool paused = false;
    /// It is put away, to be used again as another.
    bool parked = false;
    /// Their product scales the rate and the fades. Zero pauses.
    float speed = 1;
    float time_scale = 1;
    /// The mixer only keeps these. An orphan's speed over that of the node which it has been left to, and whether it
    /// ignores that node's pause.
    float relative_speed = 1;
    bool ignores_pause = false;
    /// Where it last was in its world, unless that was on the screen.
    std::optional<Vec2> place{};
    /// From the middle of the view, along the view's axes, in the units of `view_size`.
    Vec2 offset{};
    Vec2 view_size{};
};

/// A value that moves to a target in a straight line.
struct Ramp {
    double value = 1;
    double target = 1;
    double seconds_left = 0;

    void move_to(double new_target, Seconds duration);
    void advance(double seconds);
};

/// What marks a voice as the music of scenes.
struct Tune {
    /// How many scenes have it. With none, it ends once it has given way.
    int scenes = 0;
    bool outlives_scene = false;
    /// The last scene to take it did not ask for it.
    bool is_inherited = false;
    /// The id of the last scene to ask for it. A newer scene has a higher one.
    std::uint32_t asker = 0;
};

struct VoiceState {
    /// Counts up from 1 and is never reused.
    std::uint64_t id = 0;
    Sound sound{};
    /// The version of it that `loop` and `position` are for. Only compared.
    const void* version = nullptr;
    /// As given, but for `pitch` and `pan`, which follow their setters.
    SoundOptions options{};
    /// Empty unless it loops.
    formats::FrameRange loop{};
    Owner owner{};
    Ramp volume{};
    /// Fades in and out, apart from the volume so that neither cancels the other.
    Ramp envelope{};
    std::optional<Tune> tune{};
    /// Falls to zero as a tune gives way to another, where it waits, and rises as it comes in.
    Ramp presence{};
    /// Seconds of ticks since it started or last jumped.
    double age = 0;
    /// Seconds into the sound.
    double position = 0;
    /// Counts jumps of the position, so that the output notices them.
    std::uint32_t seek_count = 0;
    bool paused = false;
    bool is_stopping = false;
    bool is_orphan = false;
    /// Until the tick ends, it is not known whether it can be heard, so it takes no other's place.
    bool is_pending = false;
    /// It has one of the places that the limits allow. Without one it runs on unheard.
    bool is_mixed = false;

    bool has_given_way() const { return presence.target == 0 && presence.value == 0; }
    /// Music that has come in, or is coming, and has not begun to go.
    bool is_leading_tune() const { return tune && !is_stopping && presence.target > 0 && presence.value > 0; }
    bool is_paused() const;
    /// By a pause, or by its owner's speed of zero. The time scale does not count: what a hit-stop holds goes on
    /// together in a moment.
    bool is_halted() const;
    /// By a pause, its own or its owner's, rather than by a speed of zero.
    bool is_suspended() const;
    /// The factor for its distance from the view.
    float falloff() const;
    bool can_be_heard() const { return !is_halted() && falloff() > 0; }
    /// Seconds of fade for each second of ticks.
    double speed() const;
    /// Seconds of sound for each second of ticks.
    double rate() const { return speed() * options.pitch; }
    /// With its place in the view.
    float heard_pan() const;
    bool has_run_out() const;
    bool has_faded_out() const {
        if (is_stopping && owner.parked && is_suspended()) return true;
        return (is_stopping && envelope.seconds_left == 0) || (has_given_way() && (is_stopping || tune->scenes == 0));
    }
};

struct BusState {
    float volume = 1;
    bool muted = false;
    /// In octaves from `no_low_pass`, and the hertz at which that ends.
    Ramp low_pass{0, 0};
    float last_cutoff = no_low_pass;
    Reverb reverb{};
    /// Whether it has ever been given either.
    bool has_effects = false;

    float cutoff() const;
    double gain() const { return muted ? 0 : volume; }
};

/// The frames that a voice would repeat, which may be none.
formats::FrameRange loop_of(const Sound& sound, const SoundOptions& options);

}  // namespace puck::audio

namespace puck::detail {

class VoiceTable {
public:
    /// Returns the new voice's id. The limit may have ended it already.
    std::uint64_t add(const Sound& sound, const SoundOptions& options, std::uint64_t owner, bool is_pending);
    /// Null once it has ended. Valid until a voice is added or ends.
    audio::VoiceState* find(std::uint64_t id);
    /// Oldest first.
    std::span<audio::VoiceState> all() { return voices_; }

    void stop(audio::VoiceState& voice, Seconds fade);
    void stop(AudioBus bus);
    /// Keeps only the count of ids, so that an old Voice stays ended.
    void reset() {
        VoiceTable fresh;
        fresh.last_id_ = last_id_;
        *this = std::move(fresh);
    }
    void seek(audio::VoiceState& voice, Seconds position);

    // As in Mixer.
    void follow_reloads();
    void hear_tune(const audio::VoiceState* heard, Seconds transition, Seconds fade);

    /// Ends, fades or frees the voices whose owners are marked as ended.
    void release_orphans();
    /// Once the owners are up to date: decides which voices are mixed in this tick.
    void choose_mixed();
    void advance_fades(Seconds dt);
    void advance_positions(Seconds dt);
    /// As Mixer::catch_up. With `jumps`, the output starts each voice again from its new position.
    void catch_up(Seconds lost, Seconds in_ticks, bool jumps);
    /// Ends the voices that have run or faded out.
    void remove_finished();

    audio::BusState& bus(AudioBus which);
    /// The product of a voice's volume, fades, fall-off, ducking and buses.
    float heard_gain(const audio::VoiceState& voice);
    /// With that of the master.
    double bus_gain(AudioBus which);

    int limit() const { return limit_; }
    void set_limit(int limit);

private:
    void enforce_limits();
    void advance_ducking(Seconds dt);

    std::vector<audio::VoiceState> voices_;
    std::array<audio::BusState, 3> buses_{};
    std::uint64_t last_id_ = 0;
    int limit_ = 64;
    /// The factor on the music.
    double ducking_ = 1;
};

/// Makes the public faces of a VoiceTable.
struct AudioAccess {
    static Audio make_audio(VoiceTable& voices) { return Audio{voices}; }

    static Voice make_voice(const std::shared_ptr<VoiceTable>& voices, std::uint64_t id) {
        Voice voice;
        voice.voices_ = voices;
        voice.id_ = id;
        return voice;
    }

    /// As VoiceTable::find.
    static audio::VoiceState* find(const Voice& voice);
};

}  // namespace puck::detail
