#include "audio/voice_table.hpp"
#include "core/require.hpp"

#include <puck/audio/audio.hpp>
#include <puck/core/math.hpp>

namespace puck {

float Audio::volume(AudioBus bus) const {
    return voices_->bus(bus).volume;
}

void Audio::set_volume(AudioBus bus, float volume) {
    require_not_negative(volume, "Audio::set_volume: the volume");
    voices_->bus(bus).volume = volume;
}

bool Audio::is_muted(AudioBus bus) const {
    return voices_->bus(bus).muted;
}

void Audio::set_muted(AudioBus bus, bool muted) {
    voices_->bus(bus).muted = muted;
}

float Audio::low_pass(AudioBus bus) const {
    return voices_->bus(bus).cutoff();
}

void Audio::set_low_pass(AudioBus bus, float hertz, Seconds fade) {
    require_within(hertz, 20, no_low_pass, "Audio::set_low_pass: the cut-off");
    require_not_negative(fade, "Audio::set_low_pass: the fade");
    audio::BusState& state = voices_->bus(bus);
    state.low_pass.move_to(math::log2(double{hertz} / no_low_pass), fade);
    state.last_cutoff = hertz;
    state.has_effects = true;
}

Reverb Audio::reverb(AudioBus bus) const {
    return voices_->bus(bus).reverb;
}

void Audio::set_reverb(AudioBus bus, const Reverb& reverb) {
    require_within(reverb.amount, 0, 1, "Audio::set_reverb: the amount");
    require_within(reverb.decay.count(), 0.1, 20, "Audio::set_reverb: the decay");
    audio::BusState& state = voices_->bus(bus);
    state.reverb = reverb;
    state.has_effects = true;
}

int Audio::voice_limit() const {
    return voices_->limit();
}

void Audio::set_voice_limit(int limit) {
    require_within(limit, 1, audio::max_voice_limit, "Audio::set_voice_limit: the limit");
    voices_->set_limit(limit);
}

int Audio::voice_count() const {
    return static_cast<int>(voices_->all().size());
}

void Audio::stop(AudioBus bus) {
    voices_->stop(bus);
}

}  // namespace puck
