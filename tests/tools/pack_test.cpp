// `puck pack`, run as a user runs it.

#include "formats/converted_images.hpp"
#include "formats/image_codec.hpp"
#include "formats/tiled/map.hpp"
#include "platform/files.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/sounds.hpp"
#include "tools/packing.hpp"

#include <filesystem>

namespace puck::testing {

class PackingImages : public Packing {
protected:
    void SetUp() override {
        if (!formats::has_image_plugin()) GTEST_SKIP() << "this build has no image plugin";
    }

    static std::string base64(std::string_view bytes) {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
        std::string text;
        for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
            text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
        }
        return text;
    }

    Image rendered(const std::string& file) {
        EXPECT_EQ(run({"render", file, "-o", folder.path("picture.png")}), 0);
        EXPECT_EQ(errors, "") << file;
        return Image::from_file(folder.path("picture.png"));
    }

    const std::string disc = "<svg width='20' height='10'><circle cx='5' cy='5' r='4' fill='red'/></svg>";
};

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

TEST_F(Packing, SkipsLitter) {
    for (const char* litter : {".git/HEAD", "notes/.DS_Store", "notes/a.txt~", "#a.txt#", "Thumbs.db"}) {
        add(litter, "x");
    }
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(packed_files(), ElementsAre(Key("notes/a.txt")));
}

TEST_F(Packing, ATiledProjectAboveTheAssetsComesAlong) {
    std::filesystem::copy(in_source("tests/data/tiled_project"), folder.path("source"),
                          std::filesystem::copy_options::recursive);
    assets = folder.path("source/assets");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(errors, "");
    const auto objects_in = [](const std::string& top) {
        return formats::tiled::read_map(top + "/maps/cave.tmj").layers.at(0).objects;
    };
    Properties enemy = objects_in(packed).at(0).properties;
    EXPECT_EQ(enemy.file("cry"), platform::canonical_path(packed) + "/cry.wav");
    Properties original = objects_in(assets).at(0).properties;
    enemy.remove("cry");
    original.remove("cry");
    EXPECT_TRUE(enemy == original);
    EXPECT_EQ(objects_in(packed).at(2).properties.integer("coins"), 10);
}

TEST_F(Packing, ASecondRunFollowsTheChanges) {
    add("gone/old.txt", "old");
    add("thing", "a file");
    ASSERT_EQ(pack(), 0) << errors;
    std::filesystem::remove_all(assets + "/gone");
    std::filesystem::remove(assets + "/thing");
    add("thing/inner.txt", "a folder");
    add("notes/a.txt", "two");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(packed_files(), ElementsAre(Key("notes/a.txt"), Key("thing/inner.txt")));
    EXPECT_FALSE(std::filesystem::exists(packed + "/gone"));
    EXPECT_EQ(platform::read_file(packed + "/notes/a.txt"), "two");
}

TEST_F(Packing, NeverChangesTheAssetsOrAStrangersFolder) {
    const auto refuses = [&](const std::string& output) {
        return run({"pack", assets, output}) == 1 ? errors : "done";
    };
    EXPECT_THAT(refuses(assets), HasSubstr("inside the assets"));
    EXPECT_THAT(refuses(assets + "/new/out"), HasSubstr("inside the assets"));
    EXPECT_THAT(refuses(folder.path()), HasSubstr("holds the assets"));
    folder.write("documents/thesis.txt", "years");
    EXPECT_THAT(refuses(folder.path("documents")), HasSubstr("did not put there"));
    EXPECT_EQ(folder.read("documents/thesis.txt"), "years");
}

TEST_F(Packing, AnImageThatPlayersWouldLackIsNamed) {
    folder.write("tiles.png", formats::encode_png(Image{8, 8}));
    add("set.tsx", "<tileset tilewidth='8' tileheight='8'><image source='../tiles.png'/></tileset>");
    EXPECT_EQ(pack(), 0);
    EXPECT_THAT(errors, HasSubstr("set.tsx: players will lack " + folder.path("tiles.png")));
}

TEST_F(Packing, ListsTheOptionalDecodersByContent) {
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(folder.read("uses"), "");
    add("photo.png", sample("formats/images/lossy.webp"));
    add("level.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                     "<layer width='1' height='1'><data encoding='base64' compression='zstd'>"
                     "KLUv/SAEIQAAAAAAAA==</data></layer></map>");
    ASSERT_EQ(pack(), 0);
    EXPECT_EQ(errors, "");
    EXPECT_EQ(folder.read("uses"), "webp\nzstd\n");
    add("hero.ase", sample("data/aseprite/layers.aseprite"));
    ASSERT_EQ(pack(), 0);
    EXPECT_EQ(folder.read("uses"), "aseprite\nwebp\nzstd\n");
    add("hero.atlas", sample("data/libgdx/old.atlas"));
    ASSERT_EQ(pack(), 0);
    EXPECT_EQ(folder.read("uses"), "aseprite\nsheet\nwebp\nzstd\n");
}

TEST_F(PackingImages, LoadAlikeWhereThereIsNoPlugin) {
    const std::string tiff = sample("formats/images/alpha.tiff");
    add("art/disc.svg", disc);
    add("art/photo.tif", tiff);
    add("sheet.xml", "<TextureAtlas imagePath='art/disc.svg'>"
                     "<SubTexture name='a' x='0' y='0' width='10' height='10'/></TextureAtlas>");
    add("sets/set.tsx", "<tileset tilewidth='32' tileheight='16'><image format='tiff'><data encoding='base64'>" +
                            base64(tiff) + "</data></image></tileset>");
    add("level.tmx", "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='16'>"
                     "<tileset firstgid='1' source='sets/set.tsx'/>"
                     "<tileset firstgid='2' tilewidth='10' tileheight='10'><image source='art/disc.svg'/></tileset>"
                     "<layer width='2' height='1'><data encoding='csv'>1,2</data></layer></map>");
    add("fire.pex", "<particleEmitterConfig><texture name='gone.png' data='" + base64(tiff) +
                        "'/><maxParticles value='9'/><particleLifespan value='9'/>"
                        "<startParticleSize value='40'/></particleEmitterConfig>");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(platform::read_file(packed + "/art/disc.svg"), disc);

    std::map<std::string, Image> pictures;
    for (const char* name : {"/art/disc.svg", "/art/photo.tif", "/sheet.xml", "/level.tmx", "/fire.pex"}) {
        pictures[name] = rendered(assets + name);
    }
    tool = folder.path("player/puck");
    std::filesystem::create_directory(folder.path("player"));
    std::filesystem::copy_file(tool_program(), tool);
    if (run({"info", assets + "/art/disc.svg"}) == 0) GTEST_SKIP() << "the plugin of an installed Puck is found";
    EXPECT_THAT(errors, HasSubstr("disc.svg: this SVG needs Puck's image plugin"));
    for (const auto& [name, picture] : pictures) {
        EXPECT_EQ(rendered(packed + name), picture) << name;
    }
}

TEST_F(PackingImages, AnSvgIsDrawnAtTheDensitiesThatFit) {
    const std::string banner = "<svg width='1200' height='2'/>";
    add("disc.svg", disc);
    add("banner.svg", banner);
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(formats::converted_densities(disc, packed + "/disc.svg"), ElementsAre(1, 2, 4, 8));
    EXPECT_THAT(formats::converted_densities(banner, packed + "/banner.svg"), ElementsAre(1, 2, 3));
    EXPECT_EQ(formats::read_converted_image(disc, packed + "/disc.svg", 4),
              formats::rasterize_svg(disc, assets + "/disc.svg", 4));
    ASSERT_EQ(run({"pack", assets, packed, "--web"}), 0) << errors;
    EXPECT_THAT(formats::converted_densities(disc, packed + "/disc.svg"), ElementsAre(1, 2, 4));
}

TEST_F(PackingImages, AreDrawnAgainOnlyWhenTheyOrWhatTheyUseHaveChanged) {
    const std::string frame = "<svg width='4' height='4'><image width='4' height='4' href='part.png'/></svg>";
    add("frame.svg", frame);
    add("photo.tif", sample("formats/images/alpha.tiff"));
    add("part.png", formats::encode_png(Image{1, 1, {255, 0, 0, 255}}));
    ASSERT_EQ(pack(), 0) << errors;
    const auto first = packed_files();
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(packed_files(), first);

    constexpr Pixel blue{0, 0, 255, 255};
    add("part.png", formats::encode_png(Image{1, 1, blue}));
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(formats::rasterize_svg(frame, packed + "/frame.svg", 4).pixel(8, 8), blue);

    add("frame.svg", disc);
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(packed_files().size(), first.size());
}

TEST_F(PackingImages, EachThatCannotBeConvertedIsNamed) {
    add("a.svg", "<svg>\n<g></svg>");
    add("b.tif", sample("formats/images/alpha.tiff").substr(0, 40));
    EXPECT_EQ(pack(), 1);
    EXPECT_THAT(errors, HasSubstr("a.svg: line 2: the SVG cannot be read"));
    EXPECT_THAT(errors, HasSubstr("b.tif: byte 40: the image is cut short"));
}

TEST_F(Packing, NamesTheDecodersOfItsSoundsAndLeavesFilmsAlone) {
    add("a.aiff", sample("formats/sounds/tones.aiff"));
    add("b.ogg", sample("formats/sounds/tones.opus"));
    add("c.flac",
        "ID3" + big_endian(0x030000, 3) + big_endian(0x800, 4) + std::string(1024, 'a') + sound_fixture("tones.flac"));
    const std::string film = big_endian(16, 4) + "ftypisom" + big_endian(0, 4);
    add("film.mp4", film);
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(folder.read("uses"), "flac\nopus\n");
    EXPECT_EQ(platform::read_file(packed + "/b.ogg"), sound_fixture("tones.opus"));
    EXPECT_EQ(platform::read_file(packed + "/film.mp4"), film);

    add("cut.m4a", sound_fixture("tones.m4a").substr(0, 999));
    EXPECT_EQ(pack(), 1);
    EXPECT_THAT(errors, ::testing::HasSubstr("cut.m4a"));
}

#ifdef PUCK_HAS_AAC_MODULE
TEST_F(Packing, TurnsAacAndAlacIntoVorbisOfTheSameNameAndLength) {
    for (const std::string name : {"tones.m4a", "tones_alac.m4a"}) {
        add(name, sound_fixture(name));
        ASSERT_EQ(pack(), 0) << errors;
        const auto decoder = open_sound_bytes(platform::read_file(packed + '/' + name));
        EXPECT_EQ(decoder->info().format, "Ogg Vorbis");
        EXPECT_EQ(decoder->info().rate, 24'000);
        EXPECT_LT(typical_difference(decoder->read_all(), test_tones()), 0.01) << name;
    }
    EXPECT_EQ(folder.read("uses"), "vorbis\n");
}
#endif

}  // namespace puck::testing
