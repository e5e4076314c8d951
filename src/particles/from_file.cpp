#include "particles/from_file.hpp"

#include <algorithm>

namespace puck::particles {
namespace {

namespace source = formats::emitter;

/// A file's number or colour as a `T`; its angles are in radians.
template <class T, class From>
T converted(From value) {
    if constexpr (std::is_same_v<T, Angle>) {
        return Angle::from_radians(value);
    } else {
        return T{value};
    }
}

template <class T, class From>
Varied<T> converted(source::Varied<From> value) {
    return {converted<T>(value.mean), converted<T>(value.spread)};
}

template <class T, class From>
OverLife<T> converted(const source::Track<From>& track) {
    OverLife<T> property;
    if (!track.keyframes.frames.empty()) {
        for (const source::Keyframe<From>& key : track.keyframes.frames) {
            property.keyframes.push_back({key.time, converted<T>(key.value)});
        }
        property.interpolation = static_cast<Interpolation>(track.keyframes.interpolation);
        property.loop = track.keyframes.loops;
        return property;
    }
    property.start = converted<T>(track.start);
    if (track.end) {
        property.end = converted<T>(*track.end);
    } else {
        property.per_second = converted<T>(track.speed);
    }
    return property;
}

void take_motion(const source::Emitter& from, EmitterOptions& to) {
    to.area = EmissionArea::rect(Rect::from_center(from.position.mean, from.position.spread * 2));
    to.direction = converted<Angle>(from.angle);
    to.distance = converted<float>(from.distance);
    to.speed = converted<float>(from.speed);
    to.acceleration = from.acceleration;
    to.radial_acceleration = converted<float>(from.radial_acceleration);
    to.tangential_acceleration = converted<float>(from.tangential_acceleration);
    if (from.orbit) {
        to.orbit.emplace();
        to.orbit->radius = converted<float>(from.orbit->radius);
        to.orbit->angular_speed = converted<Angle>(from.orbit->angular_speed);
    }
    to.stay_behind = from.stay_behind;
    to.fields = Mask::from_bits(from.field_mask);
}

void take_looks(const source::Emitter& from, EmitterOptions& to) {
    to.size = {std::abs(from.size.x), std::abs(from.size.y)};
    to.scale = converted<float>(from.scale);
    to.rotation = converted<Angle>(from.rotation);
    to.facing = from.faces_direction ? ParticleFacing::launch : ParticleFacing::fixed;
    to.color = converted<Color>(from.color);
    to.color_blend = converted<float>(from.color_blend);
    to.alpha = converted<float>(from.alpha);
    to.z = converted<float>(from.z);
    to.blend_mode = static_cast<BlendMode>(from.blend);
}

}  // namespace

EmitterOptions options_from_file(const assets::EmitterFile& file) {
    const source::Emitter& from = file.data;
    EmitterOptions options;
    options.rate = from.birth_rate;
    if (from.duration) options.duration = Seconds{*from.duration};
    options.total = from.total;
    options.max_alive = from.max_alive;
    options.lifetime = {Seconds{std::max(from.lifetime.mean, 0.0f)}, Seconds{from.lifetime.spread}};
    options.texture = file.texture;
    options.shape = file.problem ? ParticleShape::soft : ParticleShape::square;
    try {
        take_motion(from, options);
        take_looks(from, options);
        check_options(options);
    } catch (const Error& error) {
        throw FileError{file.path, "", error.what()};
    }
    return options;
}

}  // namespace puck::particles
