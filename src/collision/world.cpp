#include "collision/world.hpp"

#include "geometry/collide.hpp"

namespace puck::collision {

ColliderId World::add(const ColliderOptions& options) {
    return colliders_.add(options);
}

void World::remove(ColliderId id) {
    colliders_.remove(id);
}

void World::set_shape(ColliderId id, const Shape& shape) {
    colliders_.set_shape(id, shape);
}

void World::set_filter(ColliderId id, Mask category, Mask contacts_with) {
    colliders_.set_group(id, category, contacts_with, precise(id), traits(id));
}

void World::set_precise(ColliderId id, bool precise) {
    colliders_.set_group(id, category(id), contacts_with(id), precise, traits(id));
}

void World::set_traits(ColliderId id, Traits traits) {
    if (traits != this->traits(id)) colliders_.set_group(id, category(id), contacts_with(id), precise(id), traits);
}

void World::set_enabled(ColliderId id, bool enabled) {
    colliders_.set_enabled(id, enabled);
}

void World::teleport(ColliderId id, const Transform& transform) {
    colliders_.move(id, transform);
    colliders_.set_start(id, transform);
}

void World::set_sweep_start(ColliderId id, const Transform& start) {
    colliders_.set_start(id, start);
}

void World::watch(Mask a, Mask b, Watch what) {
    if (watches_.add(a, b, what)) wake_watched(a, b);
}

void World::unwatch(Mask a, Mask b, Watch what) {
    if (watches_.remove(a, b, what)) wake_watched(a, b);
}

// No step looks at a pair that is settled on both sides. Waking the smaller side is enough.
void World::wake_watched(Mask a, Mask b) {
    const Mask fewer = colliders_.census(a).settled < colliders_.census(b).settled ? a : b;
    if (colliders_.census(fewer).settled == 0) return;
    colliders_.settled().for_each([&](ColliderId id) {
        if (category(id).has(fewer)) colliders_.wake(id);
    });
}

void World::watch_classes(Mask a, Mask b, Watch what) {
    if (class_watches_.add(a, b, what)) wake_class(a);
}

void World::unwatch_classes(Mask a, Mask b, Watch what) {
    if (class_watches_.remove(a, b, what)) wake_class(a);
}

void World::wake_class(Mask classes) {
    colliders_.settled().for_each([&](ColliderId id) {
        if (traits(id).classes.has(classes)) colliders_.wake(id);
    });
}

bool World::watched(const Group& a, const Group& b) const {
    return (watches_.partners(a.category) | a.traits.listens_to).has(b.category) ||
           b.traits.listens_to.has(a.category) || class_watches_.partners(a.classes()).has(b.classes());
}

bool World::wanted(ColliderId a, ColliderId b) const {
    return contacts_with(a).has(category(b)) || contacts_with(b).has(category(a)) ||
           watched(colliders_.group_of(a), colliders_.group_of(b));
}

void World::set_all_stay(bool wanted) {
    watches_.set_all_stay(wanted);
}

Mask World::sought() const {
    Mask sought;
    for (const Group& group : colliders_.groups()) {
        if (group.size == 0) continue;
        sought = sought | group.wants() | watches_.partners(group.category);
        if (!class_watches_.partners(group.classes()).empty()) sought = sought | group.category;
    }
    return sought;
}

void World::step(TouchSource* solver) {
    contacts_.start(watches_, class_watches_);
    if (solver != nullptr) {
        wanted_touches_.clear();
        for (const Touch& touch : solver->take_touches()) {
            if (enabled(touch.a) && enabled(touch.b) && wanted(touch.a, touch.b)) wanted_touches_.push_back(touch);
        }
        contacts_.add_touches(*solver, wanted_touches_);
    }
    broad_phase_.find_pairs(watches_, class_watches_, contacts_);
    contacts_.finish();
    broad_phase_.settle();
    colliders_.finish_step();
}

std::optional<Event> World::next_event(const Turn& until) {
    return contacts_.next_event(until);
}

std::optional<std::array<std::uint32_t, 2>> World::look_ahead() const {
    const std::optional<std::array<Party, 2>> parties = contacts_.look_ahead();
    if (!parties) return std::nullopt;
    for (const Party& party : *parties) {
        colliders_.prefetch(party.id);
    }
    return std::array{parties->front().user, parties->back().user};
}

bool World::still_due(const Event& event) const {
    return contacts_.still_due(event);
}

PairFacts World::explain(ColliderId a, ColliderId b) const {
    const auto gap = geometry::nearest(colliders_.placed(a), colliders_.placed(b));
    return {.a_enabled = enabled(a),
            .b_enabled = enabled(b),
            .a_asks = contacts_with(a).has(category(b)),
            .b_asks = contacts_with(b).has(category(a)),
            .watched = watched(colliders_.group_of(a), colliders_.group_of(b)),
            .swept = precise(a) || precise(b),
            .overlapping = geometry::intersects(colliders_.placed(a), colliders_.placed(b)),
            .distance = gap ? gap->distance : std::numeric_limits<float>::infinity(),
            .in_contact = contacts_.in_contact(a, b)};
}

}  // namespace puck::collision
