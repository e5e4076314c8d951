#include "descriptor_support.hpp"
#include "formats/bitmap_font/bitmap_font.hpp"

namespace puck::testing {
namespace {

TEST(BitmapFontFile, EveryEncodingGivesTheSameFont) {
    for (const std::string file : {"text.fnt", "xml.fnt", "binary.fnt"}) {
        SCOPED_TRACE(file);
        const formats::BitmapFontData font = formats::read_bitmap_font(descriptor_path("bitmap_font/" + file));
        EXPECT_EQ(font.face, "Tiny Sans");
        EXPECT_EQ((std::array{font.size, font.line_height, font.base}), (std::array{12, 14, 11}));
        EXPECT_TRUE(font.bold && !font.italic && !font.packed && font.warnings.empty());
        EXPECT_EQ(font.channel_uses[1], formats::ChannelUse::one);
        EXPECT_EQ(font.pages.at(1).path, descriptor_path("bitmap_font/tiny_1.png"));
        const std::vector<formats::BitmapGlyph> glyphs{
            {U' ', 0, {0, 0, 0, 0}, 0, 0, 4}, {U'A', 0, {1, 2, 5, 7}, -1, 3, 6}, {U'中', 1, {8, 0, 8, 8}, 0, -2, 9}};
        EXPECT_TRUE(font.glyphs == glyphs);
        EXPECT_EQ(font.find_glyph(U'B'), nullptr);
        EXPECT_EQ(font.fallback->advance, 5);
        EXPECT_EQ(font.kerning_between(U'A', U'中'), -2);
        EXPECT_EQ(font.kerning_between(U'中', U'A'), 0);
        EXPECT_TRUE(throws([&] { formats::require_glyphs_fit(font, "f", 1, 15, 16); }, "f: character 20013"));
    }
}

TEST(BitmapFontFile, WarnsOfLostLinesAndFindsRenamedPages) {
    const ScratchFolder folder;
    const std::string text = descriptor_bytes("bitmap_font/text.fnt");
    const std::string second_page = folder.write("title_1.png", "");
    const auto font = formats::read_bitmap_font(folder.write("title.fnt", text.substr(0, text.find("char id=20013"))));
    EXPECT_EQ(font.warnings.at(0).place(), "line 5");
    EXPECT_EQ(font.pages[0].problem->place(), "line 3");
    EXPECT_EQ(font.pages[1].path, second_page);
}

TEST(BitmapFontFile, BrokenOneGivesPlaceAndCause) {
    expect_refusals("bitmap_font", [](const std::string& path) { formats::read_bitmap_font(path); },
                    {
                        {"text.fnt", "x=1 ", "x=one ", "line 6: \"x\" is \"one\", but must be a number"},
                        {"text.fnt", " xadvance=6", "", "line 6: \"xadvance\" is missing"},
                        {"text.fnt", "page=1", "page=2", "line 8: character 20013 is on page 2"},
                        {"text.fnt", "id=65", "id=9999999", "is not a character"},
                        {"text.fnt", "scaleW=16", "scaleW=2000000", "line 2: \"scaleW\""},
                        {"text.fnt", "count=3", "count=2000000000", "within the limit"},
                        {"xml.fnt", "<page id=\"1\"", "<page id=\"0\"", "different for each page"},
                        {"xml.fnt", "lineHeight=\"14\"", "lineHeight=\"0\"", "line 4: \"lineHeight\""},
                        {"binary.fnt", "BMF\3", "BMF\2", "byte 3: the version is 2"},
                        {"binary.fnt", "BMF\3\1", "BMF\3\1\xFF\xFF\xFF", "byte 9: the data is cut short"},
                    });
}

}  // namespace
}  // namespace puck::testing
