#pragma once

#include "collision/world.hpp"
#include "tree/node_table.hpp"

#include <puck/scene/hitbox.hpp>

#include <memory>
#include <optional>
#include <span>
#include <typeinfo>
#include <vector>

namespace puck::detail {

/// A scene's contact handlers. It tells the World which pairs they need.
class ContactHandlers {
public:
    /// No handler has this serial, so it can name another listener of a pair.
    static constexpr std::uint64_t no_serial = 0;

    ContactHandlers(NodeTable& nodes, collision::World& world) : nodes_{&nodes}, world_{&world} {}

    /// Returns the handler's serial.
    std::uint64_t add(Slot owner, ContactMoment moment, const ContactSubject& subject, ContactCallback callback);
    bool is_active(std::uint64_t serial) const;
    void cancel(std::uint64_t serial);

    /// The node has a new collider.
    void note_collider(Slot slot);
    /// Not from a handler. Only now is a node's class sure to be complete.
    void update_world();
    /// The same, just before a step. In it, the handlers that are new hear the begin of each contact that goes on.
    void begin_step();
    /// Whether the next step will have new handlers.
    bool has_unseen() const { return first_unseen_ != next_serial_; }

    /// Calls an event's handlers, oldest first, for as long as it is due. Returns whether it still is. For an event
    /// with a terrain, `tile_mask` is its proxy's.
    bool call(const collision::Event& event, std::optional<Mask> tile_mask, std::span<const GridCell> cells);

    /// Calls `visit(ContactMoment, ContactSubject)` for each handler of a node, newest first.
    template <class Visit>
    void for_each_of(Slot owner, const Visit& visit) const {
        for (const Handler* handler = newest_of(owner); handler != nullptr; handler = handler->next) {
            if (handler->lease.holds()) visit(handler->moment, handler->subject);
        }
    }
    /// Which of the classes that handlers name the node has, as the World knows them.
    Mask classes_of(Slot slot);
    /// Appends each mask with which a handler pairs this collider with the node `other`, unless it is there already.
    void masks_for(const collision::Side& collider, Slot other, std::vector<Mask>& masks) const;

private:
    struct Handler {
        Lease lease{};
        Slot owner = no_slot;
        std::uint64_t serial = 0;
        ContactMoment moment = ContactMoment::begin;
        ContactSubject subject{};
        ContactCallback callback;
        /// The owner's next older handler.
        Handler* next = nullptr;
    };

    /// The handlers for any pair that share a moment and a subject, oldest first. A contact tests that subject once.
    struct Bucket {
        ContactMoment moment;
        ContactSubject subject;
        std::vector<Handler*> handlers{};
    };

    /// What decides which handlers a contact is for.
    struct Sides {
        collision::Side a;
        collision::Side b;
        std::optional<Mask> tile_mask;
    };

    struct KnownType {
        const std::type_info* type;
        Mask classes;
    };

    Handler* find(std::uint64_t serial) const;
    Handler* newest_of(Slot owner) const { return owner < newest_.size() ? newest_[owner] : nullptr; }
    Mask class_bit(ClassTest test);
    void unwatch(const Handler& handler);
    void drop_ended();
    void refresh_traits(Slot slot);

    static bool fits_masks(const Handler& handler, const collision::Side& first, const collision::Side& second);
    bool fits_classes(const Handler& handler, Slot first, Slot second) const;
    bool is_for(const Handler& handler, const Sides& sides) const;
    /// The categories of `other` that the handler is for, with the collider in either of its two places.
    Mask mask_for(const Handler& handler, const collision::Side& collider, Slot other) const;
    bool is_new(const Handler& handler) const { return handler.serial >= first_new_ && handler.serial < first_unseen_; }
    void gather(ContactMoment moment, const Sides& sides);
    const Handler* begin_handler_of(const Handler& end, const Sides& sides) const;
    bool is_listening(const Handler& handler, const Sides& sides, std::uint32_t pair) const;
    void note_turned_pair(const Sides& before, const Sides& now, std::uint32_t pair);
    void pass_over(std::size_t first, const Sides& sides, std::uint32_t pair);
    void offer(Handler& handler, const Sides& sides, const collision::Event& event, std::span<const GridCell> cells);

    NodeTable* nodes_;
    collision::World* world_;
    /// By serial. Each is on the heap, as a running callback must stay where it is when it adds handlers.
    std::vector<std::unique_ptr<Handler>> handlers_;
    std::uint64_t next_serial_ = no_serial + 1;
    /// The serials of the handlers that were added between the starts of the last two steps.
    std::uint64_t first_new_ = next_serial_;
    std::uint64_t first_unseen_ = next_serial_;
    std::vector<Bucket> buckets_;
    /// By slot, the lists of each node's handlers. Only as long as the last node to have one needs.
    std::vector<Handler*> newest_;

    std::vector<ClassTest> classes_;
    std::vector<KnownType> known_types_;
    /// The colliders whose traits the World has yet to hear of.
    std::vector<Slot> stale_;
    bool all_stale_ = false;

    std::vector<Handler*> gathered_;
    /// The owners of the new handlers that have heard a begin in the stay in hand.
    std::vector<Slot> latecomers_;
    std::vector<std::unique_ptr<Handler>> ended_;
    TileContact contact_;
};

}  // namespace puck::detail
