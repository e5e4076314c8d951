#include "scene/stage_painter.hpp"

#include "core/scoped_value.hpp"
#include "scene/filter_slots.hpp"
#include "scene/part.hpp"
#include "scene/stage.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <ranges>

namespace puck::detail {
namespace {

// How far ahead to fetch quads, which lie in slot order and so anywhere.
constexpr std::size_t quad_prefetch_distance = 48;

// As whole words: the compiler would take the colours apart and put them together again, byte by byte.
void write_quad(gfx::Quad& out, const WorldQuad& quad, const gfx::UvRect& uv, std::uint32_t flash) {
    static_assert(offsetof(gfx::Quad, uv) == offsetof(WorldQuad, tint));
    auto* bytes = reinterpret_cast<std::byte*>(&out);
    std::memcpy(bytes, &quad, offsetof(gfx::Quad, uv));
    std::memcpy(bytes + offsetof(gfx::Quad, uv), &uv, sizeof uv);
    std::memcpy(bytes + offsetof(gfx::Quad, tint), &quad.tint, sizeof quad.tint);
    std::memcpy(bytes + offsetof(gfx::Quad, flash), &flash, sizeof flash);
}

Rect viewport_rect(const gfx::Renderer& renderer) {
    const PixelRect viewport = renderer.viewport();
    return {{}, {viewport.width, viewport.height}};
}

}  // namespace

bool Canvas::sees(Rect local) const {
    return intersects(to_pixels().bounds_of(local), viewport_rect(renderer));
}

std::optional<Rect> Canvas::visible_rect() const {
    const std::optional<Transform> from_pixels = to_pixels().inverse();
    if (!from_pixels) return std::nullopt;
    return from_pixels->bounds_of(viewport_rect(renderer));
}

void Canvas::draw_children() {
    painter_->draw_nodes(children_);
}

void Canvas::draw_children(Slot top, bool within) {
    const NodeTable& nodes = painter_->stage_->nodes;
    const auto is_wanted = [&](Slot slot) { return nodes.is_within(slot, top) == within; };
    auto first = std::find_if(children_.begin(), children_.end(), is_wanted);
    while (first != children_.end()) {
        const auto last = std::find_if_not(first, children_.end(), is_wanted);
        painter_->draw_nodes({first, last});
        first = std::find_if(last, children_.end(), is_wanted);
    }
}

void StagePainter::draw(gfx::Renderer& renderer, Vec2 output, float blend) {
    const View& view = stage_->view;
    renderer_ = &renderer;
    blend_ = blend;
    screen_to_pixels_ = view.screen_to_output(output);
    world_to_pixels_ = screen_to_pixels_ * view.shake * view.world_to_screen(blend);

    const Snapping snapping = snapper_.snap(view, stage_->nodes, blend, world_to_pixels_);

    const Rect shown_pixels = view.shown_part_of(output);
    const std::optional<Transform> from_pixels = world_to_pixels_.inverse();
    const Rect seen = from_pixels ? from_pixels->bounds_of(shown_pixels) : Rect{};
    screen_to_world_ = from_pixels.value_or(Transform{}) * screen_to_pixels_;
    if (from_pixels) cache_.refresh(blend, seen, snapping);

    renderer.set_pixels_per_point(std::max(screen_to_pixels_.x_axis.x, screen_to_pixels_.y_axis.y));
    renderer.set_scissor(pixels_within(shown_pixels, output));
    draw_background();
    if (from_pixels) {
        renderer.set_view(world_to_pixels_);
        stage_->looks.begin_frame(blend, seen);
        select_visible();
        draw_nodes(visible_);
    }
    renderer.set_scissor(std::nullopt);
}

void StagePainter::draw_subtree(gfx::Renderer& renderer, Slot top, Rect seen) {
    renderer_ = &renderer;
    blend_ = 1;
    const ScopedValue world{screen_to_world_, stage_->view.screen_to_world()};
    const bool is_on_screen = stage_->is_in_hud(top);
    const ScopedValue screen{screen_to_pixels_, is_on_screen ? renderer.view() : renderer.view() * screen_to_world_};
    const ScopedValue apart{draws_apart_, top != root_slot};
    if (is_on_screen) renderer.set_light_space(screen_to_world_);
    cache_.refresh(blend_, seen, {});
    stage_->looks.begin_frame(blend_, is_on_screen ? screen_to_world_.bounds_of(seen) : seen);
    select_visible();
    Canvas{*this, renderer, {}, 1, blend_, visible_}.draw_children(top, true);
}

Transform StagePainter::drawn_transform(Slot slot) const {
    const Transform in_tree = stage_->nodes.tree_transform(slot, blend_);
    if (stage_->is_in_hud(slot)) return screen_to_world_ * in_tree;
    return {in_tree.x_axis, in_tree.y_axis, in_tree.origin + stage_->drawn_shift(slot, blend_)};
}

void StagePainter::draw_background() {
    const Color background = stage_->view.background();
    if (!stage_->view.is_overlay || background.a >= 1) {
        renderer_->clear(background);
    } else if (background.a > 0) {
        const Vec2 size = stage_->view.size();
        renderer_->set_view(screen_to_pixels_);
        renderer_->draw_quad({},
                             {.x_edge = {size.x, 0}, .y_edge = {0, size.y}, .tint = gfx::premultiplied(background)});
    }
}

void StagePainter::select_visible() {
    const bool order_changed = cache_.visible_count() > 0 && stage_->order.refresh();
    if (!cache_.take_visibility_change() && !order_changed) return;
    visible_ = {};
    painted_.clear();
    if (cache_.visible_count() == 0) return;

    const std::uint8_t* visibilities = cache_.visibilities();
    // Each slot is written, and kept by moving on only if it is visible. That, and fetching ahead, go past the end.
    grow_to(visible_storage_, cache_.visible_count() + 1 + quad_prefetch_distance);
    Slot* end = visible_storage_.data();
    filter_slots(stage_->order.slots(), visibilities, visibility::sprite, end, [&](Slot slot) {
        const std::uint8_t state = visibilities[slot];
        if (state == visibility::painted) [[unlikely]] {
            const Slot* place = end;
            painted_.push_back(place);
        }
        *end = slot;
        end += state & visibility::sprite;
    });
    visible_ = {visible_storage_.data(), end};
}

void StagePainter::draw_nodes(std::span<const Slot> slots) {
    while (!slots.empty()) {
        const auto next_painted = std::lower_bound(painted_.begin(), painted_.end(), slots.data());
        std::size_t sprites = slots.size();
        if (next_painted != painted_.end()) sprites = std::min<std::size_t>(sprites, *next_painted - slots.data());
        if (sprites > 0) draw_sprites(slots.first(sprites));
        slots = slots.subspan(sprites > 0 ? sprites : draw_painted(slots));
    }
}

void StagePainter::draw_sprites(std::span<const Slot> slots) {
    gfx::Renderer& renderer = *renderer_;
    const PlacedLook* looks = stage_->looks.placed();
    const WorldQuad* quads = cache_.quads();
    gfx::Quad* out = renderer.reserve_quads(slots.size()).data();

    runs_.clear();
    std::uint32_t material_key = PlacedLook::unplaced - 1;  // no look has it
    for (std::size_t index = 0; index < slots.size(); ++index) {
        prefetch(&quads[slots.data()[index + quad_prefetch_distance]]);
        const WorldQuad& quad = quads[slots[index]];
        const LookId id = quad.look & ~flashing_bit;
        if (looks[id].material_key != material_key) [[unlikely]] {
            const gfx::Material& material = stage_->looks.place(id, renderer);
            if (looks[id].material_key != material_key) runs_.push_back({material, index, 0});
            material_key = looks[id].material_key;
        }
        std::uint32_t flash = 0;
        if (quad.look != id) [[unlikely]] {
            flash = std::bit_cast<std::uint32_t>(stage_->nodes.flash[slots[index]]);
            runs_.back().material.may_flash = true;
        }
        write_quad(out[index], quad, looks[id].uv, flash);
    }

    std::size_t end = slots.size();
    for (gfx::QuadRun& run : runs_ | std::views::reverse) {
        run.count = end - run.first;
        end = run.first;
    }
    renderer.commit_quads(runs_);
}

std::size_t StagePainter::draw_painted(std::span<const Slot> slots) {
    const NodeTable& nodes = stage_->nodes;
    const Slot slot = slots.front();
    std::span<const Slot> members;
    if (nodes.record[slot].grouping != Grouping::none) {
        const auto is_member = [&](Slot other) { return nodes.is_within(other, slot); };
        members = {slots.begin() + 1, std::partition_point(slots.begin() + 1, slots.end(), is_member)};
    }

    const WorldQuad& quad = cache_.quads()[slot];
    const Transform transform{
        {quad.x_edge_x, quad.x_edge_y}, {quad.y_edge_x, quad.y_edge_y}, {quad.origin_x, quad.origin_y}};
    const float opacity = static_cast<float>(std::bit_cast<Pixel>(quad.tint).a) / 255;
    Canvas canvas{*this, *renderer_, transform, opacity, blend_, members};
    nodes.record[slot].extras->painter->draw(canvas);
    return 1 + members.size();
}

}  // namespace puck::detail
