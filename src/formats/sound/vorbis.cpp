#include "formats/optional_decoders.hpp"
#include "formats/sound/loop_points.hpp"
#include "formats/sound/readers.hpp"

#include <puck/core/error.hpp>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cstdio>

namespace puck::formats {
namespace {

/// A file in memory, as libvorbisfile reads it.
struct VorbisInput {
    std::string_view bytes;
    std::size_t position = 0;

    static VorbisInput& of(void* user) { return *static_cast<VorbisInput*>(user); }
    static long tell(void* user) { return static_cast<long>(of(user).position); }

    static std::size_t read(void* to, std::size_t size, std::size_t count, void* user) {
        VorbisInput& input = of(user);
        const std::size_t copied = input.bytes.copy(static_cast<char*>(to), size * count, input.position);
        input.position += copied;
        return copied / size;
    }

    static int seek(void* user, ogg_int64_t offset, int whence) {
        VorbisInput& input = of(user);
        const auto size = static_cast<ogg_int64_t>(input.bytes.size());
        const ogg_int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(user) : size;
        if (offset < -base) return -1;
        input.position = static_cast<std::size_t>(base + std::min(offset, size - base));
        return 0;
    }
};

/// Of several sounds chained in one file, it reads the first.
class VorbisDecoder final : public SoundDecoder {
public:
    explicit VorbisDecoder(const SoundFile& source) : SoundDecoder{source}, input_{without_id3_tags(*source.bytes)} {
        require_whole_ogg_pages(source);
        const ov_callbacks calls{VorbisInput::read, VorbisInput::seek, nullptr, VorbisInput::tell};
        if (ov_open_callbacks(&input_, &vorbis_, nullptr, 0, calls) != 0) {
            throw FileError{file().name, "", "is an Ogg file that is damaged, or holds neither Vorbis, Opus nor FLAC"};
        }
        closer_.reset(&vorbis_);
        const vorbis_info& found = *ov_info(&vorbis_, 0);
        require_sound_layout(file(), found.channels, static_cast<double>(found.rate));
        const vorbis_comment& tags = *ov_comment(&vorbis_, 0);
        set_info({.format = "Ogg Vorbis",
                  .frames = ov_pcm_total(&vorbis_, 0),
                  .channels = found.channels,
                  .rate = static_cast<int>(found.rate),
                  .has_vorbis_order = true,
                  .loop = comment_loop(tags.user_comments, tags.comment_lengths, tags.comments,
                                       static_cast<int>(found.rate))});
    }

private:
    std::size_t decode(float* samples, std::size_t frames) override {
        constexpr std::size_t largest_packet = 4096;
        float** planes = nullptr;
        int link = 0;
        long count = OV_HOLE;
        while (count == OV_HOLE)
            count = ov_read_float(&vorbis_, &planes, static_cast<int>(std::min(frames, largest_packet)), &link);
        if (count <= 0 || link != 0) return 0;

        const int channels = info().channels;
        for (int channel = 0; channel < channels; ++channel) {
            for (long i = 0; i < count; ++i)
                samples[i * channels + channel] = planes[channel][i];
        }
        return static_cast<std::size_t>(count);
    }

    void move_to(std::int64_t frame) override {
        if (ov_pcm_seek(&vorbis_, frame) != 0) refuse_frame(frame);
    }

    VorbisInput input_;
    OggVorbis_File vorbis_{};
    std::unique_ptr<OggVorbis_File, int (*)(OggVorbis_File*)> closer_{nullptr, ov_clear};
};

}  // namespace

std::unique_ptr<SoundDecoder> open_vorbis(const SoundFile& file) {
    return std::make_unique<VorbisDecoder>(file);
}

}  // namespace puck::formats
