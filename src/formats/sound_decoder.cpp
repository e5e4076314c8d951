#include "formats/sound_decoder.hpp"

#include "core/format.hpp"
#include "formats/sound_readers.hpp"

#include <algorithm>
#include <cmath>

namespace puck::formats {
namespace {

/// Far above any real signal, and low enough that no sum of voices overflows.
constexpr float loudest_sample = 16;

bool has_sound_tag(std::string_view bytes, std::size_t at, std::string_view tag) {
    return bytes.size() >= at && bytes.substr(at).starts_with(tag);
}

}  // namespace

std::uint64_t sound_number(std::string_view bytes, bool is_little_endian) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value = value << 8 | static_cast<unsigned char>(bytes[is_little_endian ? bytes.size() - 1 - i : i]);
    }
    return value;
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
    info_ = std::move(info);
}

std::size_t SoundDecoder::read(std::span<float> samples) {
    const auto channels = static_cast<std::size_t>(info_.channels);
    const auto wanted = std::min(samples.size() / channels, static_cast<std::size_t>(info_.frames - next_frame_));
    for (std::size_t done = 0; done < wanted;) {
        const std::size_t count = decode(samples.data() + done * channels, wanted - done);
        if (count == 0) {
            throw FileError{file_.name, format_text("frame {}", next_frame_),
                            format_text("is damaged or cut short: it should have {} frames", info_.frames)};
        }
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
    std::vector<float> samples(static_cast<std::size_t>(count));
    read(samples);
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

bool looks_like_mp3(std::string_view bytes) {
    if (bytes.starts_with("ID3")) return true;
    if (bytes.size() < 4) return false;
    // Eleven bits of sync, then layer II or III. Layer I is left out: UTF-16's byte order mark looks like it.
    const std::uint64_t header = sound_number(bytes.substr(0, 2)) & 0xffe6;
    return header == 0xffe2 || header == 0xffe4;
}

bool looks_like_sound(std::string_view bytes) {
    return has_sound_tag(bytes, 8, "WAVE") || has_sound_tag(bytes, 8, "AIF") || has_sound_tag(bytes, 4, "ftyp") ||
           bytes.starts_with("OggS") || bytes.starts_with("fLaC") || bytes.starts_with("caff") || looks_like_mp3(bytes);
}

std::unique_ptr<SoundDecoder> open_sound(const SoundFile& file) {
    if (!file.bytes || file.bytes->empty()) throw FileError{file.name, "", "is empty"};
    const std::string_view bytes = *file.bytes;
    if (!looks_like_sound(bytes)) {
        throw FileError{file.name, "", "is not a WAV, AIFF, Ogg, Opus, FLAC, MP3, CAF or m4a sound"};
    }
    if (bytes.starts_with("caff")) return open_caf(file);
    if (has_sound_tag(bytes, 4, "ftyp")) return open_m4a(file);
    return open_with_sndfile(file);
}

}  // namespace puck::formats
