#pragma once

#include "input/event.hpp"
#include "tree/stage.hpp"

#include <bitset>
#include <vector>

namespace puck::detail {

class Picker;

/// Hands input events, whose positions are in screen space, to a scene's filters, nodes and hooks. Each down that a
/// hook gets is followed by one up or cancel, and no hook gets the end of a press that began elsewhere.
class InputRouter {
public:
    explicit InputRouter(Stage& stage) : stage_{&stage} {}

    void deliver(const input::Event& event);
    /// Gives a move to each held node that the camera or an ancestor has carried from under its pointer.
    void follow_drags();
    /// Ends every press that is under way, and tells the filters that input has ended.
    void cancel_presses();

    /// The topmost interactive node that would take a press; no_slot if there is none.
    Slot target_at(Vec2 screen_point);
    /// Whether the node is interactive and accepts a pointer there, where it can be seen. It may run the game's code.
    bool hits(const Node& node, Vec2 screen_point) const;
    /// In the node's space, as Pointer::local.
    std::optional<Vec2> point_on(const Node& node, Vec2 screen_point) const;
    /// The node that has the press of a finger or of the left button; false if it is not down.
    Ref<Node> holder(int pointer_id) const;
    /// The id of a pointer that the node holds.
    std::optional<int> pointer_on(const Node& node) const;
    /// Gives a press to another node, as a scroll view takes it from a button. The old holder gets a cancel.
    void transfer_press(int pointer_id, Node& node);

private:
    /// What one node holds of one pointer. The mouse has two while a node has its left button and the scene another.
    struct Press {
        /// As last seen, in screen space.
        Pointer pointer{};
        Ref<Node> holder{};
        /// The camera of the view that it went down in; false for the current one.
        Ref<Node> view{};
        /// Those whose down the holder has had.
        std::bitset<8> buttons{};
        /// What the holder's hooks move: itself, or the ancestor whose handle it is.
        Ref<Node> dragged{};
        /// That one's parent at the last call of a hook, and where the pointer was in its space.
        Ref<Node> space{};
        Vec2 place_in_space{};
        /// For each axis of the screen, 1 if it is to catch up that way. A holder whose hooks have moved nothing is not
        /// what is dragged, but one on a rail shows that it is only when the pointer goes along the rail.
        Vec2 catches_up{1, 1};
        /// What it has so missed, in screen space. It gets that if it moves after all, as one that snaps to a grid
        /// does.
        Vec2 withheld{};
        bool has_moved = false;
        /// The last move's hook has moved the view, as in a drag to pan, and would answer its own work without end.
        bool moves_view = false;
        /// As InputRouter::warp_shift, at the last call of a hook.
        Vec2 warp_shift{};
        /// The warp goes along with what the hooks move, so it does not bend the drag.
        bool carries_warp = false;
    };

    struct Placed {
        Ref<Node> node{};
        Vec2 position{};
    };

    Press* find_press(int pointer_id, MouseButton button);
    void deliver_key(const input::KeyChange& change, bool is_taken);
    void deliver_pointer(input::PointerPhase phase, const Pointer& pointer);
    /// Null if nothing takes it.
    Press* begin_press(const Pointer& pointer);
    void continue_press(Press& press, input::PointerPhase phase, const Pointer& pointer);
    void follow_drag(Press& press);
    /// How far, on the screen, what is dragged has been carried from its pointer; none if it is not to follow.
    std::optional<Vec2> space_drift(const Press& press) const;
    /// What follow_drag() has left of that, as a hook that scrolls the view while it drags makes more.
    Vec2 drift_left(const Press& press) const;
    /// `drift` adds to the pointer's movement, in screen space.
    void call_holder(Press& press, input::PointerPhase phase, const Pointer& pointer, Vec2 drift);
    /// False if the node's painter kept the event from it. `last_shift` serves where a warp has left no picture.
    bool call_hook(input::PointerPhase phase, Node& node, const Pointer& pointer, Vec2 drift = {},
                   Vec2 last_shift = {});
    bool hits(Picker& picker, const Node& node, Vec2 screen_point) const;
    /// From a point of the screen to where the node would show the same with no warp; none off a warped picture.
    std::optional<Vec2> warp_shift(const Node& node, Vec2 screen_point) const;
    /// How much that has changed for a press since its last hook.
    Vec2 warp_drift(const Press& press) const;
    /// After a hook that was given `step` as its movement. `shift` is from before it.
    void note_warp(Press& press, Vec2 shift, Vec2 step);
    /// Through the camera that the node is pointed at through.
    Vec2 on_screen(Slot slot, Vec2 seen_shift) const;
    /// As Press::view.
    Ref<Node> view_at(Vec2 screen_point) const;
    /// With no regard to warps.
    std::optional<Vec2> point_in(const Node& node, Vec2 screen_point) const;

    Stage* stage_;
    /// No hook adds one or takes one away.
    std::vector<Press> presses_;
    /// A holder and its ancestors before a hook. Kept for its memory.
    std::vector<Placed> placed_;
    /// Those whose down the scene has had.
    std::vector<KeyEvent> keys_;
};

}  // namespace puck::detail
