#include "acting.hpp"
#include "support/shapes.hpp"

#include <array>
#include <optional>
#include <vector>

namespace puck::testing {
namespace {

Action random_leaf(Rng& rng) {
    const Seconds time = rng.chance(0.1) ? Seconds{} : rng.uniform(0.005s, 0.5s);
    const std::array points{rng.direction() * 50, rng.direction() * 20, rng.direction() * 30};
    const float small = rng.uniform(-1, 1);
    switch (rng.integer(0, 13)) {
    case 0:
        return act::rotate_by(Angle::from_radians(small), time);
    case 1:
        return act::scale_by({1 + small / 8, 1 - small / 9}, time);
    case 2:
        return act::fade_by(small / 200, time);
    case 3:
        return act::jump_by(points[0], 20, 2, time);
    case 4:
        return act::bezier_by(points[0], points[1], points[2], time);
    case 5:
        return act::spline_by({points.begin(), points.end()}, time);
    case 6:
        return act::follow_path(Path::spline({points.begin(), points.end()}), time, {.as_offset = true});
    case 7:
        return act::resize_by(points[1] / 20, time);
    case 8:
        return act::tint_by(small / 200, 0, 0, time);
    case 9:
        return act::teleport_by(points[0]);
    case 10:
        return act::shake(5, time);
    case 11:
        return act::wait(time);
    default:
        return act::move_by(points[0], time);
    }
}

Action random_tree(Rng& rng, int depth, float removal_chance = 0) {
    if (depth == 0 && removal_chance > 0 && rng.chance(removal_chance)) return act::remove();
    if (depth == 0) return rng.chance(0.1) ? act::toggle_hidden() : random_leaf(rng);
    std::vector<Action> parts(rng.integer(1, 3));
    for (Action& part : parts) {
        part = random_tree(rng, rng.integer(depth / 2, depth - 1), removal_chance);
    }
    switch (rng.integer(0, 6)) {
    case 0:
        return act::repeat(parts[0], rng.integer(0, 3));
    case 1:
        return act::with_speed(parts[0], rng.uniform(0.5, 3));
    case 2:
        return rng.pick(std::array{ease::quad_in, ease::back_in_out, ease::elastic_out, ease::bounce_in})(parts[0]);
    case 3:
    case 4:
        return act::group(parts);
    default:
        return act::sequence(parts);
    }
}

using EndState = std::array<float, 10>;

EndState state_after(const Action& action, int tick_rate) {
    Acting game{tick_rate};
    Sprite& node = *game.node;
    node.set_alpha(0.5);
    node.set_tint(colors::gray);
    node.set_size({200, 200});
    node.run(action);
    const double ticks = action.duration().count() * tick_rate;
    game.ticks(static_cast<int>(std::ceil(ticks - 0.01)) - 1);
    RC_ASSERT(node.action_count() == 1);
    game.ticks(2);
    RC_ASSERT(node.action_count() == 0);
    return {node.position().x / 100,
            node.position().y / 100,
            node.rotation().radians(),
            node.scale().x,
            node.scale().y,
            node.alpha() * 10,
            node.tint().r * 10,
            node.size().x / 20,
            node.size().y / 20,
            node.is_hidden() ? 1.0f : 0.0f};
}

void assert_same(const EndState& a, const EndState& b) {
    for (std::size_t index = 0; index < a.size(); ++index) {
        RC_ASSERT(std::abs(a[index] - b[index]) < 1e-3f);
    }
}

/// None if the node outlives the action.
std::optional<int> tick_of_removal(const Action& action, bool is_precise) {
    Acting game;
    game.node->set_size({200, 200});
    game.node->set_hitbox({.precise = is_precise});
    game.node->run(action);
    for (int tick = 1; game.node->action_count() > 0; ++tick) {
        game.ticks(1);
        if (!game.node) return tick;
        RC_ASSERT(tick < action.duration().count() * 60 + 2);
    }
    return std::nullopt;
}

}  // namespace

TEST(ActionProperties, APreciseNodeIsRemovedInTheSameTickAsAnother) {
    int removals = 0;
    EXPECT_TRUE(holds_for_seeds(300, [&](Rng& rng) {
        const Action tree = random_tree(rng, 4, 0.15f);
        const std::optional<int> usual = tick_of_removal(tree, false);
        RC_ASSERT(tick_of_removal(tree, true) == usual);
        removals += usual ? 1 : 0;
    }));
    EXPECT_GT(removals, 50);
}

TEST(ActionProperties, ATreeOfRelativeActionsEndsTheSameAtAnyTickRate) {
    EXPECT_TRUE(holds_for_seeds(200, [](Rng& rng) {
        const Action tree = random_tree(rng, 4);
        const EndState usual = state_after(tree, 60);
        assert_same(state_after(tree, 30), usual);
        assert_same(state_after(tree, 144), usual);
    }));
}

TEST(ActionProperties, ItsReverseUndoesIt) {
    const EndState start = state_after({}, 60);
    EXPECT_TRUE(holds_for_seeds(200, [&](Rng& rng) {
        const Action tree = random_tree(rng, 4);
        RC_ASSERT(std::abs((tree.reversed().duration() - tree.duration()).count()) < 1e-9);
        assert_same(state_after(act::sequence(tree, tree.reversed()), rng.pick(std::array{30, 60, 144})), start);
    }));
}

TEST(ActionProperties, AReverseRetracesTheWay) {
    Acting game;
    const Action out = act::group(ease::quad_in(act::move_by({60, 0}, 0.25s)),
                                  act::sequence(act::jump_by({0, 9}, 20, 1, 0.5s),
                                                ease::power_in(3)(act::bezier_by({9, 0}, {0, 30}, {5, 5}, 0.5s))));
    game.node->run(act::sequence(out, out.reversed()));
    std::vector<Vec2> way;
    for (int tick = 0; tick <= 120; ++tick) {
        way.push_back(game.node->position());
        game.ticks(1);
    }
    for (int tick = 0; tick < 60; ++tick) {
        EXPECT_TRUE(is_near(way[tick], way[120 - tick])) << tick;
    }
}

}  // namespace puck::testing
