// The measures of the playing field, and the kinds of thing that collide in it.
#pragma once

#include <puck/puck.hpp>

namespace breakout {

using namespace puck;

constexpr Vec2 screen_size{800, 600};

namespace arena {
constexpr float left = 16;
constexpr float right = 784;
constexpr float top = 548;
constexpr float middle = (left + right) / 2;
constexpr float paddle_y = 48;
}  // namespace arena

namespace category {
constexpr Category walls{0};  // and steel bricks
constexpr Category bricks{1};
constexpr Category paddle{2};
constexpr Category power_ups{3};
constexpr Category balls{4};
}  // namespace category

}  // namespace breakout
