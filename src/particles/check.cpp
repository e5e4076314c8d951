#include "particles/from_file.hpp"

#include "core/format.hpp"
#include "formats/limits.hpp"

#include <limits>

namespace puck::particles {
namespace {

constexpr double largest = formats::limits::magnitude;

void check_field(double value, const char* field, double lowest = -largest, double highest = largest) {
    if (value >= lowest && value <= highest) return;
    fail("Emitter: {} is {:g}, but must be from {:g} to {:g}", field, value, lowest, highest);
}

void check_field(Angle value, const char* field, double lowest = -largest) {
    check_field(value.radians(), field, lowest);
}

void check_field(Seconds value, const char* field, double lowest = -largest) {
    check_field(value.count(), field, lowest);
}

void check_field(Vec2 value, const char* field, double lowest = -largest) {
    check_field(value.x, field, lowest);
    check_field(value.y, field, lowest);
}

void check_field(Color value, const char* field, double lowest = -largest) {
    for (const float channel : {value.r, value.g, value.b, value.a}) {
        check_field(channel, field, lowest);
    }
}

template <class T>
void check_field(const Varied<T>& value, const char* field) {
    check_field(value.mean, field);
    try {
        check_field(value.spread, field, 0);
    } catch (const Error&) {
        fail("Emitter: the spread of {} must be from 0 to {:g}", field, largest);
    }
}

template <class T>
void check_field(const OverLife<T>& value, const char* field) {
    check_field(value.start, field);
    if (value.end) check_field(*value.end, field);
    check_field(value.per_second, field);
    auto last_time = static_cast<float>(-largest);
    for (const Keyframe<T>& key : value.keyframes) {
        check_field(key.time, field);
        check_field(key.value, field);
        if (key.time < last_time) fail("Emitter: the keyframes of {} are not in order of time", field);
        last_time = key.time;
    }
}

}  // namespace

void check_options(const EmitterOptions& options) {
    check_field(options.rate, "rate", 0);
    check_field(options.burst, "burst", 0, EmitterOptions::max_particles);
    check_field(options.delay, "delay", 0);
    if (options.duration) check_field(*options.duration, "duration", 0);
    check_field(options.total, "total", 0, std::numeric_limits<int>::max());
    check_field(options.max_alive, "max_alive", 0, EmitterOptions::max_particles);
    check_field(options.lifetime, "lifetime");
    check_field(options.lifetime.mean, "lifetime", 0);
    check_field(options.prewarm, "prewarm", 0);

    check_field(options.direction, "direction");
    check_field(options.distance, "distance");
    check_field(options.speed, "speed");
    check_field(options.acceleration, "acceleration");
    check_field(options.radial_acceleration, "radial_acceleration");
    check_field(options.tangential_acceleration, "tangential_acceleration");
    check_field(options.drag, "drag", 0);
    if (options.orbit) {
        check_field(options.orbit->radius, "orbit.radius");
        check_field(options.orbit->angular_speed, "orbit.angular_speed");
    }
    check_field(options.inherit_velocity, "inherit_velocity");

    check_field(options.size, "size", 0);
    check_field(options.scale, "scale");
    check_field(options.rotation, "rotation");
    check_field(options.stretch, "stretch", 0);
    check_field(options.color, "color");
    check_field(options.color_blend, "color_blend");
    check_field(options.alpha, "alpha");
    check_field(options.glow, "glow");
    check_field(options.z, "z");
    for (const EmitterOptions& layer : options.layers) {
        check_options(layer);
    }
}

}  // namespace puck::particles
