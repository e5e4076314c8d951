#include "tilemap/grid.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/limits.hpp"

#include <cmath>

namespace puck::tilemap {
namespace {

/// Tiled halves whole numbers of pixels to whole numbers.
float tiled_half(float length) {
    return length >= 2 && length == std::floor(length) ? std::floor(length / 2) : length / 2;
}

/// Rounds down, to a number that is safe to add to. NaN gives the lowest.
int cell_number(float value) {
    constexpr float limit = 4.0f * farthest_cell;
    return static_cast<int>(value > -limit ? std::floor(std::min(value, limit)) : -limit);
}

void check_grid(const TileGrid& layout) {
    namespace limits = formats::limits;
    require_within(layout.columns, 0, limits::map_side, "TileMap: the number of columns");
    require_within(layout.rows, 0, limits::map_side, "TileMap: the number of rows");
    require_positive(layout.cell_size, "TileMap: the cell size");
    constexpr double least_side = 0.001;  // much less, and the corners of a cell round to one line
    for (const float side : {layout.cell_size.x, layout.cell_size.y}) {
        require_within(side, least_side, limits::pixels, "TileMap: the cell size");
    }
    require_within(layout.hex_side, 0, limits::pixels, "TileMap: the side of a hexagon");
    for (const float skew : {layout.skew.x, layout.skew.y}) {
        require_within(skew, -limits::pixels, limits::pixels, "TileMap: the skew");
    }
    const bool is_flat = layout.skew.x * layout.skew.y == layout.cell_size.x * layout.cell_size.y;
    if (layout.orientation == GridOrientation::oblique && is_flat) fail("TileMap: the skew flattens the cells");
    if (!layout.infinite && std::int64_t{layout.columns} * layout.rows > limits::layer_cells) {
        fail("TileMap: {}x{} cells are more than the limit of {}", layout.columns, layout.rows, limits::layer_cells);
    }
}

}  // namespace

Grid::Grid(const TileGrid& layout) : layout_{layout}, cell_size_{layout.cell_size} {
    check_grid(layout);
    if (!is_hexagonal()) layout_.hex_side = 0;
    if (!is_oblique()) layout_.skew = {};
    if (has_upright_cells()) {
        x_step_ = {cell_size_.x, -layout_.skew.y};
        y_step_ = {layout_.skew.x, -cell_size_.y};
        first_corner_.x = y_step_.x;
    } else if (is_isometric()) {
        x_step_ = {cell_size_.x / 2, -cell_size_.y / 2};
        y_step_ = -cell_size_ / 2;
        first_corner_.x = static_cast<float>(layout.rows - 1) * cell_size_.x / 2;
    } else {
        lay_out_shifted_lines();
    }
    cell_box_ = {{}, cell_size_};
    if (is_oblique()) {
        cell_box_ = {};
        for (const Vec2 point : cell_outline()) {
            cell_box_ = united(cell_box_, {point, point});
        }
    }
    // First with Tiled's origin at ours, and then moved until the box around the grid starts there.
    first_corner_.y = -cell_size_.y;
    const Vec2 lowest = bounds_of(CellRange{{}, {layout.columns - 1, layout.rows - 1}}).min;
    top_left_ = {is_oblique() ? -lowest.x : 0, -lowest.y};
    first_corner_ += top_left_;
}

void Grid::lay_out_shifted_lines() {
    cell_size_ = Vec2{tiled_half(cell_size_.x), tiled_half(cell_size_.y)} * 2;
    const float side = layout_.hex_side;
    if (layout_.staggers_columns) {
        x_step_ = {tiled_half(cell_size_.x + side), 0};
        y_step_ = {0, -cell_size_.y};
        shift_ = y_step_ / 2;
    } else {
        x_step_ = {cell_size_.x, 0};
        y_step_ = {0, -tiled_half(cell_size_.y + side)};
        shift_ = x_step_ / 2;
    }
}

void Grid::hang_from(Vec2 corner) {
    const Vec2 offset = corner - std::exchange(top_left_, corner);
    first_corner_ += offset;
    moved_ += offset;
}

GridCell Grid::neighbor(GridCell cell, GridCell steps) const {
    if (!has_shifted_lines()) return cell + steps;
    const GridCell halves{steps.x - steps.y, steps.x + steps.y};
    const bool columns = layout_.staggers_columns;
    const GridCell in_line = cell + (columns ? GridCell{halves.x, 0} : GridCell{0, halves.y});
    const int along =
        ((columns ? halves.y : halves.x) + (is_shifted(cell) ? 1 : 0) - (is_shifted(in_line) ? 1 : 0)) / 2;
    return in_line + (columns ? GridCell{0, along} : GridCell{along, 0});
}

CellRange Grid::limits() const {
    if (layout_.infinite) return {{-farthest_cell, -farthest_cell}, {farthest_cell, farthest_cell}};
    return {{}, {layout_.columns - 1, layout_.rows - 1}};
}

CellStore Grid::make_store() const {
    return layout_.infinite ? CellStore{} : CellStore{layout_.columns, layout_.rows};
}

Rect Grid::bounds_of(CellRange range) const {
    if (range.empty()) return {};
    Rect bounds = bounds_of(range.min);
    // The corner cells, and their neighbours, which are shifted when they are not.
    for (const int x : {range.min.x, std::min(range.min.x + 1, range.max.x), range.max.x}) {
        for (const int y : {range.min.y, std::min(range.min.y + 1, range.max.y), range.max.y}) {
            bounds = united(bounds, bounds_of(GridCell{x, y}));
        }
    }
    return bounds;
}

std::vector<Vec2> Grid::cell_outline() const {
    const auto [width, height] = cell_size_;
    if (is_orthogonal()) return {{0, 0}, {width, 0}, {width, height}, {0, height}};
    if (is_oblique()) return {{0, 0}, x_step_, x_step_ - y_step_, -y_step_};
    const Vec2 middle = cell_size_ / 2;
    if (layout_.hex_side == 0) return {{middle.x, 0}, {width, middle.y}, {middle.x, height}, {0, middle.y}};
    if (layout_.staggers_columns) {
        const float right = x_step_.x;
        const float left = width - right;
        return {{left, 0}, {right, 0}, {width, middle.y}, {right, height}, {left, height}, {0, middle.y}};
    }
    const float high = -y_step_.y;
    const float low = height - high;
    return {{middle.x, 0}, {width, low}, {width, high}, {middle.x, height}, {0, high}, {0, low}};
}

Vec2 Grid::lattice_at(Vec2 point) const {
    const Vec2 offset = point - first_corner_;
    if (is_oblique()) return Vec2{cross(offset, y_step_), cross(x_step_, offset)} / cross(x_step_, y_step_);
    if (!is_isometric()) return {offset.x / x_step_.x, offset.y / y_step_.y};
    const Vec2 cells = offset / cell_size_;
    return {cells.x - cells.y, -cells.x - cells.y};
}

GridCell Grid::cell_at(Vec2 point) const {
    if (has_shifted_lines()) return nearest_shifted_cell(point);
    if (is_isometric()) {
        const Vec2 place = lattice_at(point - Vec2{cell_size_.x / 2, cell_size_.y});
        return {cell_number(place.x), cell_number(place.y)};
    }
    if (is_oblique()) {
        const Vec2 place = lattice_at(point);
        return {cell_number(place.x), -cell_number(-place.y)};
    }
    const Vec2 place = (point - moved_) / cell_size_;
    return {cell_number(place.x), layout_.rows - 1 - cell_number(place.y)};
}

GridCell Grid::nearest_shifted_cell(Vec2 point) const {
    // The factor by which a cell would have to grow about its centre to reach the point.
    const auto growth = [&](GridCell cell) {
        const Vec2 offset = point - center_of(cell);
        const Vec2 away = Vec2{std::abs(offset.x), std::abs(offset.y)} / (cell_size_ / 2);
        const bool columns = layout_.staggers_columns;
        const float slope = 2 - 2 * (columns ? x_step_.x / cell_size_.x : -y_step_.y / cell_size_.y);
        return columns ? std::max(away.y, away.x + away.y * slope) : std::max(away.x, away.y + away.x * slope);
    };
    const Vec2 place = lattice_at(point - cell_size_ / 2 - shift_ / 2);
    const GridCell first{cell_number(place.x), cell_number(place.y)};
    GridCell nearest = first;
    for (const GridCell step : {GridCell{1, 0}, GridCell{0, 1}, GridCell{1, 1}}) {
        if (growth(first + step) < growth(nearest)) nearest = first + step;
    }
    return nearest;
}

CellRange Grid::cells_with_corner_in(Rect area) const {
    area = united(area, area.moved(-shift_));
    const Vec2 first = lattice_at(area.min);
    Rect places{first, first};
    for (const Vec2 corner : {area.max, Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}}) {
        const Vec2 place = lattice_at(corner);
        places = united(places, {place, place});
    }
    // Against rounding: a cell that only touches the area counts.
    places = places.expanded(0.01f);
    return {{-cell_number(-places.min.x), -cell_number(-places.min.y)},
            {cell_number(places.max.x), cell_number(places.max.y)}};
}

Transform Grid::from_tiled() const {
    if (is_oblique()) return {x_step_ / cell_size_.x, y_step_ / cell_size_.y, top_left_};
    if (!is_isometric()) return {{1, 0}, {0, -1}, top_left_};
    return {x_step_ / cell_size_.y, y_step_ / cell_size_.y, first_corner_ + Vec2{cell_size_.x / 2, cell_size_.y}};
}

}  // namespace puck::tilemap
