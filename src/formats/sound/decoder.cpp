#include "formats/sound/decoder.hpp"

#include "core/format.hpp"
#include "formats/optional_decoders.hpp"
#include "formats/sound/readers.hpp"

#include <algorithm>
#include <cmath>

namespace puck::formats {
namespace {

constexpr std::size_t ogg_header_size = 27;

bool has_sound_tag(std::string_view bytes, std::size_t at, std::string_view tag) {
    return bytes.size() >= at && bytes.substr(at).starts_with(tag);
}

bool looks_like_mp3(std::string_view bytes) {
    if (bytes.starts_with("ID3")) return true;
    if (bytes.size() < 4) return false;
    // Eleven bits of sync, then layer II or III. Layer I is left out: UTF-16's byte order mark looks like it.
    const std::uint64_t header = number_in(bytes.substr(0, 2), ByteOrder::big) & 0xffe6;
    return header == 0xffe2 || header == 0xffe4;
}

/// The start of the first packet, which names the codec.
std::string_view first_ogg_packet(std::string_view bytes) {
    if (bytes.size() < ogg_header_size) return {};
    const std::size_t segments = static_cast<unsigned char>(bytes[ogg_header_size - 1]);
    return bytes.substr(std::min(bytes.size(), ogg_header_size + segments));
}

[[noreturn]] void refuse_cut_sound(const SoundFile& file) {
    throw FileError{file.name, format_text("byte {}", file.bytes->size()), "is cut short"};
}

std::unique_ptr<SoundDecoder> open_optional_sound(const SoundFile& file, std::string_view name) {
    const OptionalDecoders& decoders = optional_decoders();
    const auto open = name == "vorbis" ? decoders.vorbis
                      : name == "opus" ? decoders.opus
                      : name == "flac" ? decoders.flac
                                       : decoders.mp3;
    if (open == nullptr) {
        throw decoder_left_out(file.name, std::string{name});
    }
    return open(file);
}

}  // namespace

std::string_view without_id3_tags(std::string_view bytes) {
    constexpr std::size_t header_size = 10;
    while (bytes.starts_with("ID3") && bytes.size() >= header_size) {
        std::size_t size = 0;
        for (const char seven_bits : bytes.substr(6, 4))
            size = size << 7 | (seven_bits & 0x7f);
        const bool has_footer = (bytes[5] & 0x10) != 0;
        bytes.remove_prefix(std::min(bytes.size(), size + header_size * (has_footer ? 2 : 1)));
        bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of('\0')));
    }
    return bytes;
}

void require_whole_ogg_pages(const SoundFile& file) {
    std::string_view bytes = without_id3_tags(*file.bytes);
    bool has_sound = false;
    while (bytes.starts_with("OggS")) {
        if (bytes.size() < ogg_header_size) refuse_cut_sound(file);
        const std::size_t segments = static_cast<unsigned char>(bytes[ogg_header_size - 1]);
        std::size_t size = ogg_header_size + segments;
        for (const char length : bytes.substr(ogg_header_size, segments))
            size += static_cast<unsigned char>(length);
        if (size > bytes.size()) refuse_cut_sound(file);

        const auto granule = static_cast<std::int64_t>(number_in(bytes.substr(6, 8), ByteOrder::little));
        has_sound = has_sound || granule > 0;
        bytes.remove_prefix(size);
    }
    if (!has_sound) refuse_cut_sound(file);
}

void require_whole_chunks(const SoundFile& file) {
    // A program that writes to a pipe leaves a huge size, and some others miscount the header.
    constexpr std::uint64_t placeholder_sizes = 0x7f00'0000;
    constexpr std::uint64_t header_slack = 44;
    const std::string_view bytes = without_id3_tags(*file.bytes);
    const std::uint64_t claimed =
        number_in(bytes.substr(4, 4), bytes.starts_with("RIFF") ? ByteOrder::little : ByteOrder::big);
    if (claimed < placeholder_sizes && claimed > bytes.size() + header_slack) refuse_cut_sound(file);
}

void require_sound_layout(const SoundFile& file, std::int64_t channels, double rate) {
    if (channels < 1 || channels > max_sound_channels) {
        throw FileError{file.name, "", format_text("has {} channels, not 1 to {}", channels, max_sound_channels)};
    }
    if (std::isnan(rate) || rate < min_sound_rate || rate > max_sound_rate) {
        throw FileError{file.name, "",
                        format_text("has a rate of {} Hz, not {} to {}", rate, min_sound_rate, max_sound_rate)};
    }
}

void SoundDecoder::set_info(SoundInfo info) {
    require_sound_layout(file_, info.channels, info.rate);
    if (info.frames <= 0) throw FileError{file_.name, "", "holds no samples"};
    if (info.frames / info.rate >= std::int64_t{max_sound_hours} * 3600) {
        throw FileError{file_.name, "",
                        format_text("has no known length within the limit of {} hours", max_sound_hours)};
    }
    info.loop.end = std::min(info.loop.end, info.frames);
    if (info.loop.empty()) info.loop = {0, info.frames};
    info_ = std::move(info);
}

void SoundDecoder::refuse_frame(std::int64_t frame) const {
    throw FileError{file_.name, format_text("frame {}", frame),
                    format_text("is damaged or cut short: it should have {} frames", info_.frames)};
}

std::size_t SoundDecoder::read(std::span<float> samples) {
    const auto channels = static_cast<std::size_t>(info_.channels);
    const auto room = static_cast<std::int64_t>(samples.size() / channels);
    const auto wanted = static_cast<std::size_t>(std::min(room, info_.frames - next_frame_));
    for (std::size_t done = 0; done < wanted;) {
        const std::size_t count = decode(samples.data() + done * channels, wanted - done);
        if (count == 0) refuse_frame(next_frame_);
        done += count;
        next_frame_ += static_cast<std::int64_t>(count);
    }
    // One NaN would silence the whole mix.
    for (float& sample : samples.first(wanted * channels)) {
        sample = std::isnan(sample) ? 0 : std::clamp(sample, -loudest_sample, loudest_sample);
    }
    return wanted;
}

std::vector<float> SoundDecoder::read_all() {
    const std::int64_t count = (info_.frames - next_frame_) * info_.channels;
    if (count > max_decoded_samples) {
        throw FileError{file_.name, "",
                        format_text("has {} samples, over the limit of {} for a sound that is not streamed", count,
                                    max_decoded_samples)};
    }
    // The length is only the file's claim, so past what its bytes usually hold, memory is taken as samples come.
    constexpr std::int64_t usual_frames_a_byte = 32;
    std::int64_t step = (static_cast<std::int64_t>(file_.bytes->size()) * usual_frames_a_byte) * info_.channels;
    std::vector<float> samples;
    for (std::int64_t done = 0; done < count; done += step, step = done) {
        const auto size = static_cast<std::size_t>(std::min(count, done + step));
        samples.reserve(size);
        samples.resize(size);
        read(std::span{samples}.subspan(static_cast<std::size_t>(done)));
    }
    return samples;
}

void SoundDecoder::seek(std::int64_t frame) {
    frame = std::clamp<std::int64_t>(frame, 0, info_.frames);
    if (frame != next_frame_ && frame != info_.frames) move_to(frame);
    next_frame_ = frame;
}

void PacketDecoder::set_layout(Layout layout) {
    layout_ = layout;
    move_to(0);
}

std::size_t PacketDecoder::decode(float* samples, std::size_t frames) {
    while (cursor_ >= packet_.size()) {
        if (next_packet_ >= layout_.packet_count) return 0;
        cursor_ -= packet_.size();
        decode_packet(next_packet_++, packet_);
    }
    const auto channels = static_cast<std::size_t>(info().channels);
    const std::size_t count = std::min(frames * channels, packet_.size() - cursor_);
    std::copy_n(packet_.data() + cursor_, count, samples);
    cursor_ += count;
    return count / channels;
}

void PacketDecoder::move_to(std::int64_t frame) {
    const std::int64_t coded_frame = frame + layout_.priming;
    const std::int64_t first = std::max<std::int64_t>(coded_frame / layout_.frames_per_packet - layout_.preroll, 0);
    next_packet_ = static_cast<std::size_t>(first);
    cursor_ = static_cast<std::size_t>((coded_frame - first * layout_.frames_per_packet) * info().channels);
    packet_.clear();
    forget_history();
}

bool looks_like_sound(std::string_view bytes) {
    return has_sound_tag(bytes, 8, "WAVE") || has_sound_tag(bytes, 8, "AIF") || has_sound_tag(bytes, 4, "ftyp") ||
           bytes.starts_with("OggS") || bytes.starts_with("fLaC") || bytes.starts_with("caff") || looks_like_mp3(bytes);
}

bool needs_aac_module(std::string_view bytes) {
    constexpr std::size_t caf_codec_at = 28;
    if (!bytes.starts_with("caff")) return has_sound_tag(bytes, 4, "ftyp");
    return has_sound_tag(bytes, caf_codec_at, "aac") || has_sound_tag(bytes, caf_codec_at, "alac");
}

std::string_view optional_sound_decoder(std::string_view bytes) {
    const std::string_view sound = without_id3_tags(bytes);
    if (sound.starts_with("OggS")) {
        const std::string_view packet = first_ogg_packet(sound);
        return packet.starts_with("OpusHead") ? "opus" : has_sound_tag(packet, 1, "FLAC") ? "flac" : "vorbis";
    }
    if (sound.starts_with("fLaC")) return "flac";
    if (has_sound_tag(sound, 8, "WAVE") || has_sound_tag(sound, 8, "AIF")) return "";
    return looks_like_mp3(bytes) ? "mp3" : "";
}

std::unique_ptr<SoundDecoder> open_sound(const SoundFile& file) {
    if (!file.bytes || file.bytes->empty()) throw FileError{file.name, "", "is empty"};
    const std::string_view bytes = *file.bytes;
    if (!looks_like_sound(bytes)) {
        throw FileError{file.name, "", "is not a WAV, AIFF, Ogg, Opus, FLAC, MP3, CAF or m4a sound"};
    }
    if (bytes.starts_with("caff")) return open_caf(file);
    if (has_sound_tag(bytes, 4, "ftyp")) return open_m4a(file);
    if (const std::string_view name = optional_sound_decoder(bytes); !name.empty()) {
        return open_optional_sound(file, name);
    }
    return has_sound_tag(without_id3_tags(bytes), 8, "WAVE") ? open_wav(file) : open_aiff(file);
}

}  // namespace puck::formats
