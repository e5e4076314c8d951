#include "sandbox/pages.hpp"

#include "support/paths.hpp"

#include <gtest/gtest.h>

namespace puck::testing {
namespace {

template <class FirstPage>
struct SandboxGame {
    explicit SandboxGame(bool autoplay = false) : app{options(autoplay)} { app.tick(); }

    static AppOptions options(bool autoplay) {
        AppOptions options = sandbox::options();
        options.assets = in_source("games/sandbox/assets");
        options.headless = true;
        options.seed = 1;
        options.autoplay = autoplay;
        return options;
    }

    void drag(Vec2 from, Vec2 step, int ticks) {
        app.input().pointer_down(from);
        for (int tick = 0; tick < ticks; ++tick) {
            app.tick();
            app.input().pointer_move(from += step);
        }
        app.tick();
        app.input().pointer_up(from);
        app.tick();
    }

    App app;
    Ref<FirstPage> page = app.template start<FirstPage>();
};

}  // namespace

TEST(Sandbox, ATapDropsAShapeThatFlashesWhenItLands) {
    SandboxGame<sandbox::Pit> game;
    const int before = game.page->physics().body_count();
    game.app.input().tap({480, 300});  // on the shelf
    game.app.input().tap({920, 440});
    game.app.advance(Seconds{0.4});
    ASSERT_EQ(game.page->physics().body_count(), before + 1);
    const Ref<sandbox::Toy> toy = game.page->find_all<sandbox::Toy>().back();
    EXPECT_EQ(toy->flash().a, 0);
    while (toy->flash().a == 0 && game.app.ticks() < 120) {
        game.app.tick();
    }
    EXPECT_GT(toy->flash().a, 0.3f);
}

TEST(Sandbox, ALetterCanBeThrown) {
    SandboxGame<sandbox::Pit> game;
    game.app.advance(Seconds{1});
    const Ref<Node> letter = game.page->find("letter");
    game.drag(letter->position(), {-10, 5}, 15);
    EXPECT_LT(letter->velocity().x, -400);
    EXPECT_EQ(game.page->physics().joint_count(), 1);  // the seesaw's
}

TEST(Sandbox, SlidersSetTheWorldAndLastFromPageToPage) {
    SandboxGame<sandbox::Pit> game;
    for (const char* name : {"//Gravity", "//Friction", "//Bounce", "//Speed"}) {
        game.drag(game.page->find(name)->world_position() + Vec2{50, 0}, {40, 0}, 3);
    }
    game.app.input().tap(game.page->find("//Sling")->world_position());
    game.app.advance(Seconds{0.3});
    const Ref<sandbox::Sling> sling = game.app.director().scene().as<sandbox::Sling>();
    EXPECT_FLOAT_EQ(sling->physics().gravity().y, -2940);
    EXPECT_FLOAT_EQ(sling->physics().speed(), 2);
    EXPECT_FLOAT_EQ(sling->find<sandbox::Toy>()->body().friction(), 1);
    EXPECT_FLOAT_EQ(sling->find<sandbox::Toy>()->body().restitution(), 1);
}

TEST(Sandbox, TheBridgeBearsTheCarAndBreaksWhenPulled) {
    SandboxGame<sandbox::Bridge> game;
    const int joints = game.page->physics().joint_count();
    game.app.input().press(Key::right);
    game.app.advance(Seconds{4});
    EXPECT_GT(game.page->find("car")->position().x, 800);
    EXPECT_EQ(game.page->physics().joint_count(), joints);
    game.drag(game.page->query(sandbox::toys).nearest({480, 180})->node->position(), {0, -4}, 30);
    EXPECT_LT(game.page->physics().joint_count(), joints);
}

TEST(Sandbox, TheTowersStandUntilTheyAreShot) {
    SandboxGame<sandbox::Sling> game;
    game.app.advance(Seconds{3});
    EXPECT_EQ(game.page->stars_left(), 3);
    game.drag(sandbox::Sling::pouch, {-24, -5.5}, 4);
    game.app.advance(Seconds{3});
    EXPECT_LT(game.page->stars_left(), 3);
}

TEST(Sandbox, APlanetKeepsItsOrbit) {
    SandboxGame<sandbox::Orbits> game;
    const Ref<Node> planet = game.page->find<sandbox::Toy>();
    for (int second = 0; second < 4; ++second) {
        game.app.advance(Seconds{1});
        EXPECT_NEAR(distance(planet->position(), sandbox::Orbits::sun), 80, 3);
    }
}

TEST(Sandbox, TheLaserPushesWhatItHits) {
    SandboxGame<sandbox::Laser> game;
    const Ref<Node> box = game.page->query().at({461, 248}).front();
    game.app.input().pointer_move(box->position());
    game.app.advance(Seconds{1.5});
    EXPECT_GT(box->position().x, 480);
}

TEST(Sandbox, TheBotToursEveryPageTheSameWayEachTime) {
    SandboxGame<sandbox::Pit> first{true};
    SandboxGame<sandbox::Pit> second{true};
    for (std::size_t index = 0; index < sandbox::topic_names.size(); ++index) {
        for (App* app : {&first.app, &second.app}) {
            app->advance(Seconds{(index == 0 ? 0.5 : 1) * sandbox::Bot::ticks_per_page / 60});
        }
        second.app.render();
        EXPECT_EQ(first.app.director().scene().as<sandbox::Page>()->topic(), static_cast<sandbox::Topic>(index));
        EXPECT_EQ(first.app.state_hash(), second.app.state_hash());
    }
}

}  // namespace puck::testing
