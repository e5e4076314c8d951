// An App in a real window, and what a desktop does to one.

#include "support/expect.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/virtual_display.hpp"

#include <puck/puck.hpp>

#include <SDL3/SDL.h>

namespace puck::testing {
namespace {

/// Always under effects, and in a transition for half of the time.
struct Carousel : Scene {
    Carousel() {
        add<ScreenEffect>(effect::bloom(4));
        const auto blurred = add<EffectNode>(effect::blur(3));
        blurred->set_position(size() / 2);
        blurred->add<Sprite>(Color::from_hsv(rng().uniform(0, 1), 1, 1), Vec2{30, 30})->set_velocity({40, 0});
        const auto kept = add<EffectNode>(effect::blur(1));
        kept->set_cached(true);
        kept->add<Label>("Hi")->set_position({30, 30});
        after(100ms, [this] { director().present_with<Carousel>(transition::flip(Direction::left, 100ms)); });
    }
};

/// Runs a tick a frame.
[[nodiscard]] bool play_until(App& app, const std::function<bool()>& condition) {
    return eventually([&] {
        app.frame(app.director().tick_duration());
        return condition();
    });
}

struct DesktopSession {
    AppOptions options() const {
        return {.title = "Shown", .size = {128, 96}, .seed = 5, .pause_on_lost_focus = false, .record = tape};
    }

    /// The recording, at its end.
    std::unique_ptr<App> replayed() const {
        auto app =
            std::make_unique<App>(AppOptions{.title = "Shown", .size = {128, 96}, .headless = true, .replay = tape});
        app->start<Carousel>();
        app->run();
        return app;
    }

    ScratchFolder folder;
    std::string tape = folder.path("r");
    ScopedDataFolder data_home{folder.path()};
    ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    VirtualDisplay display;
};

}  // namespace

TEST(InAWindow, ResizingAndHidingChangeNeitherTheGameNorItsPicture) {
    const DesktopSession desktop;
    auto app = std::make_unique<App>(desktop.options());
    app->start<Carousel>();
    const std::string id = desktop.display.find_window("Shown");
    for (const Vec2 size : {Vec2{1, 1}, Vec2{300, 1}, Vec2{1, 300}, Vec2{333, 211}, Vec2{1, 1}, Vec2{128, 96}}) {
        const auto width = static_cast<int>(size.x);
        const auto height = static_cast<int>(size.y);
        ASSERT_TRUE(play_until(*app, [&] { return app->director().is_changing(); }));
        desktop.display.xdotool({"windowsize", id, std::to_string(width), std::to_string(height)});
        ASSERT_TRUE(play_until(*app, [&] {
            const Image frame = app->screenshot();
            return frame.width() == width && frame.height() == height && !app->director().is_changing();
        }));
    }
    for (const char* command : {"windowunmap", "windowmap"}) {
        desktop.display.xdotool({command, id});
        const std::int64_t until = app->ticks() + 15;
        ASSERT_TRUE(play_until(*app, [&] { return app->ticks() >= until; }));
    }
    ASSERT_TRUE(play_until(*app, [&] { return !app->director().is_changing(); }));
    app->tick();
    const std::uint64_t hash = app->state_hash();
    app->screenshot().save_png(desktop.folder.path("shown.png"));
    const std::int64_t ticks = app->ticks();
    app.reset();

    EXPECT_EQ(desktop.replayed()->state_hash(), hash);
    App undisturbed{{.size = {128, 96}, .headless = true, .seed = 5, .max_ticks = ticks}};
    undisturbed.start<Carousel>();
    undisturbed.run();
    EXPECT_EQ(undisturbed.state_hash(), hash);
    EXPECT_TRUE(matches_picture(undisturbed.screenshot(), desktop.folder.path("shown.png"), in_build("undisturbed")));
}

TEST(InAWindow, ASceneSetsTheTitle) {
    const DesktopSession desktop;
    App app{desktop.options()};
    const Ref<Scene> scene = app.start<Scene>();
    const std::string id = desktop.display.find_window("Shown");
    EXPECT_EQ(scene->window().title(), "Shown");
    scene->window().set_title("Level 2: \"$HOME\" 忍者");
    app.tick();
    EXPECT_TRUE(
        eventually([&] { return desktop.display.xdotool({"getwindowname", id}) == scene->window().title(); }, 10s))
        << desktop.display.xdotool({"getwindowname", id});
    EXPECT_THAT(app.store().path(), ::testing::EndsWith("Shown/save.json"));
}

TEST(InAWindow, ASceneHidesTheCursorOnlyWhileItRuns) {
    const DesktopSession desktop;
    App app{desktop.options()};
    const auto shows_cursor = [&] {
        app.tick();
        app.frame(0s);
        return SDL_CursorVisible();
    };
    app.start<Scene>()->set_hides_cursor(true);
    EXPECT_FALSE(shows_cursor());
    app.director().push<Scene>();
    EXPECT_TRUE(shows_cursor());
    app.director().pop();
    EXPECT_FALSE(shows_cursor());
    app.director().present<Scene>();
    EXPECT_TRUE(shows_cursor());
}

TEST(InAWindow, ARetitledGameKeepsItsSaves) {
    const DesktopSession desktop;
    App{{.title = "Shown"}}.store().set("best", 80);
    App retitled{{.title = "Montré", .save_folder = "Shown"}};
    EXPECT_EQ(retitled.store().get("best", 0), 80);
}

TEST(InAWindow, AGameWhoseLastSaveFailsDoesNotReportSuccess) {
    struct Unsaved : Scene {
        void on_stop() override { store().set("best", 80); }
    };
    const DesktopSession desktop;
    desktop.folder.write("puck/Shown", "a file where the folder should be");
    const LogCapture log;
    const std::array arguments{"game", "--ticks", "1"};
    EXPECT_EQ(run_game<Unsaved>(3, arguments.data(), {.title = "Shown"}), 1);
    EXPECT_THAT(log.lines(), ::testing::Contains(::testing::HasSubstr("The game was not saved")));
}

TEST(InAWindow, ABotPlaysWithACopyOfTheSave) {
    struct Beater : Scene {
        Beater() {
            add<Node>()->set_tag(store().get("best", 0));
            store().set("best", 700);
            store().save();
        }
    };
    const DesktopSession desktop;
    {
        App players{desktop.options()};
        players.store().set("best", 80);
    }
    const std::string save = desktop.folder.read("puck/Shown/save.json");
    {
        AppOptions options = desktop.options();
        options.bot = [](App& /*app*/) {};
        options.autoplay = true;
        options.max_ticks = 3;
        App app{options};
        EXPECT_TRUE(app.start<Beater>()->find_by_tag(80));
        app.run();
        EXPECT_EQ(app.store().get("best", 0), 700);
    }
    EXPECT_EQ(desktop.folder.read("puck/Shown/save.json"), save);

    App replay{{.title = "Shown", .size = {128, 96}, .headless = true, .replay = desktop.tape}};
    EXPECT_TRUE(replay.start<Beater>()->find_by_tag(80));
    replay.run();
    EXPECT_EQ(replay.ticks(), 3);
}

}  // namespace puck::testing
