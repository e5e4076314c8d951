#include <puck/effects/effect_node.hpp>

#include "core/require.hpp"
#include "drawing/picking.hpp"
#include "effects/effect_part.hpp"

namespace puck {

EffectNode::EffectNode(const Effect& effect)
    : part_{effects::attach_painter<detail::EffectPart>(*this, detail::Grouping::flatten)} {
    set_effect(effect);
}

std::vector<Effect> EffectNode::effects() const {
    return part_->steps;
}

void EffectNode::set_effects(std::vector<Effect> effects) {
    std::erase(effects, Effect{});
    if (effects == part_->steps) return;
    part_->steps = std::move(effects);
    part_->forget_picture();
}

void EffectNode::set_effect(const Effect& effect) {
    if (part_->steps.size() == 1 && part_->steps[0] == effect) return;
    part_->steps.assign(effect == Effect{} ? 0 : 1, effect);
    part_->forget_picture();
}

Warp EffectNode::warp() const {
    return part_->warp;
}

void EffectNode::set_warp(const Warp& warp) {
    part_->warp = warp;
    part_->redraw();
}

void EffectNode::set_cached(bool cached) {
    if (cached == part_->is_cached) return;
    part_->is_cached = cached;
    part_->forget_picture();
}

bool EffectNode::is_cached() const {
    return part_->is_cached;
}

std::optional<Rect> EffectNode::area() const {
    return part_->area;
}

void EffectNode::set_area(std::optional<Rect> area) {
    if (area) require_valid(*area, "EffectNode::set_area: the area");
    if (area) require_finite(area->size(), "EffectNode::set_area: the size of the area");
    if (area == part_->area) return;
    part_->area = area;
    part_->forget_picture();
}

BlendMode EffectNode::blend_mode() const {
    return part_->blend_mode;
}

void EffectNode::set_blend_mode(BlendMode mode) {
    part_->blend_mode = mode;
    part_->redraw();
}

ScreenEffect::ScreenEffect(const Effect& effect) : EffectNode{effect} {
    detail::EffectPart::of(*this).takes_screen = true;
    detail::stage_of(*this).system<detail::ScreenPainters>().add(*this);
    set_z(1'000'000);
}

}  // namespace puck
