#include <puck/assets/assets.hpp>

#include "assets/access.hpp"
#include "assets/loaders.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_data.hpp"
#include "support/drawings.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

/// Each pixel's red and green are its own place.
Image numbered(int width, int height) {
    Image image{width, height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            image.set_pixel(x, y, {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 0, 255});
        }
    }
    return image;
}

constexpr const char* packed_sheet = R"({"meta": {"image": "stale.png"}, "frames": {
  "run10.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
  "run2.png": {"frame": {"x": 2, "y": 0, "w": 3, "h": 3}, "pivot": {"x": 0.25, "y": 1}},
  "air/Jump.png": {"frame": {"x": 8, "y": 1, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
                   "spriteSourceSize": {"x": 1, "y": 3, "w": 4, "h": 2}, "sourceSize": {"w": 10, "h": 6}}}})";

std::string tagged_sheet(const std::string& tags) {
    return R"({"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100},
                          {"filename": "b", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 200},
                          {"filename": "c", "frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 300}],
               "meta": {"app": "https://www.aseprite.org/", "frameTags": [)" +
           tags + "]}}";
}

}  // namespace

class Sheets : public ::testing::Test {
protected:
    Sheets() {
        folder.write("art/hero.json", packed_sheet);
        write_picture("art/hero.png", 16, 8);
    }

    void write_picture(std::string_view name, int width, int height) const {
        folder.write(name, formats::encode_png(numbered(width, height)));
    }

    ScratchFolder folder;
    Assets assets{folder.path()};
};

TEST_F(Sheets, ARotatedAndTrimmedFrameIsItsOriginal) {
    const Texture jump = assets.sheet("art/hero").frame("air/Jump.png");
    EXPECT_EQ(jump.size(), (Vec2{10, 6}));
    EXPECT_EQ(jump.content(), (Rect{{1, 1}, {5, 3}}));
    const Image image = jump.image();
    EXPECT_EQ(image.pixel(1, 3), (Pixel{9, 1, 0, 255}));
    EXPECT_EQ(image.pixel(4, 4), (Pixel{8, 4, 0, 255}));
    EXPECT_EQ(image.pixel(0, 3).a, 0);
}

TEST_F(Sheets, FramesAreTexturesByName) {
    const SpriteSheet sheet = assets.sheet("art/hero");
    EXPECT_EQ(assets.texture("art/hero/run2"), sheet.frame(1));
    EXPECT_EQ(assets.texture("ART\\hero.json\\air\\jump"), sheet.frame(2));
    EXPECT_EQ(sheet.frames("run"), sheet.frames(1, 0));
    EXPECT_EQ(sheet.anchor("run2"), (Vec2{0.25, 0}));
    EXPECT_TRUE(assets.has("art/hero/run10"));
    EXPECT_FALSE(assets.has("art/hero/run11"));
    EXPECT_TRUE(throws([&] { assets.texture("art/hero/rn2"); }, "the nearest match is \"run2.png\""));
    EXPECT_TRUE(throws([&] { sheet.frame(3); }, "no frame 3"));
    EXPECT_TRUE(throws([] { SpriteSheet{}.frame("a"); }, "it has none"));

    folder.write("levels.json", "{}");
    EXPECT_TRUE(throws([&] { assets.texture("levels/one"); }, "no such image"));
}

TEST_F(Sheets, TheCallerCanNameTheImage) {
    folder.write("bare.json", packed_sheet);
    EXPECT_TRUE(throws([&] { assets.sheet("bare"); }, "line 1: the image \"stale.png\" was not found"));
    EXPECT_EQ(assets.sheet("bare", "art/hero").frame("run2").image().pixel(0, 0).r, 2);
    write_picture("small.png", 8, 8);
    EXPECT_TRUE(throws([&] { assets.sheet("bare", "small"); }, "line 4: frame \"air/Jump.png\""));
}

TEST_F(Sheets, ADenserSheetKeepsTheSizeInPoints) {
    folder.write("art/hero@2x.json", R"({"frames": {"run2.png": {"frame": {"x": 20, "y": 4, "w": 6, "h": 6}}}})");
    write_picture("art/hero@2x.png", 32, 16);
    const Texture frame = assets.texture("art/hero/run2");
    EXPECT_EQ(frame.size(), (Vec2{3, 3}));
    const detail::TextureData& data = *detail::TextureAccess::data(frame);
    EXPECT_EQ(data.pixels(data.bounds(), data.density_for(2)), numbered(32, 16).cropped({20, 4, 6, 6}));
}

TEST_F(Sheets, ADenserSheetMayNameItsImageWithoutTheSuffix) {
    write_picture("art/hero-hd.png", 32, 16);
    folder.write("art/hero-hd.plist", R"(<plist><dict>
        <key>frames</key><dict><key>a</key><dict><key>frame</key><string>{{20,10},{4,4}}</string></dict></dict>
        <key>metadata</key><dict><key>textureFileName</key><string>hero.png</string></dict></dict></plist>)");
    EXPECT_EQ(assets.texture("art/hero-hd/a").image().pixel(0, 0), (Pixel{20, 10, 0, 255}));
}

TEST_F(Sheets, TagsAreAnimations) {
    write_picture("bat.png", 3, 1);
    folder.write("bat.json", tagged_sheet(R"({"name": "Fly", "from": 0, "to": 2, "direction": "pingpong"},
                                             {"name": "hurt", "from": 1, "to": 2, "repeat": "2"})"));
    const SpriteSheet sheet = assets.sheet("bat");
    EXPECT_EQ(sheet.animation_names(), (std::vector<std::string>{"Fly", "hurt"}));
    EXPECT_TRUE(sheet.loops("fly"));
    EXPECT_EQ(sheet.animation("fly").frame(3).texture, sheet.frame("b"));
    EXPECT_NEAR(sheet.animation("fly").duration().count(), 0.8, 1e-6);
    EXPECT_FALSE(sheet.loops("hurt"));
    EXPECT_EQ(sheet.animation("hurt").frame_count(), 4);
    EXPECT_TRUE(throws([&] { sheet.animation("hart"); }, "\"hurt\""));
}

TEST_F(Sheets, APolygonLeavesOutItsNeighbours) {
    folder.write("art/hero.json", R"({"frames": {"half": {"frame": {"x": 4, "y": 0, "w": 8, "h": 8},
        "vertices": [[0, 0], [8, 0], [0, 8]], "verticesUV": [[4, 0], [12, 0], [4, 8]], "triangles": [[0, 1, 2]]}}})");
    const Image half = assets.texture("art/hero/half").image();
    EXPECT_EQ(half.pixel(1, 2), (Pixel{5, 2, 0, 255}));
    EXPECT_EQ(half.pixel(6, 6).a, 0);
}

TEST_F(Sheets, HugeClaimsAreRefused) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 60000, "h": 60000})", "it claims"},
        {R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 4000, "h": 4000})", "it claims"},
        {R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 2000, "y": 2000})", "it claims"},
        {R"("frame": {"x": 0, "y": 0, "w": 60000, "h": 60000}, "vertices": [[0, 0]], "verticesUV": [[0, 0]],
            "triangles": [[0, 0, 0]])",
         "limit of 33554432"}};
    for (const auto& [fields, cause] : cases) {
        folder.write("art/hero.json", std::string{R"({"frames": {"huge": {)"} + fields + "}}}");
        EXPECT_TRUE(throws([&] { assets.sheet("art/hero"); }, cause));
    }
}

TEST_F(Sheets, AGridIsCutByCountOrBySize) {
    const Texture picture{numbered(16, 11)};
    const SpriteSheet by_count{picture, {.columns = 3, .rows = 2, .margin = 1, .spacing = 1}};
    const SpriteSheet by_size{picture, {.frame_width = 4, .frame_height = 4, .margin = 1, .spacing = 1}};
    for (const SpriteSheet& sheet : {by_count, by_size}) {
        ASSERT_EQ(sheet.frame_count(), 6);
        EXPECT_EQ(sheet.frame(5).image(), picture.image().cropped({11, 6, 4, 4}));
    }
    assets.add_sheet("tiles", by_size);
    EXPECT_EQ(assets.texture("tiles/4"), by_size.frame(4));
    EXPECT_EQ((SpriteSheet{picture, {.columns = 4}}).frame(0).size(), (Vec2{4, 11}));
    EXPECT_TRUE(throws([&] { SpriteSheet{picture, {.columns = 5, .frame_width = 4}}; }, "does not fit"));
    EXPECT_TRUE(throws([&] { SpriteSheet{picture, {.rows = 12}}; }, "does not fit"));
}

TEST_F(Sheets, AFrameInUseKeepsItsSheet) {
    Texture frame = assets.texture("art/hero/run2");
    EXPECT_EQ(assets.release_unused(), 0U);
    EXPECT_EQ(assets.texture("art/hero/run2"), frame);
    frame = {};
    EXPECT_EQ(assets.release_unused(), 1U);
}

TEST_F(Sheets, ALibGdxRegionIsStoredAnticlockwise) {
    const std::pair<const char*, Pixel> top_lefts[] = {
        {"true", {8, 4, 0, 255}}, {"180", {11, 2, 0, 255}}, {"270", {9, 1, 0, 255}}, {"false", {8, 1, 0, 255}}};
    for (const auto& [turn, corner] : top_lefts) {
        folder.write("art/pack.atlas", std::string{"hero.png\nsize:16,8\nbat\nbounds:8,1,4,2\nrotate:"} + turn);
        const Image image = Assets{folder.path()}.texture("art/pack/bat").image();
        EXPECT_EQ(image.width(), 4);
        EXPECT_EQ(image.pixel(0, 0), corner) << turn;
    }
}

TEST_F(Sheets, APixiPackHasTheFramesOfItsRelations) {
    folder.write("art/more.json", R"({"frames": {"far": {"frame": {"x": 20, "y": 0, "w": 1, "h": 1}}},
        "animations": {"go": ["run2.png", "far"]}, "meta": {"related_multi_packs": ["more.json", "hero.json"]}})");
    write_picture("art/more.png", 32, 1);
    const Animation go = assets.sheet("art/more").animation("go");
    EXPECT_EQ(go.frame(0).texture.image().pixel(0, 0).r, 2);
    EXPECT_EQ(go.frame(1).texture.image().pixel(0, 0).r, 20);
    write_picture("art/hero.png", 8, 8);
    EXPECT_TRUE(throws([&] { Assets{folder.path()}.sheet("art/more"); }, "hero.json: line 4: frame"));
}

TEST_F(Sheets, ACocosListTakesFramesFromItsSheetsOrItsNeighbours) {
    const auto list = [](const std::string& properties) {
        return R"(<plist><dict><key>animations</key><dict><key>go</key><dict>
            <key>delayPerUnit</key><real>0.25</real><key>loops</key><integer>2</integer><key>frames</key><array>
            <dict><key>spriteframe</key><string>run2.png</string><key>delayUnits</key><real>2</real></dict>
            <dict><key>spriteframe</key><string>loose.png</string></dict></array></dict></dict>)" +
               properties + "</dict></plist>";
    };
    folder.write("art/moves.plist", list(""));
    folder.write("lists/moves.plist", list("<key>properties</key><dict><key>spritesheets</key>"
                                           "<array><string>art/hero.json</string></array></dict>"));
    write_picture("art/loose.png", 5, 5);
    write_picture("lists/loose.png", 5, 5);
    for (const char* name : {"art/moves", "lists/moves"}) {
        const Animation go = assets.sheet(name).animation("go");
        ASSERT_EQ(go.frame_count(), 4);
        EXPECT_EQ(go.frame(2).duration, 500ms);
        EXPECT_EQ(go.frame(2).texture.image(), numbered(16, 8).cropped({2, 0, 3, 3}));
        EXPECT_EQ(go.frame(3).texture.size(), (Vec2{5, 5}));
        EXPECT_EQ(assets.sheet(name).anchor("run2"), (Vec2{0.25, 0}));
    }
}

TEST_F(Sheets, AnAsepriteFileIsASheetAndATexture) {
    const Image picture = numbered(8, 8);
    const std::string pixels = ase::colors({picture.pixels().begin(), picture.pixels().end()});
    folder.write(
        "bat.aseprite",
        ase::file({.width = 8, .height = 8},
                  {{ase::layer({.name = "Wings"}), ase::note("layer"), ase::tags({{"rest", 0, 0}, {"fly", 0, 2, 2}}),
                    ase::note("first"), ase::note("second"),
                    ase::slice("body", 3, {{1, 2, 1, 4, 6, 1, 2, 2, 3, 1, 6}, {2, 6, 1, 4, 6, 1, 2, 2, 3, 1, 6}}),
                    ase::note("slice"), ase::cel({.width = 8, .height = 8}, pixels)},
                   {ase::cel({.width = 8, .height = 8}, pixels), ase::note("flap")},
                   {ase::linked_cel({}, 0)}}));
    EXPECT_EQ(assets.texture("bat").image(), picture);
    const SpriteSheet sheet = assets.sheet("bat");
    EXPECT_EQ(assets.texture("bat/2"), sheet.frame(2));
    EXPECT_EQ(sheet.animation("fly").frame(3).duration, 200ms);
    EXPECT_EQ(sheet.animation().frame_count(), 3);
    EXPECT_EQ(sheet.animation_properties("fly").text("text"), "second");
    EXPECT_EQ(sheet.layer_properties("wings").text("text"), "layer");
    EXPECT_EQ(sheet.cel_properties("Wings", 1).text("text"), "flap");
    EXPECT_TRUE(sheet.cel_properties("Wings", 2).empty());

    const SheetSlice body = sheet.slice("body");
    EXPECT_EQ(body.texture, assets.texture("bat/body"));
    EXPECT_EQ(body.texture.image(), picture.cropped({2, 1, 4, 6}));
    EXPECT_EQ(body.area, (Rect{{2, 1}, {6, 7}}));
    EXPECT_EQ(body.center, (Rect{{1, 1}, {3, 4}}));
    EXPECT_EQ(body.anchor, (Vec2{0.25, 0}));
    EXPECT_EQ(body.properties.text("text"), "slice");
    EXPECT_FALSE(sheet.slice("body", 0));
    EXPECT_EQ(sheet.slice("body", 2)->texture.image(), picture.cropped({6, 1, 4, 6}));
    EXPECT_FALSE(sheet.anchor("0"));
    EXPECT_EQ(sheet.anchor("1"), (Vec2{0.375, 0.125}));
    EXPECT_TRUE(throws([&] { sheet.slice("bdy"); }, "the nearest match is \"body\""));
}

TEST_F(Sheets, AsepritesJsonHasItsSlicesToo) {
    folder.write("art/hero.json", R"({"frames": {"hero 3.ase": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
        "hero 4.ase": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}}, "meta": {"app": "aseprite", "slices": [
        {"name": "hit", "color": "#ff0000ff", "data": "ouch", "keys": [
            {"frame": 4, "bounds": {"x": 1, "y": 2, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 2}}]}]}})");
    const SpriteSheet sheet = assets.sheet("art/hero");
    EXPECT_FALSE(sheet.slice("hit", 0));
    EXPECT_EQ(sheet.slice("hit").texture.image().pixel(0, 0), (Pixel{9, 2, 0, 255}));
    EXPECT_EQ(sheet.slice("hit").properties.color("color"), (Color{1, 0, 0, 1}));
    EXPECT_EQ(sheet.anchor("hero 4.ase"), (Vec2{0.25, 0.5}));
}

TEST_F(Sheets, ATextureFollowsTheFileOfItsTileset) {
    const auto save_tiles = [&](Pixel color, const std::string& name) {
        const std::string tiles = ase::tileset(2, 1, ase::colors({Pixel{}, color}));
        folder.write("grass.ase", ase::file({}, {{tiles, ase::layer({.name = name})}}));
    };
    save_tiles({1, 2, 3, 255}, "a");
    const std::string files = ase::chunk(0x2008, ase::numbers(4, {1, 0, 0, 7, 1, 0}) + ase::text("grass.ase"));
    const std::string link = ase::chunk(0x2023, ase::numbers(4, {0, 5, 2}) + ase::numbers(2, {1, 1}) + ase::zeros(16) +
                                                    ase::text("tiles") + ase::numbers(4, {7, 0}));
    folder.write("room.ase", ase::file({}, {{files, link, ase::layer({.type = 2}), ase::tile_cel({}, {1})}}));
    const Texture room = assets.texture("room");
    save_tiles({7, 8, 9, 255}, "longer");
    EXPECT_EQ(detail::AssetsAccess::watcher(assets).poll(false), 1);
    EXPECT_EQ(room.image().pixel(0, 0).r, 7);
}

TEST_F(Sheets, ASavedDrawingReachesItsFramesAndSlicesAndThenCanBeReleased) {
    const auto save = [&](Pixel color, const std::string& name) {
        folder.write("dot.ase", ase::file({}, {{ase::layer({.name = name}), ase::slice("all", 0, {{0, 0, 0, 1, 1}}),
                                                ase::cel({}, ase::colors({color}))}}));
    };
    save({1, 2, 3, 255}, "a");
    std::vector textures{assets.texture("dot"), assets.texture("dot/0"), assets.texture("dot/all")};
    save({7, 8, 9, 255}, "longer");
    EXPECT_EQ(detail::AssetsAccess::watcher(assets).poll(false), 2);
    for (const Texture& texture : textures) {
        EXPECT_EQ(texture.image().pixel(0, 0).r, 7);
    }
    textures.erase(textures.begin(), textures.begin() + 2);
    EXPECT_EQ(assets.release_unused(), 1);
    textures.clear();
    EXPECT_EQ(assets.release_unused(), 1);
}

using Bundles = Sheets;

TEST_F(Bundles, ACatalogsSetsAreKnownByTheirFolders) {
    const std::string set = "Game/Assets.xcassets/People/Big Ninja.imageset/";
    folder.write(set + "Contents.json", R"({"images": [
        {"filename": "night.png", "scale": "2x", "appearances": [{"value": "dark"}]}, {"idiom": "universal", "scale": "1x"},
        {"filename": "TRIPLE.png", "scale": "3x"}, {"filename": "double.png", "idiom": "universal", "scale": "2x"}]})");
    write_picture(set + "double.png", 8, 4);
    write_picture(set + "triple.png", 12, 6);
    const Texture ninja = assets.texture("big ninja");
    EXPECT_EQ(ninja.size(), (Vec2{4, 2}));
    EXPECT_EQ(detail::TextureAccess::data(ninja)->density_for(3), 3);
    EXPECT_EQ(assets.texture("Big Ninja.png"), ninja);
    EXPECT_TRUE(throws([&] { assets.sound("big ninja"); }, "no such sound"));

    folder.write("Game/Assets.xcassets/People/Contents.json", R"({"properties": {"provides-namespace": true}})");
    Assets again{folder.path("Game/Assets.xcassets")};
    EXPECT_EQ(again.texture("people/big ninja").size(), ninja.size());
    EXPECT_FALSE(again.has("big ninja"));
}

TEST_F(Bundles, ASetSaysWhatIsWrongWithIt) {
    folder.write("A.xcassets/logo.imageset/Contents.json", "{\"images\": [\n{\"filename\": \"logo.pdf\"}]}");
    folder.write("A.xcassets/gone.imageset/Contents.json", "{\"images\": [\n\n{\"filename\": \"gone.png\"}]}");
    folder.write("A.xcassets/odd.imageset/Contents.json", R"({"images": [{"filename": "a.png", "scale": "0x"}]})");
    EXPECT_TRUE(throws([&] { assets.texture("logo"); }, "line 2: \"logo.pdf\" cannot be drawn"));
    EXPECT_TRUE(throws([&] { assets.texture("gone"); }, "line 3: \"gone.png\" was not found"));
    EXPECT_TRUE(throws([&] { assets.texture("odd"); }, "must be such as \"2x\""));
}

TEST_F(Bundles, ASetMakesDoWithTheSizesThatAreThere) {
    folder.write("A.xcassets/few.imageset/Contents.json",
                 R"({"images": [{"filename": "a.png", "scale": "1x"}, {"filename": "b.png", "scale": "2x"}]})");
    Image{6, 4}.save_png(folder.path("A.xcassets/few.imageset/b.png"));
    EXPECT_EQ(assets.texture("few").size(), (Vec2{3, 2}));
}

TEST_F(Bundles, AnEmittersTextureMayLieInACatalog) {
    folder.write("effects/smoke.pex", R"(<particleEmitterConfig><texture name="spark"/>
        <maxParticles value="5"/><particleLifeSpan value="1"/></particleEmitterConfig>)");
    write_picture("Assets.xcassets/Particle Sprite Atlas.spriteatlas/spark.imageset/spark@2x.png", 8, 4);
    const auto emitter = detail::AssetsAccess::emitter(assets, "effects/smoke");
    EXPECT_FALSE(emitter->problem);
    EXPECT_EQ(emitter->texture.size(), (Vec2{4, 2}));
}

TEST_F(Bundles, ADataSetGivesItsFile) {
    folder.write("A.xcassets/story.dataset/Contents.json", R"({"data": [{"filename": "draft 3.txt"}]})");
    folder.write("A.xcassets/story.dataset/draft 3.txt", "Once");
    EXPECT_EQ(assets.read("story"), "Once");
}

TEST_F(Bundles, AnAtlasFolderIsLooseImagesAndASheet) {
    write_picture("moves.atlas/walk1.png", 2, 2);
    write_picture("moves.atlas/walk1@2x.png", 4, 4);
    write_picture("moves.atlas/walk1~ipad.png", 9, 9);
    write_picture("moves.atlas/walk2@2x~ipad.png", 6, 6);
    EXPECT_EQ(assets.texture("walk1").size(), (Vec2{2, 2}));
    EXPECT_EQ(assets.texture("moves/walk1"), assets.texture("moves.atlas/walk1"));
    EXPECT_EQ(assets.texture("walk2").size(), (Vec2{3, 3}));
    EXPECT_EQ(assets.sheet("moves").frame_names(), (std::vector<std::string>{"walk1", "walk2"}));
}

}  // namespace puck::testing
