#include "tanks/bot.hpp"

#include <algorithm>

namespace tanks {
namespace {

Key key_for(Direction way) {
    constexpr std::array keys{Key::w, Key::s, Key::a, Key::d};
    return keys.at(static_cast<std::size_t>(way));
}

Order shoot(const Tank& tank, Direction way) {
    return {.drive = way == tank.facing() ? std::nullopt : std::optional{way}, .fire = true};
}

/// The way from which a shell is about to hit.
std::optional<Direction> incoming(const Battle& battle, const Tank& tank) {
    for (const Ref<Node>& shell : battle.query(category::enemy_shell).in(tank.bounds().expanded(130))) {
        const auto way = battle.field().line_of_fire(shell->position(), tank.position(), category::wall);
        if (way == direction_of(shell->velocity())) return direction_of(-shell->velocity());
    }
    return std::nullopt;
}

}  // namespace

void Bot::operator()(App& app) {
    const Ref<Battle> battle = app.director().scene().as<Battle>();
    if (!battle) {
        work_keys(app.input(), {});
        if (app.ticks() % 90 == 89) app.input().tap(Key::enter);
        return;
    }
    if (battle != battle_) to_target_.emplace(battle->field().roads());
    battle_ = battle;
    const Ref<Tank> tank = battle->player(0);
    work_keys(app.input(), tank ? decide(*battle, *tank) : Order{});
}

Order Bot::decide(const Battle& battle, const Tank& tank) {
    if (const std::optional<Direction> way = incoming(battle, tank)) return shoot(tank, *way);
    if (battle.enemies().empty() || !to_target_) return {};

    const Battlefield& field = battle.field();
    const Vec2 here = tank.position();
    for (const Ref<Tank>& enemy : battle.enemies()) {
        const auto way = field.line_of_fire(here, enemy->position(), category::wall | category::base);
        if (way && distance(here, enemy->position()) < 220) return shoot(tank, *way);
    }

    const auto harmlessness = [&](const Ref<Tank>& enemy) {
        return 2 * distance(enemy->position(), battle.base_position()) + distance(enemy->position(), here);
    };
    const Ref<Tank> target = std::ranges::min(battle.enemies(), {}, harmlessness);
    to_target_->set_goal(field.roads().cell_at(target->position()));
    const std::optional<GridCell> next = to_target_->next(field.roads().cell_at(here));
    Order order = next ? order_towards(field, tank, *next) : Order{};
    order.fire = order.fire || tank.is_blocked();
    return order;
}

void Bot::work_keys(InputDriver& input, const Order& order) {
    if (order.drive != held_.drive) {
        if (held_.drive) input.release(key_for(*held_.drive));
        if (order.drive) input.press(key_for(*order.drive));
    }
    if (order.fire && !held_.fire) input.press(Key::space);
    if (!order.fire && held_.fire) input.release(Key::space);
    held_ = order;
}

}  // namespace tanks
