// The `puck` command on LDtk's projects and Tiled's worlds.

#include "support/expect.hpp"
#include "support/ldtk_files.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <puck/formats/image.hpp>

namespace puck::testing {
namespace {

class LevelCommands : public ::testing::Test {
protected:
    int puck(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), tool_program());
        Program program{arguments};
        const int status = program.wait();
        said = program.output() + program.errors();
        return status;
    }

    Image rendered(const std::string& file, std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"render", file, "-o", out.path("out.png")});
        EXPECT_EQ(puck(flags), 0) << said;
        return Image::from_file(out.path("out.png"));
    }

    LdtkFiles files;
    ScratchFolder out;
    std::string keep = files.path("keep.ldtk");
    std::string said;
};

TEST_F(LevelCommands, RenderDrawsALevelsTilesAloneAtItsSize) {
    const Image yard = rendered(keep, {"--level", "Yard", "--no-objects"});
    ASSERT_EQ(Vec2(yard.width(), yard.height()), Vec2(28, 20));
    EXPECT_EQ(yard.pixel(0, 0), (Pixel{255, 255, 255, 255}));
    EXPECT_EQ(yard.pixel(22, 2), Pixel{});
    EXPECT_EQ(yard.pixel(17, 12), Pixel{});
    EXPECT_NEAR(yard.pixel(12, 12).a, 128, 1);
    EXPECT_EQ(rendered(keep, {"--level", "Hall", "--no-objects"}).pixel(4, 4), Pixel{});
    EXPECT_EQ(rendered(keep, {"--level", "Cellar", "--no-objects"}).pixel(23, 23), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(puck({"render", keep, "--level", "Attic", "-o", out.path("out.png")}), 1);
    EXPECT_THAT(said, ::testing::HasSubstr("it has Yard, Hall"));
}

TEST_F(LevelCommands, RenderDrawsAWholeWorldAsTheEditorShowsIt) {
    const Image world = rendered(keep, {});
    ASSERT_EQ(Vec2(world.width(), world.height()), Vec2(44, 24));
    EXPECT_EQ(world.pixel(22, 6), (Pixel{255, 255, 0, 255}));
    EXPECT_EQ(world.pixel(26, 22), (Pixel{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(rendered(in_source("tests/data/world/listed.world"), {}).width(), 32);
}

TEST_F(LevelCommands, InfoCheckAndPackReadEveryLevel) {
    EXPECT_EQ(puck({"info", keep}), 0);
    EXPECT_THAT(said, ::testing::HasSubstr("Yard, Hall, Cellar, Crust, Core"));
    EXPECT_EQ(puck({"check", files.path()}), 0) << said;
    EXPECT_EQ(puck({"pack", files.path(), out.path("packed")}), 0) << said;
    EXPECT_EQ(rendered(out.path("packed/apart/room.ldtkl"), {}).pixel(9, 4), (Pixel{0, 255, 0, 255}));

    files.edit("apart/room.ldtkl", "\"f\": 0", "\"f\": 7");
    EXPECT_EQ(puck({"check", files.path()}), 1);
    EXPECT_THAT(said, ::testing::HasSubstr("\"f\" is 7"));
}

TEST_F(LevelCommands, APackedWorldLooksTheSame) {
    const ScratchFolder own;
    Image{8, 8, {255, 0, 0, 255}}.save_png(own.path("red.png"));
    own.write("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="red.png"/></tileset>
        <layer><data encoding="csv">1</data></layer></map>)");
    own.write("one.world", R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]})");
    ASSERT_EQ(puck({"pack", own.path(), out.path("packed")}), 0) << said;
    EXPECT_EQ(rendered(out.path("packed/one.world"), {}), (Image{8, 8, {255, 0, 0, 255}}));
}

}  // namespace
}  // namespace puck::testing
