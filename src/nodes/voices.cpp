#include "nodes/voices.hpp"

#include <puck/assets/assets.hpp>
#include <puck/scene/node.hpp>

#include "audio/mixer.hpp"
#include "drawing/parallax.hpp"
#include "drawing/view_masks.hpp"

#include <utility>

namespace puck {
namespace {

/// Hears a place of the world from the nearest view that shows its node, if any does, and is no inset. Returns where
/// that view sees it: a node that still lives has its parallax.
Vec2 place_in_view(const detail::Stage& stage, std::optional<detail::Slot> slot, Vec2 place, audio::Owner& owner) {
    const detail::Screen& screen = stage.screen;
    std::optional<std::pair<bool, float>> best;
    Vec2 best_place = place;
    screen.for_each_view([&](const Node* camera) {
        if (screen.is_inset(camera)) return;
        const Vec2 seen = slot ? place + detail::parallax_shift(stage, *slot, camera) : place;
        const Rect area = screen.nominal_area_of(camera);
        const Vec2 offset = screen.world_to_screen(camera, 1).apply(seen) - area.center();
        const bool is_masked = !detail::ViewFilter{stage, camera}.shows(slot.value_or(detail::root_slot));
        const std::pair rank{is_masked, length_squared(offset / area.size())};
        if (best && !(rank < *best)) return;
        best = rank;
        best_place = seen;
        owner.view_size = area.size();
        owner.offset = offset;
    });
    return best_place;
}

void describe_owner(const detail::Stage& stage, detail::Slot slot, audio::Owner& owner) {
    owner.speed = stage.inherited_speed(slot);
    owner.time_scale = stage.services.time_scale;
    if (!owner.is_positional) return;
    if (stage.is_in_hud(slot)) {
        owner.place.reset();
        owner.view_size = stage.screen.size();
        owner.offset = stage.nodes.tree_transform(slot).origin - owner.view_size / 2;
    } else {
        owner.place = place_in_view(stage, slot, stage.nodes.tree_transform(slot).origin, owner);
    }
}

}  // namespace

Voice detail::Voices::play(Slot slot, const Sound& sound, const SoundOptions& options) {
    if (stage_->is_finishing_actions && !options.loop) return {};
    // The node may yet be placed or resumed in this tick, and a scene that has just come silences the one before.
    const bool is_pending =
        options.positional || stage_->nodes.rate[slot] == 0 || is_suspended_ || (is_new_ && stage_->services.ticks > 0);
    Voice voice = stage_->services.mixer->play(sound, options, owner_id(slot), is_pending);
    NodeRecord& record = stage_->nodes.record[slot];
    record.has_played_sound = true;
    brief(slot);
    if (record.removed) {
        bequeath(slot);
    } else if (record.parked) {
        parked_players_.push_back(slot);
    }
    return voice;
}

std::vector<Voice> detail::Voices::of(Slot slot) const {
    std::vector<Voice> found;
    if (stage_->nodes.record[slot].has_played_sound) stage_->services.mixer->find_voices(owner_id(slot), found);
    return found;
}

void detail::Voices::update(bool suspended) {
    const Services& services = stage_->services;
    is_suspended_ = suspended;
    is_new_ = false;
    for (const Slot slot : parked_players_) {
        on_presence_change(slot);
    }
    parked_players_.clear();
    services.mixer->update_owners([&](audio::Owner& owner) {
        const auto slot = static_cast<Slot>(owner.id);
        if (owner.id != owner_id(slot)) return;
        owner.paused = suspended || stage_->is_halted(slot);
        owner.parked = stage_->nodes.record[slot].parked;
        describe_owner(*stage_, slot, owner);
    });
    services.mixer->update_orphans([&](audio::Owner& owner) {
        owner.time_scale = services.time_scale;  // also for those of scenes that have ended
        const auto heir = static_cast<Slot>(owner.id);
        if (owner.id != owner_id(heir)) return;
        owner.paused = suspended || (!owner.ignores_pause && stage_->is_halted(heir));
        owner.parked = stage_->nodes.record[heir].parked;
        owner.speed = owner.relative_speed * stage_->inherited_speed(heir);
        if (owner.place) place_in_view(*stage_, std::nullopt, *owner.place, owner);
    });
}

void detail::Voices::uncover() {
    is_suspended_ = false;
    is_new_ = true;
    release_pause(no_slot);
}

void detail::Voices::release_pause(Slot slot) {
    if (is_suspended_) return;
    const auto release = [&](audio::Owner& owner) {
        const auto own = static_cast<Slot>(owner.id);
        if (!owner.paused || owner.id != owner_id(own) || (slot != no_slot && own != slot)) return;
        owner.paused = stage_->is_halted(own);
    };
    stage_->services.mixer->update_owners(release);
    stage_->services.mixer->update_orphans(release);
}

void detail::Voices::brief(Slot slot) {
    if (stage_->nodes.record[root_slot].removed) return;  // the camera has gone too
    stage_->services.mixer->update_owners([&](audio::Owner& owner) {
        if (owner.id != owner_id(slot)) return;
        owner.paused = owner.paused && (is_suspended_ || stage_->is_paused_or_parked(slot));
        describe_owner(*stage_, slot, owner);
    });
}

void detail::Voices::bequeath(Slot slot) {
    auto& records = stage_->nodes.record;
    Slot heir = slot;
    bool ignores_pause = false;
    for (; heir != root_slot && (records[heir].removed || records[heir].parked); heir = stage_->nodes.parent_of(heir))
        ignores_pause = ignores_pause || records[heir].ignores_pause;
    const float heirs_speed = stage_->inherited_speed(heir);
    const auto let_go = [&](audio::Owner& owner) {
        if (owner.id != owner_id(slot) || !(records[slot].removed || owner.is_outlived)) return;
        owner.ended = true;
        if (records[heir].removed) return;  // with the scene
        records[heir].has_played_sound = true;
        owner.id = owner_id(heir);
        owner.ignores_pause = owner.ignores_pause || ignores_pause;
        owner.relative_speed = owner.speed > 0 && heirs_speed > 0 ? owner.speed / heirs_speed : 1;
        if (owner.speed == 0 && owner.is_outlived) owner.speed = 1;  // a frozen node holds it no longer
    };
    stage_->services.mixer->update_orphans(let_go);
    stage_->services.mixer->update_owners(let_go);
}

void detail::Voices::on_removed(Slot slot) {
    if (!stage_->nodes.record[slot].has_played_sound) return;
    brief(slot);
    bequeath(slot);
}

void detail::Voices::on_presence_change(Slot slot) {
    const NodeRecord& record = stage_->nodes.record[slot];
    if (record.parked) {
        on_removed(slot);  // a pool parks a node where another game would remove it
    } else if (record.has_played_sound) {
        release_pause(slot);
    }
}

Voice Node::play_sound(std::string_view name, const SoundOptions& options) {
    return play_sound(assets().sound(name), options);
}

Voice Node::play_sound(const Sound& sound, const SoundOptions& options) {
    return stage_->system<detail::Voices>().play(slot_, sound, options);
}

}  // namespace puck
