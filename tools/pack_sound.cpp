#include "pack_sound.hpp"

#include "survey.hpp"

#include "assets/loaders.hpp"
#include "audio/sound_reader.hpp"
#include "core/format.hpp"
#include "platform/files.hpp"

#include <vorbis/vorbisenc.h>

#include <array>
#include <span>
#include <utility>
#include <vector>

namespace puck::tool {
namespace {

class VorbisWriter {
public:
    VorbisWriter(const std::string& file_name, int channels, int rate) {
        // About 190 kbit/s for music, so that little is lost in coding a sound for the second time.
        constexpr float quality = 0.6f;
        vorbis_info_init(&info_);
        if (vorbis_encode_init_vbr(&info_, channels, rate, quality) != 0) {
            vorbis_info_clear(&info_);
            throw FileError{file_name, "",
                            format_text("has a rate of {} Hz, too high for Vorbis. Convert it to FLAC", rate)};
        }
        vorbis_analysis_init(&analysis_, &info_);
        vorbis_block_init(&analysis_, &block_);
        // The usual random serial number would make each packing differ.
        ogg_stream_init(&stream_, 1);

        vorbis_comment comment;
        vorbis_comment_init(&comment);
        std::array<ogg_packet, 3> headers{};
        vorbis_analysis_headerout(&analysis_, &comment, &headers[0], &headers[1], &headers[2]);
        vorbis_comment_clear(&comment);
        for (ogg_packet& header : headers)
            ogg_stream_packetin(&stream_, &header);
        take_pages(ogg_stream_flush);
    }

    ~VorbisWriter() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&analysis_);
        vorbis_info_clear(&info_);
    }

    VorbisWriter(const VorbisWriter&) = delete;
    VorbisWriter& operator=(const VorbisWriter&) = delete;

    /// `samples` are interleaved, and not empty.
    void write(std::span<const float> samples) {
        const auto channels = static_cast<std::size_t>(info_.channels);
        const auto frames = static_cast<int>(samples.size() / channels);
        float** planes = vorbis_analysis_buffer(&analysis_, frames);
        for (std::size_t i = 0; i < samples.size(); ++i)
            planes[i % channels][i / channels] = samples[i];
        encode(frames);
    }

    std::string finish() {
        encode(0);
        take_pages(ogg_stream_flush);
        return std::move(bytes_);
    }

private:
    void encode(int new_frames) {
        vorbis_analysis_wrote(&analysis_, new_frames);
        while (vorbis_analysis_blockout(&analysis_, &block_) == 1) {
            vorbis_analysis(&block_, nullptr);
            vorbis_bitrate_addblock(&block_);
            for (ogg_packet packet{}; vorbis_bitrate_flushpacket(&analysis_, &packet) == 1;)
                ogg_stream_packetin(&stream_, &packet);
            take_pages(ogg_stream_pageout);
        }
    }

    void take_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page{}; next_page(&stream_, &page) != 0;) {
            bytes_.append(page.header, page.header + page.header_len);
            bytes_.append(page.body, page.body + page.body_len);
        }
    }

    vorbis_info info_{};
    vorbis_dsp_state analysis_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
    std::string bytes_;
};

std::string convert_to_vorbis(const std::string& source) {
    const formats::SoundFile file{source, std::make_shared<const std::string>(platform::read_file(source)),
                                  assets::aac_module};
    // Surround is mixed down, as it would be when played.
    audio::SoundReader reader{file};
    VorbisWriter writer{file.name, reader.channels(), reader.info().rate};
    std::vector<float> block(std::size_t{4096} * reader.channels());
    while (const std::size_t frames = reader.read(block))
        writer.write(std::span{block}.first(frames * reader.channels()));
    return writer.finish();
}

}  // namespace

std::optional<std::string_view> pack_sound(PackFolder& folder, const std::string& name, const std::string& source) {
    const std::string start = platform::read_file_start(source, 512);
    if (!formats::looks_like_sound(start)) return {};
    if (!formats::needs_aac_module(start)) {
        folder.copy(name, source);
        // A tag may hold a picture before the sound.
        return formats::optional_sound_decoder(start.starts_with("ID3") ? platform::read_file(source) : start);
    }
    // Films and AVIF pictures begin as m4a files do. They are the game's own business.
    if (!start.starts_with("caff") && start.find("M4A") != 8 && !is_named_as(source, assets::sound_kind)) return {};
    folder.derive(name, source, [&source] { return convert_to_vorbis(source); });
    return "vorbis";
}

}  // namespace puck::tool
