// Preloading, releasing and reloading, in a running game.

#include "formats/image_codec.hpp"
#include "platform/files.hpp"
#include "support/game.hpp"
#include "support/golden.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_font.hpp"
#include "support/virtual_display.hpp"

#include <puck/assets/assets.hpp>
#include <puck/scene/director.hpp>
#include <puck/scene/label.hpp>
#include <puck/ui/controls.hpp>
#include <puck/ui/theme.hpp>

#include <filesystem>

namespace puck::testing {
namespace {

constexpr Pixel red_ink{255, 0, 0, 255};
constexpr Pixel green_ink{0, 255, 0, 255};

std::string plain_png(int side, Pixel ink) {
    return formats::encode_png(Image{side, side, ink});
}

/// Puts its progress in the game's state.
struct LoadingScreen : Scene {
    Preload preload = assets().preload({.textures = {"a", "b", "c"}});

    void on_update(Seconds /*dt*/) override { marker->set_position({preload.loaded(), marker->position().x}); }

    Ref<Node> marker = add();
};

}  // namespace

class GameFiles : public ::testing::Test {
protected:
    GameFiles() {
        for (const char* name : {"a.png", "b.png", "c.png"}) {
            folder.write(name, plain_png(4, red_ink));
        }
    }

    AppOptions options() const { return {.size = {200, 100}, .assets = folder.path()}; }

    /// As an editor saves it, a moment later, however coarse the file system's clock is.
    void save(std::string_view name, std::string_view bytes) {
        std::filesystem::last_write_time(folder.write(name, bytes),
                                         std::filesystem::file_time_type::clock::now() + std::chrono::seconds{++saves});
    }

    ScratchFolder folder;
    int saves = 0;
};

TEST_F(GameFiles, HeadlessPreloadsOneATickAndKeepsThemUntilAskedFor) {
    TestGame game{options()};
    const Ref<LoadingScreen> screen = game.app.start<LoadingScreen>();
    EXPECT_EQ(screen->preload.progress(), 0);
    const Texture early = game.app.assets().texture("c");
    game.ticks(2);
    EXPECT_EQ(screen->preload.loaded(), 2);
    game.ticks(1);
    EXPECT_TRUE(screen->preload.is_done());
    EXPECT_EQ(game.app.assets().texture("c"), early);

    game.app.director().present<Scene>();
    game.ticks(2);
    folder.write("a.png", "not read again");
    EXPECT_EQ(game.app.assets().texture("a").size().x, 4);
}

TEST_F(GameFiles, APreloadReportsItsFaults) {
    folder.write("b.png", "damaged");
    Preload outliving;
    {
        Assets assets{folder.path()};
        EXPECT_TRUE(throws([&] { assets.preload({.textures = {"a"}, .sounds = {"pew"}}); }, "no such sound"));
        const LogCapture log;
        const Preload preload = assets.preload({.textures = {"a", "b", "a"}});
        preload.wait();
        EXPECT_EQ(preload.loaded(), 3);
        EXPECT_EQ(log.lines().size(), 1U);
        EXPECT_THROW(assets.texture("b"), FileError);
        EXPECT_EQ(assets.release_unused(), 0U);
        outliving = assets.preload({.textures = {"c"}});
    }
    outliving.wait();
    EXPECT_FALSE(outliving.is_done());
}

TEST_F(GameFiles, AReplaySeesTheProgressThatTheWindowSaw) {
    const VirtualDisplay display;
    const ScopedDataFolder saves_folder{folder.path("saves")};
    const ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    AppOptions recording = options();
    recording.record = folder.path("run.replay");
    std::vector<int> seen;
    {
        App app{recording};
        const Ref<LoadingScreen> screen = app.start<LoadingScreen>();
        ASSERT_TRUE(eventually([&] {
            app.tick();
            seen.push_back(screen->preload.loaded());
            return screen->preload.is_done();
        }));
    }
    AppOptions replaying = TestGame::headless(options());
    replaying.replay = recording.record;
    App app{replaying};
    const Ref<LoadingScreen> screen = app.start<LoadingScreen>();
    for (const int loaded : seen) {
        app.tick();
        EXPECT_EQ(screen->preload.loaded(), loaded);
    }
}

TEST_F(GameFiles, WhatNothingHoldsGoesWhenASceneEnds) {
    struct Second : Scene {
        Second() { add<Sprite>("b"); }
    };
    TestGame game{options()};
    game.scene->add<Sprite>("a");
    game.scene->add<Sprite>("b");
    game.app.director().present<Second>();
    folder.write("a.png", plain_png(8, red_ink));
    folder.write("b.png", plain_png(8, red_ink));
    game.ticks(1);
    EXPECT_EQ(game.app.assets().texture("a").size().x, 8);
    EXPECT_EQ(game.app.assets().texture("b").size().x, 4);
}

TEST_F(GameFiles, AnImageReloadsButNotWhileItIsHalfWritten) {
    TestGame game{options()};
    const Ref<Sprite> sprite = game.scene->add<Sprite>("a");
    sprite->set_position({50, 50});
    EXPECT_EQ(game.app.reload_changed(), 0);

    const std::string green = plain_png(20, green_ink);
    const LogCapture log;
    for (const std::size_t written : {std::size_t{0}, green.size() / 2}) {
        save("a.png", green.substr(0, written));
        EXPECT_EQ(game.app.reload_changed() + game.app.reload_changed(), 0);
        EXPECT_EQ(pixel_at(game.app.screenshot(), {50, 50}), red_ink);
    }
    EXPECT_EQ(log.lines().size(), 2U);

    save("a.png", green);
    EXPECT_EQ(game.app.reload_changed(), 1);
    EXPECT_EQ(sprite->size(), (Vec2{20, 20}));
    EXPECT_EQ(pixel_at(game.app.screenshot(), {58, 58}), green_ink);
}

TEST_F(GameFiles, WatchingReloadsASheetsFramesByItself) {
    const auto sheet_with = [](const std::string& image) {
        return R"(<TextureAtlas imagePath=")" + image +
               R"("><SubTexture name="f" x="0" y="0" width="4" height="4"/></TextureAtlas>)";
    };
    folder.write("hero.xml", sheet_with("a.png"));
    folder.write("green.png", plain_png(4, green_ink));
    AppOptions watching = options();
    watching.watch = true;
    TestGame game{watching};
    game.scene->add<Sprite>("hero/f")->set_position({50, 50});
    const auto comes_to_show = [&](Pixel ink) {
        return eventually([&] {
            game.ticks(1);
            return pixel_at(game.app.screenshot(), {50, 50}) == ink;
        });
    };
    save("hero.xml", sheet_with("green.png"));
    EXPECT_TRUE(comes_to_show(green_ink));
    save("green.png", plain_png(4, red_ink));
    EXPECT_TRUE(comes_to_show(red_ink));
}

TEST_F(GameFiles, AShaderReloadsAndKeepsItsUniforms) {
    const auto source = [](const std::string& color) {
        return "uniform float level;\nvec4 shade(vec2 uv) { return vec4(" + color + ", 0.0, 1.0); }";
    };
    folder.write("paint.glsl", source("level, 0.0"));
    TestGame game{options()};
    Shader shader = game.app.assets().shader("paint");
    game.box({50, 50})->set_shader(shader);
    const auto shown = [&] {
        game.app.reload_changed();
        shader.set("level", 1);
        return pixel_at(game.app.screenshot(), {50, 50});
    };
    EXPECT_EQ(shown(), red_ink);
    const LogCapture log;
    save("paint.glsl", "uniform flo");
    EXPECT_EQ(shown(), red_ink);
    save("paint.glsl", source("0.0, level"));
    EXPECT_EQ(shown(), green_ink);
}

TEST_F(GameFiles, LabelsAndWidgetsTakeAFontThatIsReloaded) {
    save("title.ttf", platform::read_file(serif_font_file));
    TestGame game{options()};
    const auto add_label = [&](const Font& font) { return game.scene->add<Label>("little", LabelStyle{.font = font}); };
    const auto add_button = [&](const Font& font) {
        const auto button = game.scene->add<ui::Button>("a little illicit lilt");
        ui::set_theme(*button, {.font = font});
        return button;
    };
    const Ref<Label> bold = add_label(game.app.assets().font("title").with_style({FontWeight::bold}));
    game.app.assets().release_unused();
    const Ref<ui::Button> button = add_button(game.app.assets().font("title"));
    game.ticks(1);
    game.app.screenshot();
    const Vec2 old_size = bold->size();

    const LogCapture log;
    save("title.ttf", "half a file");
    EXPECT_EQ(game.app.reload_changed(), 0);
    EXPECT_EQ(bold->font().family(), "DejaVu Serif");

    save("title.ttf", platform::read_file(PUCK_FONT_FOLDER "/DejaVuSansMono.ttf"));
    EXPECT_EQ(game.app.reload_changed(), 1);
    const Font mono = Font::from_file(folder.path("title.ttf"));
    const Ref<ui::Button> new_button = add_button(mono);
    game.ticks(1);
    game.app.screenshot();
    EXPECT_EQ(bold->font().family(), "DejaVu Sans Mono");
    EXPECT_NE(bold->size(), old_size);
    EXPECT_EQ(bold->size(), add_label(mono.with_style({FontWeight::bold}))->size());
    EXPECT_EQ(button->size(), new_button->size());
}

/// Two pages of 4 by 4 pixels. "A" is all of the first, and "B" the top half of the second.
class BitmapLabels : public GameFiles {
protected:
    Ref<Label> write(std::string_view text, const std::string& common = "", const std::string& channel = "15") {
        folder.write("tiny.fnt", "info face=\"Tiny\" size=8\ncommon lineHeight=8 base=6 pages=2 " + common +
                                     "\npage id=0 file=\"a.png\"\npage id=1 file=\"b.png\"\n"
                                     "char id=65 x=0 y=0 width=4 height=4 xoffset=1 yoffset=2 xadvance=7 page=0 chnl=" +
                                     channel +
                                     "\nchar id=66 x=0 y=0 width=4 height=2 xoffset=0 yoffset=0 xadvance=5 page=1\n"
                                     "kerning first=65 second=66 amount=-1\n");
        game.scene->set_background(colors::black);
        const Ref<Label> label = game.scene->add<Label>(text);
        label->set_font(game.app.assets().font("tiny"));
        label->set_font_size(label->font().native_size());
        label->set_align(TextAlign::left);
        label->set_vertical_align(VerticalAlign::baseline);
        label->set_position({20, 40});
        return label;
    }

    /// The box around the pixels of exactly one colour.
    Rect box_of(Pixel ink) {
        const Image frame = game.app.screenshot();
        std::optional<Rect> box;
        for (int y = 20; y < 70; ++y) {
            for (int x = 10; x < 70; ++x) {
                const Rect cell = Rect::from_corner({x, y}, {1, 1});
                if (pixel_at(frame, cell.min) == ink) box = united(box.value_or(cell), cell);
            }
        }
        return box.value_or(Rect{});
    }

    TestGame game{options()};
};

TEST_F(BitmapLabels, PlacePagesAndKerningPixelForPixel) {
    folder.write("b.png", plain_png(4, green_ink));
    const Ref<Label> label = write("AB");
    EXPECT_EQ(label->font().family(), "Tiny");
    EXPECT_EQ(label->local_bounds().size(), (Vec2{11, 8}));
    EXPECT_EQ(box_of(red_ink), (Rect{{21, 40}, {25, 44}}));
    EXPECT_EQ(box_of(green_ink), (Rect{{26, 44}, {30, 46}}));

    label->set_font_size(24);
    EXPECT_EQ(box_of(red_ink), (Rect{{23, 40}, {35, 52}}));
    label->set_font_size(8);
    label->set_text("A");
    label->set_outline({.width = 2, .color = colors::blue});
    EXPECT_EQ(box_of({0, 0, 255, 255}), (Rect{{19, 38}, {27, 46}}));
}

TEST_F(BitmapLabels, TakeAPackedGlyphFromItsChannelAndTheLabelsColor) {
    Image page{4, 4, {255, 0, 0, 0}};
    page.set_pixel(3, 0, {0, 255, 0, 0});
    folder.write("a.png", formats::encode_png(page));
    write("A", "packed=1", "2")->set_color(colors::yellow);
    EXPECT_EQ(box_of({255, 255, 0, 255}), (Rect{{24, 43}, {25, 44}}));
}

TEST_F(BitmapLabels, TakeBlackAsClearOnAPageWithoutAlpha) {
    Image page{4, 4, {0, 0, 0, 255}};
    page.set_pixel(0, 3, {255, 255, 255, 255});
    folder.write("a.png", formats::encode_png(page));
    write("A");
    game.scene->set_background(colors::blue);
    EXPECT_EQ(box_of({255, 255, 255, 255}), (Rect{{21, 40}, {22, 41}}));
    EXPECT_EQ(box_of({0, 0, 0, 255}), Rect{});
}

TEST_F(BitmapLabels, ColorAPageThatHasOnlyAlpha) {
    Image page{4, 4};
    page.set_pixel(0, 3, {0, 0, 0, 255});
    folder.write("a.png", formats::encode_png(page));
    write("A", "redChnl=3 greenChnl=3 blueChnl=3")->set_color(colors::red);
    EXPECT_EQ(box_of(red_ink), (Rect{{21, 40}, {22, 41}}));
}

TEST_F(BitmapLabels, ShowAPageThatIsReloaded) {
    write("A");
    EXPECT_EQ(box_of(red_ink), (Rect{{21, 40}, {25, 44}}));
    save("a.png", plain_png(4, green_ink));
    EXPECT_EQ(game.app.reload_changed(), 1);
    EXPECT_EQ(box_of(green_ink), (Rect{{21, 40}, {25, 44}}));
}

TEST_F(BitmapLabels, NameAPageThatIsTooSmall) {
    folder.write("b.png", plain_png(2, red_ink));
    EXPECT_TRUE(throws([&] { write("A"); }, "tiny.fnt"));
}

}  // namespace puck::testing
