#include "inspector/game_view.hpp"

#include "core/require.hpp"
#include "director/node_facts.hpp"
#include "drawing/parallax.hpp"
#include "nodes/camera_view.hpp"
#include "platform/system.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace puck::inspector {
namespace {

using detail::Slot;
using detail::Stage;
using detail::View;

Transform to_pixels(const Stage& stage, const View& view, Slot slot) {
    Transform placed = stage.nodes.tree_transform(slot, view.blend);
    if (stage.is_in_hud(slot)) return view.screen_to_pixels * placed;
    if (view.focus) placed.origin += detail::parallax_shift(stage, slot, *view.focus, view.blend);
    return view.world_to_pixels * placed;
}

/// The area in pixels of the node's box or collider, if that holds the point.
std::optional<float> area_at(const Stage& stage, const View& view, Slot slot, Vec2 point) {
    const Node& node = stage.node(slot);
    const Transform placed = to_pixels(stage, view, slot);
    const std::optional<Transform> inverse = placed.inverse();
    if (!inverse || !is_finite(inverse->apply(point)) || !(stage.is_in_hud(slot) || view.filter.shows(slot)))
        return std::nullopt;
    const Vec2 local = inverse->apply(point);
    Rect box = node.local_bounds();
    if (box.size() == Vec2{} || !box.contains(local) || !stage.is_visible(slot)) {
        if (!node.has_collider() || stage.nodes.record[slot].parked || !node.collider().shape().contains(local))
            return std::nullopt;
        box = node.collider().shape().bounds();
    }
    return box.width() * box.height() * std::abs(placed.determinant());
}

}  // namespace

Node* Selection::node(std::size_t place, const detail::SceneStack& stack) {
    Picked& picked = picked_.at(place);
    if (picked.id != 0 && !picked.node) {
        if (Node* found = detail::find_by_id(stack, picked.id)) picked.node = *found;
    }
    return picked.node.get();
}

void GameView::fit(Rect room, Vec2 output) {
    const float scale = std::min(room.width() / output.x, room.height() / output.y);
    const Vec2 size{std::max(1.0f, std::floor(output.x * scale)), std::max(1.0f, std::floor(output.y * scale))};
    const Vec2 corner = room.center() - size / 2;
    area_ = Rect{{}, size}.moved({std::floor(corner.x), std::floor(corner.y)});
}

void GameView::refresh(gfx::Renderer& renderer) {
    const Seconds start = platform::monotonic_time();
    picture_ = {};  // for the pool to lend again
    picture_ = renderer.acquire_target(static_cast<int>(area_.width()), static_cast<int>(area_.height()));
    draw_calls_.clear();
    renderer.log_draw_calls(&draw_calls_);
    renderer.push_target(picture_);
    state_->draw_game(renderer, area_.size());
    renderer.pop_target();
    renderer.log_draw_calls(nullptr);
    state_->meter.add_frame(platform::monotonic_time() - start, renderer.stats());
}

void GameView::show(gfx::Renderer& renderer, Color tint) const {
    if (!picture_) return;
    const gfx::Placement picture = picture_.placement();
    renderer.draw_quad({.page = picture.page}, {.origin = area_.min,
                                                .x_edge = {area_.width(), 0},
                                                .y_edge = {0, area_.height()},
                                                .uv = picture.uv,
                                                .tint = gfx::premultiplied(tint)});
}

std::uint64_t GameView::node_at(Vec2 point, std::uint64_t current) const {
    // From the top scene down, as far as scenes are seen, and in each the smallest first.
    std::vector<std::tuple<int, float, std::uint64_t>> hits;
    int depth = 0;
    for (const std::unique_ptr<Stage>& stage : state_->game->stack.stages() | std::views::reverse) {
        const auto views = stage->system<detail::DrawnViews>().views | std::views::reverse;
        const auto view = std::ranges::find_if(views, [point](const View& each) { return each.area.contains(point); });
        stage->nodes.for_subtree(detail::root_slot, [&](Slot slot) {
            const std::optional<float> area = view != views.end() ? area_at(*stage, *view, slot, point) : std::nullopt;
            if (area > 0) hits.emplace_back(depth, *area, stage->node(slot).id());
        });
        ++depth;
        if (!stage->screen.is_overlay) break;
    }
    if (hits.empty()) return 0;
    std::ranges::sort(hits);
    const auto known = std::ranges::find(hits, current, [](const auto& hit) { return std::get<2>(hit); });
    return std::get<2>(hits.end() - known > 1 ? known[1] : hits.front());
}

std::vector<std::array<Vec2, 5>> GameView::outlines_of(const Node& node) const {
    Stage& stage = detail::stage_of(node);
    Rect box = node.local_bounds();
    if (box.size() == Vec2{} && node.has_collider()) box = node.collider().shape().bounds();
    std::vector<std::array<Vec2, 5>> outlines;
    for (const View& view : stage.system<detail::DrawnViews>().views) {
        const Transform placed = to_pixels(stage, view, detail::slot_of(node));
        if (view.is_inset || !intersects(placed.bounds_of(box), view.area)) continue;
        outlines.push_back({placed.origin, placed.apply(box.min), placed.apply({box.max.x, box.min.y}),
                            placed.apply(box.max), placed.apply({box.min.x, box.max.y})});
    }
    return outlines;
}

Transform GameView::picture_to_screen() const {
    const Stage* top = state_->game->stack.top();
    return top != nullptr ? top->screen.screen_to_output(area_.size()).inverse().value_or(Transform{}) : Transform{};
}

void GameView::pan(Vec2 movement) {
    state_->spectator.look.origin += picture_to_screen().apply_to_vector(movement);
}

void GameView::zoom(Vec2 point, float factor) {
    Transform& look = state_->spectator.look;
    factor = std::clamp(look.x_axis.x * factor, 1.0f / 32, 64.0f) / look.x_axis.x;
    const Vec2 pivot = picture_to_screen().apply(point);
    look = Transform{{factor, 0}, {0, factor}, pivot * (1 - factor)} * look;
}

}  // namespace puck::inspector
