#pragma once

#include "tanks/common.hpp"

namespace tanks {

/// A stage's map, with what its tiles mean: bricks break, steel does not, water stops only tanks, and forest hides.
class Battlefield : public TileMap {
public:
    explicit Battlefield(int stage);

    /// Where tanks and shells go: over the walls, and under the forest.
    Node& units() const { return *units_; }
    /// For a tank, which can shoot its way through bricks.
    const NavGrid& roads() const { return roads_; }

    /// Breaks the bricks across a tank's width, where a shell has struck. Returns whether there were any.
    bool break_bricks(Vec2 point, Direction direction);

    bool hides(const Node& tank) const;
    bool can_see(Vec2 from, const Node& tank) const;
    /// The way to fire from a point to hit a target, if they are in line and nothing of `obstacles` lies between.
    std::optional<Direction> line_of_fire(Vec2 from, Vec2 target, Mask obstacles) const;
    /// The cells from which a tank touches a side of the base.
    std::vector<GridCell> base_approaches() const;

private:
    Ref<Node> units_ = layer("units");
    Ref<TileLayer> walls_ = tile_layer("walls");
    Ref<TileLayer> marks_ = tile_layer("marks");
    Ref<TileLayer> forest_ = tile_layer("forest");
    NavGrid roads_;
    NavGrid sight_;
};

}  // namespace tanks
