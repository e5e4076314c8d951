#include <puck/effects/render_to_texture.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "drawing/painter.hpp"
#include "drawing/parallax.hpp"
#include "effects/subtree.hpp"
#include "tree/stage.hpp"

#include <cmath>

namespace puck {
namespace {

/// Shows a node, and makes its ancestors shown and opaque, until it ends.
class Exposure {
public:
    Exposure(detail::NodeTable& nodes, detail::Slot top) : nodes_{&nodes} {
        for (detail::Slot slot = top; slot != detail::no_slot; slot = nodes.parent_of(slot)) {
            kept_.push_back({slot, nodes.alpha[slot], nodes.shown[slot]});
            set({slot, slot == top ? nodes.alpha[slot] : 1, 1});
        }
    }
    ~Exposure() {
        for (const State& state : kept_) {
            set(state);
        }
    }
    Exposure(const Exposure&) = delete;
    Exposure& operator=(const Exposure&) = delete;

private:
    struct State {
        detail::Slot slot;
        float alpha;
        std::uint8_t shown;
    };

    void set(const State& state) {
        nodes_->set_alpha(state.slot, state.alpha);
        nodes_->set_shown(state.slot, state.shown != 0);
    }

    detail::NodeTable* nodes_;
    std::vector<State> kept_;
};

/// The picture's bottom left corner is that of `area`.
Image draw_area(const Node& node, Rect area, float scale, Color background) {
    detail::Stage& stage = detail::stage_of(node);
    const detail::Slot slot = detail::slot_of(node);
    const Transform to_world = stage.nodes.tree_transform(slot);
    const std::optional<Transform> from_world = to_world.inverse();
    if (!from_world) fail("render_to_texture: the node or an ancestor has a scale of zero");

    gfx::Renderer& renderer = stage.services.renderer();
    const auto side = [&](float points) {
        constexpr float rounding = 0.01f;
        const float pixels = std::max(std::ceil(points * scale - rounding), 1.0f);
        require_within(pixels, 1, renderer.max_target_size(), "render_to_texture: a side in pixels");
        return static_cast<int>(pixels);
    };
    const int width = side(area.width());
    const int height = side(area.height());

    renderer.begin_frame(1, 1);
    renderer.set_pixels_per_point(scale);
    renderer.push_target(renderer.acquire_target(width, height));
    renderer.clear(background);
    renderer.set_view(Transform::from(-area.min * scale, {}, {scale, scale}) * *from_world);
    stage.system<detail::Painter>().draw_subtree(renderer, slot, to_world.bounds_of(area));
    Image image = renderer.read_pixels();
    renderer.pop_target();
    renderer.end_frame();
    return image;
}

Vec2 rounded_up(Vec2 vector) {
    return {std::ceil(vector.x), std::ceil(vector.y)};
}

/// The farther way, on each axis, that `outer` reaches out of `box`.
Vec2 reach_beyond(Rect box, Rect outer) {
    return {std::max({box.min.x - outer.min.x, outer.max.x - box.max.x, 0.0f}),
            std::max({box.min.y - outer.min.y, outer.max.y - box.max.y, 0.0f})};
}

/// How far glows, outlines, particles and the like reach out of `box`. What nodes say of that is generous, so it is
/// measured on a trial picture.
Vec2 measure_overhang(const Node& node, Rect box, float scale) {
    constexpr float farthest_unknown_reach = 512;
    constexpr float longest_trial_side = 2048;
    const detail::Stage& stage = detail::stage_of(node);
    const detail::Slot slot = detail::slot_of(node);
    const std::optional<Rect> ink =
        effects::ink_of(stage, slot, slot == detail::root_slot ? detail::viewer_sight(stage) : detail::Sight{});
    Vec2 most = reach_beyond(box, ink.value_or(box));
    if (most == Vec2{}) return {};
    if (most.x + most.y > effects::everywhere.max.x / 1e4f) most = {farthest_unknown_reach, farthest_unknown_reach};

    const Vec2 whole = box.size() + 2 * most;
    const float density = std::min(scale, (longest_trial_side - 4) / std::max(whole.x, whole.y));
    const Vec2 margin = rounded_up(most * density);
    const Image trial =
        draw_area(node, {box.min - margin / density, box.max + margin / density}, density, colors::clear);
    const Rect inside{margin, margin + rounded_up(box.size() * density)};
    Rect inked = inside;
    for (int y = 0; y < trial.height(); ++y) {
        const Pixel* const row = &trial.pixels()[static_cast<std::size_t>(y) * static_cast<std::size_t>(trial.width())];
        int left = 0;
        int right = trial.width();
        while (left < right && row[left].a == 0) {
            ++left;
        }
        while (left < right && row[right - 1].a == 0) {
            --right;
        }
        if (left < right) inked = united(inked, Rect::from_corner({left, trial.height() - 1 - y}, {right - left, 1}));
    }
    return rounded_up(reach_beyond(inside, inked) * (scale / density)) / scale;
}

// The margins are the same on opposite sides, so the picture's middle stays that of the nodes.
Rect drawn_area_of(const Node& node, Rect box, float scale) {
    const Vec2 margin = measure_overhang(node, box, scale);
    return {box.min - margin, box.max + margin};
}

}  // namespace

Texture render_to_texture(const Node& node, const RenderOptions& options) {
    if (node.is_removed()) fail("render_to_texture: the node has been removed");
    require_positive(options.scale, "render_to_texture: the scale");
    require_finite(options.background, "render_to_texture: the background");

    detail::Stage& stage = detail::stage_of(node);
    const detail::Slot slot = detail::slot_of(node);
    const Exposure exposure{stage.nodes, slot};
    Rect area = options.area.value_or(node.scene().visible_rect());
    if (!options.area && node.parent()) {
        area = drawn_area_of(node, detail::subtree_bounds(stage, slot, {}).value_or(Rect{}), options.scale);
    }
    require_positive(area.size(), "render_to_texture: the size of the area");
    return Texture{draw_area(node, area, options.scale, options.background), options.scale};
}

}  // namespace puck
