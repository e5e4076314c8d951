// Node::tune, Scene::on_reload, sounds that reload, and what a dump shows of a node.

#include "support/expect.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

#include <puck/puck.hpp>

namespace puck::testing {
namespace {

struct Listener : Scene {
    void on_update(Seconds) override { set_tag(tag() + tune("step", 1)); }
    void on_reload(std::string_view file) override { heard += std::string{file} + ';'; }

    std::string heard;
};

struct TunedGame {
    explicit TunedGame(const std::string& text) {
        folder.write("tuning.json", text);
        app.emplace(AppOptions{.assets = folder.path(), .headless = true, .record = folder.path("r")});
        scene = app->start<Listener>();
    }

    ScratchFolder folder;
    std::optional<App> app;
    Ref<Listener> scene;
};

TEST(Tuning, GivesTheFilesValueOrElseTheFallback) {
    const TunedGame game{
        "\xEF\xBB\xBF{\"speed\": 2.5,\r\n// a comment\r\n\"lives\": 7, \"god\": true, \"sky\": \"#FF800033\"}"};
    EXPECT_EQ(game.scene->tune("speed", 1.0f), 2.5f);
    EXPECT_EQ(game.scene->tune("lives", 3), 7);
    EXPECT_EQ(game.scene->tune("lives", 3.0), 7.0);
    EXPECT_TRUE(game.scene->tune("god", false));
    EXPECT_EQ(game.scene->tune("sky", colors::red).to_pixel(), (Pixel{255, 128, 0, 0x33}));
    EXPECT_EQ(game.scene->tune("other", 0.1f), 0.1f);
    EXPECT_EQ(game.scene->tune("other", 0.2f), 0.2f);
    EXPECT_EQ(TestGame{}.scene->tune("speed", 4), 4);
}

TEST(Tuning, ABadFileIsNamedWithItsLine) {
    const auto error_of = [](const std::string& text) -> std::string {
        try {
            TunedGame{text}.app->tick();
        } catch (const FileError& error) {
            return error.file().substr(error.file().rfind('/') + 1) + ": " + error.place() + ": " + error.cause();
        }
        return {};
    };
    EXPECT_EQ(error_of("{\n\"step\": 1.5}"), R"(tuning.json: line 2: "step" must be a whole number that fits an int)");
    EXPECT_THAT(error_of("{\n\n\"sky\": \"blue\"}"), ::testing::StartsWith(R"(tuning.json: line 3: "sky" is "blue")"));
    EXPECT_THAT(error_of("[1]"), ::testing::HasSubstr("must be an object"));
    EXPECT_THAT(error_of("{\"step\": "), ::testing::StartsWith("tuning.json: line 1"));
}

TEST(Tuning, AChangeTakesEffectUnlessItIsBadAndReplaysWhateverTheFileSaysLater) {
    TunedGame game{R"({"step": 10})"};
    const LogCapture log;
    for (const char* text : {R"({"step": 200})", R"({"step": true})", R"({"step": 30000 })"}) {
        game.app->tick();
        game.folder.write("tuning.json", text);
        game.app->reload_changed();
    }
    game.app->tick();
    EXPECT_EQ(game.scene->tag(), 10 + 200 + 200 + 30000);
    EXPECT_EQ(game.scene->heard, "tuning.json;tuning.json;");
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("the old version stays")));
    game.app.reset();

    App replay{{.assets = game.folder.path(), .headless = true, .replay = game.folder.path("r")}};
    const Ref<Listener> again = replay.start<Listener>();
    replay.run();
    EXPECT_EQ(again->tag(), 30410);
    EXPECT_EQ(again->heard, "tuning.json;tuning.json;");
}

TEST(Reloads, EverySceneHearsOfAnImageAndOfADataFileThatWasLetGo) {
    TunedGame game{"{}"};
    game.folder.write("levels/1.json", "[1]");
    Image{2, 2}.save_png(game.folder.path("dot.png"));
    game.scene->add<Sprite>("dot");
    EXPECT_EQ(game.app->assets().json("levels/1").size(), 1u);
    game.app->assets().release_unused();
    game.app->director().push<Listener>();
    game.app->tick();

    game.folder.write("levels/1.json", "[1, 2]");
    Image{30, 20}.save_png(game.folder.path("dot.png"));
    EXPECT_EQ(game.app->reload_changed(), 2);
    EXPECT_EQ(game.scene->heard, "dot.png;levels/1.json;");
    EXPECT_EQ(game.app->director().scene().as<Listener>()->heard, game.scene->heard);
    EXPECT_EQ(game.app->assets().json("levels/1").size(), 2u);
}

/// A mono WAV file of 48,000 frames a second, all of one sample.
std::string level_wav(std::uint32_t frames, std::uint32_t sample) {
    const auto bytes_of = [](std::uint32_t number, int count) {
        std::string bytes;
        for (int index = 0; index < count; ++index) {
            bytes += static_cast<char>(number >> 8 * index);
        }
        return bytes;
    };
    std::string file = "RIFF" + bytes_of(36 + 2 * frames, 4) + "WAVEfmt " + bytes_of(16, 4) + bytes_of(0x10001, 4) +
                       bytes_of(48'000, 4) + bytes_of(96'000, 4) + bytes_of(0x100002, 4) + "data" +
                       bytes_of(2 * frames, 4);
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        file += bytes_of(sample, 2);
    }
    return file;
}

TEST(Reloads, ASoundChangesInItsHandlesAndItsVoices) {
    for (const bool is_streamed : {false, true}) {
        TunedGame game{"{}"};
        game.folder.write("hum.wav", level_wav(48'000, 2000));
        const Sound hum = is_streamed ? game.app->assets().music("hum") : game.app->assets().sound("hum");
        game.app->capture_sound();
        const Voice voice = game.scene->play_sound(hum, {.loop = true});
        game.app->advance(500ms);
        const float before = game.app->take_sound().back();

        game.folder.write("hum.wav", level_wav(9600, 6000));
        game.app->reload_changed();
        game.app->advance(500ms);
        EXPECT_EQ(hum.duration(), Seconds{0.2});
        EXPECT_TRUE(voice.is_playing());
        EXPECT_NEAR(game.app->take_sound().back() / before, 3, 0.01);
        EXPECT_EQ(game.scene->heard, "hum.wav;");
    }
}

TEST(Reloads, ASoundThatHasChangedPlaysOnThroughAnotherFilesReload) {
    const auto heard = [](bool reloads_more) {
        TunedGame game{"{}"};
        game.folder.write("hum.wav", level_wav(48'000, 2000));
        game.app->capture_sound();
        game.scene->play_sound("hum", {.pitch = 1.37f});
        game.folder.write("hum.wav", level_wav(9600, 6000));
        game.app->reload_changed();
        game.app->advance(100ms);
        if (reloads_more) game.folder.write("tuning.json", R"({"step": 2})");
        game.app->reload_changed();
        game.app->advance(100ms);
        return game.app->take_sound();
    };
    EXPECT_TRUE(heard(true) == heard(false));
}

TEST(Dump, ShowsWhatTheInspectorDoes) {
    struct Crate : Sprite {
        Crate() : Sprite{"crates/red"} {}

        void on_inspect(Inspection& show) override {
            show("coins", coins)("heading", 90_deg)("wait", 250ms)("way", Direction::left)("owner",
                                                                                           parent())("note", "a \"b\"");
        }

        std::uint8_t coins = 4;
    };
    TunedGame game{"{}"};
    game.folder.write("crates/keep", "");
    Image{30, 20}.save_png(game.folder.path("crates/red.png"));
    game.folder.write("hum.wav", level_wav(48'000, 2000));
    const Ref<Crate> crate = game.scene->add<Crate>();
    crate->set_anchor({0, 0});
    crate->set_position({5, 5});
    crate->set_body({.shape = Shape::circle(7), .category = Category{3} | Category{5}, .friction = 0.5f});
    crate->on_contact(Category{9}, [](Node&) {});
    crate->play_sound("hum", {.volume = 0.25f});

    const JsonValue node = JsonValue::from_text(game.app->dump())["nodes"][0];
    EXPECT_EQ(node["texture"].text(), "crates/red");
    EXPECT_EQ(node["size"][0].number(), 30);
    EXPECT_EQ(node["anchor"][1].number(), 0);
    EXPECT_EQ(node["bounds"]["max"][1].number(), 25);
    EXPECT_EQ(node["collider"]["radius"].number(), 7);
    EXPECT_EQ(node["collider"]["category"][1].integer(), 5);
    EXPECT_EQ(node["body"]["friction"].number(), 0.5);
    EXPECT_EQ(node["handlers"][0]["with"][0].integer(), 9);
    EXPECT_EQ(node["sounds"][0]["sound"].text(), "hum");
    EXPECT_EQ(node["sounds"][0]["volume"].number(), 0.25);
    EXPECT_EQ(node["members"]["coins"].integer(), 4);
    EXPECT_EQ(node["members"]["heading"].number(), 90);
    EXPECT_EQ(node["members"]["wait"].number(), 0.25);
    EXPECT_EQ(node["members"]["owner"].integer(), 1);
    EXPECT_EQ(node["members"]["note"].text(), "a \"b\"");
}

}  // namespace
}  // namespace puck::testing
