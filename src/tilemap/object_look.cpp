#include "tilemap/object_look.hpp"

#include "core/require.hpp"
#include "nodes/sprite.hpp"
#include "tilemap/patchwork.hpp"
#include "tree/stage.hpp"

#include <puck/tilemap/layers.hpp>

#include <algorithm>

namespace puck::tilemap {
namespace {

using formats::tiled::Text;

/// A map's author may have had fonts that a player has not.
Font font_of(const Text& text) {
    const FontStyle style{text.bold ? FontWeight::bold : FontWeight::regular, text.italic};
    try {
        return Font::from_family(text.font_family, style);
    } catch (const Error&) {
        return Font{}.with_style(style);
    }
}

/// Returns false if there is nothing to show.
bool describe_sprite(ObjectLook& look, const MapObject& object, Vec2 size, const detail::MapData& map, Seconds time) {
    look.gid = {object.tile.gid()};
    const TileKind& kind = *map.tiles.find(look.gid);
    if (!kind.info.texture || size.x <= 0 || size.y <= 0) return false;
    look.texture = kind.texture_at(time);
    look.size = size;
    if (kind.keeps_aspect) look.size = kind.size * std::min(size.x / kind.size.x, size.y / kind.size.y);

    // From the object's position to the middle of its picture, before the object's own rotation.
    const TileTurn turn{look.gid, map.grid};
    const Vec2 box = turn.transposed ? Vec2{size.y, size.x} : size;
    const Vec2 middle = box / 2 - object.anchor * size + kind.offset / kind.scale * look.size / kind.size;
    look.anchor = Vec2{0.5, 0.5} - rotated(middle, -turn.rotation) / look.size;
    look.flipped_x = turn.flipped_x;
    look.flipped_y = turn.flipped_y;
    look.rotation += turn.rotation;
    return is_finite(look.anchor);
}

void describe_label(ObjectLook& look, const MapObject& object, const Text& text) {
    constexpr float largest_font = 4096;
    look.text = text.content;
    look.bars = {text.underline, text.strikeout};
    look.label = {.font = font_of(text),
                  .font_size = std::clamp(text.pixel_size, 1.0f, largest_font),
                  .color = text.color,
                  .align = TextAlign::left,
                  .vertical_align = VerticalAlign::top,
                  .wrap_width = text.wrap ? std::max(object.size.x, 0.0f) : 0};
    Vec2 place{0, 1};
    if (text.horizontal == Text::Horizontal::center) {
        look.label.align = TextAlign::center;
        place.x = 0.5f;
    } else if (text.horizontal == Text::Horizontal::right) {
        look.label.align = TextAlign::right;
        place.x = 1;
    }
    if (text.vertical == Text::Vertical::center) {
        look.label.vertical_align = VerticalAlign::center;
        place.y = 0.5f;
    } else if (text.vertical == Text::Vertical::bottom) {
        look.label.vertical_align = VerticalAlign::bottom;
        place.y = 0;
    }
    look.offset = rotated((place - object.anchor) * object.size, object.rotation);
}

/// `before` is null for a new node.
void apply_look(Node& node, const ObjectLook* before, const ObjectLook& now) {
    const auto differs = [&](auto field) { return before == nullptr || before->*field != now.*field; };
    const auto style_differs = [&](auto field) {
        return before == nullptr || before->style.*field != now.style.*field;
    };
    const auto label_differs = [&](auto field) {
        return before != nullptr && before->label.*field != now.label.*field;
    };
    if (before != nullptr ? differs(&ObjectLook::name) : !now.name.empty()) node.set_name(now.name);
    if (differs(&ObjectLook::opacity)) node.set_alpha(now.opacity);
    if (differs(&ObjectLook::hidden)) node.set_hidden(now.hidden);

    if (now.kind() == ObjectLook::Kind::patchwork) {
        detail::Stage& stage = detail::stage_of(node);
        const detail::Slot slot = detail::slot_of(node);
        if (before == nullptr) stage.set_painter(slot, stage.attach<Patchwork>(slot));
        stage.find_part<Patchwork>(slot)->look = now;
        return stage.reshape(slot);
    }
    if (now.kind() == ObjectLook::Kind::sprite) {
        auto& sprite = static_cast<Sprite&>(node);
        // A picture is a new handle after each reload, so there is no telling whether the file has changed it.
        if (before != nullptr) replace_texture(sprite, before->texture, now.texture);
        if (differs(&ObjectLook::size)) sprite.set_size(now.size);
        if (differs(&ObjectLook::anchor)) sprite.set_anchor(now.anchor);
        if (differs(&ObjectLook::flipped_x)) sprite.set_flipped_x(now.flipped_x);
        if (differs(&ObjectLook::flipped_y)) sprite.set_flipped_y(now.flipped_y);
        if (style_differs(&ObjectStyle::tint)) sprite.set_tint(now.style.tint);
        if (style_differs(&ObjectStyle::filter)) sprite.set_filter(now.style.filter);
        if (style_differs(&ObjectStyle::blend_mode)) sprite.set_blend_mode(now.style.blend_mode);
        return;
    }
    auto& label = static_cast<Label&>(node);
    if (differs(&ObjectLook::text)) label.set_text(now.text);
    if (label_differs(&LabelStyle::font)) label.set_font(now.label.font);
    if (label_differs(&LabelStyle::font_size)) label.set_font_size(now.label.font_size);
    if (label_differs(&LabelStyle::align)) label.set_align(now.label.align);
    if (label_differs(&LabelStyle::vertical_align)) label.set_vertical_align(now.label.vertical_align);
    if (label_differs(&LabelStyle::wrap_width)) label.set_wrap_width(now.label.wrap_width);
    if (label_differs(&LabelStyle::color) || style_differs(&ObjectStyle::tint)) {
        label.set_color(now.label.color * now.style.tint);
    }
    if (style_differs(&ObjectStyle::blend_mode)) label.set_blend_mode(now.style.blend_mode);
    if (differs(&ObjectLook::bars)) set_text_bars(label, now.bars);
}

}  // namespace

std::string key_of_object(int id, const std::string& iid) {
    return iid.empty() ? std::to_string(id) : iid;
}

std::optional<ObjectLook> look_of(const formats::tiled::Object& source, const MapObject& object,
                                  const detail::MapData& map, Seconds time) {
    if (!object.tile && !source.text) return std::nullopt;
    ObjectLook look{object.name, object.position, object.rotation, source.opacity, object.hidden};
    look.borders = source.borders;
    if (!object.tile) {
        describe_label(look, object, *source.text);
    } else if (!describe_sprite(look, object, source.picture_size.value_or(object.size), map, time)) {
        return std::nullopt;
    }
    return look;
}

Ref<Node> add_object_node(Node& layer, const ObjectLook& look) {
    Ref<Node> node;
    if (look.kind() == ObjectLook::Kind::sprite) node = layer.add<Sprite>(look.texture);
    if (look.kind() == ObjectLook::Kind::label) node = layer.add<Label>(look.text, look.label);
    if (look.kind() == ObjectLook::Kind::patchwork) node = layer.add();
    node->teleport(look.position + look.offset);
    node->set_rotation(look.rotation);
    apply_look(*node, nullptr, look);
    return node;
}

void change_object_node(Node& node, const ObjectLook& before, const ObjectLook& now) {
    apply_look(node, &before, now);
}

void move_object_node(Node& node, const Node& layer, const ObjectLook& before, const ObjectLook& now, Vec2 drift) {
    const Ref<Node> parent = node.parent();
    Transform to_parent;
    if (parent.get() != &layer) {
        const std::optional<Transform> from_world = parent->world_transform().inverse();
        if (!from_world) return;
        to_parent = *from_world * layer.world_transform();
    }
    const Vec2 was = to_parent.apply(before.position + before.offset);
    const Vec2 place = to_parent.apply(now.position + now.offset);
    const bool is_carried = !parent.as<MapLayer>() && !is_same_place(node.position(), was);
    if (is_carried || !is_finite(place - was)) return;

    if (before.rotation != now.rotation) node.set_rotation(now.rotation + angle_of(to_parent.x_axis));
    if (place == was && drift == Vec2{}) return;
    // Unless the file has moved it among the tiles, it goes along with them from where the game has put it.
    const bool is_moved = !is_same_place(before.position + drift, now.position) || before.offset != now.offset;
    node.teleport(is_moved ? place : node.position() - was + place);
}

void replace_texture(Sprite& sprite, const Texture& before, const Texture& now) {
    auto* resting = detail::stage_of(sprite).find_part<detail::RestingLook>(detail::slot_of(sprite));
    if (resting != nullptr && resting->animations > 0) {
        if (resting->texture == before) resting->texture = now;
    } else if (sprite.texture() == before) {
        sprite.set_texture(now);
    }
}

}  // namespace puck::tilemap
