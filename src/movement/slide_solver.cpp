#include "movement/slide_solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::detail {
namespace {

constexpr int most_slides = 6;
// How deep a solid may stay in a node, in points, before that counts as crushing.
constexpr float crush_depth = 0.25f;
// In points: how much higher than expected the top of a platform may be.
constexpr float room_for_slopes = 2;

Vec2 along_surface(Vec2 vector, Vec2 normal) {
    return vector - normal * std::min(0.0f, dot(vector, normal));
}

bool goes_into(Vec2 vector, Vec2 normal) {
    return dot(vector, normal) < -1e-3f * length(vector);
}

}  // namespace

SlideSolver::SlideSolver(Solids& solids, const SlideOptions& options, Vec2 start)
    : position{start}, solids_{&solids}, options_{&options} {
    if (options.up == Vec2{}) return;
    up_ = normalized(options.up);
    floor_cosine_ = std::max(unit_vector(options.max_slope).x - 1e-4f, 1e-3f);
}

std::optional<Blocker> SlideSolver::advance(Vec2& travel) {
    std::optional<Blocker> blocker = solids_->cast(position, travel);
    if (!blocker) {
        position += std::exchange(travel, {});
        return std::nullopt;
    }
    last_hit_ = solids_->hit_of(*blocker, position, travel);
    const Vec2 step = travel * last_hit_.fraction;
    position += step;
    travel -= step;
    blocker->obstacle.piece = blocker->obstacle.piece.transformed({.origin = -step});
    return blocker;
}

void SlideSolver::shove(Vec2 travel) {
    const Vec2 wanted = travel;
    for (int slide = 0; slide < most_slides && dot(travel, wanted) > 0; ++slide) {
        if (const std::optional<Blocker> blocker = advance(travel)) travel = along_surface(travel, blocker->normal);
    }
}

void SlideSolver::climb_out_of(Slot platform, Vec2 foothold) {
    const Rect box = solids_->box();
    const float half_height = (std::abs(up_.x) * box.width() + std::abs(up_.y) * box.height()) / 2;
    const float sunk = dot(foothold - position - box.center(), up_) + half_height;
    climb_onto(platform, std::min(half_height - room_for_slopes, sunk));
}

void SlideSolver::climb_onto(Slot platform, float rise) {
    const float most = rise + room_for_slopes;
    if (!(most > 0)) return;
    const std::optional<Blocker> top = solids_->cast_at(platform, {}, position + up_ * most, -up_ * most);
    if (top && most - top->distance > solids_->slop()) shove(up_ * (most - top->distance));
}

bool SlideSolver::depenetrate() {
    constexpr int most_rounds = 12;
    if (solids_->is_clear_at(position)) return true;
    for (int round = 0;; ++round) {
        const Vec2 way_out = solids_->way_out(position);
        if (way_out == Vec2{}) return true;
        const Vec2 before = position;
        if (round < most_rounds) shove(way_out);
        if (position == before) return length(way_out) < crush_depth + solids_->slop();
    }
}

bool SlideSolver::grow_from(Rect old_box, Vec2 wanted) {
    const Rect box = solids_->box();
    // A place that shares some of the old one cannot be beyond a wall.
    const Rect old_room = old_box.expanded(-2 * solids_->slop());
    std::optional<Vec2> best;
    float least_shift = farthest_move;
    const auto slip_out = [&](Vec2 place, Vec2 direction) {
        for (float shift = 0; shift < least_shift && intersects(box.moved(place + direction * shift), old_room);) {
            const float more = solids_->way_past(place + direction * shift, direction, 2 * solids_->slop());
            if (more == 0) {
                best = place + direction * shift;
                least_shift = shift;
            }
            shift += std::max(more, shift / 1024);  // or rounding could hold a huge node still
        }
    };
    for (const float y : {0.5f, 0.0f, 1.0f}) {
        for (const float x : {0.5f, 0.0f, 1.0f}) {
            for (const Vec2 direction : {Vec2{0, 1}, Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}}) {
                slip_out(old_box.min + (old_box.size() - box.size()) * Vec2{x, y} - box.min, direction);
            }
        }
    }
    if (!best) return false;
    position = *best;
    shove({wanted.x - best->x, 0});
    shove({0, wanted.y - best->y});
    return true;
}

bool SlideSolver::dig_out(Burial burial) {
    const std::optional<Vec2> place = solids_->free_place(position, up_, burial);
    position = place.value_or(position);
    return place.has_value();
}

bool SlideSolver::squeeze_out(const Obstacle& obstacle) {
    float shortest = 2 * std::max(solids_->box().width(), solids_->box().height());
    std::optional<Vec2> best;
    for (const Vec2 direction : {Vec2{0, 1}, Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}}) {
        const float distance = solids_->clearance(obstacle, direction);
        if (distance >= shortest) continue;
        solids_->mover = obstacle.slot;
        const bool is_blocked = solids_->cast(position, direction * distance).has_value();
        solids_->mover = no_slot;
        if (is_blocked || solids_->deepest(position + direction * distance)) continue;
        shortest = distance;
        best = position + direction * distance;
    }
    position = best.value_or(position);
    return best.has_value();
}

// Along a wall or ceiling, but so that walking into a steep slope gains no height.
Vec2 SlideSolver::deflected(Vec2 vector, Vec2 normal) const {
    const float cosine = dot(normal, up_);
    if (cosine < 1e-3f || dot(level(vector), normal) >= 0 || dot(vector, normal) >= 0) {
        return along_surface(vector, normal);
    }
    const float rise = dot(vector, up_);
    if (rise <= 0) return along_surface(up_ * rise, normal);
    return up_ * rise - level(normal) * (rise * cosine / length_squared(level(normal)));
}

// How far to the side it must go to get past a corner, if that is within the options and nothing is in the way.
std::optional<float> SlideSolver::way_round(const Blocker& blocker, Vec2 side) {
    const Vec2 ahead = -blocker.normal * (8 * solids_->slop());
    Obstacle obstacle = blocker.obstacle;
    float shift = 0;
    for (int piece = 0; piece < 4; ++piece) {
        shift += solids_->clearance(obstacle, side);
        if (shift <= 0 || shift > options_->corner_nudge + solids_->slop()) return std::nullopt;
        const std::optional<Blocker> aside = solids_->cast(position, side * shift);
        if (aside && aside->distance < shift - solids_->slop() / 2) return std::nullopt;
        const std::optional<Blocker> next = solids_->cast(position + side * shift, ahead);
        if (!next) return shift;
        obstacle = next->obstacle;
    }
    return std::nullopt;
}

bool SlideSolver::nudge(const Blocker& blocker, Vec2& travel) {
    if (options_->corner_nudge == 0 || is_floor(blocker.normal)) return false;
    const bool is_from_above = up_ == Vec2{};
    const bool is_ledge = !is_from_above && !is_floor(-blocker.normal);
    if (is_from_above && dot(normalized(travel), blocker.normal) > -0.9f) return false;  // it slides round by itself

    std::optional<Vec2> shift;
    for (const Vec2 side : {perpendicular(blocker.normal), -perpendicular(blocker.normal)}) {
        if (is_ledge ? dot(side, up_) <= 0 : goes_into(travel, side)) continue;
        const std::optional<float> distance = way_round(blocker, side);
        if (distance && (!shift || *distance < length(*shift))) shift = side * *distance;
    }
    if (!shift) return false;
    if (is_from_above) {
        // At its own pace, so that it is seen to steer. A jump would lose its height that way.
        shift = limited(*shift, length(travel));
        travel *= std::max(0.0f, 1 - length(*shift) / length(travel));
    }
    if (is_ledge && dot(travel, up_) < 0) travel = level(travel);
    position += *shift;
    return true;
}

// Turns the rest of the way, and the velocity, along a surface.
void SlideSolver::meet(Vec2 normal, Vec2 wanted, Vec2& travel) {
    Vec2& velocity = movement_->velocity;
    if (is_floor(normal)) {
        // Slipping down a steep slope ends at its foot, and does not push it back along the floor.
        if (movement_->on_wall && dot(level(travel), wanted) <= 0) {
            travel = {};
            velocity -= level(velocity);
        }
        // It keeps its level speed up and down slopes, and gravity does not drag it down them.
        travel = level(travel) - up_ * (dot(level(travel), normal) / dot(up_, normal));
        has_met_slope_ |= !(dot(normal, up_) > 0.9999f);
        if (dot(velocity, up_) > 0) return;
        has_landed_ = true;
        velocity = level(velocity);
        return;
    }
    if (is_floor(-normal)) {
        movement_->on_ceiling = true;
    } else {
        movement_->on_wall = true;
        movement_->wall_normal = normal;
    }
    travel = has_landed_ ? Vec2{} : deflected(travel, normal);
    velocity = has_landed_ ? Vec2{} : deflected(velocity, normal);
}

void SlideSolver::move(Vec2 velocity, float seconds, Vec2 floor_normal, SlideResult& result) {
    movement_ = &result;
    const Vec2 start = position;
    const bool was_on_floor = floor_normal != Vec2{};
    has_met_slope_ = was_on_floor && !(dot(floor_normal, up_) > 0.9999f);
    movement_->velocity = velocity;

    Vec2 travel = velocity * seconds;
    Vec2 last_normal;
    const bool is_clear = solids_->is_clear_along(position, travel);
    if (is_clear) position += travel;
    for (int slide = 0; !is_clear && slide < most_slides; ++slide) {
        const std::optional<Blocker> blocker = advance(travel);
        if (!blocker) break;
        if (travel == Vec2{}) travel = normalized(movement_->velocity) * 1e-6f;  // it has only just arrived
        const QueryHit hit = last_hit_;
        if (nudge(*blocker, travel)) continue;
        note(hit);
        const Vec2 normal = blocker->normal;
        meet(normal, velocity, travel);

        const bool is_wedged = blocker->distance <= solids_->slop() && goes_into(travel, last_normal);
        if (is_wedged) {
            movement_->velocity = {};
            // Two slopes that are each too steep can be stood between.
            const bool is_crease = dot(velocity, up_) < 0 && dot(normal + last_normal, up_) > 0;
            if (is_crease && dot(level(normal), level(last_normal)) < 0) {
                movement_->on_floor = true;
                movement_->floor_normal = up_;
                movement_->floor = hit.node;
            }
        }
        if (is_wedged || (up_ == Vec2{} && dot(travel, velocity) <= 0)) break;
        last_normal = normal;
    }
    if (up_ != Vec2{} && dot(velocity, up_) <= 0) find_floor(was_on_floor, length(level(position - start)));
    movement_->moved = position - start;
}

void SlideSolver::find_floor(bool was_on_floor, float level_travel) {
    const float slop = solids_->slop();
    const bool snaps = (was_on_floor || has_landed_) && options_->floor_snap > 0;
    const float step = 2 * slop + (snaps ? options_->floor_snap : 0);
    const float steepest = std::sqrt(1 - floor_cosine_ * floor_cosine_) / floor_cosine_;
    const Vec2 down = -up_ * (step + (snaps ? level_travel * steepest : 0));
    const std::optional<Blocker> floor = solids_->cast(position, down);
    if (!floor || !is_floor(floor->normal)) return;
    const bool is_slope = has_met_slope_ || !(dot(floor->normal, up_) > 0.9999f);
    if (floor->distance > step && !is_slope) return;

    const QueryHit hit = solids_->hit_of(*floor, position, down);
    note(hit);
    // Nothing else lifts it out of a one-way platform, into which rounding would let it sink.
    position -= up_ * std::max(floor->distance, floor->obstacle.one_way ? -4 * slop : 0);
    movement_->velocity = level(movement_->velocity);
    movement_->on_floor = true;
    movement_->floor_normal = floor->normal;
    movement_->floor = hit.node;
    if (floor->obstacle.one_way) one_way_floor = hit;
}

void SlideSolver::note(const QueryHit& hit) {
    HitList& list = movement_->hits;
    const auto is_same = [&](const QueryHit& other) { return other.node == hit.node && other.cell == hit.cell; };
    if (list.size_ < list.hits_.size() && std::none_of(list.begin(), list.end(), is_same)) {
        list.hits_[list.size_++] = hit;
    }
}

}  // namespace puck::detail
