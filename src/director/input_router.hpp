#pragma once

#include "input/event.hpp"
#include "tree/stage.hpp"

#include <bitset>
#include <vector>

namespace puck::detail {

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
    /// Whether the node accepts a pointer there, where it can be seen. It may run the game's code.
    bool hits(const Node& node, Vec2 screen_point) const;
    /// The node that has a pointer's press; false if it is not down.
    Ref<Node> holder(int pointer_id) const;
    /// Gives a press to another node, as a scroll view takes it from a button. The old holder gets a cancel.
    void transfer_press(int pointer_id, Node& node);

private:
    struct Press {
        /// As last seen, in screen space.
        Pointer pointer{};
        Ref<Node> holder{};
        /// The camera of the view that it went down in; false for the current one.
        Ref<Node> view{};
        /// Those whose down the holder has had.
        std::bitset<8> buttons{};
        /// The holder's parent at the last call of a hook, and where the pointer was in its space.
        Ref<Node> space{};
        Vec2 place_in_space{};
        /// Whether the last move moved the holder. If not, it is not what is dragged, and need not catch up.
        bool is_carried = true;
        /// A hook has moved the view, as in a drag to pan, and would answer its own work without end.
        bool moves_view = false;
    };

    Press* find_press(int pointer_id);
    void deliver_key(const input::KeyChange& change, bool is_taken);
    void deliver_pointer(input::PointerPhase phase, const Pointer& pointer);
    void follow_drag(int pointer_id);
    /// `drift` adds to the pointer's movement, in the world's space.
    void call_holder(input::PointerPhase phase, const Pointer& pointer, Vec2 drift);
    /// False if the node's painter kept the event from it.
    bool call_hook(input::PointerPhase phase, Node& node, const Pointer& pointer, Vec2 drift = {});
    /// The camera that a node is pointed at through.
    const Node* camera_for(Slot slot) const;
    /// As Press::view.
    Ref<Node> view_at(Vec2 screen_point) const;
    std::optional<Vec2> point_in(const Node& node, Vec2 screen_point) const;

    Stage* stage_;
    std::vector<Press> presses_;
    /// Those whose down the scene has had.
    std::vector<KeyEvent> keys_;
};

}  // namespace puck::detail
