#include "tanks/driver.hpp"

#include <algorithm>
#include <cmath>

namespace tanks {

Order order_towards(const Battlefield& field, const Tank& tank, GridCell next) {
    const NavGrid& roads = field.roads();
    const Vec2 middle = roads.cell_center(roads.cell_at(tank.position()));
    const Direction way = direction_of(roads.cell_center(next) - middle);
    const Vec2 side = perpendicular(unit_vector(way));
    const float astray = dot(middle - tank.position(), side);
    if (std::abs(astray) > 1.5f) return {.drive = direction_of(side * astray)};
    return {.drive = way, .fire = roads.cost(next) > 1};
}

Intelligence::Intelligence(Battlefield& battlefield)
    : field{battlefield}, base{battlefield.object("base").position},
      to_base{battlefield.roads(), battlefield.base_approaches()}, to_sighting{battlefield.roads()} {}

Driver::Driver(Tank& tank, Intelligence& intelligence, std::vector<Vec2> patrol, Seconds patrol_time)
    : tank_{&tank}, intelligence_{&intelligence}, patrol_{std::move(patrol)}, patrol_left_{patrol_time} {
    set_update_priority(-1);  // before the tank
}

Driver::Duty Driver::duty() const {
    if (hunt_left_ > 0s) return Duty::hunt;
    return patrol_left_ > 0s ? Duty::patrol : Duty::raid;
}

void Driver::on_update(Seconds dt) {
    patrol_left_ -= dt;
    hunt_left_ -= dt;
    detour_left_ -= dt;
    if (const std::optional<Order> attack = engage(dt)) {
        tank_->obey(*attack);
        return;
    }

    // Paths know nothing of other tanks, so two that meet head on must step aside.
    blocked_ = tank_->is_blocked() ? blocked_ + dt : 0s;
    if (blocked_ > tank_->model().reload + 200ms) {
        blocked_ = 0s;
        detour_ = rng().pick(std::array{Direction::up, Direction::down, Direction::left, Direction::right});
        detour_left_ = rng().uniform(400ms, 900ms);
    }
    tank_->obey(detour_left_ > 0s ? Order{.drive = detour_} : travel());
}

std::optional<Order> Driver::engage(Seconds dt) {
    const Battlefield& field = *intelligence_->field;
    const Vec2 here = tank_->position();
    std::optional<Direction> aim;
    for (const Ref<Tank>& player : intelligence_->players) {
        if (!player || !field.can_see(here, *player)) continue;
        hunt_left_ = 4s;
        intelligence_->to_sighting.set_goal(field.roads().cell_at(player->position()));
        if (!aim) aim = field.line_of_fire(here, player->position(), category::wall);
    }
    if (!aim && distance(here, intelligence_->base) < 100) {
        aim = field.line_of_fire(here, intelligence_->base, category::steel);
    }

    aiming_ = aim ? aiming_ + dt : 0s;
    if (!aim) return std::nullopt;
    if (*aim != tank_->facing()) return Order{.drive = aim};
    // The pause is a player's chance to fire first, or to get away.
    return Order{.fire = aiming_ > 450ms};
}

Order Driver::travel() {
    const Battlefield& field = *intelligence_->field;
    const GridCell here = field.roads().cell_at(tank_->position());
    std::optional<GridCell> next;
    switch (duty()) {
    case Duty::patrol:
        next = next_on_patrol(here);
        break;
    case Duty::hunt:
        next = intelligence_->to_sighting.next(here);
        if (!next) hunt_left_ = 0s;
        break;
    case Duty::raid:
        next = intelligence_->to_base.next(here);
        break;
    }
    Order order = next ? order_towards(field, *tank_, *next) : Order{};
    // A stray shot every few seconds wears the walls down.
    constexpr double stray_chance = 0.005;
    if (rng().chance(stray_chance)) order.fire = true;
    return order;
}

std::optional<GridCell> Driver::next_on_patrol(GridCell here) {
    const auto place = std::ranges::find(route_, here);
    if (place != route_.end() && place + 1 != route_.end()) return *(place + 1);

    // It has arrived, or has strayed from its route.
    const NavGrid& roads = intelligence_->field->roads();
    if (place != route_.end()) waypoint_ = (waypoint_ + 1) % patrol_.size();
    route_ = roads.find_path(here, roads.cell_at(patrol_[waypoint_]), {.or_nearest = true});
    return route_.size() > 1 ? std::optional{route_[1]} : std::nullopt;
}

}  // namespace tanks
