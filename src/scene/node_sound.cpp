// Sounds that belong to nodes.

#include <puck/assets/assets.hpp>
#include <puck/scene/scene.hpp>

#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "scene/stage.hpp"

#include <utility>

namespace puck {
namespace {

void place_in_view(const detail::View& view, Vec2 place, audio::Owner& owner) {
    owner.view_size = view.size();
    owner.offset = view.world_to_screen().apply(place) - owner.view_size / 2;
}

void describe_owner(const detail::Stage& stage, detail::Slot slot, audio::Owner& owner) {
    owner.speed = stage.inherited_speed(slot);
    owner.time_scale = stage.services.time_scale;
    if (!owner.is_positional) return;
    const Vec2 place = stage.world_transform(slot).origin;
    owner.place = stage.is_in_hud(slot) ? std::nullopt : std::optional{place};
    place_in_view(stage.view, place, owner);
}

}  // namespace

void detail::Stage::update_voices(bool suspended) {
    is_silenced_ = suspended;
    services.mixer->update_owners([&](audio::Owner& owner) {
        const auto slot = static_cast<Slot>(owner.id);
        if (owner.id != sound_owner(slot)) return;
        owner.paused = suspended || is_halted(slot);
        describe_owner(*this, slot, owner);
    });
    services.mixer->update_orphans([&](audio::Owner& owner) {
        owner.time_scale = services.time_scale;  // also for those of scenes that have ended
        if (!owner.place || owner.id != sound_owner(static_cast<Slot>(owner.id))) return;
        place_in_view(view, *owner.place, owner);
    });
}

void detail::Stage::brief_voices(Slot slot) {
    if (nodes.record[root_slot].removed) return;  // the camera has gone too
    services.mixer->update_owners([&](audio::Owner& owner) {
        if (owner.id != sound_owner(slot)) return;
        owner.paused = owner.paused && (is_silenced_ || is_paused_or_parked(slot));
        describe_owner(*this, slot, owner);
    });
}

Voice Node::play_sound(std::string_view name, const SoundOptions& options) {
    return play_sound(assets().sound(name), options);
}

Voice Node::play_sound(const Sound& sound, const SoundOptions& options) {
    audio::Mixer& mixer = *stage_->services.mixer;
    const std::uint64_t owner = stage_->sound_owner(slot_);
    Voice voice = mixer.play(sound, options, owner);
    stage_->nodes.record[slot_].has_played_sound = true;
    stage_->brief_voices(slot_);
    if (is_removed()) mixer.end_owner(owner);
    return voice;
}

Voice Scene::play_music(std::string_view name, const MusicOptions& options) {
    return play_music(assets().music(name), options);
}

Voice Scene::play_music(const Sound& sound, const MusicOptions& options) {
    if (!sound) fail("Scene::play_music: there is no sound");
    require_not_negative(options.fade, "Scene::play_music: the fade");
    require_not_negative(options.volume, "Scene::play_music: the volume");
    detail::Stage& stage = detail::stage_of(*this);
    Voice& lasting = stage.services.lasting_music;
    std::exchange(stage.music, {}).stop(options.fade);
    if (options.outlives_scene && lasting.sound() == sound) {
        lasting.fade_to(options.volume, options.fade);
        return lasting;
    }

    std::exchange(lasting, {}).stop(options.fade);
    const SoundOptions looped{.volume = options.volume, .loop = true, .bus = AudioBus::music, .fade_in = options.fade};
    if (options.outlives_scene) {
        lasting = stage.services.mixer->play(sound, looped);
    } else {
        stage.music = play_sound(sound, looped);
    }
    return music();
}

void Scene::stop_music(Seconds fade) {
    require_not_negative(fade, "Scene::stop_music: the fade");
    detail::Stage& stage = detail::stage_of(*this);
    stage.music.stop(fade);
    // Forgotten at once, so that asking for it during the fade starts it afresh.
    std::exchange(stage.services.lasting_music, {}).stop(fade);
}

Voice Scene::music() const {
    const detail::Stage& stage = detail::stage_of(*this);
    return stage.music.has_ended() ? stage.services.lasting_music : stage.music;
}

}  // namespace puck
