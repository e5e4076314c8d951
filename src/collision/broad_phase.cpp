#include "collision/broad_phase.hpp"

#include "collision/headroom.hpp"
#include "core/compiler.hpp"
#include "core/jobs.hpp"
#include "geometry/motion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::collision {
namespace {

constexpr std::uint32_t steps_until_idle = 3;
constexpr std::size_t seekers_per_job = 1500;
// Fewer colliders than this are not worth a grid of their own.
constexpr std::size_t worth_a_grid = 32;
// To put a collider in a grid costs as much as this many looks at it.
constexpr std::size_t looks_per_entry = 6;
constexpr std::size_t query_grid_ratio = 4;
// One query gains as much from a single fresh grid as it costs to put this many colliders in it.
constexpr std::size_t entries_per_query = 4;

Rect with_tolerance(Rect bounds) {
    return bounds.expanded(geometry::touch_tolerance);
}

// False for a collider that an overflow has sent beyond all numbers. Such a one touches nothing.
bool is_sane(Rect bounds) {
    return std::abs(bounds.min.x) + std::abs(bounds.min.y) + std::abs(bounds.max.x) + std::abs(bounds.max.y) < 1e30f;
}

PUCK_ALWAYS_INLINE Rect resting_bounds(const Collider& collider) {
    return with_tolerance(geometry::quick_bounds(collider.shape, collider.transform));
}

}  // namespace

template <class Take>
void BroadPhase::for_each_entry(std::size_t group, std::size_t begin, std::size_t end, const Take& take) const {
    const Plan plan = plans_[group];
    colliders_.groups()[group].members.for_each_shared(
        colliders_.awake(),
        [&](ColliderId id) {
            const Rect bounds = plan.swept ? with_tolerance(geometry::swept_bounds(colliders_.moving(id)))
                                           : resting_bounds(colliders_[id]);
            if (is_sane(bounds)) take(GridEntry{bounds, plan.interest, id});
        },
        begin, end);
}

void BroadPhase::find_pairs(const Watches& watches, const Watches& class_watches, PairSink& sink) {
    make_plans(watches, class_watches);
    targets_.clear();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
        if (plans_[group].is_target)
            for_each_entry(group, 0, SIZE_MAX, [&](const GridEntry& entry) { targets_.push_back(entry); });
    }
    keep_headroom(targets_, targets_.size());
    step_grid_.build(targets_);

    std::size_t seekers = 0;
    for (std::size_t group = 0; group < plans_.size(); ++group) {
        if (plans_[group].seeks_targets || plans_[group].seeks_settled) seekers += colliders_.groups()[group].awake;
    }
    const std::size_t jobs = 1 + seekers / seekers_per_job;
    const std::size_t ids_per_job = 64 * (1 + colliders_.capacity() / 64 / jobs);
    sink.expect_jobs(jobs);
    detail::parallel_for(jobs, 1, [&](std::size_t job, std::size_t next) {
        seek_all(job * ids_per_job, next * ids_per_job, job, sink);
    });
}

void BroadPhase::seek_all(std::size_t begin, std::size_t end, std::size_t job, PairSink& sink) const {
    std::array<GridEntry, Grid::batch_size> seekers;
    for (std::size_t group = 0; group < plans_.size(); ++group) {
        const Plan& plan = plans_[group];
        if (!plan.seeks_targets && !plan.seeks_settled) continue;
        std::size_t count = 0;
        for_each_entry(group, begin, end, [&](const GridEntry& entry) {
            seekers[count++] = entry;
            if (count == seekers.size()) seek(plan, {seekers.data(), std::exchange(count, 0)}, job, sink);
        });
        seek(plan, {seekers.data(), count}, job, sink);
    }
}

void BroadPhase::make_plans(const Watches& watches, const Watches& class_watches) {
    const std::vector<Group>& groups = colliders_.groups();
    plans_.clear();
    for (const Group& group : groups) {
        const Interest by_category{group.category, group.wants() | watches.partners(group.category)};
        plans_.push_back(
            {by_category, {group.classes(), class_watches.partners(group.classes())}, by_category, group.space});
    }
    finds_too_many_ = false;
    for (std::size_t own = 0; own < groups.size(); ++own) {
        if (groups[own].awake == 0) continue;
        Plan& plan = plans_[own];
        for (std::size_t other = 0; other < groups.size(); ++other) {
            const Group& group = groups[other];
            if (group.awake + group.settled == 0) continue;
            finds_too_many_ |= group.space != plan.space;
            if (!plan.pairs_with(plans_[other])) continue;
            if (!plan.by_category.pairs_with(plans_[other].by_category)) {
                plan.interest.wants = plan.interest.wants | group.category;
                finds_too_many_ = true;
            }
            plan.swept |= groups[own].precise || group.precise;
            plan.seeks_settled |= group.settled > 0;
            if (group.awake == 0) continue;
            plan.is_target |= std::pair{groups[own].awake, own} <= std::pair{group.awake, other};
            plan.seeks_targets |= std::pair{groups[own].awake, own} >= std::pair{group.awake, other};
        }
    }
    // Two targets find each other from the side of the lower id, whichever of their groups is larger.
    for (Plan& plan : plans_) {
        if (!plan.is_target) continue;
        plan.seeks_targets = std::any_of(plans_.begin(), plans_.end(),
                                         [&](const Plan& other) { return other.is_target && plan.pairs_with(other); });
    }
}

void BroadPhase::seek(const Plan& plan, std::span<const GridEntry> seekers, std::size_t job, PairSink& sink) const {
    std::array<IdPair, Grid::batch_size> pairs;
    std::size_t count = 0;
    const auto offer = [&](IdPair pair) {
        if (finds_too_many_ && !plan.pairs_with(plans_[colliders_[pair.b].group])) return;
        colliders_.prefetch(pair.b);
        pairs[count++] = pair;
        if (count == pairs.size()) sink.examine(job, {pairs.data(), std::exchange(count, 0)});
    };
    if (plan.seeks_targets) {
        step_grid_.search(seekers, [&](ColliderId seeker, ColliderId found) {
            if (!plan.is_target || seeker < found) offer({seeker, found});
        });
    }
    if (plan.seeks_settled) {
        settled_grid_.search(seekers, [&](ColliderId seeker, ColliderId found) {
            if (colliders_.settled().contains(found)) offer({seeker, found});
        });
    }
    sink.examine(job, {pairs.data(), count});
}

void BroadPhase::settle() {
    query_debt_ = 0;
    const TierCounts counts = colliders_.counts();
    expects_queries_ = std::exchange(queries_, 0) * entries_per_query > counts.awake && counts.awake >= worth_a_grid;
    const std::size_t stale = settled_grid_.size() - std::min(counts.settled, settled_grid_.size());
    const std::size_t unchanged = counts.awake - std::min(colliders_.changed(), counts.awake);
    if (unchanged + stale < worth_a_grid) return;
    settle_debt_ += unchanged + stale / 4;
    if (settle_debt_ <= steps_until_idle * (counts.settled + counts.awake)) return;

    settle_debt_ = 0;
    colliders_.awake().for_each([&](ColliderId id) {
        if (colliders_.steps_unchanged(colliders_[id]) >= steps_until_idle) colliders_.set_tier(id, Tier::settled);
    });
    colliders_.settled().for_each([this](ColliderId id) { add_lasting(id); });
    build_lasting(settled_grid_);
}

void BroadPhase::add_lasting(ColliderId id) {
    // What a watch wants is left out, as it may change: a seeker's own interest has it too.
    const Group& group = colliders_.group_of(id);
    const Rect bounds = resting_bounds(colliders_[id]);
    if (is_sane(bounds)) lasting_.push_back({bounds, {group.category, group.wants()}, id});
}

void BroadPhase::build_lasting(Grid& grid) {
    keep_headroom(lasting_, lasting_.size());
    grid.build(lasting_);
    lasting_.clear();
}

// It gets room for a move or two like its last, so that a crowd which moves and asks by turns needs no new grid.
void BroadPhase::add_indexed(ColliderId id) {
    const Collider& collider = colliders_[id];
    const Rect bounds = geometry::quick_bounds(collider.shape, collider.transform);
    const Vec2 last_move = collider.transform.origin - collider.start.origin;
    const float size = std::min(bounds.width(), bounds.height());
    const float wanted = size / 8 + 1.25f * std::max(std::abs(last_move.x), std::abs(last_move.y));
    const Rect room = bounds.expanded(wanted < size ? wanted : size);
    const bool is_found = is_sane(room);
    colliders_.index(id, is_found ? room : Rect{{1, 1}, {}});
    query_grid_of_[index_of(id)] = static_cast<std::uint8_t>(query_grid_count_);
    if (is_found) lasting_.push_back({with_tolerance(room), {colliders_.group_of(id).category, {}}, id});
}

void BroadPhase::build_query_grid() {
    query_grids_.resize(std::max(query_grids_.size(), query_grid_count_ + 1));
    QueryGrid& built = query_grids_[query_grid_count_++];
    resize_with_headroom(built.members, lasting_.size());
    std::ranges::transform(lasting_, built.members.begin(), &GridEntry::id);
    build_lasting(built.grid);
    query_debt_ = 0;
}

// The new grid takes in those that are not much larger, so a move costs a logarithm however queries and moves
// alternate.
void BroadPhase::index_loose() {
    while (query_grid_count_ > 0) {
        const QueryGrid& last = query_grids_[query_grid_count_ - 1];
        if (last.members.size() > query_grid_ratio * colliders_.loose().size()) break;
        --query_grid_count_;
        for (const ColliderId id : last.members) {
            if (is_indexed_in(id, query_grid_count_)) colliders_.set_tier(id, Tier::loose);
        }
    }
    query_grid_of_.resize(colliders_.capacity());
    while (!colliders_.loose().empty()) {
        add_indexed(colliders_.loose().back());
    }
    build_query_grid();
}

void BroadPhase::index_awake() {
    query_grid_count_ = 0;
    query_grid_of_.resize(colliders_.capacity());
    colliders_.awake().for_each([this](ColliderId id) { add_indexed(id); });
    build_query_grid();
}

TierCounts BroadPhase::prepare_query(Mask mask) {
    const TierCounts counts = colliders_.counts(mask);
    if (counts.awake == 0) return counts;
    ++queries_;
    const std::size_t loose = colliders_.loose().size();
    if (counts.loose > 0 && loose >= worth_a_grid) query_debt_ += loose;
    if (std::exchange(expects_queries_, false)) {
        index_awake();
    } else if (loose >= worth_a_grid && query_debt_ > looks_per_entry * loose) {
        index_loose();
    } else {
        return counts;
    }
    return colliders_.counts(mask);
}

void BroadPhase::find(Rect area, Filter filter, std::vector<ColliderId>& found) {
    const TierCounts counts = prepare_query(filter.mask);
    if (counts.loose > 0) find_loose(area, filter, found);
    find_in_grids(area, filter, counts, found);
}

void BroadPhase::find_along(Rect mover, Vec2 travel, Filter filter, std::vector<ColliderId>& found) {
    const TierCounts counts = prepare_query(filter.mask);
    if (counts.loose > 0) find_loose(united(mover, mover.moved(travel)), filter, found);

    // A long diagonal's bounds hold far more than it meets, so it is taken in stretches.
    const float stretch = 64 + std::max(mover.width(), mover.height());
    const float wanted = std::min(std::abs(travel.x), std::abs(travel.y)) / stretch;
    const int stretches = 1 + static_cast<int>(std::min(63.0f, wanted));
    const auto place = [&](int done) { return mover.moved(travel * (static_cast<double>(done) / stretches)); };
    const float rounding = 1e-6f * length(travel);
    for (int done = 0; done < stretches; ++done) {
        find_in_grids(united(place(done), place(done + 1)).expanded(rounding), filter, counts, found);
    }
}

void BroadPhase::find_loose(Rect area, Filter filter, std::vector<ColliderId>& found) const {
    for (const ColliderId id : colliders_.loose()) {
        if (!colliders_.passes(id, filter)) continue;
        const Rect bounds = resting_bounds(colliders_[id]);
        if (intersects(bounds, area) && is_sane(bounds)) found.push_back(id);
    }
}

void BroadPhase::find_in_grids(Rect area, Filter filter, TierCounts counts, std::vector<ColliderId>& found) const {
    const Interest interest{Mask::none(), filter.mask};
    if (counts.settled > 0) {
        settled_grid_.search(area, interest, [&](ColliderId id) {
            if (colliders_[id].tier == Tier::settled && colliders_.passes(id, filter)) found.push_back(id);
        });
    }
    if (counts.awake == counts.loose) return;
    for (std::size_t place = 0; place < query_grid_count_; ++place) {
        // All are fetched before any is looked at, so that the waits overlap.
        std::size_t kept = found.size();
        query_grids_[place].grid.search(area, interest, [&](ColliderId id) {
            colliders_.prefetch(id);
            found.push_back(id);
        });
        for (const ColliderId id : std::span{found}.subspan(kept)) {
            found[kept] = id;
            kept += is_indexed_in(id, place) && colliders_.passes(id, filter) ? 1 : 0;
        }
        found.resize(kept);
    }
}

}  // namespace puck::collision
