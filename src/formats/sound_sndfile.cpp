#include "core/format.hpp"
#include "formats/sound_readers.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

namespace puck::formats {
namespace {

/// A file in memory, as libsndfile reads it.
struct SndfileInput {
    std::string_view bytes;
    sf_count_t position = 0;
    /// Where an MP3 does not give its length, libsndfile guesses it from the file's size and reads no further. This
    /// overstates the size by more than bit rates can differ, so that the guess is never short.
    bool overstates_size = false;

    static SndfileInput& of(void* user) { return *static_cast<SndfileInput*>(user); }
    static sf_count_t size(void* user) { return static_cast<sf_count_t>(of(user).bytes.size()); }
    static sf_count_t tell(void* user) { return of(user).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        SndfileInput& input = of(user);
        if (input.overstates_size && whence == SEEK_END && offset == 0) return (input.position = size(user)) * 32;
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? input.position : size(user);
        if (offset < -base) return -1;
        return input.position = base + std::min(offset, size(user) - base);
    }

    static sf_count_t read(void* to, sf_count_t count, void* user) {
        SndfileInput& input = of(user);
        if (count <= 0) return 0;
        const auto copied = static_cast<sf_count_t>(input.bytes.copy(static_cast<char*>(to), count, input.position));
        input.position += copied;
        return copied;
    }
};

/// Leaves out the ID3 tags before the sound.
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

bool is_mp3_without_length(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 48);
    return looks_like_mp3(bytes) && start.find("Xing") == start.npos && start.find("Info") == start.npos;
}

struct OggPages {
    /// It ends inside a page, or before any page of sound.
    bool is_cut_short = false;
    /// The frame at which the page before the last ends.
    std::int64_t last_begins_at = 0;
};

OggPages walk_ogg_pages(std::string_view bytes) {
    constexpr std::size_t header_size = 27;
    OggPages pages;
    std::int64_t frames_so_far = 0;
    while (bytes.starts_with("OggS")) {
        if (bytes.size() < header_size) return {.is_cut_short = true};
        const std::size_t segments = static_cast<unsigned char>(bytes[header_size - 1]);
        std::size_t size = header_size + segments;
        for (const char length : bytes.substr(header_size, segments))
            size += static_cast<unsigned char>(length);
        if (size > bytes.size()) return {.is_cut_short = true};

        const auto granule = static_cast<std::int64_t>(sound_number(bytes.substr(6, 8), true));
        if (granule > frames_so_far) pages.last_begins_at = std::exchange(frames_so_far, granule);
        pages.is_cut_short = frames_so_far == 0;
        bytes.remove_prefix(size);
    }
    return pages;
}

/// libsndfile would play what there is of such a file, and say nothing.
bool is_wav_or_aiff_cut_short(std::string_view bytes) {
    if (bytes.size() < 8 || !(bytes.starts_with("RIFF") || bytes.starts_with("FORM"))) return false;
    // A program that writes to a pipe leaves a huge size, and some others miscount the header.
    constexpr std::uint64_t placeholder_sizes = 0x7f00'0000;
    constexpr std::uint64_t header_slack = 44;
    const std::uint64_t claimed = sound_number(bytes.substr(4, 4), bytes.starts_with("RIFF"));
    return claimed < placeholder_sizes && claimed > bytes.size() + header_slack;
}

const char* sndfile_format_name(int format) {
    switch (format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_AIFF:
        return "AIFF";
    case SF_FORMAT_CAF:
        return "CAF";
    case SF_FORMAT_FLAC:
        return "FLAC";
    case SF_FORMAT_MPEG:
        return "MP3";
    case SF_FORMAT_OGG:
        return (format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS ? "Ogg Opus" : "Ogg Vorbis";
    default:
        return "WAV";
    }
}

class SndfileDecoder final : public SoundDecoder {
public:
    explicit SndfileDecoder(const SoundFile& source) : SoundDecoder{source} {
        input_.bytes = without_id3_tags(*file().bytes);
        input_.overstates_size = is_mp3_without_length(input_.bytes);
        const OggPages pages = walk_ogg_pages(input_.bytes);
        if (pages.is_cut_short || is_wav_or_aiff_cut_short(input_.bytes)) {
            throw FileError{file().name, format_text("byte {}", file().bytes->size()), "is cut short"};
        }
        const SF_INFO found = open();
        set_info({.format = sndfile_format_name(found.format),
                  .frames = input_.overstates_size ? count_frames(found) : found.frames,
                  .channels = found.channels,
                  .rate = found.samplerate,
                  .has_vorbis_order = (found.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG});

        // libsndfile misses its mark in an Ogg file's last page. Opus counts its pages at 48 kHz whatever its rate.
        const bool is_opus = (found.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
        last_safe_jump_ = input_.bytes.starts_with("OggS") ? pages.last_begins_at : info().frames;
        if (is_opus) last_safe_jump_ /= std::max(48'000 / info().rate, 1);
    }

private:
    SF_INFO open() {
        // libsndfile keeps the reason for a failed open in a global.
        static std::mutex opening;
        const std::scoped_lock lock{opening};
        SF_VIRTUAL_IO calls{SndfileInput::size, SndfileInput::seek, SndfileInput::read, nullptr, SndfileInput::tell};
        SF_INFO found{};
        handle_.reset(sf_open_virtual(&calls, SFM_READ, &found, &input_));
        if (!handle_) throw FileError{file().name, "", format_text("cannot be decoded: {}", sf_strerror(nullptr))};
        return found;
    }

    std::size_t decode(float* samples, std::size_t frames) override {
        const sf_count_t count = sf_readf_float(handle_.get(), samples, static_cast<sf_count_t>(frames));
        return static_cast<std::size_t>(std::max<sf_count_t>(count, 0));
    }

    /// Finds the last frame that can be read by bisection, which is far quicker than decoding them all.
    sf_count_t count_frames(const SF_INFO& guess) {
        std::vector<float> samples(static_cast<std::size_t>(guess.channels));
        sf_count_t low = 0;
        sf_count_t high = guess.frames;
        while (low < high) {
            const sf_count_t frame = low + (high - low) / 2;
            if (sf_seek(handle_.get(), frame, SEEK_SET) == frame && decode(samples.data(), 1) == 1) {
                low = frame + 1;
            } else {
                high = frame;
            }
        }
        sf_seek(handle_.get(), 0, SEEK_SET);
        return low;
    }

    /// Jumps to a quarter of a second earlier and reads up to the frame, so that a lossy codec has settled.
    void move_to(std::int64_t frame) override {
        constexpr std::int64_t block_frames = 512;
        std::array<float, block_frames * max_sound_channels> unwanted;
        std::int64_t at = std::max<std::int64_t>(std::min(frame, last_safe_jump_) - info().rate / 4, 0);
        // libsndfile 1.2 lands in the wrong place when it seeks forward in Vorbis, unless it sets out from the start.
        bool is_whole =
            sf_seek(handle_.get(), 0, SEEK_SET) == 0 && (at == 0 || sf_seek(handle_.get(), at, SEEK_SET) == at);
        for (; is_whole && at < frame; at += block_frames) {
            const std::int64_t count = std::min(block_frames, frame - at);
            is_whole = sf_readf_float(handle_.get(), unwanted.data(), count) == count;
        }
        if (!is_whole) throw FileError{file().name, format_text("frame {}", frame), "is damaged or cut short"};
    }

    std::int64_t last_safe_jump_ = 0;
    SndfileInput input_;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<SoundDecoder> open_with_sndfile(const SoundFile& file) {
    return std::make_unique<SndfileDecoder>(file);
}

}  // namespace puck::formats
