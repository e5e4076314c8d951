#pragma once

#include "collision/broad_phase.hpp"
#include "collision/collider.hpp"
#include "collision/collider_store.hpp"
#include "collision/contact_tracker.hpp"
#include "collision/watches.hpp"

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace puck::collision {

/// Takes `Shape::box({1, 1})` to a rectangle, which so may be flat.
inline Transform unit_box_to(Rect rect) {
    return {{rect.width(), 0}, {0, rect.height()}, rect.center()};
}

/// All the colliders of one scene: finds their contacts and answers queries. It checks no argument.
/// A steady step allocates nothing, and colliders that have kept still for a while cost it almost nothing.
///
///     world.step();
///     while (const auto event = world.contacts().next_event()) deliver(*event);  // may change the world freely
class World {
public:
    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Its first sweep starts at `options.transform`.
    ColliderId add(const ColliderOptions& options) { return colliders_.add(options); }
    /// Its contacts are forgotten: no undelivered event names it again, and neither side gets an end.
    void remove(ColliderId id) { colliders_.remove(id); }
    std::size_t size() const { return colliders_.size(); }

    // Contacts that still hold after these changes go on, with no end and no new begin.
    void set_shape(ColliderId id, const Shape& shape) { colliders_.set_shape(id, shape); }
    void set_filter(ColliderId id, Mask category, Mask contacts_with);
    void set_precise(ColliderId id, bool precise);
    void set_traits(ColliderId id, Traits traits);
    void set_space(ColliderId id, Space space);
    /// Each of its contacts that goes on has a stay in the next step.
    void request_stays(ColliderId id) { colliders_.flag(id); }
    /// The same for every collider with one of these categories.
    void request_stays(Mask categories) { colliders_.flag(categories); }
    /// Switching off cancels its undelivered begins and stays, and its contacts end at the next step, even if it is on
    /// again by then (they then begin anew). Switching on is a jump to where it is: teleport() it if it has moved.
    void set_enabled(ColliderId id, bool enabled) { colliders_.set_enabled(id, enabled); }

    /// Continuous motion: the next step sweeps from where the last one saw it. Costs only a comparison if unchanged.
    void set_transform(ColliderId id, const Transform& transform) { colliders_.move(id, transform); }
    /// The same on any thread, for colliders that no other moves. Call finish_moves() before anything else.
    void set_transform(ColliderId id, const Transform& transform, Moves& moves) {
        colliders_.move(id, transform, moves);
    }
    void finish_moves(Moves& moves) { colliders_.finish_moves(moves); }
    /// A jump: the next sweep starts here.
    void teleport(ColliderId id, const Transform& transform);

    Shape shape(ColliderId id) const { return colliders_[id].shape; }
    Transform transform(ColliderId id) const { return colliders_[id].transform; }
    Mask category(ColliderId id) const { return colliders_.group_of(id).category; }
    Mask contacts_with(ColliderId id) const { return colliders_.group_of(id).contacts_with; }
    bool precise(ColliderId id) const { return colliders_.group_of(id).precise; }
    Space space(ColliderId id) const { return colliders_.group_of(id).space; }
    geometry::Placed placed(ColliderId id) const { return colliders_.placed(id); }
    /// Its way since the last step.
    geometry::Moving moving(ColliderId id) const { return colliders_.moving(id); }
    bool enabled(ColliderId id) const { return colliders_[id].enabled(); }
    std::uint32_t user(ColliderId id) const { return colliders_.owner(id).user; }

    /// For whoever keeps what a query found: it rises whenever that may have changed for these categories.
    std::uint64_t latest_change(Mask mask) const { return colliders_.latest_change(mask); }
    /// Makes it rise for a change that this world does not hold.
    void note_change(ColliderId id) { colliders_.stamp(id); }

    /// Asks for contacts between any category of `a` and any of `b`. Watches are counted: undo each with an unwatch()
    /// of the same arguments.
    void watch(Mask a, Mask b, Watch what = Watch::begin_and_end);
    void unwatch(Mask a, Mask b, Watch what = Watch::begin_and_end);
    /// The same for the classes of Traits.
    void watch_classes(Mask a, Mask b, Watch what);
    void unwatch_classes(Mask a, Mask b, Watch what);
    /// Of each pair that anything asks for, at least one has a category in this.
    Mask sought() const;
    /// For something outside this world that has these categories and classes: calls `visit(id, wanted)` for each
    /// collider that is switched on and would have contacts with the `wanted` ones among them.
    template <class Visit>
    void for_each_seeking(Mask category, Mask classes, const Visit& visit) const;

    /// Calls `visit(id)` for each collider of these categories that is switched on and has changed since the last step.
    template <class Visit>
    void for_each_changed(Mask mask, const Visit& visit) const {
        for (const Group& group : colliders_.groups()) {
            if (group.awake == 0 || !group.category.has(mask)) continue;
            group.members.for_each_shared(colliders_.awake(), [&](ColliderId id) {
                if (colliders_.steps_unchanged(colliders_[id]) == 0) visit(id);
            });
        }
    }

    /// Finds what began, stayed and ended since the last step. Events come by time, then by the creation order of `a`,
    /// then of `b`. Stays come from the step after the begin. A precise pass-through gives a begin, and an end at
    /// time 1. If the last step's events were not all taken, those that still hold come again.
    /// `hits` are what movers have run into, and `find_proxy_pairs` is called when the tracker is ready for those.
    void step(TouchSource* solver = nullptr, std::span<const Touch> hits = {},
              const std::function<void()>& find_proxy_pairs = {});
    ContactTracker& contacts() { return contacts_; }
    /// Fetches ahead for an event whose turn will soon come, and gives its user values so that the caller can too.
    std::optional<std::array<std::uint32_t, 2>> look_ahead() const;

    // Queries see every change at once. Those with `users` replace its contents with user values, in creation order.
    /// By their bounds alone.
    void near(Rect area, Filter filter, std::vector<std::uint32_t>& users);
    void in_rect(Rect rect, Filter filter, std::vector<std::uint32_t>& users);
    void in_shape(const Shape& shape, const Transform& transform, Filter filter, std::vector<std::uint32_t>& users);
    void all_of(Filter filter, std::vector<std::uint32_t>& users);

    /// A ray does not hit a collider that it starts in. Here and below, ties go by creation order.
    std::optional<QueryHit> ray_cast(Vec2 from, Vec2 to, Filter filter);
    /// Replaces `hits` with one for each collider on the ray, nearest first.
    void ray_cast_all(Vec2 from, Vec2 to, Filter filter, std::vector<QueryHit>& hits);
    /// What stops a shape that slides by `offset`. What it touches at the start counts only if it moves deeper.
    std::optional<QueryHit> shape_cast(const Shape& shape, const Transform& start, Vec2 offset, Filter filter);
    /// The collider whose shape is nearest to `point`; the distance is zero inside one.
    std::optional<QueryHit> nearest(Vec2 point, Filter filter,
                                    float max_distance = std::numeric_limits<float>::infinity());

private:
    /// A collider whose bounds a cast reaches, and how far along the way.
    struct Approach {
        float fraction;
        ColliderId id;
    };

    void wake_watched(Mask a, Mask b);
    void wake_class(Mask classes);
    template <class Field>
    void set(ColliderId id, Field Profile::* field, Field value);
    bool wanted(ColliderId a, ColliderId b) const;
    void report_found(std::vector<std::uint32_t>& users);
    void find_approaches(Rect mover, Vec2 travel, Filter filter);
    template <class Cast>
    std::optional<QueryHit> first_hit(Vec2 travel, const Cast& cast) const;
    bool nearer(const QueryHit& a, const QueryHit& b) const;

    ColliderStore colliders_;
    Watches watches_;
    Watches class_watches_;
    BroadPhase broad_phase_{colliders_};
    ContactTracker contacts_{colliders_};
    std::vector<ColliderId> found_;
    std::vector<Approach> approaches_;
};

template <class Visit>
void World::for_each_seeking(Mask category, Mask classes, const Visit& visit) const {
    for (const Group& group : colliders_.groups()) {
        const bool by_class = class_watches_.partners(group.classes()).has(classes);
        const Mask wanted = by_class ? category : category & (group.wants() | watches_.partners(group.category));
        if (group.size == 0 || wanted.empty()) continue;
        group.members.for_each([&](ColliderId id) {
            if (enabled(id)) visit(id, wanted);
        });
    }
}

}  // namespace puck::collision
