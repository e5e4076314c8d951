#include "collision/grid.hpp"

#include "collision/headroom.hpp"
#include "core/simd.hpp"

#include <cmath>
#include <numeric>

namespace puck::collision {
namespace {

std::size_t size_class_of(Vec2 size, float units_per_point, unsigned is_wide) {
    const auto units = static_cast<std::uint32_t>(std::min(std::max(size.x, size.y) * units_per_point, 1e9f));
    return (std::bit_width(units) + is_wide) >> is_wide;
}

}  // namespace

void Grid::build(std::span<const GridEntry> entries, const GridLayout& layout) {
    resize_with_headroom(tags_, entries.size());
    resize_with_headroom(size_classes_, entries.size());
    resize_with_headroom(cells_, entries.size());
    for (std::vector<float>* edges : {&left_, &right_, &bottom_, &top_}) {
        resize_with_headroom(*edges, entries.size() + block);
    }
    keep_headroom(cell_starts_, entries.size() * layout.cells_per_entry);

    const float units_per_point = 1 / layout.first_class_size;
    const unsigned is_wide = layout.has_wide_classes ? 1 : 0;
    std::array<Level, max_levels> by_class{};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Rect bounds = entries[i].bounds;
        size_classes_[i] =
            static_cast<std::uint8_t>(std::min(size_class_of(bounds.size(), units_per_point, is_wide), max_levels - 1));
        Level& level = by_class[size_classes_[i]];
        const Rect corner{bounds.min, bounds.min};
        level.corners = level.count++ == 0 ? corner : united(level.corners, corner);
        level.largest = {std::max(level.largest.x, bounds.width()), std::max(level.largest.y, bounds.height())};
    }

    cell_starts_.clear();
    level_count_ = 0;
    for (std::size_t size_class = 0; size_class < max_levels; ++size_class) {
        if (by_class[size_class].count == 0) continue;
        Level& level = levels_[level_count_++] = by_class[size_class];
        level.largest *= 1.0001f;  // the sizes were rounded
        level.first_cell = static_cast<std::uint32_t>(cell_starts_.size());
        lay_out(level, size_class, entries, layout);
    }

    // A counting sort: the counts become the cells' ends, which go down to their starts as the entries are placed.
    cell_starts_.push_back(0);
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    for (std::size_t i = entries.size(); i-- > 0;) {
        const GridEntry& entry = entries[i];
        const std::uint32_t place = --cell_starts_[cells_[i]];
        tags_[place] = {entry.interest, entry.id};
        left_[place] = entry.bounds.min.x;
        right_[place] = entry.bounds.max.x;
        bottom_[place] = entry.bounds.min.y;
        top_[place] = entry.bounds.max.y;
    }
}

// Whether a seeker has a second row, or meets anything, cannot be predicted, and a wrong guess costs more than the
// test. So each pass always writes its result, and keeps it by adding to a count.
void Grid::make_shortlist(const Level& shared_level, std::span<const GridEntry> seekers, Shortlist& shortlist) const {
    const Level level = shared_level;  // a copy can stay in registers
    std::size_t count = 0;
    shortlist.wide_count = 0;
    for (std::uint32_t seeker = 0; seeker < seekers.size(); ++seeker) {
        const Window window = level.window(seekers[seeker].bounds);
        if (window.rows > 2 || window.right > level.columns) {
            shortlist.wide[shortlist.wide_count++] = seeker;
            continue;
        }
        for (const std::uint32_t row : {0, 1}) {
            const std::uint32_t start = level.row_start(window.first_row + row);
            prefetch(&cell_starts_[start + window.left]);
            shortlist.runs[count + row] = {start + window.left, start + window.right, seeker, 0};  // as cells, for now
        }
        count += window.rows;
    }

    std::size_t kept = 0;
    for (const Run cells : std::span{shortlist.runs.data(), count}) {
        const std::uint32_t first = cell_starts_[cells.first];
        const std::uint32_t end = cell_starts_[cells.end];
        const unsigned hits = meeting_in_block(first, end, seekers[cells.seeker].bounds);
        shortlist.runs[kept] = {first, end, cells.seeker, hits};
        kept += (hits | (end - first > block ? 1 : 0)) != 0 ? 1 : 0;
    }
    shortlist.run_count = kept;
}

// Starts with cells that would suit evenly spread entries, and shrinks them while the entries turn out to be clustered.
void Grid::lay_out(Level& level, std::size_t size_class, std::span<const GridEntry> entries, const GridLayout& layout) {
    constexpr double crowded = 3;

    const float size = std::max({level.largest.x, level.largest.y, layout.first_class_size / 16});
    const Vec2 smallest_cell = layout.cell_by_size * size;
    const Vec2 extent = level.corners.size() + Vec2{size, size};
    for (float spacing = std::sqrt(extent.x / static_cast<float>(level.count)) * std::sqrt(extent.y);;) {
        const Vec2 cell{std::max(smallest_cell.x, layout.cell_by_spacing.x * spacing),
                        std::max(smallest_cell.y, layout.cell_by_spacing.y * spacing)};
        level.cells_per_point = Vec2{1, 1} / cell;
        level.columns = std::bit_ceil(level.column_at(level.corners.max.x) + 1);
        level.rows = std::bit_ceil(level.row_at(level.corners.max.y) + 1);
        while (std::uint64_t{level.columns} * level.rows > std::uint64_t{layout.cells_per_entry} * level.count) {
            (level.columns > level.rows ? level.columns : level.rows) /= 2;
        }
        const double crowding = count_cells(level, size_class, entries);
        if (crowding <= crowded || cell == smallest_cell) return;
        spacing /= static_cast<float>(std::sqrt(2 * crowding));
    }
}

// Returns how many entries the average entry finds in its cell.
double Grid::count_cells(const Level& level, std::size_t size_class, std::span<const GridEntry> entries) {
    cell_starts_.resize(level.first_cell);
    cell_starts_.resize(level.first_cell + std::size_t{level.columns} * level.rows);
    std::uint64_t shared = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (size_classes_[i] != size_class) continue;
        const Vec2 corner = entries[i].bounds.min;
        cells_[i] = level.row_start(level.row_at(corner.y)) + (level.column_at(corner.x) & (level.columns - 1));
        shared += cell_starts_[cells_[i]]++;
    }
    return 1 + 2 * static_cast<double>(shared) / level.count;
}

}  // namespace puck::collision
