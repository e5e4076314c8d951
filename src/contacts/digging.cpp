#include "contacts/digging.hpp"

#include "core/require.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace puck::detail {
namespace {

// A way out that leaves the map counts as this many times as long: the digger would stand on its roof, or fall for
// ever.
constexpr float cost_above_map = 4;
constexpr float cost_beside_map = 16;
// In points.
constexpr float farthest_dig = 1e9f;
// Steps grow with the depth, so that even the farthest dig takes only some thousands.
constexpr float least_step_for_depth = 1.0f / 512;

struct Shaft {
    Vec2 direction;
    float depth = 0;
    /// Until it is through, its depth: the least that it can come to.
    float cost = 0;
    bool is_through = false;
};

}  // namespace

std::optional<Vec2> Dig::free_place(Terrains& terrains, const Probe& probe) const {
    const auto is_on_map = [&](Vec2 place) {
        const Vec2 point = to_world.apply(place);
        bool found = false;
        if (!is_finite(point)) return false;
        terrains.for_each_near({point, point}, filter, [&](const PlacedTerrain& placed) {
            found |= placed.terrain->extent().contains(placed.from_world.apply(point));
        });
        return found;
    };
    constexpr float closed = std::numeric_limits<float>::infinity();
    const bool starts_on_map = is_on_map(start);
    std::array<Shaft, 5> shafts{
        {{slant, 0, slant == Vec2{} ? closed : 0}, {up}, {perpendicular(up)}, {-perpendicular(up)}, {-up}}};
    while (true) {
        Shaft& shaft = *std::ranges::min_element(shafts, {}, &Shaft::cost);
        if (shaft.cost == closed) return std::nullopt;
        const Vec2 place = start + shaft.direction * shaft.depth;
        if (shaft.is_through) return place;

        const float more = probe(place, shaft.direction);
        shaft.is_through = more == 0;
        if (!shaft.is_through) {
            shaft.depth += std::max(more, shaft.depth * least_step_for_depth);
            shaft.cost = shaft.depth <= farthest_dig ? shaft.depth : closed;
        } else if (starts_on_map && !is_on_map(place)) {
            shaft.cost *= shaft.direction == up ? cost_above_map : cost_beside_map;
        }
    }
}

}  // namespace puck::detail
