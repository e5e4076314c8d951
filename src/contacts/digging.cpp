#include "contacts/digging.hpp"

#include "core/require.hpp"

#include <algorithm>
#include <array>

namespace puck::detail {
namespace {

// A way out counts as this many times as long if it ends on the map's roof. Elsewhere off the map the digger would be
// lost, so that is the last resort.
constexpr float cost_above_map = 4;
constexpr float cost_beside_map = 1e9f;
// So that a flat wall is left squarely.
constexpr float cost_of_slant = 1.25f;
// In points.
constexpr float farthest_dig = 1e9f;
// Steps grow with the depth, so that even the farthest dig takes only some thousands. The many slanted shafts look
// only for rooms that are large for their distance.
constexpr float least_step_for_depth = 1.0f / 512;
constexpr float least_slanted_step_for_depth = 1.0f / 8;
constexpr std::size_t shaft_count = 32;
// The cosine and sine of the angle between two.
constexpr Vec2 shaft_turn{0.98078528f, 0.19509032f};

struct Shaft {
    Vec2 direction;
    bool is_slanted = false;
    float depth = 0;
    /// Until it is through, the least that it can come to.
    float cost = 0;
    bool is_through = false;
    bool has_left_room = false;
};

/// Tells the tiles that have just been set from those that made a digger's room. All in the world's space.
class Room {
public:
    Room(Terrains& terrains, const collision::Filter& filter, Vec2 up)
        : terrains_{&terrains}, filter_{filter}, up_{up} {}

    bool has_new_tile_in(Rect area) {
        bool found = false;
        terrains_->for_each_near(area, filter_, [&](const PlacedTerrain& placed) {
            placed.near(area, filter_.mask, tiles_);
            found |= std::ranges::any_of(tiles_, [&](const TerrainTile& tile) {
                return !tile.one_way && placed.terrain->is_new(tile, filter_.mask);
            });
        });
        return found;
    }

    bool has_wall_between(Vec2 from, Vec2 to) {
        const bool is_downward = dot(to - from, up_) < 0;
        bool found = false;
        terrains_->for_each_near(united(Rect{from, from}, Rect{to, to}), filter_, [&](const PlacedTerrain& placed) {
            const auto is_wall = [&](const TerrainTile& tile) {
                if (placed.terrain->is_new(tile, filter_.mask) || (tile.one_way && !is_downward)) return false;
                return geometry::shape_cast({dot_, {.origin = from}}, to - from, tile.placed()).has_value();
            };
            placed.along({from, from}, to - from, filter_.mask, tiles_, [&](float /*fraction*/) {
                found = found || std::ranges::any_of(tiles_, is_wall);
                return !found;
            });
        });
        return found;
    }

private:
    Terrains* terrains_;
    collision::Filter filter_;
    Vec2 up_;
    /// A ray would miss a tile on whose edge it starts.
    Shape dot_ = Shape::circle(0.01f);
    std::vector<TerrainTile> tiles_;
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
    const bool starts_on_map = is_on_map(start);
    // Of two equal ways, the earlier is taken.
    std::array<Shaft, shaft_count> shafts;
    Vec2 ahead = up == Vec2{} ? Vec2{0, 1} : up;
    Room room{terrains, filter, to_world.apply_to_vector(ahead)};
    const bool is_covered = room.has_new_tile_in(to_world.bounds_of(bounds));
    for (std::size_t index = 0; index < shaft_count;) {
        const bool is_slanted = index > 0;
        for (const Vec2 direction : {ahead, perpendicular(ahead), -perpendicular(ahead), -ahead}) {
            shafts[index++] = {direction, is_slanted};
        }
        ahead = ahead * shaft_turn.x + perpendicular(ahead) * shaft_turn.y;
    }
    while (true) {
        Shaft& shaft = *std::ranges::min_element(shafts, {}, &Shaft::cost);
        if (shaft.cost == closed) return std::nullopt;
        const Vec2 place = start + shaft.direction * shaft.depth;
        if (shaft.is_through) return place;

        const float more = probe(place, shaft.direction);
        shaft.is_through = more == 0;
        if (!shaft.is_through) {
            const float least_step = shaft.is_slanted ? least_slanted_step_for_depth : least_step_for_depth;
            shaft.depth += std::max(more, shaft.depth * least_step);
            shaft.cost = shaft.depth <= farthest_dig ? shaft.depth * (shaft.is_slanted ? cost_of_slant : 1) : closed;
            if (is_covered && !shaft.has_left_room && shaft.cost != closed) {
                const Vec2 next = start + shaft.direction * shaft.depth;
                shaft.has_left_room = room.has_wall_between(to_world.apply(place), to_world.apply(next));
            }
            if (shaft.has_left_room) shaft.cost *= cost_of_leaving_room;
        } else if (shaft.depth > 0) {
            if (cost_of) shaft.cost *= cost_of(place);
            if (starts_on_map && !is_on_map(place))
                shaft.cost *= shaft.direction == up ? cost_above_map : cost_beside_map;
        }
    }
}

}  // namespace puck::detail
