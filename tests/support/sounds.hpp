#pragma once

// Test signals, sound files made from them, and measures of samples.

#include "formats/sound/decoder.hpp"
#include "platform/files.hpp"
#include "support/paths.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <string>
#include <vector>

namespace puck::testing {

inline std::vector<float> sine_wave(double hertz, double amplitude, int frames, int rate) {
    std::vector<float> samples(frames);
    for (int i = 0; i < frames; ++i) {
        samples[i] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * hertz * i / rate));
    }
    return samples;
}

inline std::vector<float> interleaved(const std::vector<float>& left, const std::vector<float>& right) {
    std::vector<float> samples;
    for (std::size_t i = 0; i < left.size(); ++i)
        samples.insert(samples.end(), {left[i], right[i]});
    return samples;
}

/// What the files in tests/formats/sounds hold: a quarter of a second of stereo at 24 kHz, in whole cycles.
inline std::vector<float> test_tones() {
    return interleaved(sine_wave(400, 0.5, 6000, 24'000), sine_wave(604, 0.25, 6000, 24'000));
}

inline std::string sound_fixture(const std::string& name) {
    return platform::read_file(in_source("tests/formats/sounds/" + name));
}

inline std::unique_ptr<formats::SoundDecoder> open_sound_bytes(std::string bytes,
                                                               formats::FindAacModule find_aac = nullptr) {
    return formats::open_sound({"sound", std::make_shared<const std::string>(std::move(bytes)), find_aac});
}

/// Infinite if the lengths differ.
inline double largest_difference(std::span<const float> a, std::span<const float> b) {
    if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        largest = std::max<double>(largest, std::abs(a[i] - b[i]));
    return largest;
}

/// The root mean square. Infinite if the lengths differ.
inline double typical_difference(std::span<const float> a, std::span<const float> b) {
    if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += std::pow(a[i] - b[i], 2);
    return std::sqrt(sum / static_cast<double>(a.size()));
}

inline std::string little_endian(std::uint64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i)
        bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

inline std::string big_endian(std::uint64_t value, int size) {
    const std::string bytes = little_endian(value, size);
    return {bytes.rbegin(), bytes.rend()};
}

/// A WAV file of 32-bit floats.
inline std::string wav_file(const std::vector<float>& samples, std::uint64_t channels, std::uint64_t rate) {
    std::string body = "WAVEfmt " + little_endian(16, 4) + little_endian(3, 2) + little_endian(channels, 2) +
                       little_endian(rate, 4) + little_endian(rate * channels * 4, 4) + little_endian(channels * 4, 2) +
                       little_endian(32, 2) + "data" + little_endian(samples.size() * 4, 4);
    for (const float sample : samples)
        body += little_endian(std::bit_cast<std::uint32_t>(sample), 4);
    return "RIFF" + little_endian(body.size(), 4) + body;
}

inline std::string caf_chunk(const std::string& type, const std::string& body) {
    return type + big_endian(body.size(), 8) + body;
}

struct CafDescription {
    std::string codec = "lpcm";
    std::uint32_t flags = 0;
    std::uint32_t bytes_per_packet = 0;
    std::uint32_t bits = 0;
    std::uint32_t channels = 2;
    double rate = 24'000;
};

/// The start of a CAF file, up to the end of its description.
inline std::string caf_header(const CafDescription& caf) {
    return "caff" + big_endian(0x10000, 4) +
           caf_chunk("desc", big_endian(std::bit_cast<std::uint64_t>(caf.rate), 8) + caf.codec +
                                 big_endian(caf.flags, 4) + big_endian(caf.bytes_per_packet, 4) + big_endian(1, 4) +
                                 big_endian(caf.channels, 4) + big_endian(caf.bits, 4));
}

inline std::string caf_data(const std::string& audio) {
    return caf_chunk("data", big_endian(0, 4) + audio);
}

inline std::string caf_packet_table(std::uint64_t packets, std::uint64_t valid_frames, std::uint32_t priming,
                                    const std::string& sizes = {}) {
    return caf_chunk("pakt", big_endian(packets, 8) + big_endian(valid_frames, 8) + big_endian(priming, 4) +
                                 big_endian(0, 4) + sizes);
}

}  // namespace puck::testing
