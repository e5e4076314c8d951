#include "drawing/painter.hpp"

#include "drawing/draw_order.hpp"
#include "drawing/looks.hpp"
#include "drawing/parallax.hpp"
#include "tree/jolts.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace puck::detail {
namespace {

Rect viewport_rect(const gfx::Renderer& renderer) {
    const PixelRect viewport = renderer.viewport();
    return {{}, {viewport.width, viewport.height}};
}

}  // namespace

Canvas::Canvas(Painter& painter, Slot slot, const Transform& placement, float alpha, std::span<const Slot> children)
    : renderer{*painter.renderer_}, view{painter.view_}, transform{placement}, opacity{alpha}, blend{view.blend},
      painter_{&painter}, slot_{slot}, children_{children} {}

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

std::optional<float> Canvas::height_of(Slot below) const {
    const NodeTable& nodes = painter_->stage_->nodes;
    const bool is_joined = joined_place(nodes, slot_).layer == slot_;
    if (!nodes.is_within(below, is_joined ? nodes.rank[slot_].group : slot_)) return std::nullopt;
    while (nodes.rank[below].group != nodes.rank[slot_].group) {
        below = nodes.rank[below].group;
    }
    if (nodes.rank[below].z != nodes.rank[slot_].z) return std::nullopt;
    if (is_joined) return joined_place(nodes, below).height;
    while (nodes.parent_of(below) != slot_) {
        below = nodes.parent_of(below);
    }
    return nodes.height(below);
}

void Canvas::take_joined_layers(const std::function<void(Part&, const Canvas&)>& visit) {
    const NodeTable& nodes = painter_->stage_->nodes;
    const DrawList& list = painter_->list_;
    const Rank own = nodes.rank[slot_];
    if (joined_place(nodes, slot_).layer != slot_) return;
    for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
        const Slot next = rest_.front();
        const Rank rank = nodes.rank[next];
        if (rank.group != own.group || rank.z != own.z || joined_place(nodes, next).layer != next) return;
        visit(*nodes.record[next].extras->painter, {*painter_, next, list.transform(next), list.opacity(next), {}});
    }
}

float Canvas::base_height() const {
    const JoinedPlace place = joined_place(painter_->stage_->nodes, slot_);
    return place.layer == slot_ ? place.height : 0;
}

std::optional<float> Canvas::next_child_height() const {
    return rest_.empty() ? std::nullopt : height_of(rest_.front());
}

void Canvas::draw_children_above(float height) {
    const auto first_below = std::ranges::partition_point(rest_, [&](Slot slot) { return height_of(slot) > height; });
    painter_->draw_nodes({rest_.begin(), first_below});
    rest_ = {first_below, rest_.end()};
}

Sight Canvas::sight() const {
    return {blend, view.focus};
}

Vec2 Canvas::parallax_shift() const {
    return painter_->parallax_shift(slot_);
}

void Painter::begin_view(const View& view) {
    view_ = view;
    renderer_->set_pixels_per_point(std::max(view.screen_to_pixels.x_axis.x, view.screen_to_pixels.y_axis.y));
    renderer_->set_scissor(pixels_within(view.area, viewport_rect(*renderer_).size()));
}

void Painter::draw(gfx::Renderer& renderer, const View& view) {
    renderer_ = &renderer;
    begin_view(view);
    draw_background();
    if (view.seen) {
        list_.build(view);
        renderer.set_view(view.world_to_pixels);
        looks_->surfaces.begin_frame(view.blend);
        looks_->begin_view(*view.seen);
        draw_nodes(list_.slots());
    }
    renderer.set_scissor(std::nullopt);
}

void Painter::draw(gfx::Renderer& renderer, const View& whole, std::span<const View> parts) {
    renderer_ = &renderer;
    begin_view(whole);
    draw_background();
    list_.begin_frame(parts);
    looks_->surfaces.begin_frame(whole.blend);
    bool has_list = false;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!parts[index].seen) continue;
        draw_part(index, parts[index]);
        has_list = true;
    }

    // The HUD is neither culled nor masked, so any view's list has all of it.
    begin_view(whole);
    if (has_list) {
        looks_->begin_view(whole.screen_to_world.bounds_of(stage_->screen.screen_rect()));
        draw_nodes(list_.slots().subspan(world_count()));
    }
    renderer.set_scissor(std::nullopt);
}

// In a viewport of its own, as that is what tiles, text and particles cull themselves by. Changing it also draws what
// is pending, while the lights are still this view's.
void Painter::draw_part(std::size_t index, View part) {
    gfx::Renderer& renderer = *renderer_;
    const PixelRect outer = renderer.viewport();
    const PixelRect pixels = pixels_within(part.area, viewport_rect(renderer).size());
    list_.build(index, part);
    if (pixels.width <= 0 || pixels.height <= 0) return;

    part.screen_to_pixels.origin -= part.area.min;
    part.world_to_pixels.origin -= part.area.min;
    part.area = part.area.moved(-part.area.min);
    view_ = part;
    renderer.set_scissor(pixels);
    renderer.set_viewport(pixels);
    if (part.is_inset) draw_background();
    renderer.set_view(part.world_to_pixels);
    looks_->begin_view(part.seen.value_or(Rect{}));
    draw_nodes(list_.slots().first(world_count()));
    renderer.set_scissor(std::nullopt);
    renderer.set_viewport(outer);
}

std::size_t Painter::world_count() const {
    const Node* hud = stage_->screen.hud.get();
    return hud != nullptr ? list_.count_before(slot_of(*hud)) : list_.slots().size();
}

void Painter::draw_subtree(gfx::Renderer& renderer, Slot top, Rect seen) {
    const Screen& screen = stage_->screen;
    const bool is_on_screen = stage_->is_in_hud(top);
    renderer_ = &renderer;
    view_ = {.world_to_pixels = renderer.view(), .screen_to_world = screen.screen_to_world(), .seen = seen};
    view_.screen_to_pixels = is_on_screen ? renderer.view() : renderer.view() * view_.screen_to_world;
    // A part of the scene by itself is not drawn as the camera sees it.
    if (top == root_slot) {
        view_.focus = screen.focus(screen.camera.get(), 1);
        view_.filter = {*stage_, screen.camera.get()};
    }
    if (is_on_screen) renderer.set_light_space(view_.screen_to_world);
    Jolt::redraw_all(*stage_);
    list_.build(view_);
    looks_->surfaces.begin_frame(1);
    looks_->begin_view(is_on_screen ? view_.screen_to_world.bounds_of(seen) : seen);
    Canvas{*this, root_slot, {}, 1, list_.slots()}.draw_children(top, true);
}

Vec2 Painter::parallax_shift(Slot slot) const {
    return view_.focus ? detail::parallax_shift(*stage_, slot, *view_.focus, view_.blend) : Vec2{};
}

Transform Painter::drawn_transform(Slot slot) const {
    const Transform in_tree = stage_->nodes.tree_transform(slot, view_.blend);
    if (stage_->is_in_hud(slot)) return view_.screen_to_world * in_tree;
    return {in_tree.x_axis, in_tree.y_axis, in_tree.origin + parallax_shift(slot)};
}

void Painter::draw_background() {
    const Screen& screen = stage_->screen;
    const Color background = screen.background();
    if (!screen.is_overlay || background.a >= 1) {
        renderer_->clear(background);
    } else if (background.a > 0) {
        const Vec2 size = screen.size();
        renderer_->set_view(view_.screen_to_pixels);
        renderer_->draw_quad({},
                             {.x_edge = {size.x, 0}, .y_edge = {0, size.y}, .tint = gfx::premultiplied(background)});
    }
}

void Painter::draw_nodes(std::span<const Slot> slots) {
    while (!slots.empty()) {
        const std::size_t sprites = list_.leading_sprites(slots);
        if (sprites > 0) sprites_.draw(*renderer_, list_.quads(), slots.first(sprites));
        slots = slots.subspan(sprites > 0 ? sprites : draw_painted(slots));
    }
}

std::size_t Painter::draw_painted(std::span<const Slot> slots) {
    const NodeTable& nodes = stage_->nodes;
    const Slot slot = slots.front();
    std::span<const Slot> members;
    if (nodes.record[slot].grouping != Grouping::none) {
        const auto is_member = [&](Slot other) { return nodes.is_within(other, slot); };
        members = {slots.begin() + 1, std::partition_point(slots.begin() + 1, slots.end(), is_member)};
    }

    Canvas canvas{*this, slot, list_.transform(slot), list_.opacity(slot), members};
    canvas.rest_ = slots.subspan(1 + members.size());
    renderer_->set_source(nodes.record[slot].id);
    nodes.record[slot].extras->painter->draw(canvas);
    return slots.size() - canvas.rest_.size();
}

}  // namespace puck::detail
