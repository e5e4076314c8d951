// `puck render` against Tiled's own tmxrasterizer.

#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <puck/core/rng.hpp>

#include <filesystem>
#include <string>

namespace puck::testing {
namespace {

/// Every pixel differs from its neighbours, so that any wrong flip or offset shows. Some are clear, and some magenta.
Image speckles(int width, int height, std::uint64_t seed) {
    Rng rng{seed};
    const auto level = [&] { return static_cast<std::uint8_t>(rng.integer(0, 255)); };
    Image image{width, height};
    for (Pixel& pixel : image.pixels()) {
        const int kind = rng.integer(0, 9);
        if (kind > 0) pixel = kind == 1 ? Pixel{255, 0, 255, 255} : Pixel{level(), level(), level(), 255};
    }
    return image;
}

/// Tiles 1 to 4 fit a cell of 16 by 12. Tiles 5 to 8 are larger, offset and keyed, and 9 and 13 are a collection.
constexpr const char* speckled_tilesets = R"(
<tileset firstgid="1" name="small" tilewidth="16" tileheight="12" margin="1" spacing="2">
 <image source="small.png" width="36" height="28"/></tileset>
<tileset firstgid="5" name="large" tilewidth="24" tileheight="30"><tileoffset x="-3" y="5"/>
 <image source="large.png" trans="ff00ff" width="48" height="60"/></tileset>
<tileset firstgid="9" name="loose" tilewidth="10" tileheight="20">
 <tile id="0"><image source="post.png" width="6" height="20"/></tile>
 <tile id="4"><image source="stone.png" width="10" height="8"/></tile></tileset>)";

class Render : public ::testing::Test {
protected:
    Render() {
        speckles(36, 28, 1).save_png(folder.path("small.png"));
        speckles(48, 60, 2).save_png(folder.path("large.png"));
        speckles(6, 20, 3).save_png(folder.path("post.png"));
        speckles(10, 8, 4).save_png(folder.path("stone.png"));
    }

    /// Random tiles, with random flags among `flags`.
    std::string cells(int count, std::uint32_t flags = 0xE000'0000) {
        std::string text;
        for (int index = 0; index < count; ++index) {
            const int tile = rng.integer(0, 10);
            const std::uint32_t turned = tile == 0 ? 0 : static_cast<std::uint32_t>(rng.integer(0, 15)) << 28 & flags;
            text += (index == 0 ? "" : ",") + std::to_string((tile == 10 ? 13 : tile) | turned);
        }
        return text;
    }

    std::string layer(const std::string& attributes = "", std::uint32_t flags = 0xE000'0000) {
        return R"(<layer name="tiles" width="7" height="6" )" + attributes + R"(><data encoding="csv">)" +
               cells(42, flags) + "</data></layer>";
    }

    std::string chunk(int x, int y) {
        return "<chunk x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) + R"(" width="5" height="3">)" +
               cells(15, 0xC000'0000) + "</chunk>";
    }

    std::string write_map(const std::string& attributes, const std::string& layers) const {
        return folder.write("map.tmx", R"(<map version="1.8" width="7" height="6" tilewidth="16" tileheight="12" )" +
                                           attributes + ">" + speckled_tilesets + layers + "</map>");
    }

    /// `allow` makes our picture what a fault of tmxrasterizer 1.8 would make of it.
    ::testing::AssertionResult matches_tiled(const std::string& map, bool with_objects = false,
                                             Image (*allow)(const Image&) = nullptr) const {
        const ScopedVariable platform{"QT_QPA_PLATFORM", "offscreen"};
        const std::string hidden = with_objects ? "nothing" : "things";
        Program theirs{{"tmxrasterizer", "--no-smoothing", "--hide-layer", hidden, map, folder.path("tiled.png")}};
        std::vector<std::string> command{tool_program(), "render", map, "-o", folder.path("puck.png")};
        if (!with_objects) command.emplace_back("--no-objects");
        Program ours{command};
        if (theirs.wait() != 0) return ::testing::AssertionFailure() << "tmxrasterizer: " << theirs.errors();
        if (ours.wait() != 0) return ::testing::AssertionFailure() << ours.errors();

        Image picture = Image::from_file(folder.path("puck.png"));
        if (allow != nullptr) picture = allow(picture);
        if (std::ranges::all_of(picture.pixels(), [](Pixel pixel) { return pixel.a == 0; })) {
            return ::testing::AssertionFailure() << "the picture is empty";
        }
        const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
        const std::string stem = in_build("golden_failures/" + name);
        const auto result = matches_picture(picture, folder.path("tiled.png"), stem, {.levels = 3, .share = 0.005});
        if (!result) Image::from_file(folder.path("tiled.png")).save_png(stem + ".tiled.png");
        return result;
    }

    ScratchFolder folder;
    Rng rng{5};
};

TEST_F(Render, OrthogonalMapsInEachOrder) {
    for (const std::string order : {"right-down", "right-up", "left-down", "left-up"}) {
        EXPECT_TRUE(matches_tiled(write_map(R"(orientation="orthogonal" renderorder=")" + order + '"', layer())))
            << order;
    }
}

TEST_F(Render, IsometricMaps) {
    EXPECT_TRUE(matches_tiled(write_map(R"(orientation="isometric")", layer())));
}

TEST_F(Render, StaggeredAndHexagonalMaps) {
    for (const std::string kind : {R"(orientation="staggered")", R"(orientation="hexagonal" hexsidelength="6")"}) {
        for (const std::string lines :
             {R"( staggeraxis="x" staggerindex="odd")", R"( staggeraxis="y" staggerindex="odd")",
              R"( staggeraxis="x" staggerindex="even")", R"( staggeraxis="y" staggerindex="even")"}) {
            EXPECT_TRUE(matches_tiled(write_map(kind + lines, layer("", 0xC000'0000)))) << kind << lines;
        }
    }
}

TEST_F(Render, HexagonsWithAnOddSide) {
    const auto cut_tips = [](const Image& ours) { return ours.cropped({0, 0, ours.width(), ours.height() - 1}); };
    const std::string kind = R"(orientation="hexagonal" hexsidelength="5" staggeraxis="y")";
    EXPECT_TRUE(matches_tiled(write_map(kind, layer("", 0xC000'0000)), false, cut_tips));
}

TEST_F(Render, TurnedHexagons) {
    EXPECT_TRUE(matches_tiled(
        write_map(R"(orientation="hexagonal" hexsidelength="6" staggeraxis="x")", layer("", 0xF000'0000))));
}

TEST_F(Render, InfiniteMaps) {
    for (const std::string kind :
         {R"(orientation="orthogonal")", R"(orientation="staggered" staggeraxis="y" staggerindex="even")",
          R"(orientation="hexagonal" hexsidelength="6" staggeraxis="x")"}) {
        const std::string layers = R"(<layer name="a" width="7" height="6"><data encoding="csv">)" + chunk(-18, -2) +
                                   chunk(3, 14) + "</data></layer>";
        EXPECT_TRUE(matches_tiled(write_map(kind + R"( infinite="1")", layers))) << kind;
    }
}

// tmxrasterizer 1.8 puts this canvas beside the tiles.
TEST_F(Render, AnInfiniteIsometricMapIsWhereverItsTilesAre) {
    const std::string data = cells(256, 0);
    const auto picture_with = [&](const std::string& place) {
        const std::string layers = R"(<layer name="a" width="7" height="6"><data encoding="csv"><chunk )" + place +
                                   R"( width="16" height="16">)" + data + "</chunk></data></layer>";
        const std::string map = write_map(R"(orientation="isometric" infinite="1")", layers);
        EXPECT_EQ(Program({tool_program(), "render", map, "-o", folder.path("far.png")}).wait(), 0);
        return Image::from_file(folder.path("far.png"));
    };
    const std::string finite =
        R"(<map orientation="isometric" width="16" height="16" tilewidth="16" tileheight="12">)" +
        std::string{speckled_tilesets} + R"(<layer width="16" height="16"><data encoding="csv">)" + data +
        "</data></layer></map>";
    ASSERT_TRUE(matches_tiled(folder.write("finite.tmx", finite)));
    EXPECT_EQ(picture_with(R"(x="-48" y="16")"), Image::from_file(folder.path("puck.png")));
}

// A flipped tile at exactly half a pixel is left out: either of its two nearest pixels is right.
TEST_F(Render, GroupsOffsetsTintsAndImageLayers) {
    const std::string layers =
        R"(<imagelayer name="sky" repeatx="1" repeaty="1" offsetx="3"><image source="small.png"/></imagelayer>
           <group name="group" offsetx="-5" offsety="-7" opacity="0.8" tintcolor="#ff8040" parallaxx="0.5">)" +
        layer(R"(offsetx="0.4" offsety="9.6" opacity="0.6" tintcolor="#80ffff")") + "</group>" +
        layer(R"(visible="0" offsetx="11")") +
        R"(<imagelayer name="sign" offsetx="9.5" offsety="4.5"><image source="large.png" trans="ff00ff"/></imagelayer>
           <objectgroup name="things"><object id="1" gid="5" x="20" y="50" width="24" height="30"/></objectgroup>)";
    EXPECT_TRUE(matches_tiled(write_map(R"(orientation="orthogonal")", layers)));
}

TEST_F(Render, TileObjects) {
    const std::string objects = R"(<objectgroup name="things">
        <object id="1" gid="5" x="30" y="50" width="24" height="30"/>
        <object id="2" gid="2147483654" x="34" y="44" width="48" height="30"/>
        <object id="3" gid="1073741833" x="10" y="12" width="6" height="20" rotation="90"/>
        <object id="4" gid="1" x="60" y="60" width="16" height="12" visible="0"/></objectgroup>)";
    EXPECT_TRUE(matches_tiled(write_map(R"(orientation="orthogonal")", objects), true));
    EXPECT_TRUE(matches_tiled(write_map(R"(orientation="isometric")", objects), true));
}

TEST_F(Render, AnImageThatHasGrownSinceItsTilesetWasSaved) {
    speckles(72, 28, 6).save_png(folder.path("small.png"));
    EXPECT_TRUE(matches_tiled(write_map(R"(orientation="orthogonal")", layer())));
}

TEST_F(Render, ImagesWithNamesThatAssetsWouldMisread) {
    speckles(16, 12, 7).save_png(folder.path("odd.png"));
    for (const std::string name : {"odd@2x.png", "odd", "odd.v2.dat"}) {
        speckles(32, 12, 8).save_png(folder.path(name));
        EXPECT_TRUE(matches_tiled(folder.write("odd.tmx", R"(
            <map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="12">
            <tileset firstgid="1" tilewidth="16" tileheight="12"><image source=")" +
                                                              name + R"("/></tileset>
            <layer width="1" height="1"><data encoding="csv">2</data></layer></map>)")))
            << name;
    }
}

TEST_F(Render, ACanvasLargerThanAnyTexture) {
    const std::string map = folder.write(
        "wide.tmx", R"(<map orientation="orthogonal" width="1100" height="1" tilewidth="16" tileheight="12">)" +
                        std::string{speckled_tilesets} + R"(<layer width="1100" height="1"><data encoding="csv">)" +
                        cells(1100) + "</data></layer></map>");
    EXPECT_TRUE(matches_tiled(map));
}

TEST_F(Render, JsonImageLayersRepeat) {
    const std::string map = folder.write("map.json", R"({"type": "map", "orientation": "orthogonal", "width": 4,
        "height": 1, "tilewidth": 10, "tileheight": 8, "tilesets": [], "layers": [{"type": "imagelayer", "name": "a",
        "opacity": 1, "visible": true, "repeatx": true, "image": "stone.png"}]})");
    ASSERT_EQ(Program({tool_program(), "render", map, "--no-objects", "-o", folder.path("all.png")}).wait(), 0);
    EXPECT_EQ(Image::from_file(folder.path("all.png")).cropped({30, 0, 10, 8}),
              Image::from_file(folder.path("stone.png")));
}

TEST_F(Render, ABrokenMapGivesFilePlaceAndCause) {
    const std::string map = write_map(R"(orientation="orthogonal")", layer());
    std::filesystem::remove(folder.path("large.png"));
    Program program{{tool_program(), "render", map, "-o", folder.path("out.png")}};
    EXPECT_EQ(program.wait(), 1);
    for (const char* part : {"map.tmx", "line 5", "large.png"}) {
        EXPECT_NE(program.errors().find(part), std::string::npos) << program.errors();
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path("out.png")));
    EXPECT_EQ(Program({tool_program(), "render", map}).wait(), 2);
}

}  // namespace
}  // namespace puck::testing
