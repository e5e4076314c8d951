#include "support/game.hpp"

namespace puck::testing {
namespace {

Ref<Sprite> leaver(const TestGame& game, Vec2 position, Vec2 velocity, float margin = 0) {
    const Ref<Sprite> sprite = game.box(position);
    sprite->set_velocity(velocity);
    sprite->set_removes_offscreen(true, margin);
    return sprite;
}

// Where it was last seen.
float last_x(TestGame& game, const Ref<Sprite>& sprite) {
    float x = 0;
    for (int tick = 0; sprite && tick < 1000; ++tick) {
        x = sprite->position().x;
        game.ticks(1);
    }
    return x;
}

TEST(Offscreen, ANodeGoesOnceAllOfItHasLeft) {
    TestGame game;
    EXPECT_NEAR(last_x(game, leaver(game, {190, 50}, {60, 0})), 205.5, 0.6);
    EXPECT_NEAR(last_x(game, leaver(game, {190, 50}, {60, 0}, 20)), 225.5, 0.6);
    const auto with_tail = leaver(game, {190, 50}, {60, 0});
    with_tail->add<Sprite>(colors::red, Vec2{10, 10})->set_position({-30, 0});
    EXPECT_NEAR(last_x(game, with_tail), 235.5, 0.6);
}

TEST(Offscreen, OnlyAfterItHasBeenInView) {
    TestGame game;
    const auto waiting = leaver(game, {-100, 50}, {});
    const auto crossing = leaver(game, {-100, 50}, {600, 0});
    const auto leaping = leaver(game, {-100, 50}, {60000, 0});
    const auto kept = leaver(game, {100, 50}, {600, 0});
    kept->set_removes_offscreen(false);
    EXPECT_GT(last_x(game, crossing), 200);
    EXPECT_FALSE(crossing || leaping);
    EXPECT_TRUE(waiting && kept);
    EXPECT_TRUE(waiting->removes_offscreen());
}

TEST(Offscreen, OneThatFliesAwayUnseenGoesButOneThatWaitsStays) {
    TestGame game;
    const auto away = leaver(game, {-50, 50}, {-600, 0});
    const auto past = leaver(game, {-300, 200}, {1200, 0});
    const auto coming = leaver(game, {5000, 50}, {-600, 0});
    const auto pacing = leaver(game, {900, 50}, {600, 0});
    const auto placed = leaver(game, {900, 50}, {});
    const auto left_behind = leaver(game, {-50, 50}, {});
    for (int round = 0; round < 4; ++round) {
        game.ticks(15);
        pacing->set_velocity(-pacing->velocity());
        placed->teleport(placed->position() * 2);
    }
    EXPECT_FALSE(away || past);
    game.scene->set_anchor({0, -50});
    game.ticks(2);
    EXPECT_TRUE(coming && pacing && placed && left_behind);
}

TEST(Offscreen, TrafficThatTheViewIsCatchingUpWithStays) {
    for (const bool level_scrolls : {false, true}) {
        TestGame game;
        const auto level = game.scene->add();
        (level_scrolls ? *level : game.scene->camera()).set_velocity({level_scrolls ? -300 : 300, 0});
        const auto car = leaver(game, {700, 50}, {200, 0});
        car->set_parent(*level);
        game.ticks(360);
        EXPECT_TRUE(car) << level_scrolls;
    }
}

TEST(Offscreen, OneThatIsPlacedFarOutsideStillFliesIn) {
    TestGame game;
    const auto enemy = leaver(game, {300, 50}, {});
    game.ticks(5);
    enemy->set_position({2000, 50});
    enemy->set_velocity({-1200, 0});
    EXPECT_LT(last_x(game, enemy), 30);
}

TEST(Offscreen, OneGoesWithAGroupThatFliesAwayUnseenButWaitsInALevelThatScrolls) {
    TestGame game;
    const auto in_group = [&](bool is_level, Vec2 velocity) {
        const auto group = game.scene->add();
        if (is_level) group->add<Sprite>(colors::blue, Vec2{10000, 200});
        const auto node = leaver(game, {-50, 50}, {});
        node->set_parent(*group->add());
        group->set_velocity(velocity);
        return node;
    };
    const auto shot = in_group(false, {-600, 0});
    const auto in_level = in_group(true, {-600, 0});
    const auto paused = in_group(false, {-600, 0});
    paused->parent()->parent()->set_paused(true);
    game.ticks(120);
    EXPECT_FALSE(shot);
    EXPECT_TRUE(in_level && paused);
}

TEST(Offscreen, FollowsTheViewAndTheParentButTheHudStays) {
    TestGame game;
    const auto in_world = leaver(game, {20, 50}, {});
    const auto in_hud = leaver(game, {20, 50}, {});
    in_hud->set_parent(game.scene->hud());
    const auto carried = leaver(game, {150, 50}, {});
    const auto carrier = game.scene->add();
    carried->set_parent(*carrier);
    game.ticks(1);
    game.scene->set_anchor({-0.5, 0});
    game.ticks(1);
    EXPECT_FALSE(in_world);
    EXPECT_TRUE(in_hud && carried);
    carrier->set_position({0, 200});
    game.ticks(2);
    EXPECT_FALSE(carried);
}

TEST(Offscreen, AParkedNodeStartsAfresh) {
    TestGame game;
    const auto pooled = leaver(game, {100, 50}, {});
    game.ticks(1);
    pooled->set_active(false);
    game.ticks(1);
    pooled->set_active(true);
    pooled->set_position({-100, 50});
    game.ticks(3);
    EXPECT_TRUE(pooled);
    EXPECT_TRUE(throws([&] { pooled->set_removes_offscreen(true, -1); }, "margin"));
}

TEST(Offscreen, ANodeThatIsParkedAndUsedAgainAtOnceStartsAfresh) {
    TestGame game;
    const auto enemy = game.box({100, 50});
    enemy->set_removes_offscreen(true);
    game.ticks(2);
    enemy->set_active(false);
    enemy->set_active(true);
    enemy->set_position({-200, 50});
    game.ticks(3);
    EXPECT_TRUE(enemy);
}

}  // namespace
}  // namespace puck::testing
