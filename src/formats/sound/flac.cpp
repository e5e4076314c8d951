#include "formats/optional_decoders.hpp"
#include "formats/sound/loop_points.hpp"
#include "formats/sound/readers.hpp"

#include <puck/core/error.hpp>

#include <miniaudio_decoders.h>

namespace puck::formats {
namespace {

class FlacDecoder final : public SoundDecoder {
public:
    explicit FlacDecoder(const SoundFile& source) : SoundDecoder{source} {
        const std::string_view bytes = without_id3_tags(*file().bytes);
        flac_.reset(ma_dr_flac_open_memory(bytes.data(), bytes.size(), nullptr));
        if (!flac_) throw FileError{file().name, "", "has a FLAC header that is damaged or cut short"};
        if (flac_->totalPCMFrameCount == 0) throw FileError{file().name, "", "does not say how long it is"};
        set_info({.format = "FLAC",
                  .frames = static_cast<std::int64_t>(flac_->totalPCMFrameCount),
                  .channels = flac_->channels,
                  .rate = static_cast<int>(flac_->sampleRate),
                  .loop = flac_loop(bytes, static_cast<int>(flac_->sampleRate))});
    }

private:
    std::size_t decode(float* samples, std::size_t frames) override {
        return static_cast<std::size_t>(ma_dr_flac_read_pcm_frames_f32(flac_.get(), frames, samples));
    }

    void move_to(std::int64_t frame) override {
        if (ma_dr_flac_seek_to_pcm_frame(flac_.get(), frame) == MA_FALSE) refuse_frame(frame);
    }

    std::unique_ptr<ma_dr_flac, void (*)(ma_dr_flac*)> flac_{nullptr, ma_dr_flac_close};
};

}  // namespace

std::unique_ptr<SoundDecoder> open_flac(const SoundFile& file) {
    return std::make_unique<FlacDecoder>(file);
}

}  // namespace puck::formats
