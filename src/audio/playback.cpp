#include "audio/playback.hpp"

#include "audio/sound_data.hpp"
#include "core/format.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::audio {
namespace {

/// A device lags the ticks, most of all when they come in a burst, so a sound that has run out may finish.
constexpr Seconds ending_grace = 250ms;
/// Cutting a wave clicks, so a stopped source first glides to silence, which takes the device one period.
constexpr Seconds stopping_grace = 50ms;
/// Faster than this, a stream would drain its queue between two feeds.
constexpr double max_heard_rate = 8;

SourceSettings settings_of(detail::VoiceTable& voices, const VoiceState& voice) {
    return {.gain = voices.heard_gain(voice),
            .rate = voice.is_paused() ? 1 : static_cast<float>(std::min(voice.rate(), max_heard_rate)),
            .pan = voice.heard_pan(),
            .paused = voice.is_paused()};
}

}  // namespace

Playback::Playback(std::unique_ptr<Device> device) : device_{std::move(device)} {
    if (!device_->is_loopback()) feeder_ = std::thread{&Playback::feed_until_closed, this};
}

Playback::~Playback() {
    if (feeder_.joinable()) {
        {
            const std::scoped_lock lock{mutex_};
            is_closing_ = true;
        }
        wake_feeder_.notify_one();
        feeder_.join();
    }
    const Device::Scope scope{*device_};
    channels_.clear();
    spare_sources_.clear();
    buffers_.clear();
}

void Playback::follow(detail::VoiceTable& voices, Seconds dt) {
    std::unique_lock lock{mutex_};
    const Device::Scope scope{*device_};

    for (Channel& channel : channels_) {
        if (channel.voice == 0) continue;
        const VoiceState* voice = voices.find(channel.voice);
        if (voice != nullptr && voice->seek_count == channel.seek_count) {
            channel.source->change(settings_of(voices, *voice));
            continue;
        }
        SourceSettings silent = channel.source->settings();
        silent.gain = 0;
        channel.source->change(silent);
        release(channel, stopping_grace);
    }
    retire_channels(dt);

    for (const VoiceState& voice : voices.all()) {
        if (!voice.is_paused() && std::ranges::find(channels_, voice.id, &Channel::voice) == channels_.end()) {
            start(voice, settings_of(voices, voice));
        }
    }
    std::erase_if(buffers_, [](const auto& entry) { return entry.first.expired(); });

    const std::vector<std::string> faults = std::exchange(faults_, {});
    lock.unlock();
    for (const std::string& fault : faults)
        warn("{}", fault);
}

void Playback::note_endings(detail::VoiceTable& voices) {
    const std::scoped_lock lock{mutex_};
    for (Channel& channel : channels_) {
        const VoiceState* voice = voices.find(channel.voice);
        if (voice != nullptr && voice->has_run_out()) release(channel, ending_grace);
    }
}

void Playback::stop_all() {
    const std::scoped_lock lock{mutex_};
    const Device::Scope scope{*device_};
    for (Channel& channel : channels_)
        release(channel, {});
    retire_channels({});
}

void Playback::render(std::span<float> samples) {
    constexpr std::size_t block_size = std::size_t{2} * 2048;
    const Device::Scope scope{*device_};
    for (std::size_t at = 0; at < samples.size(); at += block_size) {
        while (feed_streams()) {
        }
        device_->render(samples.subspan(at, std::min(block_size, samples.size() - at)));
    }
}

void Playback::start(const VoiceState& voice, SourceSettings settings) {
    if (spare_sources_.empty()) spare_sources_.push_back(std::make_unique<Source>());
    channels_.push_back({std::move(spare_sources_.back()), voice.sound, voice.id, voice.seek_count});
    spare_sources_.pop_back();

    Source& source = *channels_.back().source;
    const Sound& sound = voice.sound;
    const auto frame = std::min<std::int64_t>(std::llround(voice.position * sound.rate()), sound.frame_count() - 1);
    if (!sound.is_streamed()) {
        source.start(buffer_of(sound), frame, voice.options.loop, settings);
        return;
    }
    try {
        source.start(std::make_unique<Stream>(sound, frame, voice.options.loop), settings);
    } catch (const Error& error) {
        faults_.emplace_back(error.what());
    }
    wake_feeder_.notify_one();
}

void Playback::release(Channel& channel, Seconds grace) {
    channel.voice = 0;
    channel.grace = device_->is_loopback() ? Seconds{} : grace;
}

void Playback::retire_channels(Seconds dt) {
    auto dying = std::ranges::count(channels_, 0u, &Channel::voice);
    for (Channel& channel : channels_) {
        if (channel.voice != 0) continue;
        if (channel.grace <= Seconds{} || dying > max_voice_limit || channel.source->has_finished()) {
            channel.source->stop();
            spare_sources_.push_back(std::move(channel.source));
            --dying;
        }
        channel.grace -= dt;
    }
    std::erase_if(channels_, [](const Channel& channel) { return !channel.source; });
}

const Buffer& Playback::buffer_of(const Sound& sound) {
    const auto& data = detail::SoundAccess::data(sound);
    const auto [entry, is_new] = buffers_.try_emplace(data);
    if (is_new) entry->second.fill(data->samples, data->channels, data->rate);
    return entry->second;
}

/// Gives each stream at most one buffer, and returns whether any took one.
bool Playback::feed_streams() {
    bool any_fed = false;
    for (Channel& channel : channels_) {
        try {
            any_fed |= channel.source->feed();
        } catch (const std::exception& error) {
            faults_.emplace_back(error.what());
        }
    }
    return any_fed;
}

void Playback::feed_until_closed() {
    const Device::Scope scope{*device_};
    const auto is_streaming = [](const Channel& channel) { return channel.sound.is_streamed(); };
    std::unique_lock lock{mutex_};
    while (!is_closing_) {
        if (std::ranges::none_of(channels_, is_streaming)) {
            wake_feeder_.wait(lock);
        } else {
            // It rests even when there is more to do, so that a tick never waits long for the lock.
            wake_feeder_.wait_for(lock, feed_streams() ? 2ms : 30ms);
        }
    }
}

}  // namespace puck::audio
