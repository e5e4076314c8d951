#pragma once

#include "breakout/arena.hpp"

namespace breakout {

/// Follows the mouse, or the "move" control, whichever was used last.
class Paddle : public Node {
public:
    static constexpr float height = 16;
    static constexpr float normal_width = 104;
    static constexpr float wide_width = 168;

    Paddle();

    void on_update(Seconds dt) override;

    void follow(float x) { target_x_ = x; }
    void widen_for(Seconds time);
    void recoil();

    /// The way that a ball at `ball_x` leaves: straight up from the middle, and low from the ends.
    Vec2 rebound_heading(float ball_x) const;
    float width() const { return width_; }

private:
    void set_width(float width);
    void grow_to(float width);

    Ref<Sprite> glow_;
    Ref<ShapeNode> bar_;
    Timer narrowing_;
    float width_ = normal_width;
    float target_x_ = arena::middle;
    float key_speed_ = 0;
};

}  // namespace breakout
