// `puck info`, `render`, `view` and `check`, run as a user runs them.

#include "formats/document/document.hpp"
#include "platform/files.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/virtual_display.hpp"

#include <filesystem>

namespace puck::testing {

using ::testing::HasSubstr;

class Commands : public ::testing::Test {
protected:
    Commands() {
        std::filesystem::create_directory(root);
        for (const char* kind : {"sheet", "bitmap_font", "emitter", "caf", "replay", "tiled", "aseprite", "gif",
                                 "libgdx", "ldtk", "sks"}) {
            std::filesystem::copy(in_source("tests/data/" + std::string{kind}), path(kind));
        }
    }

    std::string path(const std::string& name) const { return root + "/" + name; }

    int puck(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), tool_program());
        Program program{arguments};
        const int status = program.wait();
        output = program.output();
        errors = program.errors();
        return status;
    }

    Image rendered(const std::string& name, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"render", path(name), "-o", path("out.png")});
        EXPECT_EQ(puck(flags), 0) << errors;
        return Image::from_file(path("out.png"));
    }

    ScratchFolder folder;
    std::string root = folder.path("我的 assets");
    std::string output;
    std::string errors;
};

TEST_F(Commands, InfoTellsEachKind) {
    const std::pair<const char*, const char*> cases[] = {
        {"tiled/project.json", "project"},  {"sheet/hero.png", "image"},       {"sheet/binary.plist", "sheet"},
        {"bitmap_font/binary.fnt", "font"}, {"emitter/sparks.sks", "emitter"}, {"replay/version_1.replay", "replay"},
        {"tiled/level.tmx", "map"},         {"tiled/ground.tsx", "tileset"},   {"tiled/crate.tx", "template"},
        {"caf/ima4.caf", "sound"}};
    for (const auto& [name, kind] : cases) {
        ASSERT_EQ(puck({"info", path(name), "--json"}), 0) << errors;
        EXPECT_EQ(formats::Document("output", output).root()["kind"].text(), kind);
    }
    EXPECT_EQ(puck({"info", path("sheet/aseprite.json")}), 0);
    EXPECT_THAT(output, HasSubstr("Aseprite JSON"));
}

TEST_F(Commands, DrawingsGifsAndAtlasesAreSheets) {
    ASSERT_EQ(puck({"info", path("aseprite/layers.aseprite"), "--json"}), 0) << errors;
    EXPECT_EQ(formats::Document("output", output).root()["frames"].number(), 2);
    EXPECT_EQ(rendered("aseprite/layers.aseprite", {"--frame", "1"}).pixel(1, 0), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(rendered("gif/disposals.gif", {"--frame", "2"}).pixel(0, 0), (Pixel{0, 0, 255, 255}));
    EXPECT_EQ(rendered("libgdx/old.atlas", {"--frame", "run"}).height(), 32);
    for (const char* kind : {"aseprite", "gif", "libgdx"}) {
        EXPECT_EQ(puck({"check", path(kind)}), 0) << output;
        EXPECT_THAT(output, HasSubstr(" 0 passed over"));
    }
}

TEST_F(Commands, InfoGivesASoundsFramesChannelsAndRate) {
    using namespace std::string_literals;
    platform::write_file(path("beep.wav"), "RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x40\x1F\0\0\0\x7D\0\0\4\0\x10\0"
                                           "data\x0C\0\0\0\0\0\0\x40\0\0\0\xC0\0\0\0\0"s);
    ASSERT_EQ(puck({"info", "--json", path("beep.wav")}), 0) << errors;
    const formats::Document json{"output", output};
    EXPECT_EQ(json.root()["frames"].number(), 3);
    EXPECT_EQ(json.root()["channels"].number(), 2);
    EXPECT_EQ(json.root()["rate"].number(), 8000);
}

TEST_F(Commands, InfoOnlyWarnsOfAMissingOrDamagedImage) {
    platform::write_file(path("sheet/hero.png"), "damaged");
    std::filesystem::remove(path("bitmap_font/tiny_1.png"));
    for (const char* name : {"sheet/hero.plist", "bitmap_font/text.fnt"}) {
        EXPECT_EQ(puck({"info", path(name), "--json"}), 0);
        EXPECT_EQ(formats::Document("output", output).root()["warnings"].members().size(), 1U);
        EXPECT_THAT(errors, HasSubstr("warning"));
    }
    platform::write_file(path("cut.json"), "{\"frames\": {\n\"a\": ");
    for (const char* name : {"cut.json", "sheet/hero.png", "nothing.png", "sheet"}) {
        EXPECT_EQ(puck({"info", path(name)}), 1);
        EXPECT_THAT(errors, HasSubstr(name));
        EXPECT_EQ(output, "");
    }
}

TEST_F(Commands, RenderDrawsASheetOrOneFrame) {
    Image page{4, 2, {255, 0, 0, 255}};
    page.set_pixel(3, 0, {0, 255, 0, 255});
    page.save_png(path("page.png"));
    platform::write_file(path("two.xml"), R"(<TextureAtlas imagePath="gone.png">
        <SubTexture name="plain" x="0" y="0" width="1" height="2"/>
        <SubTexture name="turned" x="1" y="0" width="3" height="2" rotated="true" frameX="-1" frameY="0"
                    frameWidth="5" frameHeight="3"/></TextureAtlas>)");
    const Image frame = rendered("two.xml", {"--frame", "turned", "--image", path("page.png")});
    EXPECT_EQ(frame.width(), 5);
    EXPECT_EQ(frame.pixel(1, 0), page.pixel(3, 0));
    const Image all = rendered("two.xml", {"--image", path("page.png")});
    EXPECT_EQ(std::ranges::count(all.pixels(), 255, &Pixel::a), 8);

    EXPECT_EQ(puck({"render", path("two.xml"), "-o", path("out.png")}), 1);
    EXPECT_THAT(errors, HasSubstr("gone.png"));
    EXPECT_EQ(puck({"render", path("two.xml"), "-o", path("out.png"), "--text", "a"}), 1);
    EXPECT_THAT(errors, HasSubstr("--text is for a font"));
}

TEST_F(Commands, RenderWritesWithAFontOfAnyEncoding) {
    const Image text = rendered("bitmap_font/text.fnt", {"--text", "AVA"});
    EXPECT_GT(std::ranges::count_if(text.pixels(), std::identity{}, &Pixel::a), 0);
    EXPECT_TRUE(rendered("bitmap_font/binary.fnt", {"--text", "AVA"}) == text);
    EXPECT_GT(rendered("bitmap_font/xml.fnt", {"--text", "AVAVA"}).width(), text.width());
}

TEST_F(Commands, RenderDrawsAnEmitterAtATime) {
    const Image half = rendered("emitter/fountain.plist", {"--at", "0.5"});
    EXPECT_TRUE(rendered("emitter/fountain.plist", {"--at", "500ms"}) == half);
    EXPECT_FALSE(rendered("emitter/fountain.plist", {"--at", "0.1s"}) == half);
    EXPECT_EQ(puck({"render", path("emitter/fountain.plist"), "-o", path("out.png"), "--at", "soon"}), 1);
}

TEST_F(Commands, CheckListsEachProblemWithItsFileAndLine) {
    platform::write_file(path("emitter/README.md"), "[Notes](<b>");
    EXPECT_EQ(puck({"check", path("emitter")}), 0) << output;
    EXPECT_THAT(errors, HasSubstr("[7/7]"));
    EXPECT_THAT(output, HasSubstr("6 files checked, 1 passed over, 0 problems"));
    EXPECT_THAT(output, HasSubstr("README.md: passed over"));

    std::filesystem::create_directories(path("emitter/A.xcassets/a.imageset"));
    platform::write_file(path("emitter/A.xcassets/a.imageset/Contents.json"), R"({"images": [{"filename": "a.png"}]})");
    platform::write_file(path("emitter/cut.json"), "{\"frames\": {\n\"a\": ]");
    platform::write_file(path("emitter/empty.wav"), "");
    platform::write_file(path("emitter/de.po"), "msgid \"a\"\nmsgstr b");
    platform::write_file(path("emitter/odd.glsl"), "vec4 shade(vec2 uv) {\n  return nothing;\n}");
    platform::write_file(path("emitter/lost.fnt"),
                         "info size=8\ncommon lineHeight=8 base=6\npage id=0 file=\"x.png\"\n"
                         "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n");
    EXPECT_EQ(puck({"check", path("emitter")}), 1);
    for (const char* part : {"Contents.json: line 1", "cut.json: line 2", "empty.wav", "lost.fnt: line 3",
                             "odd.glsl: line 2", "de.po: line 2", "6 problems"}) {
        EXPECT_THAT(output, HasSubstr(part));
    }
    EXPECT_EQ(puck({"check", path("nowhere")}), 1);
}

TEST_F(Commands, ViewShowsEachKindInAWindow) {
    const VirtualDisplay display;
    const ScopedDataFolder saves_folder{folder.path("saves")};
    const ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    platform::write_file(path("tiled/one.world"), R"({"maps": [{"fileName": "level.tmx", "x": 0, "y": 0}]})");
    for (const char* name : {"sheet/aseprite.json", "bitmap_font/text.fnt", "emitter/ring.plist", "tiled/level.tmx",
                             "aseprite/layers.aseprite", "ldtk/keep.ldtk", "tiled/one.world", "sks/physics.sks"}) {
        ASSERT_EQ(puck({"view", path(name), "--ticks", "10", "--screenshot", path("out.png")}), 0) << errors;
        const Image above_caption = Image::from_file(path("out.png")).cropped({0, 0, 960, 600});
        const std::span<const Pixel> pixels = above_caption.pixels();
        EXPECT_LT(std::ranges::count(pixels, pixels.front()), std::ssize(pixels)) << name;
    }
}

}  // namespace puck::testing
