#pragma once

#include <puck/puck.hpp>

namespace skyraid {

using namespace puck;
using namespace puck::literals;

/// The camera only shakes, so this is both the world and the screen.
constexpr Rect field{{0, 0}, {480, 720}};

namespace category {
constexpr Category plane{0};
constexpr Category shots{1};
constexpr Category enemies{2};
constexpr Category bullets{3};
constexpr Category pickups{4};
}  // namespace category

/// Values of z. Bullets are over the explosions, so that nothing hides what can hurt.
namespace layer {
constexpr float scenery = -10;
constexpr float shadows = -5;
constexpr float shots = 1;
constexpr float enemies = 2;
constexpr float plane = 3;
constexpr float effects = 4;
constexpr float bullets = 5;
}  // namespace layer

namespace palette {
constexpr Color ink = Color::from_hex(0x15203b);
constexpr Color cream = Color::from_hex(0xfff6df);
constexpr Color gold = Color::from_hex(0xffc531);
constexpr Color pink = Color::from_hex(0xff3d8b);
constexpr Color sea = Color::from_hex(0x176ba0);
}  // namespace palette

}  // namespace skyraid
