#pragma once

#include "audio/voice_table.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace puck::audio {

class Device;
class Mix;
class Playback;

/// Captured sound is stereo at this many frames a second, left before right.
inline constexpr int capture_rate = 48'000;

enum class Output {
    none,    ///< Headless: nothing is mixed until capture is switched on.
    device,  ///< The system's default. While there is none, silence after one warning, until one can be opened.
};

/// Throws Error for options that Mixer::play would refuse, for callers that keep them for later.
void require_valid(const SoundOptions& options);
/// The same, and for what depends on the sound.
void require_playable(const Sound& sound, const SoundOptions& options);

/// One App's sound. Each tick, call update_owners and then advance. Use it from one thread at a time.
class Mixer {
public:
    explicit Mixer(Output output);
    /// Headless if `device` is null.
    explicit Mixer(std::unique_ptr<Device> device);
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    Audio& audio() { return audio_; }

    /// The voice is first heard in the next advance. `owner` means nothing to the mixer. The limits
    /// apply at once, or to a pending voice in that advance, when its owner has been updated.
    Voice play(const Sound& sound, const SoundOptions& options = {}, std::uint64_t owner = 0, bool is_pending = false);

    /// Calls `update(Owner&)` for each voice that still has an owner. What it leaves alone keeps its last value, so
    /// several scenes can each update their own. It must not start or stop voices.
    template <class Update>
    void update_owners(const Update& update) {
        for (VoiceState& voice : voices_->all()) {
            if (!voice.is_orphan) update(voice.owner);
        }
        voices_->release_orphans();
    }

    /// The same for the voices that play on after their owners.
    template <class Update>
    void update_orphans(const Update& update) {
        for (VoiceState& voice : voices_->all()) {
            if (voice.is_orphan) update(voice.owner);
        }
        voices_->release_orphans();
    }

    /// Makes one tune, or none, the music. The others die away, and then wait or end. Where two cross, they take the
    /// longer of the times.
    void hear_tune(const VoiceState* heard, Seconds transition, Seconds fade) {
        voices_->hear_tune(heard, transition, fade);
    }

    /// The music of this sound that outlives its scene and has not been stopped, if there is any.
    Voice find_lasting_tune(const Sound& sound);

    /// Replaces the contents of `found` with an owner's voices, oldest first.
    void find_voices(std::uint64_t owner, std::vector<Voice>& found);

    /// Sends the tick's changes to the output and moves every voice on by `dt`.
    void advance(Seconds dt);

    /// After sounds have been reloaded: their voices go on from the same place in the new ones.
    void follow_reloads() { voices_->follow_reloads(); }
    /// Ends every voice, and puts the buses and the limit back as they began.
    void reset() { voices_->reset(); }

    /// Moves the voices on by time that was heard and got no ticks. Those that the last frame started were not yet
    /// heard during the `in_ticks` of it.
    void catch_up(Seconds lost, Seconds in_ticks);

    /// Silences the output and holds its place, as for lost focus. A game cannot tell: if ticks go on, so do
    /// the voices, and they are heard again from where they have got to.
    void set_suspended(bool suspended);
    bool is_suspended() const { return suspended_; }

    /// While on, each advance appends exactly its `dt` of mixed samples. Throws Error unless the output is `none`.
    void set_capture(bool on);
    /// The samples captured since the last call.
    std::vector<float> take_samples();

    /// Whether a device was playing in the last tick. For diagnostics: a game must not depend on it.
    bool has_device() const { return is_device_playing_; }

private:
    /// Notes a device that has been lost or found.
    void poll_device();
    void send_cues();
    void capture(Seconds dt);

    std::shared_ptr<detail::VoiceTable> voices_;
    Audio audio_;
    std::unique_ptr<Playback> playback_;
    bool suspended_ = false;

    std::unique_ptr<Device> device_;
    bool is_device_playing_ = false;
    bool has_warned_of_silence_ = false;

    /// Only while capture is on.
    std::unique_ptr<Mix> capture_;
    std::vector<float> captured_;
    /// The part of a frame by which the capture is behind the ticks.
    double frames_owed_ = 0;
};

}  // namespace puck::audio
