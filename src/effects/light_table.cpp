#include "effects/scene_lights.hpp"

#include <algorithm>
#include <cstring>

namespace puck::effects {
namespace {

using gfx::LightSet;

constexpr std::size_t cell_count = std::size_t{LightSet::grid_side} * LightSet::grid_side;
constexpr std::size_t vectors_in_a_light = 3;
/// Every graphics card takes a texture of 2,048 rows. That is room for 8,000 lights that each fill the view.
constexpr std::size_t largest_light_table = std::size_t{2048} * LightSet::table_width;

/// Calls `visit` with the number of each cell that the light may reach.
template <class Visit>
void for_cells(const LightSet::Light& light, Rect grid, const Visit& visit) {
    const auto cell_at = [](float share) {
        return share > 0 ? static_cast<int>(std::min(share * LightSet::grid_side, LightSet::grid_side - 1.0f)) : 0;
    };
    const Vec2 low = (reach_of(light).min - grid.min) / grid.size();
    const Vec2 high = (reach_of(light).max - grid.min) / grid.size();
    for (int row = cell_at(low.y); row <= cell_at(high.y); ++row) {
        for (int column = cell_at(low.x); column <= cell_at(high.x); ++column) {
            visit(row * LightSet::grid_side + column);
        }
    }
}

}  // namespace

Rect reach_of(const LightSet::Light& light) {
    return Rect{light.position, light.position}.expanded(light.radius);
}

void make_light_table(std::span<const LightSet::Light> lights, Rect view, LightSet& set) {
    set.grid = view;
    std::array<std::size_t, cell_count> counts{};
    std::size_t size = cell_count;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (size + vectors_in_a_light + cell_count > largest_light_table) {
            lights = lights.first(index);
            break;
        }
        size += vectors_in_a_light;
        for_cells(lights[index], view, [&](int cell) {
            ++counts[cell];
            ++size;
        });
    }

    set.table.assign((size + LightSet::table_width - 1) / LightSet::table_width * LightSet::table_width, {});
    std::size_t start = cell_count + lights.size() * vectors_in_a_light;
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        set.table[cell] = {static_cast<float>(start), static_cast<float>(start)};
        start += counts[cell];
    }
    std::size_t place = cell_count;
    for (const LightSet::Light& light : lights) {
        std::memcpy(static_cast<void*>(&set.table[place]), &light, sizeof(light));
        for_cells(light, view, [&](int cell) {
            const auto end = static_cast<std::size_t>(set.table[cell][1]++);
            set.table[end] = {light.position.x, light.position.y, light.radius, static_cast<float>(place)};
        });
        place += vectors_in_a_light;
    }
}

}  // namespace puck::effects
