#include "formats/file_kind.hpp"
#include "formats/world/file_pattern.hpp"
#include "formats/world/world.hpp"
#include "support/expect.hpp"
#include "support/ldtk_files.hpp"
#include "support/paths.hpp"

namespace puck::testing {
namespace {

using formats::read_map_or_level;
using formats::read_world;

TEST(Ldtk, FilesAreKnownByTheirContent) {
    const LdtkFiles files;
    EXPECT_EQ(formats::detect_file_kind(files.path("keep.ldtk")), formats::FileKind::world);
    EXPECT_EQ(formats::detect_file_kind(files.path("apart/room.ldtkl")), formats::FileKind::level);
    EXPECT_EQ(read_world(files.write("a.json", files.read("keep.ldtk"))).format, "LDtk 1.5.3");
}

TEST(Ldtk, LevelsLieAsEachLayoutSays) {
    const LdtkFiles files;
    const formats::WorldFile keep = read_world(files.path("keep.ldtk"));
    EXPECT_EQ(keep.level("Yard").position, Vec2(-28, 4));
    EXPECT_EQ(keep.level("cellar").depth, -1);
    EXPECT_EQ(keep.level("Moon/Core").position, Vec2(0, 24));
    EXPECT_EQ(keep.levels_of("").size(), 3U);
    EXPECT_EQ(keep.levels_of("Moon").size(), 2U);
    EXPECT_EQ(read_world(files.path("apart.ldtk")).level("").position, Vec2(32, 16));
    EXPECT_EQ(read_world(files.path("old.ldtk")).level("Second").position, Vec2(24, 0));
    files.edit("keep.ldtk", "\"Free\"", "\"WorldGrid\"");  // GridVania's first name
    EXPECT_EQ(read_world(files.path("keep.ldtk")).level("Yard").position, Vec2(-28, 4));
    EXPECT_TRUE(throws([&] { keep.level("Attic"); }, "it has Yard, Hall, Cellar, Crust, Core"));
    EXPECT_TRUE(throws([&] { keep.levels_of("Mars"); }, "it has Keep, Moon"));
}

TEST(Ldtk, EveryKindOfFieldIsAProperty) {
    const LdtkFiles files;
    const formats::tiled::Map yard = read_map_or_level(files.path("keep.ldtk"));
    EXPECT_EQ(yard.properties.text("music"), "wind");
    const Properties fields = yard.layers.back().objects.at(0).properties;
    EXPECT_EQ(fields.integer("life"), 3);
    EXPECT_EQ(fields.number("pace"), 1.5);
    EXPECT_TRUE(fields.flag("armed"));
    EXPECT_EQ(fields.text("says"), "Halt!\nWho goes?");
    EXPECT_EQ(fields.color("coat").to_pixel(), (Pixel{255, 128, 0, 255}));
    EXPECT_EQ(fields.text("rank"), "Captain");
    EXPECT_EQ(fields.custom_type("rank"), "Rank");
    EXPECT_EQ(fields.file("script"), files.path("scripts/guard.txt"));
    EXPECT_EQ(fields.integer("unset", 7), 7);
    EXPECT_EQ(fields.point("post"), Vec2(22, 16));
    EXPECT_EQ(fields.group("post").integer("column"), 2);
    EXPECT_THAT(fields.points("route"), ::testing::ElementsAre(Vec2{6, 16}, Vec2{14, 8}));
    EXPECT_EQ(fields.group("loot").text("2"), "coin");
    EXPECT_EQ(fields.group("badge").file("image"), files.path("tiles.png"));
    EXPECT_EQ(fields.group("badge").integer("width"), 4);
    EXPECT_EQ(fields.group("opens").text("iid"), "gate");
    EXPECT_EQ(fields.group("opens").text("level"), "Hall");
}

TEST(Ldtk, ALevelsOwnFileIsReadThroughItsProjectOrByItself) {
    const LdtkFiles files;
    for (const char* name : {"apart.ldtk", "apart/room.ldtkl"}) {
        const formats::tiled::Map room = read_map_or_level(files.path(name));
        EXPECT_EQ(room.layers.at(0).chunks.at(0).cells.at(1).tile(), 2U);
        EXPECT_TRUE(room.layers[0].stacked.empty());
        EXPECT_THAT(room.other_files, ::testing::Contains(files.path("apart/room.ldtkl")));
    }
    const std::string stray = files.write("lost/room.ldtkl", files.read("apart/room.ldtkl"));
    EXPECT_TRUE(throws([&] { read_map_or_level(stray); }, "lost.ldtk, was not found"));
}

TEST(Ldtk, AFaultIsGivenItsLineInTheWholeFile) {
    const LdtkFiles files;
    const std::string whole = files.read("keep.ldtk");
    const std::array<std::array<std::string, 3>, 7> faults{{
        {"2, 2, 1, 0]", "2, 2, 1]", "has 11 values, but its size calls for 12"},
        {"2, 2, 1, 0]", "2, 2, 3, 0]", "the value 3, which the layer does not define"},
        {"\"px\": [8, 16]", "\"px\": [8]", "must be two whole numbers"},
        {"\"__value\": 3", "\"__value\": \"many\"", "\"life\" is \"many\", but must be a number"},
        {"\"layerDefUid\": 5", "\"layerDefUid\": 55", "one of the project's layers"},
        {"\"pxWid\": 28", "\"pxWid\": 99999999", "past the limits"},
        {"1.5.3", "0.3.2", "open the project in LDtk and save it"},
    }};
    for (const auto& [right, wrong, cause] : faults) {
        const std::string path = files.write("bad.ldtk", replaced(whole, right, wrong));
        const auto line = std::count(whole.begin(), whole.begin() + static_cast<int>(whole.find(right)), '\n') + 1;
        EXPECT_TRUE(throws([&] { read_map_or_level(path); }, cause));
        EXPECT_TRUE(throws([&] { read_map_or_level(path); }, "bad.ldtk: line " + std::to_string(line) + ":"));
    }
}

TEST(Ldtk, AHugeLayerWithFewTilesHasFewCells) {
    const LdtkFiles files;
    files.edit("apart/room.ldtkl", R"("__cWid": 2, "__cHei": 1)", R"("__cWid": 8192, "__cHei": 4096)");
    const formats::tiled::Map room = read_map_or_level(files.path("apart.ldtk"));
    ASSERT_EQ(room.layers.at(0).chunks.size(), 2U);
    EXPECT_EQ(room.layers[0].chunks[1].cells.size(), 1U);
}

TEST(Ldtk, OneLevelsFaultDoesNotStopAnother) {
    const LdtkFiles files;
    files.edit("keep.ldtk", "2, 2, 1, 0]", "2]");
    EXPECT_EQ(read_map_or_level(files.path("keep.ldtk"), "Hall").name, "Hall");
}

TEST(TiledWorlds, ListOrMatchTheirMaps) {
    const std::string folder = in_source("tests/data/world/");
    const formats::WorldFile listed = read_world(folder + "listed.world");
    ASSERT_EQ(listed.levels.size(), 2U);
    EXPECT_EQ(listed.level("field_x0_y0#2").position, Vec2(16, -8));
    EXPECT_EQ(listed.levels[0].read({}).width, 2);

    const formats::WorldFile patterned = read_world(folder + "patterned.world");
    ASSERT_EQ(patterned.levels.size(), 2U);
    EXPECT_EQ(patterned.level("field_x-1_y2").position, Vec2(84, 16));
    EXPECT_EQ(patterned.level("field_x-1_y2").size, Vec2(16, 8));
}

TEST(TiledWorlds, PatternsAreRegularExpressions) {
    const std::array<std::array<std::string, 3>, 10> cases{{
        {R"re(ow-p0*(\\d+)-n0*(\\d+)-o0000\\.tmx)re", "ow-p0010-n0000-o0000.tmx", "10 0"},
        {R"re(.*(\\d+)_(\\d+))re", "a12_34.tmx", "2 34"},
        {R"re(.*?(\\d+)_(\\d+))re", "a12_34.tmx", "12 34"},
        {R"re(^(?:map|cave)_([-0-9]+)[^\\d-](?<y>-?[0-9]{2})\\.tm[xj]$)re", "cave_-3x-07.tmj", "-3 -07"},
        {R"re(^(\\d)(\\d))re", "a12", ""},
        {R"re((\\d)(\\d)$)re", "12a", ""},
        {R"re((\\d{1,2})(\\d{2,}))re", "12345", "12 345"},
        {R"re(\\w+\\s(\\D)(a|b|))re", "m_1 xc", "x "},
        {R"re(((a*)*)*b)re", std::string(200, 'a'), ""},
        {R"re(é(1)(2))re", "é12", "1 2"},
    }};
    for (const auto& [pattern, name, expected] : cases) {
        const formats::Document source{"a.world", "[\"" + pattern + "\"]"};
        const auto groups = formats::FilePattern{source.root().members().at(0)}.search(name);
        EXPECT_EQ(groups ? std::string{(*groups)[0]} + ' ' + std::string{(*groups)[1]} : "", expected) << pattern;
    }
}

TEST(TiledWorlds, RefuseMissingMapsAndPatternsThatCannotBeUsed) {
    const ScratchFolder folder;
    const auto read = [&](const std::string& members) { read_world(folder.write("a.world", "{\n" + members + "}")); };
    EXPECT_TRUE(throws([&] { read(R"("maps": [{"fileName": "b.tmx"}])"); }, "line 2: the map \"b.tmx\" was not found"));
    const std::pair<std::string, std::string> patterns[] = {{"(a", "a regular expression"},
                                                            {"(a)", "two groups"},
                                                            {"(a)(?=b)", "a regular expression"},
                                                            {"((){99}){99}", "limit"}};
    for (const auto& pattern : patterns) {
        EXPECT_TRUE(throws([&] { read(R"("patterns": [{"regexp": ")" + pattern.first + "\"}]"); }, pattern.second));
    }
}

}  // namespace
}  // namespace puck::testing
