#pragma once

#include "collision/world.hpp"
#include "scene/world_poses.hpp"

#include <puck/scene/hitbox.hpp>

#include <memory>
#include <vector>

namespace puck::detail {

class Stage;

/// Keeps a scene's colliders where their nodes are, and delivers their contacts.
class Contacts {
public:
    Contacts(Stage& stage, NodeTable& nodes);

    void set_collider(Slot slot, const Hitbox& hitbox);
    void remove_collider(Slot slot);
    /// After the node's switch, or whether it is parked, has changed.
    void refresh_enabled(Slot slot);
    /// After the box of what the node draws has changed.
    void refresh_own_box(Slot slot);
    /// The colliders of this subtree are not to be swept from where they were.
    void note_jump(Slot slot);

    /// Returns the handler's serial.
    std::uint64_t add_handler(Slot owner, ContactMoment moment, Mask a, Mask b, ContactCallback callback);
    bool has_handler(std::uint64_t serial) const;
    void cancel_handler(std::uint64_t serial);

    /// Call before the poses are remembered.
    void begin_tick();
    /// Finds and delivers this tick's contacts.
    void step();

    /// The colliders, brought up to date with their nodes. A collider's user value is its slot.
    collision::World& world();
    /// For their shapes and masks. Their transforms may be out of date.
    const collision::World& colliders() const { return world_; }

private:
    struct Handler {
        Lease lease{};
        Slot owner = no_slot;
        std::uint64_t serial = 0;
        ContactMoment moment = ContactMoment::begin;
        Mask a{};
        Mask b{};
        ContactCallback callback;
    };

    Shape own_box(Slot slot) const;
    Transform sweep_start(Slot slot, Slot jumper) const;
    void apply_jumps();
    void sync_transforms();
    void drop_ended_handlers();
    void deliver(const collision::Event& event);
    void call_scene_hooks(const collision::Event& event);

    Stage* stage_;
    NodeTable* nodes_;
    WorldPoses poses_;
    collision::World world_;
    std::vector<Slot> jumped_;
    /// Whether this tick's sweeps are still to be made.
    bool before_step_ = false;
    /// By serial. Each is on the heap, as a running callback must stay where it is when it adds handlers.
    std::vector<std::unique_ptr<Handler>> handlers_;
    std::uint64_t next_serial_ = 1;
};

}  // namespace puck::detail
