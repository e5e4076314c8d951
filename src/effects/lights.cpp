#include <puck/effects/lights.hpp>

#include "core/require.hpp"
#include "effects/scene_lights.hpp"
#include "geometry/polygon.hpp"

#include <algorithm>

namespace puck {
namespace {

template <class P, class... Args>
P* attach_part(const Node& node, Args... args) {
    return &detail::stage_of(node).attach<P>(detail::slot_of(node), node, args...);
}

void set_light(detail::LightPart& part, const LightOptions& options) {
    require_finite(options.color, "Light: the colour");
    require_not_negative(options.radius, "Light: the radius");
    require_not_negative(options.intensity, "Light: the intensity");
    require_not_negative(options.falloff, "Light: the falloff");
    require_positive(options.height, "Light: the height");
    require_within(options.shadow_opacity, 0, 1, "Light: the shadow's opacity");
    require_within(options.shadow_softness / Angle::from_degrees(1), 0, 10.001,
                   "Light: the shadow's softness in degrees");
    part.options = options;
    part.redraw();
}

template <class Value>
void set_light_field(detail::LightPart& part, Value LightOptions::* field, Value value) {
    LightOptions options = part.options;
    options.*field = value;
    set_light(part, options);
}

}  // namespace

detail::LightPart::LightPart(const Node& node, bool ambient) : NodePart{node}, is_ambient{ambient} {
    if (!node.is_removed()) effects::SceneLights::of(stage()).lights.emplace(node.id(), this);
}

void detail::LightPart::on_removed() {
    effects::SceneLights::of(stage()).lights.erase(stage().nodes.record[slot()].id);
}

detail::CasterPart::CasterPart(const Node& node) : NodePart{node} {
    if (!node.is_removed()) effects::SceneLights::of(stage()).casters.emplace(node.id(), this);
}

void detail::CasterPart::on_removed() {
    effects::SceneLights::of(stage()).casters.erase(stage().nodes.record[slot()].id);
}

Light::Light(const LightOptions& options) : part_{attach_part<detail::LightPart>(*this, false)} {
    set_options(options);
}

LightOptions Light::options() const {
    return part_->options;
}

void Light::set_options(const LightOptions& options) {
    set_light(*part_, options);
}

Color Light::color() const {
    return part_->options.color;
}

void Light::set_color(Color color) {
    set_light_field(*part_, &LightOptions::color, color);
}

float Light::radius() const {
    return part_->options.radius;
}

void Light::set_radius(float radius) {
    set_light_field(*part_, &LightOptions::radius, radius);
}

float Light::intensity() const {
    return part_->options.intensity;
}

void Light::set_intensity(float intensity) {
    set_light_field(*part_, &LightOptions::intensity, intensity);
}

AmbientLight::AmbientLight(Color color, Mask category) : part_{attach_part<detail::LightPart>(*this, true)} {
    set_light(*part_, {.color = color, .category = category});
}

Color AmbientLight::color() const {
    return part_->options.color;
}

void AmbientLight::set_color(Color color) {
    set_light_field(*part_, &LightOptions::color, color);
}

Mask AmbientLight::category() const {
    return part_->options.category;
}

void AmbientLight::set_category(Mask category) {
    set_light_field(*part_, &LightOptions::category, category);
}

ShadowCaster::ShadowCaster(const Path& outline, Mask blocks) : part_{attach_part<detail::CasterPart>(*this)} {
    set_outline(outline);
    set_blocks(blocks);
}

Path ShadowCaster::outline() const {
    return part_->outline;
}

void ShadowCaster::set_outline(const Path& outline) {
    part_->outline = outline;
    part_->lines = outline.flattened();
    for (Polyline& line : part_->lines) {
        if (line.points.size() < 3) line.closed = false;
        if (line.closed && geometry::signed_area(line.points) < 0) std::ranges::reverse(line.points);
    }
    part_->redraw();
}

Mask ShadowCaster::blocks() const {
    return part_->blocks;
}

void ShadowCaster::set_blocks(Mask categories) {
    part_->blocks = categories;
    part_->redraw();
}

}  // namespace puck
