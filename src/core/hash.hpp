#pragma once

#include <puck/core/transform.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace puck {

inline constexpr std::uint64_t golden_ratio_bits = 0x9E3779B97F4A7C15;

/// Spreads every input bit over the whole word (SplitMix64's last step).
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
}

/// An order-sensitive 64-bit hash of game state. Replays store its values; see state_hash_version.
class Hasher {
public:
    void add_word(std::uint64_t word) {
        state_ = (std::rotl(state_, 27) ^ word) * golden_ratio_bits + 1;
        ++words_;
    }

    void add(float value) { add_word(float_bits(value)); }
    void add(Vec2 value) { add_word(float_bits(value.x) << 32 | float_bits(value.y)); }

    void add(const Transform& transform) {
        add(transform.x_axis);
        add(transform.y_axis);
        add(transform.origin);
    }

    void add(std::string_view text) {
        add_word(text.size());
        for (const char byte : text) {
            add_word(static_cast<unsigned char>(byte));
        }
    }

    std::uint64_t value() const { return scrambled(state_); }
    std::size_t words() const { return words_; }

private:
    friend class HashSum;

    // Adding zero turns -0 into +0, which is the same state. Processors differ in the sign of NaN, so it goes too.
    static std::uint64_t float_bits(float value) {
        const auto bits = std::bit_cast<std::uint32_t>(value + 0.0f);
        return std::isnan(value) ? 0x7FC00000 : bits;
    }

    std::uint64_t state_ = golden_ratio_bits;
    std::size_t words_ = 0;
};

/// A hash of items in any order. Each counts by its owner's key, so that of a key of zero counts for nothing.
class HashSum {
public:
    void add(std::uint32_t key, const Hasher& item) { sum_ += key * (item.state_ ^ item.state_ >> 32); }

    std::uint64_t value() const { return sum_; }

private:
    std::uint64_t sum_ = 0;
};

}  // namespace puck
