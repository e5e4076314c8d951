#include <puck/scene/field.hpp>

#include "bodies/bodies.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

#include <puck/scene/inspection.hpp>

#include <utility>

namespace puck {

void detail::FieldPart::hash(Hasher& hasher) const {
    hasher.add(enabled ? field.options.strength : 0);
}

void detail::FieldPart::describe(Inspection& show) const {
    show("strength", field.options.strength)("enabled", enabled);
}

FieldNode::FieldNode(const FieldOptions& options)
    : part_{&detail::stage_of(*this).attach<detail::FieldPart>(detail::slot_of(*this))} {
    set_options(options);
    part_->field.seed = id();
    detail::stage_of(*this).system<detail::Bodies>().add_field(detail::slot_of(*this), *part_);
}

FieldOptions FieldNode::options() const {
    FieldOptions options = part_->field.options;
    if (part_->field.function) options.function = *part_->field.function;
    return options;
}

void FieldNode::set_options(const FieldOptions& options) {
    require_finite(options.strength, "FieldNode: the strength");
    require_finite(length(options.direction), "FieldNode: the length of the direction");
    require_within(options.falloff.value_or(0), -8, 8, "FieldNode: the falloff");
    require_positive(options.falloff_distance, "FieldNode: the falloff distance");
    require_positive(options.min_distance, "FieldNode: the least distance");
    require_positive(options.noise_size, "FieldNode: the noise size");
    require_not_negative(options.noise_speed, "FieldNode: the noise speed");
    if (options.type == FieldType::custom && !options.function) fail("FieldNode: a custom field needs a function");

    physics::PlacedField& field = part_->field;
    field.options = options;
    auto function = std::exchange(field.options.function, nullptr);
    field.function = function ? std::make_shared<decltype(function)>(std::move(function)) : nullptr;
}

float FieldNode::strength() const {
    return part_->field.options.strength;
}

void FieldNode::set_strength(float strength) {
    require_finite(strength, "FieldNode::set_strength: the strength");
    part_->field.options.strength = strength;
}

bool FieldNode::is_enabled() const {
    return part_->enabled;
}

void FieldNode::set_enabled(bool enabled) {
    part_->enabled = enabled;
}

}  // namespace puck
