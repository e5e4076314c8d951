#include "tilemap/tile_painter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace puck::tilemap {
namespace {

constexpr int stamp_bits = 9;
/// Bounds the memory that a far view of a large map takes on the graphics card.
constexpr std::size_t quads_per_reservation = 1 << 16;

/// Rises in the order in which Tiled draws cells, which decides how large tiles overlap.
std::uint64_t draw_order_of(GridCell cell, const detail::MapData& map) {
    using formats::tiled::RenderOrder;
    const Grid& grid = map.grid;
    GridCell place = cell;
    if (grid.is_isometric()) {
        place.y = cell.x + cell.y;
    } else if (grid.has_upright_cells()) {
        const RenderOrder order = map.render_order;
        if (order == RenderOrder::left_down || order == RenderOrder::left_up) place.x = -cell.x;
        if (order == RenderOrder::right_up || order == RenderOrder::left_up) place.y = -cell.y;
    } else if (grid.layout().staggers_columns) {
        place.y = cell.y * 2 + (grid.is_shifted(cell) ? 1 : 0);
    }
    constexpr int bias = 4 * farthest_cell;
    return static_cast<std::uint64_t>(place.y + bias) << 32 | static_cast<std::uint64_t>(place.x + bias);
}

Pixel faded(Pixel premultiplied, float opacity) {
    const auto scaled = [opacity](float level) { return static_cast<std::uint8_t>(std::lround(level * opacity)); };
    return {scaled(premultiplied.r), scaled(premultiplied.g), scaled(premultiplied.b), scaled(premultiplied.a)};
}

}  // namespace

void TilePainter::gather_stacks(const TileFrameJob& job) {
    const Rect spread = job.stacks->spread();
    const Rect corners{job.corners.min - spread.max, job.corners.max - spread.min};
    const CellRange range = overlap_of(job.grid->cells_with_corner_in(corners), job.grid->limits());
    for (int y = range.min.y; y <= range.max.y; ++y) {
        for (const TileStacks::Piece& piece : job.stacks->between({range.min.x, y}, {range.max.x, y})) {
            const Vec2 cell_corner = job.grid->corner_of(piece.cell);
            const Vec2 corner = cell_corner + piece.offset;
            if (piece.gid.bits == 0 || !job.corners.contains(corner)) continue;
            seen_.push_back(
                {piece.order, corner, piece.gid, cell_corner.y, piece.opacity});  // behind all of draw_order_of()
        }
    }
}

void TilePainter::gather(const TileFrameJob& job) {
    seen_.clear();
    const bool has_stacks = !job.stacks->empty();
    if (has_stacks) gather_stacks(job);
    job.cells->for_each(job.range, [&](GridCell cell, Gid gid) {
        if (has_stacks && job.stacks->covers(cell)) return;
        const Vec2 corner = job.grid->corner_of(cell);
        if (job.corners.contains(corner)) seen_.push_back({draw_order_of(cell, *job.map), corner, gid, corner.y});
    });
}

void TilePainter::sort_by_height(const TileFrameJob& job, float base_height) {
    gather(job);
    // A picture stands on the bottom of a square, but in the middle of a diamond or a hexagon.
    const float foot = job.grid->has_upright_cells() ? 0 : job.grid->cell_size().y / 2;
    for (SeenCell& cell : seen_) {
        cell.height = cell.height + (foot - job.map->tiles.find(cell.gid)->y_sort_offset) + base_height;
    }
    const auto in_order = [](const SeenCell& a, const SeenCell& b) {
        return a.height != b.height ? a.height > b.height : a.order < b.order;
    };
    // Deterministic: each cell has its own place in the order.
    if (!std::is_sorted(seen_.begin(), seen_.end(), in_order)) std::sort(seen_.begin(), seen_.end(), in_order);
    sorted_job_ = job;
    left_ = seen_;
}

std::optional<float> TilePainter::next_height() const {
    return left_.empty() ? std::nullopt : std::optional{left_.front().height};
}

void TilePainter::paint_down_to(float height) {
    const auto end = std::ranges::partition_point(left_, [&](const SeenCell& cell) { return cell.height >= height; });
    const detail::LayerFrame& frame = sorted_job_.frame;
    const auto paint = [&] {
        frame.renderer->set_view(frame.view);
        paint_cells(sorted_job_, {left_.begin(), end});
    };
    frame.backdrop_blend ? paint_blended(*frame.renderer, *frame.backdrop_blend, std::cref(paint)) : paint();
    left_ = {end, left_.end()};
}

TilePainter::Stamp TilePainter::make_stamp(gfx::Renderer& renderer, const TileFrameJob& job, Gid gid) {
    const TileKind& kind = *job.map->tiles.find(gid);
    const Texture& texture = kind.texture_at(job.time);
    if (!texture) return {gid};
    const gfx::Placement placed = renderer.place(texture, job.frame.material.filter);
    const Vec2 stretch = kind.size / texture.size();
    const Rect content{texture.content().min * stretch, texture.content().max * stretch};
    const Transform transform = kind.placement(gid, job.map->grid);
    return {gid,
            placed.page,
            {transform.apply(content.min), transform.x_axis * content.width(), transform.y_axis * content.height(),
             placed.uv, job.frame.tint}};
}

void TilePainter::paint(const TileFrameJob& job) {
    gather(job);
    const auto in_order = [](const SeenCell& a, const SeenCell& b) { return a.order < b.order; };
    // Deterministic: each cell has its own place in the order.
    if (!std::is_sorted(seen_.begin(), seen_.end(), in_order)) std::sort(seen_.begin(), seen_.end(), in_order);
    paint_cells(job, seen_);
}

void TilePainter::paint_cells(const TileFrameJob& job, std::span<const SeenCell> cells) {
    if (cells.empty()) return;
    gfx::Renderer& renderer = *job.frame.renderer;
    stamps_.resize(std::size_t{1} << stamp_bits);
    for (Stamp& stamp : stamps_) {
        stamp.gid = {};
    }

    for (std::span<const SeenCell> left = cells; !left.empty();) {
        const std::span<const SeenCell> batch = left.first(std::min(left.size(), quads_per_reservation));
        left = left.subspan(batch.size());
        gfx::Quad* quads = renderer.reserve_quads(batch.size()).data();
        std::size_t count = 0;
        runs_.clear();
        for (const SeenCell& cell : batch) {
            Stamp& stamp = stamps_[cell.gid.bits * 0x9E3779B1U >> (32 - stamp_bits)];
            if (stamp.gid != cell.gid) stamp = make_stamp(renderer, job, cell.gid);
            if (stamp.page == gfx::PageId::none) continue;
            if (runs_.empty() || runs_.back().material.page != stamp.page) {
                runs_.push_back({job.frame.material, count, 0});
                runs_.back().material.page = stamp.page;
            }
            gfx::Quad quad = stamp.quad;
            quad.origin += cell.corner;
            if (cell.opacity != 1) quad.tint = faded(quad.tint, cell.opacity);
            quads[count++] = quad;
            ++runs_.back().count;
        }
        renderer.commit_quads(runs_);
    }
}

void paint_among_children(detail::Canvas& canvas, std::span<TilePainter* const> layers) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Transform world_view = canvas.renderer.view();
    while (true) {
        const auto highest = std::ranges::max_element(layers, {}, &TilePainter::next_height);
        const std::optional<float> height = (*highest)->next_height();
        if (!height) return;
        canvas.draw_children_above(*height);

        // Of equal heights, the earlier layer's tiles come first, and the children last.
        float lowest = canvas.next_child_height().value_or(-infinity);
        for (auto other = layers.begin(); other != layers.end(); ++other) {
            const std::optional<float> next = (*other)->next_height();
            if (other == highest || !next) continue;
            lowest = std::max(lowest, other < highest ? std::nextafter(*next, infinity) : *next);
        }
        (*highest)->paint_down_to(std::min(lowest, *height));
        canvas.renderer.set_view(world_view);
    }
}

}  // namespace puck::tilemap
