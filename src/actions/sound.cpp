#include <puck/actions/sound.hpp>

#include <puck/actions/basic.hpp>
#include <puck/scene/node.hpp>

#include "actions/value_tween.hpp"
#include "audio/mixer.hpp"
#include "core/require.hpp"
#include "runner/action_spec.hpp"

#include <algorithm>
#include <limits>
#include <memory>

namespace puck {
namespace detail {
namespace {

class SoundSpec final : public ActionSpec {
public:
    SoundSpec(std::string name, const SoundOptions& options)
        : ActionSpec{0, sizeof(Voice)}, name_{std::move(name)}, options_{options} {}

    void start(ActionContext& context, void* state) const override {
        ::new (state) Voice{context.node().play_sound(name_, options_)};
    }

    Leftover advance(ActionContext& context, void* state, double) const override {
        return state_as<Voice>(state).has_ended() || context.gives_up() ? Leftover{0} : std::nullopt;
    }

    Nesting nesting() const override { return {.may_wait = true}; }

    void end(ActionContext& context, void* state, Ending) const override {
        Voice& voice = state_as<Voice>(state);
        // A sound whose node has gone is ended, or spared, as its options say.
        const bool stops = context.has_node() && !context.node().is_removed();
        if (stops && context.teardown != Teardown::destroy_only) voice.stop(options_.fade_out);
        if (context.teardown != Teardown::undo_only) std::destroy_at(&voice);
    }

private:
    std::string name_;
    SoundOptions options_;
};

TweenedProperty voice_property(const Voice& voice, float (Voice::*get)() const, void (Voice::*set)(float) const,
                               float low, float high = std::numeric_limits<float>::max()) {
    return {[=](Node&) { return Values{(voice.*get)()}; },
            [=](Node&, const Values& values) { (voice.*set)(std::clamp(values[0], low, high)); }};
}

TweenedProperty volume_of(const Voice& voice) {
    return voice_property(voice, &Voice::volume, &Voice::set_volume, 0);
}

TweenedProperty pitch_of(const Voice& voice) {
    return voice_property(voice, &Voice::pitch, &Voice::set_pitch, 0.01f);
}

TweenedProperty pan_of(const Voice& voice) {
    return voice_property(voice, &Voice::pan, &Voice::set_pan, -1, 1);
}

}  // namespace
}  // namespace detail

Action act::play_sound(std::string name, const SoundOptions& options) {
    audio::require_valid(options);
    SoundOptions played = options;
    played.outlives_node = !options.loop;
    return call([name = std::move(name), played](Node& node) { node.play_sound(name, played); });
}

Action act::play_sound_and_wait(std::string name, const SoundOptions& options) {
    audio::require_valid(options);
    return detail::make_action<detail::SoundSpec>(std::move(name), options);
}

Action act::wait_for(const Voice& voice) {
    return wait_until([voice] { return voice.has_ended(); });
}

Action act::volume_to(const Voice& voice, float volume, Seconds duration) {
    require_not_negative(volume, "act::volume_to: the volume");
    return detail::tween_to("act::volume_to", detail::volume_of(voice), {volume}, duration);
}

Action act::volume_by(const Voice& voice, float change, Seconds duration) {
    return detail::tween_by("act::volume_by", detail::volume_of(voice), {change}, duration);
}

Action act::pitch_to(const Voice& voice, float pitch, Seconds duration) {
    require_positive(pitch, "act::pitch_to: the pitch");
    return detail::tween_to("act::pitch_to", detail::pitch_of(voice), {pitch}, duration);
}

Action act::pitch_by(const Voice& voice, float change, Seconds duration) {
    return detail::tween_by("act::pitch_by", detail::pitch_of(voice), {change}, duration);
}

Action act::pan_to(const Voice& voice, float pan, Seconds duration) {
    require_within(pan, -1, 1, "act::pan_to: the pan");
    return detail::tween_to("act::pan_to", detail::pan_of(voice), {pan}, duration);
}

Action act::pan_by(const Voice& voice, float change, Seconds duration) {
    return detail::tween_by("act::pan_by", detail::pan_of(voice), {change}, duration);
}

}  // namespace puck
