#pragma once

#include "collision/broad_phase.hpp"
#include "collision/collider.hpp"
#include "collision/collider_store.hpp"
#include "collision/contact_tracker.hpp"
#include "collision/watches.hpp"

#include <array>
#include <limits>
#include <optional>
#include <vector>

namespace puck::collision {

/// All the colliders of one scene: finds their contacts and answers queries. It checks no argument, and calls nothing
/// back. A steady step allocates nothing, and colliders that have kept still for a while cost it almost nothing.
///
///     world.step();
///     while (const auto event = world.next_event()) deliver(*event);  // may change the world freely
class World {
public:
    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Its first sweep starts at `options.transform`; see teleport() and set_sweep_start().
    ColliderId add(const ColliderOptions& options);
    /// Its contacts are forgotten: no undelivered event names it again, and neither side gets an end.
    void remove(ColliderId id);
    std::size_t size() const { return colliders_.size(); }

    // Contacts that still hold after these changes go on, with no end and no new begin.
    void set_shape(ColliderId id, const Shape& shape);
    void set_filter(ColliderId id, Mask category, Mask contacts_with);
    void set_precise(ColliderId id, bool precise);
    void set_traits(ColliderId id, Traits traits);
    /// Switching off cancels its undelivered begins and stays, and its contacts end at the next step, even if it is on
    /// again by then (they then begin anew). Switching on is a jump to where it is: teleport() it if it has moved.
    void set_enabled(ColliderId id, bool enabled);

    /// Continuous motion: the next step sweeps from where the last one saw it. Costs only a comparison if unchanged.
    void set_transform(ColliderId id, const Transform& transform) { colliders_.move(id, transform); }
    /// A jump: the next sweep starts here.
    void teleport(ColliderId id, const Transform& transform);
    /// Makes the next sweep start at `start`, and leaves the collider where it is.
    void set_sweep_start(ColliderId id, const Transform& start);

    Shape shape(ColliderId id) const { return colliders_[id].shape; }
    Transform transform(ColliderId id) const { return colliders_[id].transform; }
    Mask category(ColliderId id) const { return colliders_.group_of(id).category; }
    Mask contacts_with(ColliderId id) const { return colliders_.group_of(id).contacts_with; }
    bool precise(ColliderId id) const { return colliders_.group_of(id).precise; }
    Traits traits(ColliderId id) const { return colliders_.group_of(id).traits; }
    /// Its way since the last step.
    geometry::Moving moving(ColliderId id) const { return colliders_.moving(id); }
    bool enabled(ColliderId id) const { return colliders_[id].enabled(); }
    /// What has happened to an id since the last step, whatever it names now. Removal switches off too.
    bool was_removed(ColliderId id) const { return colliders_.was_removed(id); }
    bool was_switched_off(ColliderId id) const { return colliders_.was_switched_off(id); }
    std::uint32_t user(ColliderId id) const { return colliders_.owner(id).user; }

    /// Asks for contacts between any category of `a` and any of `b`. Watches are counted: undo each with an unwatch()
    /// of the same arguments.
    void watch(Mask a, Mask b, Watch what = Watch::begin_and_end);
    void unwatch(Mask a, Mask b, Watch what = Watch::begin_and_end);
    /// The same for the classes of Traits.
    void watch_classes(Mask a, Mask b, Watch what);
    void unwatch_classes(Mask a, Mask b, Watch what);
    /// Of each pair that anything asks for, at least one has a category in this.
    Mask sought() const;
    /// Whether anything asks for the contacts of these two.
    bool wanted(ColliderId a, ColliderId b) const;
    /// For something outside this world that has these categories and classes: calls `visit(id, wanted)` for each
    /// collider that is switched on and would have contacts with the `wanted` ones among them.
    template <class Visit>
    void for_each_seeking(Mask category, Mask classes, const Visit& visit) const;
    /// Asks for a stay event from every contact, whatever caused it to be reported.
    void set_all_stay(bool wanted);

    /// Finds what began, stayed and ended since the last step. Events come by time, then by the creation order of `a`,
    /// then of `b`. Stays come from the step after the begin. A precise pass-through gives a begin, and an end at
    /// time 1. If the last step's events were not all taken, those that still hold come again.
    void step(TouchSource* solver = nullptr);
    /// The next event that is still due, which from now on counts as delivered. A begin that was cancelled before its
    /// turn is skipped, and never gets an end. Events that come after `until` are left for a later call.
    std::optional<Event> next_event(const Turn& until = {});
    /// Fetches ahead for an event whose turn will soon come, and gives its user values so that the caller can too.
    std::optional<std::array<std::uint32_t, 2>> look_ahead() const;
    /// Whether an event in hand may go to a further handler: neither collider was removed, nor (unless it is an end)
    /// switched off.
    bool still_due(const Event& event) const;

    // Queries see every change at once. Those with `users` replace its contents with user values, in creation order.
    void at_point(Vec2 point, Filter filter, std::vector<std::uint32_t>& users);
    void in_rect(Rect rect, Filter filter, std::vector<std::uint32_t>& users);
    void in_shape(const Shape& shape, const Transform& transform, Filter filter, std::vector<std::uint32_t>& users);
    /// What overlaps it now, whether or not contacts are asked for; nothing if it is switched off.
    void touching(ColliderId id, Mask mask, std::vector<std::uint32_t>& users);
    void all_of(Mask mask, std::vector<std::uint32_t>& users);

    /// A ray does not hit a collider that it starts in. Here and below, ties go by creation order.
    std::optional<QueryHit> ray_cast(Vec2 from, Vec2 to, Filter filter);
    /// Replaces `hits` with one for each collider on the ray, nearest first.
    void ray_cast_all(Vec2 from, Vec2 to, Filter filter, std::vector<QueryHit>& hits);
    /// What stops a shape that slides by `offset`. What it touches at the start counts only if it moves deeper.
    std::optional<QueryHit> shape_cast(const Shape& shape, const Transform& start, Vec2 offset, Filter filter);
    /// The collider whose shape is nearest to `point`; the distance is zero inside one.
    std::optional<QueryHit> nearest(Vec2 point, Filter filter,
                                    float max_distance = std::numeric_limits<float>::infinity());

    PairFacts explain(ColliderId a, ColliderId b) const;

private:
    /// A collider whose bounds a cast reaches, and how far along the way.
    struct Approach {
        float fraction;
        ColliderId id;
    };

    void wake_watched(Mask a, Mask b);
    void wake_class(Mask classes);
    bool watched(const Group& a, const Group& b) const;
    template <class Test>
    void collect(Rect area, Filter filter, std::vector<std::uint32_t>& users, const Test& test);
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
    std::vector<Touch> wanted_touches_;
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
