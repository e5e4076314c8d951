#include "core/format.hpp"
#include "formats/sound/loop_points.hpp"
#include "formats/sound/readers.hpp"

#include <miniaudio_decoders.h>

#include <algorithm>

namespace puck::formats {
namespace {

class WavDecoder final : public SoundDecoder {
public:
    explicit WavDecoder(const SoundFile& source) : SoundDecoder{source} {
        require_whole_chunks(source);
        const std::string_view bytes = without_id3_tags(*file().bytes);
        if (ma_dr_wav_init_memory(&wav_, bytes.data(), bytes.size(), nullptr) == MA_FALSE) {
            throw FileError{file().name, "", "has a damaged WAV header, or an unknown codec"};
        }
        require_sound_layout(file(), wav_.channels, wav_.sampleRate);

        // A writer that could not go back to its header leaves a huge size, or none with a file size of 8.
        const std::uint64_t room = bytes.size() - std::min<std::uint64_t>(bytes.size(), wav_.dataChunkDataPos);
        const bool is_unclosed = wav_.dataChunkDataSize == 0 && number_in(bytes.substr(4, 4), ByteOrder::little) == 8;
        const std::uint64_t size = is_unclosed ? room : std::min<std::uint64_t>(wav_.dataChunkDataSize, room);
        wav_.dataChunkDataSize = wav_.bytesRemaining = size;
        wav_.totalPCMFrameCount = count_frames(size);
        set_info({.format = "WAV",
                  .frames = static_cast<std::int64_t>(wav_.totalPCMFrameCount),
                  .channels = wav_.channels,
                  .rate = static_cast<int>(wav_.sampleRate),
                  .loop = wav_loop(bytes)});
    }

private:
    /// miniaudio's own count trusts the header, and is wrong for Microsoft's ADPCM.
    std::uint64_t count_frames(std::uint64_t size) {
        const std::uint64_t channels = wav_.channels;
        const std::uint64_t block = wav_.fmt.blockAlign;
        const bool is_ima = wav_.translatedFormatTag == MA_DR_WAVE_FORMAT_DVI_ADPCM;
        switch (wav_.translatedFormatTag) {
        case MA_DR_WAVE_FORMAT_PCM:
        case MA_DR_WAVE_FORMAT_IEEE_FLOAT:
        case MA_DR_WAVE_FORMAT_ALAW:
        case MA_DR_WAVE_FORMAT_MULAW:
            return size / (wav_.bitsPerSample % 8 == 0 ? wav_.bitsPerSample / 8 * channels : block);
        case MA_DR_WAVE_FORMAT_ADPCM:
        case MA_DR_WAVE_FORMAT_DVI_ADPCM: {
            // A block's header holds one or two frames, and the rest holds two samples a byte.
            const std::uint64_t header = (is_ima ? 4 : 7) * channels;
            if (block <= header) throw FileError{file().name, "", format_text("has ADPCM blocks of {} bytes", block)};
            ends_inside_block_ = is_ima && size % block != 0;
            return (size / block + (ends_inside_block_ ? 1 : 0)) * ((block - header) * 2 / channels + (is_ima ? 1 : 2));
        }
        default:
            throw FileError{
                file().name, "",
                format_text("holds codec {:#06x}, and not PCM, ADPCM, mu-law or A-law", wav_.translatedFormatTag)};
        }
    }

    std::size_t decode(float* samples, std::size_t frames) override {
        const auto count = static_cast<std::size_t>(ma_dr_wav_read_pcm_frames_f32(&wav_, frames, samples));
        if (count > 0 || !is_in_padding()) return count;
        std::fill_n(samples, frames * wav_.channels, 0.0f);
        return frames;
    }

    void move_to(std::int64_t frame) override {
        if (ma_dr_wav_seek_to_pcm_frame(&wav_, frame) == MA_FALSE && !is_in_padding()) refuse_frame(frame);
    }

    /// A last block that is not whole is filled up with silence.
    bool is_in_padding() const {
        return ends_inside_block_ &&
               wav_.memoryStream.currentReadPos + 8 > wav_.dataChunkDataPos + wav_.dataChunkDataSize;
    }

    /// It reads from memory and keeps no metadata, so there is nothing to free.
    ma_dr_wav wav_{};
    bool ends_inside_block_ = false;
};

}  // namespace

std::unique_ptr<SoundDecoder> open_wav(const SoundFile& file) {
    return std::make_unique<WavDecoder>(file);
}

}  // namespace puck::formats
