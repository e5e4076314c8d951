#pragma once

#include "contacts/terrain.hpp"
#include "tilemap/tile_bodies.hpp"
#include "tilemap/tile_layer_part.hpp"

#include <puck/tilemap/tile_rule.hpp>

#include <span>
#include <unordered_map>
#include <vector>

namespace puck::tilemap {

/// Throws Error.
void check_tile_rules(const std::vector<TileRule>& rules);

/// A tile layer as a Terrain. It keeps the shapes of each kind of tile and nothing lasting for a cell, so an edit is
/// cheap.
class TileCollision final : public detail::Part, public detail::Terrain {
public:
    TileCollision(detail::Stage& stage, detail::Slot slot, detail::TileLayerPart& layer);

    const std::vector<TileRule>& rules() const { return rules_; }
    void set_rules(std::vector<TileRule> rules);
    const detail::TileLayerPart& layer() const { return *layer_; }
    /// Holds the shapes of any tiles in these cells.
    Rect reach_of(CellRange cells) const;

    std::uint64_t revision() const override { return revision_; }
    Mask categories() const override { return categories_; }
    Rect extent() const override;
    float grain() const override;
    Mask category_at(GridCell cell) const override;
    void collect(Rect area, Mask mask, std::vector<detail::TerrainTile>& tiles) const override;
    bool is_joined_to(const Terrain& other) const override;
    std::optional<GridCell> count_as_own(const Terrain& joined, GridCell cell) const override;
    bool is_new(const detail::TerrainTile& tile, Mask mask) const override;
    void forget_edits() override { formers_ = {}; }
    bool was_edited() const override { return bodies_.was_edited(); }
    void expect_body(Rect area, Mask deflecting) override { bodies_.expect(area, deflecting); }
    void prepare_for(detail::Dynamics& bodies) override { bodies_.prepare(bodies); }

    /// Just after an edit of the layer.
    void on_tile_changed(GridCell cell, Gid before);
    /// Anything may have changed: the grid, the cells, and what each id stands for.
    void on_tiles_reset();
    void on_removed() override;

private:
    /// One shape of a kind of tile, measured from its cell's corner.
    struct Solid {
        Shape shape;
        Transform placement;
        Rect bounds;
        const TileRule* rule;
    };

    std::span<const Solid> solids_of(Gid gid) const;
    std::vector<Solid> make_solids(Gid gid) const;
    Solid whole_cell(const TileRule& rule) const;

    detail::NodeTable* nodes_;
    detail::Slot slot_;
    detail::TileLayerPart* layer_;
    std::vector<TileRule> rules_;
    Mask categories_;
    std::uint64_t revision_ = 0;
    /// What the cells held that have been edited since forget_edits(), or LayerCells::was_empty.
    CellStore formers_;
    TileBodies bodies_;
    /// By the bits of a Gid, flips included. Each is made when it is first looked at.
    mutable std::unordered_map<std::uint32_t, std::vector<Solid>> solids_;  // Deterministic: it is never walked.
};

}  // namespace puck::tilemap
