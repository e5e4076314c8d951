#pragma once

// Sound files to samples: WAV, AIFF, Ogg Vorbis, Opus, FLAC, MP3, CAF and m4a, told apart by content.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace puck::formats {

inline constexpr int max_sound_channels = 8;
inline constexpr int min_sound_rate = 1'000;
inline constexpr int max_sound_rate = 384'000;
inline constexpr int max_sound_hours = 6;
/// The most samples that read_all decodes: 128 MB, or nearly 6 minutes of stereo at 48 kHz.
inline constexpr std::int64_t max_decoded_samples = std::int64_t{1} << 25;
/// Far above any real signal, and low enough that no sum of voices overflows.
inline constexpr float loudest_sample = 16;

struct AacModule;
/// Gives the optional AAC decoder, or null. It is called only for a file that needs it, since loading it is slow.
using FindAacModule = const AacModule* (*)();

struct SoundFile {
    /// For errors.
    std::string name{};
    /// Shared, because every voice that streams the file has a decoder of its own.
    std::shared_ptr<const std::string> bytes{};
    FindAacModule find_aac = nullptr;
};

/// From `start` up to, and without, `end`.
struct FrameRange {
    std::int64_t start = 0;
    std::int64_t end = 0;

    bool empty() const { return end <= start; }
    std::int64_t size() const { return end - start; }
    /// Where a count of frames leads, if this range repeats for ever once it is reached.
    std::int64_t wrapped(std::int64_t frame) const { return frame < end ? frame : start + (frame - start) % size(); }
};

struct SoundInfo {
    /// Such as "Ogg Vorbis" or "CAF IMA4".
    std::string format{};
    /// Above zero, and without the encoder's priming and padding wherever the file says how much there is.
    std::int64_t frames = 0;
    int channels = 0;
    int rate = 0;
    /// Whether surround channels begin left, centre, right, and not left, right, centre.
    bool has_vorbis_order = false;
    /// What the file marks as a loop, or else all its frames.
    FrameRange loop{};
};

/// Reads one file as interleaved samples, nominally from -1 to 1 and always finite. Faults are FileErrors.
class SoundDecoder {
public:
    virtual ~SoundDecoder() = default;
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;

    const SoundInfo& info() const { return info_; }

    /// Returns the count of frames read, which falls short of filling `samples` only at the end.
    std::size_t read(std::span<float> samples);
    /// From the present frame to the end.
    std::vector<float> read_all();
    /// `frame` is clamped to the sound's length.
    void seek(std::int64_t frame);

protected:
    explicit SoundDecoder(SoundFile file) : file_{std::move(file)} {}

    const SoundFile& file() const { return file_; }
    /// Checks the limits. Each decoder's constructor calls it.
    void set_info(SoundInfo info);
    [[noreturn]] void refuse_frame(std::int64_t frame) const;

private:
    /// Decodes up to `frames`, and returns how many. Zero means that the data has run out.
    virtual std::size_t decode(float* samples, std::size_t frames) = 0;
    virtual void move_to(std::int64_t frame) = 0;

    SoundFile file_;
    SoundInfo info_;
    std::int64_t next_frame_ = 0;
};

std::unique_ptr<SoundDecoder> open_sound(const SoundFile& file);

/// Whether a file is an MP4, or a CAF that holds AAC or ALAC.
bool needs_aac_module(std::string_view bytes);

/// The name of the optional decoder that a file needs: "vorbis", "opus", "flac" or "mp3". Empty if it needs none.
std::string_view optional_sound_decoder(std::string_view bytes);

/// Whether a file begins as one of the sound formats does.
bool looks_like_sound(std::string_view bytes);

}  // namespace puck::formats
