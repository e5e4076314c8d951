#include "collision/collider_store.hpp"

#include <utility>

namespace puck::collision {
namespace {

void count_in(const Group& group, TierCounts& sum) {
    sum.awake += group.awake;
    sum.loose += group.loose;
    sum.settled += group.settled;
}

}  // namespace

ColliderId ColliderStore::add(const ColliderOptions& options) {
    if (free_.empty()) {
        free_.push_back(ColliderId{static_cast<std::uint32_t>(colliders_.size())});
        colliders_.emplace_back();
        owners_.emplace_back();
        loose_places_.emplace_back();
        loose_.reserve(colliders_.capacity());
        free_.reserve(colliders_.capacity());  // so that remove() never allocates
        for (IdSet* set : {&awake_, &settled_, &switched_off_, &removed_, &flagged_}) {
            set->grow_to(colliders_.size());
        }
    }
    const ColliderId id = free_.back();
    free_.pop_back();

    Collider& collider = colliders_[index_of(id)];
    collider.shape = options.shape;
    collider.transform = options.transform;
    join_group(id, {options.category, options.contacts_with, options.precise, options.space});
    owners_[index_of(id)].order = options.order;
    owners_[index_of(id)].user = options.user;
    set_enabled(id, options.enabled);
    return id;
}

void ColliderStore::remove(ColliderId id) {
    set_enabled(id, false);
    leave_group(id);
    colliders_[index_of(id)].shape = {};
    removed_.insert(id);
    free_.push_back(id);
}

void ColliderStore::set_shape(ColliderId id, const Shape& shape) {
    if ((*this)[id].shape == shape) return;
    wake(id);
    colliders_[index_of(id)].shape = shape;
}

void ColliderStore::set_profile(ColliderId id, Profile profile) {
    if (profile == group_of(id)) return;
    wake(id);
    any_new_filter_ |= profile.category != group_of(id).category;
    const Tier tier = (*this)[id].tier;
    set_tier(id, Tier::off);
    leave_group(id);
    join_group(id, profile);
    set_tier(id, tier);
}

void ColliderStore::set_enabled(ColliderId id, bool enabled) {
    if ((*this)[id].enabled() == enabled) return;
    set_tier(id, enabled ? Tier::loose : Tier::off);
    if (enabled) {
        set_start(id, (*this)[id].transform);
    } else {
        switched_off_.insert(id);
        stamp(id);
    }
}

void ColliderStore::set_start(ColliderId id, const Transform& start) {
    wake(id);
    colliders_[index_of(id)].start = start;
}

void ColliderStore::set_tier(ColliderId id, Tier tier) {
    Collider& collider = colliders_[index_of(id)];
    Group& group = groups_[collider.group];
    const auto update = [id](IdSet& set, std::uint32_t& count, bool was_in, bool is_in) {
        if (was_in == is_in) return;
        if (is_in) {
            set.insert(id);
            ++count;
        } else {
            set.erase(id);
            --count;
        }
    };
    const auto is_awake = [](Tier which) { return which == Tier::loose || which == Tier::indexed; };
    update(awake_, group.awake, is_awake(collider.tier), is_awake(tier));
    update(settled_, group.settled, collider.tier == Tier::settled, tier == Tier::settled);
    if (tier == Tier::loose && collider.tier != tier) {
        loose_places_[index_of(id)] = static_cast<std::uint32_t>(loose_.size());
        loose_.push_back(id);
        ++group.loose;
    } else if (collider.tier == Tier::loose && collider.tier != tier) {
        const std::uint32_t place = loose_places_[index_of(id)];
        loose_[place] = loose_.back();
        loose_places_[index_of(loose_.back())] = place;
        loose_.pop_back();
        --group.loose;
    }
    collider.tier = tier;
}

void ColliderStore::finish_moves(Moves& moves) {
    changed_ += std::exchange(moves.changed, 0);
    for (std::size_t group = 0; group < moves.groups.size(); ++group) {
        if (std::exchange(moves.groups[group], std::uint8_t{0}) != 0) groups_[group].changed_at = ++clock_;
    }
    for (const ColliderId id : moves.loosened) {
        set_tier(id, Tier::loose);
    }
    moves.loosened.clear();
}

void ColliderStore::index(ColliderId id, Rect room) {
    if (rooms_.size() < colliders_.size()) rooms_.resize(colliders_.capacity());
    rooms_[index_of(id)] = room;
    if ((*this)[id].tier != Tier::indexed) set_tier(id, Tier::indexed);
}

void ColliderStore::finish_step() {
    ++step_;
    changed_ = 0;
    if (std::exchange(any_new_filter_, false)) flagged_.clear();
    flagged_categories_ = {};
    switched_off_.clear();
    removed_.clear();
}

TierCounts ColliderStore::counts() const {
    TierCounts sum;
    for (const Group& group : groups_) {
        count_in(group, sum);
    }
    return sum;
}

TierCounts ColliderStore::counts(Mask mask) const {
    TierCounts sum;
    for (const Group& group : groups_) {
        if (group.category.has(mask)) count_in(group, sum);
    }
    return sum;
}

void ColliderStore::join_group(ColliderId id, const Profile& profile) {
    auto group = std::find(groups_.begin(), groups_.end(), profile);
    if (group == groups_.end()) {
        group = std::find_if(groups_.begin(), groups_.end(), [](const Group& each) { return each.size == 0; });
        if (group == groups_.end()) group = groups_.emplace(groups_.end());
        static_cast<Profile&>(*group) = profile;
        regrouped_at_ = ++clock_;
    }
    group->changed_at = ++clock_;
    ++group->size;
    group->members.grow_to(colliders_.size());
    group->members.insert(id);
    colliders_[index_of(id)].group = static_cast<std::uint32_t>(group - groups_.begin()) & 0xFFFFFF;
}

void ColliderStore::leave_group(ColliderId id) {
    Group& group = groups_[(*this)[id].group];
    --group.size;
    group.members.erase(id);
}

}  // namespace puck::collision
