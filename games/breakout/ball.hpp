#pragma once

#include "breakout/arena.hpp"

#include <functional>

namespace breakout {

/// Has no body, so its speed is exactly its own.
class Ball : public Node {
public:
    static constexpr float radius = 7;
    static constexpr float top_pace = 720;

    /// Called with what the ball has met, and where.
    using HitHandler = std::function<void(Ball&, Node& other, Vec2 point)>;

    Ball(Vec2 place, HitHandler on_hit);

    void on_update(Seconds dt) override;

    void launch(Vec2 heading, float pace);
    void speed_up(float gain);
    void ignite_for(Seconds time);

    Vec2 heading() const { return heading_; }
    /// In points a second. Node::speed() is another thing: the rate of a node's time.
    float pace() const { return pace_; }
    bool is_on_fire() const { return on_fire_; }

private:
    void meet(Node& other, Vec2 point);
    void set_on_fire(bool on_fire);

    HitHandler on_hit_;
    Ref<Sprite> glow_;
    Ref<Trail> trail_;
    Ref<Emitter> flames_;
    Timer burning_out_;
    Vec2 heading_{0, 1};
    float pace_ = 0;
    int idle_bounces_ = 0;  // since it last met the paddle or harmed a brick
    bool on_fire_ = false;
};

}  // namespace breakout
