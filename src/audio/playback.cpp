#include "audio/playback.hpp"

#include "core/format.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::audio {
namespace {

/// The cost of a voice grows with its rate.
constexpr double max_heard_rate = 8;

ChannelSettings settings_of(detail::VoiceTable& voices, const VoiceState& voice) {
    if (voice.is_paused()) return {.paused = true};
    return {.gain = voices.heard_gain(voice),
            .rate = static_cast<float>(std::min(voice.rate(), max_heard_rate)),
            .pan = voice.heard_pan()};
}

}  // namespace

void Playback::follow(detail::VoiceTable& voices, Seconds dt, Seconds lateness) {
    const Seconds glide = std::clamp<Seconds>(dt, declick_time, 100ms);
    for (std::size_t index = 0; index < told_buses_.size(); ++index) {
        const auto which = static_cast<AudioBus>(index);
        const BusState& bus = voices.bus(which);
        if (!bus.has_effects && !told_buses_[index]) continue;
        tell_bus(index, {bus.cutoff(), bus.reverb, voices.bus_gain(which) == 0}, glide);
    }
    for (Told& told : told_) {
        const std::string* fault = told.source.fault();
        if (fault != nullptr && !std::exchange(told.has_warned, true)) warn("{}", *fault);
    }
    std::erase_if(told_, [&](const Told& told) {
        const VoiceState* voice = voices.find(told.voice);
        // A paused one keeps its channel, so that it resumes at the very sample.
        if (voice != nullptr && voice->seek_count == told.seek_count && (voice->is_mixed || voice->is_paused()))
            return false;
        cues_.push_back({Cue::Kind::stop, told.voice});
        return true;
    });
    for (const VoiceState& voice : voices.all()) {
        if (const auto told = std::ranges::find(told_, voice.id, &Told::voice); told != told_.end()) {
            change(*told, settings_of(voices, voice), glide);
        } else if (voice.is_mixed && !voice.is_paused()) {
            start(voice, settings_of(voices, voice), glide, lateness);
        }
    }
}

void Playback::note_endings(detail::VoiceTable& voices) {
    std::erase_if(told_, [&](const Told& told) {
        const VoiceState* voice = voices.find(told.voice);
        if (voice == nullptr || !voice->has_run_out()) return false;
        cues_.push_back({Cue::Kind::finish, told.voice});
        return true;
    });
}

void Playback::pause_all() {
    for (Told& told : told_)
        change(told, {.paused = true}, {});
    silence_buses();
}

void Playback::stop_all() {
    for (const Told& told : told_)
        cues_.push_back({Cue::Kind::stop, told.voice});
    told_.clear();
    silence_buses();
}

void Playback::silence_buses() {
    for (std::size_t index = 0; index < told_buses_.size(); ++index) {
        if (const auto told = told_buses_[index]) tell_bus(index, {told->cutoff, told->reverb, true}, declick_time);
    }
}

void Playback::tell_bus(std::size_t index, const BusSettings& settings, Seconds glide) {
    if (std::exchange(told_buses_[index], settings) == settings) return;
    cues_.push_back(
        {.kind = Cue::Kind::effects, .glide = glide, .bus = static_cast<AudioBus>(index), .bus_settings = settings});
}

void Playback::start(const VoiceState& voice, ChannelSettings settings, Seconds glide, Seconds lateness) {
    const Sound& sound = voice.sound;
    const double played = voice.position - voice.options.start.count();
    const bool is_young = !voice.options.loop && played > 0 && played < lateness.count() * voice.rate();
    const double position = is_young ? voice.options.start.count() : voice.position;
    const auto frame = std::min<std::int64_t>(std::llround(position * sound.rate()), sound.frame_count() - 1);
    // A sound's own start is kept as sharp as it is, unless a loop has come round to it unheard.
    const bool is_cut = frame > 0 || voice.seek_count > 0 || (voice.options.loop && voice.age > 0);
    const Seconds rise = voice.options.fade_in > Seconds{} || voice.presence.value < 1 ? glide
                         : is_cut                                                      ? declick_time
                                                                                       : Seconds{};
    const Source source{sound, voice.loop, frame};
    told_.push_back({voice.id, voice.seek_count, settings, source});
    cues_.push_back({Cue::Kind::start, voice.id, settings, rise, source, frame, voice.options.bus});
}

void Playback::change(Told& told, ChannelSettings settings, Seconds glide) {
    if (std::exchange(told.settings, settings) != settings)
        cues_.push_back({Cue::Kind::change, told.voice, settings, glide});
}

}  // namespace puck::audio
