#include "collision/contact_tracker.hpp"

#include "collision/headroom.hpp"
#include "core/hash.hpp"
#include "geometry/collide.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace puck::collision {
namespace {

std::uint64_t key_of(IdPair ids) {
    const auto [low, high] = std::minmax(ids.a, ids.b);
    return std::uint64_t{index_of(low)} << 32 | index_of(high);
}

}  // namespace

void ContactTracker::start(const Watches& watches) {
    all_stay_ = watches.all_stay();
    stays_with_.clear();
    for (const Group& group : colliders_.groups()) {
        stays_with_.push_back(watches.partners(group.category, Watch::stay_too));
    }

    std::erase_if(pairs_, [this](const Pair& pair) {
        if (pair.told == Told::end || removed(pair)) return true;
        if (pair.told == Told::begin) return false;
        // Its begin was never taken, so it must be found again, even if both keep still.
        colliders_.wake(pair.a.id);
        return true;
    });
    known_ = static_cast<std::uint32_t>(pairs_.size());
    queue_.clear();
    next_ = 0;
    index_pairs();
}

void ContactTracker::index_pairs() {
    const std::size_t count = std::bit_ceil(3 * pairs_.size() + 1);
    keep_headroom(slots_, count);
    slots_.assign(count, {0, no_pair});
    for (std::uint32_t index = 0; index < known_; ++index) {
        Pair& pair = pairs_[index];
        pair.kept = false;
        if (switched_off(pair)) continue;
        const std::uint64_t key = key_of({pair.a.id, pair.b.id});
        slots_[slot_for(key)] = {key, index};
    }
}

std::size_t ContactTracker::slot_for(std::uint64_t key) const {
    std::size_t slot = scrambled(key) & (slots_.size() - 1);
    while (slots_[slot].pair != no_pair && slots_[slot].key != key) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
}

std::uint32_t ContactTracker::find(IdPair ids) const {
    return slots_[slot_for(key_of(ids))].pair;
}

void ContactTracker::examine(std::span<const IdPair> candidates) {
    for (const IdPair ids : candidates) {
        const std::uint32_t index = find(ids);
        if (index != no_pair) {
            examine_known(index);
        } else {
            examine_new(colliders_.earlier(ids.a, ids.b) ? ids : IdPair{ids.b, ids.a});
        }
    }
}

void ContactTracker::examine_known(std::uint32_t index) {
    const Pair& pair = pairs_[index];
    const geometry::Placed a = colliders_.placed(pair.a.id);
    const geometry::Placed b = colliders_.placed(pair.b.id);
    if (wants_stay(pair)) {
        if (const auto contact = geometry::overlap(a, b)) keep(index, contact);
    } else if (geometry::intersects(a, b)) {
        keep(index, std::nullopt);
    }
}

void ContactTracker::examine_new(IdPair ids) {
    const geometry::Placed a = colliders_.placed(ids.a);
    const geometry::Placed b = colliders_.placed(ids.b);
    if (colliders_.group_of(ids.a).precise || colliders_.group_of(ids.b).precise) {
        if (const auto impact = geometry::sweep(colliders_.moving(ids.a), colliders_.moving(ids.b))) {
            const std::uint32_t index = open(ids, *impact);
            if (!geometry::intersects(a, b)) queue(index, Phase::end, 1);
            return;
        }
    }
    if (const auto contact = geometry::overlap(a, b)) open(ids, *contact);
}

void ContactTracker::keep(std::uint32_t index, const std::optional<Contact>& stay) {
    pairs_[index].kept = true;
    if (!stay) return;
    pairs_[index].contact = *stay;
    queue(index, Phase::stay, 1);
}

std::uint32_t ContactTracker::open(IdPair ids, Contact contact) {
    const auto side = [this](ColliderId id) {
        return Side{id, colliders_.owner(id).spell, colliders_.owner(id).generation, colliders_.group_of(id).category};
    };
    const auto index = static_cast<std::uint32_t>(pairs_.size());
    pairs_.push_back({.a = side(ids.a), .b = side(ids.b), .contact = contact});
    queue(index, Phase::begin, contact.time);
    return index;
}

void ContactTracker::finish() {
    for (std::uint32_t index = 0; index < known_; ++index) {
        const Pair& pair = pairs_[index];
        if (pair.kept) continue;
        if (switched_off(pair)) {
            queue(index, Phase::end, 0);
        } else if (colliders_[pair.a.id].tier != Tier::settled || colliders_[pair.b.id].tier != Tier::settled) {
            queue(index, Phase::end, 1);
        } else if (wants_stay(pair)) {
            examine_known(index);
        }
    }
    keep_headroom(pairs_, pairs_.size());
    keep_headroom(queue_, queue_.size());
    sort_queue();
}

void ContactTracker::queue(std::uint32_t index, Phase phase, float time) {
    const Pair& pair = pairs_[index];
    queue_.push_back({time, index, colliders_.owner(pair.a.id).order, colliders_.owner(pair.b.id).order, phase});
}

// Where two colliders have both an old pair that ends and a new one that begins, the old has the lower index.
void ContactTracker::sort_queue() {
    std::sort(queue_.begin(), queue_.end(), [](const Due& x, const Due& y) {
        return std::tie(x.time, x.order_a, x.order_b, x.pair, x.phase) <
               std::tie(y.time, y.order_a, y.order_b, y.pair, y.phase);
    });
}

std::optional<Event> ContactTracker::next_event() {
    while (next_ < queue_.size()) {
        const Due& due = queue_[next_++];
        Pair& pair = pairs_[due.pair];
        if (!is_due(pair, due.phase) || (due.phase != Phase::begin && pair.told != Told::begin)) continue;

        const auto party = [this](const Side& side) {
            return Party{side.id, colliders_.owner(side.id).user, side.category};
        };
        Event event{due.phase, party(pair.a), party(pair.b), pair.contact, due.pair};
        event.contact.time = due.time;
        if (due.phase == Phase::end) event.contact.depth = 0;
        pair.told = due.phase == Phase::end ? Told::end : Told::begin;
        return event;
    }
    return std::nullopt;
}

bool ContactTracker::in_contact(ColliderId a, ColliderId b) const {
    return std::any_of(pairs_.begin(), pairs_.end(), [&](const Pair& pair) {
        return pair.told == Told::begin && key_of({pair.a.id, pair.b.id}) == key_of({a, b}) && !removed(pair);
    });
}

bool ContactTracker::removed(const Pair& pair) const {
    return colliders_.owner(pair.a.id).generation != pair.a.generation ||
           colliders_.owner(pair.b.id).generation != pair.b.generation;
}

// At any time since the pair began, by removal too.
bool ContactTracker::switched_off(const Pair& pair) const {
    return colliders_.owner(pair.a.id).spell != pair.a.spell || colliders_.owner(pair.b.id).spell != pair.b.spell;
}

bool ContactTracker::is_due(const Pair& pair, Phase phase) const {
    return phase == Phase::end ? !removed(pair) : !switched_off(pair);
}

bool ContactTracker::wants_stay(const Pair& pair) const {
    return all_stay_ || stays_with_[colliders_[pair.a.id].group].has(colliders_.group_of(pair.b.id).category);
}

}  // namespace puck::collision
