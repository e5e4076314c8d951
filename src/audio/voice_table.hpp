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
/// The most by which a voice is amplified.
inline constexpr float max_gain = 16;

/// What a voice knows of the node that it belongs to.
struct Owner {
    /// As given to Mixer::play.
    std::uint64_t id = 0;
    /// Whether the voice needs `offset` and `view_size`.
    bool is_positional = false;

    bool ended = false;
    bool paused = false;
    /// Their product scales the rate and the fades. Zero pauses.
    float speed = 1;
    float time_scale = 1;
    /// Where it last was in its world, unless that was on the screen. The mixer only keeps it.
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
    /// Falls to zero as a scene's music gives way to that of the next scene, and rises as it comes in.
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

    /// Until it has given way, it is heard though its scene is covered or has ended.
    bool is_giving_way() const { return presence.target == 0 && presence.value > 0; }
    bool is_paused() const;
    /// By a pause, its own or its owner's, rather than by a speed of zero.
    bool is_suspended() const;
    /// Seconds of fade for each second of ticks.
    double speed() const;
    /// Seconds of sound for each second of ticks.
    double rate() const { return speed() * options.pitch; }
    /// With its place in the view.
    float heard_pan() const;
    bool has_run_out() const;
    bool has_faded_out() const {
        return (is_stopping && envelope.seconds_left == 0) || (is_orphan && presence.value == 0);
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
    std::uint64_t add(const Sound& sound, const SoundOptions& options, std::uint64_t owner);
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
    void let_music_go(std::uint64_t owner, Seconds time);
    void bring_music_in(std::uint64_t owner, Seconds transition, Seconds fade);

    /// Ends, fades or frees the voices whose owners are marked as ended.
    void release_orphans();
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
    void make_room_among(const Sound& sound, int max_voices);
    void enforce_limit();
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
};

}  // namespace puck::detail
