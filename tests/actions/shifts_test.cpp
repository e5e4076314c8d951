// Hops, and new parents, while a "to" action runs.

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

TEST(Shifts, AHopAddsToAnyMoveToAndLandsOnTheTarget) {
    for (const Action& move : {act::move_to({300, 0}, 1s), act::jump_to({300, 0}, 0, 1, 1s),
                               act::follow_path(Path::polyline({{0, 0}, {300, 0}}), 1s)}) {
        for (const Action& hop :
             {act::jump_by({}, 50, 1, 1s), act::bezier_by({0, 200 / 3.0}, {0, 200 / 3.0}, {}, 1s)}) {
            in_any_order(move, hop, [](Acting& game) {
                EXPECT_TRUE(is_near(game.position_after(500ms), {150, 50}, 2));
                EXPECT_TRUE(is_near(game.position_after(1s), {300, 0}, 1e-3f));
            });
        }
    }
}

TEST(Shifts, AMoveToEndsOnItsTargetWhateverByActionsHaveDoneMeanwhile) {
    const Action knock = act::group(act::move_by({0, 60}, 500ms), act::jump_by({-40, 0}, 20, 3, 700ms));
    in_any_order(act::move_to({100, 0}, 1s), knock,
                 [](Acting& game) { EXPECT_EQ(game.position_after(2s), Vec2(100, 0)); });
}

TEST(Shifts, AHopThatIsStoppedDoesNotDropTheNode) {
    Acting game;
    game.node->run(act::move_to({300, 0}, 1s));
    game.node->run(act::jump_by({}, 50, 1, 1s), "hop");
    game.app.advance(500ms);
    game.node->stop_action("hop");
    game.ticks(2);
    EXPECT_NEAR(game.node->position().y, 50, 3);
    EXPECT_EQ(game.position_after(1s), Vec2(300, 0));
}

TEST(Shifts, AMoveToThatStartsInTheMiddleOfAHopStillEndsOnItsTarget) {
    Acting game;
    game.node->run(act::jump_by({}, 50, 1, 1s));
    game.app.advance(500ms);
    game.node->run(act::move_to({300, 0}, 1s));
    game.ticks(2);
    EXPECT_NEAR(game.node->position().y, 50, 2);
    EXPECT_TRUE(is_near(game.position_after(1s), {300, 0}, 1e-3f));
}

TEST(Shifts, ALateOneReachesAMoveToThatWasAloneAndTheNextStartsAfresh) {
    Acting game;
    game.node->run(act::sequence(act::move_to({60, 0}, 1s), act::move_to({0, 0}, 1s)));
    game.ticks(10);
    game.scene->run(act::run_on(game.node, act::jump_by({}, 20, 1, 1s)));
    game.ticks(30);
    EXPECT_TRUE(is_near(game.node->position(), {40, 20}, 0.1f));
    EXPECT_EQ(game.position_after(2s), Vec2{});
}

TEST(Shifts, AToActionGoesOnSmoothlyUnderANewParent) {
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
