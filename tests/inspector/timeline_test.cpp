#include "inspected_game.hpp"
#include "saves/replay.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

using ::testing::HasSubstr;

TEST(Timeline, GoesToAnyTickAndStepsEitherWay) {
    RewoundGame game;
    game.play(40);
    game.app.input().press(Key::right);
    game.play(40);
    game.app.resize({400, 400});
    game.app.input().release(Key::right);
    game.play(40);
    for (const int tick : {90, 1, 120, 41, 40, 77}) {
        game.go_to(tick);
        EXPECT_EQ(game.app.state_hash(), game.hashes.at(tick)) << tick;
    }
    game.timeline.step();
    EXPECT_EQ(game.app.state_hash(), game.hashes.at(78));
    EXPECT_EQ(game.timeline.length(), 120);
    EXPECT_FALSE(game.timeline.is_live());
    EXPECT_EQ(game.timeline.divergence(), "");
}

TEST(Timeline, PassesThroughPausesSlowMotionAndTransitions) {
    struct Levels : Coins {
        Levels() {
            camera().follow(*hero);
            hero->set_body();
            after(200ms, [this] { director().set_time_scale(0.5f); });
            after(300ms, [this] { hero->set_paused(true); });
            after(400ms, [this] { director().push_with<Levels>(transition::fade(200ms)); });
        }
    };
    RewoundGame<Levels> game;
    game.play(200);
    for (int tick = 200; tick > 0; tick -= 7) {
        game.go_to(tick);
        game.app.render();
        EXPECT_EQ(game.app.state_hash(), game.hashes.at(tick)) << tick;
        EXPECT_EQ(game.timeline.divergence(), "");
    }
}

TEST(Timeline, TakingOverDropsTheRestAndHoldsWhatThePlayerHolds) {
    const ScratchFolder folder;
    std::uint64_t last_hash = 0;
    {
        RewoundGame game{{.headless = true, .record = folder.path("r")}};
        game.app.input().press(Key::right);
        game.play(60);
        game.go_to(20);
        game.timeline.devices.note(input::KeyChange{true, {.key = Key::up}});
        game.timeline.take_over();
        const float x = game.scene().hero->position().x;
        game.play(10);
        EXPECT_EQ(game.timeline.length(), 30);
        EXPECT_EQ(game.scene().hero->position().x, x);
        EXPECT_TRUE(game.app.input().is_down(Key::up));
        last_hash = game.app.state_hash();
        game.go_to(25);
        EXPECT_EQ(game.app.state_hash(), game.hashes.at(25));
        EXPECT_EQ(game.timeline.divergence(), "");
    }
    EXPECT_EQ(replayed_hash(folder.path("r")), last_hash) << "a look back does not shorten the recording";
}

TEST(Timeline, EditsAreRecorded) {
    const ScratchFolder folder;
    std::uint64_t last_hash = 0;
    {
        RewoundGame game{{.headless = true, .record = folder.path("r")}};
        const std::uint64_t hero = game.scene().hero->id();
        game.play(10);
        game.timeline.edit(input::NodeEdit{hero, "position", Vec2{410, 200}});
        game.timeline.edit(input::NodeEdit{hero, "members/health", std::int64_t{100}});
        game.timeline.edit(input::NodeEdit{hero, "collider/size", Vec2{200, 20}});
        game.timeline.edit(input::NodeEdit{game.scene().id(), "timers/0/interval", 0.05});
        EXPECT_EQ(game.scene().hero->position(), Vec2(410, 200));
        game.play(60);
        EXPECT_GE(game.scene().tag(), 1000);
        last_hash = game.app.state_hash();
        game.go_to(10);
        EXPECT_EQ(game.scene().hero->health, 3);
        game.go_to(70);
        EXPECT_EQ(game.app.state_hash(), last_hash);
    }
    EXPECT_EQ(replayed_hash(folder.path("r")), last_hash);
}

TEST(Timeline, AnEditIsKeptThoughNoTickFollowsIt) {
    const ScratchFolder folder;
    {
        RewoundGame game{{.headless = true, .record = folder.path("r")}};
        const std::uint64_t hero = game.scene().hero->id();
        game.play(10);
        game.timeline.edit(input::NodeEdit{hero, "members/health", std::int64_t{100}});
        game.go_to(9);
        game.go_to(game.timeline.length());
        EXPECT_EQ(game.scene().hero->health, 100);
        game.timeline.edit(input::NodeEdit{hero, "position", Vec2{1, 2}});
    }
    RewoundGame again{{.headless = true, .replay = folder.path("r")}};
    again.app.run();
    EXPECT_EQ(again.scene().hero->health, 100);
    EXPECT_EQ(again.scene().hero->position(), Vec2(1, 2));
}

TEST(Timeline, AResumedGameGetsOverTheTuningThatItFailedOn) {
    const ScratchFolder folder;
    folder.write("tuning.json", R"({"speed": oops})");
    {
        RewoundGame failed{{.assets = folder.path(), .headless = true, .record = folder.path("r")}};
        failed.app.input().press(Key::right);
        EXPECT_THROW(failed.play(1), FileError);
    }
    folder.write("tuning.json", R"({"speed": 600})");
    RewoundGame game{{.assets = folder.path(), .headless = true, .replay = folder.path("r")}, /*is_resumed=*/true};
    game.go_to(1);
    EXPECT_NEAR(game.scene().hero->position().x, 410, 0.01);
    EXPECT_TRUE(game.app.is_running()) << "though its tape has run out";
}

TEST(Timeline, AnEditThatMakesNoSenseChangesNothing) {
    RewoundGame game;
    const LogCapture log;
    const std::uint64_t hero = game.scene().hero->id();
    const std::string before = game.app.dump();
    game.timeline.edit(input::NodeEdit{hero, "own_speed", -1.0f});
    game.timeline.edit(input::NodeEdit{hero, "members/is hurt", true});
    game.timeline.edit(input::NodeEdit{hero, "position", true});
    game.timeline.edit(input::NodeEdit{999, "position", Vec2{}});
    EXPECT_THROW(game.timeline.edit(input::NodeEdit{hero, "z", std::numeric_limits<float>::infinity()}), Error);
    EXPECT_EQ(game.app.dump(), before);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(HasSubstr("own_speed was refused")));
    game.play(2);
    game.go_to(1);
    EXPECT_EQ(game.app.state_hash(), game.hashes.at(1));
}

TEST(Timeline, ARewindHasTheTuningOfItsTickAndATakeOverTodays) {
    const ScratchFolder folder;
    folder.write("tuning.json", R"({"speed": 120})");
    RewoundGame game{{.assets = folder.path(), .headless = true}};
    game.app.input().press(Key::right);
    game.play(30);
    folder.write("tuning.json", R"({"speed": 6000})");
    game.app.reload_changed();
    game.play(30);
    game.go_to(30);
    EXPECT_NEAR(game.scene().hero->position().x, 460, 0.01);
    game.go_to(60);
    EXPECT_EQ(game.app.state_hash(), game.hashes.at(60));
    game.go_to(5);
    game.timeline.take_over();
    EXPECT_EQ(game.scene().tune("speed", 60.0f), 6000);
}

std::string slot_file;  // NOLINT(*-avoid-non-const-global-variables): the scene takes no argument

/// Counts in a slot in each tenth tick, and as it stops.
struct Saver : Scene {
    void on_update(Seconds) override {
        if (director().ticks() % 10 == 9 || input().was_pressed(Key::s)) count();
    }

    void on_stop() override { count(); }

    void count() {
        Store slot{slot_file};
        set_tag(slot.get("count", 0) + 1);
        slot.set("count", tag());
        slot.save();
        store().set("count", tag());
    }
};

TEST(Timeline, NeverTouchesRealSaves) {
    const ScratchFolder folder;
    slot_file = folder.path("slot.json");
    folder.write("slot.json", [&] {
        Store first{folder.path("first.json")};
        first.set("count", 100);
        first.save();
        return folder.read("first.json");
    }());
    std::string saved;
    {
        RewoundGame<Saver> game;
        game.play(50);
        saved = folder.read("slot.json");
        game.go_to(25);
        EXPECT_EQ(game.scene().tag(), 102);
        EXPECT_EQ(game.app.store().get("count", 0), 102);
        game.timeline.take_over();
        game.play(10);
        EXPECT_EQ(game.scene().tag(), 103) << "not what the old future has left on the disk";
        game.go_to(3);
        game.timeline.take_over();
        game.app.input().tap(Key::s);
        game.play(1);
        EXPECT_EQ(game.scene().tag(), 101);
        EXPECT_FALSE(game.timeline.has_real_saves());
    }
    EXPECT_EQ(folder.read("slot.json"), saved);
    EXPECT_EQ(Store{slot_file}.get("count", 0), 105);
}

TEST(Timeline, RecordsNoSlotThatScenesOpenAsARewindEndsThem) {
    const ScratchFolder folder;
    slot_file = folder.path("slot.json");
    {
        RewoundGame<Saver> game{{.headless = true, .record = folder.path("r")}};
        game.play(5);
        game.go_to(2);
    }
    EXPECT_THAT(saves::read_replay(folder.path("r")).slots, ::testing::IsEmpty());
}

TEST(Timeline, TellsOfAGameThatKeepsStateInAStatic) {
    struct Forgetful : Coins {
        Forgetful() {
            after(500ms, [this] {
                static int calls = 0;
                hero->set_rotation(Angle::from_degrees(static_cast<float>(++calls)));
            });
        }
    };
    RewoundGame<Forgetful> game;
    game.play(60);
    game.go_to(29);
    EXPECT_EQ(game.timeline.divergence(), "");
    game.go_to(59);
    EXPECT_THAT(game.timeline.divergence(), HasSubstr(R"(At tick 30, Hero "hero" #2 differs from the first run.)"));
}

TEST(Timeline, ALookAtTheHudIsNoDifference) {
    RewoundGame game;
    game.play(5);
    game.scene().hud();
    game.play(30);
    game.go_to(34);
    EXPECT_EQ(game.timeline.divergence(), "");
}

TEST(Timeline, GoesThroughAPlayersRecordingAndOnFromIt) {
    const ScratchFolder folder;
    std::map<std::int64_t, std::uint64_t> hashes;
    {
        RewoundGame player{{.headless = true, .seed = 9, .record = folder.path("r")}};
        player.app.input().press(Key::right);
        player.play(50);
        hashes = player.hashes;
    }
    RewoundGame game{{.headless = true, .replay = folder.path("r")}};
    for (const int tick : {30, 10, 50, 49}) {
        game.go_to(tick);
        EXPECT_EQ(game.app.state_hash(), hashes.at(tick));
    }
    game.timeline.take_over();
    game.play(20);
    EXPECT_TRUE(game.app.is_running());
    game.go_to(60);
    EXPECT_EQ(game.app.state_hash(), game.hashes.at(60));
}

}  // namespace
}  // namespace puck::testing
