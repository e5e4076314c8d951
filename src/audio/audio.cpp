#include "audio/voice_table.hpp"
#include "core/require.hpp"

#include <puck/audio/audio.hpp>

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
