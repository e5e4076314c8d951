#include "acting.hpp"
#include "core/trig.hpp"

namespace puck::testing {
namespace {

// Whether anything is drawn at a point half way between the last two ticks, once one more has run.
bool is_drawn_on_the_way(Acting& game, Vec2 point) {
    game.app.frame(Seconds{1.5 / 60});
    return pixel_at(game.app.screenshot(), point) == Pixel{255, 255, 255, 255};
}

}  // namespace

TEST(Paths, AJumpPeaksAtItsHeightAboveTheLine) {
    Acting game;
    game.node->set_position({10, 10});
    game.node->run(act::jump_to({110, 50}, 30, 2, 2s));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {35, 50}));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {60, 30}));
    EXPECT_EQ(game.position_after(1s), Vec2(110, 50));
}

TEST(Paths, BezierAndSplineStartFromTheNode) {
    Acting game;
    game.node->set_position({10, 0});
    game.node->run(act::sequence(act::bezier_by({0, 80}, {40, 80}, {40, 0}, 1s),
                                 act::bezier_to({50, -8}, {0, -8}, {0, 0}, 1s), act::spline_to({{16, 16}, {32, 0}}, 2s),
                                 act::spline_by({{0, 9}, {5, 5}}, 2s)));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {30, 60}));
    EXPECT_TRUE(is_near(game.position_after(1s), {25, -6}));
    EXPECT_TRUE(is_near(game.position_after(1s), {7, 9}));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {16, 16}));
    EXPECT_TRUE(is_near(game.position_after(2s), {32, 9}));
    EXPECT_TRUE(is_near(game.position_after(1s), {37, 5}));
}

TEST(Paths, FollowingAtASpeedIsEvenAndTurnsWithoutSpinningBack) {
    Acting game;
    const Action lap = act::follow_path_at(Path::circle(30, {100, 50}), 30 * pi, {.turns = true, .facing = 90_deg});
    EXPECT_NEAR(lap.duration().count(), 2, 1e-4);
    game.node->run(act::forever(lap));
    for (int tick = 1; tick <= 200; ++tick) {
        game.ticks(1);
        ASSERT_TRUE(is_near(game.node->position(), Vec2{100, 50} + unit_vector(3_deg * tick) * 30, 0.01f));
        ASSERT_NEAR(game.node->rotation().degrees(), 3 * tick, 0.05);
    }
}

TEST(Paths, AsAnOffsetItStartsWhereTheNodeIsAndItsReverseReturns) {
    Acting game;
    game.node->set_position({1, 2});
    const Action corner = act::follow_path(Path::polyline({{50, 50}, {60, 50}, {60, 80}}), 2s, {.as_offset = true});
    game.node->run(act::sequence(corner, corner.reversed()));
    EXPECT_TRUE(is_near(game.position_after(1s), {11, 12}));
    EXPECT_TRUE(is_near(game.position_after(1.5s), {11, 22}));
    EXPECT_TRUE(is_near(game.position_after(1.5s), {1, 2}));
}

TEST(Paths, AnOvershootCarriesOnAlongTheLastDirection) {
    Acting game;
    game.node->run(ease::back_out(act::follow_path(Path::polyline({{0, 0}, {50, 0}, {50, 50}}), 1s)));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {50, 100 * ease::back_out(0.5f) - 50}));
}

TEST(Paths, JumpsAreNotDrawnOnTheWay) {
    const Path gap = Path{}.move_to({20, 50}).line_to({21, 50}).move_to({180, 50}).line_to({181, 50});
    for (const Action& jump : {act::teleport_to({180, 50}), act::teleport_by({160, 0}), act::follow_path(gap, 20ms),
                               act::follow_path(Path::polyline({{180, 50}, {181, 50}}), 1s)}) {
        Acting game;
        game.node->set_position({20, 50});
        game.ticks(1);
        game.node->run(jump);
        EXPECT_TRUE(is_drawn_on_the_way(game, {180, 50}));
    }
    Acting game;
    game.ticks(1);
    game.node->run(act::move_to({200, 100}, 0s));
    EXPECT_TRUE(is_drawn_on_the_way(game, {100, 50}));
}

TEST(Paths, AMirroredNodeStillPointsAlongTheWay) {
    Acting game;
    game.node->set_scale({-1, 1});
    game.node->run(act::follow_path(Path::polyline({{0, 0}, {100, 0}}), 1s, {.turns = true}));
    game.ticks(5);
    EXPECT_TRUE(is_near(game.node->world_transform().x_axis, {1, 0}));
}

}  // namespace puck::testing
