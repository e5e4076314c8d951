#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/time.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace puck {

/// Random numbers (xoshiro256**) that depend on the seed alone, whatever the compiler or standard library.
/// A range whose low end is above its high end throws Error.
class Rng {
public:
    Rng() : Rng{0} {}
    explicit Rng(std::uint64_t seed);

    /// 64 random bits.
    std::uint64_t bits();

    /// A fraction from `low` to `high`, also when both are whole numbers; integer() gives whole ones.
    float uniform(Arithmetic auto low, Arithmetic auto high) {
        return static_cast<float>(between(static_cast<double>(low), static_cast<double>(high)));
    }
    Seconds uniform(Seconds low, Seconds high);
    Angle uniform(Angle low, Angle high);

    /// A whole number from `low` to `high`, both included.
    int integer(int low, int high);
    /// True with the given probability, from 0 to 1.
    bool chance(double probability);
    Vec2 point_in(Rect area);
    /// A vector of length 1.
    Vec2 direction();

    /// A copy of one element of a vector, array or span. Throws Error if there is none.
    template <class Items>
    auto pick(const Items& items) {
        return items[index_below(std::size(items))];
    }

    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t count = std::size(items); count > 1; --count) {
            std::swap(items[count - 1], items[index_below(count)]);
        }
    }

    /// All that its later numbers depend on. A Store takes an Rng as it is.
    std::array<std::uint64_t, 4> state() const { return state_; }
    /// Throws Error for four zeros, which no generator has.
    static Rng from_state(const std::array<std::uint64_t, 4>& state);

    friend bool operator==(const Rng&, const Rng&) = default;

private:
    double between(double low, double high);
    std::size_t index_below(std::uint64_t count);

    std::array<std::uint64_t, 4> state_{};
};

}  // namespace puck
