// move_and_slide on floors that move, jump or let things through.

#include "walker.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>

namespace puck::testing {

TEST(Platforms, AWalkerGoesWithAParentThatJumpsAndStaysWhenItIsMirrored) {
    TileYard yard{{std::string(100, '#')}};
    const auto group = yard.scene->add();
    group->set_position({100, 16});
    const auto walker = group->add<Walker>(Vec2{});
    yard.ticks(5);
    group->teleport({1000, 16});
    yard.ticks(2);
    EXPECT_TRUE(is_near(walker->world_position(), {1000, 16}, 0.05f));
    group->set_scale({-1, 1});
    yard.ticks(2);
    EXPECT_TRUE(is_near(walker->world_position(), {1000, 16}, 0.05f));
}

TEST(Platforms, AOneWayOneHoldsAWalkerThatGrowsBelowAnother) {
    TileYard yard{{"----", "----"}};
    const auto walker = yard.scene->add<Walker>(Vec2{30, 36}, Vec2{20, 40});
    walker->set_anchor({0.5, 0.5});
    yard.ticks(5);
    walker->run(act::scale_to(1.5f, 100ms));
    yard.ticks(60);
    EXPECT_NEAR(walker->position().y, 16 + 30, 0.1);
}

TEST(Platforms, AOneWayLiftHoldsAWalkerThroughAHitStopAndANewParent) {
    TileYard yard{{"    "}};
    const auto lift = yard.actor({0, -5}, {200, 10}, {.category = tile_kinds::ground, .one_way = true});
    const auto walker = yard.scene->add<Walker>(Vec2{});
    lift->set_velocity({0, 60});
    yard.ticks(10);
    walker->set_paused(true);
    yard.ticks(3);
    walker->set_paused(false);
    yard.ticks(10);
    walker->set_parent(*yard.scene->add());
    yard.ticks(30);
    EXPECT_NEAR(walker->position().y, lift->position().y + 5, 0.1);
}

TEST(Platforms, RisingOneWayTilesCatchWhatFallsOnThem) {
    TileYard yard{{"--------"}};
    std::vector<Ref<Walker>> walkers;
    walkers.reserve(40);
    for (int index = 0; index < 40; ++index) {
        walkers.push_back(yard.scene->add<Walker>(Vec2{64, 50 + index * 1.7}));
    }
    yard.map->set_velocity({0, 120});
    yard.ticks(90);
    for (const Ref<Walker>& walker : walkers) {
        EXPECT_NEAR(walker->position().y, yard.map->position().y + 16, 0.1);
    }
}

TEST(Platforms, AFastWallOfTilesPushes) {
    TileYard yard{{"#", "#"}};
    yard.actor({0, -20}, {9000, 40}, {.category = tile_kinds::ground});
    const auto walker = yard.scene->add<Walker>(Vec2{100, 0});
    yard.ticks(5);
    yard.map->set_velocity({3000, 0});
    yard.ticks(30);
    EXPECT_NEAR(walker->position().x, yard.map->position().x + 16 + 5, 0.1);
}

TEST(Platforms, TilesLeaveTheirRiderWhenTheyJumpOrItIsParked) {
    for (const bool jumps : {false, true}) {
        TileYard yard{{"########"}};
        const auto walker = yard.scene->add<Walker>(Vec2{64, 16});
        yard.ticks(5);
        if (jumps) {
            yard.map->teleport({1000, 0});
        } else {
            walker->set_active(false);
            yard.map->run(act::move_by({1000, 0}, 100ms));
            yard.ticks(10);
            walker->set_active(true);
        }
        yard.ticks(2);
        EXPECT_EQ(walker->position().x, 64) << jumps;
    }
}

TEST(Platforms, AWalkerStaysOnTheLowestRungOfALadder) {
    TileYard yard{{" "}};
    const Shape rungs = Shape::compound({Shape::box({100, 2}, {0, -1}), Shape::box({100, 2}, {0, 15})});
    yard.actor({}, {1, 1}, {.shape = rungs, .category = tile_kinds::ground, .one_way = true});
    const auto walker = yard.scene->add<Walker>(Vec2{}, Vec2{20, 48});
    yard.ticks(30);
    EXPECT_NEAR(walker->position().y, 0, 0.1);
}

TEST(Platforms, TilesThatAreMovedFarAtOncePushNothingOnTheWay) {
    TileYard yard{{"#", "#"}};
    yard.actor({0, -20}, {9000, 40}, {.category = tile_kinds::ground});
    const auto walker = yard.scene->add<Walker>(Vec2{400, 0});
    yard.ticks(5);
    yard.map->set_position({800, 0});
    yard.ticks(2);
    EXPECT_EQ(walker->position().x, 400);
}

TEST(Platforms, AWalkerDropsThroughOneRowOfSinkingTiles) {
    TileYard yard{{"----", "    ", "----"}};
    const auto walker = yard.scene->add<Walker>(Vec2{30, 48});
    yard.map->set_velocity({0, -40});
    yard.ticks(10);
    walker->options.drop_through = true;
    yard.ticks(1);
    walker->options.drop_through = false;
    yard.ticks(60);
    EXPECT_NEAR(walker->position().y, yard.map->position().y + 16, 0.1);
}

TEST(Platforms, ASolidOfAnySpeedPushesWhatIsInItsWay) {
    enum class By { velocity, action, update };
    for (const By by : {By::velocity, By::action, By::update}) {
        for (const bool is_tiles : {false, true}) {
            TileYard yard{{is_tiles ? "#" : " "}};
            yard.actor({0, -20}, {9000, 40}, {.category = tile_kinds::ground});
            const Ref<Node> ram = is_tiles ? Ref<Node>{yard.map} : yard.scene->add();
            if (!is_tiles) ram->set_hitbox({.shape = Shape::box({16, 16}, {8, 8}), .category = tile_kinds::ground});
            const auto walker = yard.scene->add<Walker>(Vec2{by == By::update ? 500 : 200, 0});
            const auto behind = yard.scene->add<Walker>(Vec2{-100, 0});
            yard.ticks(5);
            if (by == By::velocity) ram->set_velocity({300 * 60, 0});
            if (by == By::action) ram->run(act::move_by({3000, 0}, Seconds{1.0 / 6}));
            if (by == By::update)
                ram->every(Seconds{1.0 / 60}, [ram] { ram->set_position(ram->position() + Vec2{300, 0}); });
            yard.ticks(4);
            EXPECT_NEAR(walker->position().x, 1200 + 16 + 5, 0.1) << static_cast<int>(by) << is_tiles;
            EXPECT_EQ(behind->position().x, -100);
        }
    }
}

TEST(Platforms, OneThatScrollsAndIsPutBackSweepsNobodyAlong) {
    TileYard yard{{" "}};
    yard.actor({0, -20}, {9000, 40}, {.category = tile_kinds::ground});
    const auto wall = yard.actor({0, 8}, {16, 16}, {.category = tile_kinds::ground});
    const auto walker = yard.scene->add<Walker>(Vec2{400, 0});
    wall->run(act::move_by({-50, 0}, 100ms), [wall] { wall->set_position({800, 8}); });
    yard.ticks(10);
    EXPECT_EQ(wall->position().x, 800);
    wall->run(act::move_by({-800, 0}, 0s));
    yard.ticks(2);
    EXPECT_EQ(walker->position().x, 400);
}

TEST(Platforms, ALiftThatRoseThroughAFrozenRiderTakesItUp) {
    for (const bool one_way : {false, true}) {
        for (const bool is_paused : {false, true}) {
            TileYard yard{{" "}};
            const auto lift = yard.actor({0, -5}, {200, 10}, {.category = tile_kinds::ground, .one_way = one_way});
            const auto walker = yard.scene->add()->add<Walker>(Vec2{});
            lift->set_velocity({0, 60});
            yard.ticks(10);
            walker->set_paused(is_paused);
            if (!is_paused) walker->parent()->set_speed(0);
            yard.ticks(40);
            walker->set_paused(false);
            walker->parent()->set_speed(1);
            yard.ticks(10);
            EXPECT_NEAR(walker->position().y, lift->position().y + 5, 0.1);
            EXPECT_FALSE(walker->was_crushed);
        }
    }
}

TEST(Platforms, OneThatHasShrunkToNothingHoldsNothingUp) {
    for (const Vec2 scale : {Vec2{0, 0}, Vec2{0, 1}}) {
        TileYard yard{{" "}};
        const auto platform = yard.box({0, -10}, {100, 20});
        platform->set_body({.type = BodyType::fixed, .category = tile_kinds::ground});
        const auto walker = yard.scene->add<Walker>(Vec2{});
        const auto crate = yard.box({0, 5});
        crate->set_body();
        yard.ticks(60);
        platform->set_scale(scale);
        yard.ticks(60);
        EXPECT_LT(walker->position().y, -100);
        EXPECT_LT(crate->position().y, -100);
    }
}

}  // namespace puck::testing
