#include "movement/solids.hpp"

#include "contacts/digging.hpp"
#include "geometry/convex.hpp"
#include "geometry/motion.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// In points. The tiles in an area grow with its square, so a huge node does not take its own size as a measure.
constexpr float widest_glance = 64;

struct Penetration {
    /// How far along the way it would be too deep.
    double distance;
    geometry::Gap gap;
    float start_gap;
};

// The gap between convex pieces is a convex function of the distance, so Newton's method never overshoots.
std::optional<Penetration> first_penetration(const geometry::Piece& own, const geometry::Piece& other, Vec2 heading,
                                             double limit, float slop) {
    constexpr int most_steps = 32;
    geometry::Gap gap = geometry::gap_between(own, other);
    const float start_gap = gap.distance;
    const float too_deep = std::min(-slop, start_gap - slop / 2);
    double distance = 0;
    for (int step = 0;; ++step) {
        const double closing = dot(heading, gap.normal);
        if (!(closing > 1e-6)) return std::nullopt;
        if (gap.distance <= too_deep + slop / 8 || step == most_steps) return Penetration{distance, gap, start_gap};
        distance += (gap.distance * (gap.distance > 100 ? 0.999 : 1) - too_deep) / closing;
        if (distance > limit) return std::nullopt;
        gap = geometry::gap_between(own, other, heading, distance);
    }
}

// Nearly always that of a scene which is where it began.
Transform parent_transform(const NodeTable& nodes, Slot slot) {
    const bool is_plain = nodes.branch[slot] == root_branch && nodes.now.position[root_slot] == Vec2{} &&
                          nodes.now.rotation[root_slot] == 0 && nodes.now.scale[root_slot] == Vec2{1, 1};
    return is_plain ? Transform{} : nodes.tree_transform(nodes.parent_of(slot));
}

}  // namespace

bool Solids::prepare(const SlideOptions& options) {
    const NodeTable& nodes = stage_->nodes;
    const collision::World& world = contacts_->world();
    const collision::ColliderId id = nodes.collider[slot_];
    const auto forget = [this] {
        ++version_;
        known_area_.reset();
    };
    if (const Transform parent = parent_transform(nodes, slot_); parent != to_world_) {
        const std::optional<Transform> inverse = parent.inverse();
        if (!inverse) return false;
        to_world_ = parent;
        from_world_ = *inverse;
        forget();
    }
    const Shape& shape = world.placed(id).shape;
    if (shape.empty()) return false;
    if (shape != shape_ || nodes.now.rotation[slot_] != rotation_ || nodes.now.scale[slot_] != scale_) {
        read_shape(shape);
        ++version_;
    }
    const std::uint64_t change = contacts_->latest_change(options.solid);
    if (change != seen_change_ || options.solid != filter_.mask || world.space(id) != filter_.space) {
        seen_change_ = change;
        filter_ = {options.solid, {}, world.space(id)};
        forget();
    }

    if (const Vec2 position = nodes.now.position[slot_]; position != slop_position_ || !known_area_) {
        slop_position_ = position;
        slop_ = 0.02f + 4e-7f * (length(position) + (from_world_.origin == Vec2{} ? 0 : length(from_world_.origin)));
    }
    one_way_up_ = options.up == Vec2{} ? Vec2{0, 1} : normalized(options.up);
    if (options.drop_through) one_way_up_ = {};
    return std::min(box_.width(), box_.height()) > 4 * slop_;
}

void Solids::read_shape(const Shape& shape) {
    shape_ = shape;
    rotation_ = stage_->nodes.now.rotation[slot_];
    scale_ = stage_->nodes.now.scale[slot_];
    const Transform pose = Transform::from({}, Angle::from_radians(rotation_), scale_);
    own_.clear();
    for (std::size_t index = 0; index < geometry::piece_count(shape); ++index) {
        own_.push_back(geometry::piece_at(shape, index).transformed(pose));
    }
    box_ = geometry::bounds({shape, pose});
    if (!(length(box_.min) + length(box_.max) < farthest_move)) box_ = {};
}

template <class Visit>
void Solids::for_pieces(Obstacle obstacle, geometry::Placed placed, Vec2 from, Rect area, const Visit& visit) const {
    const Transform to_own = geometry::measured_from(from, from_world_ * placed.transform);
    const auto is_near = [&](Rect part) { return intersects(to_own.bounds_of(part), area); };
    geometry::visit_pieces(placed.shape, is_near, [&](const geometry::Piece& piece) {
        obstacle.piece = piece.transformed(to_own);
        visit(obstacle);
        return true;
    });
}

template <class Visit>
void Solids::for_collider(Slot slot, Vec2 from, Rect area, const Visit& visit) const {
    const collision::World& world = contacts_->colliders();
    const collision::ColliderId id = stage_->nodes.collider[slot];
    const Obstacle obstacle{
        .slot = slot, .category = world.category(id), .one_way = stage_->nodes.record[slot].one_way};
    if (obstacle.one_way && slot == dropped_from) return;
    const geometry::Moving way = world.moving(id);
    if (way.to.determinant() == 0) return;  // it has shrunk to nothing
    for_pieces(obstacle, {way.shape, way.to}, from, area, visit);
}

template <class Visit>
void Solids::for_tile(Slot terrain, const TerrainTile& tile, Vec2 from, Rect area, const Visit& visit) const {
    if (tile.one_way && terrain == dropped_from && tile.cell.y == dropped_row) return;
    for_pieces({{}, terrain, tile.category, tile.cell, tile.one_way}, tile.placed(), from, area, visit);
}

std::vector<Slot>& Solids::find_colliders(Rect world_area) {
    std::vector<Slot>& slots = contacts_->scratch.slots;
    contacts_->world().in_rect(world_area, filter_, slots);
    std::erase_if(slots, [this](Slot slot) { return stage_->nodes.is_within(slot, slot_); });
    return slots;
}

const std::vector<Slot>& Solids::near(Vec2 position, float margin) {
    const Rect area = to_world_.bounds_of(box_.moved(position).expanded(margin));
    std::vector<Slot>& slots = find_colliders(area);
    contacts_->terrains().for_each_near(area, filter_, [&](const PlacedTerrain& terrain) {
        if (!stage_->nodes.is_within(terrain.slot, slot_)) slots.push_back(terrain.slot);
    });
    return slots;
}

void Solids::look_around(Rect own_area) {
    if (known_area_ && known_area_->contains(own_area)) return;
    known_area_ = own_area.expanded(std::min({own_area.width(), own_area.height(), widest_glance}));
    const Rect area = to_world_.bounds_of(*known_area_);
    const auto add = [this](geometry::Placed placed, Slot slot, const std::optional<TerrainTile>& tile) {
        const Rect bounds = from_world_.bounds_of(with_margin(geometry::quick_bounds(placed.shape, placed.transform)));
        nearby_bounds_ = nearby_.empty() ? bounds : united(nearby_bounds_, bounds);
        nearby_.push_back({bounds, slot, tile});
    };
    nearby_.clear();
    for (const Slot slot : find_colliders(area)) {
        add(contacts_->colliders().placed(stage_->nodes.collider[slot]), slot, std::nullopt);
    }
    contacts_->terrains().for_each_near(area, filter_, [&](const PlacedTerrain& terrain) {
        if (stage_->nodes.is_within(terrain.slot, slot_)) return;
        terrain.near(area, filter_.mask, contacts_->scratch.tiles);
        for (const TerrainTile& tile : contacts_->scratch.tiles) {
            add(tile.placed(), terrain.slot, tile);
        }
    });
}

template <class Visit>
void Solids::for_nearby(Vec2 from, Rect area, const Visit& visit) {
    look_around(area.moved(from));
    for (const Nearby& solid : nearby_) {
        if (!intersects(solid.bounds, area.moved(from)) || solid.slot == mover) continue;
        if (solid.tile) {
            for_tile(solid.slot, *solid.tile, from, area, visit);
        } else {
            for_collider(solid.slot, from, area, visit);
        }
    }
}

// Here and below, `visit` returns how much of the way, from 0 to 1, is still of interest.
template <class Visit>
void Solids::for_tiles(const PlacedTerrain& terrain, Vec2 from, Vec2 travel, const Visit& visit) {
    const Rect start = box_.expanded(2 * slop_);
    const Rect area = united(start, start.moved(travel));
    float of_interest = 1;
    const auto take = [&](const Obstacle& obstacle) { of_interest = visit(obstacle); };
    const Rect world_start = to_world_.bounds_of(start.moved(from));
    std::vector<TerrainTile>& tiles = contacts_->scratch.tiles;
    terrain.along(world_start, to_world_.apply_to_vector(travel), filter_.mask, tiles, [&](float fraction) {
        for (const TerrainTile& tile : tiles) {
            for_tile(terrain.slot, tile, from, area, take);
        }
        return fraction <= of_interest;
    });
}

template <class Visit, class IsSkipped>
void Solids::for_solids_along(Vec2 from, Vec2 travel, const Visit& visit, const IsSkipped& is_skipped) {
    const Rect start = box_.expanded(2 * slop_);
    const Rect area = united(start, start.moved(travel));
    const Rect world_area = to_world_.bounds_of(area.moved(from));
    for (const Slot slot : find_colliders(world_area)) {
        if (!is_skipped(slot)) for_collider(slot, from, area, visit);
    }
    contacts_->terrains().for_each_near(world_area, filter_, [&](const PlacedTerrain& terrain) {
        if (!is_skipped(terrain.slot) && !stage_->nodes.is_within(terrain.slot, slot_))
            for_tiles(terrain, from, travel, visit);
    });
}

template <class Visit>
void Solids::for_obstacles(Vec2 from, Vec2 travel, const Visit& visit) {
    const Rect start = box_.expanded(2 * slop_);
    if (std::abs(travel.x) + std::abs(travel.y) <= std::min(start.width(), start.height())) {
        for_nearby(from, united(start, start.moved(travel)), visit);
    } else {
        for_solids_along(from, travel, visit, [this](Slot slot) { return slot == mover; });
    }
}

// The one that it would sink into first speaks: at a seam, that is the one with the true normal.
template <class ForObstacles>
std::optional<Blocker> Solids::first_blocker(Vec2 travel, const ForObstacles& for_each) {
    const float way = length(travel);
    if (!(way > 0)) return std::nullopt;
    const Vec2 heading = travel / way;
    const float reach = way + lookahead_slops * slop_;
    double limit = reach;
    std::optional<Blocker> first;
    for_each(heading * reach, [&](const Obstacle& obstacle) {
        for (const geometry::Piece& own : own_) {
            const std::optional<Penetration> penetration =
                first_penetration(own, obstacle.piece, heading, limit, slop_);
            if (!penetration || (first && penetration->distance >= limit)) continue;
            const Vec2 normal = -penetration->gap.normal;
            const auto distance =
                static_cast<float>(penetration->distance - penetration->gap.distance / dot(heading, normal));
            if (distance > way || (obstacle.one_way && !is_from_above(normal, penetration->start_gap))) continue;
            limit = penetration->distance;
            first = {obstacle, distance, normal};
        }
        return static_cast<float>(limit / reach);
    });
    return first;
}

std::optional<Blocker> Solids::cast(Vec2 from, Vec2 travel) {
    return first_blocker(travel, [&](Vec2 reach, const auto& visit) { for_obstacles(from, reach, visit); });
}

std::optional<Blocker> Solids::cast_at(Slot other, Vec2 shift, Vec2 from, Vec2 travel) {
    return first_blocker(travel, [&](Vec2 reach, const auto& visit) {
        if (stage_->nodes.collider[other] != collision::ColliderId::none) {
            for_collider(other, from - shift, united(box_, box_.moved(reach)).expanded(slop_), visit);
        } else if (const std::optional<PlacedTerrain> terrain = contacts_->terrains().placed(other)) {
            for_tiles(*terrain, from - shift, reach, visit);
        }
    });
}

bool Solids::is_solid(Slot other) const {
    const collision::World& world = contacts_->colliders();
    if (contacts_->space_of(other) != filter_.space) return false;
    const collision::ColliderId id = stage_->nodes.collider[other];
    if (id != collision::ColliderId::none) return world.enabled(id) && world.category(id).has(filter_.mask);
    return contacts_->terrains().is_active(other, filter_.mask);
}

template <class Visit>
void Solids::for_overlaps_with(const Obstacle& obstacle, const Visit& visit) const {
    if (obstacle.one_way || !intersects(obstacle.piece.bounds(), box_.expanded(-slop_ / 2))) return;
    for (const geometry::Piece& own : own_) {
        const geometry::Gap gap = geometry::gap_between(own, obstacle.piece);
        if (gap.distance < -slop_ / 2) visit(gap);
    }
}

std::optional<Blocker> Solids::deepest(Vec2 position) {
    std::optional<Blocker> found;
    for_nearby(position, box_.expanded(2 * slop_), [&](const Obstacle& obstacle) {
        for_overlaps_with(obstacle, [&](geometry::Gap gap) {
            if (!found || gap.distance < found->distance) found = {obstacle, gap.distance, -gap.normal};
        });
    });
    return found;
}

Vec2 Solids::way_out(Vec2 position) {
    const std::tuple state{position, slop_, version_};
    if (state == last_free_) return {};
    const std::optional<Blocker> found = deepest(position);
    if (!found && mover == no_slot) last_free_ = state;
    return found ? found->normal * -found->distance : Vec2{};
}

std::optional<Blocker> Solids::outer_surface(Vec2 position, Vec2 heading, Vec2 normal) {
    touched_.clear();
    for_obstacles(position, {}, [&](const Obstacle& obstacle) {
        for (const geometry::Piece& own : own_) {
            const geometry::Gap gap = geometry::gap_between(own, obstacle.piece);
            const bool is_solid = !obstacle.one_way || is_from_above(-gap.normal, gap.distance);
            if (is_solid && gap.distance < slop_) touched_.push_back({obstacle, 0, -gap.normal});
        }
        return 1.0f;
    });

    const auto standing_out = [this](Vec2 direction) {
        float farthest = 0;
        for (const Blocker& touched : touched_) {
            farthest = std::max(farthest, clearance(touched.obstacle, direction));
        }
        return farthest;
    };
    std::optional<Blocker> outermost;
    float least = standing_out(normal);
    for (const Blocker& touched : touched_) {
        if (dot(touched.normal, heading) > -1e-3f) continue;
        const float amount = standing_out(touched.normal);
        if (amount >= least) continue;
        least = amount;
        outermost = touched;
    }
    return outermost;
}

bool Solids::has_ground(Vec2 position, Vec2 up) {
    bool found = false;
    for_obstacles(position, {}, [&](const Obstacle& obstacle) {
        for (const geometry::Piece& own : own_) {
            const geometry::Gap gap = geometry::gap_between(own, obstacle.piece);
            const float below = geometry::reach_along(obstacle.piece, -up) - geometry::reach_along(own, -up);
            const bool bears = std::abs(gap.distance) < 2 * slop_ && dot(gap.normal, up) < -0.3f;
            found |= bears || (gap.distance < 0 && below > 2 * slop_);
        }
        return 1.0f;
    });
    return found;
}

bool Solids::is_from_above(Vec2 normal, float gap) const {
    return dot(normal, one_way_up_) > 0.3f && gap > -3 * slop_;
}

float Solids::clearance(const Obstacle& obstacle, Vec2 direction) const {
    float behind = geometry::reach_along(own_.front(), -direction);
    for (const geometry::Piece& own : own_) {
        behind = std::max(behind, geometry::reach_along(own, -direction));
    }
    return behind + geometry::reach_along(obstacle.piece, direction);
}

float Solids::way_past(Vec2 position, Vec2 direction, float depth) {
    float farthest = 0;
    const auto pass = [&](const Obstacle& obstacle) {
        const float way = std::max(clearance(obstacle, direction), slop_);
        if (way <= farthest) return;
        for_overlaps_with(obstacle, [&](geometry::Gap gap) {
            if (gap.distance < -depth) farthest = way;
        });
    };
    const Rect all = box_.expanded(2 * slop_);
    const Rect middle = Rect{box_.center(), box_.center()}.expanded(widest_glance / 2);
    if (!middle.contains(all)) {
        // Only what is truly near, as the rest of what is found depends on where it has looked before.
        for_nearby(position, middle, [&](const Obstacle& obstacle) {
            const geometry::Gap gap = geometry::gap_between({.corners = {box_.center()}, .count = 1}, obstacle.piece);
            if (gap.distance < widest_glance / 4) pass(obstacle);
        });
    }
    if (farthest == 0) for_nearby(position, all, pass);
    return farthest;
}

std::optional<Vec2> Solids::free_place(Vec2 position, Vec2 up, Burial burial) {
    constexpr float cost_of_breaking_through = 16;
    std::vector<Slot> buriers;
    const auto is_burier = [&](Slot slot) { return std::ranges::find(buriers, slot) != buriers.end(); };
    for_nearby(position, box_.expanded(2 * slop_), [&](const Obstacle& obstacle) {
        if (is_burier(obstacle.slot)) return;
        for_overlaps_with(obstacle, [&](geometry::Gap gap) {
            if (gap.distance < -2 * slop_) buriers.push_back(obstacle.slot);
        });
    });
    const auto breaks_through = [&](Vec2 travel) {
        return first_blocker(
            travel, [&](Vec2 reach, const auto& visit) { for_solids_along(position, reach, visit, is_burier); });
    };

    // By its middle, as feet on the map's roof would count as on the map.
    const Vec2 middle = box_.center();
    Dig dig{
        .start = position + middle, .bounds = box_.moved(position), .to_world = to_world_, .up = up, .filter = filter_};
    dig.cost_of = [&](Vec2 place) {
        const Vec2 travel = place - dig.start;
        if (burial == Burial::covered_on_floor && dot(travel, up) < -slop_) return Dig::closed;
        if (!breaks_through(travel)) return 1.0f;
        return burial == Burial::placed ? cost_of_breaking_through : Dig::closed;
    };
    const std::optional<Vec2> free = dig.free_place(
        contacts_->terrains(), [&](Vec2 place, Vec2 direction) { return way_past(place - middle, direction, 0); });
    return free ? std::optional{*free - middle} : std::nullopt;
}

QueryHit Solids::hit_of(const Blocker& blocker, Vec2 from, Vec2 travel) const {
    const float fraction = std::clamp(blocker.distance / length(travel), 0.0f, 1.0f);
    const auto is_behind = [&](const geometry::Piece& a, const geometry::Piece& b) {
        return geometry::reach_along(a, -blocker.normal) < geometry::reach_along(b, -blocker.normal);
    };
    const geometry::Piece foremost =
        std::max_element(own_.begin(), own_.end(), is_behind)->transformed({.origin = travel * fraction});
    const Vec2 point = from + geometry::meeting_point(foremost, blocker.obstacle.piece, -blocker.normal);
    const Vec2 normal{dot(from_world_.x_axis, blocker.normal), dot(from_world_.y_axis, blocker.normal)};
    return {.node = stage_->node(blocker.obstacle.slot),
            .point = to_world_.apply(point),
            .normal = normalized(normal),
            .distance = length(to_world_.apply_to_vector(travel)) * fraction,
            .fraction = fraction,
            .category = blocker.obstacle.category,
            .cell = blocker.obstacle.cell};
}

}  // namespace puck::detail
