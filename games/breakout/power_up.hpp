#pragma once

#include "breakout/arena.hpp"

namespace breakout {

enum class Power { multi_ball, wide_paddle, fire_ball, extra_life };

struct PowerLook {
    const char* picture;
    const char* caption;
    Color color;
};

PowerLook look_of(Power power);
Power random_power(Rng& rng);

/// A capsule that falls from a broken brick, for the paddle to catch.
class PowerUp : public Sprite {
public:
    PowerUp(Power power, Vec2 place);

    Power power() const { return power_; }

private:
    Power power_;
};

}  // namespace breakout
