#include "particles/curve.hpp"

#include <algorithm>

namespace puck::particles {
namespace {

using Keys = std::vector<Keyframe<float>>;

/// Each ramp costs every particle three operations a frame, so longer lists are sampled at this many even steps.
constexpr std::size_t most_ramps = 128;
constexpr int lines_per_spline_piece = 8;
/// A ramp this short is a step.
constexpr float shortest_ramp = 1e-6f;

/// Straight lines along a Catmull-Rom spline through the keyframes.
Keys along_spline(const Keys& keys) {
    const auto slope_at = [&](std::size_t index) {
        const Keyframe<float> before = keys[index == 0 ? 0 : index - 1];
        const Keyframe<float> after = keys[std::min(index + 1, keys.size() - 1)];
        return (after.value - before.value) / std::max(after.time - before.time, shortest_ramp);
    };
    Keys lines{keys.front()};
    for (std::size_t index = 1; index < keys.size(); ++index) {
        const Keyframe<float> from = keys[index - 1];
        const float span = keys[index].time - from.time;
        const float rise = keys[index].value - from.value;
        const float leaving = slope_at(index - 1) * span;
        const float arriving = slope_at(index) * span;
        for (int line = 1; line < lines_per_spline_piece; ++line) {
            const float t = static_cast<float>(line) / lines_per_spline_piece;
            const float bend = t * (1 - t) * ((1 - t) * (leaving - rise) + t * (rise - arriving));
            lines.push_back({from.time + span * t, from.value + rise * t + bend});
        }
        lines.push_back(keys[index]);
    }
    return lines;
}

Keys evenly_sampled(const Keys& keys) {
    Keys samples;
    for (std::size_t index = 0; index <= most_ramps; ++index) {
        const float time = static_cast<float>(index) / most_ramps * std::min(keys.back().time, 1.0f);
        const auto next = std::ranges::upper_bound(keys, time, {}, &Keyframe<float>::time);
        const Keyframe<float> from = next == keys.begin() ? *next : *(next - 1);
        const Keyframe<float> to = next == keys.end() ? from : *next;
        const float share = saturated((time - from.time) / std::max(to.time - from.time, shortest_ramp));
        samples.push_back({time, from.value + (to.value - from.value) * share});
    }
    return samples;
}

void roll_lanes(Varied<float> value, const Seeds& seed, Dice dice, Lanes& PUCK_RESTRICT out) {
    if (value.spread == 0) {
        out.fill(value.mean);
        return;
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        out[lane] = roll(value, seed[lane], dice);
    }
}

}  // namespace

template <class T, class ToNumber>
void Curve::assign(const OverLife<T>& property, const ToNumber& number) {
    const auto numbers = [&](const Varied<T>& value) {
        return Varied<float>{number(value.mean), number(value.spread)};
    };
    start_ = numbers(property.start);
    if (property.end) end_ = numbers(*property.end);
    if (end_ == start_ && start_.spread == 0) end_.reset();
    per_second_ = numbers(property.per_second);

    Keys keys;
    keys.reserve(property.keyframes.size());
    for (const Keyframe<T>& key : property.keyframes) {
        keys.push_back({key.time, number(key.value)});
    }
    if (!keys.empty()) set_keyframes(std::move(keys), property.interpolation, property.loop);
}

Curve::Curve(const OverLife<float>& property, Dice dice) : dice_{dice} {
    assign(property, [](float value) { return value; });
}

Curve::Curve(const OverLife<Angle>& property, Dice dice) : dice_{dice}, keys_add_{true} {
    assign(property, [](Angle value) { return value.radians(); });
}

Curve::Curve(const OverLife<Color>& property, float Color::* channel, Dice dice) : dice_{dice} {
    assign(property, [channel](Color value) { return value.*channel; });
}

void Curve::set_keyframes(std::vector<Keyframe<float>> frames, Interpolation interpolation, bool loops) {
    if (loops && frames.back().time >= shortest_ramp && frames.back().time < 1) period_ = frames.back().time;
    if (interpolation == Interpolation::spline) frames = along_spline(frames);
    if (frames.size() > most_ramps + 1) frames = evenly_sampled(frames);

    first_key_ = frames.front().value;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        const Keyframe<float> from = frames[index - 1];
        const Keyframe<float> to = frames[index];
        if (to.value == from.value) continue;
        const float span = interpolation == Interpolation::step ? 0 : to.time - from.time;
        const float length = std::max(span, shortest_ramp);
        ramps_.push_back({to.time - length, 1 / length, to.value - from.value});
    }
    const float neutral = keys_add_ ? 0 : 1;
    if (ramps_.empty() && first_key_ != neutral) ramps_.emplace_back();
}

void Curve::evaluate(const Moment& moment, Lanes& PUCK_RESTRICT out) const {
    roll_lanes(start_, moment.seed, dice_, out);
    alignas(32) Lanes other;
    if (end_) {
        roll_lanes(*end_, moment.seed, dice_ + 1, other);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            out[lane] += (other[lane] - out[lane]) * moment.progress[lane];
        }
    }
    if (per_second_ != Varied<float>{}) {
        roll_lanes(per_second_, moment.seed, dice_ + 2, other);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            out[lane] += other[lane] * moment.age[lane];
        }
    }
    if (!ramps_.empty()) apply_keyframes(moment.progress, out);
}

void Curve::apply_keyframes(const Lanes& progress, Lanes& PUCK_RESTRICT out) const {
    alignas(32) Lanes time = progress;
    if (period_ > 0) {
        for (float& t : time) {
            t -= static_cast<float>(static_cast<int>(t / period_)) * period_;
        }
    }
    alignas(32) Lanes keyed;
    keyed.fill(first_key_);
    for (const Ramp ramp : ramps_) {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            keyed[lane] += ramp.rise * saturated((time[lane] - ramp.begin) * ramp.steepness);
        }
    }
    const bool adds = keys_add_;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        out[lane] = adds ? out[lane] + keyed[lane] : out[lane] * keyed[lane];
    }
}

}  // namespace puck::particles
