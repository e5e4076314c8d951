#pragma once

#include "contacts/terrains.hpp"

#include <vector>

namespace puck::detail {

class Contacts;

/// Finds which colliders touch tiles, and hands that to the World's tracker.
///
/// The tiles of one terrain differ in category, so a collider has a contact with it for each mask that something asks
/// about: standing in water does not hide the spikes in the same layer. Joined terrains count as one, whose
/// contact passes to whichever of them is touched most. Nothing is kept for a tile.
class TileTouches {
public:
    /// The solver or a mover has stopped a node at the tiles of one category.
    struct Hit {
        Slot slot;
        Slot terrain;
        Mask category;
        Contact contact;
    };

    TileTouches(Contacts& contacts, const NodeTable& nodes, collision::World& world)
        : contacts_{&contacts}, nodes_{&nodes}, world_{&world} {}

    /// For the next find().
    void add_hit(const Hit& hit) { hits_.push_back({hit, hits_.size()}); }
    /// Call from within the World's step.
    void find();

private:
    struct Seeker {
        collision::ColliderId id;
        Mask wanted;
    };

    struct OrderedHit : Hit {
        std::size_t order;
    };

    /// What an exact test says of one collider and one tile.
    struct Probe {
        Slot terrain;
        GridCell cell;
        Mask category;
        Contact contact;
        /// False for a tile that is only near: that keeps a contact going, but only a hit begins one.
        bool can_begin = true;
    };

    /// How a node stands to the tiles that stop it.
    struct Clearance {
        /// Within this they touch.
        float gap;
        /// Whether a contact begins without a hit: with a tile that is only that near, and with a one-way tile.
        bool gap_begins;
        bool one_way_begins;
    };

    void add_solver_hits();
    std::span<const OrderedHit> hits_of(Slot slot) const;
    void seek(std::span<const PlacedTerrain> joined, Seeker seeker);
    // These add to `overlaps_` and `impacts_`.
    void probe_all(const PlacedTerrain& terrain, Seeker seeker);
    void probe(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask);
    void probe_near(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask, Clearance clearance);
    void sweep(const PlacedTerrain& terrain, collision::ColliderId id, Mask mask);

    /// `terrain` is any of the joined ones.
    void report(Slot terrain, collision::ColliderId id, Mask mask);
    /// To `cells_`, as `terrain` counts it.
    void add_cell(const Probe& probe, Slot terrain);
    // These leave the contact's cells, as its terrain counts them, in `cells_`.
    std::optional<Probe> deepest_overlap(collision::ColliderId id, Mask mask);
    std::optional<Probe> first_impact(collision::ColliderId id, Mask mask);

    Contacts* contacts_;
    const NodeTable* nodes_;
    collision::World* world_;
    std::vector<OrderedHit> hits_;

    std::vector<Seeker> seekers_;
    std::vector<PlacedTerrain> near_;
    std::vector<TerrainTile> tiles_;
    std::vector<Probe> overlaps_;
    std::vector<Probe> impacts_;
    std::vector<Mask> masks_;
    std::vector<GridCell> cells_;
};

}  // namespace puck::detail
