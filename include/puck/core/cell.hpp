#pragma once

namespace puck {

/// A place in a grid of tiles: its column and its row.
struct GridCell {
    int x = 0;
    int y = 0;

    friend constexpr GridCell operator+(GridCell a, GridCell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr GridCell operator-(GridCell a, GridCell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(const GridCell&, const GridCell&) = default;
};

}  // namespace puck
