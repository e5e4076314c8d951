#include "support/game.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>

namespace puck::testing {
namespace {

struct Chronicle : Scene {
    void on_key_down(const KeyEvent&) override { log += "input "; }
    void on_update(Seconds) override { log += "update "; }
    void on_actions_done() override { log += "actions_done "; }
    void on_physics_done() override { log += "physics_done "; }
    void on_tick_done() override { log += "tick_done"; }

    std::string log;
};

class Updater : public Node {
public:
    Updater(std::string& log, char letter) : log_{&log}, letter_{letter} {}

    Seconds total{};

private:
    void on_update(Seconds dt) override {
        *log_ += letter_;
        total += dt;
    }

    std::string* log_;
    char letter_;
};

}  // namespace

TEST(Tick, RunsItsPhasesInOrder) {
    App app{{.headless = true}};
    const Ref<Chronicle> scene = app.start<Chronicle>();
    for (const int bit : {0, 1}) {
        scene->add<Node>()->set_hitbox({.shape = Shape::circle(1), .category = Category{bit}});
    }
    scene->on_contact(Category{0}, Category{1}, [&](Node&, Node&) { scene->log += "contact "; });
    scene->run(act::call([&] { scene->log += "action "; }));
    scene->after(0s, [&] { scene->log += "timer "; });
    app.input().press(Key::space);
    app.tick();
    EXPECT_EQ(scene->log, "input update timer action actions_done contact physics_done tick_done");
}

TEST(Tick, UpdatesNodesByPriorityThenAge) {
    TestGame game;
    std::string log;
    game.scene->add<Updater>(log, 'a')->set_update_priority(1);
    const auto b = game.scene->add<Updater>(log, 'b');
    game.scene->add<Updater>(log, 'c');
    game.scene->add<Updater>(log, 'd')->set_update_priority(-1);
    game.app.tick();
    b->remove();
    game.app.tick();
    EXPECT_EQ(log, "dbcadca");
}

TEST(Tick, SpeedAndPauseAreInheritedAndAMenuCanOptOut) {
    TestGame game;
    std::string log;
    const Ref<Node> world = game.scene->add<Node>();
    const auto actor = world->add<Updater>(log, 'a');
    const auto menu = world->add<Updater>(log, 'm');
    menu->set_ignores_pause(true);
    actor->set_velocity({10, 0});
    actor->set_speed(3);
    world->set_speed(0.5f);
    game.app.advance(1s);
    game.scene->set_paused(true);
    game.app.advance(3s);
    EXPECT_NEAR(actor->total.count(), 1.5, 1e-6);
    EXPECT_NEAR(menu->total.count(), 2, 1e-6);

    game.scene->set_paused(false);
    game.app.director().set_time_scale(2);
    game.app.advance(1s);
    EXPECT_TRUE(is_near(actor->position(), {45, 0}));
}

TEST(Tick, ASteadyRepeatKeepsItsPaceAndEndsOnTime) {
    TestGame game;
    const Ref<Node> node = game.scene->add<Node>();
    std::int64_t ended = 0;
    node->run(act::repeat(act::move_by({3, 0}, 0.1s), 150), [&] { ended = game.app.ticks() + 1; });
    for (int tick = 1; tick <= 1000; ++tick) {
        game.app.tick();
        ASSERT_NEAR(node->position().x, std::min(tick, 900) * 0.5, 1e-3) << tick;
    }
    EXPECT_EQ(ended, 900);
}

TEST(Timers, DoNotDriftAtAnyTickRate) {
    for (const int rate : {1, 30, 60, 144}) {
        TestGame game{{.tick_rate = rate}};
        int steady = 0;
        int chained = 0;
        game.scene->every(0.11s, [&] { ++steady; });
        std::function<void()> again = [&] {
            ++chained;
            game.scene->after(1.1s, again);
        };
        game.scene->after(1.1s, again);
        game.app.advance(60s);
        EXPECT_EQ(steady, 545) << rate;
        EXPECT_EQ(chained, 54) << rate;
    }
}

TEST(Timers, FireOnTheirExactTick) {
    TestGame game;
    std::vector<std::int64_t> ticks;
    const Timer timer =
        game.scene->every(1s, [&] { ticks.push_back(game.app.ticks() + 1); }, {.delay = 0.5s, .count = 3});
    game.app.advance(1s);
    EXPECT_NEAR(timer.remaining().count(), 0.5, 1e-6);
    game.app.advance(5s);
    EXPECT_EQ(ticks, (std::vector<std::int64_t>{30, 90, 150}));
    EXPECT_FALSE(timer.is_pending());
}

TEST(Timers, ComeInTheOrderOfTheirTimesWithinATick) {
    TestGame game{{.tick_rate = 1}};
    std::string log;
    game.scene->every(0.5s, [&] { log += 'a'; });
    game.scene->every(0.2s, [&] { log += 'b'; });
    game.app.tick();
    EXPECT_EQ(log, "bbabbab");
}

TEST(Timers, EndWhenCancelledOrWithTheirNode) {
    TestGame game;
    int calls = 0;
    Timer timer;
    timer = game.scene->every(1ms, [&] {
        if (++calls == 3) timer.cancel();
    });
    const Ref<Node> owner = game.scene->add<Node>();
    owner->every(1ms, [&] { owner->remove(); });  // a second call would throw
    game.app.advance(1s);
    EXPECT_EQ(calls, 3);
    EXPECT_FALSE(owner);

    const Timer successor = game.scene->after(1s, [] {});
    timer.cancel();
    EXPECT_TRUE(successor.is_pending());
}

TEST(Timers, RefuseAZeroIntervalAndCannotHangATick) {
    TestGame game;
    EXPECT_TRUE(throws([&] { game.scene->every(1s / 30, [] {}); }, "1.0s / 30"));
    int calls = 0;
    game.scene->every(Seconds{1e-15}, [&] { ++calls; });
    game.app.tick();
    EXPECT_NEAR(calls, 10'000, 1);
}

TEST(Timers, AChainOfShortOnesKeepsItsRate) {
    TestGame game;
    int calls = 0;
    std::function<void()> again = [&] {
        ++calls;
        game.scene->after(10ms, again);
    };
    game.scene->after(10ms, again);
    game.app.advance(10s);
    EXPECT_EQ(calls, 1000);
}

TEST(Timers, OneThatACallbackStartsKeepsToTheLimitOfCalls) {
    TestGame game;
    int calls = 0;
    game.scene->after(1ms, [&] { game.scene->every(Seconds{1e-12}, [&] { ++calls; }); });
    game.ticks(1);
    EXPECT_NEAR(calls, 10'000, 1);
}

}  // namespace puck::testing
