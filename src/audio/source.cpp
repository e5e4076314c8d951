#include "audio/source.hpp"
#include "core/trig.hpp"

#include "audio/sound_data.hpp"
#include "audio/voice_table.hpp"

#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace puck::audio {
namespace {

/// OpenAL Soft's default, linear, dulls the highs and adds noise.
void choose_cubic_resampler(ALuint source) {
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i) {
        const std::string_view name = alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i);
        if (name.starts_with("Cubic")) alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, i);
    }
}

ALint source_integer(ALuint source, ALenum which) {
    ALint value = 0;
    alGetSourcei(source, which, &value);
    return value;
}

}  // namespace

Buffer::Buffer() {
    alGenBuffers(1, &name_);
}

Buffer::~Buffer() {
    alDeleteBuffers(1, &name_);
}

void Buffer::fill(std::span<const float> samples, int channels, int rate) {
    const ALenum format = channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    alBufferData(name_, format, samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
}

Stream::Stream(const Sound& sound, std::int64_t first_frame, bool loop)
    : reader_{detail::SoundAccess::data(sound)->file}, loop_{loop},
      block_(static_cast<std::size_t>(sound.rate() / 10) * sound.channels()) {
    reader_.seek(first_frame);
}

std::size_t Stream::read_block() {
    // If reading throws, the stream has ended.
    has_ended_ = true;
    std::size_t filled = reader_.read(block_) * reader_.channels();
    while (loop_ && filled < block_.size()) {
        reader_.seek(0);
        filled += reader_.read(std::span{block_}.subspan(filled)) * reader_.channels();
    }
    has_ended_ = filled < block_.size();
    return filled;
}

bool Stream::feed(unsigned source) {
    for (ALint heard = source_integer(source, AL_BUFFERS_PROCESSED); heard > 0; --heard) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(source, 1, &buffer);
    }
    if (has_ended_ || source_integer(source, AL_BUFFERS_QUEUED) >= std::ssize(buffers_)) return false;
    const std::size_t filled = read_block();
    if (filled == 0) return false;

    Buffer& buffer = buffers_[next_buffer_++ % buffers_.size()];
    buffer.fill(std::span{block_}.first(filled), reader_.channels(), reader_.info().rate);
    const ALuint name = buffer.name();
    alSourceQueueBuffers(source, 1, &name);
    return true;
}

Source::Source() {
    alGenSources(1, &name_);
    alSourcei(name_, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(name_, AL_ROLLOFF_FACTOR, 0);
    alSourcef(name_, AL_MAX_GAIN, max_gain);
    choose_cubic_resampler(name_);
}

Source::~Source() {
    alDeleteSources(1, &name_);
}

void Source::start(const Buffer& buffer, std::int64_t first_frame, bool loop, SourceSettings settings) {
    settings_ = settings;
    send_settings();
    alSourcei(name_, AL_BUFFER, static_cast<ALint>(buffer.name()));
    alSourcei(name_, AL_LOOPING, loop ? AL_TRUE : AL_FALSE);
    alSourcei(name_, AL_SAMPLE_OFFSET, static_cast<ALint>(first_frame));
    alSourcePlay(name_);
}

void Source::start(std::unique_ptr<Stream> stream, SourceSettings settings) {
    settings_ = settings;
    send_settings();
    alSourcei(name_, AL_LOOPING, AL_FALSE);
    stream_ = std::move(stream);
    feed();
}

void Source::stop() {
    alSourceRewind(name_);
    alSourcei(name_, AL_BUFFER, 0);
    stream_.reset();
}

void Source::change(SourceSettings settings) {
    if (settings == settings_) return;
    const bool was_paused = std::exchange(settings_, settings).paused;
    send_settings();
    if (settings.paused && !was_paused) alSourcePause(name_);
    if (!settings.paused && was_paused && state() == AL_PAUSED) alSourcePlay(name_);
}

bool Source::feed() {
    if (!stream_ || settings_.paused) return false;
    // A source that has run dry has stopped. It is played again once its heard buffers are out of the queue.
    const bool is_idle = state() != AL_PLAYING;
    if (!stream_->feed(name_)) return false;
    if (is_idle) alSourcePlay(name_);
    return true;
}

bool Source::has_finished() const {
    return state() != AL_PLAYING && (!stream_ || stream_->has_ended());
}

void Source::send_settings() const {
    alSourcef(name_, AL_GAIN, settings_.gain);
    alSourcef(name_, AL_PITCH, settings_.rate);

    // OpenAL Soft puts a mono source wholly in one speaker at 60 degrees from the front.
    const float angle = settings_.pan * pi / 3;
    alSource3f(name_, AL_POSITION, std::sin(angle), 0, -std::cos(angle));

    // Stereo channels rest at 30 degrees, anticlockwise. Panning moves the far one across to join the near one.
    const float left = std::min(1 - 2 * settings_.pan, 1.0f);
    const float right = std::max(-1 - 2 * settings_.pan, -1.0f);
    const ALfloat angles[]{left * pi / 6, right * pi / 6};
    alSourcefv(name_, AL_STEREO_ANGLES, angles);
}

int Source::state() const {
    return source_integer(name_, AL_SOURCE_STATE);
}

}  // namespace puck::audio
