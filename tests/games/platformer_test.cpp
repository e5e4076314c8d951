#include "platformer/platformer.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"

#include <algorithm>

namespace puck::testing {
namespace {

AppOptions platformer_options(bool autoplay) {
    AppOptions options = platformer::options();
    options.assets = in_source("games/platformer/assets");
    options.headless = true;
    options.autoplay = autoplay;
    options.seed = 1;
    return options;
}

struct FoxTrot {
    FoxTrot() { ticks(2); }

    void ticks(int count) {
        for (int done = 0; done < count; ++done) {
            app.tick();
        }
    }

    /// The greatest height above the start, with the button held for so many ticks.
    float jump_height(int held_ticks) {
        const float start = hero.position().y;
        float top = start;
        app.input().press(PadButton::south);
        for (int tick = 0; tick < 50; ++tick) {
            if (tick == held_ticks) app.input().release(PadButton::south);
            app.tick();
            top = std::max(top, hero.position().y);
        }
        return top - start;
    }

    Vec2 first(const char* class_name) const { return level->find<TileMap>()->objects(class_name).at(0).position; }

    App app{platformer_options(false)};
    Ref<platformer::Level> level = app.start<platformer::Level>();
    platformer::Hero& hero = level->hero();
};

TEST(Platformer, TheBotGoesFromTheTitleToTheEnd) {
    App app{platformer_options(true)};
    app.start<platformer::Title>();
    while (!app.director().scene().as<platformer::Result>() && app.ticks() < std::int64_t{120} * 60) {
        app.tick();
    }
    const auto level = app.director().scenes().at(0).as<platformer::Level>();
    ASSERT_TRUE(level);
    ASSERT_TRUE(app.director().scene().as<platformer::Result>()) << "it got to x = " << level->hero().position().x;
    EXPECT_GE(level->score().coins, 20);
    EXPECT_LE(level->score().falls, 2);
}

TEST(Platformer, AHeldJumpClearsThreeTilesAndATapIsAHop) {
    FoxTrot game;
    EXPECT_NEAR(game.jump_height(40), 51, 2);
    EXPECT_LT(game.jump_height(1), 24);
}

TEST(Platformer, AJumpMayBePressedALittleEarly) {
    for (const auto& [height, jumps] : {std::pair{4, true}, std::pair{60, false}}) {
        FoxTrot game;
        game.hero.teleport(game.hero.position() + Vec2{0, height + 40});
        game.ticks(8);
        const float floor = game.first("start").y;
        while (game.hero.position().y > floor + static_cast<float>(height) + 6) {
            game.ticks(1);
        }
        game.app.input().press(Key::space);
        game.ticks(20);
        EXPECT_EQ(game.hero.is_on_floor(), !jumps) << height;
    }
}

TEST(Platformer, AJumpMayBePressedALittleLate) {
    for (const auto& [delay, jumps] : {std::pair{3, true}, std::pair{9, false}}) {
        FoxTrot game;
        game.hero.teleport({42 * 16, 96});  // on the bank of the first stream
        game.ticks(2);
        game.app.input().press(Key::right);
        while (game.hero.is_on_floor()) {
            game.ticks(1);
        }
        game.ticks(delay);
        game.app.input().press(Key::space);
        game.ticks(1);
        EXPECT_EQ(game.hero.motion().y > 0, jumps) << delay;
    }
}

TEST(Platformer, AFallGoesBackToTheLastFlag) {
    FoxTrot game;
    const Vec2 flag = game.first("checkpoint");
    game.hero.teleport(flag);
    game.ticks(2);
    game.hero.teleport({44 * 16, 60});
    game.ticks(80);
    EXPECT_EQ(game.level->score().falls, 1);
    EXPECT_TRUE(is_near(game.hero.position(), flag, 0.1f));
}

TEST(Platformer, ABeetleIsStompedFromAboveAndHurtsFromTheSide) {
    for (const bool from_above : {true, false}) {
        FoxTrot game;
        const auto beetle = game.level->find<platformer::Beetle>();
        game.hero.teleport(beetle->position() + (from_above ? Vec2{-2, 20} : Vec2{-9, 0}));
        game.ticks(20);
        EXPECT_EQ(static_cast<bool>(beetle), !from_above);
        EXPECT_EQ(game.level->score().falls, from_above ? 0 : 1);
    }
}

TEST(Platformer, PausesAndResumes) {
    FoxTrot game;
    game.app.input().tap(Key::escape);
    game.ticks(10);
    EXPECT_TRUE(game.app.director().scene().as<platformer::Pause>());
    game.app.input().tap(Key::escape);
    game.ticks(10);
    EXPECT_EQ(game.app.director().scene(), game.level);
}

}  // namespace
}  // namespace puck::testing
