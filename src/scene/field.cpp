#include <puck/scene/field.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "scene/bodies.hpp"
#include "scene/field_part.hpp"
#include "scene/stage.hpp"

#include <utility>

namespace puck {

void detail::FieldPart::hash(Hasher& hasher) const {
    hasher.add(enabled ? field.options.strength : 0);
}

Field::Field(const FieldOptions& options)
    : part_{&detail::stage_of(*this).attach<detail::FieldPart>(detail::slot_of(*this))} {
    set_options(options);
    part_->field.seed = id();
    detail::stage_of(*this).bodies().add_field(detail::slot_of(*this), *part_);
}

FieldOptions Field::options() const {
    FieldOptions options = part_->field.options;
    if (part_->field.function) options.function = *part_->field.function;
    return options;
}

void Field::set_options(const FieldOptions& options) {
    require_finite(options.strength, "Field: the strength");
    require_finite(length(options.direction), "Field: the length of the direction");
    require_within(options.falloff.value_or(0), -8, 8, "Field: the falloff");
    require_positive(options.falloff_distance, "Field: the falloff distance");
    require_positive(options.min_distance, "Field: the least distance");
    require_positive(options.noise_size, "Field: the noise size");
    require_not_negative(options.noise_speed, "Field: the noise speed");
    if (options.type == FieldType::custom && !options.function) fail("Field: a custom field needs a function");

    physics::PlacedField& field = part_->field;
    field.options = options;
    auto function = std::exchange(field.options.function, nullptr);
    field.function = function ? std::make_shared<decltype(function)>(std::move(function)) : nullptr;
}

float Field::strength() const {
    return part_->field.options.strength;
}

void Field::set_strength(float strength) {
    require_finite(strength, "Field::set_strength: the strength");
    part_->field.options.strength = strength;
}

bool Field::is_enabled() const {
    return part_->enabled;
}

void Field::set_enabled(bool enabled) {
    part_->enabled = enabled;
}

}  // namespace puck
