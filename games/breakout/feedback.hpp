// What the player sees and hears when something happens. Nothing here changes the game.
#pragma once

#include "breakout/power_up.hpp"

namespace breakout::feedback {

void wall_hit(Scene& scene, Vec2 point);
void paddle_hit(Scene& scene, Vec2 point);
void brick_dented(Scene& scene, Vec2 point);
void brick_broken(Scene& scene, const Sprite& brick, int worth, int streak);
void power_caught(Scene& scene, const PowerUp& capsule);
void life_lost(Scene& scene, float ball_x);
void celebrate(Scene& scene);

}  // namespace breakout::feedback
