#pragma once

#include "collision/collider.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace puck::collision {

/// What a collider is and what it looks for.
struct Interest {
    Mask category;
    Mask wants;

    /// Either side wants the other.
    bool pairs_with(Interest other) const { return !((category & other.wants) | (wants & other.category)).empty(); }
};

struct GridEntry {
    Rect bounds;
    Interest interest;
    ColliderId id;
};

/// A spatial index that is built in one go, in linear time.
///
/// Entries are sorted into levels by size, and within a level by the one cell that holds their bottom left corner; a
/// search looks farther left and down by the level's largest size. So nothing is found twice, and a row of cells is
/// one run of memory. A level's table of cells wraps round, so the world has no limits.
class Grid {
public:
    /// The bounds must be finite.
    void build(std::span<const GridEntry> entries);
    std::size_t size() const { return tags_.size(); }

    /// Calls `visit(id)` for each entry that meets `area` and pairs with `interest`.
    template <class Visit>
    void search(Rect area, Interest interest, const Visit& visit) const {
        for (const Level& level : std::span{levels_.data(), level_count_}) {
            search_level(level, area, interest, visit);
        }
    }

    /// The same for many areas, with `visit(seeker's id, id)`.
    template <class Visit>
    [[gnu::flatten]] void search(std::span<const GridEntry> seekers, const Visit& visit) const {
        for (const Level& level : std::span{levels_.data(), level_count_}) {
            for (const GridEntry& seeker : seekers) {
                search_level(level, seeker.bounds, seeker.interest, [&](ColliderId id) { visit(seeker.id, id); });
            }
        }
    }

private:
    static constexpr std::size_t max_levels = 8;
    /// Entries that are tested at once.
    static constexpr std::uint32_t block = 4;

    struct Tag {
        Interest interest;
        ColliderId id;
    };

    struct Level {
        /// Holds the entries' bottom left corners.
        Rect corners;
        Vec2 largest;
        Vec2 cells_per_point;
        /// Powers of two.
        std::uint32_t columns = 1;
        std::uint32_t rows = 1;
        std::uint32_t first_cell = 0;
        std::uint32_t count = 0;

        /// Unwrapped, for a point within `corners`.
        std::uint32_t column_at(float x) const { return whole((x - corners.min.x) * cells_per_point.x); }
        std::uint32_t row_at(float y) const { return whole((y - corners.min.y) * cells_per_point.y); }
        std::uint32_t row_start(std::uint32_t row) const { return first_cell + (row & (rows - 1)) * columns; }
        static std::uint32_t whole(float cells) { return static_cast<std::int32_t>(std::min(cells, 1e9f)); }
    };

    template <class Visit>
    void search_level(const Level& level, Rect area, Interest interest, const Visit& visit) const {
        const Vec2 low{std::max(level.corners.min.x, area.min.x - level.largest.x),
                       std::max(level.corners.min.y, area.min.y - level.largest.y)};
        const Vec2 high{std::min(level.corners.max.x, area.max.x), std::min(level.corners.max.y, area.max.y)};
        if (low.x > high.x || low.y > high.y) return;

        const auto scan = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
            // Most runs are shorter than one block, so the processor can predict this loop.
            std::uint32_t at = cell_starts_[first_cell];
            const std::uint32_t end = cell_starts_[end_cell];
            do {
                const unsigned in_run = (1u << std::min(end - at, block)) - 1;
                for (unsigned hits = meeting_in_block(at, area) & in_run; hits != 0; hits &= hits - 1) {
                    const Tag& tag = tags_[at + std::countr_zero(hits)];
                    if (interest.pairs_with(tag.interest)) visit(tag.id);
                }
                at += block;
            } while (at < end);
        };
        const std::uint32_t first_column = level.column_at(low.x);
        const std::uint32_t left = first_column & (level.columns - 1);
        const std::uint32_t right = left + std::min(level.column_at(high.x) - first_column + 1, level.columns);
        const std::uint32_t first_row = level.row_at(low.y);
        const std::uint32_t end_row = std::min(level.row_at(high.y) + 1, first_row + level.rows);
        for (std::uint32_t row = first_row; row < end_row; ++row) {
            const std::uint32_t start = level.row_start(row);
            scan(start + left, start + std::min(right, level.columns));
            if (right > level.columns) scan(start, start + right - level.columns);
        }
    }

    /// A bit for each of the entries from `first` on, set if it meets `area`.
    unsigned meeting_in_block(std::uint32_t first, Rect area) const {
        using Lanes [[gnu::vector_size(block * sizeof(float))]] = float;
        const auto load = [first](const std::vector<float>& edges) {
            Lanes lanes;
            std::memcpy(&lanes, edges.data() + first, sizeof lanes);
            return lanes;
        };
        const auto meeting = (load(left_) <= area.max.x) & (load(right_) >= area.min.x) &
                             (load(bottom_) <= area.max.y) & (load(top_) >= area.min.y);
#ifdef __SSE__
        return __builtin_ia32_movmskps(std::bit_cast<Lanes>(meeting));
#else
        return (meeting[0] & 1) | (meeting[1] & 2) | (meeting[2] & 4) | (meeting[3] & 8);
#endif
    }

    void lay_out(Level& level, std::size_t size_class, std::span<const GridEntry> entries);
    double count_cells(const Level& level, std::size_t size_class, std::span<const GridEntry> entries);

    std::array<Level, max_levels> levels_{};
    std::size_t level_count_ = 0;
    // The entries, cell by cell. The edges are padded with a block.
    std::vector<Tag> tags_;
    std::vector<float> left_;
    std::vector<float> right_;
    std::vector<float> bottom_;
    std::vector<float> top_;
    /// For each cell, its first entry; the next cell's first is its end.
    std::vector<std::uint32_t> cell_starts_;
    // For each entry of a build.
    std::vector<std::uint8_t> size_classes_;
    std::vector<std::uint32_t> cells_;
};

}  // namespace puck::collision
