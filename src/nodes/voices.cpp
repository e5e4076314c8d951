#include "nodes/voices.hpp"

#include <puck/assets/assets.hpp>
#include <puck/scene/scene.hpp>

#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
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
    audio::Mixer& mixer = *stage_->services.mixer;
    Voice voice = mixer.play(sound, options, owner_id(slot));
    stage_->nodes.record[slot].has_played_sound = true;
    brief(slot);
    if (stage_->nodes.record[slot].removed) mixer.end_owner(owner_id(slot));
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
    services.mixer->update_owners([&](audio::Owner& owner) {
        const auto slot = static_cast<Slot>(owner.id);
        if (owner.id != owner_id(slot)) return;
        owner.paused = suspended || stage_->is_halted(slot);
        describe_owner(*stage_, slot, owner);
    });
    services.mixer->update_orphans([&](audio::Owner& owner) {
        owner.time_scale = services.time_scale;  // also for those of scenes that have ended
        if (!owner.place || owner.id != owner_id(static_cast<Slot>(owner.id))) return;
        place_in_view(*stage_, std::nullopt, *owner.place, owner);
    });
}

void detail::Voices::let_music_go(Seconds transition) {
    stage_->services.mixer->let_music_go(owner_id(root_slot), transition);
}

void detail::Voices::bring_music_in(Seconds transition) {
    stage_->services.mixer->bring_music_in(owner_id(root_slot), transition, music_fade);
}

void detail::Voices::brief(Slot slot) {
    if (stage_->nodes.record[root_slot].removed) return;  // the camera has gone too
    stage_->services.mixer->update_owners([&](audio::Owner& owner) {
        if (owner.id != owner_id(slot)) return;
        owner.paused = owner.paused && (is_suspended_ || stage_->is_paused_or_parked(slot));
        describe_owner(*stage_, slot, owner);
    });
}

void detail::Voices::on_removed(Slot slot) {
    if (!stage_->nodes.record[slot].has_played_sound) return;
    brief(slot);
    stage_->services.mixer->end_owner(owner_id(slot));
}

Voice Node::play_sound(std::string_view name, const SoundOptions& options) {
    return play_sound(assets().sound(name), options);
}

Voice Node::play_sound(const Sound& sound, const SoundOptions& options) {
    return stage_->system<detail::Voices>().play(slot_, sound, options);
}

Voice Scene::play_music(std::string_view name, const MusicOptions& options) {
    return play_music(assets().music(name), options);
}

Voice Scene::play_music(const Sound& sound, const MusicOptions& options) {
    if (!sound) fail("Scene::play_music: there is no sound");
    require_not_negative(options.fade, "Scene::play_music: the fade");
    require_not_negative(options.volume, "Scene::play_music: the volume");
    const SoundOptions looped{.volume = options.volume,
                              .loop = true,
                              .loop_start = options.loop_start,
                              .loop_end = options.loop_end,
                              .bus = AudioBus::music,
                              .fade_in = options.fade,
                              .ignores_speed = true};
    audio::require_playable(sound, looped);  // before the old music stops
    detail::Stage& stage = detail::stage_of(*this);
    stage.system<detail::Voices>().music_fade = options.fade;
    Voice& lasting = stage.services.lasting_music;
    std::exchange(stage.system<detail::Voices>().music, {}).stop(options.fade);
    if (options.outlives_scene && lasting.sound() == sound) {
        lasting.fade_to(options.volume, options.fade);
        return lasting;
    }

    std::exchange(lasting, {}).stop(options.fade);
    if (options.outlives_scene) {
        lasting = stage.services.mixer->play(sound, looped);
    } else {
        stage.system<detail::Voices>().music = play_sound(sound, looped);
    }
    return music();
}

void Scene::stop_music(Seconds fade) {
    require_not_negative(fade, "Scene::stop_music: the fade");
    detail::Stage& stage = detail::stage_of(*this);
    stage.system<detail::Voices>().music.stop(fade);
    // Forgotten at once, so that asking for it during the fade starts it afresh.
    std::exchange(stage.services.lasting_music, {}).stop(fade);
}

Voice Scene::music() const {
    detail::Stage& stage = detail::stage_of(*this);
    const Voice& own = stage.system<detail::Voices>().music;
    return own.has_ended() ? stage.services.lasting_music : own;
}

}  // namespace puck
