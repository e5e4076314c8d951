#include <puck/scene/sprite.hpp>

#include <puck/assets/assets.hpp>

#include "core/require.hpp"
#include "drawing/looks.hpp"
#include "gfx/texture_source.hpp"
#include "nodes/sprite.hpp"
#include "tree/stage.hpp"

namespace puck {
namespace {

detail::Look look_of(const Sprite& sprite) {
    detail::Stage& stage = detail::stage_of(sprite);
    return stage.system<detail::Looks>()[stage.nodes.look[detail::slot_of(sprite)]];
}

/// For a sprite whose anchor has been set away from its frame's pivot.
struct AnchorOffset final : detail::Part {
    /// In the texture's points.
    Vec2 from_pivot;
};

detail::RestingLook* resting_look_of(const Sprite& sprite) {
    return detail::stage_of(sprite).find_part<detail::RestingLook>(detail::slot_of(sprite));
}

detail::Surface surface_of(const Sprite& sprite) {
    const detail::Look look = look_of(sprite);
    return look.surface ? *look.surface : detail::Surface{};
}

void set_surface(const Sprite& sprite, const detail::Surface& surface) {
    if (surface == surface_of(sprite)) return;
    detail::Look look = look_of(sprite);
    look.surface = surface == detail::Surface{} ? nullptr : std::make_shared<const detail::Surface>(surface);
    detail::stage_of(sprite).system<detail::Looks>().set(detail::slot_of(sprite), look);
}

}  // namespace

Sprite::Sprite() : Sprite{Texture{}} {}

Sprite::Sprite(std::string_view name) : Sprite{Texture{}} {
    set_texture(name);
}

Sprite::Sprite(const Texture& texture)
    : size_{texture ? texture.size() : Vec2{}}, anchor_{gfx::pivot_of(texture).value_or(Vec2{0.5, 0.5})} {
    detail::Stage& stage = detail::stage_of(*this);
    stage.system<detail::Looks>().set(detail::slot_of(*this), {.texture = texture, .filter = stage.screen.filter()});
    stage.nodes.set_tint(detail::slot_of(*this), gfx::no_tint);
    update_quad();
}

Sprite::Sprite(Color color, Vec2 size) : Sprite{Texture{}} {
    set_tint(color);
    set_size(size);
}

Texture Sprite::texture() const {
    return look_of(*this).texture;
}

void Sprite::set_texture(const Texture& texture) {
    detail::Look look = look_of(*this);
    look.texture = texture;
    if (auto* resting = resting_look_of(*this); resting != nullptr && resting->animations > 0)
        resting->texture = texture;
    detail::stage_of(*this).system<detail::Looks>().set(detail::slot_of(*this), look);
    if (texture && !has_own_size_) size_ = texture.size();
    if (const std::optional<Vec2> pivot = gfx::pivot_of(texture)) {
        const auto* offset = detail::stage_of(*this).find_part<AnchorOffset>(detail::slot_of(*this));
        anchor_ = offset != nullptr ? *pivot + offset->from_pivot / texture.size() : *pivot;
    }
    update_quad();
}

void Sprite::set_texture(std::string_view name) {
    set_texture(assets().texture(name));
}

void Sprite::set_size(Vec2 size) {
    require_not_negative(size, "Sprite::set_size: the size");
    size_ = size;
    has_own_size_ = true;
    update_quad();
}

void Sprite::set_anchor(Vec2 anchor) {
    require_finite(anchor, "Sprite::set_anchor: the anchor");
    anchor_ = anchor;
    if (auto* resting = resting_look_of(*this)) resting->anchor = anchor;
    const Texture shown = texture();
    const Vec2 from_pivot = (anchor - gfx::pivot_of(shown).value_or(anchor)) * shown.size();
    detail::Stage& stage = detail::stage_of(*this);
    auto* offset = stage.find_part<AnchorOffset>(detail::slot_of(*this));
    if (offset == nullptr && from_pivot != Vec2{}) offset = &stage.attach<AnchorOffset>(detail::slot_of(*this));
    if (offset != nullptr) offset->from_pivot = from_pivot;
    update_quad();
}

void Sprite::set_tint(Color tint) {
    require_finite(tint, "Sprite::set_tint: the colour");
    tint_ = tint;
    detail::stage_of(*this).nodes.set_tint(detail::slot_of(*this), gfx::premultiplied(tint));
}

Color Sprite::flash() const {
    const detail::NodeTable& nodes = detail::stage_of(*this).nodes;
    const detail::Slot slot = detail::slot_of(*this);
    return (nodes.look[slot] & detail::flashing_bit) != 0 ? Color::from_pixel(nodes.flash[slot]) : colors::clear;
}

void Sprite::set_flash(Color flash) {
    require_finite(flash, "Sprite::set_flash: the colour");
    if (auto* resting = resting_look_of(*this)) resting->flash = Color::from_pixel(flash.to_pixel());
    detail::stage_of(*this).nodes.set_flash(detail::slot_of(*this), flash.to_pixel());
}

void Sprite::set_flipped_x(bool flipped) {
    flipped_x_ = flipped;
    update_quad();
}

void Sprite::set_flipped_y(bool flipped) {
    flipped_y_ = flipped;
    update_quad();
}

BlendMode Sprite::blend_mode() const {
    return look_of(*this).blend;
}

void Sprite::set_blend_mode(BlendMode mode) {
    detail::Look look = look_of(*this);
    look.blend = mode;
    detail::stage_of(*this).system<detail::Looks>().set(detail::slot_of(*this), look);
}

Filter Sprite::filter() const {
    return look_of(*this).filter;
}

void Sprite::set_filter(Filter filter) {
    detail::Look look = look_of(*this);
    look.filter = filter;
    detail::stage_of(*this).system<detail::Looks>().set(detail::slot_of(*this), look);
}

void Sprite::update_quad() {
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    const Texture& texture = stage.system<detail::Looks>()[stage.nodes.look[slot]].texture;

    // The part of the sprite's box that is drawn, from 0 to 1: a sheet may have trimmed the margins.
    Vec2 start{0, 0};
    Vec2 end{1, 1};
    if (texture) {
        const Rect content = texture.content();
        start = content.min / texture.size();
        end = content.max / texture.size();
    }
    const auto flipped = [this](Vec2 unit) {
        return Vec2{flipped_x_ ? 1 - unit.x : unit.x, flipped_y_ ? 1 - unit.y : unit.y};
    };
    const Vec2 origin = anchor_ - gfx::mirror_shift(texture, flipped_x_, flipped_y_);
    stage.nodes.set_quad(slot, {(flipped(start) - origin) * size_, (flipped(end) - flipped(start)) * size_});
    stage.reshape(slot);
}

Shader Sprite::shader() const {
    return surface_of(*this).shader;
}

void Sprite::set_shader(const Shader& shader) {
    set_surface(*this, {shader, lighting()});
}

Lighting Sprite::lighting() const {
    return surface_of(*this).lighting;
}

void Sprite::set_lighting(const Lighting& lighting) {
    set_surface(*this, {shader(), lighting});
}

}  // namespace puck
