#pragma once

#include "collision/broad_phase.hpp"
#include "collision/collider_store.hpp"
#include "collision/list_pool.hpp"
#include "collision/pair_index.hpp"
#include "collision/touch_source.hpp"
#include "collision/watches.hpp"

#include <puck/core/cell.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace puck::collision {

/// Remembers which pairs touch, and turns the changes into ordered events. A pair goes on for as long as each step
/// finds it. A step calls start(), hands in what the solver, the movers, the tiles and the broad phase find, and calls
/// finish().
class ContactTracker final : public PairSink {
public:
    /// What found a pair, which decides when it ends.
    enum class Source : std::uint8_t {
        shapes,  ///< when they part
        solver,  ///< when they are more than push_gap apart
        mover,   ///< when they are more than slide_gap apart
        proxy,   ///< in the first step that does not keep() it
    };

    explicit ContactTracker(ColliderStore& colliders) : colliders_{colliders} {}

    /// At most `touches` calls of add_touch() follow. `solver` is null without bodies.
    void start(const Watches& watches, const Watches& class_watches, const TouchSource* solver, std::size_t touches);
    /// The pair needs no test in this step. Its first touch counts.
    void add_touch(const Touch& touch, Source source);
    void expect_jobs(std::size_t count) override;
    /// Runs the exact tests, whose results wait for finish().
    void examine(std::size_t job, std::span<const IdPair> candidates) override;
    void finish();

    // A proxy is a collider with no shape or category that stands for tiles. Its owner finds its pairs, as their `b`.

    /// The number of a pair from an earlier step, or PairIndex::absent.
    std::uint32_t find(IdPair ids) const { return known_.find(ids); }
    std::uint32_t open(IdPair ids, const Contact& contact, Source source);
    void keep(std::uint32_t pair, const Contact& contact);
    /// The pair ends before all else in this step, so that the two can begin anew.
    void interrupt(std::uint32_t pair) { pairs_[pair].is_interrupted = true; }
    /// The pair goes on with another proxy, which has none with its `a`.
    void hand_over(std::uint32_t pair, ColliderId proxy);
    /// For a pair that has begun and parted within this step.
    void close(std::uint32_t pair) { queue(pair, Phase::end, 1); }
    void set_tiles(std::uint32_t pair, std::span<const GridCell> cells, Mask categories);
    void get_cells(std::uint32_t pair, std::vector<GridCell>& cells) { cells_.copy(pairs_[pair].cells, cells); }

    /// The next event that is still due, which from now on counts as delivered. A begin that was cancelled before its
    /// turn is skipped, and never gets an end.
    std::optional<Event> next_event();
    /// The two sides of an event whose turn will soon come.
    std::optional<std::array<Side, 2>> look_ahead() const;
    /// Whether an event in hand may go to a further handler: neither collider was removed, nor (unless it is an end)
    /// switched off.
    bool is_due(std::uint32_t pair, Phase phase) const;
    /// Takes back the begin in hand.
    void cancel(std::uint32_t pair) { pairs_[pair].state = State::pending; }
    /// A begin was delivered for the colliders with these user values, and its end not yet.
    bool in_contact(std::uint32_t user_a, std::uint32_t user_b) const;

    // Who has heard a pair's begin, by a number of the caller's.
    void add_listener(std::uint32_t pair, std::uint64_t who) { listeners_.push_front(pairs_[pair].listeners, who); }
    void remove_listener(std::uint32_t pair, std::uint64_t who) { listeners_.erase(pairs_[pair].listeners, who); }
    bool has_listener(std::uint32_t pair, std::uint64_t who) {
        return listeners_.contains(pairs_[pair].listeners, who);
    }

private:
    /// What has been delivered.
    enum class State : std::uint8_t { pending, begun, ended };

    struct Pair {
        Side a;
        Side b;
        /// The lower and the higher place in creation order.
        std::uint64_t order_a;
        std::uint64_t order_b;
        Contact contact;
        Source source;
        State state = State::pending;
        /// It is over even if the two touch again, as when a side was switched off before this step.
        bool is_interrupted = false;
        /// The last step found the two within their source's gap.
        bool was_near = false;
        List listeners = List::empty;
        List cells = List::empty;
    };

    struct QueuedEvent {
        float time;
        std::uint32_t pair;
        std::uint64_t order_a;
        std::uint64_t order_b;
        Phase phase;
    };

    /// With what a group has stay events.
    struct Stays {
        Mask categories;
        Mask classes;
    };

    /// A pair that touches, or did on its way.
    struct Finding {
        IdPair ids;
        /// PairIndex::absent if it is new.
        std::uint32_t pair;
        bool has_parted;
        Contact contact;
    };

    /// What one job has found.
    struct alignas(64) Findings {
        std::vector<Finding> with_contact;
        /// Known pairs that go on, and of which nobody wants to hear.
        std::vector<std::uint32_t> going_on;
    };

    bool removed(const Pair& pair) const;
    bool switched_off(const Pair& pair) const;
    bool wants_stay(IdPair ids) const;

    void index_pairs();
    void examine_known(std::uint32_t index, Findings& findings) const;
    void examine_new(IdPair ids, Findings& findings) const;
    void take(Findings& findings);
    bool is_near(const Pair& pair) const;
    void queue(std::uint32_t index, Phase phase, float time);
    std::array<Mask, 2> categories_of(const Pair& pair) const;
    void queue_new_filters();
    void sort_queue();

    ColliderStore& colliders_;
    std::vector<Pair> pairs_;
    /// For each of those from earlier steps, whether this step has found that it goes on.
    std::vector<std::uint8_t> kept_;
    std::vector<Findings> findings_;
    /// Those that can go on.
    PairIndex known_;
    const TouchSource* solver_ = nullptr;
    PairIndex touched_;
    bool any_touch_ = false;
    ListPool<std::uint64_t> listeners_;
    ListPool<GridCell> cells_;
    /// By group.
    std::vector<Stays> stays_;
    bool any_stay_ = false;
    std::vector<QueuedEvent> queue_;
    std::size_t next_ = 0;
};

}  // namespace puck::collision
