#pragma once

#include <puck/core/error.hpp>

#include <cstdint>

namespace puck {

/// One of 32 kinds of thing that collide, by bit number: `constexpr Category monsters{0}, stars{1};`
class Category {
public:
    explicit constexpr Category(int bit) : bit_{bit} {
        if (bit < 0 || bit > 31) throw Error{"Category: " + std::to_string(bit) + " is not a bit number, 0 to 31"};
    }

    constexpr int bit() const { return bit_; }

    friend constexpr bool operator==(const Category&, const Category&) = default;

private:
    int bit_;
};

/// A set of categories: one Category, or several joined by `|`.
class Mask {
public:
    constexpr Mask() = default;
    constexpr Mask(Category category) : bits_{std::uint32_t{1} << category.bit()} {}

    static constexpr Mask none() { return {}; }
    static constexpr Mask all() { return from_bits(0xFFFFFFFF); }
    /// From one of SpriteKit's or Cocos2D's bit masks.
    static constexpr Mask from_bits(std::uint32_t bits) {
        Mask mask;
        mask.bits_ = bits;
        return mask;
    }

    constexpr std::uint32_t bits() const { return bits_; }
    constexpr bool empty() const { return bits_ == 0; }
    /// True when the two share a category.
    constexpr bool has(Mask other) const { return (bits_ & other.bits_) != 0; }

    friend constexpr bool operator==(const Mask&, const Mask&) = default;

private:
    std::uint32_t bits_ = 0;
};

constexpr Mask operator|(Mask a, Mask b) {
    return Mask::from_bits(a.bits() | b.bits());
}
constexpr Mask operator&(Mask a, Mask b) {
    return Mask::from_bits(a.bits() & b.bits());
}
constexpr Mask operator~(Mask mask) {
    return Mask::from_bits(~mask.bits());
}

}  // namespace puck
