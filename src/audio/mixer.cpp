#include "audio/mixer.hpp"

#include "audio/device_search.hpp"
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
}

Mixer::Mixer(Output output)
    : voices_{std::make_shared<detail::VoiceTable>()}, audio_{detail::AudioAccess::make_audio(*voices_)},
      output_{output} {
    if (output == Output::none) return;
    if (auto device = Device::open_default()) {
        playback_ = std::make_unique<Playback>(std::move(device));
    } else {
        warn("No sound device could be opened, so the game is silent.");
        search_ = std::make_unique<DeviceSearch>();
    }
}

Mixer::~Mixer() = default;

Voice Mixer::play(const Sound& sound, const SoundOptions& options, std::uint64_t owner) {
    if (!sound) fail("play_sound: the Sound is empty");
    require_valid(options);
    return detail::AudioAccess::make_voice(voices_, voices_->add(sound, options, owner));
}

void Mixer::end_owner(std::uint64_t owner) {
    update_owners([owner](Owner& candidate) { candidate.ended = candidate.id == owner; });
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
    if (output_ == Output::device) keep_device(dt);

    // OpenAL glides to a new gain while it mixes, so it is given the gains of the tick's end.
    voices_->advance_fades(dt);
    if (playback_) {
        if (suspended_) {
            playback_->stop_all();
        } else {
            playback_->follow(*voices_, dt);
        }
        if (output_ == Output::none) capture(dt);
    }
    voices_->advance_positions(dt);
    if (playback_) playback_->note_endings(*voices_);
    voices_->remove_finished();
}

// OpenAL Soft can reopen a device only from 1.22 on. But nothing is kept in it that the voices do not tell, so a new
// one takes them up where they have got to.
void Mixer::keep_device(Seconds dt) {
    if (playback_) {
        if (playback_->is_connected()) return;
        warn("The sound device was lost, so the game is silent.");
        playback_.reset();
        search_ = std::make_unique<DeviceSearch>();
    } else if (std::unique_ptr<Device> device = search_->advance(dt)) {
        log_message(LogLevel::info, "A sound device was found, so the game is heard again.");
        search_.reset();
        playback_ = std::make_unique<Playback>(std::move(device));
        if (suspended_) playback_->set_paused(true);
    }
}

void Mixer::capture(Seconds dt) {
    frames_owed_ += dt.count() * capture_rate;
    const double frames = std::floor(frames_owed_ + 0.5);
    frames_owed_ -= frames;

    const std::size_t earlier = captured_.size();
    captured_.resize(earlier + 2 * static_cast<std::size_t>(frames));
    playback_->render(std::span{captured_}.subspan(earlier));
}

void Mixer::set_suspended(bool suspended) {
    if (std::exchange(suspended_, suspended) != suspended && has_device()) playback_->set_paused(suspended);
}

void Mixer::set_capture(bool on) {
    if (output_ != Output::none) fail("Sound can be captured only when headless");
    if (!on) {
        playback_.reset();
    } else if (!playback_) {
        playback_ = std::make_unique<Playback>(Device::open_loopback(capture_rate));
    }
}

std::vector<float> Mixer::take_samples() {
    return std::exchange(captured_, {});
}

bool Mixer::has_device() const {
    return output_ == Output::device && playback_ != nullptr;
}

}  // namespace puck::audio
