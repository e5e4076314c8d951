#pragma once

#include <puck/core/color.hpp>
#include <puck/core/time.hpp>
#include <puck/core/transform.hpp>

#include <functional>

namespace puck {

/// A piece of one scene's picture in a transition. The picture runs from (0, 0) at the bottom left to (1, 1).
struct TransitionPiece {
    /// The part of the picture to draw.
    Rect area{{0, 0}, {1, 1}};
    /// Where to draw it, in the same units.
    Transform transform{};
    /// Multiplies the picture; its alpha fades it.
    Color tint = colors::white;
};

/// One frame of a transition, which starts black. What is drawn later covers what was drawn before. Only Puck derives
/// from it.
class TransitionFrame {
public:
    /// From 0 to 1, evenly in time.
    virtual float progress() const = 0;
    virtual void draw_outgoing(const TransitionPiece& piece) = 0;
    virtual void draw_incoming(const TransitionPiece& piece) = 0;
    /// Covers the frame with a colour, which may be translucent.
    virtual void fill(Color color) = 0;

protected:
    ~TransitionFrame() = default;
};

class Transition;

namespace transition {
/// A transition of your own. `painter` is called for each frame drawn, so it must not change the game.
Transition custom(Seconds duration, std::function<void(TransitionFrame&)> painter);
}  // namespace transition

/// An animated change of scene, usually from the functions of `transition::`. Neither scene's hooks or widgets get
/// input while it lasts, though input() still answers, and both stand still unless asked to run.
class Transition {
public:
    /// A cut.
    Transition() = default;

    Seconds duration() const { return duration_; }
    /// Draws one frame of it, so that a custom transition can build on another.
    void paint(TransitionFrame& frame) const;

    /// A copy in which the old scene goes on ticking until the end, and gets on_stop or on_suspend only then.
    Transition with_outgoing_running() const;
    /// A copy in which the new scene ticks from the start.
    Transition with_incoming_running() const;
    bool runs_outgoing() const { return runs_outgoing_; }
    bool runs_incoming() const { return runs_incoming_; }

private:
    friend Transition transition::custom(Seconds duration, std::function<void(TransitionFrame&)> painter);

    Seconds duration_{};
    std::function<void(TransitionFrame&)> painter_;
    bool runs_outgoing_ = false;
    bool runs_incoming_ = false;
};

}  // namespace puck
