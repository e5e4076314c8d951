#pragma once

#include "input/event.hpp"
#include "tree/node_table.hpp"

#include <puck/core/rect.hpp>
#include <puck/core/time.hpp>

#include <optional>

namespace puck {
class Hasher;
class Inspection;
}  // namespace puck

namespace puck::detail {

class Canvas;

/// The private side of a built-in kind of node. The public class makes one with Stage::attach and keeps a pointer to
/// it; the scene owns it, destroys it after the node, and calls the hooks below. So a node's header shows none of the
/// engine's insides, and a scene pays only for the kinds that it uses.
class Part {
public:
    Part() = default;
    virtual ~Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    /// After Stage::set_painter: called at the node's place in draw order, unless it is hidden or transparent. It is
    /// not culled, so test Canvas::sees. It must not change anything that a game can observe. When what it would draw
    /// changes, call NodeTable::redraw: an idle loop draws no frames.
    virtual void draw(Canvas& /*canvas*/) {}
    /// A painter's box in the node's own space.
    virtual Rect bounds() const { return {}; }
    /// A box in the node's space that holds all that a painter itself draws in this tick's frames. With none, an
    /// EffectNode above it must draw the whole view offscreen.
    virtual std::optional<Rect> ink_bounds() const { return std::nullopt; }
    /// For a cached picture: adds what draw() shows in the node's space, and that changes with no redraw of the node.
    virtual void hash_drawing(float /*blend*/, Hasher& /*hasher*/) const {}

    /// Once added to Stage::simulators or Stage::late_updaters: called each tick. `dt` includes the node's speed.
    virtual void step(Seconds /*dt*/) {}
    /// Once added to Stage::input_filters: sees each input event first, in screen space. True keeps it from the rest.
    virtual bool filter(const input::Event& /*event*/) { return false; }
    /// Once added to Stage::input_filters: the scene has been covered or replaced, and takes no more input.
    virtual void on_input_ended() {}
    /// For a painter: sees its node's pointer events before the node's hooks do. True keeps one from them.
    virtual bool on_pointer(input::PointerPhase /*phase*/, const Pointer& /*pointer*/) { return false; }

    // For a painter with a Grouping.

    /// The box, in its node's space, outside which its descendants are cut off.
    virtual std::optional<Rect> clip_box() const { return std::nullopt; }
    /// Whether they are cut off at a point within that box too. The point is as in drawing/picking.hpp.
    virtual bool hides(Vec2 /*seen_point*/) const { return false; }
    /// Where what is seen at a point would be seen if the group did not warp its picture; none if nothing is there.
    virtual std::optional<Vec2> unwarp(Vec2 seen_point, const Node* /*camera*/) const { return seen_point; }
    /// Whether a descendant only shapes the others, and is not seen itself.
    virtual bool is_mask(Slot /*below*/) const { return false; }

    /// The node has just been parked, or removed. These must not run a game's code.
    virtual void on_parked() {}
    virtual void on_removed() {}

    /// Adds the game state that the node's common fields do not show, for replays and for `--dump`. describe()
    /// must show all that hash() covers, and hash() must add something either always or never.
    virtual void hash(Hasher& /*hasher*/) const {}
    virtual void describe(Inspection& /*show*/) const {}
};

}  // namespace puck::detail
