#include "audio/sound_reader.hpp"

#include <array>
#include <string_view>

namespace puck::audio {
namespace {

/// Where each channel is heard, for 3 to 8 channels: Left, Right, Centre, or not at all (the subwoofer).
std::string_view speakers_of(const formats::SoundInfo& info) {
    constexpr std::array wave_order{"LRC", "LRLR", "LRCLR", "LRC-LR", "LRC-CLR", "LRC-LRLR"};
    constexpr std::array vorbis_order{"LCR", "LRLR", "LCRLR", "LCRLR-", "LCRLRC-", "LCRLRLR-"};
    return (info.has_vorbis_order ? vorbis_order : wave_order)[info.channels - 3];
}

void mix_down(std::span<const float> surround, std::string_view speakers, std::span<float> stereo) {
    constexpr float half_power = 0.70710678f;
    for (std::size_t frame = 0; frame < surround.size() / speakers.size(); ++frame) {
        float left = 0;
        float right = 0;
        for (std::size_t channel = 0; channel < speakers.size(); ++channel) {
            const float sample = surround[frame * speakers.size() + channel];
            const char speaker = speakers[channel];
            if (speaker == 'L' || speaker == 'C') left += speaker == 'C' ? sample * half_power : sample;
            if (speaker == 'R' || speaker == 'C') right += speaker == 'C' ? sample * half_power : sample;
        }
        // Halved, to leave room for the sum.
        stereo[frame * 2] = left / 2;
        stereo[frame * 2 + 1] = right / 2;
    }
}

}  // namespace

std::size_t SoundReader::read(std::span<float> samples) {
    if (info().channels <= 2) return decoder_->read(samples);
    surround_.resize(samples.size() / 2 * info().channels);
    const std::size_t frames = decoder_->read(surround_);
    mix_down(std::span{surround_}.first(frames * info().channels), speakers_of(info()), samples);
    return frames;
}

std::vector<float> SoundReader::read_all() {
    std::vector<float> samples = decoder_->read_all();
    if (info().channels <= 2) return samples;
    std::vector<float> stereo(samples.size() / info().channels * 2);
    mix_down(samples, speakers_of(info()), stereo);
    return stereo;
}

}  // namespace puck::audio
