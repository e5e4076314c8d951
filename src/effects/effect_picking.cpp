// From where a warped picture is seen back to the point that it shows there.

#include "core/require.hpp"
#include "drawing/parallax.hpp"
#include "effects/effect_part.hpp"
#include "effects/picture.hpp"
#include "effects/subtree.hpp"

#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace puck::detail {

/// Searches the triangles that show() draws, so it agrees with them also where the picture is folded or mirrored.
class EffectPart::MeshSearch {
public:
    MeshSearch(const EffectPart& part, Rect frame, Vec2 place)
        : part_{&part}, frame_{frame}, place_{place}, cells_{part.mesh_cells(frame)}, reach_{part.wave_reach()} {}

    std::optional<Vec2> source() {
        const Warp& grid = part_->warp;
        const int across = static_cast<int>(cells_.x) / grid.columns();
        const int up = static_cast<int>(cells_.y) / grid.rows();
        for (int row = 0; row < grid.rows(); ++row) {
            for (int column = 0; column < grid.columns(); ++column) {
                search({column * across, row * up, across, up});
            }
        }
        if (found_) return found_;
        // Beside the picture, the warp goes on as at its edge, for a drag or for a target that is larger than its art.
        const Vec2 edge = clamped(place_, frame_);
        const Vec2 beside = place_ - (place_of(edge) - edge);
        return is_finite(beside) && !frame_.contains(beside) ? std::optional{beside} : std::nullopt;
    }

private:
    using Corners = std::array<Vec2, 4>;

    Vec2 place_of(Vec2 point) const { return part_->on_grid(point, frame_) + part_->waves_at(point, 0); }

    /// Anticlockwise from the bottom left.
    Corners corners_of(PixelRect block) const {
        const Vec2 low = frame_.min + frame_.size() * (Vec2{block.x, block.y} / cells_);
        const Vec2 high = frame_.min + frame_.size() * (Vec2{block.x + block.width, block.y + block.height} / cells_);
        return {low, {high.x, low.y}, high, {low.x, high.y}};
    }

    /// The block's cells lie in one cell of the warp's grid, which keeps them within the box of their corners.
    void search(PixelRect block) {
        const Corners corners = corners_of(block);
        const Vec2 first = part_->on_grid(corners[0], frame_);
        Rect box{first, first};
        for (const Vec2 corner : std::span{corners}.subspan(1)) {
            const Vec2 place = part_->on_grid(corner, frame_);
            box = united(box, {place, place});
        }
        if (!box.expanded(reach_ + length(box.size()) * seam).contains(place_)) return;

        if (block.height > 1 && block.height >= block.width) {
            search({block.x, block.y, block.width, block.height / 2});
            search({block.x, block.y + block.height / 2, block.width, block.height - block.height / 2});
        } else if (block.width > 1) {
            search({block.x, block.y, block.width / 2, block.height});
            search({block.x + block.width / 2, block.y, block.width - block.width / 2, block.height});
        } else if (const std::pair order{block.y, block.x}; order > top_cell_) {
            const std::optional<Vec2> lower = in_triangle(corners[0], corners[1], corners[2]);
            const std::optional<Vec2> hit = lower ? lower : in_triangle(corners[0], corners[3], corners[2]);
            if (!hit) return;
            found_ = hit;
            top_cell_ = order;
        }
    }

    std::optional<Vec2> in_triangle(Vec2 a, Vec2 b, Vec2 c) const {
        const Vec2 origin = place_of(a);
        const Vec2 to_b = place_of(b) - origin;
        const Vec2 to_c = place_of(c) - origin;
        const float span = cross(to_b, to_c);
        if (span == 0) return std::nullopt;
        const float of_b = cross(place_ - origin, to_c) / span;
        const float of_c = cross(to_b, place_ - origin) / span;
        const bool is_inside = of_b >= -seam && of_c >= -seam && of_b + of_c <= 1 + seam;
        return is_inside ? std::optional{a + (b - a) * of_b + (c - a) * of_c} : std::nullopt;
    }

    /// The part of a cell by which neighbours overlap, so that rounding leaves no crack between them.
    static constexpr float seam = 1e-3f;

    const EffectPart* part_;
    Rect frame_;
    Vec2 place_;
    Vec2 cells_;
    float reach_;
    std::optional<Vec2> found_;
    /// Its row and column. Later cells are drawn over earlier ones.
    std::pair<int, int> top_cell_{-1, -1};
};

std::optional<Rect> EffectPart::seen_frame(const Node* camera) const {
    const Stage& scene = stage();
    const bool is_on_screen = scene.is_in_hud(slot());
    std::optional<Rect> view = is_on_screen ? scene.screen.screen_rect() : scene.screen.area_of(camera);
    if (takes_screen) {
        // In a camera's HUD or a scroll view, it takes only what that cuts out.
        const NodeTable& nodes = scene.nodes;
        for (Slot group = nodes.rank[slot()].group; view && group != root_slot; group = nodes.rank[group].group) {
            const std::optional<Rect> clip = nodes.record[group].extras->painter->clip_box();
            if (clip && is_on_screen) view = effects::overlap_of(*view, nodes.tree_transform(group).bounds_of(*clip));
        }
        return view;
    }
    const std::optional<Rect> whole = ink(viewer_sight(scene));
    if (!whole || effects::is_bounded(*whole)) return whole;
    const Transform to_screen = scene.screen.world_to_screen(is_on_screen ? scene.screen.camera.get() : camera, 1) *
                                seen_transform(scene, slot());
    const std::optional<Transform> from_screen = to_screen.inverse();
    return from_screen ? effects::overlap_of(*whole, from_screen->bounds_of(*view).expanded(reach())) : std::nullopt;
}

std::optional<Vec2> EffectPart::unwarp(Vec2 seen_point, const Node* camera) const {
    if (!is_warped()) return seen_point;
    const Transform to_world = takes_screen ? stage().screen.screen_to_world(camera) : seen_transform(stage(), slot());
    const std::optional<Transform> from_world = to_world.inverse();
    const std::optional<Rect> frame = seen_frame(camera);
    if (!from_world || !frame || !std::isnormal(frame->width() * frame->height())) return seen_point;
    const Vec2 place = from_world->apply(seen_point);
    if (!is_finite(place) || (takes_screen && !frame->contains(place))) return seen_point;

    const std::optional<Vec2> source = MeshSearch{*this, *frame, place}.source();
    // Where a screen's picture has drawn back, the screen shows as it was.
    if (takes_screen && !(source && frame->contains(*source))) return seen_point;
    if (!source) return std::nullopt;
    const Vec2 unwarped = seen_point + to_world.apply_to_vector(*source - place);
    return is_finite(unwarped) ? std::optional{unwarped} : std::nullopt;
}

}  // namespace puck::detail
