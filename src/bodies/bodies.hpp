#pragma once

#include "contacts/contacts.hpp"
#include "core/compiler.hpp"
#include "physics/fields.hpp"
#include "physics/followers.hpp"
#include "tree/node_table.hpp"
#include "tree/part.hpp"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace puck::detail {

class FieldPart final : public Part {
public:
    void hash(Hasher& hasher) const override;
    void describe(Inspection& show) const override;

    /// Bodies::step keeps its transforms and phase up to date.
    physics::PlacedField field;
    bool enabled = true;
};

/// Keeps a scene's bodies and their nodes together, in both directions, and runs its fields.
class Bodies final : public Dynamics, TreeListener {
public:
    explicit Bodies(Stage& stage);

    physics::World& world() override { return world_; }
    const physics::World& world() const { return world_; }

    // The bodies of nodes (bodies.cpp).

    /// Gives the node a body and its collider, or changes those it has.
    void set_body(Slot slot, const BodyOptions& options);
    void follow_collider(Slot slot) override;
    void detach(Slot slot) override;

    /// The node's body, brought up to date with the node. It may then be changed through world().
    physics::BodyId current(Slot slot);
    /// A copy that is up to date, for getters: a run must go the same way whether or not a bot or a test looks on.
    physics::Body snapshot(Slot slot) const;
    const physics::Body& body_of(Slot slot) const override { return world_[body_of_slot_[slot]]; }
    Slot slot_of(physics::BodyId id) const override { return links_[id].slot; }
    int count() const { return count_; }

    Vec2 velocity(Slot slot) const override;
    void set_velocity(Slot slot, Vec2 velocity) override;
    Vec2 world_velocity(Slot slot) const;
    float world_spin(Slot slot) const;
    void set_spin(Slot slot, double spin);
    void set_resting(Slot slot, bool resting);
    /// -1 if the node's parent is mirrored in the world, and otherwise 1.
    float handedness(Slot slot) const;
    /// Gives it an impulse evenly through the next step, so that it weighs against gravity as a force does.
    void push(Slot slot, Vec2 impulse, Vec2 point, float angular_impulse);
    void note_switch(Slot /*slot*/) override { switches_changed_ = true; }
    void hash(Slot slot, Hasher& hasher) const override;
    void describe(Slot slot, Inspection& show) const override;
    std::vector<Vec2> contact_points() const override { return world_.contact_points(); }

    physics::BodyId add_solid(Slot owner, BodyOptions options, bool is_outline) override;
    void remove_solid(physics::BodyId id) override { unlink(id); }

    // Fields and joints (bodies_fields.cpp, bodies_joints.cpp).

    void add_field(Slot slot, FieldPart& part);
    const physics::Fields& fields() const override { return placed_fields_; }
    void list_fields(physics::Fields& placed) override;
    void set_on_break(physics::JointId id, std::function<void()> callback);

    // The tick (bodies_step.cpp).

    void step(Seconds dt) override;
    void report_breaks() override;

    float speed = 1;

private:
    /// What ties a body to a node: the node's pose and its parent's transform, as the two last agreed. The first cache
    /// line is all that a step reads to see that the game has changed nothing.
    struct alignas(64) Link {
        Slot slot = no_slot;
        Vec2 position{};
        float rotation = 0;
        Vec2 scale{};
        float rate = 0;
        Transform frame{};
        physics::BodyId carrier = physics::no_body;
        /// The step before which the game last changed the node's own pose, and that or its frame.
        std::uint32_t moved_in = 0;
        std::uint32_t placed_in = 0;

        /// The whole turns, in radians, by which the body's total angle differs from the node's in the world.
        double turns = 0;
        float frame_angle = 0;
        float frame_size = 1;
        float handedness = 1;
        /// The frame can be undone; the whole transform is finite.
        bool is_frame_invertible = true;
        bool is_finite = false;
        /// The frame is scaled unevenly.
        bool is_sheared = false;
        /// What the fields last did to it, so that only a change wakes it.
        Vec2 field_acceleration{};
        /// The step before which it last got a Departure, and the first before which placing it is no longer a drag.
        std::uint32_t departed_in = 0;
        std::uint32_t dragged_until = 0;

        /// Takes the node's pose, and its parent's world transform.
        void follow(const Poses& poses, const Transform& parent);
        /// Where that puts the body, if `is_finite`. It sets `turns`.
        physics::Placement place_for(const physics::Body& body);
        /// What is left of the node's world transform once the turn of its body is taken out.
        Transform stretch() const;
        bool is_current(const Poses& poses, const Transform& parent) const {
            return frame == parent && position == poses.position[slot] && has_basis(poses);
        }
        bool has_basis(const Poses& poses) const {
            return rotation == poses.rotation[slot] && scale == poses.scale[slot];
        }
    };

    /// A parent's world transform.
    struct Frame {
        Transform transform{};
        Transform inverse{};
        float angle = 0;
        /// The parent or an ancestor has a body that is not fixed.
        bool is_moved_by_physics = false;
        /// See physics::Body::carrier.
        physics::BodyId carrier = physics::no_body;
        /// When it was last worked out.
        Transform previous{};
        std::uint64_t pass = 0;
        /// The last pass in which it moved a dynamic body.
        std::uint64_t carried_in = 0;
    };

    /// A change of a body's velocity and spin.
    struct Push {
        Ref<Node> node;
        Vec2 velocity;
        double spin;
    };

    /// Where a dynamic body with joints was before the game placed it.
    struct Departure {
        physics::Leap leap;
        Vec2 facing;
    };

    struct BreakHandler {
        std::uint64_t serial = 0;
        std::function<void()> callback;
    };

    void on_presence_change(Slot slot) override;
    void on_releasing(std::span<const Slot> slots) override;
    void release(Slot slot);
    physics::BodyId link(Slot slot, const BodyOptions& options, collision::ColliderId collider);
    void unlink(physics::BodyId id);
    void read_pose(physics::BodyId id, const Transform& frame);
    void read_presence(physics::BodyId id);

    /// For the next step.
    bool has_push(Slot slot) const;
    Push* push_of(Slot slot) { return has_push(slot) ? &pushes_[push_index_[slot]] : nullptr; }
    void apply_pushes(float seconds);

    // bodies_terrain.cpp
    void find_pulls(float seconds);
    void prepare_terrains(float seconds);
    /// Returns whether the body may lie in a tile.
    bool announce_mover(physics::BodyId id, float seconds);
    void announce_obstacle(physics::BodyId id, float seconds);

    // bodies_digging.cpp
    /// If a dynamic body lies in tiles that deflect it, moves it to a near place where it fits.
    bool push_out_of_terrain(physics::BodyId id);
    bool is_buried(const physics::Body& body);
    /// Such a tile can wedge it against an old one, though its middle is free.
    bool is_deep_in_new_tile(const physics::Body& body);
    /// How deep the body would be in those tiles, were it moved by `way`.
    float depth_in_terrain(const physics::Body& body, Vec2 way);
    /// The body and all that is joined to it, with or without what hangs on ropes and springs; none if that is held by
    /// something which cannot be moved.
    std::vector<physics::BodyId> loose_linkage_of(physics::BodyId id, bool follows_tethers) const;

    // bodies_fields.cpp
    void place_fields(Seconds dt);
    void apply_fields(float seconds);

    // bodies_joints.cpp
    void break_joints();
    void refresh_hinges();
    void refresh_hinge(physics::BodyId id);
    void note_departure(physics::BodyId id);
    void find_leaps();
    void move_followers();

    const Frame& frame_of(BranchId branch) {
        if (frames_[branch].pass != pass_ && branch != above_root_branch) update_frame(branch);
        return frames_[branch];
    }
    PUCK_NOINLINE void update_frame(BranchId branch);
    void read_nodes();
    void read_node(physics::BodyId id);
    void read_space(physics::BodyId id);
    PUCK_NOINLINE void note_placement(physics::BodyId id);
    void note_carrier(BranchId branch);
    bool has_outside_rider() const;
    void carry_cargo();
    void carry_obstacles();
    void write_nodes();
    void write_pose(physics::BodyId id, const Frame& frame);

    Stage* stage_;
    Contacts* contacts_;
    NodeTable* nodes_;
    physics::World world_;
    /// By body, and by slot.
    std::vector<Link> links_;
    std::vector<physics::BodyId> body_of_slot_;
    int count_ = 0;
    bool switches_changed_ = false;

    /// The last one before the last step.
    JumpId stepped_jump_ = 0;
    std::uint32_t next_step_ = 1;
    /// By branch.
    std::vector<Frame> frames_;
    std::uint64_t pass_ = 1;
    /// Scratch lists of a step.
    std::vector<physics::BodyId> moved_obstacles_;
    /// The dynamic bodies that a parent has moved, in order.
    std::vector<physics::BodyId> cargo_;
    std::vector<physics::BodyId> nested_;
    std::vector<Departure> departures_;
    std::vector<physics::Leap> leaps_;
    std::vector<TerrainTile> tiles_;
    /// By body, for those with joints: how far those may pull it in this step, whatever its own speed.
    std::vector<float> pulls_;
    std::vector<Push> pushes_;
    /// By slot; it counts if that push is the node's.
    std::vector<std::uint32_t> push_index_;

    Schedule fields_;
    physics::Fields placed_fields_;
    bool had_fields_ = false;
    std::vector<BreakHandler> break_handlers_;
    /// The next is at the back.
    std::vector<std::function<void()>> due_breaks_;
};

}  // namespace puck::detail
