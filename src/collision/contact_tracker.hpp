#pragma once

#include "collision/broad_phase.hpp"
#include "collision/collider_store.hpp"
#include "collision/pair_index.hpp"
#include "collision/touch_source.hpp"
#include "collision/watches.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace puck::collision {

/// Remembers which pairs touch, and turns the changes into ordered events. A step calls start(), examine(), finish().
///
/// A pair goes on for as long as each step finds it.
class ContactTracker final : public PairSink {
public:
    explicit ContactTracker(ColliderStore& colliders) : colliders_{colliders} {}

    void start(const Watches& watches, const Watches& class_watches);
    /// Between start() and examine(), in a scene with bodies: the touches that something wants, and their source.
    void add_touches(const TouchSource& source, std::span<const Touch> touches);
    /// Runs the exact tests.
    void examine(std::span<const IdPair> candidates) override;
    void finish();

    std::optional<Event> next_event(const Turn& until);
    /// The two sides of an event whose turn will soon come.
    std::optional<std::array<Party, 2>> look_ahead() const;
    bool still_due(const Event& event) const { return is_due(pairs_[event.pair], event.phase); }
    bool in_contact(ColliderId a, ColliderId b) const;

private:
    /// What has been delivered.
    enum class Told : std::uint8_t { nothing, begin, end };

    struct Pair {
        /// `a` is the earlier in creation order.
        Party a;
        Party b;
        std::uint64_t order_a;
        std::uint64_t order_b;
        Contact contact;
        Told told = Told::nothing;
        /// A side was switched off before this step, so the pair is over even if the two touch again.
        bool broken = false;
        /// The solver has reported it.
        bool pushed = false;
    };

    /// An event in the queue.
    struct Due {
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

    bool removed(const Pair& pair) const;
    bool switched_off(const Pair& pair) const;
    bool is_due(const Pair& pair, Phase phase) const;
    bool wants_stay(IdPair ids) const;

    void index_pairs();
    void examine_known(std::uint32_t index);
    void examine_new(IdPair ids);
    bool is_still_pushed(IdPair ids) const;
    std::uint32_t open(IdPair ids, Contact contact);
    void queue(std::uint32_t index, Phase phase, float time);
    std::array<Mask, 2> categories_of(const Pair& pair) const;
    void queue_new_categories();
    void sort_queue();

    ColliderStore& colliders_;
    std::vector<Pair> pairs_;
    /// For each of those from earlier steps, whether this step has found that it goes on.
    std::vector<std::uint8_t> kept_;
    /// Those that can go on.
    PairIndex known_;
    /// Null without bodies. Its touches of this step need no test.
    const TouchSource* solver_ = nullptr;
    PairIndex touched_;
    /// By group.
    std::vector<Stays> stays_;
    bool all_stay_ = false;
    bool any_stay_ = false;
    std::vector<Due> queue_;
    std::size_t next_ = 0;
};

}  // namespace puck::collision
