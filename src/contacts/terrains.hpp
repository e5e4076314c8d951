#pragma once

#include "collision/world.hpp"
#include "contacts/terrain.hpp"

#include <optional>
#include <vector>

namespace puck::detail {

/// A scene's terrains, and an index of where they lie.
class Terrains {
public:
    Terrains(NodeTable& nodes, collision::World& world) : nodes_{&nodes}, world_{&world} {}

    /// The terrain must last as long as its node. After it has changed, NodeTable::recollide() must follow.
    void add(Slot slot, Terrain& terrain, collision::Space space);
    void remove(Slot slot);
    bool has(Slot slot) const { return slot < entry_of_.size() && entry_of_[slot] != collision::ColliderId::none; }
    const Terrain& at(Slot slot) const { return *entry(slot).placed.terrain; }
    bool empty() const { return bounds_.size() == 0; }
    bool any_in_block(Slot block) const { return block < in_block_.size() && in_block_[block] != 0; }

    /// Rises whenever one comes, goes, is switched, or is found by place() to have moved or been edited.
    std::uint64_t latest_change() const { return changes_; }

    void set_presence(Slot slot, bool enabled, collision::Space space);
    /// Where the node is now.
    void place(Slot slot, const Transform& to_world);
    void place_all();
    /// It has not come from where the last step saw it, but from `start`.
    void set_sweep_start(Slot slot, const Transform& start) { entry(slot).start = start; }
    const Transform& sweep_start(Slot slot) const { return entry(slot).start; }
    /// Takes a place from where the terrain was at the start of its sweep to where it is.
    Transform drift(const PlacedTerrain& terrain) const;
    /// The most that any part of any terrain has drifted, in points.
    float largest_drift() const;
    void finish_step();

    /// Switched on, and may have a category in `mask`.
    bool is_active(Slot slot, Mask mask) const;
    /// None unless the node is a terrain, with a scale that is not zero.
    std::optional<PlacedTerrain> placed(Slot slot) const;

    // These call `visit(PlacedTerrain)` for active terrains, in creation order. `visit` must not call them.

    /// In both spaces.
    template <class Visit>
    void for_each(Mask mask, const Visit& visit) const {
        for (const Slot slot : in_order_) {
            if (!is_active(slot, mask)) continue;
            if (const std::optional<PlacedTerrain> terrain = placed(slot)) visit(*terrain);
        }
    }
    /// At least those with a tile in `area`, going by place().
    template <class Visit>
    void for_each_near(Rect area, const collision::Filter& filter, const Visit& visit) {
        if (!categories_.has(filter.mask)) return;
        bounds_.near(with_margin(area), {filter.mask, {}, filter.space}, found_);
        for (const Slot slot : found_) {
            if (entry(slot).is_invertible) visit(entry(slot).placed);
        }
    }

    /// The collider that stands for the terrain's tiles of these categories in the World's contacts. The first call
    /// adds it.
    collision::ColliderId proxy(Slot slot, Mask mask);
    /// The pair from an earlier step that a collider has with that proxy, or with the same of a joined terrain, and
    /// that terrain. It is PairIndex::absent if there is none.
    std::pair<std::uint32_t, Slot> find_pair(collision::ColliderId id, Slot slot, Mask mask) const;
    Mask mask_of_proxy(const collision::Side& proxy) const;

private:
    struct Proxy {
        Mask mask;
        collision::ColliderId id;
    };

    struct Entry {
        PlacedTerrain placed{};
        bool is_invertible = false;
        Transform start{};
        /// As place() last saw it.
        std::optional<std::uint64_t> revision{};
        std::vector<Proxy> proxies{};
    };

    Entry& entry(Slot slot) { return entries_[collision::index_of(entry_of_[slot])]; }
    const Entry& entry(Slot slot) const { return entries_[collision::index_of(entry_of_[slot])]; }
    std::vector<Slot>::iterator place_in_order(Slot slot);

    NodeTable* nodes_;
    collision::World* world_;
    /// A box round each terrain. It is never stepped.
    collision::World bounds_;
    /// By slot: the id of that box, which also numbers the entries.
    std::vector<collision::ColliderId> entry_of_;
    std::vector<Entry> entries_;
    std::vector<Slot> in_order_;
    std::vector<std::uint8_t> in_block_;
    std::vector<Slot> found_;
    /// Holds those of every terrain that has been placed.
    Mask categories_;
    std::uint64_t changes_ = 0;
};

}  // namespace puck::detail
