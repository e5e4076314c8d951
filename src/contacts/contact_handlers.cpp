#include "contacts/contact_handlers.hpp"

#include <puck/scene/node.hpp>

#include <algorithm>
#include <tuple>

namespace puck::detail {
namespace {

// With a serial, among the listeners of a pair: that handler is not to hear this begin.
constexpr std::uint64_t passed_over_bit = std::uint64_t{1} << 63;
// The same: since the begin, new categories have turned round the order in which that end handler would get the nodes.
constexpr std::uint64_t turned_bit = std::uint64_t{1} << 62;

collision::Watch watch_for(ContactMoment moment) {
    return moment == ContactMoment::stay ? collision::Watch::stay_too : collision::Watch::begin_and_end;
}

// Classes beyond the last bit share it, which only makes more pairs candidates.
Mask bit_of_class(std::size_t index) {
    return Category{static_cast<int>(std::min<std::size_t>(index, 31))};
}

bool is_same_subject(const ContactSubject& x, const ContactSubject& y) {
    const auto fields = [](const ContactSubject& s) {
        return std::tie(s.a, s.b, s.a_class, s.b_class, s.is_by_class, s.is_own);
    };
    return fields(x) == fields(y);
}

ContactMoment moment_of(collision::Phase phase) {
    if (phase == collision::Phase::begin) return ContactMoment::begin;
    return phase == collision::Phase::stay ? ContactMoment::stay : ContactMoment::end;
}

}  // namespace

std::uint64_t ContactHandlers::add(Slot owner, ContactMoment moment, const ContactSubject& subject,
                                   ContactCallback callback) {
    const Lease lease = nodes_->generations.lease(owner);
    handlers_.push_back(
        std::make_unique<Handler>(Handler{lease, owner, next_serial_, moment, subject, std::move(callback)}));
    Handler& handler = *handlers_.back();
    grow_to(newest_, std::size_t{owner} + 1);
    handler.next = std::exchange(newest_[owner], &handler);
    if (subject.is_own) {
        stale_.push_back(owner);
    } else {
        auto bucket = std::ranges::find_if(buckets_, [&](const Bucket& each) {
            return each.moment == moment && is_same_subject(each.subject, subject);
        });
        if (bucket == buckets_.end()) bucket = buckets_.insert(bucket, {moment, subject});
        bucket->handlers.push_back(&handler);
        if (subject.is_by_class) {
            const Mask first = class_bit(subject.a_class);
            world_->watch_classes(first, class_bit(subject.b_class), watch_for(moment));
        } else {
            world_->watch(subject.a, subject.b, watch_for(moment));
        }
    }
    return next_serial_++;
}

ContactHandlers::Handler* ContactHandlers::find(std::uint64_t serial) const {
    const auto found = std::partition_point(handlers_.begin(), handlers_.end(),
                                            [serial](const auto& handler) { return handler->serial < serial; });
    return found != handlers_.end() && (*found)->serial == serial ? found->get() : nullptr;
}

bool ContactHandlers::is_active(std::uint64_t serial) const {
    const Handler* handler = find(serial);
    return handler != nullptr && handler->lease.holds();
}

void ContactHandlers::cancel(std::uint64_t serial) {
    if (Handler* handler = find(serial)) handler->lease = {};
}

Mask ContactHandlers::class_bit(ClassTest test) {
    const auto index = static_cast<std::size_t>(std::find(classes_.begin(), classes_.end(), test) - classes_.begin());
    if (index == classes_.size()) {
        classes_.push_back(test);
        known_types_.clear();
        all_stale_ = true;
    }
    return bit_of_class(index);
}

Mask ContactHandlers::classes_of(Slot slot) {
    if (classes_.empty()) return {};
    Node& node = *nodes_->record[slot].node;
    const std::type_info* type = &typeid(node);
    for (const KnownType& known : known_types_) {
        if (known.type == type) return known.classes;
    }
    Mask classes;
    for (std::size_t index = 0; index < classes_.size(); ++index) {
        if (classes_[index](node)) classes = classes | bit_of_class(index);
    }
    known_types_.push_back({type, classes});
    return classes;
}

void ContactHandlers::note_collider(Slot slot) {
    if (!classes_.empty() || newest_of(slot) != nullptr) stale_.push_back(slot);
}

void ContactHandlers::update_world() {
    drop_ended();
    if (std::exchange(all_stale_, false)) {
        for (Slot slot = 0; slot < nodes_->capacity(); ++slot) {
            refresh_traits(slot);
        }
    }
    for (const Slot slot : stale_) {
        refresh_traits(slot);
    }
    stale_.clear();
}

void ContactHandlers::begin_step() {
    update_world();
    first_new_ = std::exchange(first_unseen_, next_serial_);
    for (std::size_t index = handlers_.size(); index > 0 && is_new(*handlers_[index - 1]); --index) {
        const Handler& handler = *handlers_[index - 1];
        if (handler.moment != ContactMoment::begin) continue;
        if (!handler.subject.is_own) {
            world_->request_stays(handler.subject.is_by_class ? Mask::all() : handler.subject.a);
        } else if (nodes_->collider[handler.owner] != collision::ColliderId::none) {
            world_->request_stays(nodes_->collider[handler.owner]);
        }
    }
}

void ContactHandlers::drop_ended() {
    for (std::unique_ptr<Handler>& handler : handlers_) {
        if (handler->lease.holds()) continue;
        unwatch(*handler);
        ended_.push_back(std::move(handler));
    }
    if (ended_.empty()) return;
    std::erase(handlers_, nullptr);
    for (Bucket& bucket : buckets_) {
        std::erase_if(bucket.handlers, [](const Handler* handler) { return !handler->lease.holds(); });
    }
    std::erase_if(buckets_, [](const Bucket& bucket) { return bucket.handlers.empty(); });
    for (const std::unique_ptr<Handler>& handler : ended_) {
        newest_[handler->owner] = nullptr;
    }
    for (const std::unique_ptr<Handler>& handler : handlers_) {
        Handler*& newest = newest_[handler->owner];
        if (newest == nullptr || newest->serial < handler->serial) handler->next = std::exchange(newest, handler.get());
    }
    ended_.clear();  // last, as a callback's destructors may do anything
}

void ContactHandlers::unwatch(const Handler& handler) {
    const ContactSubject& subject = handler.subject;
    if (subject.is_own) {
        stale_.push_back(handler.owner);
    } else if (subject.is_by_class) {
        world_->unwatch_classes(class_bit(subject.a_class), class_bit(subject.b_class), watch_for(handler.moment));
    } else {
        world_->unwatch(subject.a, subject.b, watch_for(handler.moment));
    }
}

void ContactHandlers::refresh_traits(Slot slot) {
    const collision::ColliderId id = nodes_->collider[slot];
    if (id == collision::ColliderId::none) return;
    collision::Traits traits{.classes = classes_of(slot)};
    for (const Handler* handler = newest_of(slot); handler != nullptr; handler = handler->next) {
        if (!handler->subject.is_own) continue;
        traits.listens_to = traits.listens_to | handler->subject.b;
        if (handler->moment == ContactMoment::stay) traits.stays_with = traits.stays_with | handler->subject.b;
    }
    world_->set_traits(id, traits);
}

bool ContactHandlers::fits_masks(const Handler& handler, const collision::Side& first, const collision::Side& second) {
    const ContactSubject& subject = handler.subject;
    if (!subject.b.has(second.category)) return false;
    return subject.is_own ? first.user == handler.owner : subject.a.has(first.category);
}

bool ContactHandlers::fits_classes(const Handler& handler, Slot first, Slot second) const {
    const auto fits = [this](ClassTest test, Slot slot) {
        return test == nullptr || test == is_of_class<Node> || test(*nodes_->record[slot].node);
    };
    return fits(handler.subject.a_class, first) && fits(handler.subject.b_class, second);
}

bool ContactHandlers::is_for(const Handler& handler, const Sides& sides) const {
    if (sides.tile_mask) return mask_for(handler, sides.a, sides.b.user) == *sides.tile_mask;
    return (fits_masks(handler, sides.a, sides.b) && fits_classes(handler, sides.a.user, sides.b.user)) ||
           (fits_masks(handler, sides.b, sides.a) && fits_classes(handler, sides.b.user, sides.a.user));
}

Mask ContactHandlers::mask_for(const Handler& handler, const collision::Side& collider, Slot other) const {
    const ContactSubject& subject = handler.subject;
    if (subject.is_own) return collider.user == handler.owner ? subject.b : Mask{};
    const bool fits_first = subject.a.has(collider.category) && fits_classes(handler, collider.user, other);
    const bool fits_second = subject.b.has(collider.category) && fits_classes(handler, other, collider.user);
    return (fits_first ? subject.b : Mask{}) | (fits_second ? subject.a : Mask{});
}

void ContactHandlers::masks_for(const collision::Side& collider, Slot other, std::vector<Mask>& masks) const {
    const auto is_alive = [](const Handler* handler) { return handler->lease.holds(); };
    const auto note = [&](const Handler& handler) {
        const Mask mask = mask_for(handler, collider, other);
        if (!mask.empty() && std::find(masks.begin(), masks.end(), mask) == masks.end()) masks.push_back(mask);
    };
    for (const Bucket& bucket : buckets_) {
        if (std::ranges::any_of(bucket.handlers, is_alive)) note(*bucket.handlers.front());
    }
    for (const Handler* handler = newest_of(collider.user); handler != nullptr; handler = handler->next) {
        if (handler->subject.is_own && is_alive(handler)) note(*handler);
    }
}

// Those that are added from here on wait for the next event.
void ContactHandlers::gather(ContactMoment moment, const Sides& sides) {
    gathered_.clear();
    for (const Bucket& bucket : buckets_) {
        if (bucket.moment != moment || !is_for(*bucket.handlers.front(), sides)) continue;
        for (Handler* handler : bucket.handlers) {
            gathered_.push_back(handler);
        }
    }
    for (const Slot slot : {sides.a.user, sides.b.user}) {
        for (Handler* handler = newest_of(slot); handler != nullptr; handler = handler->next) {
            if (handler->subject.is_own && handler->moment == moment && is_for(*handler, sides))
                gathered_.push_back(handler);
        }
    }
    if (gathered_.size() < 2) return;
    // Deterministic: serials differ.
    std::sort(gathered_.begin(), gathered_.end(), [](Handler* x, Handler* y) { return x->serial < y->serial; });
}

// Of its owner's begin handlers for this contact, those with the same subject come first; then the last one that was
// added before it, or else the first one after.
const ContactHandlers::Handler* ContactHandlers::begin_handler_of(const Handler& end, const Sides& sides) const {
    const Handler* best = nullptr;
    bool best_is_alike = false;
    for (const Handler* handler = newest_of(end.owner); handler != nullptr; handler = handler->next) {
        if (handler->moment != ContactMoment::begin || !handler->lease.holds() || !is_for(*handler, sides)) continue;
        const bool is_alike = is_same_subject(handler->subject, end.subject);
        if (best != nullptr && (is_alike == best_is_alike ? best->serial < end.serial : best_is_alike)) continue;
        best = handler;
        best_is_alike = is_alike;
    }
    return best;
}

bool ContactHandlers::is_listening(const Handler& handler, const Sides& sides, std::uint32_t pair) const {
    if (!handler.lease.holds()) return false;
    const bool is_parked = nodes_->record[handler.owner].parked;
    if (handler.moment == ContactMoment::begin) return !is_parked;
    if (handler.moment == ContactMoment::stay) return nodes_->rate[handler.owner] != 0;
    if (const Handler* begin = begin_handler_of(handler, sides)) {
        return world_->contacts().has_listener(pair, begin->serial);
    }
    // A node hears the end of its own contacts that parking it brings.
    return !is_parked || handler.subject.is_own;
}

void ContactHandlers::offer(Handler& handler, const Sides& sides, const collision::Event& event,
                            std::span<const GridCell> cells) {
    if (handler.moment == ContactMoment::begin) world_->contacts().add_listener(event.pair, handler.serial);
    const bool is_turned = handler.moment == ContactMoment::end &&
                           world_->contacts().has_listener(event.pair, handler.serial | turned_bit);
    if (is_turned) world_->contacts().remove_listener(event.pair, handler.serial | turned_bit);
    const auto call_as = [&](collision::Side first, collision::Side second, Vec2 normal) {
        if (!fits_masks(handler, first, second)) return false;
        if (is_turned) {
            if (!fits_classes(handler, first.user, second.user)) return false;
            std::swap(first, second);
        }
        static_cast<Contact&>(contact_) = event.contact;
        contact_.normal = is_turned ? -normal : normal;
        contact_.cells.assign(cells.begin(), cells.end());
        return handler.callback(*nodes_->record[first.user].node, *nodes_->record[second.user].node, contact_);
    };
    if (!call_as(sides.a, sides.b, event.contact.normal)) call_as(sides.b, sides.a, -event.contact.normal);
}

// The contact goes on, as a handler that swaps the categories would otherwise be called again in each tick.
void ContactHandlers::note_turned_pair(const Sides& before, const Sides& now, std::uint32_t pair) {
    collision::ContactTracker& tracker = world_->contacts();
    gather(ContactMoment::end, before);
    for (const Handler* handler : gathered_) {
        const auto is_in_order = [&](const Sides& sides) {
            return fits_masks(*handler, sides.a, sides.b) && fits_classes(*handler, sides.a.user, sides.b.user);
        };
        if (!is_for(*handler, now) || is_in_order(before) == is_in_order(now) || !is_listening(*handler, before, pair))
            continue;
        if (tracker.has_listener(pair, handler->serial | turned_bit)) {
            tracker.remove_listener(pair, handler->serial | turned_bit);
        } else {
            tracker.add_listener(pair, handler->serial | turned_bit);
        }
    }
}

// What a handler adds in answer to a contact is for the next one, or one that adds itself again would run each tick.
void ContactHandlers::pass_over(std::size_t first, const Sides& sides, std::uint32_t pair) {
    for (const std::unique_ptr<Handler>& added : std::span{handlers_}.subspan(first)) {
        if (added->moment != ContactMoment::begin || !is_for(*added, sides)) continue;
        world_->contacts().add_listener(pair, added->serial | passed_over_bit);
    }
}

bool ContactHandlers::call(const collision::Event& event, std::optional<Mask> tile_mask,
                           std::span<const GridCell> cells) {
    using collision::Phase;
    collision::ContactTracker& tracker = world_->contacts();
    const auto call_for = [&](Phase phase, const Sides& sides, const auto& is_concerned) {
        gather(moment_of(phase), sides);
        for (Handler* handler : gathered_) {
            if (!is_concerned(*handler) || !is_listening(*handler, sides, event.pair)) continue;
            const std::size_t first_added = handlers_.size();
            offer(*handler, sides, event, cells);
            pass_over(first_added, sides, event.pair);
            if (!tracker.is_due(event.pair, phase)) return false;
        }
        return true;
    };
    const Sides now{event.a, event.b, tile_mask};
    if (event.phase != Phase::stay || (!event.former && first_new_ == first_unseen_)) {
        return call_for(event.phase, now, [](const Handler&) { return true; });
    }

    // A stay is an end to the handlers that only the former categories match, and a begin to those that only the
    // present ones match, or that are new.
    Sides before = now;
    if (event.former) {
        before.a.category = event.former->front();
        before.b.category = event.former->back();
        note_turned_pair(before, now, event.pair);
        if (!call_for(Phase::end, before, [&](const Handler& handler) { return !is_for(handler, now); })) return false;
        gather(ContactMoment::begin, before);
        for (const Handler* handler : gathered_) {
            if (!is_for(*handler, now)) tracker.remove_listener(event.pair, handler->serial);
        }
    }
    latecomers_.clear();
    const auto begins = [&](const Handler& handler) {
        if (!is_for(handler, before)) return true;
        if (!is_new(handler) || tracker.has_listener(event.pair, handler.serial)) return false;
        if (tracker.has_listener(event.pair, handler.serial | passed_over_bit)) return false;
        latecomers_.push_back(handler.owner);
        return true;
    };
    const auto stays = [&](const Handler& handler) {
        return is_for(handler, before) && !(is_new(handler) && std::ranges::count(latecomers_, handler.owner) > 0);
    };
    return tracker.is_due(event.pair, Phase::begin) && call_for(Phase::begin, now, begins) &&
           call_for(Phase::stay, now, stays);
}

}  // namespace puck::detail
