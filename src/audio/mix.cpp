#include "audio/mix.hpp"

#include "audio/voice_table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace puck::audio {
namespace {

/// In samples.
constexpr std::size_t mix_block_size = std::size_t{2} * 2048;

}  // namespace

int Mix::State::running_count() const {
    return static_cast<int>(std::ranges::count(channels, false, &Channel::is_paused) +
                            std::ranges::count_if(buses, &BusEffects::is_ringing));
}

void Mix::apply(std::span<const Cue> cues) {
    for (const Cue& cue : cues)
        apply(cue);

    // While a device stands still, nothing dies away.
    auto excess = std::ranges::count(state_.channels, 0u, &Channel::voice) - std::ptrdiff_t{2} * max_voice_limit;
    std::erase_if(state_.channels, [&excess](const Channel& channel) {
        return (channel.voice() == 0 && excess-- > 0) || channel.has_ended();
    });
}

void Mix::apply(const Cue& cue) {
    std::vector<Channel>& channels = state_.channels;
    if (cue.kind == Cue::Kind::start) {
        channels.emplace_back(cue, rate_);
        return;
    }
    if (cue.kind == Cue::Kind::effects) {
        BusEffects& effects = state_.effects_of(cue.bus);
        const bool is_heard = effects.is_ringing() || std::ranges::any_of(channels, [&](const Channel& other) {
                                  return !other.is_paused() && (cue.bus == AudioBus::master || other.bus() == cue.bus);
                              });
        effects.change(cue.bus_settings, is_heard ? cue.glide : Seconds{});
        return;
    }
    const auto channel = std::ranges::find(channels, cue.voice, &Channel::voice);
    if (channel == channels.end()) return;

    if (cue.kind == Cue::Kind::stop) {
        channel->fade_out(declick_time);
    } else if (cue.kind == Cue::Kind::finish) {
        channel->finish();
    } else if (cue.settings.paused && !channel->is_paused()) {
        // It keeps its place, and a copy dies away.
        Channel tail = *channel;
        tail.fade_out(declick_time);
        channel->change(cue.settings, cue.glide);
        channels.push_back(std::move(tail));
    } else {
        channel->change(cue.settings, cue.glide);
    }
}

void Mix::stop_all() {
    for (Channel& channel : state_.channels)
        channel.fade_out(declick_time);
    for (BusEffects& effects : state_.buses)
        effects.silence_echoes();
}

void Mix::rise_from_silence() {
    for (Channel& channel : state_.channels)
        channel.rise_from_silence();
}

void Mix::render(std::span<float> samples) {
    for (std::size_t at = 0; at < samples.size(); at += mix_block_size) {
        run(state_, samples.subspan(at, std::min(mix_block_size, samples.size() - at)));
        for (const Channel& channel : state_.channels)
            channel.forget_played();
    }
}

std::span<float> Mix::preview(std::span<float> samples, Seconds least, Seconds budget) {
    const Seconds block_time{static_cast<double>(mix_block_size) / 2 / rate_};
    State copy = state_;
    for (std::size_t at = 0; at < samples.size(); at += mix_block_size) {
        if (least <= Seconds{} && budget <= Seconds{}) return samples.first(at);
        least -= block_time;
        budget -= block_time * copy.running_count();
        run(copy, samples.subspan(at, std::min(mix_block_size, samples.size() - at)));
    }
    return samples;
}

void Mix::run(State& state, std::span<float> block) {
    sum_.assign(block.size() + 2 * state.limiter.look_ahead(), 0);
    const std::size_t frames = block.size() / 2;
    for (const Channel& channel : state.channels) {
        if (channel.bus() == AudioBus::master || !state.effects_of(channel.bus()).is_in_use())
            channel.add_to(sum_, scratch_);
    }
    for (const AudioBus bus : {AudioBus::effects, AudioBus::music}) {
        if (!state.effects_of(bus).is_in_use()) continue;
        bus_sum_.assign(sum_.size(), 0);
        for (const Channel& channel : state.channels) {
            if (channel.bus() == bus) channel.add_to(bus_sum_, scratch_);
        }
        state.effects_of(bus).run(bus_sum_, frames);
        std::ranges::transform(sum_, bus_sum_, sum_.begin(), std::plus{});
    }
    if (BusEffects& master = state.effects_of(AudioBus::master); master.is_in_use()) master.run(sum_, frames);
    for (Channel& channel : state.channels)
        channel.advance(frames);
    state.limiter.run(sum_, block);
    std::erase_if(state.channels, [](const Channel& channel) { return channel.has_ended(); });
    if (state.running_count() == 0) state.limiter.reset();
}

}  // namespace puck::audio
