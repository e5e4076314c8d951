#include <puck/formats/image.hpp>

#include "formats/file.hpp"
#include "formats/file_kind.hpp"
#include "formats/image_codec.hpp"
#include "support/golden.hpp"
#include "support/scratch_folder.hpp"

#include <array>

namespace puck::testing {

namespace {

namespace ink {
constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel blue{0, 0, 255, 255};
constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel gray{100, 100, 100, 255};
constexpr Pixel tan{200, 100, 50, 128};
constexpr Pixel none{};
}  // namespace ink

struct SampleImage {
    const char* name;
    std::array<Pixel, 4> quarters;
    int levels;
};

constexpr std::array<SampleImage, 20> sample_images{{
    {"interlaced.png", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"deep.png", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"palette.png", {ink::red, ink::green, ink::blue, ink::none}, 0},
    {"deep_keyed.png", {ink::red, ink::green, ink::blue, ink::none}, 0},
    {"gray_keyed.png", {ink::gray, ink::none, ink::gray, ink::none}, 0},
    {"gray_alpha.png", {ink::gray, {200, 200, 200, 128}, ink::gray, {200, 200, 200, 128}}, 0},
    {"plain.jpg", {ink::red, ink::green, ink::blue, ink::white}, 3},
    {"progressive.jpg", {ink::red, ink::green, ink::blue, ink::white}, 3},
    {"cmyk.jpg", {ink::red, ink::green, ink::blue, ink::white}, 3},
    {"gray.jpg", {ink::gray, ink::white, ink::gray, ink::white}, 3},
    {"lossless.webp", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"lossy.webp", {ink::red, ink::green, ink::blue, ink::tan}, 6},
    {"alpha.tiff", {ink::red, ink::green, ink::blue, ink::tan}, 1},
    {"big_endian.tiff", {ink::red, ink::green, ink::blue, ink::white}, 0},
    {"keyed.gif", {ink::red, ink::green, ink::blue, ink::none}, 0},
    {"offset.gif", {ink::none, ink::gray, ink::none, ink::gray}, 0},
    {"alpha.bmp", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"palette.bmp", {ink::red, ink::green, ink::blue, ink::white}, 0},
    {"packed.tga", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"gray.tga", {ink::gray, ink::white, ink::gray, ink::white}, 0},
}};

std::string sample_image_bytes(const std::string& name) {
    return formats::read_file(PUCK_SOURCE_DIR "/tests/formats/images/" + name);
}

Image decoded_svg(const std::string& attributes, const std::string& body, float scale = 1) {
    return formats::rasterize_svg("<svg " + attributes + ">" + body + "</svg>", "art.svg", scale);
}

}  // namespace

TEST(ImagePixels, AreBoundsChecked) {
    Image image{3, 2, ink::red};
    image.set_pixel(2, 1, ink::tan);
    EXPECT_EQ(image.pixel(2, 1), ink::tan);
    EXPECT_EQ(image.pixels()[5], ink::tan);
    EXPECT_TRUE(throws([&] { image.pixel(3, 0); }, "outside the 3 x 2"));
    EXPECT_TRUE(throws([&] { image.set_pixel(0, -1, {}); }, "outside"));
    EXPECT_TRUE(throws([] { return Image{-1, 1}; }, "-1 x 1"));
    EXPECT_TRUE(throws([] { return Image{60'000, 60'000}; }, "at most"));
}

TEST(ImagePixels, CropAndPasteClip) {
    Image image{2, 2, ink::red};
    image.paste(Image{5, 5, ink::blue}, 1, -4);
    const Image part = image.cropped({0, -1, 3, 2});
    EXPECT_EQ(std::vector(part.pixels().begin(), part.pixels().end()),
              (std::vector{ink::none, ink::none, ink::none, ink::red, ink::blue, ink::none}));
    EXPECT_EQ(image.cropped({std::numeric_limits<int>::min(), 0, 2, 2}), Image(2, 2));
    image.paste(image, 0, 1);
    EXPECT_EQ(image.pixel(1, 1), ink::blue);
}

TEST(ImageFiles, SavedPngLoadsExactlyWhateverItIsCalled) {
    const ScratchFolder folder;
    Image image{3, 2, ink::tan};
    image.set_pixel(0, 1, {9, 8, 7, 0});
    image.save_png(folder.path("图 1.jpg"));
    EXPECT_EQ(Image::from_file(folder.path("图 1.jpg")), image);
    EXPECT_THROW(image.save_png(folder.path("no/such.png")), FileError);
    EXPECT_TRUE(throws([&] { Image{}.save_png(folder.path("empty.png")); }, "empty"));
}

TEST(ImageFiles, EveryKindGivesStraightAlpha) {
    for (const SampleImage& sample : sample_images) {
        SCOPED_TRACE(sample.name);
        const Image image = formats::decode_image(sample_image_bytes(sample.name), "picture");
        ASSERT_EQ(image.width(), 32);
        ASSERT_EQ(image.height(), 16);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Pixel pixel = image.pixel(8 + quarter % 2 * 16, 4 + quarter / 2 * 8);
            EXPECT_TRUE(is_near_pixel(pixel.a == 0 ? ink::none : pixel, sample.quarters[quarter], sample.levels));
        }
    }
}

TEST(ImageFiles, PhotographsAreTurnedAsTheirCameraSays) {
    using namespace std::string_literals;
    const std::array top_left{ink::red, ink::green, ink::white, ink::blue, ink::red, ink::blue, ink::white, ink::green};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const std::string exif = "\xFF\xE1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                                 orientation + std::string(6, '\0');
        const Image image = formats::decode_image(sample_image_bytes("plain.jpg").insert(2, exif), "photo");
        EXPECT_EQ(image.width(), orientation < 5 ? 32 : 16);
        EXPECT_TRUE(is_near_pixel(image.pixel(3, 3), top_left[orientation - 1], 3)) << int{orientation};
    }
}

TEST(ImageFiles, AFileCutShortIsRefusedOrStillWhole) {
    for (const SampleImage& sample : sample_images) {
        const std::string bytes = sample_image_bytes(sample.name);
        const Image whole = formats::decode_image(bytes, sample.name);
        for (std::size_t length = 0; length < bytes.size(); length += 7) {
            try {
                ASSERT_TRUE(formats::decode_image(bytes.substr(0, length), sample.name) == whole)
                    << sample.name << " at " << length;
            } catch (const FileError& error) {
                EXPECT_EQ(error.file(), sample.name);
            }
        }
    }
}

TEST(ImageFiles, AHugeClaimedSizeIsRefused) {
    const auto refuses = [](const char* name, std::string_view mark, std::size_t offset, std::string_view size) {
        std::string bytes = sample_image_bytes(name);
        bytes.replace(bytes.find(mark) + offset, size.size(), size);
        return throws([&] { formats::decode_image(bytes, name); }, "the limits are");
    };
    EXPECT_TRUE(refuses("deep.png", "IHDR", 4, "\x7F"));
    EXPECT_TRUE(refuses("plain.jpg", "\xFF\xC0", 5, "\xF0\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("lossy.webp", "VP8X", 12, "\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("keyed.gif", ",", 5, "\xF0\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("alpha.bmp", "BM", 21, "\x7F"));
    EXPECT_TRUE(refuses("big_endian.tiff", {"\x01\0\0\x03\0\0\0\x01", 8}, 3, "\x04"));
    EXPECT_TRUE(throws([] { decoded_svg("width='1e9' height='9'", ""); }, "the limits are"));
}

TEST(ImageFiles, DamageIsNamed) {
    std::string png = sample_image_bytes("deep.png");
    png[png.find("IDAT") + 9] ^= 0x55;
    EXPECT_TRUE(throws([&] { formats::decode_image(png, "hero.png"); }, "hero.png: byte"));
    EXPECT_TRUE(throws([] { formats::decode_image("<map><svg/></map>", "a.tmx"); }, "not a PNG"));
    EXPECT_TRUE(throws([] { formats::decode_image("<svg>\n<g>\n</svg>", "a.svg"); }, "a.svg: line 3"));
}

TEST(SvgFiles, SizeComesFromUnitsOrTheViewBox) {
    const auto size = [](const std::string& attributes, float scale = 1) {
        const Image image = decoded_svg(attributes, "", scale);
        return Vec2{image.width(), image.height()};
    };
    EXPECT_EQ(size("width='1in' height='30pt'"), Vec2(96, 40));
    EXPECT_EQ(size("width='100%' height='100%' viewBox='5,5, 20,10'"), Vec2(20, 10));
    EXPECT_EQ(size("width='40px' viewBox='0 0 20 10'"), Vec2(40, 20));
    EXPECT_EQ(size("width='33' height='7'", 1.75f), Vec2(58, 12));
}

TEST(SvgFiles, EdgesAreCleanAtAnyScale) {
    for (const float scale : {0.5f, 1.0f, 1.25f, 1.937f, 3.0f}) {
        const Image full = decoded_svg("width='33' height='7'", "<rect width='33' height='7' fill='red'/>", scale);
        EXPECT_EQ(full, Image(full.width(), full.height(), ink::red)) << scale;
    }
    const Image disc = decoded_svg("viewBox='0 0 8 8'", "<circle cx='4' cy='4' r='3' fill='#fff'/>", 8);
    double area = 0;
    for (const Pixel pixel : disc.pixels()) {
        area += pixel.a / 255.0;
        ASSERT_TRUE(pixel.a == 0 || pixel.r == 255) << "a dark fringe";
    }
    EXPECT_NEAR(area, 3.14159 * 24 * 24, 15);
}

TEST(SvgFiles, AGradientsPlainNumbersAreSharesOfTheBox) {
    const Image image =
        decoded_svg("width='4' height='100'", "<defs><linearGradient id='g' x2='0' y2='1'><stop stop-color='#000'/>"
                                              "<stop offset='1' stop-color='#fff'/></linearGradient></defs>"
                                              "<rect width='4' height='100' fill='url(#g)'/>");
    EXPECT_NEAR(image.pixel(1, 25).r, 64, 4);
    EXPECT_NEAR(image.pixel(1, 75).r, 192, 4);
}

TEST(SvgFiles, AViewBoxOfAnotherShapeIsCentered) {
    const Image image =
        decoded_svg("width='30' height='10' viewBox='0 0 1 1'", "<rect width='1' height='1' fill='red'/>");
    EXPECT_EQ(image, Image(10, 10, ink::red).cropped({-10, 0, 30, 10}));
}

TEST(SvgFiles, UseCopiesShapesAndCirclesAreRefused) {
    const Image image = decoded_svg("width='3' height='1'", "<defs><rect id='a' width='1' height='1'/></defs>"
                                                            "<use href='#a' fill='red'/>"
                                                            "<use xlink:href='#a' x='2' fill='blue'/>");
    EXPECT_EQ(std::vector(image.pixels().begin(), image.pixels().end()), (std::vector{ink::red, ink::none, ink::blue}));
    EXPECT_TRUE(throws([] { decoded_svg("", "<g id='a'><use href='#a'/></g>"); }, "circle"));
}

TEST(SvgFiles, WhatCannotBeDrawnIsReported) {
    const LogCapture log;
    const Image image = decoded_svg("width='2' height='2'", "<clipPath><rect width='2' height='2'/></clipPath>");
    EXPECT_EQ(image.pixel(0, 0).a, 0);
    ASSERT_EQ(log.lines().size(), 1);
    EXPECT_TRUE(log.lines()[0].starts_with("art.svg: <clipPath>"));
}

TEST(SvgFiles, EverySpellingOfAColorIsRead) {
    const std::pair<std::string, Pixel> cases[] = {{"tomato", {255, 99, 71, 255}},
                                                   {"Navy", {0, 0, 128, 255}},
                                                   {"transparent", ink::none},
                                                   {"#00f", ink::blue},
                                                   {"#00ff0080", {0, 255, 0, 128}},
                                                   {"rgba(255, 0, 0, .5)", {255, 0, 0, 128}},
                                                   {"rgb(0% 0% 100% / 50%)", {0, 0, 255, 128}},
                                                   {"hsl(120, 100%, 25%)", {0, 128, 0, 255}},
                                                   {"currentColor", ink::red}};
    for (const auto& [paint, pixel] : cases) {
        const Image image =
            decoded_svg("width='1' height='1' color='red'", "<g fill='" + paint + "'><rect width='1' height='1'/></g>");
        EXPECT_TRUE(is_near_pixel(image.pixel(0, 0), pixel, 2)) << paint;
    }
    const Image image = decoded_svg("width='1' height='1' fill='#0008'", "<rect width='1' height='1' fill='red'/>");
    EXPECT_EQ(image.pixel(0, 0), ink::red);
}

TEST(SvgFiles, StyleRulesRankAsInCss) {
    const LogCapture log;
    const Image image = decoded_svg("width='5' height='1'", R"(
        <rect width='1' height='1' fill='black'/>
        <rect width='1' height='1' x='1' class='big a'/>
        <rect width='1' height='1' x='2' class='a' id='b'/>
        <rect width='1' height='1' x='3' id='b' style='fill: white'/>
        <g visibility='hidden'><rect width='1' height='1' x='4'/></g>
        <style><![CDATA[ @font-face { src: url(x) } #b { fill: blue } /* .a { fill: gray } */ .a { fill: black }
          .other, .a { fill: lime } rect { fill: red; width: 0 } g > .a { fill: gray } ]]></style>)");
    EXPECT_EQ(std::vector(image.pixels().begin(), image.pixels().end()),
              (std::vector{ink::red, ink::green, ink::blue, ink::white, ink::none}));
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("the style for \"g > .a\"")));
}

TEST(SvgFiles, AGradientMayFollowItsShape) {
    const Image image = decoded_svg("width='2' height='2'", R"svg(<rect width='2' height='2' fill='url("#g")'/>
        <defs><linearGradient id='g' href='#stops'/>
        <linearGradient id='stops'><stop stop-color='blue'/><stop offset='1' stop-color='blue'/></linearGradient></defs>)svg");
    EXPECT_TRUE(is_near_pixel(image.pixel(1, 1), ink::blue, 1));
}

TEST(SvgFiles, AnArcsFlagsNeedNoSpaces) {
    const auto drawn = [](const std::string& data) {
        return decoded_svg("width='9' height='9'", "<path d='" + data + "'/>");
    };
    const Image spaced = drawn("M 1 4 a 3 3 0 1 1 6 0 3 3 0 0 1 -6 .5 z");
    EXPECT_EQ(spaced.pixel(4, 4).a, 255);
    EXPECT_EQ(drawn("M1 4a3 3 0 116 0 3 3 0 01-6 .5z"), spaced);
}

TEST(SvgFiles, OneThatDeclaresEntitiesIsStillAnImage) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.svg", "<!DOCTYPE svg [<!ENTITY ns 'x'>]><svg width='2' height='2'/>");
    EXPECT_EQ(formats::detect_file_kind(path), formats::FileKind::image);
    EXPECT_EQ(Image::from_file(path).width(), 2);
}

TEST(SvgFiles, ProloguesAndUtf16AreRead) {
    const std::string text = "<?xml version='1.0'?>\r\n<!-- a <b> -->\r\n<!DOCTYPE svg>"
                             "<svg width='2' height='2'><rect width='2' height='2' fill='blue'/></svg>";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(formats::decode_image("\xEF\xBB\xBF" + text, "a"), Image(2, 2, ink::blue));
    EXPECT_EQ(formats::decode_image(wide, "a"), Image(2, 2, ink::blue));
}

TEST(GoldenPictures, AllowSmallDifferencesAndShowLargeOnes) {
    const ScratchFolder folder;
    Image image{4, 4, ink::gray};
    const auto matches = [&] { return matches_picture(image, folder.path("golden.png"), folder.path("out/failed")); };
    EXPECT_FALSE(matches());
    image.save_png(folder.path("golden.png"));
    image.set_pixel(0, 0, {102, 100, 100, 255});
    EXPECT_TRUE(matches());
    image.set_pixel(1, 2, ink::blue);
    EXPECT_FALSE(matches());
    EXPECT_EQ(Image::from_file(folder.path("out/failed.actual.png")), image);
    EXPECT_EQ(Image::from_file(folder.path("out/failed.difference.png")).pixel(1, 2), ink::red);
}

}  // namespace puck::testing
