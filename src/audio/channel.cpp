#include "audio/channel.hpp"

#include <puck/core/angle.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::audio {
namespace {

/// Left and right. In the middle each is 4.5 dB down: halfway between the laws that keep the sum and the power.
std::array<float, 2> panned(float gain, float pan) {
    if (std::abs(pan) >= 1) return {pan < 0 ? gain : 0, pan < 0 ? 0 : gain};
    const Angle angle = Angle::from_degrees(90 * pan);
    const float shared = 0.5f + 0.095662f * cos(angle);
    return {gain * (shared - sin(angle) / 2), gain * (shared + sin(angle) / 2)};
}

std::size_t frames_in(Seconds time, int rate) {
    return static_cast<std::size_t>(std::lround(time.count() * rate));
}

}  // namespace

Channel::Channel(const Cue& start, int output_rate)
    : voice_{start.voice}, bus_{start.bus}, source_{start.source}, output_rate_{output_rate},
      cursor_{start.first_frame} {
    change(start.settings, start.glide);
}

bool Channel::has_ended() const {
    if (is_fading_out_ && (glide_frames_ == 0 || paused_)) return true;
    return !source_.loops() && cursor_.frame >= end_frame();
}

void Channel::change(ChannelSettings settings, Seconds glide) {
    const bool was_paused = std::exchange(paused_, settings.paused);
    if (paused_) {
        glide_to({}, {});
        return;
    }
    resampler_ = Resampler{double{settings.rate} * source_.sound().rate / output_rate_};
    // Stereo channels rest in their speakers. Panning moves the far one across to join the near one.
    const Gains gains = source_.sound().channels == 1 ? Gains{panned(settings.gain, settings.pan)}
                                                      : Gains{panned(settings.gain, 2 * settings.pan - 1),
                                                              panned(settings.gain, 2 * settings.pan + 1)};
    if (gains != target_) glide_to(gains, was_paused ? declick_time : glide);
}

void Channel::fade_out(Seconds time) {
    voice_ = 0;
    is_fading_out_ = true;
    glide_to({}, time);
}

void Channel::rise_from_silence() {
    gains_ = {};
    glide_to(target_, declick_time);
}

void Channel::finish() {
    constexpr Seconds longest_lag = 250ms;
    voice_ = 0;
    if (paused_ || resampler_.after(cursor_, frames_in(longest_lag, output_rate_)).frame < end_frame()) {
        fade_out(longest_lag);
    }
}

void Channel::add_to(std::span<float> sum, Scratch& scratch) const {
    if (gains_ == Gains{} && target_ == Gains{}) return;
    std::size_t frames = sum.size() / 2;
    if (!source_.loops()) frames = resampler_.frames_until(cursor_, end_frame(), frames);
    if (is_fading_out_) frames = std::min(frames, glide_frames_);
    scratch.input.resize(resampler_.input_size(cursor_, frames));
    scratch.resampled.resize(frames);

    const std::size_t gliding = std::min(frames, glide_frames_);
    for (int channel = 0; channel < source_.sound().channels; ++channel) {
        source_.read(channel, cursor_.frame - resampler_.reach(), scratch.input);
        resampler_.run(cursor_, scratch.input, scratch.resampled);

        const float* samples = scratch.resampled.data();
        const auto [left, right] = target_[channel];
        for (std::size_t i = 0; i < gliding; ++i) {
            const float rest = static_cast<float>(glide_frames_ - 1 - i) / static_cast<float>(glide_frames_);
            sum[2 * i] += samples[i] * (left + (gains_[channel][0] - left) * rest);
            sum[2 * i + 1] += samples[i] * (right + (gains_[channel][1] - right) * rest);
        }
        for (std::size_t i = gliding; i < frames; ++i) {
            sum[2 * i] += samples[i] * left;
            sum[2 * i + 1] += samples[i] * right;
        }
    }
}

void Channel::advance(std::size_t frames) {
    if (paused_) return;
    cursor_ = resampler_.after(cursor_, frames);
    if (frames >= glide_frames_) {
        glide_to(target_, {});
        return;
    }
    const float rest = static_cast<float>(glide_frames_ - frames) / static_cast<float>(glide_frames_);
    for (std::size_t channel = 0; channel < 2; ++channel) {
        for (std::size_t speaker = 0; speaker < 2; ++speaker) {
            const float target = target_[channel][speaker];
            gains_[channel][speaker] = target + (gains_[channel][speaker] - target) * rest;
        }
    }
    glide_frames_ -= frames;
}

void Channel::glide_to(const Gains& gains, Seconds time) {
    target_ = gains;
    glide_frames_ = frames_in(time, output_rate_);
    if (glide_frames_ == 0) gains_ = target_;
}

std::int64_t Channel::end_frame() const {
    return source_.sound().frames + resampler_.reach();
}

}  // namespace puck::audio
