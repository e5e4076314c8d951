#include <puck/effects/warp.hpp>

#include "core/require.hpp"
#include "core/trig.hpp"
#include "effects/effect_part.hpp"
#include "effects/finite.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

std::size_t warp_index(const Warp& warp, int column, int row) {
    require_within(column, 0, warp.columns(), "Warp: the column");
    require_within(row, 0, warp.rows(), "Warp: the row");
    return static_cast<std::size_t>(row) * (warp.columns() + 1) + column;
}

/// The height of a wave, from -1 to 1, with its swelling and dying down.
template <class Options>
float wave_height(const Options& wave, float travelled, double time, double duration) {
    const double fade = std::min(wave.fade.count(), duration / 2);
    const double part = fade > 0 ? std::clamp(std::min(time, duration - time) / fade, 0.0, 1.0) : 1;
    const double turns = travelled / wave.wavelength - wave.frequency * time;
    const auto phase = static_cast<float>(turns - std::floor(turns));
    return cos_sin(2 * pi * phase).y * static_cast<float>(part * part * (3 - 2 * part));
}

}  // namespace

Warp::Warp(int columns, int rows) : columns_{columns}, rows_{rows} {
    require_within(columns, 1, max_cells, "Warp: the number of columns");
    require_within(rows, 1, max_cells, "Warp: the number of rows");
}

Vec2 Warp::point(int column, int row) const {
    const std::size_t index = warp_index(*this, column, row);
    return Vec2{column, row} / Vec2{columns_, rows_} + (shifts_.empty() ? Vec2{} : shifts_[index]);
}

void Warp::set_point(int column, int row, Vec2 place) {
    const std::size_t index = warp_index(*this, column, row);
    require_finite(place, "Warp::set_point: the place");
    shifts_.resize(warp_index(*this, columns_, rows_) + 1);
    shifts_[index] = place - Vec2{column, row} / Vec2{columns_, rows_};
}

Vec2 Warp::apply(Vec2 unit) const {
    require_finite(unit, "Warp::apply: the point");
    if (shifts_.empty()) return unit;
    const Vec2 cells = unit * Vec2{columns_, rows_};
    const Vec2 cell = clamped({std::floor(cells.x), std::floor(cells.y)}, {{}, {columns_ - 1, rows_ - 1}});
    const double across = double{unit.x} * columns_ - cell.x;
    const double up = double{unit.y} * rows_ - cell.y;
    const std::size_t low = warp_index(*this, static_cast<int>(cell.x), static_cast<int>(cell.y));
    const std::size_t high = low + columns_ + 1;
    const auto along = [&](float Vec2::* axis) {
        const auto row = [&](std::size_t first) {
            return math::lerp(double{shifts_[first].*axis}, double{shifts_[first + 1].*axis}, across);
        };
        return effects::finite_float(unit.*axis + math::lerp(row(low), row(high), up));
    };
    return {along(&Vec2::x), along(&Vec2::y)};
}

float effects::Distortion::amplitude() const {
    return std::visit([](const auto& wave) { return wave.amplitude; }, options);
}

float effects::Distortion::wavelength() const {
    return std::visit([](const auto& wave) { return wave.wavelength; }, options);
}

Vec2 effects::Distortion::shift(Vec2 point, double lag) const {
    if (const auto* wave = std::get_if<WaveOptions>(&options)) {
        const float height = wave_height(*wave, dot(point, wave->direction), time - lag, duration);
        return perpendicular(wave->direction) * (wave->amplitude * height);
    }
    const auto& ripple = std::get<RippleOptions>(options);
    const float away = distance(point, ripple.center);
    if (away >= ripple.radius) return {};
    // The very middle has no outward direction, so the rings start from nothing there.
    const Vec2 outward = (point - ripple.center) / std::max(away, ripple.wavelength / 2);
    return outward * (ripple.amplitude * (1 - away / ripple.radius) * wave_height(ripple, away, time - lag, duration));
}

}  // namespace puck
