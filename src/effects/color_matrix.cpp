#include <puck/effects/color_matrix.hpp>

#include "core/require.hpp"
#include "effects/finite.hpp"

#include <puck/core/math.hpp>
#include <puck/core/vec2.hpp>

#include <cmath>

namespace puck {

ColorMatrix ColorMatrix::saturation(float factor) {
    constexpr std::array luminance{0.2126f, 0.7152f, 0.0722f};
    ColorMatrix matrix;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            matrix.rows[row][column] = math::lerp(luminance[column], matrix.rows[row][column], factor);
        }
    }
    return matrix;
}

ColorMatrix ColorMatrix::brightness(float factor) {
    return tint({factor, factor, factor});
}

ColorMatrix ColorMatrix::contrast(float factor) {
    ColorMatrix matrix = brightness(factor);
    for (std::size_t row = 0; row < 3; ++row) {
        matrix.rows[row][4] = (1 - factor) / 2;
    }
    return matrix;
}

// A rotation about the line of greys.
ColorMatrix ColorMatrix::hue(Angle turn) {
    const Vec2 along = unit_vector(turn);
    const float shared = (1 - along.x) / 3;
    const float swing = along.y / std::sqrt(3.0f);
    ColorMatrix matrix;
    for (std::size_t row = 0; row < 3; ++row) {
        matrix.rows[row][row] = shared + along.x;
        matrix.rows[row][(row + 1) % 3] = shared - swing;
        matrix.rows[row][(row + 2) % 3] = shared + swing;
    }
    return matrix;
}

ColorMatrix ColorMatrix::tint(Color color) {
    return {{{{color.r, 0, 0, 0, 0}, {0, color.g, 0, 0, 0}, {0, 0, color.b, 0, 0}, {0, 0, 0, color.a, 0}}}};
}

ColorMatrix ColorMatrix::sepia() {
    return saturation(0).then(tint({1.25, 1.05, 0.78}));
}

ColorMatrix ColorMatrix::invert() {
    return contrast(-1);
}

Color ColorMatrix::apply(Color color) const {
    const auto channel = [&](const std::array<float, 5>& row) {
        const double sum = double{row[0]} * color.r + double{row[1]} * color.g + double{row[2]} * color.b +
                           double{row[3]} * color.a + row[4];
        require_finite(sum, "ColorMatrix::apply: a number of the colour or the matrix");
        return effects::finite_float(sum);
    };
    return {channel(rows[0]), channel(rows[1]), channel(rows[2]), channel(rows[3])};
}

ColorMatrix ColorMatrix::then(const ColorMatrix& next) const {
    ColorMatrix product;
    for (std::size_t row = 0; row < 4; ++row) {
        product.rows[row] = {0, 0, 0, 0, next.rows[row][4]};
        for (std::size_t column = 0; column < 5; ++column) {
            for (std::size_t step = 0; step < 4; ++step) {
                product.rows[row][column] += next.rows[row][step] * rows[step][column];
            }
        }
    }
    return product;
}

}  // namespace puck
