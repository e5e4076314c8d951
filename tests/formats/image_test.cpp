#include <puck/formats/image.hpp>

#include "formats/image_codec.hpp"
#include "ink.hpp"
#include "platform/files.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <algorithm>
#include <array>

namespace puck::testing {

namespace {

struct SampleImage {
    const char* name;
    std::array<Pixel, 4> quarters;
    int levels;
};

constexpr SampleImage all_sample_images[]{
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
    {"runs.bmp", {ink::red, ink::green, ink::blue, ink::white}, 0},
    {"os2.bmp", {ink::red, ink::green, ink::blue, ink::white}, 0},
    {"565.bmp", {ink::red, ink::green, ink::blue, ink::white}, 0},
    {"packed.tga", {ink::red, ink::green, ink::blue, ink::tan}, 0},
    {"gray.tga", {ink::gray, ink::white, ink::gray, ink::white}, 0},
};

/// Those that this build can read.
std::vector<SampleImage> sample_images() {
    std::vector<SampleImage> samples;
    std::ranges::copy_if(all_sample_images, std::back_inserter(samples), [](const SampleImage& sample) {
        return formats::has_image_plugin() || !std::string_view{sample.name}.ends_with(".tiff");
    });
    return samples;
}

std::string sample_image_bytes(const std::string& name) {
    return platform::read_file(in_source("tests/formats/images/" + name));
}

/// With other bytes at `offset` from the first `mark`.
std::string patched_image(const char* name, std::string_view mark, std::size_t offset, std::string_view patch) {
    std::string bytes = sample_image_bytes(name);
    return bytes.replace(bytes.find(mark) + offset, patch.size(), patch);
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
    for (const SampleImage& sample : sample_images()) {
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
    for (const SampleImage& sample : sample_images()) {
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
        return throws([&] { formats::decode_image(patched_image(name, mark, offset, size), name); }, "the limits are");
    };
    EXPECT_TRUE(refuses("deep.png", "IHDR", 4, "\x7F"));
    EXPECT_TRUE(refuses("plain.jpg", "\xFF\xC0", 5, "\xF0\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("lossy.webp", "VP8X", 12, "\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("keyed.gif", ",", 5, "\xF0\xF0\xF0\xF0"));
    EXPECT_TRUE(refuses("alpha.bmp", "BM", 21, "\x7F"));
    EXPECT_TRUE(refuses("big_endian.tiff", {"\x01\0\0\x03\0\0\0\x01", 8}, 3, "\x04"));
}

TEST(ImageFiles, ASizeThatTheDataCannotFillIsRefusedByTheHeader) {
    const auto refuses = [](const char* name, std::string_view mark, std::size_t offset, std::string_view size) {
        return throws([&] { formats::decode_image(patched_image(name, mark, offset, size), name); }, "cut short");
    };
    EXPECT_TRUE(refuses("plain.jpg", "\xFF\xC0", 5, {"\x40\0\x40\0", 4}));
    EXPECT_TRUE(refuses("keyed.gif", ",", 5, {"\0\x40\0\x40", 4}));
    EXPECT_TRUE(refuses("alpha.bmp", "BM", 18, {"\0\x40\0\0\0\x40", 6}));
}

TEST(ImageFiles, AFewBytesCannotStateAHugeBlankPicture) {
    const auto refuses = [](const char* name, std::string_view mark, std::size_t offset, std::string_view size) {
        return throws([&] { formats::decode_image(patched_image(name, mark, offset, size), name); }, "it claims");
    };
    EXPECT_TRUE(refuses("keyed.gif", "GIF", 6, {"\0\x40\0\x40", 4}));
    EXPECT_TRUE(refuses("runs.bmp", "BM", 18, {"\0\x40\0\0\0\x40", 6}));
    EXPECT_TRUE(refuses("lossless.webp", "VP8L", 9, "\xFF\xFF\xFF\x0F"));
    if (!formats::has_image_plugin()) return;
    EXPECT_TRUE(throws([] { formats::decode_image("<svg width='16384' height='16384'/>", "a.svg"); }, "it claims"));
}

TEST(ImageFiles, NorOneOfMiddlingSize) {
    const auto refuses = [](const char* name, std::string_view mark, std::size_t offset, std::string_view size) {
        return throws([&] { formats::decode_image(patched_image(name, mark, offset, size), name); }, "it claims");
    };
    EXPECT_TRUE(refuses("keyed.gif", "GIF", 6, {"\0\x0F\0\x0F", 4}));
    EXPECT_TRUE(refuses("runs.bmp", "BM", 18, {"\0\x0F\0\0\0\x0F", 6}));
    EXPECT_TRUE(refuses("lossless.webp", "VP8L", 9, "\xFF\xCF\xFF\x03"));
    if (!formats::has_image_plugin()) return;
    EXPECT_TRUE(throws([] { formats::decode_image("<svg width='2000' height='2000'/>", "a.svg"); }, "it claims"));
    const char* const backdrop = "<svg width='1920' height='1080'><rect width='1920' height='1080'/></svg>";
    EXPECT_EQ(formats::decode_image(backdrop, "a.svg").width(), 1920);
}

TEST(ImageFiles, ALargePlainPngLoadsUnlessItIsCutShort) {
    const std::string png = formats::encode_png(Image{2100, 2000, ink::tan});
    EXPECT_EQ(formats::decode_image(png, "a").pixel(2099, 1999), ink::tan);
    EXPECT_TRUE(throws([&] { formats::decode_image(png.substr(0, png.size() / 2), "a"); }, "cut short"));
}

TEST(ImageFiles, AGifIsClearAroundItsFirstFrameAndGrowsToHoldIt) {
    const Image usual = formats::decode_image(sample_image_bytes("offset.gif"), "a");
    EXPECT_EQ(formats::decode_image(patched_image("offset.gif", "GIF", 11, "\x01"), "background"), usual);
    EXPECT_EQ(formats::decode_image(patched_image("offset.gif", "GIF", 6, "\x02"), "narrow screen"), usual);
}

TEST(ImageFiles, ABmpsRunsMayRepeatTwoColorsSpellPixelsAndJump) {
    using namespace std::string_literals;
    const std::string header = "BM\0\0\0\0\0\0\0\0\x42\0\0\0\x28\0\0\0\x03\0\0\0\x03\0\0\0\x01\0\x04\0\x02\0\0\0"s +
                               std::string(12, '\0') + "\x03\0\0\0\0\0\0\0"s;
    const std::string palette = "\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0"s;
    const std::string runs = "\x03\x12\0\0"s + "\0\x03\x20\x10\0\0"s + "\0\x02\x02\0\x09\x22\0\x01"s;
    const Image image = formats::decode_image(header + palette + runs, "a.bmp");
    EXPECT_THAT(image.pixels(), ::testing::ElementsAre(ink::red, ink::red, ink::blue, ink::blue, ink::red, ink::green,
                                                       ink::green, ink::blue, ink::green));
}

TEST(ImageFiles, APngsNotesAreNotRead) {
    using namespace std::string_literals;
    std::string png = sample_image_bytes("palette.png");
    const Image whole = formats::decode_image(png, "a");
    for (int count = 0; count < 2000; ++count) {
        png.insert(png.find("PLTE") - 4, "\0\0\0\x05zTXtk\0\0??\0\0\0\0"s);
    }
    EXPECT_EQ(formats::decode_image(png, "a"), whole);
}

TEST(ImageFiles, DamageIsNamed) {
    std::string png = sample_image_bytes("deep.png");
    png[png.find("IDAT") + 9] ^= 0x55;
    EXPECT_TRUE(throws([&] { formats::decode_image(png, "hero.png"); }, "hero.png: byte"));
    EXPECT_TRUE(throws([] { formats::decode_image("<map><svg/></map>", "a.tmx"); }, "not a PNG"));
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
