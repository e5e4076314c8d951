#include "audio/bus_effects.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace puck::audio {
namespace {

/// In seconds. They share no small ratio, so that no pitch rings out.
constexpr std::array line_times{0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0599,
                                0.0677, 0.0731, 0.0047, 0.0053, 0.0127, 0.0113};

/// Arithmetic on subnormal numbers is many times slower.
float flushed(float sample) {
    return std::abs(sample) < 1e-20f ? 0 : sample;
}

}  // namespace

void BusEffects::Glide::start(float new_target, std::size_t frames) {
    target = new_target;
    frames_left = frames;
    if (frames == 0) value = target;
}

float BusEffects::Glide::next() {
    if (frames_left == 0) return value;
    value = frames_left == 1 ? target : value + (target - value) / static_cast<float>(frames_left);
    --frames_left;
    return value;
}

std::size_t BusEffects::frames_in(double seconds) const {
    return static_cast<std::size_t>(std::lround(seconds * rate_));
}

void BusEffects::change(const BusSettings& settings, Seconds glide) {
    constexpr double highest_part_of_rate = 0.45;
    constexpr double damping_hertz = 6000;
    const std::size_t frames = frames_in(glide.count());
    const double part_of_rate = std::min(double{settings.cutoff} / rate_, highest_part_of_rate);
    if (settings.cutoff < no_low_pass) {
        const auto tuning = static_cast<float>(math::tan(std::numbers::pi * part_of_rate));
        now_.tuning.start(tuning, now_.filtered.is_zero() ? 0 : frames);
    }
    if (now_.filtered.is_zero()) now_.band = now_.low = {};
    now_.filtered.start(settings.cutoff < no_low_pass ? 1 : 0, frames);
    now_.send.start(settings.is_silent ? 0 : settings.reverb.amount, frames);
    now_.echoes.start(settings.is_silent ? 0 : 1, lines_[0].empty() ? 0 : frames);

    const double decay = settings.reverb.decay.count();
    double kept_energy = 0;
    for (std::size_t line = 0; line < echo_count; ++line) {
        const double kept = math::pow(0.001, line_times[line] / decay);
        kept_energy += kept * kept / echo_count;
        feedback_[line] = static_cast<float>(kept / std::sqrt(double{echo_count}));
    }
    input_gain_ = static_cast<float>(std::sqrt(1 - kept_energy) / 2);
    damping_ = static_cast<float>(math::exp(-2 * std::numbers::pi * damping_hertz / rate_));
    if (!now_.send.is_zero() && lines_[0].empty()) make_lines();
    if (now_.echoes.is_zero()) lines_ = {};
    // By then the echoes are 90 dB down, and the lowest filter has settled.
    ring_frames_ = frames_in(0.25 + (lines_[0].empty() ? 0 : 1.5 * decay));
}

void BusEffects::silence_echoes() {
    now_.send.start(0, frames_in(declick_time.count()));
    now_.echoes.start(0, frames_in(declick_time.count()));
}

void BusEffects::make_lines() {
    for (std::size_t line = 0; line < line_count; ++line)
        lines_[line].assign(frames_in(line_times[line]) + 1, 0);
    now_.damped = {};
    now_.places = {};
}

bool BusEffects::is_in_use() const {
    return !now_.filtered.is_zero() || !lines_[0].empty();
}

void BusEffects::run(std::span<float> stereo, std::size_t frames) {
    run_frames(stereo.first(2 * frames), now_, true);
    Running ahead = now_;
    run_frames(stereo.subspan(2 * frames), ahead, false);
    if (now_.send.is_zero() && (now_.echoes.is_zero() || now_.frames_to_ring == 0)) lines_ = {};
}

void BusEffects::run_frames(std::span<float> stereo, Running& running, bool writes) {
    const bool has_reverb = !lines_[0].empty();
    const bool has_filter = !running.filtered.is_zero();
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
        Frame frame{stereo[at], stereo[at + 1]};
        // Once nothing is sent to a reverb, the count is for its last echoes.
        if (frame != Frame{} && (!has_reverb || !running.send.is_zero())) running.frames_to_ring = ring_frames_;
        if (running.frames_to_ring > 0) --running.frames_to_ring;
        if (has_reverb) frame = echo(frame, running, writes);
        if (has_filter) frame = filter(frame, running);
        stereo[at] = frame[0];
        stereo[at + 1] = frame[1];
    }
}

BusEffects::Frame BusEffects::echo(Frame input, Running& running, bool writes) {
    constexpr float diffusion = 0.6f;
    const auto oldest = [&](std::size_t line) { return lines_[line][running.places[line]]; };
    const auto push = [&](std::size_t line, float sample) {
        std::size_t& place = running.places[line];
        if (writes) lines_[line][place] = flushed(sample);
        if (++place == lines_[line].size()) place = 0;
    };

    // Even lines are the left side's.
    const float send = running.send.next() * input_gain_;
    Frame diffused{input[0] * send, input[1] * send};
    for (std::size_t line = echo_count; line < line_count; ++line) {
        const float delayed = oldest(line);
        const float fed = diffused[line % 2] + diffusion * delayed;
        diffused[line % 2] = delayed - diffusion * fed;
        push(line, fed);
    }

    const float heard = running.echoes.next();
    std::array<float, echo_count> mixed{};
    for (std::size_t line = 0; line < echo_count; ++line) {
        const float delayed = oldest(line);
        input[line % 2] += (line % 4 < 2 ? heard : -heard) * delayed;
        running.damped[line] = flushed(delayed + (running.damped[line] - delayed) * damping_);
        mixed[line] = running.damped[line] * feedback_[line];
    }
    // Hadamard's matrix gives each line an equal part of every other.
    for (std::size_t stride = 1; stride < echo_count; stride *= 2) {
        for (std::size_t line = 0; line < echo_count; ++line) {
            if ((line & stride) != 0) continue;
            const float other = mixed[line + stride];
            mixed[line + stride] = mixed[line] - other;
            mixed[line] += other;
        }
    }
    for (std::size_t line = 0; line < echo_count; ++line)
        push(line, mixed[line] + diffused[line % 2]);
    return input;
}

BusEffects::Frame BusEffects::filter(Frame input, Running& running) {
    const float tuning = running.tuning.next();
    const float part = running.filtered.next();
    const float gain = 1 / (1 + tuning * (tuning + std::numbers::sqrt2_v<float>));
    for (std::size_t side = 0; side < 2; ++side) {
        const float band = gain * (running.band[side] + tuning * (input[side] - running.low[side]));
        const float low = running.low[side] + tuning * band;
        running.band[side] = flushed(2 * band - running.band[side]);
        running.low[side] = flushed(2 * low - running.low[side]);
        input[side] = input[side] * (1 - part) + low * part;
    }
    return input;
}

}  // namespace puck::audio
