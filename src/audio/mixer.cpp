#include "audio/mixer.hpp"

#include "audio/device.hpp"
#include "audio/mix.hpp"
#include "audio/playback.hpp"
#include "core/format.hpp"
#include "core/require.hpp"

#include <cmath>
#include <utility>

namespace puck::audio {

void require_valid(const SoundOptions& options) {
    require_not_negative(options.volume, "SoundOptions: the volume");
    require_positive(options.pitch, "SoundOptions: the pitch");
    require_within(options.pan, -1, 1, "SoundOptions: the pan");
    require_within(static_cast<int>(options.bus), 0, static_cast<int>(AudioBus::master), "SoundOptions: the bus");
    require_not_negative(options.fade_in, "SoundOptions: fade_in");
    require_not_negative(options.fade_out, "SoundOptions: fade_out");
    require_not_negative(options.start, "SoundOptions: the start");
    if (options.loop && options.outlives_node) fail("SoundOptions: a loop that outlives its node would never end");
    require_not_negative(options.loop_start.value_or(Seconds{}), "SoundOptions: loop_start");
    require_not_negative(options.loop_end.value_or(Seconds{}), "SoundOptions: loop_end");
    if (!options.loop && (options.loop_start || options.loop_end)) fail("SoundOptions: loop points need `loop`");
    require_not_negative(options.max_voices, "SoundOptions: max_voices");
    require_within(options.ducks_music_to, 0, 1, "SoundOptions: ducks_music_to");
}

void require_playable(const Sound& sound, const SoundOptions& options) {
    if (!sound) fail("play_sound: the Sound is empty");
    require_valid(options);
    if (options.loop && loop_of(sound, options).empty()) {
        fail("SoundOptions: a loop from {} s to {} s holds nothing of a sound of {} s",
             options.loop_start.value_or(Seconds{}).count(), options.loop_end.value_or(sound.duration()).count(),
             sound.duration().count());
    }
}

Mixer::Mixer(Output output) : Mixer{output == Output::device ? Device::open_default() : nullptr} {}

Mixer::Mixer(std::unique_ptr<Device> device)
    : voices_{std::make_shared<detail::VoiceTable>()}, audio_{detail::AudioAccess::make_audio(*voices_)},
      playback_{std::make_unique<Playback>()}, device_{std::move(device)} {}

Mixer::~Mixer() = default;

Voice Mixer::play(const Sound& sound, const SoundOptions& options, std::uint64_t owner, bool is_pending) {
    require_playable(sound, options);
    return detail::AudioAccess::make_voice(voices_, voices_->add(sound, options, owner, is_pending));
}

Voice Mixer::find_lasting_tune(const Sound& sound) {
    for (const VoiceState& voice : voices_->all()) {
        if (voice.tune && voice.tune->outlives_scene && !voice.is_stopping && voice.sound == sound)
            return detail::AudioAccess::make_voice(voices_, voice.id);
    }
    return {};
}

void Mixer::find_voices(std::uint64_t owner, std::vector<Voice>& found) {
    found.clear();
    for (const VoiceState& voice : voices_->all()) {
        if (voice.owner.id != owner || voice.is_orphan) continue;
        found.push_back(detail::AudioAccess::make_voice(voices_, voice.id));
    }
}

void Mixer::advance(Seconds dt) {
    require_not_negative(dt, "Mixer::advance: the time");
    const bool was_device_playing = is_device_playing_;
    if (device_) poll_device();

    voices_->choose_mixed();
    // The mix glides to a new gain over the tick, so it is given the gains of the tick's end.
    voices_->advance_fades(dt);
    if (!suspended_ && (is_device_playing_ || capture_)) {
        // The sound that opens a game, or answers the click that lets a browser play, should not lose its start.
        constexpr Seconds time_to_open = 150ms;
        playback_->follow(*voices_, dt, is_device_playing_ && !was_device_playing ? time_to_open : Seconds{});
    } else {
        playback_->stop_all();
    }
    voices_->advance_positions(dt);
    playback_->note_endings(*voices_);
    voices_->remove_finished();
    send_cues();
    if (capture_) capture(dt);
}

void Mixer::catch_up(Seconds lost, Seconds in_ticks) {
    // In a longer stall the output may have stood still too: a browser runs out of samples, and a machine may sleep.
    const Seconds surely_heard = capture_ ? 10s : 250ms;
    if (capture_ && lost <= surely_heard) capture(lost);
    voices_->catch_up(lost, in_ticks, lost > surely_heard);
    playback_->note_endings(*voices_);
    voices_->remove_finished();
}

void Mixer::poll_device() {
    const Device::State state = device_->poll();
    const bool was_playing = std::exchange(is_device_playing_, state == Device::State::playing);
    if (state == Device::State::missing && !std::exchange(has_warned_of_silence_, true)) {
        warn("{}, so the game is silent.",
             was_playing ? "The sound device was lost" : "No sound device could be opened");
    } else if (is_device_playing_ && std::exchange(has_warned_of_silence_, false)) {
        log_message(LogLevel::info, "A sound device was found, so the game is heard again.");
    }
}

void Mixer::send_cues() {
    if (device_) device_->send(playback_->cues());
    if (capture_) capture_->apply(playback_->cues());
    playback_->clear_cues();
}

void Mixer::capture(Seconds dt) {
    frames_owed_ += dt.count() * capture_rate;
    const double frames = std::floor(frames_owed_ + 0.5);
    frames_owed_ -= frames;

    const std::size_t earlier = captured_.size();
    captured_.resize(earlier + 2 * static_cast<std::size_t>(frames));
    capture_->render(std::span{captured_}.subspan(earlier));
}

// No tick may follow, so the pause is sent at once. The next tick that is not suspended undoes it.
void Mixer::set_suspended(bool suspended) {
    suspended_ = suspended;
    if (!suspended) return;
    playback_->pause_all();
    send_cues();
}

void Mixer::set_capture(bool on) {
    if (device_) fail("Sound can be captured only when headless");
    if (on == (capture_ != nullptr)) return;
    capture_ = on ? std::make_unique<Mix>(capture_rate) : nullptr;
    *playback_ = {};
}

std::vector<float> Mixer::take_samples() {
    return std::exchange(captured_, {});
}

}  // namespace puck::audio
