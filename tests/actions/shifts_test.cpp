// "By" actions, and new parents, while a "to" action runs.

#include "acting.hpp"

namespace puck::testing {
namespace {

/// Calls `check(game)` after starting the two in each way and order.
void in_any_order(const Action& one, const Action& other, const std::function<void(Acting&)>& check) {
    for (int way = 0; way < 8; ++way) {
        SCOPED_TRACE(way);
        const Action& first = way % 2 == 0 ? one : other;
        const Action& second = way % 2 == 0 ? other : one;
        Acting game;
        if (way / 2 == 0) {
            game.node->run(act::group(first, second));
        } else {
            game.scene->run(way / 2 == 1 ? act::run_on(game.node, first) : Action{});
            game.node->run(way / 2 == 1 ? Action{} : first);
            game.scene->run(way / 2 == 2 ? act::run_on(game.node, second) : Action{});
            game.node->run(way / 2 == 2 ? Action{} : second);
        }
        check(game);
    }
}

}  // namespace

TEST(Sums, AHopAddsToAnyMoveToAndLandsOnTheTarget) {
    const Action up = act::move_by({0, 50}, 500ms);
    for (const Action& move : {act::move_to({300, 0}, 1s), act::jump_to({300, 0}, 0, 1, 1s),
                               act::follow_path(Path::polyline({{0, 0}, {300, 0}}), 1s)}) {
        for (const Action& hop : {act::jump_by({}, 50, 1, 1s), act::sequence(up, up.reversed())}) {
            in_any_order(move, hop, [](Acting& game) {
                EXPECT_TRUE(is_near(game.position_after(500ms), {150, 50}, 2));
                EXPECT_TRUE(is_near(game.position_after(1s), {300, 0}, 1e-3f));
            });
        }
    }
}

TEST(Sums, EachKindOfNumberAddsUp) {
    const Action to = act::group(act::move_to({100, 0}, 1s), act::rotate_to(1_rad, 1s), act::scale_to(2, 1s),
                                 act::fade_to(0.75f, 1s), act::resize_to({20, 20}, 1s), act::tint_to({0.5f, 1, 1}, 1s));
    const Action by = act::group(act::move_by({0, 60}, 500ms), act::rotate_by(2_rad, 1s), act::scale_by(3, 1s),
                                 act::fade_by(-0.25f, 1s), act::resize_by({5, 0}, 1s), act::tint_by(-0.25f, 0, 0, 1s),
                                 act::sequence(act::wait(100ms), act::teleport_by({7, 0})));
    in_any_order(to, by, [](Acting& game) {
        EXPECT_TRUE(is_near(game.position_after(2s), {107, 60}, 0.01f));
        EXPECT_NEAR(game.node->rotation().radians(), 3, 1e-3);
        EXPECT_TRUE(is_near(game.node->scale(), {6, 6}, 0.01f));
        EXPECT_NEAR(game.node->alpha(), 0.5, 1e-3);
        EXPECT_TRUE(is_near(game.node->size(), {25, 20}, 0.01f));
        EXPECT_NEAR(game.node->tint().r, 0.25, 1e-3);
    });
}

TEST(Sums, OneThatIsUnderWayAddsWhatIsLeftOfIt) {
    Acting game;
    game.node->run(act::move_by({0, 100}, 1s));
    game.app.advance(500ms);
    game.node->run(act::move_to({300, 0}, 1s));
    game.ticks(10);
    game.node->set_paused(true);
    game.ticks(10);
    game.node->set_paused(false);
    game.node->set_speed(2);
    EXPECT_TRUE(is_near(game.position_after(1s), {300, 50}, 2));
}

TEST(Sums, AMoveToThatStartsInTheMiddleOfAHopStillEndsOnItsTarget) {
    Acting game;
    game.node->run(act::jump_by({}, 50, 1, 1s));
    game.app.advance(500ms);
    game.node->run(act::move_to({300, 0}, 1s));
    game.ticks(2);
    EXPECT_NEAR(game.node->position().y, 50, 2);
    EXPECT_TRUE(is_near(game.position_after(1s), {300, 0}, 1e-3f));
}

TEST(Sums, ALateOneReachesAMoveToThatWasAloneAndTheNextStartsAfresh) {
    Acting game;
    game.node->run(act::sequence(act::move_to({60, 0}, 1s), act::move_to({0, 0}, 1s)));
    game.ticks(10);
    game.scene->run(act::run_on(game.node, act::move_by({0, 20}, 100ms)));
    game.ticks(49);
    EXPECT_TRUE(is_near(game.node->position(), {59, 20}, 0.01f));
    EXPECT_EQ(game.position_after(2s), Vec2{});
}

TEST(Sums, AToActionGoesOnSmoothlyUnderANewParent) {
    for (const Action& move : {act::move_to({100, 0}, 1s), act::jump_to({100, 0}, 10, 1, 1s),
                               ease::power_in(2)(act::move_to({100, 0}, 1s))}) {
        Acting game;
        const Ref<Node> cart = game.scene->add();
        cart->set_position({200, 0});
        cart->set_rotation(1_rad);
        game.node->run(act::group(move, act::rotate_to(1_rad, 1s)));
        game.ticks(30);
        game.node->set_parent(*cart);
        for (int tick = 0; tick < 30; ++tick) {
            const Transform before = game.node->world_transform();
            game.ticks(1);
            ASSERT_LT(distance(game.node->world_position(), before.origin), 12) << tick;
            ASSERT_LT(distance(game.node->world_transform().x_axis, before.x_axis), 0.1f) << tick;
        }
        EXPECT_EQ(game.node->position(), Vec2(100, 0));
        EXPECT_EQ(game.node->rotation(), 1_rad);
    }
}

}  // namespace puck::testing
