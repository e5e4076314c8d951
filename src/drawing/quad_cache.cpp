#include "drawing/quad_cache.hpp"

#include "core/compiler.hpp"
#include "core/jobs.hpp"
#include "core/simd.hpp"
#include "drawing/parallax.hpp"

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

/// A block's quads before they are interleaved.
struct alignas(32) BlockQuads {
    BlockPoses::Lanes origin_x, origin_y;
    BlockPoses::Lanes x_edge_x, x_edge_y;
    BlockPoses::Lanes y_edge_x, y_edge_y;
    std::array<std::uint32_t, block_size> tint;
};

void place_quads(const BlockPoses& poses, const LocalQuad* local, BlockQuads& PUCK_RESTRICT out) {
    alignas(32) BlockPoses::Lanes left, bottom, width, height;
    for (Slot lane = 0; lane < block_size; lane += 4) {
        transpose({&local[lane], &local[lane + 1], &local[lane + 2], &local[lane + 3]},
                  {&left[lane], &bottom[lane], &width[lane], &height[lane]});
    }
    for (Slot lane = 0; lane < block_size; ++lane) {
        const float corner_x = poses.x_axis_x[lane] * left[lane] + poses.y_axis_x[lane] * bottom[lane];
        const float corner_y = poses.x_axis_y[lane] * left[lane] + poses.y_axis_y[lane] * bottom[lane];
        out.origin_x[lane] = corner_x + poses.origin_x[lane];
        out.origin_y[lane] = corner_y + poses.origin_y[lane];
        out.x_edge_x[lane] = poses.x_axis_x[lane] * width[lane];
        out.x_edge_y[lane] = poses.x_axis_y[lane] * width[lane];
        out.y_edge_x[lane] = poses.y_axis_x[lane] * height[lane];
        out.y_edge_y[lane] = poses.y_axis_y[lane] * height[lane];
    }
}

// An upright sprite's side grows to whole pixels, or rounding the corners would open gaps between neighbours.
float covering(float edge, float step) {
    constexpr float rounding_error = 0.01f;
    return std::copysign(std::ceil(std::abs(edge) / step - rounding_error) * step, edge);
}

void snap_quads(const NodeTable& nodes, Slot first, const Snapping& snapping, const BlockPoses& poses,
                BlockQuads& quads) {
    for (Slot lane = 0; lane < block_size; ++lane) {
        const Slot slot = first + lane;
        if (nodes.look[slot] <= painted_look || (poses.cullable[lane] == 0 && snapping.skips(nodes, slot))) continue;
        const Vec2 reach = poses.transform(lane).apply_to_vector(nodes.quad[slot].corner);
        const Vec2 corner = snapping.rounded({poses.origin_x[lane], poses.origin_y[lane]}) + snapping.rounded(reach);
        if (quads.x_edge_y[lane] == 0 && quads.y_edge_x[lane] == 0) {
            quads.x_edge_x[lane] = covering(quads.x_edge_x[lane], snapping.step.x);
            quads.y_edge_y[lane] = covering(quads.y_edge_y[lane], snapping.step.y);
        }
        quads.origin_x[lane] = corner.x;
        quads.origin_y[lane] = corner.y;
    }
}

// Multiplies four bytes by a factor from 0 to 256, two at a time.
std::uint32_t faded(std::uint32_t pixel, std::uint32_t factor) {
    constexpr std::uint32_t alternate_bytes = 0x00FF00FF;
    constexpr std::uint32_t halves = 0x00800080;
    const std::uint32_t even = ((pixel & alternate_bytes) * factor + halves) >> 8;
    const std::uint32_t odd = ((pixel >> 8) & alternate_bytes) * factor + halves;
    return (even & alternate_bytes) | (odd & ~alternate_bytes);
}

// Fills in the tints and the visibilities, and returns how many can be seen. `&` and `|` keep the loop free of
// branches.
std::uint32_t shade_and_cull(const NodeTable& nodes, Slot first, const BlockPoses& poses, Rect view,
                             BlockQuads& PUCK_RESTRICT quads, std::uint8_t* PUCK_RESTRICT visibilities) {
    const float* alpha = &nodes.alpha[first];
    const std::uint8_t* shown = &nodes.shown[first];
    const std::uint32_t* tint = &nodes.tint[first];
    const LookId* look = &nodes.look[first];
    // Everything here is doubled, which spares halving each quad's edges.
    const Vec2 view_center = view.min + view.max;
    const Vec2 view_reach = view.size();

    std::uint32_t count = 0;
    for (Slot lane = 0; lane < block_size; ++lane) {
        const float opacity = poses.opacity[lane] * alpha[lane] * static_cast<float>(shown[lane]);
        const auto factor = static_cast<std::uint32_t>(static_cast<int>(opacity * 256 + 0.75f));
        quads.tint[lane] = faded(tint[lane], factor);

        const float center_x = 2 * quads.origin_x[lane] + quads.x_edge_x[lane] + quads.y_edge_x[lane];
        const float center_y = 2 * quads.origin_y[lane] + quads.x_edge_y[lane] + quads.y_edge_y[lane];
        const float reach_x = std::abs(quads.x_edge_x[lane]) + std::abs(quads.y_edge_x[lane]);
        const float reach_y = std::abs(quads.x_edge_y[lane]) + std::abs(quads.y_edge_y[lane]);
        const std::uint32_t within_x = std::abs(center_x - view_center.x) <= reach_x + view_reach.x;
        const std::uint32_t within_y = std::abs(center_y - view_center.y) <= reach_y + view_reach.y;
        const std::uint32_t never_culled = poses.cullable[lane] == 0;
        const std::uint32_t is_painted = look[lane] == painted_look;
        const std::uint32_t has_look = look[lane] != no_look;
        const std::uint32_t has_opacity = opacity > 0;

        const std::uint32_t visible = has_look & has_opacity & ((within_x & within_y) | never_culled | is_painted);
        visibilities[lane] = static_cast<std::uint8_t>(visible | (visible & is_painted) << 1);
        count += visible;
    }
    return count;
}

// By hand, as the compiler moves the numbers one at a time, which takes as long as all the arithmetic before it.
void interleave(const BlockQuads& quads, const LookId* look, WorldQuad* out) {
    for (Slot lane = 0; lane < block_size; lane += 4) {
        WorldQuad* four = out + lane;
        transpose({&quads.origin_x[lane], &quads.origin_y[lane], &quads.x_edge_x[lane], &quads.x_edge_y[lane]},
                  {&four[0].origin_x, &four[1].origin_x, &four[2].origin_x, &four[3].origin_x});
        transpose({&quads.y_edge_x[lane], &quads.y_edge_y[lane], &quads.tint[lane], &look[lane]},
                  {&four[0].y_edge_x, &four[1].y_edge_x, &four[2].y_edge_x, &four[3].y_edge_x});
    }
}

// A new rectangle means going over every block. So once the view moves, cull with a margin that lasts some frames.
Rect cull_rect_for(Rect view, Rect last) {
    const float margin = std::max(view.width(), view.height()) / 8;
    if (last.contains(view) && view.expanded(3 * margin).contains(last)) return last;
    return last == Rect{} ? view : view.expanded(margin);
}

}  // namespace

QuadCache::QuadCache(Stage& stage)
    : stage_{&stage}, nodes_{&stage.nodes}, poses_{stage.nodes, change::pose | change::redraw, change::redraw} {}

void QuadCache::begin_frame(std::span<const View> views) {
    if (views.size() > cullings_.size()) nodes_->redraw_all();
    cullings_.resize(views.size());
    for (std::size_t index = 0; index < views.size(); ++index) {
        const Rect rect = cull_rect_for(views[index].seen.value_or(Rect{}), cullings_[index].rect);
        if (std::exchange(cullings_[index].rect, rect) != rect) nodes_->redraw_all();
    }
    poses_.set_stale_bits(change::pose | change::redraw);
}

void QuadCache::refresh(const View& view) {
    refresh_snapping(view.snapping);
    refresh_shifts(view);
    poses_.adjust_origin = nullptr;
    if (snapping_.is_on() || !shifts_.empty())
        poses_.adjust_origin = std::bind_front(&QuadCache::adjusted_origin, this);

    if (!poses_.begin_pass(view.blend)) return;
    grow_to(quads_, nodes_->capacity());
    for (Culling& each : cullings_) {
        grow_to(each.visibilities, nodes_->capacity());
        each.blocks.resize(nodes_->blocks.size());
    }
    stale_.clear();
    stale_.reserve(nodes_->blocks.capacity());
    for (Slot block = 0; block < nodes_->blocks.size(); ++block) {
        if (poses_.is_stale(block)) stale_.push_back(block);
    }
    parallel_for(stale_.size(), blocks_per_job, [this](std::size_t begin, std::size_t end) {
        run_vectorized([&] {
            for (std::size_t index = begin; index < end; ++index) {
                refresh_block(stale_[index]);
            }
        });
    });
    for (Culling& each : cullings_) {
        for (const Slot block : stale_) {
            Culling::Block& result = each.blocks[block];
            each.visible_count = each.visible_count + result.found - std::exchange(result.visible, result.found);
            each.has_changed |= result.has_changed;
        }
    }
    poses_.end_pass();
    poses_.set_stale_bits(change::redraw);
}

void QuadCache::refresh_snapping(const Snapping& snapping) {
    const Snapping old = std::exchange(snapping_, snapping);
    if (old == snapping) return;
    if (old.step != snapping.step || old.hud != snapping.hud) {
        nodes_->redraw_all();
        return;
    }
    // The rest concerns only what rides with the view.
    for (const Slot camera : {old.camera, snapping.camera}) {
        if (camera != no_slot) nodes_->redraw(camera);
    }
    for (const auto& [slot, shift] : shifts_) {
        nodes_->redraw(slot);
    }
}

void QuadCache::refresh_shifts(const View& view) {
    const Parallax* parallax = stage_->find_system<Parallax>();
    if (parallax == nullptr) return;
    std::erase_if(shifts_, [&](const auto& known) { return !parallax->layers().contains(known.first); });
    for (const auto& [slot, layer] : parallax->layers()) {
        const Shift shift{view.focus ? parallax->own_shift(slot, *view.focus, view.blend) : Vec2{}, layer.factor};
        if (std::exchange(shifts_[slot], shift) != shift) nodes_->redraw(slot);
    }
}

Vec2 QuadCache::adjusted_origin(Slot slot, Vec2 origin) const {
    const auto found = shifts_.find(slot);
    const Shift shift = found != shifts_.end() ? found->second : Shift{{}, {1, 1}};
    origin += shift.offset;
    if (!snapping_.is_on() || snapping_.skips(*nodes_, slot)) return origin;
    const bool is_camera = slot == snapping_.camera;
    return snapping_.rounded_origin(origin, is_camera || shift.factor.x != 1, is_camera || shift.factor.y != 1);
}

void QuadCache::refresh_block(Slot block) {
    const Slot first = block * block_size;
    BlockPoses poses;
    BlockQuads quads;
    poses_.compute(block, poses);
    place_quads(poses, &nodes_->quad[first], quads);
    if (snapping_.is_on()) snap_quads(*nodes_, first, snapping_, poses, quads);

    bool is_seen = false;
    for (Culling& each : cullings_) {
        std::array<std::uint8_t, block_size> visibilities;
        Culling::Block& result = each.blocks[block];
        result.found = shade_and_cull(*nodes_, first, poses, each.rect, quads, visibilities.data());
        result.has_changed = !std::equal(visibilities.begin(), visibilities.end(), &each.visibilities[first]);
        if (result.has_changed) std::ranges::copy(visibilities, &each.visibilities[first]);
        is_seen = is_seen || result.found > 0;
    }
    if (is_seen) interleave(quads, &nodes_->look[first], &quads_[first]);
}

}  // namespace puck::detail
