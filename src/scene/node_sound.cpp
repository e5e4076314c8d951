// Sounds that belong to nodes.

#include <puck/assets/assets.hpp>
#include <puck/scene/scene.hpp>

#include "audio/mixer.hpp"
#include "core/require.hpp"
#include "scene/stage.hpp"

namespace puck {

void detail::Stage::update_voices(bool suspended) {
    services.mixer->update_owners([&](audio::Owner& owner) {
        const auto slot = static_cast<Slot>(owner.id);
        if (owner.id != sound_owner(slot)) return;
        const float rate = nodes.rate[slot] * services.time_scale;
        owner.paused = suspended || rate == 0;
        if (rate != 0) owner.speed = rate;
        if (owner.is_positional) {
            owner.view_size = view.size();
            owner.offset = view.world_to_screen().apply(world_transform(slot).origin) - view.size() / 2;
        }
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
    if (is_removed()) mixer.end_owner(owner);
    return voice;
}

Voice Scene::play_music(std::string_view name, Seconds fade) {
    require_not_negative(fade, "Scene::play_music: the fade");
    const Sound sound = assets().music(name);
    stop_music(fade);
    Voice& music = detail::stage_of(*this).music;
    music = play_sound(sound, {.loop = true, .bus = AudioBus::music, .fade_in = fade});
    return music;
}

void Scene::stop_music(Seconds fade) {
    music().stop(fade);
}

Voice Scene::music() const {
    return detail::stage_of(*this).music;
}

}  // namespace puck
