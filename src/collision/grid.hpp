#pragma once

#include "collision/collider.hpp"
#include "core/compiler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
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

/// How a Grid divides its entries. The defaults suit searches for one area at a time.
struct GridLayout {
    /// The first level is for sizes below this. Each of the next goes up to four times the last, or else twice.
    float first_class_size = 16;
    bool has_wide_classes = true;
    /// A cell is the larger of these two: in units of the level's largest size, and of its entries' spacing. Each row
    /// costs a search a block of tests, and a column nothing.
    Vec2 cell_by_size{0.25f, 1};
    Vec2 cell_by_spacing{0.2f, 2.5f};
    /// Beyond this, the table wraps round.
    std::uint32_t cells_per_entry = 8;
};

/// A spatial index that is built in one go, in linear time.
///
/// Entries are sorted into levels by size, and within a level by the one cell that holds their bottom left corner; a
/// search looks farther left and down by the level's largest size. So nothing is found twice, and a row of cells is
/// one run of memory. A level's table of cells wraps round, so the world has no limits.
class Grid {
public:
    /// The bounds must be finite.
    void build(std::span<const GridEntry> entries, const GridLayout& layout = {});
    std::size_t size() const { return tags_.size(); }

    /// Calls `visit(id)` for each entry that meets `area` and pairs with `interest`.
    template <class Visit>
    void search(Rect area, Interest interest, const Visit& visit) const {
        // The hits of several runs share one loop, as the end of each such loop is a wrong guess.
        constexpr std::uint32_t stretch = 2 * block;
        std::array<std::uint32_t, 64 / stretch> firsts;
        std::uint32_t stretches = 0;
        std::uint64_t hits = 0;
        const auto flush = [&] {
            for (stretches = 0; hits != 0; hits &= hits - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(hits));
                const Tag& tag = tags_[firsts[bit / stretch] + bit % stretch];
                if (interest.pairs_with(tag.interest)) visit(tag.id);
            }
        };
        for_each_run(area, [&](std::uint32_t first, std::uint32_t end) {
            do {
                if (stretches == firsts.size()) flush();
                const std::uint32_t middle = std::min(first + block, end);
                const std::uint64_t bits = meeting_in_block(first, end, area) | meeting_in_block(middle, end, area)
                                                                                    << block;
                hits |= bits << stretches * stretch;
                firsts[stretches++] = std::exchange(first, first + stretch);
            } while (first < end);
        });
        flush();
    }

    /// For a caller that keeps its own data in the entries' order, and makes its own tests: calls `visit(first, end)`
    /// for runs of places that hold all the entries which meet `area`, and others.
    template <class Visit>
    void for_each_run(Rect area, const Visit& visit) const {
        for (const Level& level : std::span{levels_.data(), level_count_}) {
            for_runs_of(level, area, visit);
        }
    }
    ColliderId id_at(std::size_t place) const { return tags_[place].id; }

    /// The most seekers that one call below takes.
    static constexpr std::size_t batch_size = 128;

    /// The same for many areas, with `visit(seeker's id, id)`, and about twice as fast.
    template <class Visit>
    void search(std::span<const GridEntry> seekers, const Visit& visit) const {
        Shortlist shortlist;
        for (const Level& level : std::span{levels_.data(), level_count_}) {
            make_shortlist(level, seekers, shortlist);
            for (const Run run : std::span{shortlist.runs.data(), shortlist.run_count}) {
                const GridEntry& seeker = seekers[run.seeker];
                const auto found = [&](ColliderId id) { visit(seeker.id, id); };
                visit_hits(run.first, run.hits, seeker.interest, found);
                scan(run.first + block, run.end, seeker.bounds, seeker.interest, found);
            }
            for (const std::uint32_t index : std::span{shortlist.wide.data(), shortlist.wide_count}) {
                const GridEntry& seeker = seekers[index];
                search_level(level, seeker.bounds, seeker.interest, [&](ColliderId id) { visit(seeker.id, id); });
            }
        }
    }

private:
    static constexpr std::size_t max_levels = 8;
    static constexpr float most_cells = 1e9f;
    /// Entries that are tested at once.
    static constexpr std::uint32_t block = 4;

    struct Tag {
        Interest interest;
        ColliderId id;
    };

    /// The cells that a search covers: from `left` to before `right`, which may wrap round, in some rows.
    struct Window {
        std::uint32_t left;
        std::uint32_t right;
        std::uint32_t first_row;
        std::uint32_t rows;
    };

    /// Entries that one seeker must look at, and a bit for each in the first block that it meets.
    struct Run {
        std::uint32_t first;
        std::uint32_t end;
        std::uint32_t seeker;
        std::uint32_t hits;
    };

    /// What is left of a batch after the tests that need no branches.
    struct Shortlist {
        std::array<Run, 2 * batch_size> runs;
        std::size_t run_count;
        /// Seekers whose windows wrap round or have more than two rows.
        std::array<std::uint32_t, batch_size> wide;
        std::size_t wide_count;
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
        static std::uint32_t whole(float cells) { return static_cast<std::int32_t>(std::min(cells, most_cells)); }

        /// Works on the four sides at once. An area beyond the level gets the nearest cells.
        Window window(Rect area) const {
            const Float4 low{corners.min.x, corners.min.y, corners.min.x, corners.min.y};
            const Float4 high{corners.max.x, corners.max.y, corners.max.x, corners.max.y};
            Float4 sides = std::bit_cast<Float4>(area) - Float4{largest.x, largest.y, 0, 0};
            sides = lesser_lanes(greater_lanes(sides, low), high);
            sides = (sides - low) * Float4{cells_per_point.x, cells_per_point.y, cells_per_point.x, cells_per_point.y};
            const std::array<std::uint32_t, 4> cell = truncated_lanes(lesser_lanes(sides, in_all_lanes(most_cells)));
            const std::uint32_t left = cell[0] & (columns - 1);
            return {left, left + std::min(cell[2] - cell[0] + 1, columns), cell[1],
                    std::min(cell[3] - cell[1] + 1, rows)};
        }
    };

    template <class Visit>
    void for_runs_of(const Level& level, Rect area, const Visit& visit) const {
        const Window window = level.window(area);
        for (std::uint32_t row = 0; row < window.rows; ++row) {
            const std::uint32_t* const starts = &cell_starts_[level.row_start(window.first_row + row)];
            visit(starts[window.left], starts[std::min(window.right, level.columns)]);
            if (window.right > level.columns) visit(starts[0], starts[window.right - level.columns]);
        }
    }

    template <class Visit>
    void search_level(const Level& level, Rect area, Interest interest, const Visit& visit) const {
        for_runs_of(level, area,
                    [&](std::uint32_t first, std::uint32_t end) { scan(first, end, area, interest, visit); });
    }

    template <class Visit>
    void scan(std::uint32_t first, std::uint32_t end, Rect area, Interest interest, const Visit& visit) const {
        for (; first < end; first += block) {
            visit_hits(first, meeting_in_block(first, end, area), interest, visit);
        }
    }

    template <class Visit>
    void visit_hits(std::uint32_t first, unsigned hits, Interest interest, const Visit& visit) const {
        for (; hits != 0; hits &= hits - 1) {
            const Tag& tag = tags_[first + std::countr_zero(hits)];
            if (interest.pairs_with(tag.interest)) visit(tag.id);
        }
    }

    /// A bit for each entry of the block at `first`, set if it is before `end` and meets `area`.
    unsigned meeting_in_block(std::uint32_t first, std::uint32_t end, Rect area) const {
        const unsigned in_run = (1u << std::min(end - first, block)) - 1;
        const auto load = [first](const std::vector<float>& edges) {
            Float4 lanes;
            std::memcpy(&lanes, edges.data() + first, sizeof lanes);
            return lanes;
        };
        const Mask4 meeting = lanes_at_most(load(left_), in_all_lanes(area.max.x)) &
                              lanes_at_most(in_all_lanes(area.min.x), load(right_)) &
                              lanes_at_most(load(bottom_), in_all_lanes(area.max.y)) &
                              lanes_at_most(in_all_lanes(area.min.y), load(top_));
        return in_run & bits_of(meeting);
    }

    void make_shortlist(const Level& level, std::span<const GridEntry> seekers, Shortlist& shortlist) const;
    void lay_out(Level& level, std::size_t size_class, std::span<const GridEntry> entries, const GridLayout& layout);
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
