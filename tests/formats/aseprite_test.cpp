#include "formats/image_codec.hpp"
#include "formats/sheet/sheet.hpp"
#include "ink.hpp"
#include "support/drawings.hpp"
#include "support/expect.hpp"
#include "support/golden.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

using Chunks = std::vector<std::string>;
using Pixels = std::vector<Pixel>;

Pixels flattened(const ase::Canvas& canvas, const Chunks& chunks) {
    const Image image = formats::decode_image(ase::file(canvas, {chunks}), "a.ase");
    return {image.pixels().begin(), image.pixels().end()};
}

formats::Sheet sheet_of_bytes(const std::string& bytes) {
    const ScratchFolder folder;
    return formats::read_sheet(folder.write("hero@2x.bin", bytes));
}

std::string dot(int layer, Pixel color, int z = 0) {
    return ase::cel({.layer = layer, .z = z}, ase::colors({color}));
}

TEST(Aseprite, EveryColorModeGivesItsColors) {
    EXPECT_EQ(flattened({.width = 3},
                        {ase::layer(), ase::cel({.x = -1, .width = 3}, ase::colors({ink::red, ink::tan, ink::blue}))}),
              (Pixels{ink::tan, ink::blue, ink::none}));
    EXPECT_EQ(flattened({.bits = 16}, {ase::layer(), ase::cel({}, ase::numbers(1, {90, 128}))}),
              (Pixels{{90, 90, 90, 128}}));

    const ase::Canvas indexed{.width = 2, .bits = 8, .clear_index = 1};
    const std::string indices = ase::cel({.width = 2}, ase::numbers(1, {0, 1}));
    const std::string palette = ase::palette({ink::tan, ink::green});
    EXPECT_EQ(flattened(indexed, {palette, ase::layer(), indices}), (Pixels{ink::tan, ink::none}));
    EXPECT_EQ(flattened(indexed, {palette, ase::layer({.flags = 9}), indices})[1], ink::green);
    const std::string six_bits = ase::chunk(0x11, ase::numbers(1, {1, 0, 0, 1, 63, 0, 0}));
    EXPECT_EQ(flattened(indexed, {six_bits, ase::layer(), indices})[0], ink::red);
}

// The expected colours are worked out by the formulas of the W3C's "Compositing and Blending".
TEST(Aseprite, EveryBlendModeFollowsItsFormula) {
    const Pixels expected{{50, 150, 250, 255},  {39, 59, 39, 255},    {211, 191, 251, 255}, {167, 118, 78, 255},
                          {50, 100, 40, 255},   {200, 150, 250, 255}, {249, 243, 255, 255}, {0, 0, 36, 255},
                          {78, 127, 247, 255},  {174, 111, 99, 255},  {150, 50, 210, 255},  {172, 132, 212, 255},
                          {59, 139, 219, 255},  {219, 94, 19, 255},   {42, 142, 242, 255},  {208, 108, 48, 255},
                          {250, 250, 255, 255}, {150, 0, 0, 255},     {255, 170, 41, 255}};
    for (int mode = 0; mode < std::ssize(expected); ++mode) {
        const Pixels pixels = flattened(
            {}, {ase::layer(), ase::layer({.blend = mode}), dot(0, {200, 100, 40, 255}), dot(1, {50, 150, 250, 255})});
        EXPECT_TRUE(is_near_pixel(pixels[0], expected[mode], 1)) << mode;
    }
    EXPECT_EQ(flattened({}, {ase::layer({.blend = 1}), dot(0, ink::tan)})[0], ink::tan);
}

TEST(Aseprite, AGreyHueIsAsInTheVersionThatSavedIt) {
    Chunks chunks{ase::palette({ink::red}), ase::layer(), ase::layer({.blend = 12}), dot(0, {200, 100, 40, 255}),
                  dot(1, {100, 100, 100, 255})};
    EXPECT_TRUE(is_near_pixel(flattened({}, chunks)[0], {123, 123, 123, 255}, 1));
    chunks.insert(chunks.begin() + 1, ase::chunk(4, ase::zeros(2)));  // old versions write both kinds of palette
    EXPECT_TRUE(is_near_pixel(flattened({}, chunks)[0], {193, 93, 93, 255}, 1));
}

TEST(Aseprite, OpacitiesMultiply) {
    const Chunks chunks{ase::layer({.opacity = 128}), ase::cel({.opacity = 128}, ase::colors({ink::red}))};
    EXPECT_EQ(flattened({}, chunks)[0].a, 64);
    EXPECT_EQ(flattened({.flags = 0}, chunks)[0].a, 128);
}

TEST(Aseprite, HiddenAndReferenceLayersAreLeftOut) {
    EXPECT_EQ(flattened({}, {ase::layer(), ase::layer({.flags = 0, .type = 1}), ase::layer({.type = 1, .depth = 1}),
                             ase::layer({.depth = 2}), ase::layer({.flags = 65}), ase::layer({.flags = 0}),
                             dot(0, ink::red), dot(3, ink::green), dot(4, ink::blue), dot(5, ink::white)})[0],
              ink::red);
}

TEST(Aseprite, AGroupIsBlendedAsOneIfTheFileSaysSo) {
    const Chunks chunks{ase::layer({.type = 1, .opacity = 128}), ase::layer({.depth = 1}), ase::layer({.depth = 1}),
                        dot(1, ink::red), dot(2, ink::blue)};
    EXPECT_EQ(flattened({.flags = 3}, chunks)[0], (Pixel{0, 0, 255, 128}));
    EXPECT_EQ(flattened({}, chunks)[0], ink::blue);
}

TEST(Aseprite, ACelsZIndexMovesItAmongTheLayers) {
    for (const int flags : {1, 3}) {
        const auto top = [&](int z) {
            return flattened({.flags = flags},
                             {ase::layer(), ase::layer(), ase::layer(), dot(0, ink::red, z), dot(2, ink::blue)})[0];
        };
        EXPECT_EQ(top(1), ink::blue);
        EXPECT_EQ(top(2), ink::red);
    }
}

TEST(Aseprite, TileMapsAreDrawnWithTheirFlips) {
    const std::string tiles =
        ase::tileset(2, 2, ase::zeros(16) + ase::colors({ink::red, ink::green, ink::blue, ink::white}));
    const auto drawn = [&](std::int64_t tile) {
        return flattened({.width = 2, .height = 2},
                         {tiles, ase::layer({.type = 2}), ase::tile_cel({.x = -2, .width = 2}, {0, tile})});
    };
    EXPECT_EQ(drawn(1), (Pixels{ink::red, ink::green, ink::blue, ink::white}));
    EXPECT_EQ(drawn(0x80000001), (Pixels{ink::green, ink::red, ink::white, ink::blue}));
    EXPECT_EQ(drawn(0x40000001), (Pixels{ink::blue, ink::white, ink::red, ink::green}));
    EXPECT_EQ(drawn(0xA0000001), (Pixels{ink::blue, ink::red, ink::white, ink::green}));
    EXPECT_EQ(drawn(7), Pixels(4));
}

TEST(Aseprite, ATilesetMayBeInAnotherFile) {
    const ScratchFolder folder;
    const std::string tiles = ase::tileset(2, 1, ase::colors({ink::none, ink::green}));
    const std::string lender = folder.write("sets/grass.aseprite", ase::file({}, {{tiles}}));
    const auto read = [&](const std::string& name, int tileset) {
        const std::string files = ase::chunk(0x2008, ase::numbers(4, {1, 0, 0, 7, 1, 0}) + ase::text(name));
        const std::string link =
            ase::chunk(0x2023, ase::numbers(4, {0, 5, 2}) + ase::numbers(2, {1, 1}) + ase::zeros(16) +
                                   ase::text("tiles") + ase::numbers(4, {7, tileset}));
        const Chunks chunks{files, link, ase::layer({.type = 2}), ase::tile_cel({}, {1})};
        return formats::read_sheet(folder.write("room.ase", ase::file({}, {chunks})));
    };
    const formats::Sheet sheet = read("sets\\grass.aseprite", 0);
    EXPECT_EQ(sheet.pictures.at(0)->pixel(0, 0), ink::green);
    EXPECT_EQ(formats::other_files_of(sheet), std::vector{lender});
    EXPECT_TRUE(throws([&] { read("sand.aseprite", 0); }, "\"sand.aseprite\" is missing"));
    EXPECT_TRUE(throws([&] { read("sets/grass.aseprite", 3); }, "does not hold the tiles"));
    EXPECT_TRUE(throws([&] { read("room.ase", 0); }, "does not hold the tiles"));
}

TEST(Aseprite, LinkedCelsShareTheirPixelsAndFollowThePalette) {
    const formats::Sheet sheet = sheet_of_bytes(
        ase::file({.width = 4, .height = 4, .bits = 8},
                  {{ase::palette({ink::none, ink::red}), ase::layer(), ase::cel({.x = 2, .y = 1}, "\x01")},
                   {ase::linked_cel({.x = 2, .y = 1}, 0)},
                   {ase::palette({ink::blue}, 1), ase::linked_cel({.x = 2, .y = 1}, 0)},
                   {}}));
    ASSERT_EQ(sheet.frames.size(), 4U);
    EXPECT_EQ(sheet.frames[1].page, sheet.frames[0].page);
    EXPECT_EQ(sheet.frames[1].trim, (Vec2{2, 1}));
    EXPECT_EQ(sheet.frames[1].duration, 200ms);
    EXPECT_EQ(*sheet.pictures[sheet.frames[1].page], Image(1, 1, ink::red));
    EXPECT_EQ(*sheet.pictures[sheet.frames[2].page], Image(1, 1, ink::blue));
    EXPECT_EQ(sheet.frames[3].region.width, 0);
}

TEST(Aseprite, UserDataHasEveryKindOfValue) {
    const auto entry = [](const char* name, int type, const std::string& value) {
        return ase::text(name) + ase::numbers(2, {type}) + value;
    };
    const std::string data = ase::properties(
        {entry("flies", 1, "\x01"), entry("cold", 2, "\xFE"), entry("big", 8, ase::numbers(8, {std::int64_t{1} << 40})),
         entry("half", 10, ase::numbers(4, {0x8000})), entry("pace", 11, ase::numbers(4, {0x3FC00000})),
         entry("box", 16, ase::numbers(4, {1, 2, 3, 4})), entry("id", 19, ase::zeros(15) + "\xAB"),
         entry("drops", 17, ase::numbers(2, {2, 0, 13}) + ase::text("key") + ase::text("gem")),
         entry("bite", 18, ase::numbers(4, {1}) + entry("harm", 6, ase::numbers(4, {-7})))});
    const Properties found = sheet_of_bytes(ase::file({}, {{ase::palette({ink::red}), data}})).properties;
    EXPECT_TRUE(found.flag("flies"));
    EXPECT_EQ(found.integer("cold"), -2);
    EXPECT_EQ(found.number("big"), 1099511627776.0);
    EXPECT_EQ(found.number("half"), 0.5);
    EXPECT_EQ(found.number("pace"), 1.5);
    EXPECT_EQ(found.group("box").integer("height"), 4);
    EXPECT_EQ(found.text("id"), "00000000-0000-0000-0000-0000000000ab");
    EXPECT_EQ(found.group("drops").text("1"), "gem");
    EXPECT_EQ(found.group("bite").integer("harm"), -7);
}

TEST(Aseprite, DamageIsNamedWithItsPlace) {
    const std::pair<Chunks, const char*> cases[] = {
        {{dot(0, ink::red)}, "a.ase: byte 152: the cel is in layer 0"},
        {{ase::layer({.blend = 19})}, "no blend mode 19"},
        {{ase::layer({.depth = 1})}, "in a group that does not exist"},
        {{ase::layer(), ase::linked_cel({}, 3)}, "linked to one in frame 3"},
        {{ase::layer(), ase::cel({.width = 2}, "1234")}, "take 4 bytes, but should take 8"},
        {{ase::layer(), ase::cel({.width = 60000, .height = 60000}, "1234")}, "is cut short"},
        {{ase::layer({.name = "map", .type = 2}), ase::tile_cel({}, {1})},
         "tiles of layer \"map\" are not in this file"},
        {{ase::slice("a", 0, {{0, 0, 0, 1 << 30, 1}})}, "past the limit"}};
    for (const auto& one : cases) {
        EXPECT_TRUE(throws([&] { flattened({}, one.first); }, one.second));
    }
    const std::string whole = ase::file({}, {{ase::layer(), dot(0, ink::red)}});
    for (std::size_t size = 6; size < whole.size(); ++size) {
        EXPECT_TRUE(throws([&] { formats::decode_image(whole.substr(0, size), "a.ase"); }, "cut short")) << size;
    }
}

TEST(Aseprite, AFewBytesCannotClaimHugePictures) {
    EXPECT_TRUE(throws([] { flattened({.width = 16384, .height = 16384}, {}); }, "it claims 268435456 pixels"));
    EXPECT_TRUE(throws([] { flattened({.width = 4000, .height = 4000}, {}); }, "it claims"));
    const auto corners = [](int step) {
        return Chunks{ase::linked_cel({.x = step}, 0), ase::linked_cel({.layer = 1, .x = 4000, .y = 4000}, 0)};
    };
    const std::string file =
        ase::file({.width = 4096, .height = 4096},
                  {{ase::layer(), ase::layer(), dot(0, ink::red), dot(1, ink::red)}, corners(1), corners(2)});
    EXPECT_TRUE(throws([&] { sheet_of_bytes(file); }, "it claims"));
}

TEST(Aseprite, ALargeCanvasMayBeBlank) {
    const std::string blank = ase::file({.width = 1920, .height = 1080}, {{ase::layer()}});
    EXPECT_EQ(formats::decode_image(blank, "a.ase").width(), 1920);
    const std::string dotted =
        ase::file({.width = 4096, .height = 4096}, {{ase::palette(Pixels(32)), ase::layer(), dot(0, ink::red)}});
    EXPECT_EQ(sheet_of_bytes(dotted).pictures.at(0)->width(), 1);
}

TEST(AnimatedGif, FramesAreDisposedOfAsInABrowser) {
    const formats::Sheet sheet =
        sheet_of_bytes(ase::gif(3, 1,
                                ase::gif_row(0, {1, 1, 0}, 1, 5) + ase::gif_row(0, {0, 2}, 3, 0) +
                                    ase::gif_row(0, {3}, 2, 1) + ase::gif_row(2, {2, 2}, 0, 2)));
    const std::vector<Pixels> expected{{ink::red, ink::red, ink::none},
                                       {ink::red, ink::green, ink::none},
                                       {ink::blue, ink::red, ink::none},
                                       {ink::none, ink::red, ink::green}};
    ASSERT_EQ(sheet.pictures.size(), 4U);
    for (std::size_t index = 0; index < 4; ++index) {
        Image screen{3, 1};
        screen.paste(*sheet.pictures[index], static_cast<int>(sheet.frames[index].trim.x), 0);
        EXPECT_THAT(screen.pixels(), ::testing::ElementsAreArray(expected[index])) << index;
    }
    EXPECT_EQ(sheet.frames[0].duration, 50ms);
    EXPECT_EQ(sheet.frames[2].duration, 100ms);
    EXPECT_EQ(sheet.animations.at(0).name, "hero");
    EXPECT_EQ(sheet.animations[0].steps, 4U);
}

TEST(AnimatedGif, RepeatsAsItSays) {
    const std::string frames = ase::gif_row(0, {1}, 0, 5) + ase::gif_row(0, {2}, 0, 5);
    EXPECT_EQ(sheet_of_bytes(ase::gif(1, 1, ase::gif_repeats(0) + frames)).animations[0].steps, 0U);
    EXPECT_EQ(sheet_of_bytes(ase::gif(1, 1, ase::gif_repeats(2) + frames)).animations[0].steps, 6U);
}

TEST(AnimatedGif, AFewBytesCannotClaimHugePictures) {
    const std::string frame = ase::gif_row(0, {1}, 0, 5);
    EXPECT_TRUE(throws([&] { formats::decode_image(ase::gif(16384, 16384, frame), "a"); }, "it claims"));
    const std::string corner = ase::gif_row(1999, {1}, 0, 5).replace(11, 2, ase::numbers(2, {1999}));
    EXPECT_TRUE(throws([&] { sheet_of_bytes(ase::gif(2000, 2000, frame + corner + frame + frame)); }, "it claims"));
}

TEST(AnimatedGif, SmallFramesTakeNoMemoryForTheirScreen) {
    std::string frames;
    for (int step = 0; step < 100; ++step) {
        frames += ase::gif_row(10 * step, {1, 2}, 2, 5);
    }
    const formats::Sheet sheet = sheet_of_bytes(ase::gif(1920, 1080, frames));
    EXPECT_THAT(sheet.pictures.at(99)->pixels(), ::testing::ElementsAre(ink::red, ink::green));
    EXPECT_EQ(sheet.frames[99].trim, Vec2(990, 0));
    EXPECT_EQ(sheet.frames[99].source_size, Vec2(1920, 1080));
}

}  // namespace
}  // namespace puck::testing
