#pragma once

#include "platformer/creatures.hpp"

namespace platformer {

// In points and seconds. A full jump clears three tiles in height, and four in length.
constexpr float run_speed = 120;
constexpr float run_acceleration = 1000;
constexpr float jump_speed = 312;
constexpr float rising_gravity = 900;
constexpr float falling_gravity = 1250;

/// The fox. Its position is between its feet.
class Hero : public puck::Sprite {
public:
    Hero(const Art& art, puck::Vec2 feet);

    void on_update(puck::Seconds dt) override;

    puck::Vec2 motion() const { return motion_; }
    bool is_on_floor() const { return on_floor_; }
    /// Off an enemy or a mushroom. With `holds`, it flies as high as if the jump button were held.
    void bounce(float speed, bool holds);
    /// Takes the controls away.
    void stop() { is_steered_ = false; }

    bool is_knocked_out() const { return is_knocked_out_; }
    void knock_out();
    void revive(puck::Vec2 feet);

private:
    void run_along(float seconds);
    void jump_if_asked(float seconds);
    void land(float speed);
    void squash(puck::Vec2 scale);
    void animate();

    const Art* art_;
    const puck::Animation* shown_ = nullptr;
    puck::Vec2 motion_;
    /// That of the lift that it last stood on, which a jump keeps.
    float drift_ = 0;
    bool on_floor_ = true;
    bool holds_jump_ = false;
    bool is_steered_ = true;
    bool is_knocked_out_ = false;
    /// How long it can still jump after leaving a ledge, and how long a press still counts for.
    float coyote_time_ = 0;
    float jump_wish_ = 0;
};

void bind_controls(puck::Input& input);

}  // namespace platformer
