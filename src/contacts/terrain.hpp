#pragma once

#include "geometry/collide.hpp"
#include "tree/node_table.hpp"

#include <puck/collision/category.hpp>
#include <puck/core/cell.hpp>

#include <vector>

namespace puck::detail {

class Dynamics;

/// One solid shape of a cell. A cell may have several, of different categories.
struct TerrainTile {
    GridCell cell{};
    /// The terrain keeps it until it is next changed.
    const Shape* shape = nullptr;
    /// From the shape's space to the node's or, from PlacedTerrain, to the world's.
    Transform transform{};
    Mask category{};
    bool one_way = false;
    /// The same for tiles that are alike to bodies.
    int material = 0;

    geometry::Placed placed() const { return {*shape, transform}; }
};

/// A grid of shapes in one node's space, too many to be colliders: a tile layer, as contacts and queries see it. They
/// read it afresh whenever its revision has changed.
class Terrain {
public:
    /// Rises with each change to what collides.
    virtual std::uint64_t revision() const = 0;
    /// Holds the category of every tile.
    virtual Mask categories() const = 0;
    /// Holds every tile.
    virtual Rect extent() const = 0;
    /// About the size of a cell.
    virtual float grain() const = 0;
    /// Those of all the shapes of one cell, which may be one of count_as_own().
    virtual Mask category_at(GridCell cell) const = 0;
    /// Appends, once each, the shapes with a category in `mask` whose bounds meet `area`.
    virtual void collect(Rect area, Mask mask, std::vector<TerrainTile>& tiles) const = 0;
    /// Whether a collider has one contact with the two, as with a layer that goes on in the next level of a world. One
    /// that is in no world is joined to none, not even to itself.
    virtual bool is_joined_to(const Terrain& other) const = 0;
    /// The cell beyond its own edge that stands for a cell of a joined one. None where the two overlap.
    virtual std::optional<GridCell> count_as_own(const Terrain& joined, GridCell cell) const = 0;

    /// Whether a tile's cell had nothing as solid in `mask` at the last forget_edits(), which ends each physics phase.
    virtual bool is_new(const TerrainTile& tile, Mask mask) const = 0;
    virtual void forget_edits() = 0;

    // For a step of the bodies.

    /// Since the last one, so that a body which rests may have been buried.
    virtual bool was_edited() const = 0;
    /// A body may come anywhere in `area`. With no `deflecting` categories, it may only knock others there.
    virtual void expect_body(Rect area, Mask deflecting) = 0;
    /// Gives the bodies whatever the expected ones may meet.
    virtual void prepare_for(Dynamics& bodies) = 0;

protected:
    ~Terrain() = default;
};

/// A terrain where its node puts it. An argument, not to be kept. Each search replaces the contents of `tiles`.
struct PlacedTerrain {
    Slot slot = no_slot;
    Terrain* terrain = nullptr;
    Transform to_world{};
    Transform from_world{};

    /// At least the tiles that touch an area of the world.
    void near(Rect area, Mask mask, std::vector<TerrainTile>& tiles) const;
    /// Exactly those that touch a shape.
    void touching(geometry::Placed shape, Mask mask, std::vector<TerrainTile>& tiles) const;

    /// Takes the way of a sliding box in stretches, so that a long one costs by its length and not by its area. Fills
    /// `tiles` for each and calls `visit(fraction)`, the part of the way covered so far, until that returns false. A
    /// tile may come in more than one stretch.
    template <class Visit>
    void along(Rect mover, Vec2 travel, Mask mask, std::vector<TerrainTile>& tiles, const Visit& visit) const {
        const Stretches stretches = stretches_of(mover, travel);
        const auto place = [&](double fraction) { return mover.moved({travel.x * fraction, travel.y * fraction}); };
        for (int done = 0; done < stretches.count; ++done) {
            const double start = stretches.first + stretches.step * done;
            near(united(place(start), place(start + stretches.step)), mask, tiles);
            if (!visit(static_cast<float>(start + stretches.step))) return;
        }
    }

private:
    struct Stretches {
        double first = 0;
        double step = 0;
        int count = 0;
    };

    Stretches stretches_of(Rect mover, Vec2 travel) const;
};

/// Covers the tolerance of a touch, and rounding far from the origin.
Rect with_margin(Rect area);

/// The cells of some tiles, each once, by row and then by column.
void sort_cells(std::vector<GridCell>& cells);

}  // namespace puck::detail
