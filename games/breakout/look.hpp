// The colours, lettering and backdrop that all the screens share.
#pragma once

#include "breakout/arena.hpp"

namespace breakout {

namespace palette {
constexpr Color night = Color::from_hex(0x0B0820);
constexpr Color dusk = Color::from_hex(0x2B1450);
constexpr Color muted = Color::from_hex(0xA79FD6);
constexpr Color steel = Color::from_hex(0x8C96B4);
constexpr Color cyan = Color::from_hex(0x4DE3FF);
constexpr Color green = Color::from_hex(0x6BF08C);
constexpr Color gold = Color::from_hex(0xFFD84D);
constexpr Color orange = Color::from_hex(0xFF9A3D);
constexpr Color pink = Color::from_hex(0xFF5C8A);
constexpr Color violet = Color::from_hex(0xB07CFF);

/// Goes from pink to violet, and then starts again.
Color rainbow(int step);
}  // namespace palette

Ref<Label> add_text(Node& parent, const std::string& text, Vec2 position, float font_size, Color color = colors::white);
Ref<Sprite> add_glow(Node& parent, Vec2 size, Color color);
void add_backdrop(Scene& scene);
void apply_menu_theme(Scene& scene);

}  // namespace breakout
