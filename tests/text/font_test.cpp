#include <puck/text/font.hpp>

#include "formats/file.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_font.hpp"
#include "text/face.hpp"
#include "text/layout.hpp"

namespace puck::testing {

TEST(Fonts, TheDefaultIsDejaVuSans) {
    EXPECT_EQ(Font{}.family(), "DejaVu Sans");
    EXPECT_EQ(Font{}, Font::from_family("dejavu sans"));
    EXPECT_NE(Font{}, Font::from_family("DejaVu Serif"));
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
    const Font regular = Font::from_file(PUCK_SOURCE_DIR "/tests/text/fonts/variable.ttf");
    const Font bold = regular.with_style({.weight = FontWeight::bold});
    EXPECT_NEAR(width_in(bold), 550, 1);
    EXPECT_NEAR(width_in(regular), 400, 1);
    EXPECT_NEAR(width_in(bold.with_style({.weight = FontWeight::thin})), 250, 1);
}

TEST(Fonts, ALayoutOutlivesItsFontAndTheFile) {
    text::Layout layout;
    {
        const ScratchFolder folder;
        const Font font = Font::from_file(folder.write("字体 1.ttf", formats::read_file(serif_font_file)));
        layout = text::lay_out("A今", {.font = font});
    }
    EXPECT_EQ(layout.glyphs[0].face->family(), "DejaVu Serif");
    EXPECT_GT(layout.glyphs[0].face->rasterize({.id = layout.glyphs[0].id, .size = 20}).width, 10);
    EXPECT_NE(layout.glyphs[1].id, 0U);
}

TEST(Fonts, ABadFileIsNamed) {
    const ScratchFolder folder;
    const std::string start = formats::read_file(serif_font_file).substr(0, 200);
    for (const std::string& bytes : {std::string{}, std::string{"hello"}, start}) {
        EXPECT_TRUE(throws([&] { Font::from_file(folder.write("bad.ttf", bytes)); }, "bad.ttf: not a TrueType"));
    }
    EXPECT_TRUE(throws([&] { Font::from_file(folder.path("gone.ttf")); }, "gone.ttf"));
}

}  // namespace puck::testing
