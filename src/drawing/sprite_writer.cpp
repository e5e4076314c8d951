#include "drawing/sprite_writer.hpp"

#include "core/jobs.hpp"
#include "drawing/draw_list.hpp"

#include <bit>
#include <cstddef>
#include <cstring>
#include <ranges>

namespace puck::detail {
namespace {

constexpr std::size_t sprites_per_job = 8192;

// As whole words: the compiler would take the colours apart and put them together again, byte by byte.
void write_quad(gfx::Quad& out, const WorldQuad& quad, const gfx::UvRect& uv, std::uint32_t flash) {
    static_assert(offsetof(gfx::Quad, uv) == offsetof(WorldQuad, tint));
    auto* bytes = reinterpret_cast<std::byte*>(&out);
    std::memcpy(bytes, &quad, offsetof(gfx::Quad, uv));
    std::memcpy(bytes + offsetof(gfx::Quad, uv), &uv, sizeof uv);
    std::memcpy(bytes + offsetof(gfx::Quad, tint), &quad.tint, sizeof quad.tint);
    std::memcpy(bytes + offsetof(gfx::Quad, flash), &flash, sizeof flash);
}

}  // namespace

void SpriteWriter::draw(gfx::Renderer& renderer, const WorldQuad* quads, std::span<const Slot> slots) {
    gfx::Quad* out = renderer.reserve_quads(slots.size()).data();
    const std::size_t count = chunk_count(slots.size(), sprites_per_job);
    grow_to(stretches_, count);
    const std::span stretches{stretches_.data(), count};
    unfinished_.clear();
    for (Stretch& stretch : stretches) {
        stretch.next = unfinished_.size() * sprites_per_job;
        stretch.end = std::min(stretch.next + sprites_per_job, slots.size());
        stretch.material_key = PlacedLook::unplaced - 1;  // no look has it
        stretch.runs.clear();
        unfinished_.push_back(&stretch);
    }

    while (!unfinished_.empty()) {
        for (const Stretch* stretch : unfinished_) {
            looks_->place(quads[slots[stretch->next]].look & ~flashing_bit, renderer);
        }
        parallel_for(unfinished_.size(), 1,
                     [&](std::size_t index, std::size_t) { write(*unfinished_[index], quads, slots.data(), out); });
        std::erase_if(unfinished_, [](const Stretch* stretch) { return stretch->next == stretch->end; });
    }

    runs_.clear();
    for (const Stretch& stretch : stretches) {
        runs_.insert(runs_.end(), stretch.runs.begin(), stretch.runs.end());
    }
    std::size_t end = slots.size();
    for (gfx::QuadRun& run : runs_ | std::views::reverse) {
        run.count = end - run.first;
        end = run.first;
    }
    renderer.commit_quads(runs_);
}

void SpriteWriter::write(Stretch& stretch, const WorldQuad* quads, const Slot* slots, gfx::Quad* out) const {
    const PlacedLook* looks = looks_->placed();
    const std::size_t end = stretch.end;
    std::uint32_t material_key = stretch.material_key;
    std::size_t index = stretch.next;
    for (; index < end; ++index) {
        prefetch(&quads[slots[index + DrawList::spare_slots]]);
        const WorldQuad& quad = quads[slots[index]];
        const LookId id = quad.look & ~flashing_bit;
        if (looks[id].material_key != material_key) [[unlikely]] {
            if (looks[id].material_key == PlacedLook::unplaced) break;
            material_key = looks[id].material_key;
            stretch.runs.push_back({looks_->material(id), index, 0, nodes_->record[slots[index]].id});
        }
        std::uint32_t flash = 0;
        if (quad.look != id) [[unlikely]] {
            flash = std::bit_cast<std::uint32_t>(nodes_->flash[slots[index]]);
            stretch.runs.back().material.may_flash = true;
        }
        write_quad(out[index], quad, looks[id].uv, flash);
    }
    stretch.next = index;
    stretch.material_key = material_key;
}

}  // namespace puck::detail
