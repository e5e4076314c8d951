#include "drawing/looks.hpp"

#include "gfx/renderer.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <utility>

namespace puck::detail {

std::size_t Looks::LookHash::operator()(const Look& look) const {
    const std::size_t modes = static_cast<std::size_t>(look.blend) * 3 + static_cast<std::size_t>(look.filter);
    const std::hash<const void*> address;  // Deterministic: only drawing sees a look's id.
    const std::size_t shader = look.surface ? address(ShaderAccess::data(look.surface->shader)) * 31 : 0;
    return address(gfx::identity_of(look.texture)) + shader + modes;
}

Looks::Looks(Stage& stage) : nodes_{&stage.nodes}, entries_(painted_look + 1), placed_(painted_look + 1) {
    stage.listen(*this);
}

void Looks::set(Slot slot, const Look& look) {
    const LookId old_look = nodes_->look[slot];
    nodes_->set_look(slot, acquire(look));
    release(old_look);
}

void Looks::on_releasing(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        release(nodes_->look[slot]);
    }
}

LookId Looks::acquire(const Look& look) {
    const auto [place, is_new] = ids_.try_emplace(look, no_look);
    if (is_new) {
        if (free_.empty()) {
            free_.push_back(static_cast<LookId>(entries_.size()));
            entries_.emplace_back();
            placed_.emplace_back();
        }
        place->second = free_.back();
        free_.pop_back();
        entries_[place->second].look = place->first;
        const Vec2 side = look.texture.size() * look.texture.scale();
        entries_[place->second].pixels = static_cast<std::int64_t>(side.x * side.y);
        unused_pixels_ += entries_[place->second].pixels;
        note_origins(look);
    }
    Entry& entry = entries_[place->second];
    if (entry.users++ == 0) unused_pixels_ -= entry.pixels;
    entry.is_idle = false;
    return place->second;
}

void Looks::note_origins(const Look& look) {
    const std::uint64_t known = newest_origin_;
    const auto note = [&](const Texture& texture) {
        const gfx::TextureOrigin origin = gfx::origin_of(texture);
        if (origin.serial > known) new_pixels_ += origin.pixels;
        newest_origin_ = std::max(newest_origin_, origin.serial);
    };
    note(look.texture);
    if (!look.surface) return;
    note(look.surface->lighting.normal_map);
    if (const ShaderData* shader = ShaderAccess::data(look.surface->shader)) {
        for (const gfx::UniformValue& value : shader->values) {
            note(value.texture);
        }
    }
}

void Looks::release(LookId id) {
    if (id <= painted_look) return;
    Entry& entry = entries_[id & ~flashing_bit];
    if (--entry.users == 0) unused_pixels_ += entry.pixels;
}

void Looks::sweep(std::int64_t tick) {
    constexpr std::int64_t ticks_between_sweeps = 512;
    constexpr std::int64_t most_unused_pixels = std::int64_t{2} << 20;
    const bool is_urgent = std::max(unused_pixels_, new_pixels_) > most_unused_pixels;
    if (!is_urgent && tick % ticks_between_sweeps != 0) return;
    new_pixels_ = 0;
    std::erase_if(ids_, [this, is_urgent](const auto& known) {
        Entry& entry = entries_[known.second];
        if (entry.users > 0 || !(std::exchange(entry.is_idle, true) || is_urgent)) return false;
        unused_pixels_ -= entry.pixels;
        entry = {};
        free_.push_back(known.second);
        return true;
    });
}

void Looks::begin_view(Rect view) {
    if (surfaces.lights) surfaces.lights->begin_view(view);
    for (PlacedLook& look : placed_) {
        look.material_key = PlacedLook::unplaced;
    }
}

void Looks::place(LookId id, gfx::Renderer& renderer) {
    gfx::Material& material = entries_[id].material;
    if (placed_[id].material_key != PlacedLook::unplaced) return;
    const Look& look = entries_[id].look;
    const gfx::Placement placement = renderer.place(look.texture, look.filter);
    const std::uint32_t key = static_cast<std::uint32_t>(placement.page) << 5 |
                              static_cast<std::uint32_t>(look.blend) << 2 | static_cast<std::uint32_t>(look.filter);
    placed_[id] = {placement.uv, key};
    material = {placement.page, look.blend, look.filter, false};
    if (!look.surface) return;

    const gfx::Shading shading = surfaces.shading_of(*look.surface, look.texture);
    if (!shading.shader && shading.lights == nullptr) return;
    material.shading = renderer.add_shading(shading);
    placed_[id].material_key = 0x80000000 | id;  // the batcher still joins equal materials
}

}  // namespace puck::detail
