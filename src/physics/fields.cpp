#include "physics/fields.hpp"
#include "core/trig.hpp"

#include "core/hash.hpp"
#include "core/require.hpp"
#include "physics/body.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace puck::physics {
namespace {

/// `direction` times `amount`, but finite and within the limit of an acceleration.
Vec2 capped(Vec2 direction, double amount) {
    return normalized(direction) * std::clamp<double>(amount * length(direction), -max_acceleration, max_acceleration);
}

/// Value noise: random vectors no longer than 1 at whole coordinates, blended smoothly in between.
Vec2 smooth_noise(const std::array<double, 3>& place, std::uint64_t seed) {
    std::array<std::uint64_t, 3> cell{};
    std::array<float, 3> blend{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double within_range = std::clamp(place[axis], -1e15, 1e15);
        const double whole = std::floor(within_range);
        const auto part = static_cast<float>(within_range - whole);
        cell[axis] = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
        blend[axis] = part * part * (3 - 2 * part);
    }
    Vec2 sum;
    for (unsigned corner = 0; corner < 8; ++corner) {
        std::uint64_t bits = seed;
        float weight = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const unsigned far = corner >> axis & 1;
            bits = scrambled(bits * golden_ratio_bits + cell[axis] + far);
            weight *= far != 0 ? blend[axis] : 1 - blend[axis];
        }
        sum += (Vec2{bits & 0xFFFF, bits >> 16 & 0xFFFF} / 32767.5f - Vec2{1, 1}) * weight;
    }
    return sum * std::sqrt(0.5f);
}

double strength_at(const FieldOptions& options, float distance) {
    const float falloff = options.falloff.value_or(options.type == FieldType::radial_gravity ? 2.0f : 0.0f);
    if (falloff == 0) return options.strength;
    const double ratio = double{options.falloff_distance} / std::max(distance, options.min_distance);
    return options.strength * std::min(falloff == 2 ? ratio * ratio : math::pow(ratio, double{falloff}), 1e30);
}

Vec2 direction_of(const PlacedField& field, const FieldSample& sample) {
    if (field.function && (field.options.type == FieldType::custom || field.options.type == FieldType::velocity)) {
        const Vec2 value = (*field.function)(sample);
        require_finite(value, "FieldNode: the result of its function");
        return limited(value, 1e30f);
    }
    const Vec2 own = field.options.direction;
    return normalized(field.to_world.apply_to_vector(normalized(own))) * length(own);
}

Vec2 acceleration_of(const PlacedField& field, const FieldSample& sample, Vec2 outward, double strength) {
    const double dt = sample.dt.count();
    const auto noise = [&] {
        const double size = field.options.noise_size;
        return smooth_noise({outward.x / size, outward.y / size, field.phase}, field.seed);
    };
    switch (field.options.type) {
    case FieldType::linear_gravity:
        return capped(direction_of(field, sample), strength);
    case FieldType::radial_gravity:
        return capped(normalized(outward), -strength);
    case FieldType::drag:
        return capped(sample.velocity, math::expm1(std::min(-strength * dt, 10.0)) / dt);
    case FieldType::vortex:
        return capped(perpendicular(normalized(outward)), field.to_world.determinant() < 0 ? -strength : strength);
    case FieldType::noise:
        return capped(noise(), strength);
    case FieldType::turbulence:
        return capped(noise(), strength * length(sample.velocity));
    case FieldType::spring:
        return capped(outward, -strength);
    case FieldType::electric:
        return capped(normalized(outward), strength * sample.charge / sample.mass);
    case FieldType::magnetic: {
        const Angle turn = Angle::from_radians(std::remainder(-strength * sample.charge / sample.mass * dt, 2.0 * pi));
        return capped(rotated(sample.velocity, turn) - sample.velocity, 1 / dt);
    }
    case FieldType::custom:
        return capped(direction_of(field, sample), strength / sample.mass);
    case FieldType::velocity:
        break;
    }
    return {};
}

}  // namespace

void Fields::index() {
    bounded_.clear();
    boundless_.clear();
    for (std::uint32_t index = 0; index < fields_.size(); ++index) {
        const std::optional<Rect> own = fields_[index].options.region.bounds();
        const Rect bounds = fields_[index].to_world.bounds_of(own.value_or(Rect{}));
        const float magnitude = length(bounds.min) + length(bounds.max);
        if (own && magnitude < 1e30f) {
            // With room for the rounding of the way back into its own space.
            bounded_.push_back(
                {bounds.expanded(1 + magnitude / 10'000), {Mask::all(), {}}, collision::ColliderId{index}});
        } else {
            boundless_.push_back(index);
        }
    }
    grid_.build(bounded_);
}

bool Fields::has_function() const {
    return std::ranges::any_of(fields_, [](const PlacedField& field) { return field.function != nullptr; });
}

FieldEffect Fields::effect(Mask mask, const FieldSample& sample, bool is_in_hud) const {
    acting_ = boundless_;
    grid_.search({sample.position, sample.position}, {{}, Mask::all()},
                 [this](collision::ColliderId id) { acting_.push_back(static_cast<std::uint32_t>(id)); });
    std::ranges::sort(acting_);  // Deterministic: indices differ.
    std::erase_if(acting_, [&](std::uint32_t index) {
        const PlacedField& field = fields_[index];
        return !field.options.category.has(mask) || field.is_in_hud != is_in_hud ||
               !field.options.region.contains(field.from_world.apply(sample.position));
    });
    const bool only_exclusive =
        std::ranges::any_of(acting_, [this](std::uint32_t index) { return fields_[index].options.exclusive; });

    FieldEffect sum;
    for (const std::uint32_t index : acting_) {
        const PlacedField& field = fields_[index];
        if (field.options.exclusive != only_exclusive) continue;
        Vec2 outward = sample.position - field.to_world.origin;
        const float distance = length(outward);
        if (!std::isfinite(distance)) continue;
        // A body that carries the field is off its centre by rounding alone, which gives no direction.
        if (distance < 0.01f + 2e-6f * (std::abs(sample.position.x) + std::abs(sample.position.y))) outward = {};
        const double strength = strength_at(field.options, distance);
        if (field.options.type == FieldType::velocity) {
            const Vec2 velocity = capped(direction_of(field, sample), strength);
            sum.velocity = limited(sum.velocity.value_or(Vec2{}) + velocity, max_speed);
        } else {
            sum.acceleration += acceleration_of(field, sample, outward, strength);
        }
    }
    return sum;
}

void Fields::apply(Mask mask, std::span<const Vec2> positions, std::span<Vec2> velocities, Seconds dt,
                   bool is_in_hud) const {
    if (empty() || mask.empty() || dt <= Seconds{}) return;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        Vec2& velocity = velocities[index];
        const FieldEffect felt =
            effect(mask, {.position = positions[index], .velocity = velocity, .dt = dt}, is_in_hud);
        velocity = felt.velocity.value_or(velocity + felt.acceleration * dt.count());
    }
}

}  // namespace puck::physics
