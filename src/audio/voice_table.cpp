#include "audio/voice_table.hpp"

#include "audio/sound_data.hpp"
#include "core/format.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace puck::audio {
namespace {

/// Absorbs the rounding in a sum of ticks, so that a second lasts exactly 60 of them. Far less than one sample.
constexpr double time_tolerance = 1e-8;

/// The owner's offset in view sizes, so the view's edges are at a half. Zero for a voice that has no place.
Vec2 place_in_view(const Owner& owner) {
    if (!owner.is_positional || owner.view_size.x <= 0 || owner.view_size.y <= 0) return {};
    const Vec2 place{owner.offset.x / owner.view_size.x, owner.offset.y / owner.view_size.y};
    return std::isnan(place.x) || std::isnan(place.y) ? Vec2{} : place;
}

}  // namespace

void Ramp::move_to(double new_target, Seconds duration) {
    target = new_target;
    seconds_left = duration.count();
    advance(0);
}

void Ramp::advance(double seconds) {
    if (seconds + time_tolerance >= seconds_left) {
        value = target;
        seconds_left = 0;
        return;
    }
    value += (target - value) * seconds / seconds_left;
    seconds_left -= seconds;
}

bool VoiceState::is_suspended() const {
    // A tune that is dying away is heard though its scene is covered or has ended.
    const bool is_leaving = tune && (is_stopping || presence.target == 0);
    return paused || has_given_way() || (owner.paused && !options.ignores_pause && !is_leaving);
}

bool VoiceState::is_halted() const {
    return is_suspended() || (owner.speed == 0 && !options.ignores_speed && !options.ignores_pause);
}

bool VoiceState::is_paused() const {
    return speed() == 0;
}

double VoiceState::speed() const {
    if (is_suspended()) return 0;
    if (options.ignores_speed) return 1;
    const float pace = owner.speed * owner.time_scale;
    if (pace > 0) return std::min(pace, 1e6f);
    return options.ignores_pause ? 1 : 0;
}

float VoiceState::falloff() const {
    const Vec2 place = place_in_view(owner);
    return std::clamp(1.5f - std::max(std::abs(place.x), std::abs(place.y)), 0.0f, 1.0f);
}

float VoiceState::heard_pan() const {
    return std::clamp(options.pan + place_in_view(owner).x, -1.0f, 1.0f);
}

bool VoiceState::has_run_out() const {
    return !options.loop && position + time_tolerance >= sound.duration().count();
}

float BusState::cutoff() const {
    return low_pass.seconds_left == 0 ? last_cutoff : static_cast<float>(no_low_pass * math::pow(2.0, low_pass.value));
}

formats::FrameRange loop_of(const Sound& sound, const SoundOptions& options) {
    if (!options.loop) return {};
    if (!options.loop_start && !options.loop_end) return detail::SoundAccess::data(sound)->loop;
    const auto frame_at = [&](Seconds time) {
        return std::llround(std::min(time, sound.duration()).count() * sound.rate());
    };
    return {frame_at(options.loop_start.value_or(Seconds{})), frame_at(options.loop_end.value_or(sound.duration()))};
}

}  // namespace puck::audio

namespace puck::detail {
namespace {

void place_voice(audio::VoiceState& voice, double position) {
    const double start = static_cast<double>(voice.loop.start) / voice.sound.rate();
    const double end = static_cast<double>(voice.loop.end) / voice.sound.rate();
    if (voice.options.loop && position + audio::time_tolerance >= end) {
        const double into_loop = std::fmod(position - start + audio::time_tolerance, end - start);
        position = start + std::max(into_loop - audio::time_tolerance, 0.0);
    }
    voice.position = position;
}

/// Ends it without a fade, at the next remove_finished.
void cut_voice(audio::VoiceState& voice) {
    voice.is_stopping = true;
    voice.envelope.move_to(0, {});
}

void fade_voice_out(audio::VoiceState& voice, Seconds fade) {
    // A second stop may hasten the end, but not put it off.
    if (voice.is_stopping && voice.envelope.seconds_left <= fade.count()) return;
    voice.is_stopping = true;
    voice.envelope.move_to(0, fade);
}

/// When the tune that is heard goes, those that were giving way to it must not be heard for longer.
void hasten_dying_tunes(std::span<audio::VoiceState> voices, Seconds fade) {
    for (audio::VoiceState& voice : voices) {
        if (voice.tune && voice.is_stopping) fade_voice_out(voice, fade);
        if (voice.presence.target == 0 && voice.presence.seconds_left > fade.count()) voice.presence.move_to(0, fade);
    }
}

bool matters_less(const audio::VoiceState& a, const audio::VoiceState& b, std::uint64_t newcomer) {
    // A newcomer answers what the player just did. Of the others, the least is lost with the one nearest its end.
    const auto importance = [newcomer](const audio::VoiceState& voice) {
        const bool goes_on = voice.options.loop && !voice.is_stopping && voice.presence.target > 0;
        const double unplayed = (voice.sound.duration().count() - voice.position) / voice.options.pitch;
        const double left = voice.is_stopping ? voice.envelope.seconds_left : (goes_on ? 0 : unplayed);
        return std::tuple{voice.can_be_heard(),
                          voice.options.bus == AudioBus::music,
                          voice.options.priority,
                          voice.falloff(),
                          goes_on,
                          voice.id == newcomer,
                          left};
    };
    return importance(a) < importance(b);
}

/// These are only out of turn: the view may yet come nearer to a loop that has a place, and a tune's scene come back.
bool waits_for_room(const audio::VoiceState& voice) {
    return voice.tune || (voice.options.loop && voice.options.positional);
}

void crowd_out(audio::VoiceState& voice) {
    voice.is_mixed = false;
    if (!waits_for_room(voice)) cut_voice(voice);
}

/// Pending voices past the limit would end with the tick anyway, so they go before those that are paused or far.
void drop_least_important(std::vector<audio::VoiceState>& voices, int limit) {
    const auto competes = [](const audio::VoiceState& voice) {
        return voice.is_pending && !waits_for_room(voice) && voice.can_be_heard();
    };
    const bool are_too_many = std::ranges::count_if(voices, competes) > limit;
    voices.erase(std::ranges::min_element(voices, [&](const audio::VoiceState& a, const audio::VoiceState& b) {
        return are_too_many && competes(a) != competes(b) ? competes(a) : matters_less(a, b, voices.back().id);
    }));
}

}  // namespace

audio::VoiceState* AudioAccess::find(const Voice& voice) {
    const std::shared_ptr<VoiceTable> table = voice.voices_.lock();
    return table ? table->find(voice.id_) : nullptr;
}

std::uint64_t VoiceTable::add(const Sound& sound, const SoundOptions& options, std::uint64_t owner, bool is_pending) {
    audio::VoiceState voice{
        .id = ++last_id_,
        .sound = sound,
        .version = SoundAccess::data(sound).get(),
        .options = options,
        .loop = audio::loop_of(sound, options),
        .owner = {.id = owner, .is_positional = options.positional, .is_outlived = options.outlives_node},
        .volume = {options.volume, options.volume},
        .envelope = {0, 0},
        .is_pending = is_pending};
    voice.envelope.move_to(1, options.fade_in);
    place_voice(voice, options.start.count());
    if (voice.has_run_out()) return last_id_;
    voices_.push_back(std::move(voice));
    if (!is_pending) enforce_limits();
    if (std::ssize(voices_) > audio::max_kept_voices) drop_least_important(voices_, limit_);
    return last_id_;
}

audio::VoiceState* VoiceTable::find(std::uint64_t id) {
    const auto found = std::ranges::lower_bound(voices_, id, {}, &audio::VoiceState::id);
    return found != voices_.end() && found->id == id ? &*found : nullptr;
}

void VoiceTable::stop(audio::VoiceState& voice, Seconds fade) {
    // It is silent already, and its fade would be heard long afterwards.
    if (voice.is_suspended()) fade = {};
    if (voice.is_leading_tune()) {
        voice.presence.move_to(voice.presence.value, {});  // or it would swell while it fades
        hasten_dying_tunes(voices_, fade);
    }
    fade_voice_out(voice, fade);
    remove_finished();
}

void VoiceTable::stop(AudioBus bus) {
    std::erase_if(
        voices_, [bus](const audio::VoiceState& voice) { return bus == AudioBus::master || voice.options.bus == bus; });
}

void VoiceTable::seek(audio::VoiceState& voice, Seconds position) {
    place_voice(voice, position.count());
    ++voice.seek_count;
    voice.age = 0;
    remove_finished();
}

void VoiceTable::hear_tune(const audio::VoiceState* heard, Seconds transition, Seconds fade) {
    const Seconds cross_fade = std::max(transition, fade);
    audio::Ramp* rising = nullptr;
    bool crosses = false;
    const bool is_held = heard != nullptr && heard->is_leading_tune() && heard->is_suspended();
    for (audio::VoiceState& voice : voices_) {
        if (!voice.tune) continue;
        if (&voice == heard) {
            rising = &voice.presence;
            continue;
        }
        if (is_held && voice.is_stopping && voice.owner.id == heard->owner.id) cut_voice(voice);
        if (voice.is_leading_tune()) hasten_dying_tunes(voices_, cross_fade);
        // One that has been stopped has a fade of its own.
        if (voice.presence.target != 0 && !voice.is_stopping)
            voice.presence.move_to(0, voice.is_paused() ? Seconds{} : cross_fade);
        crosses = crosses || !voice.is_paused();
    }
    // Out of silence, a tune that returns comes in with the picture, and a new one as it asks.
    if (rising != nullptr && (rising->target == 0 || rising->value == 0))
        rising->move_to(1, crosses ? cross_fade : (rising->target == 0 ? transition : fade));
    remove_finished();
}

void VoiceTable::release_orphans() {
    for (audio::VoiceState& voice : voices_) {
        if (!std::exchange(voice.owner.ended, false)) continue;
        voice.is_orphan = true;
        if (voice.tune) continue;  // it gives way to the next
        // No one is left to resume a halted one.
        if (voice.is_halted()) {
            cut_voice(voice);
        } else if (!voice.options.outlives_node) {
            fade_voice_out(voice, voice.options.fade_out);
        }
    }
    remove_finished();
}

void VoiceTable::choose_mixed() {
    for (audio::VoiceState& voice : voices_)
        voice.is_pending = false;
    enforce_limits();
}

void VoiceTable::advance_fades(Seconds dt) {
    for (audio::VoiceState& voice : voices_) {
        const double seconds = dt.count() * voice.speed();
        voice.volume.advance(seconds);
        voice.envelope.advance(seconds);
        voice.presence.advance(dt.count());
    }
    for (audio::BusState& state : buses_)
        state.low_pass.advance(dt.count());
    advance_ducking(dt);
}

void VoiceTable::advance_ducking(Seconds dt) {
    constexpr Seconds time_to_fall = 100ms;
    constexpr Seconds time_to_rise = 500ms;
    double wanted = 1;
    for (const audio::VoiceState& voice : voices_) {
        const double level = voice.options.ducks_music_to;
        if (level < wanted && voice.is_mixed && heard_gain(voice) > 0) wanted = level;
    }
    ducking_ = std::clamp(wanted, ducking_ - dt / time_to_fall, ducking_ + dt / time_to_rise);
}

void VoiceTable::advance_positions(Seconds dt) {
    for (audio::VoiceState& voice : voices_) {
        place_voice(voice, voice.position + dt.count() * voice.rate());
        voice.age += dt.count();
    }
}

void VoiceTable::catch_up(Seconds lost, Seconds in_ticks, bool jumps) {
    constexpr double most_ticks_in_a_frame = 0.1 + audio::time_tolerance;  // in seconds
    for (audio::VoiceState& voice : voices_) {
        if (voice.age == 0 || voice.is_paused()) continue;
        const Seconds heard = voice.age <= most_ticks_in_a_frame ? lost - in_ticks : lost;
        place_voice(voice, voice.position + heard.count() * voice.rate());
        if (jumps && heard > Seconds{}) ++voice.seek_count;
    }
}

audio::BusState& VoiceTable::bus(AudioBus which) {
    const auto index = static_cast<std::size_t>(which);
    if (index >= buses_.size()) fail("Audio: {} is not an AudioBus", static_cast<int>(which));
    return buses_[index];
}

float VoiceTable::heard_gain(const audio::VoiceState& voice) {
    double gain = voice.volume.value * voice.envelope.value * voice.presence.value * voice.falloff() *
                  bus_gain(voice.options.bus);
    if (voice.options.bus == AudioBus::music && voice.options.ducks_music_to == 1) gain *= ducking_;
    return static_cast<float>(std::min<double>(gain, audio::max_gain));
}

double VoiceTable::bus_gain(AudioBus which) {
    return bus(AudioBus::master).gain() * (which == AudioBus::master ? 1 : bus(which).gain());
}

void VoiceTable::set_limit(int limit) {
    limit_ = limit;
    enforce_limits();
}

void VoiceTable::remove_finished() {
    std::erase_if(voices_, [](const audio::VoiceState& voice) { return voice.has_run_out() || voice.has_faded_out(); });
}

void VoiceTable::follow_reloads() {
    for (audio::VoiceState& voice : voices_) {
        const void* const version = SoundAccess::data(voice.sound).get();
        if (std::exchange(voice.version, version) == version) continue;
        voice.loop = audio::loop_of(voice.sound, voice.options);
        // The loop points that the game gave may lie beyond its new end.
        if (voice.options.loop && voice.loop.empty()) voice.loop = SoundAccess::data(voice.sound)->loop;
        place_voice(voice, voice.position);
        ++voice.seek_count;
    }
    remove_finished();
}

// Gives the voices that can be heard their places in the order in which they started, so of equals the oldest loses.
void VoiceTable::enforce_limits() {
    std::array<audio::VoiceState*, audio::max_voice_limit + 1> places{};
    auto* end = places.data();
    const auto drop = [&end](audio::VoiceState** loser) {
        crowd_out(**loser);
        end = std::copy(loser + 1, end, loser);
    };
    for (audio::VoiceState& voice : voices_) {
        voice.is_mixed = !voice.is_pending && voice.can_be_heard();
        if (!voice.is_mixed) continue;
        *end++ = &voice;
        while (voice.options.max_voices > 0) {
            audio::VoiceState** farthest = nullptr;
            int count = 0;
            for (auto* other = places.data(); other != end; ++other) {
                if ((*other)->sound != voice.sound) continue;
                if (++count == 1 || (*other)->falloff() < (*farthest)->falloff()) farthest = other;
            }
            if (count <= voice.options.max_voices) break;
            drop(farthest);
        }
        if (end - places.data() > limit_)
            drop(
                std::min_element(places.data(), end, [&](auto* a, auto* b) { return matters_less(*a, *b, voice.id); }));
    }
    remove_finished();
}

}  // namespace puck::detail
