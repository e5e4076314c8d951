#include "breakout/power_up.hpp"

#include "breakout/look.hpp"

namespace breakout {

PowerLook look_of(Power power) {
    switch (power) {
    case Power::multi_ball:
        return {"power_multi", "MULTI-BALL", palette::cyan};
    case Power::wide_paddle:
        return {"power_wide", "WIDE PADDLE", palette::green};
    case Power::fire_ball:
        return {"power_fire", "FIREBALL", palette::orange};
    case Power::extra_life:
        break;
    }
    return {"power_life", "EXTRA LIFE", palette::pink};
}

Power random_power(Rng& rng) {
    const int percentile = rng.integer(1, 100);
    if (percentile <= 40) return Power::multi_ball;
    if (percentile <= 74) return Power::wide_paddle;
    if (percentile <= 94) return Power::fire_ball;
    return Power::extra_life;
}

PowerUp::PowerUp(Power power, Vec2 place) : Sprite{look_of(power).picture}, power_{power} {
    set_position(place);
    set_z(3);
    set_velocity({0, -150});
    set_hitbox({.category = category::power_ups});
    set_removes_offscreen(true);
    add_glow(*this, {96, 64}, look_of(power).color.with_alpha(0.6f))->set_z(-1);

    set_rotation(-8_deg);
    const Action rock = ease::sine_in_out(act::rotate_by(16_deg, 400ms));
    run(act::forever(act::sequence(rock, rock.reversed())));
}

}  // namespace breakout
