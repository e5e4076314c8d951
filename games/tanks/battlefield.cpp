#include "tanks/battlefield.hpp"

#include "tanks/order.hpp"

#include <cmath>

namespace tanks {

Battlefield::Battlefield(int stage)
    : TileMap{"stage" + std::to_string(stage)},
      roads_{*this, {.costs = {{"brick", 4}, {"steel", impassable}, {"water", impassable}}, .agent_size = 2}},
      sight_{*this, {.costs = {{"brick", impassable}, {"steel", impassable}}, .cuts_corners = true}} {
    walls_->set_collision(
        {{.class_name = "brick", .category = category::brick}, {.class_name = "steel", .category = category::steel}});
    tile_layer("ground")->set_collision({{.class_name = "water", .category = category::water}});

    const GridCell base = roads_.cell_at(object("base").position);
    for (const GridCell part : {GridCell{0, 0}, GridCell{1, 0}, GridCell{0, 1}, GridCell{1, 1}}) {
        roads_.set_cost(base + part, impassable);
    }
}

bool Battlefield::break_bricks(Vec2 point, Direction direction) {
    const Vec2 ahead = unit_vector(direction);
    const Transform blast = Transform::from(point + ahead * 4, angle_of(ahead));
    const std::vector<GridCell> cells = scene().query(category::brick).cells_in(*walls_, Shape::box({6, 18}), blast);
    for (const GridCell cell : cells) {
        walls_->erase_tile(cell);
        MapTile rubble = tile_of_class("rubble");
        rubble.id += (cell.x + cell.y) % 2;
        rubble.flipped_diagonally = cell.x % 3 == 0;
        marks_->set_tile(cell, rubble);

        EmitterOptions chips = presets::debris({.color = palette::brick, .scale = 0.5f, .amount = 0.5f});
        chips.acceleration = {};  // seen from above, nothing falls
        chips.direction = {0_deg, 180_deg};
        chips.drag = 5;
        add<Emitter>(chips)->set_position(cell_center(cell));
    }
    return !cells.empty();
}

bool Battlefield::hides(const Node& tank) const {
    return static_cast<bool>(forest_->tile(cell_at(tank.position())));
}

bool Battlefield::can_see(Vec2 from, const Node& tank) const {
    constexpr float sight_range = 240;
    return distance(from, tank.position()) < sight_range && !hides(tank) &&
           sight_.has_line_of_sight(cell_at(from), cell_at(tank.position()));
}

std::optional<Direction> Battlefield::line_of_fire(Vec2 from, Vec2 target, Mask obstacles) const {
    const Direction way = direction_of(target - from);
    const Vec2 ahead = unit_vector(way);
    if (std::abs(cross(ahead, target - from)) > 14) return std::nullopt;
    const Vec2 end = from + ahead * dot(ahead, target - from);
    const Shape shell = Shape::box(ahead.x != 0 ? shell_size : Vec2{shell_size.y, shell_size.x});
    if (scene().query(obstacles).cast(shell, from, end)) return std::nullopt;
    return way;
}

std::vector<GridCell> Battlefield::base_approaches() const {
    const GridCell base = roads_.cell_at(object("base").position);
    return {base + GridCell{2, 0}, base - GridCell{2, 0}, base + GridCell{0, 2}, base - GridCell{0, 2}};
}

}  // namespace tanks
