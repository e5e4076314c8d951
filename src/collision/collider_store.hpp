#pragma once

#include "collision/collider.hpp"
#include "core/simd.hpp"
#include "geometry/collide.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace puck::collision {

/// Where searches find a collider. `loose` and `indexed` ones are awake: each step looks for their contacts.
enum class Tier : std::uint8_t {
    off,      ///< nowhere: switched off or removed
    loose,    ///< in no lasting grid, so queries look at each
    indexed,  ///< in a grid that was built for queries, and still within the room that it was given there
    settled,  ///< long unchanged, and in the grid that lasts from step to step
};

/// What each step reads.
struct alignas(32) Collider {
    Transform transform;
    /// Where its sweep starts, if it changed in this step.
    Transform start;
    std::uint32_t changed_in_step = 0;
    Tier tier : 8 = Tier::off;
    std::uint32_t group : 24 = 0;
    Shape shape;

    bool enabled() const { return tier != Tier::off; }
};

/// What only events and query results read.
struct Owner {
    std::uint64_t order = 0;
    std::uint32_t user = 0;
};

/// What decides with whom a collider has contacts.
struct Profile {
    Mask category{};
    Mask contacts_with{};
    bool precise = false;
    Space space = Space::world;
    Traits traits{};

    friend bool operator==(const Profile&, const Profile&) = default;
};

/// The colliders that share a profile. Who looks for whom is decided once for each group.
struct Group : Profile {
    IdSet members{};
    std::uint32_t size = 0;
    std::uint32_t awake = 0;
    std::uint32_t loose = 0;
    std::uint32_t settled = 0;
    /// By ColliderStore::latest_change().
    std::uint64_t changed_at = 0;

    /// The categories that its members ask for by themselves.
    Mask wants() const { return contacts_with | traits.listens_to; }
    Mask classes() const { return category.empty() ? Mask{} : traits.classes; }
};

struct TierCounts {
    std::size_t awake = 0;
    std::size_t loose = 0;
    std::size_t settled = 0;
};

/// What one thread's moves owe to the store as a whole.
struct alignas(64) Moves {
    std::size_t changed = 0;
    /// By group: whether a member has moved.
    std::vector<std::uint8_t> groups;
    /// Those that have left their grid.
    std::vector<ColliderId> loosened;
};

/// The colliders' state, pooled.
class ColliderStore {
public:
    ColliderId add(const ColliderOptions& options);
    void remove(ColliderId id);
    void set_shape(ColliderId id, const Shape& shape);
    void set_profile(ColliderId id, Profile profile);
    void set_enabled(ColliderId id, bool enabled);
    void set_start(ColliderId id, const Transform& start);

    void move(ColliderId id, const Transform& transform) {
        Collider& collider = colliders_[index_of(id)];
        if (is_at(collider, transform)) return;
        note_change(collider);
        collider.transform = transform;
        if (has_left_grid(id)) set_tier(id, Tier::loose);
    }

    /// The same on any thread, for colliders that no other moves. Call finish_moves() before anything else.
    void move(ColliderId id, const Transform& transform, Moves& moves) {
        Collider& collider = colliders_[index_of(id)];
        if (is_at(collider, transform)) return;
        if (collider.group >= moves.groups.size()) moves.groups.resize(groups_.capacity());
        moves.groups[collider.group] = 1;
        moves.changed += begin_sweep(collider) ? 1 : 0;
        collider.transform = transform;
        if (has_left_grid(id)) moves.loosened.push_back(id);
    }

    void finish_moves(Moves& moves);

    /// Call before a change, so that the next step and the next query look at the collider afresh.
    void wake(ColliderId id) {
        Collider& collider = colliders_[index_of(id)];
        note_change(collider);
        if (collider.tier > Tier::loose) set_tier(id, Tier::loose);
    }

    /// Rises whenever a collider with a category in `mask` comes, goes or changes, and now and then besides.
    std::uint64_t latest_change(Mask mask) const {
        std::uint64_t latest = regrouped_at_;
        for (const Group& group : groups_) {
            if (group.category.has(mask)) latest = std::max(latest, group.changed_at);
        }
        return latest;
    }
    void stamp(ColliderId id) { groups_[(*this)[id].group].changed_at = ++clock_; }

    /// Makes it `indexed` until its bounds leave `room`.
    void index(ColliderId id, Rect room);

    void set_tier(ColliderId id, Tier tier);
    void flag(ColliderId id) {
        flagged_.insert(id);
        any_new_filter_ = true;
    }
    void flag(Mask categories) {
        flagged_categories_ = flagged_categories_ | categories;
        any_new_filter_ = true;
    }
    void finish_step();

    // What has happened to a slot since the last step, whatever it holds now. Removal switches off too.
    bool was_switched_off(ColliderId id) const { return switched_off_.contains(id); }
    bool was_removed(ColliderId id) const { return removed_.contains(id); }
    bool was_flagged(ColliderId id) const {
        return flagged_.contains(id) || group_of(id).category.has(flagged_categories_);
    }
    /// Whether any has a new category or has been flagged.
    bool has_any_new_filter() const { return any_new_filter_; }
    /// How many have changed since the last step.
    std::size_t changed() const { return changed_; }

    /// Starts to load what a test of this collider will read.
    void prefetch(ColliderId id) const {
        puck::prefetch(&(*this)[id].transform);
        puck::prefetch(reinterpret_cast<const char*>(&(*this)[id] + 1) - 1);
        puck::prefetch(&owner(id));
    }

    const Collider& operator[](ColliderId id) const { return colliders_[index_of(id)]; }
    const Owner& owner(ColliderId id) const { return owners_[index_of(id)]; }
    const Group& group_of(ColliderId id) const { return groups_[(*this)[id].group]; }
    const std::vector<Group>& groups() const { return groups_; }

    /// Zero if it has changed since the last step.
    std::uint32_t steps_unchanged(const Collider& collider) const { return step_ - collider.changed_in_step; }
    const Transform& sweep_start(const Collider& collider) const {
        return collider.changed_in_step == step_ ? collider.start : collider.transform;
    }
    geometry::Placed placed(ColliderId id) const { return {(*this)[id].shape, (*this)[id].transform}; }
    geometry::Moving moving(ColliderId id) const {
        return {(*this)[id].shape, sweep_start((*this)[id]), (*this)[id].transform};
    }
    bool passes(ColliderId id, const Filter& filter) const {
        const Group& group = group_of(id);
        return group.category.has(filter.mask) && group.space == filter.space &&
               std::ranges::find(filter.ignored, id) == filter.ignored.end();
    }
    /// Creation order, made total.
    bool earlier(ColliderId a, ColliderId b) const {
        return owner(a).order != owner(b).order ? owner(a).order < owner(b).order : a < b;
    }

    /// Counts the colliders of any category or none.
    TierCounts counts() const;
    std::size_t size() const { return colliders_.size() - free_.size(); }
    /// Above every id.
    std::size_t capacity() const { return colliders_.size(); }
    /// Counts the colliders that have a category in `mask`.
    TierCounts counts(Mask mask) const;
    const IdSet& awake() const { return awake_; }
    /// In no order.
    const std::vector<ColliderId>& loose() const { return loose_; }
    const IdSet& settled() const { return settled_; }

private:
    static bool is_at(const Collider& collider, const Transform& transform) {
        return collider.transform.origin == transform.origin && collider.transform == transform;
    }

    bool has_left_grid(ColliderId id) const {
        const Collider& collider = (*this)[id];
        if (collider.tier != Tier::indexed) return collider.tier == Tier::settled;
        return !rooms_[index_of(id)].contains(geometry::quick_bounds(collider.shape, collider.transform));
    }

    /// False if it has changed in this step already.
    bool begin_sweep(Collider& collider) const {
        if (collider.changed_in_step == step_) return false;
        collider.changed_in_step = step_;
        collider.start = collider.transform;
        return true;
    }

    void note_change(Collider& collider) {
        groups_[collider.group].changed_at = ++clock_;
        if (begin_sweep(collider)) ++changed_;
    }
    void join_group(ColliderId id, const Profile& profile);
    void leave_group(ColliderId id);

    std::vector<Collider> colliders_;
    std::vector<Owner> owners_;
    std::vector<ColliderId> free_;
    std::vector<Group> groups_;
    IdSet awake_;
    /// A list, as each query walks it and it is mostly short; and by collider, its place there.
    std::vector<ColliderId> loose_;
    std::vector<std::uint32_t> loose_places_;
    /// By collider. Only as long as queries have needed.
    std::vector<Rect> rooms_;
    IdSet settled_;
    IdSet switched_off_;
    IdSet removed_;
    IdSet flagged_;
    Mask flagged_categories_;
    std::size_t changed_ = 0;
    bool any_new_filter_ = false;
    std::uint32_t step_ = 1;
    std::uint64_t clock_ = 0;
    /// When a group was last given a new profile, and so forgot its changes.
    std::uint64_t regrouped_at_ = 0;
};

}  // namespace puck::collision
