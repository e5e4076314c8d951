#pragma once

#include "collision/world.hpp"
#include "contacts/contact_handlers.hpp"
#include "contacts/dynamics.hpp"
#include "contacts/fitted_shapes.hpp"
#include "contacts/terrains.hpp"
#include "contacts/tile_touches.hpp"
#include "tree/stage.hpp"
#include "tree/world_poses.hpp"

#include <puck/scene/hitbox.hpp>
#include <puck/scene/query.hpp>

#include <vector>

namespace puck::detail {

/// Lists that each query reuses, so that it allocates only what it returns.
struct QueryScratch {
    std::vector<Slot> slots;
    std::vector<Slot> nearby;
    std::vector<collision::ColliderId> ignored;
    std::vector<collision::QueryHit> hits;
    std::vector<TerrainTile> tiles;
};

/// Keeps a scene's colliders where their nodes are, and delivers their contacts.
class Contacts final : TreeListener {
public:
    explicit Contacts(Stage& stage);

    void set_collider(Slot slot, const HitboxOptions& hitbox);
    /// What would make the collider that the node has.
    HitboxOptions hitbox(Slot slot) const;
    void remove_collider(Slot slot);
    /// After the node's switch has changed.
    void refresh_enabled(Slot slot);

    ContactHandlers& handlers() { return handlers_; }
    Terrains& terrains() { return terrains_; }
    collision::Space space_of(Slot slot) const {
        return stage_->is_in_hud(slot) ? collision::Space::hud : collision::Space::world;
    }

    /// A node has slid or bounced among these categories. It stops a hair short of what it hits, or is away again by
    /// the next step, so tests of shapes alone would miss those contacts.
    void note_move(Slot slot, Mask solid, std::span<const QueryHit> hits);
    /// During a step: `solid` of the node's moves since the last one.
    Mask solids_of_mover(Slot slot) const { return slot < solids_.size() ? solids_[slot] : Mask{}; }
    /// The same up to its last move, however long ago that was.
    Mask last_solids_of(Slot slot) const { return slot < last_solids_.size() ? last_solids_[slot] : Mask{}; }
    /// Holds that of every node.
    Mask any_solids() const { return any_solids_; }

    /// Call before the poses are remembered.
    void begin_tick();
    /// Of each pair whose contacts are asked for, at least one has a category in this.
    Mask sought();
    /// Finds and delivers this tick's contacts.
    void step();

    /// The colliders, at the places of their nodes; it also places the terrains. A collider's user value is its slot.
    collision::World& world();
    /// After world(): it rises whenever a collider or tile of these categories may have come, gone or changed. It also
    /// rises for no reason, and queries have a say in when, so it may only decide what is worked out again.
    std::uint64_t latest_change(Mask mask) const { return world_.latest_change(mask) + terrains_.latest_change(); }
    /// For their shapes and masks. Their transforms may be out of date.
    const collision::World& colliders() const { return world_; }

    QueryScratch scratch;
    /// Null until the scene has had a body, a joint or a field.
    Dynamics* dynamics = nullptr;
    /// Moves the agents, after the bodies. Empty until the scene has had one.
    std::function<void(Seconds)> step_crowd;

private:
    struct MoverHit {
        Ref<Node> mover;
        /// The scene's latest at the time.
        JumpId jump;
        QueryHit hit;
    };

    void on_removed(Slot slot) override;
    void on_jump(Slot slot) override;
    void on_presence_change(Slot slot) override;
    void on_reshaped(Slot slot) override;

    Shape own_box(Slot slot);
    Transform sweep_start(Slot slot) const;
    /// Settles where the sweeps of what has jumped start. That depends on when it is called, so no query does.
    void apply_jumps();
    /// False if too many have moved for that.
    bool place_recent_moves();
    void place_changed_blocks();
    void take_mover_hits();
    void deliver_tiles(const collision::Event& event);
    void call_scene_hooks(const collision::Event& event, bool is_asked);

    Stage* stage_;
    NodeTable* nodes_;
    WorldPoses poses_;
    collision::World world_;
    std::vector<Slot> stale_blocks_;
    /// By job.
    std::vector<collision::Moves> moves_;
    /// The nodes that have jumped since `applied_jump_`, some more than once.
    std::vector<Slot> jumpers_;
    JumpId applied_jump_ = 0;
    ContactHandlers handlers_{*nodes_, world_};
    Terrains terrains_{*nodes_, world_};
    TileTouches tile_touches_{*this, *nodes_, world_};
    /// Since the last step; the masks are by slot.
    std::vector<MoverHit> mover_hits_;
    std::vector<Mask> solids_;
    std::vector<Mask> last_solids_;
    Mask any_solids_;
    std::vector<collision::Touch> mover_touches_;
    std::vector<GridCell> cells_;
    FittedShapes fitted_;
};

}  // namespace puck::detail
