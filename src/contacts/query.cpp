#include <puck/scene/query.hpp>

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "geometry/shape_data.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <tuple>

namespace puck {
namespace {

// No collider beyond this is found.
constexpr Rect everywhere{{-1e30f, -1e30f}, {1e30f, 1e30f}};

void require_placement(const Transform& placement, const char* what) {
    require_finite(placement.x_axis, what);
    require_finite(placement.y_axis, what);
    require_finite(placement.origin, what);
}

bool is_nearer_hit(const QueryHit& a, const QueryHit& b) {
    const auto rank = [](const QueryHit& hit) {
        const GridCell cell = hit.cell.value_or(GridCell{});
        return std::tuple{hit.distance, hit.node->id(), cell.y, cell.x, hit.category.bits()};
    };
    return rank(a) < rank(b);
}

void keep_nearer_hit(std::optional<QueryHit>& best, const QueryHit& hit) {
    if (!best || is_nearer_hit(hit, *best)) best = hit;
}

}  // namespace

/// One question on its way through the colliders and the terrains.
class Query::Search {
public:
    explicit Search(const Query& query)
        : stage_{&detail::stage_of(*query.scene_)}, contacts_{&stage_->system<detail::Contacts>()},
          world_{&contacts_->world()}, scratch_{&contacts_->scratch},
          filter_{query.mask_, {}, query.is_in_hud_ ? collision::Space::hud : collision::Space::world} {
        if (!query.ignored_) return;
        ignored_ = detail::slot_of(*query.ignored_);
        scratch_->ignored.clear();
        stage_->nodes.for_subtree(ignored_, [this](detail::Slot slot) {
            const collision::ColliderId id = stage_->nodes.collider[slot];
            if (id != collision::ColliderId::none) scratch_->ignored.push_back(id);
        });
        filter_.ignored = scratch_->ignored;
    }

    /// `toucher` is the node whose collider the shape is, if any.
    void in(geometry::Placed shape, detail::Slot toucher, std::vector<Ref<Node>>& found) {
        world_->in_shape(shape.shape, shape.transform, filter_, scratch_->slots);
        for (const detail::Slot slot : scratch_->slots) {
            prefetch(&stage_->nodes.record[slot]);
        }
        for_terrains(geometry::quick_bounds(shape.shape, shape.transform), [&](const detail::PlacedTerrain& terrain) {
            terrain.touching(shape, filter_.mask, scratch_->tiles);
            if (!scratch_->tiles.empty()) insert(terrain.slot);
        });
        if (toucher != detail::no_slot) add_stopped(shape, toucher);
        report(toucher, found);
    }

    void touching(detail::Slot slot, std::vector<Ref<Node>>& found) {
        const collision::ColliderId id = stage_->nodes.collider[slot];
        if (!world_->enabled(id)) return;
        filter_.space = world_->space(id);
        in(world_->placed(id), slot, found);
    }

    void all(std::vector<Ref<Node>>& found) {
        world_->all_of(filter_, scratch_->slots);
        for_terrains(everywhere, [&](const detail::PlacedTerrain& terrain) { insert(terrain.slot); });
        report(detail::no_slot, found);
    }

    void cells_in(detail::Slot layer, geometry::Placed shape, std::vector<GridCell>& cells) {
        filter_.space = contacts_->space_of(layer);
        for_terrains(geometry::quick_bounds(shape.shape, shape.transform), [&](const detail::PlacedTerrain& terrain) {
            if (terrain.slot != layer) return;
            terrain.touching(shape, filter_.mask, scratch_->tiles);
            for (const detail::TerrainTile& tile : scratch_->tiles) {
                cells.push_back(tile.cell);
            }
        });
        detail::sort_cells(cells);
    }

    std::optional<QueryHit> ray(Vec2 from, Vec2 to) {
        std::optional<QueryHit> best = hit_of(world_->ray_cast(from, to, filter_));
        cast_on_tiles({from, from}, to - from, best,
                      [&](geometry::Placed tile) { return geometry::ray_cast(from, to, tile); });
        return best;
    }

    std::optional<QueryHit> cast(geometry::Placed shape, Vec2 travel) {
        std::optional<QueryHit> best = hit_of(world_->shape_cast(shape.shape, shape.transform, travel, filter_));
        cast_on_tiles(geometry::quick_bounds(shape.shape, shape.transform), travel, best,
                      [&](geometry::Placed tile) { return geometry::shape_cast(shape, travel, tile); });
        return best;
    }

    void ray_all(Vec2 from, Vec2 to, std::vector<QueryHit>& hits) {
        world_->ray_cast_all(from, to, filter_, scratch_->hits);
        hits.reserve(scratch_->hits.size());
        for (const collision::QueryHit& hit : scratch_->hits) {
            hits.push_back(hit_of(hit));
        }
        for_terrains(united({from, from}, {to, to}), [&](const detail::PlacedTerrain& terrain) {
            terrain.along({from, from}, to - from, filter_.mask, scratch_->tiles, [&](float /*fraction*/) {
                for (const detail::TerrainTile& tile : scratch_->tiles) {
                    const std::optional<geometry::Hit> hit = geometry::ray_cast(from, to, tile.placed());
                    if (hit) hits.push_back(hit_of(terrain, tile, *hit, to - from));
                }
                return true;
            });
        });
        // Deterministic: where two pieces of one tile meet, their normals break the tie.
        std::sort(hits.begin(), hits.end(), [](const QueryHit& a, const QueryHit& b) {
            if (is_nearer_hit(a, b) || is_nearer_hit(b, a)) return is_nearer_hit(a, b);
            return std::tie(a.normal.x, a.normal.y) < std::tie(b.normal.x, b.normal.y);
        });
        const auto is_repeat = [](const QueryHit& a, const QueryHit& b) { return !is_nearer_hit(a, b); };
        hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
    }

    std::optional<QueryHit> nearest(Vec2 point, float max_distance) {
        std::optional<QueryHit> best = hit_of(world_->nearest(point, filter_, max_distance));
        const auto limit = [&] { return std::min(best ? best->distance : max_distance, everywhere.max.x); };
        for (float reach = 64;; reach = reach < 1e5f ? reach * 4 : limit()) {
            for_terrains(
                Rect{point, point}.expanded(std::min(reach, limit())),
                [&](const detail::PlacedTerrain& terrain) { nearest_tile(terrain, point, max_distance, best); });
            if (reach >= limit()) return best;
        }
    }

private:
    bool is_ignored(detail::Slot slot) const {
        return ignored_ != detail::no_slot && stage_->nodes.is_within(slot, ignored_);
    }

    template <class Visit>
    void for_terrains(Rect area, const Visit& visit) const {
        contacts_->terrains().for_each_near(area, filter_, [&](const detail::PlacedTerrain& terrain) {
            if (!is_ignored(terrain.slot)) visit(terrain);
        });
    }

    Mask deflecting(detail::Slot slot) const {
        return stage_->nodes.record[slot].has_body ? contacts_->dynamics->body_of(slot).deflecting_categories()
                                                   : Mask{};
    }

    // The solver, and a slide or a bounce, may leave a gap between a node and what has stopped it.
    void add_stopped(geometry::Placed shape, detail::Slot toucher) {
        const auto is_within = [&](float gap, geometry::Placed other) {
            const std::optional<geometry::Nearest> nearest_points = geometry::nearest(shape, other);
            return nearest_points && nearest_points->distance <= gap;
        };
        const detail::NodeTable& nodes = stage_->nodes;
        const Mask pushing = deflecting(toucher);
        const Mask solid = contacts_->last_solids_of(toucher);
        const Mask own = world_->category(nodes.collider[toucher]);
        const bool may_stop_others = nodes.record[toucher].has_body || contacts_->any_solids().has(own);
        if (!may_stop_others && !filter_.mask.has(solid)) return;
        const Rect area = geometry::quick_bounds(shape.shape, shape.transform).expanded(collision::push_gap);

        world_->near(area, filter_, scratch_->nearby);
        for (const detail::Slot slot : scratch_->nearby) {
            const collision::ColliderId id = nodes.collider[slot];
            const bool pushes = nodes.record[toucher].has_body && nodes.record[slot].has_body &&
                                (pushing.has(world_->category(id)) || deflecting(slot).has(own));
            if (!pushes && !solid.has(world_->category(id)) && !contacts_->last_solids_of(slot).has(own)) continue;
            const float gap = pushes ? collision::push_gap : collision::slide_gap;
            if (is_within(gap, {world_->shape(id), world_->transform(id)})) insert(slot);
        }
        for_terrains(area, [&](const detail::PlacedTerrain& terrain) {
            terrain.near(area, filter_.mask & (pushing | solid), scratch_->tiles);
            const auto is_near = [&](const detail::TerrainTile& tile) {
                return is_within(pushing.has(tile.category) ? collision::push_gap : collision::slide_gap,
                                 tile.placed());
            };
            if (std::ranges::any_of(scratch_->tiles, is_near)) insert(terrain.slot);
        });
    }

    void insert(detail::Slot slot) {
        const std::vector<detail::NodeRecord>& records = stage_->nodes.record;
        const auto is_older = [&](detail::Slot other) { return records[other].id < records[slot].id; };
        const auto place = std::partition_point(scratch_->slots.begin(), scratch_->slots.end(), is_older);
        if (place == scratch_->slots.end() || *place != slot) scratch_->slots.insert(place, slot);
    }

    void report(detail::Slot left_out, std::vector<Ref<Node>>& found) const {
        for (const detail::Slot slot : scratch_->slots) {
            prefetch(&stage_->node(slot));
        }
        if (found.capacity() == 0) found.reserve(scratch_->slots.size());
        for (const detail::Slot slot : scratch_->slots) {
            if (slot != left_out) found.emplace_back(stage_->node(slot), stage_->nodes.generations.lease(slot));
        }
    }

    QueryHit hit_of(const collision::QueryHit& hit) const {
        return {stage_->node(hit.user), hit.point, hit.normal, hit.distance, hit.fraction, world_->category(hit.id)};
    }

    std::optional<QueryHit> hit_of(const std::optional<collision::QueryHit>& hit) const {
        return hit ? std::optional{hit_of(*hit)} : std::nullopt;
    }

    QueryHit hit_of(const detail::PlacedTerrain& terrain, const detail::TerrainTile& tile, const geometry::Hit& hit,
                    Vec2 travel) const {
        const float distance = hit.fraction * length(travel);
        return {stage_->node(terrain.slot), hit.point, hit.normal, distance, hit.fraction, tile.category, tile.cell};
    }

    template <class Cast>
    void cast_on_tiles(Rect mover, Vec2 travel, std::optional<QueryHit>& best, const Cast& cast) {
        for_terrains(united(mover, mover.moved(travel)), [&](const detail::PlacedTerrain& terrain) {
            terrain.along(mover, travel, filter_.mask, scratch_->tiles, [&](float fraction) {
                for (const detail::TerrainTile& tile : scratch_->tiles) {
                    const std::optional<geometry::Hit> hit = cast(tile.placed());
                    if (hit) keep_nearer_hit(best, hit_of(terrain, tile, *hit, travel));
                }
                return !best || best->fraction >= fraction;
            });
        });
    }

    // Looks in ever larger squares, until the best so far is nearer than anything outside the square could be.
    void nearest_tile(const detail::PlacedTerrain& terrain, Vec2 point, float max_distance,
                      std::optional<QueryHit>& best) {
        const Rect whole = terrain.to_world.bounds_of(terrain.terrain->extent());
        const float outside = distance(point, clamped(point, whole));
        for (float step = std::max(terrain.terrain->grain() * length(terrain.to_world.x_axis), 1e-6f);; step *= 2) {
            const float limit = best ? best->distance : max_distance;
            const Rect area = Rect{point, point}.expanded(std::min(outside + step, limit));
            terrain.near(area, filter_.mask, scratch_->tiles);
            for (const detail::TerrainTile& tile : scratch_->tiles) {
                const std::optional<geometry::Nearest> gap = geometry::nearest(point, tile.placed());
                if (!gap || gap->distance > max_distance) continue;
                QueryHit hit = hit_of(terrain, tile, {gap->on_b, normalized(point - gap->on_b)}, {});
                hit.distance = gap->distance;
                keep_nearer_hit(best, hit);
            }
            if (area.contains(whole) || !(outside + step < (best ? best->distance : max_distance))) return;
        }
    }

    detail::Stage* stage_;
    detail::Contacts* contacts_;
    collision::World* world_;
    detail::QueryScratch* scratch_;
    collision::Filter filter_;
    detail::Slot ignored_ = detail::no_slot;
};

Query Scene::query(Mask mask) const {
    return {*this, mask};
}

Query Query::ignoring(const Node& node) const {
    if (scene_ && &detail::stage_of(node) != &detail::stage_of(*scene_)) {
        fail("Query::ignoring: the node is in another scene");
    }
    Query query = *this;
    query.ignored_ = node;
    return query;
}

Query Query::in_hud() const {
    Query query = *this;
    query.is_in_hud_ = true;
    return query;
}

void Query::at(Vec2 point, std::vector<Ref<Node>>& found) const {
    require_finite(point, "Query::at: the point");
    in(Rect{point, point}, found);
}

void Query::in(Rect area, std::vector<Ref<Node>>& found) const {
    require_valid(area, "Query::in: the area");
    in(Shape::box({1, 1}), collision::unit_box_to(area), found);
}

void Query::in(const Shape& shape, const Transform& placement, std::vector<Ref<Node>>& found) const {
    require_placement(placement, "Query::in: the placement");
    found.clear();
    if (scene_) Search{*this}.in({shape, placement}, detail::no_slot, found);
}

void Query::touching(const Node& node, std::vector<Ref<Node>>& found) const {
    found.clear();
    if (!scene_ || node.is_removed()) return;
    if (&detail::stage_of(node) != &detail::stage_of(*scene_)) fail("Query::touching: the node is in another scene");
    if (!node.has_collider()) fail("Query::touching: the node has no hitbox or body");
    Search{*this}.touching(detail::slot_of(node), found);
}

void Query::all(std::vector<Ref<Node>>& found) const {
    found.clear();
    if (scene_) Search{*this}.all(found);
}

void Query::cells_in(const Node& layer, const Shape& shape, const Transform& placement,
                     std::vector<GridCell>& cells) const {
    require_placement(placement, "Query::cells_in: the placement");
    cells.clear();
    if (!scene_) return;
    if (&detail::stage_of(layer) != &detail::stage_of(*scene_)) fail("Query::cells_in: the layer is in another scene");
    Search{*this}.cells_in(detail::slot_of(layer), {shape, placement}, cells);
}

void Query::ray_all(Vec2 from, Vec2 to, std::vector<QueryHit>& hits) const {
    require_finite(distance(from, to), "Query::ray_all: the way between the two points");
    hits.clear();
    if (scene_) Search{*this}.ray_all(from, to, hits);
}

std::vector<Ref<Node>> Query::at(Vec2 point) const {
    std::vector<Ref<Node>> found;
    at(point, found);
    return found;
}

std::vector<Ref<Node>> Query::in(Rect area) const {
    std::vector<Ref<Node>> found;
    in(area, found);
    return found;
}

std::vector<Ref<Node>> Query::in(const Shape& shape, const Transform& placement) const {
    std::vector<Ref<Node>> found;
    in(shape, placement, found);
    return found;
}

std::vector<Ref<Node>> Query::touching(const Node& node) const {
    std::vector<Ref<Node>> found;
    touching(node, found);
    return found;
}

std::vector<Ref<Node>> Query::all() const {
    std::vector<Ref<Node>> found;
    all(found);
    return found;
}

std::vector<GridCell> Query::cells_in(const Node& layer, const Shape& shape, const Transform& placement) const {
    std::vector<GridCell> cells;
    cells_in(layer, shape, placement, cells);
    return cells;
}

std::vector<QueryHit> Query::ray_all(Vec2 from, Vec2 to) const {
    std::vector<QueryHit> hits;
    ray_all(from, to, hits);
    return hits;
}

std::optional<QueryHit> Query::ray(Vec2 from, Vec2 to) const {
    require_finite(distance(from, to), "Query::ray: the way between the two points");
    if (!scene_) return std::nullopt;
    return Search{*this}.ray(from, to);
}

std::optional<QueryHit> Query::cast(const Shape& shape, Vec2 from, Vec2 to) const {
    require_finite(distance(from, to), "Query::cast: the way between the two points");
    if (!scene_) return std::nullopt;
    return Search{*this}.cast({shape, {.origin = from}}, to - from);
}

std::optional<QueryHit> Query::nearest(Vec2 point, float max_distance) const {
    require_finite(point, "Query::nearest: the point");
    if (!(max_distance >= 0)) refuse("Query::nearest: the greatest distance", max_distance, "zero or more");
    if (!scene_) return std::nullopt;
    return Search{*this}.nearest(point, max_distance);
}

}  // namespace puck
