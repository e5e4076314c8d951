#include "support/tile_yard.hpp"

#include <puck/scene/movement.hpp>

#include <cmath>

namespace puck::testing {
namespace {

using namespace literals;

HitboxOptions hard_box() {
    return {.category = tile_kinds::ground};
}

struct Pinball : Node {
    Pinball(Vec2 place, Vec2 velocity, const Shape& shape = Shape::circle(8)) : last{.velocity = velocity} {
        set_position(place);
        set_hitbox({.shape = shape});
    }

    void on_update(Seconds dt) override {
        last = move_and_bounce(*this, last.velocity + gravity * dt, dt, options);
        hits.insert(hits.end(), last.hits.begin(), last.hits.end());
        was_crushed |= last.crushed;
    }

    BounceOptions options{.solid = tile_kinds::ground};
    Vec2 gravity;
    BounceResult last;
    std::vector<QueryHit> hits;
    bool was_crushed = false;
};

Ref<Sprite> hard_block(const TestGame& game, Rect area) {
    const Ref<Sprite> block = game.box(area.center(), area.size());
    block->set_hitbox(hard_box());
    return block;
}

TEST(MoveAndBounce, ReportsEachBounceAndGoesOnForTheRestOfTheTime) {
    TestGame game;
    const auto wall = hard_block(game, {{108, -500}, {120, 500}});
    const auto ceiling = hard_block(game, {{-500, 158}, {108, 170}});
    const auto ball = game.scene->add<Pinball>(Vec2{0, 0}, Vec2{});
    const BounceResult flight = move_and_bounce(*ball, {200, 200}, 1s);
    EXPECT_TRUE(is_near(ball->position(), {0, 100}, 0.01f));
    EXPECT_TRUE(is_near(flight.velocity, {-200, -200}));

    const std::vector<QueryHit> hits(flight.hits.begin(), flight.hits.end());
    ASSERT_EQ(hits.size(), 2u);
    EXPECT_EQ(hits[0].node, wall);
    EXPECT_TRUE(is_near(hits[0].point, {108, 100}, 0.01f));
    EXPECT_TRUE(is_near(hits[0].normal, {-1, 0}));
    EXPECT_EQ(hits[1].node, ceiling);
    EXPECT_NEAR(hits[1].fraction, 0.75, 1e-4);
    EXPECT_NEAR(hits[1].distance, 150 * std::sqrt(2), 0.01);
}

TEST(MoveAndBounce, FindsNoCornerAtASeam) {
    TileYard yard{{"####"}, 80};
    hard_block(yard, {{0, 300}, {160, 324}});
    hard_block(yard, {{160, 300}, {320, 324}});
    for (const Shape& shape : {Shape::circle(8), Shape::box({16, 16})}) {
        const auto ball = yard.scene->add<Pinball>(Vec2{}, Vec2{}, shape);
        for (const Vec2 velocity : {Vec2{40, 40}, Vec2{-40, 40}, Vec2{0, 40}, Vec2{40, -40}, Vec2{-120, -40}}) {
            // Its middle, and each corner of the box, arrives at the seam and at small steps to each side.
            for (const float seam : {152.0f, 160.0f, 168.0f}) {
                for (int step = -20; step <= 20; ++step) {
                    const Vec2 arrival{seam + step * 0.02, velocity.y > 0 ? 292 : 88};
                    ball->teleport(arrival - velocity / 2);
                    const BounceResult flight = move_and_bounce(*ball, velocity, 1s, ball->options);
                    ASSERT_TRUE(is_near(flight.velocity, {velocity.x, -velocity.y})) << arrival.x;
                    ASSERT_EQ(flight.hits.size(), 1u);
                    ASSERT_EQ(flight.hits.begin()->cell.has_value(), velocity.y < 0);
                }
            }
        }
    }
}

TEST(MoveAndBounce, GlancesOffARealCorner) {
    TestGame game;
    hard_block(game, {{0, 100}, {50, 150}});
    const auto ball = game.scene->add<Pinball>(Vec2{-8 / std::sqrt(2), 0}, Vec2{});
    EXPECT_TRUE(is_near(move_and_bounce(*ball, {0, 100}, 1s).velocity, {-100, 0}, 1));
}

TEST(MoveAndBounce, KeepsItsSpeedAndStaysInsideThinWalls) {
    for (const float speed : {300.0f, 5000.0f, 500'000.0f}) {
        TestGame game;
        const std::vector<Vec2> corners{{0, 0}, {200, 10}, {400, 60}, {190, 100}, {20, 90}};
        game.scene->add<Node>()->set_hitbox({.shape = Shape::loop(corners), .category = tile_kinds::ground});
        game.box({100, 50})->set_hitbox({.shape = Shape::circle(12), .category = tile_kinds::ground});
        const auto ball = game.scene->add<Pinball>(Vec2{50, 50}, unit_vector(33_deg) * speed);
        for (int tick = 0; tick < 600; ++tick) {
            const Vec2 before = ball->position();
            game.ticks(1);
            ASSERT_NE(ball->position(), before) << speed;
            for (std::size_t side = 0; side < corners.size(); ++side) {
                const Vec2 along = normalized(corners[(side + 1) % corners.size()] - corners[side]);
                ASSERT_GT(cross(along, ball->position() - corners[side]), 7.9f) << speed;
            }
        }
        EXPECT_NEAR(length(ball->last.velocity) / speed, 1, 1e-4);
        EXPECT_FALSE(ball->was_crushed);
    }
}

TEST(MoveAndBounce, GoesAlongACorridorOfItsOwnWidth) {
    TileYard yard{{"########", "        ", "########"}};
    const auto ball = yard.scene->add<Pinball>(Vec2{10, 24}, Vec2{100, 70});
    yard.ticks(60);
    EXPECT_TRUE(is_near(ball->position(), {110, 24}, 0.1f));
}

TEST(MoveAndBounce, LosesSpeedIntoASurfaceByItsRestitutionAndThenRolls) {
    TileYard yard{{std::string(20, '#')}};
    const auto ball = yard.scene->add<Pinball>(Vec2{10, 30}, Vec2{50, -600});
    ball->options.restitution = 0.25f;
    yard.ticks(1);
    EXPECT_TRUE(is_near(ball->last.velocity, {50, 150}));
    ball->gravity = {0, -900};
    yard.ticks(179);
    EXPECT_TRUE(is_near(ball->position(), {160, 24}, 0.1f));
}

TEST(MoveAndBounce, PassesUpThroughAPlatformAndBouncesOnIt) {
    TileYard yard{{"###", "   ", "   ", "---", "   ", "   "}};
    const auto ball = yard.scene->add<Pinball>(Vec2{24, 10}, Vec2{0, 200});
    yard.ticks(60);
    EXPECT_GE(ball->position().y, 55.9f);
    EXPECT_EQ(ball->hits.at(0).cell->y, 0);
    EXPECT_EQ(ball->hits.at(1).cell->y, 3);
}

TEST(MoveAndBounce, IsTurnedByASolidThatRunsOrJumpsOnToIt) {
    for (const bool jumps : {false, true}) {
        TestGame game;
        const auto bat = hard_block(game, {{0, 0}, {2, 100}});
        const auto ball = game.scene->add<Pinball>(Vec2{40, 50}, Vec2{-6, 6});
        game.ticks(1);
        if (jumps) {
            bat->teleport({35, 50});
        } else {
            bat->set_position({60, 50});  // right past it
        }
        game.ticks(2);
        EXPECT_GE(ball->position().x, bat->position().x + 9);
        EXPECT_TRUE(is_near(ball->last.velocity, {6, 6}));
        ASSERT_EQ(ball->hits.size(), 1u);
        EXPECT_EQ(ball->hits[0].node, bat);
        EXPECT_TRUE(is_near(ball->hits[0].normal, {1, 0}));
    }
}

TEST(MoveAndBounce, IsSqueezedPastASolidButNeverThroughAWall) {
    for (const float height : {16.0f, 400.0f}) {
        TestGame game;
        hard_block(game, {{100, -500}, {101, 500}});
        const auto bat = hard_block(game, Rect::from_center({40, 0}, {80, height}));
        const auto ball = game.scene->add<Pinball>(Vec2{90, 2}, Vec2{});
        game.ticks(1);
        bat->set_position({58, 0});
        game.ticks(2);
        EXPECT_LT(ball->position().x, 92.1f);
        EXPECT_EQ(ball->was_crushed, height > 16);
        EXPECT_EQ(ball->position().y > 10, height == 16);
    }
}

TEST(MoveAndBounce, RefusesWhatItCannotMove) {
    TestGame game;
    const auto ball = game.scene->add<Pinball>(Vec2{}, Vec2{});
    EXPECT_TRUE(throws([&] { move_and_bounce(*ball, {NAN, 0}, 1s); }, "move_and_bounce: the velocity"));
    EXPECT_TRUE(throws([&] { move_and_bounce(*ball, {}, 1s, {.restitution = 2}); }, "the restitution"));
    EXPECT_TRUE(throws([&] { move_and_bounce(*game.box({}), {}, 1s); }, "move_and_bounce: the node has no hitbox"));
}

}  // namespace
}  // namespace puck::testing
