#pragma once

#include <puck/audio/voice.hpp>
#include <puck/core/color.hpp>
#include <puck/core/rng.hpp>
#include <puck/core/time.hpp>
#include <puck/core/transform.hpp>
#include <puck/input/events.hpp>
#include <puck/scene/action.hpp>
#include <puck/scene/birth.hpp>
#include <puck/scene/body.hpp>
#include <puck/scene/hitbox.hpp>
#include <puck/scene/ref.hpp>
#include <puck/scene/timer.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

class AppWindow;
class Assets;
class Director;
class Input;
class Inspection;
class Languages;
class Scene;
class Store;

namespace detail {
struct NodeAccess;
}

/// A thing in a scene: a place in the tree, a transform, and the owner of timers, actions, handlers and sounds. A
/// plain Node draws nothing and serves as a group. Derive from it, or from Sprite, for a game's own things.
///
/// Nodes are made by add(), and belong to their parent. Anything may be changed from any callback. Setters throw
/// Error for NaN and infinity. "World" space is the one in which the scene and its own children are placed.
///
/// A call's cost does not depend on the size of the scene unless its comment says so. What descendants inherit
/// (removal, parent, activity, z, pause, speed, a jump) costs a step for each of them, and the world's space one for
/// each ancestor. A key or a count of actions costs a step for each of the node's own.
class Node {
public:
    /// Throws Error unless it is reached through add().
    Node();
    /// Runs at the end of the tick in which the node was removed, after its children's destructors.
    virtual ~Node();
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    // The tree.

    /// Constructs a `T` as this node's last child. It is in the scene before its constructor runs.
    template <std::derived_from<Node> T = Node, class... Args>
    Ref<T> add(Args&&... args) {
        detail::Birth birth{*this, detail::node_class<T>};
        return birth.construct<T>(std::forward<Args>(args)...);
    }

    /// Ends this node and its subtree at once, with their timers, actions, handlers and sounds. Harmless twice. A
    /// `Node&` in hand stays readable until the tick ends.
    void remove();
    void remove_children();
    bool is_removed() const;
    /// Has the node removed once it has been in view and then lies wholly outside, with all that it and its descendants
    /// draw and its own origin; or, never seen, has travelled two lengths of the view farther away. The view counts
    /// as `margin` points larger. It is the same whether or not frames are drawn.
    void set_removes_offscreen(bool removes, float margin = 0);
    bool removes_offscreen() const;

    /// False for the scene.
    Ref<Node> parent() const;
    /// Makes this the last child of another node of the same scene, keeping its place, rotation and scale in the world.
    /// This is a jump, and timers and actions carry on.
    void set_parent(Node& parent);
    /// A copy, in tree order, so it is safe to add and remove while walking it.
    std::vector<Ref<Node>> children() const;
    /// Costs a step for each child.
    int child_count() const;
    /// Whether `other` is this node or lies below it.
    bool contains(const Node& other) const;

    /// An inactive subtree is parked for reuse: not drawn, picked, moved, updated or collided with. It keeps its
    /// actions and timers, frozen. Placing it in the tick of its return is a jump.
    void set_active(bool active);
    bool is_active() const;

    // Identity and lookup.

    /// Counts up in order of creation within an App, and is the same in a replay. HUDs, and the camera that
    /// Scene::camera() adds, are not counted: theirs are 10^12 or more.
    std::uint64_t id() const;
    std::string name() const;
    void set_name(std::string name);
    int tag() const;
    void set_tag(int tag);
    /// This node as a `T`; false if it is not one, or has been removed.
    template <std::derived_from<Node> T>
    Ref<T> as() {
        return Ref<Node>{*this}.as<T>();
    }
    template <std::derived_from<Node> T>
    Ref<const T> as() const {
        return Ref<const Node>{*this}.as<const T>();
    }

    /// The first `T`, in tree order, that matches a path of names; false if there is none.
    ///
    /// `a` is a child, `a/b` a grandchild, `.//a` any descendant, `/a` a child of the scene, `//a` any node of the
    /// scene, and `..` the parent. In a name, `*` is any run of characters, `[0-9]` one of a set, and `\` makes the
    /// next character plain. With no path, it is the first `T` below this node. Costs a step for each node that it
    /// passes over, so keep the Ref.
    template <std::derived_from<Node> T = Node>
    Ref<T> find(std::string_view path = ".//*") const {
        return first_of<T>(matching(path, detail::is_of_class<T>));
    }
    template <std::derived_from<Node> T = Node>
    std::vector<Ref<T>> find_all(std::string_view path = ".//*") const {
        return all_of<T>(matching(path));
    }
    /// The first `T` below this node with the tag, at the same cost.
    template <std::derived_from<Node> T = Node>
    Ref<T> find_by_tag(int tag) const {
        return first_of<T>(tagged(tag, detail::is_of_class<T>));
    }
    template <std::derived_from<Node> T = Node>
    std::vector<Ref<T>> find_all_by_tag(int tag) const {
        return all_of<T>(tagged(tag));
    }

    /// The descendant that is drawn on top at a point of this node's space; false if there is none. A node is hit
    /// inside its own (rotated) box, unless it is hidden or transparent. Costs a step for each descendant.
    Ref<Node> node_at(Vec2 point) const;
    /// All of them, topmost first.
    std::vector<Ref<Node>> nodes_at(Vec2 point) const;

    // Place, in the parent's space.

    Vec2 position() const;
    /// Continuous motion: drawn in between ticks, and swept by a precise collider. In the tick of the node's birth it
    /// is a jump.
    void set_position(Vec2 position);
    /// A jump: nothing is drawn or hit on the way.
    void teleport(Vec2 position);
    Angle rotation() const;
    void set_rotation(Angle rotation);
    Vec2 scale() const;
    /// A negative factor mirrors.
    void set_scale(Vec2 scale);
    void set_scale(float scale) { set_scale({scale, scale}); }
    /// In points a second. The node moves by it in each tick's physics phase. A fixed body has none.
    Vec2 velocity() const;
    void set_velocity(Vec2 velocity);

    // Spaces and bounds. A result that is too large for a float stops at the largest one.

    /// From this node's space to the world's.
    Transform world_transform() const;
    Vec2 world_position() const;
    void set_world_position(Vec2 position);
    Vec2 to_world(Vec2 point) const;
    /// Throws Error when a scale of zero leaves no answer, as does convert_to().
    Vec2 from_world(Vec2 point) const;
    /// A point of this node's space, in `other`'s.
    Vec2 convert_to(const Node& other, Vec2 point) const;

    /// The box of what this node itself draws, in its own space. It has no size for a node that draws nothing.
    Rect local_bounds() const;
    /// That box in the parent's space.
    Rect bounds() const;
    /// That box in the world's space.
    Rect world_bounds() const;
    /// Around the boxes of this node and of its descendants, in the parent's space. Those that are hidden or inactive
    /// are left out, and so is what a crop or a scroll view cuts off. Costs a step for each descendant.
    Rect accumulated_bounds() const;

    // Appearance.

    /// Summed down the tree; higher is drawn later. Ties go in tree order: parents first, then children as added.
    float z() const;
    void set_z(float z);
    /// Among children of equal z, draws those lower on the screen later, as a top-down game needs.
    void set_y_sorted(bool sorted);
    bool is_y_sorted() const;
    /// Clamped to 0 to 1, and multiplied down the tree.
    float alpha() const;
    void set_alpha(float alpha);
    /// A hidden subtree is not drawn or picked, but runs and collides as before.
    void set_hidden(bool hidden);
    bool is_hidden() const;
    /// Only cameras whose Camera::mask() shares a category with this draw the node, let it be picked or have it shine.
    /// A node with none takes its parent's, and the scene starts with Category{0}. The HUD ignores it.
    void set_view_mask(std::optional<Mask> mask);
    std::optional<Mask> view_mask() const;

    // Time. Pause and speed are inherited, and govern updates, timers, actions, motion and sounds alike.

    void set_paused(bool paused);
    /// This node's own setting; effective_speed() counts its ancestors' too.
    bool is_paused() const;
    /// Lets this subtree run while an ancestor is paused, as a pause menu must.
    void set_ignores_pause(bool ignores);
    bool ignores_pause() const;
    /// Zero or more; 2 is twice as fast.
    void set_speed(float speed);
    float speed() const;
    /// The product of the speeds from the scene down; zero while paused or inactive.
    float effective_speed() const;

    /// Calls `callback` once in each `interval`, without drift. An interval of zero throws Error.
    Timer every(Seconds interval, std::function<void()> callback, TimerOptions options = {});
    Timer after(Seconds delay, std::function<void()> callback, DelayOptions options = {});

    /// Starts an action in the next actions phase. `on_done` is called if it ends by itself.
    RunningAction run(Action action, std::function<void()> on_done = {});
    /// Like run(), but first stops the action that this node is running under the same key.
    RunningAction run(Action action, std::string_view key, std::function<void()> on_done = {});
    bool has_action(std::string_view key) const;
    void stop_action(std::string_view key);
    void stop_all_actions();
    /// As RunningAction::finish(). All of a node's actions run to their ends side by side.
    void finish_action(std::string_view key);
    void finish_all_actions();
    int action_count() const;

    /// Called each tick on a class that overrides it; other nodes cost nothing. `dt` includes the node's speed.
    virtual void on_update(Seconds dt);
    /// Lower is updated first; ties go in order of creation. It starts at 0.
    void set_update_priority(int priority);
    int update_priority() const;

    // Colliders and contacts.

    /// Gives this node a hitbox, in place of any collider before. Contacts that still hold do not begin again.
    void set_hitbox(const HitboxOptions& hitbox = {});
    /// Gives this node a body, likewise. The velocity stays, and so do the spin and joints of a body before.
    void set_body(const BodyOptions& options = {});
    bool has_body() const;
    /// Throws Error if the node has no body.
    Body body() const;
    /// Takes away the hitbox, or the body with its joints. The node keeps its velocity.
    void remove_collider();
    bool has_collider() const;
    /// For reading and changing the shape and masks. Throws Error if the node has no hitbox or body.
    Collider collider() const;
    /// Switching off ends the collider's contacts; switching on begins those that hold then.
    void set_collider_enabled(bool enabled);
    bool is_collider_enabled() const;

    /// Calls `handler(A& first, B& second)` when any collider of the categories `a` begins to touch one of `b`: once
    /// for a pair of nodes, and always in that order. It may take a `const Contact&` too. The handler ends with this
    /// node, and pairs that are not an `A` and a `B` are passed over.
    template <class A = Node, class B = Node, class Handler>
    ContactHandler on_contact(Mask a, Mask b, Handler handler) {
        return watch(detail::ContactMoment::begin, detail::subject_of_masks<A, B>(a, b),
                     detail::contact_callback<A, B>(std::move(handler)));
    }
    /// Like on_contact(), in each later tick in which they still touch.
    template <class A = Node, class B = Node, class Handler>
    ContactHandler on_contact_stay(Mask a, Mask b, Handler handler) {
        return watch(detail::ContactMoment::stay, detail::subject_of_masks<A, B>(a, b),
                     detail::contact_callback<A, B>(std::move(handler)));
    }
    /// Like on_contact(), when they part. A contact with a node that is removed has no end.
    template <class A = Node, class B = Node, class Handler>
    ContactHandler on_contact_end(Mask a, Mask b, Handler handler) {
        return watch(detail::ContactMoment::end, detail::subject_of_masks<A, B>(a, b),
                     detail::contact_callback<A, B>(std::move(handler)));
    }

    /// By class alone: `on_contact<Shell, Tank>(handler)` is for any `Shell` and any `Tank`, in whatever category
    /// (but not in none). Other nodes' pairs are not looked at for it.
    template <class A, class B, class Handler>
    ContactHandler on_contact(Handler handler) {
        return watch(detail::ContactMoment::begin, detail::subject_of_classes<A, B>,
                     detail::contact_callback<A, B>(std::move(handler)));
    }
    template <class A, class B, class Handler>
    ContactHandler on_contact_stay(Handler handler) {
        return watch(detail::ContactMoment::stay, detail::subject_of_classes<A, B>,
                     detail::contact_callback<A, B>(std::move(handler)));
    }
    template <class A, class B, class Handler>
    ContactHandler on_contact_end(Handler handler) {
        return watch(detail::ContactMoment::end, detail::subject_of_classes<A, B>,
                     detail::contact_callback<A, B>(std::move(handler)));
    }

    /// For this node's own collider: calls `handler(Other& other)` for colliders of the categories `with`. It may take
    /// a `const Contact&` too, whose normal points from this node to the other.
    template <class Other = Node, class Handler>
    ContactHandler on_contact(Mask with, Handler handler) {
        return watch(detail::ContactMoment::begin, {.b = with, .is_own = true},
                     detail::own_contact_callback<Other>(std::move(handler)));
    }
    template <class Other = Node, class Handler>
    ContactHandler on_contact_stay(Mask with, Handler handler) {
        return watch(detail::ContactMoment::stay, {.b = with, .is_own = true},
                     detail::own_contact_callback<Other>(std::move(handler)));
    }
    template <class Other = Node, class Handler>
    ContactHandler on_contact_end(Mask with, Handler handler) {
        return watch(detail::ContactMoment::end, {.b = with, .is_own = true},
                     detail::own_contact_callback<Other>(std::move(handler)));
    }

    // Pointers. A press goes to the topmost interactive node under it, or else to the scene, and its moves and its
    // end follow it there, wherever they happen. `position` is in the world's space and `local` in this node's.

    virtual void on_pointer_down(const Pointer& pointer);
    /// The scene also gets the mouse's moves with no button held.
    virtual void on_pointer_move(const Pointer& pointer);
    virtual void on_pointer_up(const Pointer& pointer);
    /// The press ended without a release: the window lost focus, or the scene was covered.
    virtual void on_pointer_cancel(const Pointer& pointer);
    /// Whether a press at a point of this node's space is for it. By default, inside its own box or, if it draws
    /// nothing itself, inside the box around those of its descendants that can be seen, where they are seen.
    virtual bool accepts_pointer(Vec2 local) const;
    /// Calls `callback`, in place of any before, when a pointer goes down and comes up again on this node.
    void on_tap(std::function<void()> callback);
    /// On from the start for a class that overrides a pointer hook, and after on_tap(). A paused node takes no presses.
    void set_interactive(bool interactive);
    bool is_interactive() const;

    // Sound. A voice pauses and ends with the node that started it.

    Voice play_sound(std::string_view name, const SoundOptions& options = {});
    Voice play_sound(const Sound& sound, const SoundOptions& options = {});

    // Looking inside.

    /// Shows this class's own members in the inspector and in `--dump`. It may be called at any time between two ticks,
    /// so it must change nothing but through `show`.
    virtual void on_inspect(Inspection& show);

    /// The value of this name in `tuning.json` among the assets, or else `fallback`. The inspector edits that file, so
    /// ask where the value is used, and a change takes effect at once. Costs a look-up by name. Throws FileError if the
    /// file is damaged, or has a value of another type.
    float tune(std::string_view name, float fallback) const;
    double tune(std::string_view name, double fallback) const;
    int tune(std::string_view name, int fallback) const;
    bool tune(std::string_view name, bool fallback) const;
    Color tune(std::string_view name, Color fallback) const;

    // The scene's and the App's services.

    Scene& scene() const;
    Director& director() const;
    Assets& assets() const;
    Input& input() const;
    Audio& audio() const;
    Store& store() const;
    Languages& languages() const;
    AppWindow& window() const;
    /// The game's random numbers, which the seed fixes.
    Rng& rng() const;

private:
    friend struct detail::NodeAccess;

    template <class T>
    static Ref<T> first_of(const std::vector<Node*>& nodes) {
        for (Node* node : nodes) {
            if (T* match = detail::node_cast<T>(node)) return *match;
        }
        return {};
    }

    template <class T>
    static std::vector<Ref<T>> all_of(const std::vector<Node*>& nodes) {
        std::vector<Ref<T>> matches;
        for (Node* node : nodes) {
            if (T* match = detail::node_cast<T>(node)) matches.emplace_back(*match);
        }
        return matches;
    }

    /// In tree order. They may stop at the first node for which `suffices` holds.
    std::vector<Node*> matching(std::string_view path, detail::ClassTest suffices = nullptr) const;
    std::vector<Node*> tagged(int tag, detail::ClassTest suffices = nullptr) const;
    ContactHandler watch(detail::ContactMoment moment, const detail::ContactSubject& subject,
                         detail::ContactCallback callback);

    detail::Stage* stage_;
    std::uint32_t slot_;
};

}  // namespace puck
