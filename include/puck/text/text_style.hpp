#pragma once

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/text/font.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace puck {

/// Which part of every line of a text lies on its position.
enum class TextAlign { left, center, right };

/// Which height of a block of text lies on its position. `baseline` is that of the first line.
enum class VerticalAlign { baseline, top, center, bottom };

/// A part of a text that looks different. What is left unset stays as it is, and a later span wins over an earlier.
struct TextSpan {
    /// Bytes of the UTF-8 text, as `std::string::find` counts them. A character belongs to the span if its first byte
    /// does, and a range may reach past the end of the text.
    std::size_t begin = 0;
    std::size_t end = std::string::npos;
    std::optional<Color> color{};
    std::optional<Font> font{};
    /// In points.
    std::optional<float> font_size{};
    /// Shown in place of each character: at its own size or, where a span gives a font size, that high.
    Texture picture{};
    /// How far the characters move up and down in a wave, and how far they tremble, in points.
    std::optional<float> wave{};
    std::optional<float> shake{};

    friend bool operator==(const TextSpan&, const TextSpan&) = default;
};

/// A line around the letters, behind them. There is none while `width` is zero.
struct TextOutline {
    /// How far it reaches out, in points.
    float width = 0;
    Color color = colors::black;

    friend constexpr bool operator==(const TextOutline&, const TextOutline&) = default;
};

/// A copy of the letters and their outline, behind them. There is none while `offset` is zero.
struct TextShadow {
    /// In points, y up: {2, -2} falls to the lower right.
    Vec2 offset{};
    Color color{0, 0, 0, 0.5f};

    friend constexpr bool operator==(const TextShadow&, const TextShadow&) = default;
};

}  // namespace puck
