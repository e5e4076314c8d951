#include "support/game.hpp"
#include "support/program.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/app/run_game.hpp>
#include <puck/platform/store.hpp>

namespace puck::testing {
namespace {

// Its state depends on the seed, the save, the window and each kind of input.
struct Scatter : Scene {
    Scatter() { set_tag(store().get("level", 0)); }

    void on_pointer_down(const Pointer& pointer) override {
        const auto box = add<Sprite>(colors::white, Vec2{4, 4});
        box->set_position(pointer.position);
        box->set_velocity(rng().direction() * size().x);
        store().set("level", 99);
    }
    void on_command(const Command& command) override { set_name(command.payload); }
    void on_key_down(const KeyEvent&) override { throw Error{"the game's own bug"}; }
};

struct DivergingScatter : Scatter {
    void on_update(Seconds) override {
        if (director().ticks() == 29) add<Node>();
    }
};

enum class Slip { none, position, timer, action, node, random };

// Too large to be hashed in every tick. It goes wrong in tick 20.
struct Horde : Scene {
    explicit Horde(Slip how) : slip{how} {
        for (int count = 0; count < 500; ++count) {
            last = add<Node>();
            last->run(act::move_by({100, 0}, 100s));
        }
    }

    void on_update(Seconds) override {
        if (director().ticks() != 19) return;
        if (slip == Slip::position) last->set_position({0, 1});
        if (slip == Slip::timer) last->after(100s, [] {});
        if (slip == Slip::action) last->run(act::wait(100s));
        if (slip == Slip::node) add<Node>();
        if (slip == Slip::random) rng().bits();
    }

    Slip slip;
    Ref<Node> last;
};

std::optional<ReplayError> run_horde(Slip slip, AppOptions options) {
    options.headless = true;
    App app{options};
    app.start<Horde>(slip);
    try {
        app.run();
    } catch (const ReplayError& error) {
        return error;
    }
    return std::nullopt;
}

std::uint64_t record_scatter(const std::string& path) {
    App app{{.size = {64, 64}, .headless = true, .seed = 11, .scale_mode = ScaleMode::resize, .record = path}};
    app.store().set("level", 3);
    app.start<Scatter>();
    app.input().command_sender().post("name", "记录");
    app.resize({80, 70});
    for (int round = 0; round < 6; ++round) {
        app.input().tap({round * 9, 5});
        app.advance(0.25s);
    }
    return app.state_hash();
}

AppOptions replay_options(const std::string& path) {
    return {.size = {64, 64}, .headless = true, .scale_mode = ScaleMode::resize, .replay = path};
}

template <class T>
int run_with(std::vector<const char*> arguments, AppOptions options = {.title = "Scatter"}) {
    arguments.insert(arguments.begin(), "game");
    return run_game<T>(static_cast<int>(arguments.size()), arguments.data(), std::move(options));
}

}  // namespace

TEST(Replays, GiveTheSameGameAtAnyFrameRateAndWithSound) {
    const ScratchFolder folder;
    const std::uint64_t recorded = record_scatter(folder.path("run"));
    for (const int frame_rate : {24, 144}) {
        App app{replay_options(folder.path("run"))};
        app.capture_sound();
        app.start<Scatter>();
        while (app.frame(1.0s / frame_rate)) {
            app.input().tap({1, 1});  // live input is ignored
        }
        EXPECT_EQ(app.ticks(), 90);
        EXPECT_EQ(app.state_hash(), recorded);
        EXPECT_EQ(app.store().path(), "");
    }
}

TEST(Replays, NameTheFirstTickThatDiffers) {
    const ScratchFolder folder;
    const std::string path = folder.path("run");
    record_scatter(path);
    App app{replay_options(path)};
    app.start<DivergingScatter>();
    EXPECT_TRUE(throws([&] { app.run(); }, "tick 30 differs"));

    const LogCapture log;
    EXPECT_EQ(run_with<DivergingScatter>({"--replay", path.c_str()}, replay_options("")), 1);
    EXPECT_THAT(log.lines().at(0), ::testing::HasSubstr("tick 30 differs"));
    EXPECT_THAT(log.lines().at(0), ::testing::HasSubstr("--ticks 30 --dump"));
}

TEST(Replays, GoOnAfterATickThatThrew) {
    const ScratchFolder folder;
    const auto play = [](const AppOptions& options) {
        App app{options};
        const Ref<Scene> scene = app.start();
        scene->add()->set_velocity({60, 0});
        scene->after(10ms, [] { throw Error{"caught by the game's own loop"}; });
        EXPECT_THROW(app.tick(), Error);
        app.tick();
        app.tick();
        return app.state_hash();
    };
    const std::uint64_t recorded = play({.headless = true, .record = folder.path("run")});
    EXPECT_EQ(play({.headless = true, .replay = folder.path("run")}), recorded);
}

TEST(Replays, OfALargeSceneLeadToTheFirstTickThatDiffers) {
    const ScratchFolder folder;
    const std::string paced = folder.path("paced");
    const std::string exact = folder.path("exact");
    ASSERT_FALSE(run_horde(Slip::none, {.max_ticks = 400, .record = paced}));
    ASSERT_FALSE(run_horde(Slip::none, {.record = exact, .replay = paced, .hash_every_tick = true}));
    for (const Slip slip : {Slip::position, Slip::timer, Slip::action}) {
        const ReplayError late = run_horde(slip, {.replay = paced}).value();
        EXPECT_GT(late.tick(), 20);
        EXPECT_LE(late.tick(), 301);
        EXPECT_THAT(late.what(), ::testing::HasSubstr("may have differed since tick 2: "));
        EXPECT_THAT(late.what(), ::testing::HasSubstr("--hash-every-tick"));

        const ReplayError first = run_horde(slip, {.replay = exact}).value();
        EXPECT_EQ(first.tick(), 20);
        EXPECT_THAT(first.what(), ::testing::Not(::testing::HasSubstr("may have")));
    }
}

TEST(Replays, OfALargeSceneCheckNewNodesAndRandomNumbersInEveryTickAndAllElseInTheLast) {
    const ScratchFolder folder;
    const std::string path = folder.path("run");
    ASSERT_FALSE(run_horde(Slip::none, {.max_ticks = 25, .record = path}));
    EXPECT_EQ(run_horde(Slip::node, {.replay = path}).value().tick(), 20);
    EXPECT_EQ(run_horde(Slip::random, {.replay = path}).value().tick(), 20);
    EXPECT_EQ(run_horde(Slip::position, {.replay = path}).value().tick(), 25);
}

TEST(Replays, KeepWhetherTheGameCanQuitAndWhetherItIsTouchFirst) {
    const ScratchFolder folder;
    for (const bool can_quit : {false, true}) {
        for (const bool touch_first : {false, true}) {
            App{{.headless = true, .record = folder.path("run"), .can_quit = can_quit, .touch_first = touch_first}}
                .start();
            App app{
                {.headless = true, .replay = folder.path("run"), .can_quit = !can_quit, .touch_first = !touch_first}};
            EXPECT_EQ(app.director().can_quit(), can_quit);
            EXPECT_EQ(app.input().prefers_touch(), touch_first);
            EXPECT_FALSE(app.window().is_full_screen());
        }
    }
}

TEST(Replays, AreNotRecordedOverAndNameTheGameThatMadeThem) {
    const ScratchFolder folder;
    record_scatter(folder.path("run"));
    AppOptions options = replay_options(folder.path("run"));
    options.record = folder.path("./run");
    EXPECT_TRUE(throws([&] { App{options}.start<Scatter>(); }, "record to another file"));

    options.record = {};
    options.title = "Other";
    App app{options};
    app.start<Scene>();
    EXPECT_TRUE(throws([&] { app.run(); }, "and this is \"Other\""));
}

TEST(Replays, ACrashLeavesALogAndARecordingThatCrashesTheSameWay) {
    const ScratchFolder folder;
    const ScopedDataFolder data_home{folder.path()};
    const std::string path = folder.path("run");
    const auto bot = [](App& app) {
        if (app.ticks() == 17) app.input().press(Key::x);
    };
    const LogCapture log;
    EXPECT_EQ(run_with<Scatter>({"--headless", "--autoplay", "--record", path.c_str()}, {.title = "Bug", .bot = bot}),
              1);
    EXPECT_THAT(folder.read("puck/Bug/crash.log"), ::testing::HasSubstr("the game's own bug"));

    App app{{.headless = true, .replay = path}};
    app.start<Scatter>();
    EXPECT_TRUE(throws([&] { app.run(); }, "the game's own bug"));
    EXPECT_EQ(app.ticks(), 17);
}

TEST(RunGame, WritesTheLastFrameAndState) {
    const ScratchFolder folder;
    const std::string picture = folder.path("last.png");
    const std::string state = folder.path("last.json");
    EXPECT_EQ(run_with<Scatter>({"--headless", "--ticks", "010", "--seed", "18446744073709551615", "--stats",
                                 "--show-colliders", "--screenshot", picture.c_str(), "--dump", state.c_str()}),
              0);
    EXPECT_EQ(Image::from_file(picture).width(), 800);
    EXPECT_THAT(folder.read("last.json"), ::testing::HasSubstr("\"tick\": 10,"));
    EXPECT_THAT(folder.read("last.json"), ::testing::HasSubstr("\"scene\": \"Scatter\""));
}

TEST(RunGame, RefusesWrongFlagsAndFiles) {
    const ScopedVariable no_display{"SDL_VIDEO_DRIVER", "absent"};
    const LogCapture log;
    EXPECT_EQ(run_with<Scatter>({"--ticks", "-5"}), 2);
    EXPECT_EQ(run_with<Scatter>({"--autoplay"}), 2);
    EXPECT_EQ(run_with<Scatter>({"--headless", "--replay", "no such file"}), 1);
    EXPECT_THAT(log.lines().back(), ::testing::HasSubstr("no such file"));
    EXPECT_EQ(run_with<Scatter>({"--ticks", "1"}), 1);
    EXPECT_THAT(log.lines().back(), ::testing::HasSubstr("--headless"));
}

}  // namespace puck::testing
