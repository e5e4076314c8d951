#pragma once

namespace puck {

/// A place in a grid of tiles: its column and its row.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

}  // namespace puck
