#include <puck/text/font.hpp>

#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_font.hpp"
#include "text/face.hpp"
#include "text/font_library.hpp"
#include "text/layout.hpp"

namespace puck::testing {

TEST(Fonts, TheDefaultIsDejaVuSans) {
    EXPECT_EQ(Font{}.family(), "DejaVu Sans");
    EXPECT_EQ(Font{}, Font::from_family("dejavu sans"));
    EXPECT_NE(Font{}, Font::from_family("DejaVu Serif"));
}

TEST(Fonts, TheBuiltInOnesMeasureTheSameOnEveryPlatform) {
    // Regular, italic, bold and both, as Puck 0.1 measured them with Debian's libraries.
    const std::pair<const char*, std::vector<float>> families[] = {
        {"sans-serif", {436.645996f, 437.592285f, 486.907227f, 486.84082f}},
        {"serif", {451.039551f, 454.691895f, 494.70166f, 499.839844f}},
        {"monospace", {481.038574f, 481.038574f, 481.038574f, 481.038574f}}};
    for (const auto& [family, expected] : families) {
        std::vector<float> widths;
        for (const FontWeight weight : {FontWeight::regular, FontWeight::bold}) {
            for (const bool italic : {false, true}) {
                const text::LayoutOptions options{.font = Font::from_family(family, {weight, italic}), .font_size = 17};
                widths.push_back(
                    text::lay_out("AVATAR office, “Łódź” Việt Ελλάδα Ёж 0123456789", options).bounds.width());
            }
        }
        EXPECT_EQ(widths, expected) << family;
    }
}

TEST(Fonts, TheBuiltInOnesNeedNothingInstalled) {
    text::FontLibrary library;
    for (const char* family : {"", "Serif", "DejaVuSansMono"}) {
        const auto font = library.font(family, {FontWeight::black, true});
        // The slanted styles lack Arabic, which comes from an upright one.
        EXPECT_TRUE(library.face_for(U"ب", *font).covers(U"ب")) << family;
    }
    EXPECT_FALSE(library.has_used_installed_fonts());
}

TEST(Fonts, AnInstalledFamilyGivesItsNearestMember) {
    text::FontLibrary library;
    const auto width_of_a = [&](FontStyle style) {
        const text::Face* face = library.font("noto serif", style)->face.get();
        EXPECT_EQ(face->family(), "Noto Serif") << "is fonts-noto-core installed?";
        return face->shape(U"a", {&face, 1}, text::Ligatures::all).at(0).advance;
    };
    EXPECT_EQ(width_of_a({FontWeight::medium}), width_of_a({}));
    EXPECT_GT(width_of_a({FontWeight::semibold}), width_of_a({}));
    EXPECT_NE(width_of_a({.italic = true}), width_of_a({}));
    EXPECT_TRUE(library.has_used_installed_fonts());
}

TEST(Fonts, PackedOnesComeBeforeInstalledOnes) {
    const ScratchFolder folder;
    folder.write("puck-fonts/a.ttf", platform::read_file(serif_font_file));
    folder.write(text::packed_fonts_list,
                 text::list_packed_fonts({{"Noto Sans", {{"puck-fonts/a.ttf"}}}, {"Gone", {{"puck-fonts/gone.ttf"}}}}));
    text::FontLibrary library{text::read_packed_fonts(folder.path())};
    EXPECT_EQ(library.font("noto sans", {})->face->family(), "DejaVu Serif");
    EXPECT_FALSE(library.has_used_installed_fonts());

    const LogCapture log;
    EXPECT_EQ(library.font("Gone", {})->face->family(), "DejaVu Sans");
    ASSERT_FALSE(log.lines().empty());
    EXPECT_NE(log.lines()[0].find("gone.ttf"), std::string::npos);
}

TEST(Fonts, WoffAndWoff2HoldTheSameFont) {
    for (const char* extension : {"woff", "woff2"}) {
        const Font font = Font::from_file(in_source("tests/text/fonts/variable." + std::string{extension}));
        EXPECT_NEAR(text::lay_out("I", {.font = font, .font_size = 1000}).bounds.width(), 400, 1) << extension;
    }
}

TEST(Fonts, AColourPictureKeepsItsPlaceAndScale) {
    const text::Layout layout = text::lay_out("I", {.font = Font::from_file(in_source("tests/text/fonts/sbix.ttf"))});
    const text::GlyphBitmap picture = layout.glyphs.at(0).face->rasterize({.id = layout.glyphs[0].id, .size = 20});
    // With a clear border of one pixel.
    ASSERT_EQ(picture.width, 6);
    ASSERT_EQ(picture.height, 8);
    EXPECT_EQ(picture.corner, (Vec2{0, -3}));
    EXPECT_EQ(picture.scale, 2);
    EXPECT_EQ(picture.pixels[7], (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(picture.pixels[0].a, 0);
}

TEST(Fonts, AnUnknownFamilyWarnsOnceAndFallsBack) {
    const LogCapture log;
    EXPECT_EQ(Font::from_family("No Such Type"), Font{});
    EXPECT_EQ(Font::from_family("No Such Type", {.italic = true}).family(), "DejaVu Sans");
    EXPECT_NE(Font::from_family("monospace"), Font{});
    ASSERT_EQ(log.lines().size(), 1U);
    EXPECT_NE(log.lines()[0].find("No Such Type"), std::string::npos);
}

TEST(Fonts, BoldIsWiderWhetherRealOrImitated) {
    const auto width_in = [](const Font& font) { return text::lay_out("Score", {.font = font}).bounds.width(); };
    for (const Font& font : {Font{}, Font::from_file(serif_font_file)}) {
        const Font bold = font.with_style({.weight = FontWeight::bold});
        EXPECT_GT(width_in(bold), width_in(font) + 3);
        EXPECT_EQ(bold.family(), font.family());
        EXPECT_NE(bold, font);
        EXPECT_EQ(bold.with_style({}), font);
    }
}

TEST(Fonts, AVariableFontTakesTheWeightThatIsAskedFor) {
    const auto width_in = [](const Font& font) {
        return text::lay_out("I", {.font = font, .font_size = 1000}).bounds.width();
    };
    // Its "I" is 250 wide at its default weight of 100, and 650 at 900.
    const Font regular = Font::from_file(in_source("tests/text/fonts/variable.ttf"));
    const Font bold = regular.with_style({.weight = FontWeight::bold});
    EXPECT_NEAR(width_in(bold), 550, 1);
    EXPECT_NEAR(width_in(regular), 400, 1);
    EXPECT_NEAR(width_in(bold.with_style({.weight = FontWeight::thin})), 250, 1);
}

TEST(Fonts, ALayoutOutlivesItsFontAndTheFile) {
    text::Layout layout;
    {
        const ScratchFolder folder;
        const Font font = Font::from_file(folder.write("字体 1.ttf", platform::read_file(serif_font_file)));
        layout = text::lay_out("A今", {.font = font});
    }
    EXPECT_EQ(layout.glyphs[0].face->family(), "DejaVu Serif");
    EXPECT_GT(layout.glyphs[0].face->rasterize({.id = layout.glyphs[0].id, .size = 20}).width, 10);
    EXPECT_NE(layout.glyphs[1].id, 0U);
}

TEST(Fonts, ABadFileIsNamed) {
    const ScratchFolder folder;
    const std::string start = platform::read_file(serif_font_file).substr(0, 200);
    for (const std::string& bytes : {std::string{}, std::string{"hello"}, start}) {
        EXPECT_TRUE(throws([&] { Font::from_file(folder.write("bad.ttf", bytes)); }, "bad.ttf: not a TrueType"));
    }
    EXPECT_TRUE(throws([&] { Font::from_file(folder.path("gone.ttf")); }, "gone.ttf"));
}

}  // namespace puck::testing
