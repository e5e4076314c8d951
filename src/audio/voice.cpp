#include "audio/voice_table.hpp"
#include "core/require.hpp"

#include <puck/audio/voice.hpp>

namespace puck {
namespace {

/// A handle's voice, if it has not ended.
struct FoundVoice {
    FoundVoice(const std::weak_ptr<detail::VoiceTable>& voices, std::uint64_t id)
        : table{voices.lock()}, state{table ? table->find(id) : nullptr} {}

    explicit operator bool() const { return state != nullptr; }
    audio::VoiceState* operator->() const { return state; }

    std::shared_ptr<detail::VoiceTable> table;
    audio::VoiceState* state;
};

}  // namespace

void Voice::stop(Seconds fade) const {
    require_not_negative(fade, "Voice::stop: the fade");
    if (const FoundVoice voice{voices_, id_}) voice.table->stop(*voice.state, fade);
}

void Voice::pause() const {
    if (const FoundVoice voice{voices_, id_}) voice->paused = true;
}

void Voice::resume() const {
    if (const FoundVoice voice{voices_, id_}) voice->paused = false;
}

bool Voice::is_playing() const {
    const FoundVoice voice{voices_, id_};
    return voice && !voice->is_paused();
}

bool Voice::is_paused() const {
    const FoundVoice voice{voices_, id_};
    return voice && voice->is_paused();
}

bool Voice::has_ended() const {
    return !FoundVoice{voices_, id_};
}

float Voice::volume() const {
    const FoundVoice voice{voices_, id_};
    return voice ? static_cast<float>(voice->volume.value) : 0;
}

void Voice::set_volume(float volume) const {
    require_not_negative(volume, "Voice::set_volume: the volume");
    fade_to(volume, {});
}

void Voice::fade_to(float volume, Seconds duration) const {
    require_not_negative(volume, "Voice::fade_to: the volume");
    require_not_negative(duration, "Voice::fade_to: the duration");
    if (const FoundVoice voice{voices_, id_}) voice->volume.move_to(volume, duration);
}

float Voice::pitch() const {
    const FoundVoice voice{voices_, id_};
    return voice ? voice->options.pitch : 0;
}

void Voice::set_pitch(float pitch) const {
    require_positive(pitch, "Voice::set_pitch: the pitch");
    if (const FoundVoice voice{voices_, id_}) voice->options.pitch = pitch;
}

float Voice::pan() const {
    const FoundVoice voice{voices_, id_};
    return voice ? voice->options.pan : 0;
}

void Voice::set_pan(float pan) const {
    require_within(pan, -1, 1, "Voice::set_pan: the pan");
    if (const FoundVoice voice{voices_, id_}) voice->options.pan = pan;
}

Seconds Voice::position() const {
    const FoundVoice voice{voices_, id_};
    return Seconds{voice ? voice->position : 0};
}

void Voice::seek(Seconds position) const {
    require_not_negative(position, "Voice::seek: the position");
    if (const FoundVoice voice{voices_, id_}) voice.table->seek(*voice.state, position);
}

Sound Voice::sound() const {
    const FoundVoice voice{voices_, id_};
    return voice ? voice->sound : Sound{};
}

}  // namespace puck
