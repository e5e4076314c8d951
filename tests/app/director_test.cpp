#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/effects/transitions.hpp>

namespace puck::testing {
namespace {

struct Story : Scene {
    Story(std::string& story_log, const std::string& label, Color color = colors::black) : log{story_log} {
        set_name(label);
        set_background(color);
        note("made");
    }

    void on_start() override { note("start"); }
    void on_suspend() override { note("suspend"); }
    void on_resume() override { note("resume"); }
    void on_stop() override { note("stop"); }
    void on_update(Seconds) override { ++updates; }

    void note(const std::string& what) { log += name() + ":" + what + " "; }

    std::string& log;
    int updates = 0;
};

struct StoryGame {
    std::string take_log() { return std::exchange(log, {}); }

    std::string log;
    App app{{.size = {40, 40}, .headless = true}};
    Ref<Story> first = app.start<Story>(log, "a", colors::red);
    Director& director = app.director();
};

struct TakesOwnership : Scene {
    explicit TakesOwnership(std::unique_ptr<int> value) { set_tag(*value); }
};

struct Unbuildable : Scene {
    Unbuildable() { add<Sprite>("missing"); }
};

}  // namespace

TEST(Director, ChangesScenesAtTheTicksEnd) {
    StoryGame game;
    EXPECT_EQ(game.take_log(), "a:made a:start ");
    game.director.push<Story>(std::ref(game.log), "b");
    EXPECT_EQ(game.take_log(), "");
    game.app.advance(1s);
    EXPECT_EQ(game.take_log(), "b:made a:suspend b:start ");
    EXPECT_EQ(game.first->updates, 1);

    game.director.present<Story>(std::ref(game.log), "c");
    game.app.tick();
    EXPECT_EQ(game.take_log(), "c:made b:stop c:start ");
    game.director.push<Story>(std::ref(game.log), "d");
    game.app.tick();
    game.take_log();
    game.director.pop_to_root();
    game.app.tick();
    EXPECT_EQ(game.take_log(), "d:stop c:stop a:resume ");
    EXPECT_TRUE(throws([&] { game.director.pop(); }, "no scene below"));

    game.director.restart<TakesOwnership>(std::make_unique<int>(5));
    game.app.tick();
    EXPECT_FALSE(game.first);
    EXPECT_EQ(game.director.scene()->tag(), 5);
}

TEST(Director, TheFirstRequestWins) {
    StoryGame game;
    game.take_log();
    EXPECT_TRUE(game.director.present<Story>(std::ref(game.log), "win"));
    EXPECT_FALSE(game.director.present<Story>(std::ref(game.log), "lose"));
    game.app.advance(1s);
    EXPECT_EQ(game.take_log(), "win:made a:stop win:start ");
}

TEST(Director, ThreeTapsOnAButtonPushOnce) {
    StoryGame game;
    game.take_log();
    int taps = 0;
    game.first->add<Sprite>(colors::white, Vec2{40, 40})->on_tap([&] {
        ++taps;
        game.director.push_with<Story>(transition::fade(0.3s), std::ref(game.log), "b");
    });
    game.app.input().tap({5, 5});
    game.app.input().tap({5, 5});
    game.app.advance(0.1s);
    game.app.input().tap({5, 5});
    game.app.advance(1s);
    EXPECT_EQ(taps, 1);
    EXPECT_EQ(game.director.scenes().size(), 2u);
    EXPECT_EQ(game.take_log(), "b:made a:suspend b:start ");
}

TEST(Director, RevealsUpwardWhileBothScenesStandStill) {
    StoryGame game;
    game.director.present_with<Story>(transition::reveal(Direction::up, 1s), std::ref(game.log), "b", colors::blue);
    game.app.tick();
    game.app.advance(0.5s);
    const Image halfway = game.app.screenshot();
    EXPECT_EQ(pixel_at(halfway, {20, 22}), colors::red.to_pixel());
    EXPECT_EQ(pixel_at(halfway, {20, 18}), colors::blue.to_pixel());

    const auto second = game.director.scene().as<Story>();
    game.app.advance(0.5s);
    EXPECT_EQ(second->updates, 0);
    EXPECT_FALSE(game.first);
    EXPECT_FALSE(game.director.is_changing());
    game.app.tick();
    EXPECT_EQ(second->updates, 1);
}

TEST(Director, ARunningOutgoingSceneCannotAskAgain) {
    StoryGame game;
    const Transition slow = transition::fade(1s).with_outgoing_running().with_incoming_running();
    game.first->every(0.1s, [&] { game.director.present_with<Story>(slow, std::ref(game.log), "b"); });
    game.take_log();
    game.app.advance(0.6s);
    EXPECT_EQ(game.first->updates, 36);
    EXPECT_EQ(game.director.scene().as<Story>()->updates, 30);
    game.app.advance(3s);
    EXPECT_EQ(game.take_log(), "b:made b:start a:stop ");
}

TEST(Director, AnOverlayLeavesTheSceneBelowDrawn) {
    StoryGame game;
    game.director.push<Story>(std::ref(game.log), "pause", colors::black.with_alpha(0.5f));
    game.app.tick();
    game.director.scene()->set_overlay(true);
    EXPECT_TRUE(is_near_pixel(game.app.screenshot().pixel(5, 5), {127, 0, 0, 255}));
}

TEST(Director, ASceneThatFailsToBuildLeavesTheOldOneRunning) {
    StoryGame game;
    game.director.present<Unbuildable>();
    EXPECT_TRUE(throws([&] { game.app.tick(); }, "missing"));
    game.app.tick();
    EXPECT_EQ(game.first->updates, 2);
}

}  // namespace puck::testing
