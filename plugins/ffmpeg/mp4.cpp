#include "module.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace puck::ffmpeg {
namespace {

void free_io(AVIOContext** io) {
    av_freep(static_cast<void*>(&(*io)->buffer));
    avio_context_free(io);
}

/// An MP4 file in memory, with its headers read.
class Mp4File {
public:
    /// With `applies_edits`, the track's duration is that of its edit list. Without, it is that of all its packets.
    Mp4File(std::string_view bytes, bool applies_edits) : bytes_{bytes} {
        constexpr int buffer_size = 4096;
        auto* buffer = static_cast<unsigned char*>(av_malloc(buffer_size));
        if (buffer == nullptr) return;
        io_.reset(avio_alloc_context(buffer, buffer_size, 0, this, read, nullptr, seek));
        AVFormatContext* format = io_ ? avformat_alloc_context() : nullptr;
        if (format == nullptr) return;
        format->pb = io_.get();

        AVDictionary* options = nullptr;
        av_dict_set_int(&options, "advanced_editlist", applies_edits ? 1 : 0, 0);
        // Naming the demuxer keeps out those that follow links to other files.
        const AVInputFormat* demuxer = av_find_input_format("mp4");
        if (avformat_open_input(&format, nullptr, demuxer, &options) >= 0) format_.reset(format);
        av_dict_free(&options);
    }
    Mp4File(const Mp4File&) = delete;
    Mp4File& operator=(const Mp4File&) = delete;

    AVStream* sound_track() const {
        for (unsigned i = 0; format_ && i < format_->nb_streams; ++i) {
            const AVCodecID codec = format_->streams[i]->codecpar->codec_id;
            if (codec == AV_CODEC_ID_AAC || codec == AV_CODEC_ID_ALAC) return format_->streams[i];
        }
        return nullptr;
    }

    const char* tag(const char* name) const {
        const AVDictionaryEntry* entry = av_dict_get(format_->metadata, name, nullptr, 0);
        return entry != nullptr ? entry->value : nullptr;
    }

private:
    static int read(void* user, std::uint8_t* to, int count) {
        Mp4File& file = *static_cast<Mp4File*>(user);
        if (file.position_ >= file.bytes_.size()) return AVERROR_EOF;
        const std::size_t copied = file.bytes_.copy(reinterpret_cast<char*>(to), count, file.position_);
        file.position_ += copied;
        return static_cast<int>(copied);
    }

    static std::int64_t seek(void* user, std::int64_t offset, int whence) {
        Mp4File& file = *static_cast<Mp4File*>(user);
        if (whence == AVSEEK_SIZE) return static_cast<std::int64_t>(file.bytes_.size());
        if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
        file.position_ = static_cast<std::size_t>(offset);
        return offset;
    }

    std::string_view bytes_;
    std::size_t position_ = 0;
    Owned<AVIOContext, free_io> io_;
    Owned<AVFormatContext, avformat_close_input> format_;
};

struct Trim {
    std::int64_t priming = 0;
    std::int64_t valid_frames = 0;
};

/// iTunes' tag holds hexadecimal numbers: zero, the priming, the padding and the valid frames.
Trim read_itunes_trim(const char* tag) {
    std::int64_t numbers[4]{};
    for (std::int64_t& number : numbers) {
        char* end = nullptr;
        number = std::strtoll(tag, &end, 16);
        tag = end;
    }
    return {numbers[1], numbers[3]};
}

Trim find_trim(std::string_view bytes, const Mp4File& file, AVStream& track) {
    if (const char* tag = file.tag("iTunSMPB")) {
        if (const Trim trim = read_itunes_trim(tag); trim.valid_frames > 0) return trim;
    }

    // An edit list gives the primed packets times before zero.
    const std::int64_t first_time = avformat_index_get_entry(&track, 0)->timestamp;
    const std::int64_t priming = -std::clamp<std::int64_t>(first_time, -INT32_MAX, 0);
    Trim trim{priming, std::max<std::int64_t>(track.duration, 0) - priming};

    // Its length is often rounded to milliseconds, so it counts only where it cuts more than that.
    const Mp4File edited_file{bytes, true};
    const AVStream* edited = edited_file.sound_track();
    const int millisecond = track.time_base.den / 1000 + 1;
    if (edited != nullptr && edited->duration > 0 && edited->duration < trim.valid_frames - millisecond) {
        trim.valid_frames = edited->duration;
    }
    return trim;
}

}  // namespace

bool read_mp4(const char* bytes, std::size_t size, const formats::AacTrackSink* sink) {
    const Mp4File file{{bytes, size}, false};
    AVStream* track = file.sound_track();
    const int packet_count = track != nullptr ? avformat_index_get_entries_count(track) : 0;
    if (packet_count == 0 || track->codecpar->extradata == nullptr) return false;

    const AVCodecParameters& codec = *track->codecpar;
    const Trim trim = find_trim({bytes, size}, file, *track);
    sink->track(sink->user, codec.codec_id == AV_CODEC_ID_ALAC, reinterpret_cast<const char*>(codec.extradata),
                codec.extradata_size, track->time_base.den, trim.priming, trim.valid_frames);
    for (int i = 0; i < packet_count; ++i) {
        const AVIndexEntry& packet = *avformat_index_get_entry(track, i);
        if (!sink->packet(sink->user, packet.pos, packet.size)) return false;
    }
    return true;
}

}  // namespace puck::ffmpeg
