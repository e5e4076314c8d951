#include "collision/world.hpp"

#include "geometry/collide.hpp"
#include "geometry/motion.hpp"
#include "geometry/primitive.hpp"

#include <algorithm>
#include <utility>

namespace puck::collision {
namespace {

QueryHit query_hit(ColliderId id, std::uint32_t user, const geometry::Hit& hit, Vec2 travel) {
    return {id, user, hit.point, hit.normal, hit.fraction * length(travel), hit.fraction};
}

PUCK_ALWAYS_INLINE bool primitives_touch(const geometry::Primitive& a, const geometry::Primitive& b) {
    if (a.radius > 0 && b.radius > 0) {
        // Squares settle it, but for a close thing.
        const float reach = a.radius + b.radius + geometry::touch_tolerance;
        const float excess = length_squared(b.center - a.center) - reach * reach;
        if (std::abs(excess) > 1e-5f * reach * reach) return excess < 0;
    }
    return geometry::gap_between(a, b).distance <= geometry::touch_tolerance;
}

}  // namespace

void World::report_found(std::vector<std::uint32_t>& users) {
    users.resize(found_.size());
    // A sort would guess wrong at most of its branches. For a few, it is quicker to count those that come earlier.
    constexpr std::size_t few = 24;
    if (found_.size() <= few) {
        std::array<std::uint64_t, few> orders;
        for (std::size_t index = 0; index < found_.size(); ++index) {
            orders[index] = colliders_.owner(found_[index]).order;
        }
        std::uint32_t places_taken = 0;
        for (std::size_t index = 0; index < found_.size(); ++index) {
            std::size_t place = 0;
            for (const std::uint64_t order : std::span{orders.data(), found_.size()}) {
                place += order < orders[index] ? 1 : 0;
            }
            users[place] = user(found_[index]);
            places_taken |= 1u << place;
        }
        const bool has_ties = places_taken != (1u << found_.size()) - 1;
        if (!has_ties) return;
    }
    // Deterministic: of two colliders, one is the earlier.
    std::sort(found_.begin(), found_.end(), [this](ColliderId a, ColliderId b) { return colliders_.earlier(a, b); });
    std::ranges::transform(found_, users.begin(), [this](ColliderId id) { return user(id); });
}

void World::near(Rect area, Filter filter, std::vector<std::uint32_t>& users) {
    found_.clear();
    broad_phase_.find(area, filter, found_);
    std::erase_if(found_, [&](ColliderId id) {
        const Rect bounds = geometry::quick_bounds(colliders_[id].shape, colliders_[id].transform);
        return !intersects(bounds.expanded(geometry::touch_tolerance), area);
    });
    report_found(users);
}

void World::in_rect(Rect rect, Filter filter, std::vector<std::uint32_t>& users) {
    in_shape(Shape::box({1, 1}), unit_box_to(rect), filter, users);
}

void World::in_shape(const Shape& shape, const Transform& transform, Filter filter, std::vector<std::uint32_t>& users) {
    found_.clear();
    broad_phase_.find(geometry::quick_bounds(shape, transform), filter, found_);
    const std::optional<geometry::Primitive> own = geometry::Primitive::of(shape, transform, transform.origin);
    // As geometry::intersects does it, but with half of the work done once, and no branch on the answer.
    std::size_t kept = 0;
    for (const ColliderId id : found_) {
        const geometry::Placed placed = colliders_.placed(id);
        const auto other = geometry::Primitive::of(placed.shape, placed.transform, transform.origin);
        const bool touches =
            own && other ? primitives_touch(*own, *other) : geometry::intersects({shape, transform}, placed);
        found_[kept] = id;
        kept += touches ? 1 : 0;
    }
    found_.resize(kept);
    report_found(users);
}

void World::all_of(Filter filter, std::vector<std::uint32_t>& users) {
    found_.clear();
    for (const Group& group : colliders_.groups()) {
        if (group.size == 0 || !group.category.has(filter.mask)) continue;
        group.members.for_each([&](ColliderId id) {
            if (enabled(id) && colliders_.passes(id, filter)) found_.push_back(id);
        });
    }
    report_found(users);
}

// Leaves them in approaches_, earliest first.
void World::find_approaches(Rect mover, Vec2 travel, Filter filter) {
    found_.clear();
    broad_phase_.find_along(mover, travel, filter, found_);
    approaches_.clear();
    for (const ColliderId id : found_) {
        const Rect bounds = geometry::quick_bounds(colliders_[id].shape, colliders_[id].transform);
        if (const auto fraction = geometry::entry_time(mover, travel, bounds)) approaches_.push_back({*fraction, id});
    }
    // Deterministic: only repeats tie.
    std::sort(approaches_.begin(), approaches_.end(),
              [](Approach a, Approach b) { return std::pair{a.fraction, a.id} < std::pair{b.fraction, b.id}; });
    const auto same = [](Approach a, Approach b) { return a.id == b.id; };
    approaches_.erase(std::unique(approaches_.begin(), approaches_.end(), same), approaches_.end());
}

template <class Cast>
std::optional<QueryHit> World::first_hit(Vec2 travel, const Cast& cast) const {
    std::optional<QueryHit> best;
    for (const auto [fraction, id] : approaches_) {
        if (best && fraction > best->fraction) break;
        if (const auto hit = cast(colliders_.placed(id))) {
            const QueryHit found = query_hit(id, user(id), *hit, travel);
            if (!best || nearer(found, *best)) best = found;
        }
    }
    return best;
}

bool World::nearer(const QueryHit& a, const QueryHit& b) const {
    return a.distance != b.distance ? a.distance < b.distance : colliders_.earlier(a.id, b.id);
}

std::optional<QueryHit> World::ray_cast(Vec2 from, Vec2 to, Filter filter) {
    find_approaches({from, from}, to - from, filter);
    return first_hit(to - from, [&](geometry::Placed target) { return geometry::ray_cast(from, to, target); });
}

void World::ray_cast_all(Vec2 from, Vec2 to, Filter filter, std::vector<QueryHit>& hits) {
    find_approaches({from, from}, to - from, filter);
    hits.clear();
    for (const Approach approach : approaches_) {
        if (const auto hit = geometry::ray_cast(from, to, colliders_.placed(approach.id))) {
            hits.push_back(query_hit(approach.id, user(approach.id), *hit, to - from));
        }
    }
    // Deterministic: each collider is hit once.
    std::sort(hits.begin(), hits.end(), [this](const QueryHit& a, const QueryHit& b) { return nearer(a, b); });
}

std::optional<QueryHit> World::shape_cast(const Shape& shape, const Transform& start, Vec2 offset, Filter filter) {
    find_approaches(geometry::quick_bounds(shape, start), offset, filter);
    return first_hit(offset,
                     [&](geometry::Placed target) { return geometry::shape_cast({shape, start}, offset, target); });
}

// Looks in ever larger squares, until the best so far is nearer than anything outside the square could be.
std::optional<QueryHit> World::nearest(Vec2 point, Filter filter, float max_distance) {
    const TierCounts counts = colliders_.counts(filter.mask);
    std::optional<QueryHit> best;
    for (float reach = std::min(64.0f, max_distance);;) {
        found_.clear();
        broad_phase_.find(Rect{point, point}.expanded(reach), filter, found_);
        for (const ColliderId id : found_) {
            const Rect bounds = geometry::quick_bounds(colliders_[id].shape, colliders_[id].transform);
            if (best && !bounds.expanded(best->distance + 2 * geometry::touch_tolerance).contains(point)) continue;
            const auto gap = geometry::nearest(point, colliders_.placed(id));
            if (!gap || gap->distance > max_distance) continue;
            const QueryHit found{id, user(id), gap->on_b, normalized(point - gap->on_b), gap->distance, 0};
            if (!best || nearer(found, *best)) best = found;
        }
        const bool saw_all = found_.size() == counts.awake + counts.settled;
        if (saw_all || !(reach < max_distance) || (best && best->distance <= reach)) return best;
        reach = std::min(best ? best->distance : reach < 1e5f ? reach * 4 : max_distance, max_distance);
    }
}

}  // namespace puck::collision
