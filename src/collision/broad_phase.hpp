#pragma once

#include "collision/collider_store.hpp"
#include "collision/grid.hpp"
#include "collision/pair_index.hpp"
#include "collision/watches.hpp"

#include <array>
#include <span>
#include <vector>

namespace puck::collision {

/// Takes the pairs that a BroadPhase finds.
class PairSink {
public:
    /// The search is cut into this many jobs, which may run on several threads.
    virtual void expect_jobs(std::size_t count) = 0;
    /// Pairs come in small batches, while their colliders are still in the processor's cache.
    virtual void examine(std::size_t job, std::span<const IdPair> candidates) = 0;

protected:
    ~PairSink() = default;
};

/// Finds colliders by their bounds. It keeps a grid of the settled colliders, which lasts; one for each step, of those
/// awake ones that others look for; and a few that hold the awake ones, built only when queries make it worthwhile.
class BroadPhase {
public:
    explicit BroadPhase(ColliderStore& colliders) : colliders_{colliders} {}

    /// Gives each pair that is wanted, may have touched in this step and is not settled on both sides, once.
    void find_pairs(const Watches& watches, const Watches& class_watches, PairSink& sink);
    /// Call at the end of a step. From time to time, moves the colliders that keep still to the lasting grid.
    void settle();

    /// Appends each collider that passes the filter and whose bounds meet `area`, and some that are near it, once.
    void find(Rect area, Filter filter, std::vector<ColliderId>& found);
    /// Appends at least those that `mover` meets as it slides, some of them more than once.
    void find_along(Rect mover, Vec2 travel, Filter filter, std::vector<ColliderId>& found);

private:
    /// What the awake members of one group do in this step.
    struct Plan {
        /// By category and by class.
        Interest by_category;
        Interest by_class;
        /// For the grids, which know only categories: it covers the two above, and may let more pairs through.
        Interest interest;
        Space space;
        /// They go into the step's grid, being the fewer in some pairing.
        bool is_target = false;
        bool seeks_targets = false;
        bool seeks_settled = false;
        bool swept = false;

        bool pairs_with(const Plan& other) const {
            return space == other.space &&
                   (by_category.pairs_with(other.by_category) || by_class.pairs_with(other.by_class));
        }
    };

    struct QueryGrid {
        Grid grid;
        std::vector<ColliderId> members;
    };

    void make_plans(const Watches& watches, const Watches& class_watches);
    template <class Take>
    void for_each_entry(std::size_t group, std::size_t begin, std::size_t end, const Take& take) const;
    /// For the colliders with ids from `begin` to before `end`.
    void seek_all(std::size_t begin, std::size_t end, std::size_t job, PairSink& sink) const;
    void seek(const Plan& plan, std::span<const GridEntry> seekers, std::size_t job, PairSink& sink) const;
    void add_lasting(ColliderId id);
    void build_lasting(Grid& grid);
    void add_indexed(ColliderId id);
    void build_query_grid();
    void index_loose();
    void index_awake();
    bool is_indexed_in(ColliderId id, std::size_t place) const {
        return colliders_[id].tier == Tier::indexed && query_grid_of_[index_of(id)] == place;
    }
    /// Builds the grids that have become worth it, and counts the colliders of these categories.
    TierCounts prepare_query(Mask mask);
    void find_loose(Rect area, Filter filter, std::vector<ColliderId>& found) const;
    void find_in_grids(Rect area, Filter filter, TierCounts counts, std::vector<ColliderId>& found) const;

    ColliderStore& colliders_;
    std::vector<Plan> plans_;
    /// Whether the grids may find pairs that nothing wants.
    bool finds_too_many_ = false;
    std::vector<GridEntry> targets_;
    std::vector<GridEntry> lasting_;
    Grid step_grid_;
    // An entry of these counts only while its collider is in the grid's tier.
    Grid settled_grid_;
    /// The first `query_grid_count_` are in use. Each is several times as large as the next, so that one which takes
    /// in what has just moved is small.
    std::vector<QueryGrid> query_grids_;
    std::size_t query_grid_count_ = 0;
    /// By collider: the last one that it went into.
    std::vector<std::uint8_t> query_grid_of_;

    // The work, in colliders looked at, that rebuilding a grid would have saved. It is rebuilt when that would have
    // paid.
    std::size_t settle_debt_ = 0;
    std::size_t query_debt_ = 0;
    /// The queries about awake colliders since the last step, and whether there were so many before it that the first
    /// of the next ones is to index them all afresh.
    std::size_t queries_ = 0;
    bool expects_queries_ = false;
};

}  // namespace puck::collision
