#pragma once

#include "core/block_pool.hpp"
#include "tree/listener.hpp"
#include "tree/node_table.hpp"
#include "tree/part.hpp"
#include "tree/schedule.hpp"
#include "tree/screen.hpp"
#include "tree/services.hpp"
#include "tree/timers.hpp"

#include <puck/scene/scene.hpp>

#include <memory>
#include <span>
#include <vector>

namespace puck::detail {

class Jolt;

/// Speeds multiply, and an infinite product would make NaN of a node that stands still.
inline constexpr float max_inherited_speed = 1e12f;

struct NodeAccess {
    static Stage& stage(const Node& node) { return *node.stage_; }
    static Slot slot(const Node& node) { return node.slot_; }
};

inline Stage& stage_of(const Node& node) {
    return NodeAccess::stage(node);
}
inline Slot slot_of(const Node& node) {
    return NodeAccess::slot(node);
}

/// The first two are a scene's, in the order in which they follow its other children. The others are a camera's.
enum class Implicit : std::uint8_t { camera = 1, hud = 2, view_frame = 3, view_hud = 4 };

/// The tree behind one Scene: Node and Scene are faces on this. It owns the systems that work on the nodes, but knows
/// none of them.
class Stage {
public:
    explicit Stage(Services& app_services);
    ~Stage();

    Node& node(Slot slot) const { return *nodes.record[slot].node; }
    Scene& scene() const { return static_cast<Scene&>(node(root_slot)); }
    /// Nodes that have not been removed, the scene included.
    std::size_t node_count() const { return node_count_; }

    /// Differs for each scene of an App.
    std::uint32_t id() const { return id_; }

    // Systems.

    /// The stage's one `System`, which the first call constructs from the stage. So a scene pays only for those that
    /// it uses, and a program links only those that it names here.
    template <class System>
    System& system() {
        if (System* found = find_system<System>()) [[likely]] {
            return *found;
        }
        systems_.push_back({&system_key<System>, std::make_shared<System>(*this)});
        return *find_system<System>();
    }
    /// Null until then.
    template <class System>
    System* find_system() const {
        for (const OwnedSystem& owned : systems_) {
            if (owned.key == &system_key<System>) return static_cast<System*>(owned.system.get());
        }
        return nullptr;
    }
    /// For as long as the stage lasts.
    void listen(TreeListener& listener) { listeners_.push_back(&listener); }

    // Lifetimes (lifetimes.cpp).

    /// A slot under `parent`, or the root's for no_slot, waiting for its Node.
    Slot create(Slot parent, const NodeClass& type);
    void remove(Slot top);
    /// Destroys the nodes that have been removed. No `Node&` may be in hand.
    void destroy_removed();
    /// Ends the scene, and destroys every node but its own, which their destructors may still call.
    void destroy_descendants();

    // What the engine adds when it is asked for (implicit_nodes.cpp).

    /// For such a node that has just been added. Whether and when it was must change nothing else, so it gives back its
    /// id, takes one that comes from that of the scene or camera that owns it, and stays after its siblings.
    void make_implicit(Slot slot, Implicit kind, Slot owner = root_slot);
    /// Whether it is such a node, and it and all below it are as they were made. Then it is left out of searches, the
    /// hash and the dump.
    bool is_unused(Slot slot) const;
    /// After a change of the scene's size, anchor or scale mode, which an unused camera follows.
    void refit_screen();

    /// Gives a node a Part, constructed from `args`.
    template <class P, class... Args>
    P& attach(Slot slot, Args&&... args) {
        auto part = std::make_unique<P>(std::forward<Args>(args)...);
        P& attached = *part;
        nodes.add_part(slot, std::move(part));
        return attached;
    }
    /// Null if the node has no such part.
    template <class P>
    P* find_part(Slot slot) const {
        if (!nodes.record[slot].extras) return nullptr;
        for (const std::unique_ptr<Part>& part : nodes.record[slot].extras->parts) {
            if (auto* found = dynamic_cast<P*>(part.get())) return found;
        }
        return nullptr;
    }
    /// Has a node that draws nothing so far drawn by one of its parts.
    void set_painter(Slot slot, Part& painter, Grouping grouping = Grouping::none);
    /// After the box of what the node draws has changed.
    void reshape(Slot slot);

    // What is inherited (inheritance.cpp).

    void reparent(Slot slot, Slot parent);
    /// After a change of the node's pause, speed or activity.
    void refresh_rates(Slot top);
    /// After a change of the node's z, grouping or place in the tree.
    void refresh_ranks(Slot top);
    /// After a change of whether the node is hidden, inactive or removed.
    void refresh_shown(Slot slot);
    /// Neither it nor an ancestor is hidden, inactive or transparent.
    bool is_visible(Slot slot) const;
    /// The same, but the dark half of a blink counts as visible.
    bool is_drawn_or_blinking(Slot slot) const;
    /// Paused, parked or removed, which a speed of zero is not.
    bool is_halted(Slot slot) const;
    bool is_paused_or_parked(Slot slot) const;
    /// The product of the speeds from the scene down, also while it is halted.
    float inherited_speed(Slot slot) const;
    bool is_in_hud(Slot slot) const;
    /// Unlike NodeTable::tree_transform, it takes the HUD from the screen to the world.
    Transform world_transform(Slot slot) const;

    // Growth for fingers (node_spaces.cpp).

    /// The factor by which the table's scale exceeds the one that a game sets and reads.
    float growth(Slot slot) const {
        return has_growth_ && nodes.record[slot].extras ? nodes.record[slot].extras->growth : 1;
    }
    /// The table's scale for a game's.
    Vec2 grown(Slot slot, Vec2 scale) const { return has_growth_ ? times_growth(slot, scale) : scale; }
    void set_growth(Slot slot, float factor);

    // Jumps and ticks (stage.cpp).

    /// Makes the node's pose as it is now the start of this tick's motion, or those parts of it.
    void jump(Slot slot, std::uint16_t parts = change::pose);
    /// Starts this tick's motion at another position.
    void jump_to_start(Slot slot, Vec2 start);
    /// After a game has set part of the node's pose, given as bits of `change`.
    void note_placement(Slot slot, std::uint16_t parts) {
        if (is_fresh(slot)) jump_fresh(slot, parts);
    }
    /// For a move that takes no time, while `placed_far` is set.
    void note_if_far(Slot slot, Vec2 step);
    /// Makes placing the node a jump until the tick ends.
    void make_fresh(Slot slot);
    /// Born or reactivated in this tick.
    bool is_fresh(Slot slot) const { return is_fresh_.contains(slot); }

    /// For a scene that runs in this tick.
    void begin_tick();
    /// For every scene, also one that stood still.
    void end_tick();
    /// Whether the scene ran in the tick that ended last; and whether it runs in the one under way.
    bool ran_in_last_tick() const { return last_tick_ == services.ticks; }
    bool runs_in_this_tick() const { return last_tick_ == services.ticks + 1; }

    /// No more than two ticks, so that a chain which cannot keep up builds no debt.
    std::optional<double> capped_lateness(double seconds) const {
        return seconds > -services.tick_seconds() ? std::min(seconds, 2 * services.tick_seconds())
                                                  : -services.tick_seconds();
    }

    Services& services;
    BlockPool pool;
    NodeTable nodes;
    Screen screen{services, nodes};
    Timers timers{*this};
    /// Each adds and removes itself.
    std::vector<Jolt*> jolts;
    /// While a timer, an action or a clip calls a game's code: how long before the end of the tick that was due, in
    /// the scene's seconds. Those that the code starts count from then, so a chain keeps time.
    std::optional<double> lateness;
    /// This tick's motion has yet to be searched for contacts.
    bool is_sweep_due = false;
    /// Actions are being run to their ends at once, so a sound that starts now would be over.
    bool is_finishing_actions = false;
    /// Once it is set, it gets each node that is moved at once by more than `far_placement` points.
    std::optional<BitSet<Slot>> placed_far;
    static constexpr float far_placement = 64;
    /// The tick in which another scene was last pushed over this one.
    std::int64_t covered_at = 0;

    /// Nodes with an on_update.
    Schedule updaters{nodes};
    /// Nodes that take presses, or once did. The scene is not among them, as it gets what no other node takes.
    Schedule interactive{nodes};
    /// Parts that see input before the nodes do.
    Schedule input_filters{nodes};
    /// Parts that step after the actions, unless their node is paused. They may run a game's code.
    Schedule animators{nodes};
    /// Parts that step in the physics phase, unless their node is paused.
    Schedule simulators{nodes};
    /// Parts that step in the constraints phase. A paused one is called too, with no time.
    Schedule late_updaters{nodes};

private:
    struct OwnedSystem {
        const void* key;
        std::shared_ptr<void> system;
    };

    /// Its address stands for the class.
    template <class System>
    static inline char system_key = 0;

    /// By index, as a listener may cause another to be added.
    template <class Argument>
    void tell(void (TreeListener::*hook)(Argument), std::type_identity_t<Argument> argument) {
        for (std::size_t index = 0; index < listeners_.size(); ++index) {  // NOLINT(modernize-loop-convert)
            (listeners_[index]->*hook)(argument);
        }
    }

    struct Pace;
    void spread_pace(Slot slot, Pace above);
    Pace pace_of(Slot slot) const;

    void destroy_nodes(std::span<const Slot> slots);
    void release_nodes(std::span<const Slot> slots);
    PUCK_NOINLINE void jump_fresh(Slot slot, std::uint16_t parts);
    void end_freshness();
    Vec2 times_growth(Slot slot, Vec2 scale) const;

    std::uint32_t id_;
    std::vector<OwnedSystem> systems_;
    std::vector<TreeListener*> listeners_;
    std::size_t node_count_ = 0;
    std::vector<Slot> fresh_;
    /// The same nodes. Each placing asks, and a bit is nearer than a record.
    BitSet<Slot> is_fresh_;
    std::vector<Slot> removed_;
    std::vector<Slot> destroying_;
    /// The value of Services::ticks once the last tick that this scene ran in has ended.
    std::int64_t last_tick_ = -1;
    /// Until it is set, scaling a node needs no visit to its record.
    bool has_growth_ = false;
};

enum class HiddenNodes { left_out, left_out_with_transparent, counted };

/// The box around a node and its active descendants, as far as they are not cut off, in the space that `placement`
/// maps the node's to. The HUD is left out, and the top node counts even if it is hidden. None if nothing has a box.
std::optional<Rect> subtree_bounds(const Stage& stage, Slot top, const Transform& placement,
                                   HiddenNodes hidden = HiddenNodes::left_out, const Sighting* sighting = nullptr);

}  // namespace puck::detail
