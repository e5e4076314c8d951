#include "effects/subtree.hpp"

#include "core/hash.hpp"
#include "drawing/looks.hpp"
#include "drawing/painter.hpp"
#include "drawing/parallax.hpp"
#include "effects/effect_part.hpp"
#include "effects/picture.hpp"
#include "gfx/texture_source.hpp"

#include <bit>

namespace puck::effects {
namespace {

using detail::Slot;

const detail::EffectPart* effect_part_at(const detail::NodeTable& nodes, Slot slot) {
    if (nodes.record[slot].grouping != detail::Grouping::flatten) return nullptr;
    return dynamic_cast<const detail::EffectPart*>(nodes.record[slot].extras->painter);
}

std::optional<Rect> either_or_both(std::optional<Rect> a, std::optional<Rect> b) {
    if (a && b) return united(*a, *b);
    return a ? a : b;
}

std::optional<Rect> own_ink(const detail::NodeTable& nodes, Slot slot) {
    if (nodes.look[slot] == detail::no_look) return std::nullopt;
    Rect box;
    if (nodes.look[slot] == detail::painted_look) {
        box = nodes.record[slot].extras->painter->ink_bounds().value_or(everywhere);
    } else {
        const auto [corner, extent] = nodes.quad[slot];
        box = united({corner, corner}, {corner + extent, corner + extent});
    }
    return box.size() != Vec2{} ? std::optional{box} : std::nullopt;
}

void hash_sprite(detail::Stage& stage, Slot slot, Hasher& hasher) {
    const detail::NodeTable& nodes = stage.nodes;
    const detail::Look& look = stage.system<detail::Looks>()[nodes.look[slot]];
    const bool flashes = (nodes.look[slot] & detail::flashing_bit) != 0;
    hasher.add(nodes.quad[slot].corner);
    hasher.add(nodes.quad[slot].extent);
    hasher.add_word(nodes.tint[slot]);
    hasher.add_word(flashes ? std::bit_cast<std::uint32_t>(nodes.flash[slot]) : 0);
    hasher.add_word(static_cast<std::uint64_t>(look.blend) << 8 | static_cast<std::uint64_t>(look.filter));
    gfx::hash_texture(look.texture, hasher);
    if (look.surface) hash_surface(stage, slot, *look.surface, hasher);
}

void hash_children(detail::Stage& stage, Slot parent, detail::Sight sight, Hasher& hasher) {
    const detail::NodeTable& nodes = stage.nodes;
    hasher.add_word(nodes.record[parent].y_sorted ? 1 : 0);
    nodes.for_children(parent, [&](Slot slot) {
        if (nodes.shown[slot] == 0) return;
        const detail::NodeRecord& record = nodes.record[slot];
        hasher.add_word(record.id);
        hasher.add(Vec2{record.z, nodes.alpha[slot]});
        hasher.add(detail::seen_local_transform(stage, slot, sight));
        if (nodes.look[slot] == detail::painted_look) {
            if (const detail::EffectPart* part = effect_part_at(nodes, slot)) part->call_for_far_lights(sight);
            hasher.add_word(record.extras->revision);
            record.extras->painter->hash_drawing(sight.blend, hasher);
        } else if (nodes.look[slot] != detail::no_look) {
            hash_sprite(stage, slot, hasher);
        }
        hash_children(stage, slot, sight, hasher);
    });
    hasher.add_word(0);  // so that a child differs from a sibling
}

}  // namespace

std::optional<Rect> ink_below(const detail::Stage& stage, Slot slot, detail::Sight sight) {
    std::optional<Rect> total;
    stage.nodes.for_children(slot, [&](Slot child) { total = either_or_both(total, ink_with(stage, child, sight)); });
    return total;
}

std::optional<Rect> ink_of(const detail::Stage& stage, Slot slot, detail::Sight sight) {
    if (const detail::EffectPart* part = effect_part_at(stage.nodes, slot)) return part->warped_ink(sight);
    std::optional<Rect> below = ink_below(stage, slot, sight);
    // What is scrolled out of view would move the grid of a warp above.
    if (const detail::NodeRecord& record = stage.nodes.record[slot];
        below && record.grouping == detail::Grouping::clip) {
        if (const std::optional<Rect> clip = record.extras->painter->clip_box()) below = overlap_of(*below, *clip);
    }
    return either_or_both(own_ink(stage.nodes, slot), below);
}

std::optional<Rect> ink_with(const detail::Stage& stage, Slot slot, detail::Sight sight) {
    const detail::NodeTable& nodes = stage.nodes;
    if (nodes.shown[slot] == 0) return std::nullopt;
    const std::optional<Rect> ink = ink_of(stage, slot, sight);
    if (!ink) return std::nullopt;
    const Rect placed = detail::seen_local_transform(stage, slot, sight).bounds_of(*ink);
    return Rect{clamped(placed.min, everywhere), clamped(placed.max, everywhere)};
}

std::uint64_t fingerprint_below(detail::Stage& stage, Slot top, detail::Sight sight) {
    Hasher hasher;
    hash_children(stage, top, sight, hasher);
    return hasher.value();
}

void hash_surface(detail::Stage& stage, Slot slot, const detail::Surface& surface, Hasher& hasher) {
    stage.system<detail::Looks>().surfaces.hash(surface, hasher);
    if (!surface.lighting.lit_by.empty()) hasher.add(stage.system<detail::Painter>().drawn_transform(slot));
}

}  // namespace puck::effects
