#pragma once

#include "skyraid/looks.hpp"

namespace skyraid {

/// The player's. It follows the "move" control and drags, and fires by itself.
class Plane : public Aircraft {
public:
    /// In points a second, by keys or pad.
    static constexpr float top_speed = 320;
    static constexpr int max_power = 4;
    static constexpr int max_lives = 5;
    static constexpr Rect airspace{field.min + Vec2{22, 30}, field.max - Vec2{22, 70}};

    Plane();
    void on_update(Seconds dt) override;

    /// Moves it as far as a finger has moved, wherever that finger is.
    void drag(Vec2 movement) { dragged_ += movement; }

    int lives() const { return lives_; }
    bool is_invulnerable() const { return has_action("invulnerable"); }
    /// Takes a life and a step of power, unless it is invulnerable. Returns whether it did.
    bool hurt();
    void add_life();
    /// How many shots leave at once.
    int power() const { return power_; }
    void add_power();

    /// Out of the top of the screen, with the guns silent.
    void fly_home();

private:
    void fire();

    Timer guns_;
    Vec2 dragged_;
    int lives_ = 3;
    int power_ = 1;
};

}  // namespace skyraid
