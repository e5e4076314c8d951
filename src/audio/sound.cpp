#include "audio/sound_data.hpp"
#include "audio/sound_reader.hpp"
#include "core/format.hpp"
#include "core/require.hpp"

#include <puck/audio/sound.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace puck {

using detail::SoundAccess;

Sound Sound::from_samples(std::vector<float> samples, int channels, int rate) {
    require_within(channels, 1, 2, "Sound::from_samples: the count of channels");
    require_within(rate, formats::min_sound_rate, formats::max_sound_rate, "Sound::from_samples: the rate");
    require_within(static_cast<double>(samples.size()), 1, formats::max_decoded_samples,
                   "Sound::from_samples: the count of samples");
    if (samples.size() % channels != 0) fail("Sound::from_samples: {} samples are not whole pairs", samples.size());
    for (float& sample : samples) {
        require_finite(sample, "Sound::from_samples: a sample");
        sample = std::clamp(sample, -formats::loudest_sample, formats::loudest_sample);
    }

    const auto frames = static_cast<std::int64_t>(samples.size()) / channels;
    return detail::SoundAccess::make(
        {.frames = frames, .channels = channels, .rate = rate, .loop = {0, frames}, .samples = std::move(samples)});
}

Seconds Sound::duration() const {
    return Seconds{data_ ? static_cast<double>(SoundAccess::data(*this)->frames) / SoundAccess::data(*this)->rate : 0};
}

std::int64_t Sound::frame_count() const {
    return data_ ? SoundAccess::data(*this)->frames : 0;
}

int Sound::channels() const {
    return data_ ? SoundAccess::data(*this)->channels : 0;
}

int Sound::rate() const {
    return data_ ? SoundAccess::data(*this)->rate : 0;
}

bool Sound::is_streamed() const {
    return data_ && SoundAccess::data(*this)->samples.empty();
}

Seconds Sound::loop_start() const {
    return Seconds{data_ ? static_cast<double>(SoundAccess::data(*this)->loop.start) / SoundAccess::data(*this)->rate
                         : 0};
}

Seconds Sound::loop_end() const {
    return Seconds{data_ ? static_cast<double>(SoundAccess::data(*this)->loop.end) / SoundAccess::data(*this)->rate
                         : 0};
}

Sound audio::load_sound(std::string name, std::string bytes, SoundStorage storage, formats::FindAacModule find_aac) {
    constexpr std::int64_t longest_decoded_seconds = 10;

    formats::SoundFile file{std::move(name), std::make_shared<const std::string>(std::move(bytes)), find_aac};
    SoundReader reader{file};
    detail::SoundData data{.frames = reader.info().frames,
                           .channels = reader.channels(),
                           .rate = reader.info().rate,
                           .loop = reader.info().loop};
    const bool is_long = data.frames > longest_decoded_seconds * data.rate;
    if (storage == SoundStorage::streamed || (storage == SoundStorage::automatic && is_long)) {
        // Trying both ends finds most damage now, and not in the middle of the game.
        std::array<float, 2> samples{};
        reader.read(samples);
        reader.seek(data.frames - 1);
        reader.read(samples);
        data.file = std::move(file);
    } else {
        data.samples = reader.read_all();
    }
    return detail::SoundAccess::make(std::move(data));
}

}  // namespace puck
