#include "drawing/draw_list.hpp"

#include "drawing/draw_order.hpp"
#include "drawing/filter_slots.hpp"

#include <algorithm>
#include <bit>

namespace puck::detail {

void DrawList::begin_frame(std::span<const View> views) {
    cache_.begin_frame(views);
    views_.resize(views.size());
    shown_ = views_.data();
    is_ordered_ = false;
}

void DrawList::build(const View& view) {
    begin_frame({&view, 1});
    build(0, view);
}

void DrawList::build(std::size_t index, const View& view) {
    cache_.refresh(view);
    Culling& culling = cache_.culling(index);
    DrawOrder& order = stage_->system<DrawOrder>();
    // Once a frame, as it looks at every child that is sorted by height.
    if (culling.visible_count > 0 && !std::exchange(is_ordered_, true) && order.refresh()) {
        for (Shown& each : views_) {
            each.is_stale = true;
        }
    }
    shown_ = &views_[index];
    if (std::exchange(culling.has_changed, false) || shown_->is_stale) gather(culling, order.slots());
    shown_->is_stale = !view.filter.shows_all();
    if (shown_->is_stale) apply(view.filter, culling);
}

void DrawList::gather(const Culling& culling, std::span<const Slot> order) {
    Shown& shown = *shown_;
    shown.slots = {};
    shown.painted.clear();
    if (culling.visible_count == 0) return;

    const std::uint8_t* visibilities = culling.visibilities.data();
    // Each slot is written, and kept by moving on only if it is visible. That, and fetching ahead, go past the end.
    grow_to(shown.storage, culling.visible_count + 1 + spare_slots);
    Slot* end = shown.storage.data();
    const auto take = [&](Slot slot) {
        const std::uint8_t state = visibilities[slot];
        if (state == visibility::painted) [[unlikely]] {
            const Slot* place = end;
            shown.painted.push_back(place);
        }
        *end = slot;
        end += state & visibility::sprite;
    };
    if (culling.visible_count > order.size() / 8 * 7) {
        filter_slots(order, visibilities, visibility::sprite, end, take);
    } else {
        std::ranges::for_each(order, take);
    }
    shown.slots = {shown.storage.data(), end};
}

void DrawList::apply(const ViewFilter& filter, const Culling& culling) {
    Shown& shown = *shown_;
    shown.painted.clear();
    std::size_t kept = 0;
    for (const Slot slot : shown.slots) {
        if (!filter.shows(slot)) continue;
        if (culling.visibilities[slot] == visibility::painted) shown.painted.push_back(&shown.slots[kept]);
        shown.slots[kept++] = slot;
    }
    shown.slots = shown.slots.first(kept);
}

std::size_t DrawList::count_before(Slot painted) const {
    for (const Slot* place : shown_->painted) {
        if (*place == painted) return static_cast<std::size_t>(place - slots().data());
    }
    return slots().size();
}

std::size_t DrawList::leading_sprites(std::span<const Slot> part) const {
    const std::vector<const Slot*>& painted = shown_->painted;
    const auto next_painted = std::lower_bound(painted.begin(), painted.end(), part.data());
    if (next_painted == painted.end()) return part.size();
    return std::min<std::size_t>(part.size(), *next_painted - part.data());
}

Transform DrawList::transform(Slot slot) const {
    const WorldQuad& quad = quads()[slot];
    return {{quad.x_edge_x, quad.x_edge_y},
            {quad.y_edge_x, quad.y_edge_y},
            cache_.adjusted_origin(slot, {quad.origin_x, quad.origin_y})};
}

float DrawList::opacity(Slot slot) const {
    return static_cast<float>(std::bit_cast<Pixel>(quads()[slot].tint).a) / 255;
}

}  // namespace puck::detail
