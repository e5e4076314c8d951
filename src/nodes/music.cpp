#include "nodes/music.hpp"

#include <puck/assets/assets.hpp>
#include <puck/scene/scene.hpp>

#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/require.hpp"

#include <utility>

namespace puck {
namespace {

/// Null for music that has been stopped, though it may still be fading.
audio::Tune* tune_of(const Voice& music) {
    audio::VoiceState* state = detail::AudioAccess::find(music);
    return state != nullptr && state->tune && !state->is_stopping ? &*state->tune : nullptr;
}

bool is_lasting(const Voice& music) {
    const audio::Tune* tune = tune_of(music);
    return tune != nullptr && tune->outlives_scene;
}

}  // namespace

detail::Music::~Music() {
    if (audio::Tune* tune = voice_ ? tune_of(*voice_) : nullptr) --tune->scenes;
}

void detail::Music::set(const Voice& voice, Seconds fade) {
    if (audio::Tune* tune = tune_of(voice)) {
        ++tune->scenes;
        tune->is_inherited = false;
    }
    const Voice before = voice_.value_or(Voice{});
    voice_ = voice;
    audio::Tune* tune = tune_of(before);
    if (tune != nullptr && (--tune->scenes == 0 || (is_left && tune->is_inherited))) before.stop(fade);
}

Voice detail::Music::play(const Sound& sound, const MusicOptions& options) {
    const SoundOptions looped{.volume = options.volume,
                              .loop = true,
                              .loop_start = options.loop_start,
                              .loop_end = options.loop_end,
                              .bus = AudioBus::music,
                              .ignores_speed = true};
    audio::require_playable(sound, looped);  // before the old music stops
    Voice voice = options.outlives_scene ? stage_->services.mixer->find_lasting_tune(sound) : Voice{};
    if (!voice.has_ended()) {
        voice.resume();
        voice.fade_to(options.volume, options.fade);
    } else {
        set({}, options.fade);  // first, to leave room
        voice = options.outlives_scene ? stage_->services.mixer->play(sound, looped)
                                       : voices_->play(root_slot, sound, looped);
        if (audio::VoiceState* state = AudioAccess::find(voice)) {
            state->tune = audio::Tune{.outlives_scene = options.outlives_scene};
            state->presence.value = 0;  // choose starts its rise
        }
    }
    set(voice, options.fade);
    if (audio::Tune* tune = tune_of(voice)) tune->asker = stage_->id();
    fade_ = options.fade;
    if (options.outlives_scene) stage_->services.lasting_music = voice;
    return voice;
}

void detail::Music::stop(Seconds fade) {
    if (!is_left) {
        voice_ = current();
        voice_->stop(fade);
    } else if (voice_) {
        set({}, fade);  // what is heard by now is the next scene's affair
    } else if (const audio::Tune* tune = tune_of(current()); tune != nullptr && tune->asker < stage_->id()) {
        current().stop(fade);
    }
}

Voice detail::Music::current() const {
    return voice_.value_or(stage_->services.lasting_music);
}

void detail::Music::choose(Services& services, std::span<const std::unique_ptr<Stage>> stack, Seconds transition) {
    Voice& lasting = services.lasting_music;
    Voice heard = stack.empty() ? lasting : Voice{};
    Seconds fade{};
    bool is_left_behind = is_lasting(lasting);
    Music* top = nullptr;
    bool is_top_new = false;
    for (const std::unique_ptr<Stage>& stage : stack) {
        top = &stage->system<Music>();
        is_top_new = std::exchange(top->is_new_, false);
        if (!is_lasting(heard)) heard = {};
        if (!top->voice_) continue;
        heard = *top->voice_;
        fade = top->fade_;
        if (tune_of(heard) == tune_of(lasting)) is_left_behind = false;
    }
    // Lasting music whose scene has ended goes to the running one, unless that has come with music or back to some.
    if (top != nullptr && is_left_behind && (tune_of(heard) == nullptr || (is_top_new && !top->voice_))) {
        top->set(lasting, {});
        tune_of(lasting)->is_inherited = true;
        heard = lasting;
    }
    lasting = is_lasting(heard) ? heard : Voice{};
    const audio::VoiceState* state = AudioAccess::find(heard);
    services.mixer->hear_tune(state, transition, state != nullptr ? fade : Seconds{});
}

Voice Scene::play_music(std::string_view name, const MusicOptions& options) {
    return play_music(assets().music(name), options);
}

Voice Scene::play_music(const Sound& sound, const MusicOptions& options) {
    if (!sound) fail("Scene::play_music: there is no sound");
    require_not_negative(options.fade, "Scene::play_music: the fade");
    require_not_negative(options.volume, "Scene::play_music: the volume");
    return detail::stage_of(*this).system<detail::Music>().play(sound, options);
}

void Scene::stop_music(Seconds fade) {
    require_not_negative(fade, "Scene::stop_music: the fade");
    detail::stage_of(*this).system<detail::Music>().stop(fade);
}

Voice Scene::music() const {
    return detail::stage_of(*this).system<detail::Music>().current();
}

}  // namespace puck
