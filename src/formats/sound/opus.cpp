#include "formats/optional_decoders.hpp"
#include "formats/sound/loop_points.hpp"
#include "formats/sound/readers.hpp"

#include <puck/core/error.hpp>

#include <opusfile.h>

#include <algorithm>

namespace puck::formats {
namespace {

constexpr int opus_rate = 48'000;

/// Opus always decodes at 48 kHz. A sound that was made at a lower rate holds nothing above that rate's range, so it
/// is given back at the lowest of Opus's own rates that is enough, by keeping one frame in this many.
int opus_stride(std::uint32_t original_rate) {
    for (const int stride : {6, 4, 3, 2}) {
        if (original_rate != 0 && original_rate <= static_cast<std::uint32_t>(opus_rate / stride)) return stride;
    }
    return 1;
}

/// Of several sounds chained in one file, it reads the first.
class OggOpusDecoder final : public SoundDecoder {
public:
    explicit OggOpusDecoder(const SoundFile& source) : SoundDecoder{source} {
        require_whole_ogg_pages(source);
        open();
        const OpusHead& head = *op_head(opus_.get(), 0);
        stride_ = opus_stride(head.input_sample_rate);
        const OpusTags& tags = *op_tags(opus_.get(), 0);
        const FrameRange loop = comment_loop(tags.user_comments, tags.comment_lengths, tags.comments, opus_rate);
        set_info({.format = "Ogg Opus",
                  .frames = op_pcm_total(opus_.get(), 0) / stride_,
                  .channels = head.channel_count,
                  .rate = opus_rate / stride_,
                  .has_vorbis_order = true,
                  .loop = {loop.start / stride_, loop.end / stride_}});
    }

private:
    void open() {
        const std::string_view bytes = without_id3_tags(*file().bytes);
        opus_.reset(op_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr));
        if (!opus_) throw FileError{file().name, "", "is an Opus file that is damaged or cut short"};
    }

    std::size_t decode(float* samples, std::size_t frames) override {
        const auto channels = static_cast<std::size_t>(info().channels);
        const std::size_t step = channels * stride_;
        frames = std::min(frames, block_frames);
        block_.resize(frames * step);
        for (std::size_t filled = 0; filled < block_.size();) {
            int link = 0;
            const int count =
                op_read_float(opus_.get(), &block_[filled], static_cast<int>(block_.size() - filled), &link);
            if (count == OP_HOLE) continue;
            if (count <= 0 || link != 0) return 0;
            filled += count * channels;
        }
        for (std::size_t frame = 0; frame < frames; ++frame)
            std::copy_n(&block_[frame * step], channels, samples + frame * channels);
        return frames;
    }

    /// The codec takes longer to settle than opusfile allows, so this reads up to the frame from a quarter of a second
    /// earlier. Near the start it begins afresh, so that a loop sounds the same each time round.
    void move_to(std::int64_t frame) override {
        std::int64_t at = std::max<std::int64_t>(frame - info().rate / 4, 0);
        if (at == 0) open();
        if (at > 0 && op_pcm_seek(opus_.get(), at * stride_) != 0) refuse_frame(frame);
        std::vector<float> unwanted(block_frames * info().channels);
        while (at < frame) {
            const std::size_t count = decode(unwanted.data(), static_cast<std::size_t>(frame - at));
            if (count == 0) refuse_frame(frame);
            at += static_cast<std::int64_t>(count);
        }
    }

    static constexpr std::size_t block_frames = 960;

    std::unique_ptr<OggOpusFile, void (*)(OggOpusFile*)> opus_{nullptr, op_free};
    int stride_ = 1;
    std::vector<float> block_;
};

}  // namespace

std::unique_ptr<SoundDecoder> open_opus(const SoundFile& file) {
    return std::make_unique<OggOpusDecoder>(file);
}

}  // namespace puck::formats
