#include <puck/core/rng.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"

#include <bit>

namespace puck {

Rng::Rng(std::uint64_t seed) {
    for (std::uint64_t& word : state_) {
        seed += golden_ratio_bits;
        word = scrambled(seed);
    }
}

Rng Rng::from_state(const std::array<std::uint64_t, 4>& state) {
    if (state == std::array<std::uint64_t, 4>{}) fail("Rng::from_state: the state is all zeros");
    Rng rng;
    rng.state_ = state;
    return rng;
}

std::uint64_t Rng::bits() {
    const std::uint64_t result = std::rotl(state_[1] * 5, 7) * 9;
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
}

Seconds Rng::uniform(Seconds low, Seconds high) {
    return Seconds{between(low.count(), high.count())};
}

Angle Rng::uniform(Angle low, Angle high) {
    return Angle::from_radians(between(low.radians(), high.radians()));
}

int Rng::integer(int low, int high) {
    if (low > high) fail("Rng::integer: the low end, {}, is above the high end, {}", low, high);
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(index_below(count)));
}

bool Rng::chance(double probability) {
    require_finite(probability, "Rng::chance: the probability");
    return between(0, 1) < probability;
}

Vec2 Rng::point_in(Rect area) {
    const float x = uniform(area.min.x, area.max.x);
    const float y = uniform(area.min.y, area.max.y);
    return {x, y};
}

Vec2 Rng::direction() {
    return unit_vector(uniform(-180_deg, 180_deg));
}

double Rng::between(double low, double high) {
    require_finite(low, "Rng::uniform: the low end");
    require_finite(high, "Rng::uniform: the high end");
    if (low > high) fail("Rng::uniform: the low end, {:g}, is above the high end, {:g}", low, high);
    const double fraction = static_cast<double>(bits() >> 11) * 0x1p-53;
    return low + (high - low) * fraction;
}

std::size_t Rng::index_below(std::uint64_t count) {
    if (count == 0) fail("Rng::pick: there is nothing to pick from");
    return static_cast<std::size_t>(bits() % count);  // the bias is count / 2^64
}

}  // namespace puck
