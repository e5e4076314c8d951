#include "collision/contact_tracker.hpp"

#include "collision/headroom.hpp"
#include "geometry/collide.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace puck::collision {

void ContactTracker::start(const Watches& watches, const Watches& class_watches, const TouchSource* solver,
                           std::size_t touches) {
    any_stay_ = false;
    stays_.clear();
    for (const Group& group : colliders_.groups()) {
        const Stays stays{watches.partners(group.category, Watch::stay_too) | group.traits.stays_with,
                          class_watches.partners(group.classes(), Watch::stay_too)};
        any_stay_ |= !(stays.categories | stays.classes).empty();
        stays_.push_back(stays);
    }

    std::erase_if(pairs_, [this](const Pair& pair) {
        if (pair.state == State::begun && !removed(pair)) return false;
        // Its begin was never taken, so it must be found again, even if both keep still.
        if (pair.state == State::pending && !removed(pair)) colliders_.wake(pair.a.id);
        listeners_.release(pair.listeners);
        cells_.release(pair.cells);
        return true;
    });
    keep_headroom(kept_, pairs_.size());
    kept_.assign(pairs_.size(), false);
    queue_.clear();
    next_ = 0;
    solver_ = solver;
    any_touch_ = touches > 0;
    touched_.reset(touches);
    index_pairs();
}

void ContactTracker::index_pairs() {
    known_.reset(pairs_.size());
    for (Pair& pair : pairs_) {
        pair.is_interrupted |= switched_off(pair);
        if (pair.is_interrupted) {
            known_.skip();
        } else {
            known_.add({pair.a.id, pair.b.id});
        }
    }
}

void ContactTracker::add_touch(const Touch& touch, Source source) {
    const bool in_order = colliders_.earlier(touch.a, touch.b);
    const IdPair ids = in_order ? IdPair{touch.a, touch.b} : IdPair{touch.b, touch.a};
    if (touched_.find(ids) != PairIndex::absent) return;
    touched_.add(ids);
    Contact contact = touch.contact;
    if (!in_order) contact.normal = -contact.normal;

    const std::uint32_t index = known_.find(ids);
    if (index == PairIndex::absent) {
        open(ids, contact, source);
        return;
    }
    pairs_[index].source = source;
    pairs_[index].was_near = false;
    keep(index, contact);
}

void ContactTracker::keep(std::uint32_t pair, const Contact& contact) {
    kept_[pair] = true;
    pairs_[pair].contact = contact;
    if (pairs_[pair].source == Source::proxy || wants_stay(known_.ids(pair))) queue(pair, Phase::stay, 1);
}

void ContactTracker::hand_over(std::uint32_t pair, ColliderId proxy) {
    Pair& own = pairs_[pair];
    own.b.id = proxy;
    own.b.user = colliders_.owner(proxy).user;
    std::tie(own.order_a, own.order_b) = std::minmax(colliders_.owner(own.a.id).order, colliders_.owner(proxy).order);
}

void ContactTracker::set_tiles(std::uint32_t pair, std::span<const GridCell> cells, Mask categories) {
    pairs_[pair].b.category = categories;
    cells_.release(std::exchange(pairs_[pair].cells, List::empty));
    for (std::size_t index = cells.size(); index-- > 0;) {
        cells_.push_front(pairs_[pair].cells, cells[index]);
    }
}

void ContactTracker::expect_jobs(std::size_t count) {
    findings_.resize(std::max(findings_.size(), count));
}

void ContactTracker::examine(std::size_t job, std::span<const IdPair> candidates) {
    for (const IdPair ids : candidates) {
        known_.prefetch(ids);
        prefetch(&colliders_.owner(ids.a));
    }
    for (const IdPair ids : candidates) {
        if (any_touch_ && touched_.find(ids) != PairIndex::absent) continue;
        const std::uint32_t index = known_.find(ids);
        if (index != PairIndex::absent) {
            examine_known(index, findings_[job]);
        } else if (solver_ == nullptr || !solver_->decides(ids.a, ids.b)) {
            examine_new(colliders_.earlier(ids.a, ids.b) ? ids : IdPair{ids.b, ids.a}, findings_[job]);
        }
    }
}

void ContactTracker::examine_known(std::uint32_t index, Findings& findings) const {
    const IdPair ids = known_.ids(index);
    const geometry::Placed a = colliders_.placed(ids.a);
    const geometry::Placed b = colliders_.placed(ids.b);
    if (!wants_stay(ids)) {
        if (geometry::intersects(a, b)) findings.going_on.push_back(index);
    } else if (const auto contact = geometry::overlap(a, b)) {
        findings.with_contact.push_back({ids, index, false, *contact});
    }
}

void ContactTracker::examine_new(IdPair ids, Findings& findings) const {
    const geometry::Placed a = colliders_.placed(ids.a);
    const geometry::Placed b = colliders_.placed(ids.b);
    if (colliders_.group_of(ids.a).precise || colliders_.group_of(ids.b).precise) {
        if (const auto impact = geometry::sweep(colliders_.moving(ids.a), colliders_.moving(ids.b))) {
            findings.with_contact.push_back({ids, PairIndex::absent, !geometry::intersects(a, b), *impact});
            return;
        }
    }
    if (const auto contact = geometry::overlap(a, b))
        findings.with_contact.push_back({ids, PairIndex::absent, false, *contact});
}

void ContactTracker::take(Findings& findings) {
    for (const std::uint32_t index : findings.going_on) {
        kept_[index] = true;
    }
    for (const Finding& found : findings.with_contact) {
        if (found.pair != PairIndex::absent) {
            keep(found.pair, found.contact);
            continue;
        }
        const std::uint32_t index = open(found.ids, found.contact, Source::shapes);
        if (found.has_parted) close(index);
    }
    keep_headroom(findings.going_on, findings.going_on.size());
    keep_headroom(findings.with_contact, findings.with_contact.size());
    findings.going_on.clear();
    findings.with_contact.clear();
}

// Nothing reports what rests, or hovers a hair away.
bool ContactTracker::is_near(const Pair& pair) const {
    if (pair.source != Source::solver && pair.source != Source::mover) return false;
    const auto is_unchanged = [this](ColliderId id) { return colliders_.steps_unchanged(colliders_[id]) > 0; };
    if (pair.was_near && is_unchanged(pair.a.id) && is_unchanged(pair.b.id)) return true;
    if (colliders_.group_of(pair.a.id).space != colliders_.group_of(pair.b.id).space) return false;
    const auto gap = geometry::nearest(colliders_.placed(pair.a.id), colliders_.placed(pair.b.id));
    return gap && gap->distance <= (pair.source == Source::solver ? push_gap : slide_gap);
}

std::uint32_t ContactTracker::open(IdPair ids, const Contact& contact, Source source) {
    const auto side = [this](ColliderId id) {
        return Side{id, colliders_.owner(id).user, colliders_.group_of(id).category};
    };
    const auto index = static_cast<std::uint32_t>(pairs_.size());
    const auto [older, younger] = std::minmax(colliders_.owner(ids.a).order, colliders_.owner(ids.b).order);
    pairs_.push_back({side(ids.a), side(ids.b), older, younger, contact, source});
    queue(index, Phase::begin, contact.time);
    return index;
}

void ContactTracker::finish() {
    for (Findings& findings : findings_) {
        take(findings);
    }
    for (std::uint32_t index = 0; index < kept_.size(); ++index) {
        if (kept_[index]) continue;
        Pair& pair = pairs_[index];
        const IdPair ids{pair.a.id, pair.b.id};
        if (pair.is_interrupted) {
            queue(index, Phase::end, 0);
        } else if (is_near(pair)) {
            pair.was_near = true;
            pair.contact.impulse = 0;
            keep(index, pair.contact);
        } else if (pair.source != Source::shapes || !colliders_.settled().contains(ids.a) ||
                   !colliders_.settled().contains(ids.b)) {
            queue(index, Phase::end, 1);
        } else if (wants_stay(ids)) {
            examine_known(index, findings_.front());
        } else {
            kept_[index] = true;
        }
    }
    take(findings_.front());
    if (colliders_.has_any_new_filter()) queue_new_filters();
    keep_headroom(pairs_, pairs_.size());
    keep_headroom(queue_, queue_.size());
    listeners_.expect(pairs_.size());
    sort_queue();
}

std::array<Mask, 2> ContactTracker::categories_of(const Pair& pair) const {
    return {colliders_.group_of(pair.a.id).category,
            pair.source == Source::proxy ? pair.b.category : colliders_.group_of(pair.b.id).category};
}

void ContactTracker::queue_new_filters() {
    for (std::uint32_t index = 0; index < kept_.size(); ++index) {
        Pair& pair = pairs_[index];
        if (!kept_[index] || pair.source == Source::proxy || wants_stay({pair.a.id, pair.b.id})) continue;
        const bool is_flagged = colliders_.was_flagged(pair.a.id) || colliders_.was_flagged(pair.b.id);
        if (!is_flagged && categories_of(pair) == std::array{pair.a.category, pair.b.category}) continue;
        if (pair.source == Source::shapes) {
            const auto contact = geometry::overlap(colliders_.placed(pair.a.id), colliders_.placed(pair.b.id));
            pair.contact = contact.value_or(pair.contact);
        }
        queue(index, Phase::stay, 1);
    }
}

void ContactTracker::queue(std::uint32_t index, Phase phase, float time) {
    const Pair& pair = pairs_[index];
    queue_.push_back({time, index, pair.order_a, pair.order_b, phase});
}

// Where two colliders have both an old pair that ends and a new one that begins, the old has the lower index.
void ContactTracker::sort_queue() {
    // Deterministic: a pair has each phase once.
    std::sort(queue_.begin(), queue_.end(), [](const QueuedEvent& x, const QueuedEvent& y) {
        return std::tie(x.time, x.order_a, x.order_b, x.pair, x.phase) <
               std::tie(y.time, y.order_a, y.order_b, y.pair, y.phase);
    });
}

// A pair is fetched twice as far ahead as what it points to.
std::optional<std::array<Side, 2>> ContactTracker::look_ahead() const {
    constexpr std::size_t distance = 6;
    if (next_ + 2 * distance >= queue_.size()) return std::nullopt;
    const Pair& later = pairs_[queue_[next_ + 2 * distance].pair];
    prefetch(&later);
    prefetch(&later.state);
    const Pair& sooner = pairs_[queue_[next_ + distance].pair];
    return std::array{sooner.a, sooner.b};
}

std::optional<Event> ContactTracker::next_event() {
    while (next_ < queue_.size()) {
        const QueuedEvent& due = queue_[next_++];
        Pair& pair = pairs_[due.pair];
        if (!is_due(due.pair, due.phase) || (due.phase != Phase::begin && pair.state != State::begun)) continue;

        const std::array former{pair.a.category, pair.b.category};
        const std::array current = due.phase == Phase::end ? former : categories_of(pair);
        pair.a.category = current[0];
        pair.b.category = current[1];
        Event event{due.phase, pair.a, pair.b, pair.contact, due.pair, {}, pair.source == Source::proxy};
        if (due.phase == Phase::stay && current != former) event.former = former;
        event.contact.time = due.time;
        if (due.phase == Phase::end) event.contact.depth = event.contact.impulse = 0;
        pair.state = due.phase == Phase::end ? State::ended : State::begun;
        return event;
    }
    return std::nullopt;
}

bool ContactTracker::in_contact(std::uint32_t user_a, std::uint32_t user_b) const {
    return std::any_of(pairs_.begin(), pairs_.end(), [&](const Pair& pair) {
        return pair.state == State::begun && std::minmax(pair.a.user, pair.b.user) == std::minmax(user_a, user_b) &&
               !removed(pair);
    });
}

bool ContactTracker::removed(const Pair& pair) const {
    return colliders_.was_removed(pair.a.id) || colliders_.was_removed(pair.b.id);
}

bool ContactTracker::switched_off(const Pair& pair) const {
    return colliders_.was_switched_off(pair.a.id) || colliders_.was_switched_off(pair.b.id);
}

bool ContactTracker::is_due(std::uint32_t pair, Phase phase) const {
    return phase == Phase::end ? !removed(pairs_[pair]) : !switched_off(pairs_[pair]);
}

bool ContactTracker::wants_stay(IdPair ids) const {
    if (!any_stay_) return false;
    const auto asks = [this](ColliderId own, ColliderId other) {
        const Stays stays = stays_[colliders_[own].group];
        const Group& group = colliders_.group_of(other);
        return stays.categories.has(group.category) || stays.classes.has(group.classes());
    };
    return asks(ids.a, ids.b) || asks(ids.b, ids.a);
}

}  // namespace puck::collision
