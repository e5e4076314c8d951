#include <puck/core/color.hpp>

#include <puck/core/error.hpp>

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

std::uint8_t channel_byte(float channel) {
    const float within = channel > 0 ? std::min(channel, 1.0f) : 0.0f;  // NaN becomes 0
    return static_cast<std::uint8_t>(std::lrint(within * 255));
}

}  // namespace

void detail::throw_bytes_as_channels() {
    throw Error{"Color: channels run from 0 to 1. For bytes, use Color::from_pixel or Color::from_hex."};
}

Color Color::from_hsv(float hue, float saturation, float value) {
    const float sixths = (hue - std::floor(hue)) * 6;
    const auto channel = [&](float offset) {
        const float place = std::fmod(offset + sixths, 6.0f);
        return value * (1 - saturation * std::clamp(std::min(place, 4 - place), 0.0f, 1.0f));
    };
    return {channel(5), channel(3), channel(1)};
}

Pixel Color::to_pixel() const {
    return {channel_byte(r), channel_byte(g), channel_byte(b), channel_byte(a)};
}

}  // namespace puck
