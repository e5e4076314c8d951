#include <puck/assets/assets.hpp>

#include "assets/access.hpp"
#include "assets/loaders.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_data.hpp"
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
        {R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 60000, "h": 60000})", "limits"},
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
