#include "contacts/tile_touches.hpp"

#include "contacts/contacts.hpp"
#include "geometry/motion.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// Tiles that a precise collider meets within this many points of its way count as hit at the same moment.
constexpr float same_impact_distance = 0.05f;

// A tile that is only grazed at a seam gives a sideways normal, so the one nearest to the collider's middle speaks.
bool is_more_central(const Contact& a, const Contact& b, Vec2 middle) {
    return length_squared(a.point - middle) < length_squared(b.point - middle);
}

/// Moves the terrains that are joined to the first up behind it, in their order, and returns them with it.
std::span<PlacedTerrain> leading_joined(std::span<PlacedTerrain> terrains) {
    auto end = terrains.begin() + 1;
    for (auto other = end; other != terrains.end(); ++other) {
        if (other->terrain->is_joined_to(*terrains.front().terrain)) std::rotate(end++, other, other + 1);
    }
    return {terrains.begin(), end};
}

}  // namespace

void TileTouches::find() {
    Terrains& terrains = contacts_->terrains();
    if (terrains.empty()) return;
    add_solver_hits();
    // Deterministic: `order` breaks ties.
    std::sort(hits_.begin(), hits_.end(), [](const OrderedHit& a, const OrderedHit& b) {
        return std::pair{a.slot, a.order} < std::pair{b.slot, b.order};
    });

    Mask categories;
    Mask classes;
    terrains.for_each(Mask::all(), [&](const PlacedTerrain& terrain) {
        categories = categories | terrain.terrain->categories();
        classes = classes | contacts_->handlers().classes_of(terrain.slot);
    });
    // Listed first, as seeking may add proxies to the World.
    seekers_.clear();
    world_->for_each_seeking(categories, classes,
                             [this](collision::ColliderId id, Mask wanted) { seekers_.push_back({id, wanted}); });

    // Twice, for the chord of a turn.
    const float drift = 2 * terrains.largest_drift();
    for (const Seeker seeker : seekers_) {
        const geometry::Moving way = world_->moving(seeker.id);
        Rect area = world_->precise(seeker.id) ? geometry::swept_bounds(way).expanded(drift)
                                               : geometry::quick_bounds(way.shape, way.to);
        for (const Hit& hit : hits_of(world_->user(seeker.id))) {
            area = united(area, {hit.contact.point, hit.contact.point});
        }
        near_.clear();
        terrains.for_each_near(area.expanded(collision::push_gap), {seeker.wanted, {}, world_->space(seeker.id)},
                               [&](const PlacedTerrain& terrain) { near_.push_back(terrain); });
        for (std::span<PlacedTerrain> left{near_}; !left.empty();) {
            const std::span<PlacedTerrain> joined = leading_joined(left);
            seek(joined, seeker);
            left = left.subspan(joined.size());
        }
    }
    hits_.clear();
    terrains.finish_step();
}

void TileTouches::add_solver_hits() {
    Dynamics* bodies = contacts_->dynamics;
    if (bodies == nullptr) return;
    const physics::World& solver = bodies->world();
    for (physics::BodyTouch touch : solver.touches()) {
        if (solver[touch.a].collider == collision::ColliderId::none) {
            std::swap(touch.a, touch.b);
            touch.contact.normal = -touch.contact.normal;
        }
        if (solver[touch.b].collider != collision::ColliderId::none) continue;
        add_hit({bodies->slot_of(touch.a), bodies->slot_of(touch.b), solver[touch.b].options.category, touch.contact});
    }
}

std::span<const TileTouches::OrderedHit> TileTouches::hits_of(Slot slot) const {
    const auto found = std::ranges::equal_range(hits_, slot, {}, &Hit::slot);
    return {found.begin(), found.end()};
}

void TileTouches::seek(std::span<const PlacedTerrain> joined, Seeker seeker) {
    overlaps_.clear();
    impacts_.clear();
    for (const PlacedTerrain& terrain : joined) {
        probe_all(terrain, seeker);
    }
    if (overlaps_.empty() && impacts_.empty()) return;

    const collision::ColliderId id = seeker.id;
    masks_.assign(1, world_->contacts_with(id));
    contacts_->handlers().masks_for({id, world_->user(id), world_->category(id)}, joined.front().slot, masks_);
    for (const Mask mask : masks_) {
        report(joined.front().slot, id, mask);
    }
}

// The solver and the movers keep a node a little off the tiles that stop it, and may have bounced it away again.
void TileTouches::probe_all(const PlacedTerrain& terrain, Seeker seeker) {
    const collision::ColliderId id = seeker.id;
    const Slot slot = world_->user(id);
    if (slot == terrain.slot || world_->moving(id).shape.empty()) return;
    Mask deflecting;
    if (nodes_->record[slot].has_body) {
        const physics::Body& body = contacts_->dynamics->body_of(slot);
        deflecting = seeker.wanted & body.deflecting_categories();
        probe_near(terrain, id, deflecting, {collision::push_gap, body.resting, false});
    }
    const Mask passing = seeker.wanted & ~deflecting;
    const Mask solid = passing & contacts_->solids_of_mover(slot);
    probe_near(terrain, id, solid, {collision::slide_gap, false, true});
    probe(terrain, id, passing & ~solid);
    if (world_->precise(id)) sweep(terrain, id, passing);
}

void TileTouches::probe(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask) {
    if (mask.empty()) return;
    const geometry::Moving way = world_->moving(id);
    terrain.near(geometry::quick_bounds(way.shape, way.to), mask, tiles_);
    for (const TerrainTile& tile : tiles_) {
        const std::optional<Contact> contact = geometry::overlap({way.shape, way.to}, tile.placed());
        if (contact) overlaps_.push_back({terrain.slot, tile.cell, tile.category, *contact});
    }
}

void TileTouches::probe_near(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask, Clearance clearance) {
    if (mask.empty()) return;
    const geometry::Moving way = world_->moving(id);
    const geometry::Placed own{way.shape, way.to};
    terrain.near(geometry::quick_bounds(way.shape, way.to).expanded(clearance.gap), mask, tiles_);
    for (const TerrainTile& tile : tiles_) {
        if (const std::optional<Contact> contact = geometry::overlap(own, tile.placed())) {
            overlaps_.push_back(
                {terrain.slot, tile.cell, tile.category, *contact, !tile.one_way || clearance.one_way_begins});
        } else if (const auto gap = geometry::nearest(own, tile.placed()); gap && gap->distance <= clearance.gap) {
            const Contact near{(gap->on_a + gap->on_b) / 2, normalized(gap->on_b - gap->on_a)};
            overlaps_.push_back({terrain.slot, tile.cell, tile.category, near, clearance.gap_begins});
        }
    }

    for (const Hit& hit : hits_of(world_->user(id))) {
        if (hit.terrain != terrain.slot || !hit.category.has(mask)) continue;
        Contact contact = hit.contact;
        const auto note = [&](GridCell cell, Mask category) {
            if (category != hit.category) return;
            impacts_.push_back({terrain.slot, cell, category, contact});
            contact.impulse = 0;  // it is summed
        };
        const Shape spot = Shape::circle(clearance.gap + contact.depth, contact.point);
        terrain.touching({spot, {}}, hit.category, tiles_);
        for (const TerrainTile& tile : tiles_) {
            note(tile.cell, tile.category);
        }
        for (const Probe& near : overlaps_) {
            if (near.terrain == terrain.slot) note(near.cell, near.category);
        }
    }
}

// A sweep is made as the terrain sees it, so its start moves as the terrain has moved.
void TileTouches::sweep(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask) {
    const geometry::Moving way = world_->moving(id);
    const Transform start = contacts_->terrains().drift(terrain) * way.from;
    const Transform turned{way.to.x_axis, way.to.y_axis, start.origin};
    const Rect box = geometry::swept_bounds({way.shape, start, turned});
    terrain.along(box, way.to.origin - start.origin, mask, tiles_, [&](float /*fraction*/) {
        for (const TerrainTile& tile : tiles_) {
            const std::optional<Contact> contact =
                geometry::sweep({way.shape, start, way.to}, {*tile.shape, tile.transform, tile.transform});
            if (contact) impacts_.push_back({terrain.slot, tile.cell, tile.category, *contact});
        }
        return true;
    });
}

void TileTouches::report(Slot terrain, collision::ColliderId id, Mask mask) {
    const auto is_wanted = [mask](const Probe& each) { return each.category.has(mask); };
    const auto begins = [&](const Probe& each) { return each.can_begin && is_wanted(each); };
    const bool touches = std::ranges::any_of(overlaps_, is_wanted);
    if (!touches && std::ranges::none_of(impacts_, is_wanted)) return;

    collision::ContactTracker& tracker = world_->contacts();
    Terrains& terrains = contacts_->terrains();
    auto [pair, former] = terrains.find_pair(id, terrain, mask);
    bool goes_on = pair != collision::PairIndex::absent;
    if (goes_on) {
        // Once all its tiles are gone, the next brick or coin is a new contact.
        const Terrain& tiles = terrains.at(former);
        tracker.get_cells(pair, cells_);
        goes_on = std::ranges::any_of(cells_, [&](GridCell cell) { return tiles.category_at(cell).has(mask); });
        if (!goes_on) tracker.interrupt(pair);
    }

    std::optional<Probe> found = goes_on ? std::nullopt : first_impact(id, mask);
    if (!found && (goes_on || std::ranges::any_of(overlaps_, begins))) found = deepest_overlap(id, mask);
    if (!found) return;
    Contact& contact = found->contact;
    contact.impulse = 0;
    for (const Probe& impact : impacts_) {
        if (is_wanted(impact)) contact.impulse += impact.contact.impulse;
    }
    const collision::ColliderId proxy = terrains.proxy(found->terrain, mask);
    if (goes_on) {
        if (found->terrain != former) tracker.hand_over(pair, proxy);
        tracker.keep(pair, contact);
    } else {
        pair = tracker.open({id, proxy}, contact, collision::ContactTracker::Source::proxy);
        if (!touches) tracker.close(pair);
    }

    sort_cells(cells_);
    Mask categories;
    for (const GridCell cell : cells_) {
        categories = categories | terrains.at(found->terrain).category_at(cell);
    }
    tracker.set_tiles(pair, cells_, categories);
}

void TileTouches::add_cell(const Probe& probe, Slot terrain) {
    const Terrains& terrains = contacts_->terrains();
    const std::optional<GridCell> cell =
        probe.terrain == terrain ? probe.cell
                                 : terrains.at(terrain).count_as_own(terrains.at(probe.terrain), probe.cell);
    if (cell) cells_.push_back(*cell);
}

std::optional<TileTouches::Probe> TileTouches::deepest_overlap(collision::ColliderId id, Mask mask) {
    const geometry::Moving way = world_->moving(id);
    const Vec2 middle = geometry::quick_bounds(way.shape, way.to).center();
    const auto is_better = [&](const Contact& a, const Contact& b) {
        const bool is_tie = std::abs(a.depth - b.depth) <= geometry::touch_tolerance;
        return is_tie ? is_more_central(a, b, middle) : a.depth > b.depth;
    };
    std::optional<Probe> best;
    for (const Probe& each : overlaps_) {
        if (each.category.has(mask) && (!best || is_better(each.contact, best->contact))) best = each;
    }
    cells_.clear();
    for (const Probe& each : overlaps_) {
        if (best && each.category.has(mask)) add_cell(each, best->terrain);
    }
    return best;
}

std::optional<TileTouches::Probe> TileTouches::first_impact(collision::ColliderId id, Mask mask) {
    float time = 1;
    for (const Probe& impact : impacts_) {
        if (impact.category.has(mask)) time = std::min(time, impact.contact.time);
    }
    const geometry::Moving way = world_->moving(id);
    const Vec2 travel = way.to.origin - way.from.origin;
    const Vec2 middle = geometry::quick_bounds(way.shape, way.from).center() + travel * time;
    const float latest = time + same_impact_distance / std::max(length(travel), 1.0f);
    const auto is_first = [&](const Probe& each) { return each.category.has(mask) && each.contact.time <= latest; };
    std::optional<Probe> best;
    for (const Probe& each : impacts_) {
        if (is_first(each) && (!best || is_more_central(each.contact, best->contact, middle))) best = each;
    }
    if (!best) return best;
    best->contact.time = time;
    cells_.clear();
    for (const Probe& each : impacts_) {
        if (is_first(each)) add_cell(each, best->terrain);
    }
    return best;
}

}  // namespace puck::detail
