#pragma once

#include <puck/puck.hpp>

#include <string>
#include <vector>

namespace lantern {

using namespace puck;

class Adventure;

// Colliders. Every hitbox lies on the ground, around its owner's feet.
constexpr Category walls{0};
constexpr Category thickets{1};  // which stop heroes, but not foes
constexpr Category heroes{2};
constexpr Category enemies{3};
constexpr Category spores{4};
constexpr Category shots{5};
constexpr Category pickups{6};
constexpr Category usables{7};

/// The view mask of what only the minimap shows.
constexpr Category on_map{1};

/// What has this z is drawn after the darkness, and so shines.
constexpr float glowing = 20;

constexpr Color ink = Color::from_hex(0x140F1F);
constexpr Color cream = Color::from_hex(0xFFFBE6);
constexpr Color gold = Color::from_hex(0xFFB648);
constexpr Color lilac = Color::from_hex(0xC4A5E0);
constexpr Color rose = Color::from_hex(0xF090A8);
constexpr Color firelight = Color::from_hex(0xFFA858);

}  // namespace lantern
