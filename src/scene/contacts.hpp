#pragma once

#include "collision/world.hpp"
#include "scene/contact_handlers.hpp"
#include "scene/fitted_shapes.hpp"
#include "scene/terrain_contacts.hpp"
#include "scene/world_poses.hpp"

#include <puck/scene/hitbox.hpp>

#include <vector>

namespace puck::detail {

class Stage;

/// Lists that each query reuses, so that it allocates only what it returns.
struct QueryScratch {
    std::vector<Slot> slots;
    std::vector<Slot> nearby;
    std::vector<collision::ColliderId> ignored;
    std::vector<collision::QueryHit> hits;
    std::vector<TerrainTile> tiles;
};

/// Keeps a scene's colliders where their nodes are, and delivers their contacts.
class Contacts {
public:
    Contacts(Stage& stage, NodeTable& nodes);

    void set_collider(Slot slot, const HitboxOptions& hitbox);
    /// What would make the collider that the node has.
    HitboxOptions hitbox(Slot slot) const;
    void remove_collider(Slot slot);
    /// After the node's switch, or whether it is parked, has changed.
    void refresh_enabled(Slot slot);
    /// After the box of what the node draws has changed.
    void refresh_own_box(Slot slot);
    /// The colliders of this subtree are not to be swept from where they were.
    void note_jump(Slot slot);

    ContactHandlers& handlers() { return handlers_; }
    TerrainContacts& terrains() { return terrains_; }

    /// Call before the poses are remembered.
    void begin_tick();
    bool is_before_step() const { return before_step_; }
    /// Of each pair whose contacts are asked for, at least one has a category in this.
    Mask sought();
    /// Finds and delivers this tick's contacts.
    void step();

    /// Settles where the sweeps of what has jumped start. That depends on when it is called, so no query does.
    void apply_jumps();
    /// The colliders, at the places of their nodes. A collider's user value is its slot.
    collision::World& world();
    /// For their shapes and masks. Their transforms may be out of date.
    const collision::World& colliders() const { return world_; }

    QueryScratch scratch;

private:
    Shape own_box(Slot slot);
    Transform sweep_start(Slot slot, Slot jumper) const;
    void sync_transforms();
    void deliver(const collision::Event& event);
    void call_scene_hooks(const collision::Event& event);

    Stage* stage_;
    NodeTable* nodes_;
    WorldPoses poses_;
    collision::World world_;
    std::vector<Slot> jumped_;
    /// Whether this tick's sweeps are still to be made.
    bool before_step_ = false;
    ContactHandlers handlers_{*nodes_, world_};
    TerrainContacts terrains_{*stage_, world_, handlers_};
    FittedShapes fitted_;
};

}  // namespace puck::detail
