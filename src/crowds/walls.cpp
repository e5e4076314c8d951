#include "crowds/walls.hpp"

#include "contacts/digging.hpp"
#include "core/hash.hpp"
#include "crowds/goal.hpp"
#include "geometry/convex.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace puck::detail {
namespace {

constexpr std::uint32_t no_patch = 0xFFFFFFFF;
// In radii.
constexpr float patch_side = 16;
// In its sides: how far beyond its square a patch has the walls.
constexpr float patch_margin = 0.25f;

// A walker's middle stays within this of its start, along each axis.
float roaming_of(const Walker& walker) {
    return std::abs(walker.step.x) + std::abs(walker.step.y) + walker.radius;
}

// A walker rests this deep in a wall. So it fits a corridor of its own width, and a hitbox of its size makes contact.
float slop_of(const Walker& walker) {
    return std::min(0.02f, walker.radius / 100) + 4e-7f * (std::abs(walker.position.x) + std::abs(walker.position.y));
}

bool fills_bounds(const geometry::Piece& piece, Rect bounds) {
    const auto is_corner = [&](Vec2 point) {
        return (point.x == bounds.min.x || point.x == bounds.max.x) &&
               (point.y == bounds.min.y || point.y == bounds.max.y);
    };
    return piece.count == 4 && std::ranges::all_of(piece.points(), is_corner);
}

}  // namespace

void Walls::note_agent(Slot slot) {
    stage_->nodes.for_subtree(slot, [this](Slot below) {
        const collision::ColliderId id = stage_->nodes.collider[below];
        const bool is_solid =
            id != collision::ColliderId::none && contacts_->colliders().category(id).has(basis_.solid);
        if (is_solid || contacts_->terrains().has(below)) basis_ = {};
    });
}

void Walls::forget_stale_patches(std::span<const Walker> walkers, collision::Space space) {
    double radii = 0;
    Mask solid;
    for (const Walker& walker : walkers) {
        radii += walker.radius;
        solid = solid | walker.solid;
    }
    // A power of two, so that it seldom changes.
    int exponent = 0;
    std::frexp(radii * patch_side / static_cast<double>(walkers.size()), &exponent);
    contacts_->world();
    const Basis basis{std::ldexp(1.0f, exponent), solid, space, contacts_->latest_change(solid)};
    const bool has_room = 4 * (patches_.size() + walkers.size()) <= 3 * table_.size();
    if (basis != basis_ || !has_room) {
        basis_ = basis;
        patches_.clear();
        table_.assign(std::bit_ceil(3 * walkers.size() + 16), no_patch);
        patch_walls_ = 0;
    }
    drop_walls_from(patch_walls_);
}

void Walls::drop_walls_from(std::size_t first) {
    walls_.resize(first);
    pieces_.resize(first);
}

void Walls::build(std::span<const Walker> walkers, collision::Space space) {
    forget_stale_patches(walkers, space);
    const double patches_per_point = 1.0 / basis_.side;
    const auto number_of = [&](float place) {
        const double patches = place * patches_per_point;
        return static_cast<std::int64_t>(patches) - (patches < 0 ? 1 : 0);
    };
    const auto reach_of = [](const Walker& walker) { return roaming_of(walker) + walker.radius; };
    bool any_is_alone = false;
    ranges_.resize(walkers.size());
    for (std::size_t index = 0; index < walkers.size(); ++index) {
        const Walker& walker = walkers[index];
        if (walker.give != 0)
            ranges_[index] = patch_at(number_of(walker.position.x), number_of(walker.position.y), walker);
        any_is_alone |= reach_of(walker) > basis_.side * patch_margin;
    }
    patch_walls_ = walls_.size();

    // Those that are too large or too fast for a patch.
    for (std::size_t index = 0; any_is_alone && index < walkers.size(); ++index) {
        const Walker& walker = walkers[index];
        if (walker.give == 0 || ranges_[index].end == inside_wall || reach_of(walker) <= basis_.side * patch_margin)
            continue;
        ranges_[index] =
            collect(Rect{walker.position, walker.position}.expanded(reach_of(walker)), walker.solid, space);
    }
}

inline Walls::Range Walls::patch_at(std::int64_t column, std::int64_t row, const Walker& walker) {
    const auto key = (static_cast<std::uint64_t>(row) << 32) + static_cast<std::uint64_t>(column);
    for (auto probe = static_cast<std::size_t>(key * golden_ratio_bits >> 40);; ++probe) {
        std::uint32_t& entry = table_[probe & (table_.size() - 1)];
        if (entry == no_patch) [[unlikely]] {
            if (search_around(walker.position, 0, walker).gap <= -walker.radius) return {.end = inside_wall};
            const Rect square = Rect::from_corner(Vec2{column, row} * basis_.side, {basis_.side, basis_.side});
            patches_.push_back({key, collect(square.expanded(basis_.side * patch_margin), basis_.solid, basis_.space)});
            entry = static_cast<std::uint32_t>(patches_.size() - 1);
        }
        if (patches_[entry].key == key) return patches_[entry].walls;
    }
}

Walls::Range Walls::collect(Rect area, Mask solid, collision::Space space) {
    const auto first = static_cast<std::uint32_t>(walls_.size());
    const collision::Filter filter{solid, {}, space};
    collision::World& world = contacts_->world();
    QueryScratch& scratch = contacts_->scratch;
    world.near(area, filter, scratch.slots);
    for (const Slot slot : scratch.slots) {
        const collision::ColliderId id = stage_->nodes.collider[slot];
        if (belongs_to_agent(slot) || stage_->nodes.record[slot].one_way) continue;
        add_pieces(world.placed(id), area, world.category(id), slot);
    }
    contacts_->terrains().for_each_near(area, filter, [&](const PlacedTerrain& terrain) {
        if (belongs_to_agent(terrain.slot)) return;
        terrain.near(area, solid, scratch.tiles);
        for (const TerrainTile& tile : scratch.tiles) {
            if (!tile.one_way) add_pieces(tile.placed(), area, tile.category, terrain.slot);
        }
    });
    return {first, static_cast<std::uint32_t>(walls_.size())};
}

void Walls::add_pieces(geometry::Placed placed, Rect area, Mask category, Slot slot) {
    if (placed.transform.determinant() == 0) return;  // it has shrunk to nothing
    const auto is_near = [&](Rect part) { return intersects(placed.transform.bounds_of(part), area); };
    geometry::visit_pieces(placed.shape, is_near, [&](const geometry::Piece& own) {
        const geometry::Piece& piece = pieces_.emplace_back(own.transformed(placed.transform));
        const Rect bounds = piece.bounds();
        walls_.push_back({bounds, category, slot, fills_bounds(piece, bounds)});
        return true;
    });
}

bool Walls::belongs_to_agent(Slot slot) const {
    while (slot != root_slot && !is_agent_(slot)) {
        slot = stage_->nodes.parent_of(slot);
    }
    return slot != root_slot;
}

Walls::Clearance Walls::clearance_at(Vec2 place, const Walker& walker, Range range) const {
    Clearance least{4 * crowd_limit, 4 * crowd_limit};
    for (std::uint32_t index = range.first; index < range.end; ++index) {
        const Wall& wall = walls_[index];
        if (!wall.category.has(walker.solid)) continue;
        const Vec2 below = wall.bounds.min - place;
        const Vec2 above = place - wall.bounds.max;
        const float outside = std::max(std::max(below.x, above.x), std::max(below.y, above.y));
        float gap = outside - walker.radius;
        Vec2 normal;
        if (gap < 0 && wall.is_box && outside > 1e-6f) {
            const Vec2 out{std::max(above.x, 0.0f) - std::max(below.x, 0.0f),
                           std::max(above.y, 0.0f) - std::max(below.y, 0.0f)};
            const float apart = quick_length(out);
            gap = apart - walker.radius;
            normal = out / apart;
        } else if (gap < 0) {
            const geometry::Gap exact = geometry::gap_between({.corners = {place}, .count = 1}, pieces_[index]);
            if (!std::isfinite(exact.distance + exact.normal.x + exact.normal.y)) continue;
            gap = exact.distance - walker.radius;
            normal = -exact.normal;
        }
        least.next_gap = std::min(least.next_gap, std::max(gap, least.gap));
        if (gap < least.gap) least = {gap, least.next_gap, normal, index};
    }
    return least;
}

// The deepest goes first. At a seam that is the face, which also clears the corner beside it.
Walls::Clearance Walls::push_out(Vec2& place, const Walker& walker, Range range, float slop) const {
    constexpr int most_rounds = 6;
    for (int round = 0;; ++round) {
        const Clearance clearance = clearance_at(place, walker, range);
        if (clearance.gap > -1.25f * slop || round == most_rounds) return clearance;
        // Never so far that its middle could come to another wall.
        place += clearance.normal * std::clamp((clearance.next_gap + walker.radius) / 2, 0.0f, -clearance.gap - slop);
        if (clearance.next_gap > -clearance.gap) return {-slop, 0};
    }
}

// It goes in strides that are too short to take its middle to a wall, and takes none that leaves it deeper in one than
// it may rest. So it passes through nothing, and through no gap that is narrower than itself.
Vec2 Walls::slide_among(Range range, const Walker& walker, Vec2 travel) const {
    constexpr int most_strides = 256;
    Vec2 place = walker.position;
    const Rect swept = Rect{place, place}.expanded(walker.radius + std::abs(travel.x) + std::abs(travel.y));
    std::uint32_t near = 0;
    for (std::uint32_t wall = range.first; wall < range.end; ++wall) {
        near += meets(swept, walls_[wall].bounds) ? 1 : 0;
    }
    if (near == 0) return place + travel;
    float gap = clearance_at(place, walker, range).gap;
    if (gap <= -walker.radius) return buried;

    const float slop = slop_of(walker);
    const Rect known = Rect{place, place}.expanded(roaming_of(walker));
    const auto go_to = [&](Vec2 trial) {
        const float trial_gap = push_out(trial, walker, range, slop).gap;
        if (trial_gap < std::min(gap, -2 * slop) || !known.contains(trial)) return false;
        place = trial;
        gap = trial_gap;
        return true;
    };
    if (gap < -2 * slop) go_to(place);

    const float way = quick_length(travel);
    float left = way;
    for (int stride = 0; stride < most_strides && left > 0; ++stride) {
        const float part = std::min(left, std::max(gap, 0.0f) + (walker.radius + std::min(gap, 0.0f)) / 3);
        const Vec2 from = place;
        if (!go_to(place + travel * (part / way)) || place == from) break;
        left -= part;
    }
    return place;
}

bool Walls::may_push(Slot solid, collision::Space space) const {
    return !stage_->nodes.record[solid].one_way && contacts_->space_of(solid) == space && !belongs_to_agent(solid);
}

Vec2 Walls::pushed_by(const FastSolids::Solid& solid, const Walker& walker, Vec2 was, collision::Space space) {
    const std::optional<Transform> from_start = solid.start.inverse();
    if (!from_start) return walker.position;
    // As the solid sees it, the walker has come from here.
    const Vec2 from = stage_->nodes.tree_transform(solid.slot).apply(from_start->apply(was));
    const Vec2 way = walker.position - from;
    if (!(length(way) > walker.radius / 2 && length(way) < crowd_limit)) return walker.position;

    // A little smaller, so that a wall which only slides past does not catch it at a seam.
    const Shape circle = Shape::circle(0.9f * walker.radius);
    const Transform start{.origin = from};
    geometry::Hit first{.fraction = 1};
    const auto cast_at = [&](geometry::Placed target) {
        const std::optional<geometry::Hit> hit = geometry::shape_cast({circle, start}, way, target);
        if (hit && hit->fraction < first.fraction) first = *hit;
    };
    if (const collision::ColliderId id = stage_->nodes.collider[solid.slot]; id != collision::ColliderId::none) {
        if (contacts_->colliders().category(id).has(walker.solid)) cast_at(contacts_->colliders().placed(id));
    } else if (const std::optional<PlacedTerrain> terrain = contacts_->terrains().placed(solid.slot)) {
        std::vector<TerrainTile>& tiles = contacts_->scratch.tiles;
        terrain->along(Rect{from, from}.expanded(walker.radius), way, walker.solid, tiles, [&](float fraction) {
            for (const TerrainTile& tile : tiles) {
                if (!tile.one_way) cast_at(tile.placed());
            }
            return fraction < first.fraction;
        });
    }
    Walker pushed = walker;
    pushed.step =
        limited(first.normal * (dot(way, first.normal) * (first.fraction - 1)), longest_walker_step * walker.radius);
    if (pushed.step == Vec2{}) return walker.position;

    const Rect area = Rect{walker.position, walker.position}.expanded(roaming_of(pushed) + walker.radius);
    const Range range = collect(area, walker.solid, space);
    // All but the pusher stop it.
    for (Wall& wall : std::span{walls_}.subspan(range.first)) {
        if (wall.slot == solid.slot) wall.category = {};
    }
    const Vec2 end = slide_among(range, pushed, pushed.step);
    drop_walls_from(range.first);
    return end == buried ? walker.position : end;
}

Walls::Finding Walls::search_around(Vec2 place, float reach, const Walker& walker) {
    const Range range = collect(Rect{place, place}.expanded(reach), walker.solid, basis_.space);
    const Clearance clearance = clearance_at(place, walker, range);
    const Slot nearest = clearance.gap < 0 ? walls_[clearance.wall].slot : no_slot;
    drop_walls_from(range.first);
    return {clearance.gap, nearest, range.end - range.first};
}

// If it can, only through the tiles or the collider that it is in: another may be what it is being pressed against.
Vec2 Walls::dig_out(const Walker& walker, std::size_t& work) {
    const auto search_at = [&](Vec2 place) {
        constexpr std::size_t work_of_a_search = 2;
        Finding found;
        // None can be nearer than one that its middle is in.
        for (const float reach : {0.0f, walker.radius}) {
            found = search_around(place, reach, walker);
            work += work_of_a_search + found.wall_count;
            if (found.gap <= -walker.radius) break;
        }
        return found;
    };
    const Slot own = search_at(walker.position).slot;
    const Dig dig{.start = walker.position,
                  .bounds = Rect{walker.position, walker.position}.expanded(walker.radius),
                  .filter = {walker.solid, {}, basis_.space}};
    for (const bool keeps_to_own : {true, false}) {
        const std::optional<Vec2> free = dig.free_place(contacts_->terrains(), [&](Vec2 place, Vec2 /*direction*/) {
            if (!(std::abs(place.x) + std::abs(place.y) < crowd_limit)) return Dig::closed;
            const Finding wall = search_at(place);
            if (wall.gap > -2 * slop_of(walker)) return 0.0f;
            return keeps_to_own && wall.slot != own ? Dig::closed : std::max(-wall.gap, walker.radius / 8);
        });
        if (free) return *free;
    }
    return walker.position;
}

}  // namespace puck::detail
