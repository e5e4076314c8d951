#pragma once

#include <puck/puck.hpp>

#include <array>

namespace sandbox {

constexpr puck::Category toys{0};
constexpr puck::Category scenery{1};

namespace palette {
constexpr puck::Color night = puck::Color::from_hex(0x151a2b);
constexpr puck::Color bar = puck::Color::from_hex(0x1f2537);
constexpr puck::Color rock = puck::Color::from_hex(0x39435e);
constexpr puck::Color chalk = puck::Color::from_hex(0xc8d0e4);
constexpr puck::Color wood = puck::Color::from_hex(0xe8b076);
constexpr puck::Color coral = puck::Color::from_hex(0xff6b6b);
constexpr puck::Color gold = puck::Color::from_hex(0xffd166);
constexpr puck::Color mint = puck::Color::from_hex(0x4fe0b0);
constexpr puck::Color sky = puck::Color::from_hex(0x5aa9ff);
constexpr puck::Color violet = puck::Color::from_hex(0xb98cff);
inline constexpr std::array bright{coral, gold, mint, sky, violet};
}  // namespace palette

enum class Form { ball, box, wedge, star, pill, plank, tile, wheel, car };

/// A thing with a dynamic body, which can be dragged and which shows how hard it is hit.
class Toy : public puck::Sprite {
public:
    Toy(Form form, puck::Color color);

    /// Flashes by the change of speed that `impulse` gives it, and returns that as a part of a hard hit.
    float show_hit(float impulse);
};

/// A straight line with soft edges.
class Beam : public puck::Sprite {
public:
    Beam(puck::Color color, float width);

    void span(puck::Vec2 from, puck::Vec2 to);

private:
    float width_;
};

}  // namespace sandbox
