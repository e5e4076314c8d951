#include "audio/voice_table.hpp"
#include "core/require.hpp"

#include <puck/audio/audio.hpp>

namespace puck {

float Audio::volume(Bus bus) const {
    return voices_->bus(bus).volume;
}

void Audio::set_volume(Bus bus, float volume) {
    require_not_negative(volume, "Audio::set_volume: the volume");
    voices_->bus(bus).volume = volume;
}

bool Audio::is_muted(Bus bus) const {
    return voices_->bus(bus).muted;
}

void Audio::set_muted(Bus bus, bool muted) {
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

void Audio::stop(Bus bus) {
    voices_->stop(bus);
}

}  // namespace puck
