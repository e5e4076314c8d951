// The fonts' part of `puck pack`, run as a user runs it.

#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "text/font_library.hpp"
#include "text/unicode.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

namespace puck::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class PackFonts : public ::testing::Test {
protected:
    PackFonts() {
        folder.write("assets/empty.txt", "");
        folder.write("src/empty.cpp", "");
    }

    int pack(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(),
                     {tool_program(), "pack", folder.path("assets"), out, "--sources", folder.path("src")});
        Program program{flags};
        const int status = program.wait();
        errors = program.errors();
        return status;
    }

    std::vector<std::string> packed_families() const {
        std::vector<std::string> names;
        for (const text::FontFamily& family : text::read_packed_fonts(out)) {
            names.push_back(family.name);
        }
        return names;
    }

    /// The advance, offset and picture of each glyph, as numbers.
    static std::vector<float> drawing(text::FontLibrary& library, std::string_view words, std::string_view family,
                                      FontStyle style) {
        const std::u32string characters = text::decode_utf8(words).code_points;
        const auto font = library.font(family, style);
        std::vector<const text::Face*> faces;
        for (const std::size_t end : text::grapheme_ends(characters)) {
            faces.resize(end, &library.face_for(characters.substr(faces.size(), end - faces.size()), *font));
        }
        std::vector<float> numbers{font->face->metrics().ascent, font->face->metrics().descent};
        for (const text::ShapedGlyph& glyph : faces[0]->shape(characters, faces, text::Ligatures::all)) {
            EXPECT_NE(glyph.id, 0U) << words;
            numbers.insert(numbers.end(), {glyph.advance, glyph.offset.x, glyph.offset.y});
            for (const Pixel pixel : faces[glyph.cluster]->rasterize({.id = glyph.id, .size = 12}).pixels) {
                numbers.push_back(static_cast<float>(pixel.r + pixel.a));
            }
        }
        return numbers;
    }

    /// With the packed fonts alone, text must be just as it is on this machine.
    void expect_unchanged(std::string_view words, std::string_view family = "") const {
        text::FontLibrary players{text::read_packed_fonts(out)};
        for (const FontWeight weight : {FontWeight::light, FontWeight::regular, FontWeight::semibold}) {
            for (const bool italic : {false, true}) {
                EXPECT_TRUE(drawing(players, words, family, {weight, italic}) ==
                            drawing(text::FontLibrary::shared(), words, family, {weight, italic}))
                    << words;
            }
        }
        EXPECT_FALSE(players.has_used_installed_fonts()) << words;
    }

    ScratchFolder folder;
    std::string out = folder.path("out");
    std::string errors;
};

TEST_F(PackFonts, ADesktopGameInTheDefaultFontNeedsNone) {
    folder.write("src/game.cpp", "// 今天\nint n = 1'000; /* 😀 */ auto a = \"Счёт × 2\", b = \"serif\";");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(errors, IsEmpty());
    EXPECT_FALSE(std::filesystem::exists(out + "/puck-fonts"));
}

TEST_F(PackFonts, TheWebGetsSmallFontsThatMeasureAsTheWholeOnes) {
    folder.write("src/game.cpp", "auto a = \"★ مرحبا (لا) q\\u0301\", b = \"monospace\";");
    ASSERT_EQ(pack({"--web"}), 0) << errors;
    EXPECT_THAT(packed_families(), UnorderedElementsAre("DejaVu Sans", "DejaVu Sans Mono"));
    EXPECT_LT(std::filesystem::file_size(out + "/puck-fonts/DejaVuSans.ttf"), 200'000U);
    EXPECT_THAT(folder.read("out/puck-fonts/DejaVuSans.ttf.license.txt"), HasSubstr("Permission is hereby granted"));
    expect_unchanged("★ مرحبا (لا) q\u0301");
    expect_unchanged("AVATAR office, “Łódź” e\u0301 Việt Ελλάδα ΤΑ Ґудзик ГА 5 €");
    expect_unchanged("Typed: Ёж", "monospace");
}

TEST_F(PackFonts, TextInCodeAndAssetsBringsItsFallbacks) {
    folder.write("src/deep/game.hpp", "auto a = R\"x(\")\" 今天)x\"; auto b = \"\\xE0\\xB8\\xAA\";");
    folder.write("assets/lines.json", R"({"hello": "\ud83d\udc68\u200d\ud83d\udc69\u200d\ud83d\udc67"})");
    folder.write("assets/lines.xml", "<a>&#x915;&#2381;षत्रिय</a>");
    for (const std::vector<std::string>& flags : {std::vector<std::string>{}, {"--web"}}) {
        ASSERT_EQ(pack(flags), 0) << errors;
        EXPECT_THAT(errors, IsEmpty());
        expect_unchanged("今天 ส 👨\u200D👩\u200D👧 क्षत्रिय");
    }
    EXPECT_LT(std::filesystem::file_size(out + "/puck-fonts/NotoColorEmoji.ttf"), 200'000U);
    EXPECT_THAT(folder.read("out/puck-fonts/NotoColorEmoji.ttf.license.txt"), HasSubstr("PERMISSION & CONDITIONS"));
}

TEST_F(PackFonts, AFamilyThatTheGameNamesIsTakenAndGoesWithItsLastMention) {
    folder.write("assets/map.xml", R"(<text fontfamily="noto serif">Hi</text>)");
    ASSERT_EQ(pack({"--web"}), 0) << errors;
    expect_unchanged("Waffle, Ёж", "Noto Serif");

    folder.write("assets/map.xml", "");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(packed_families(), IsEmpty());
}

TEST_F(PackFonts, AFamilyThatIsAskedForStaysWholeAndMustExist) {
    ASSERT_EQ(pack({"--web", "--font", "Noto Sans Thai"}), 0) << errors;
    expect_unchanged("สวัสดี");
    EXPECT_EQ(pack({"--font", "No Such Type"}), 1);
    EXPECT_THAT(errors, HasSubstr("\"No Such Type\" is not installed"));
}

TEST_F(PackFonts, APixelFontIsCutDownToTheTranslations) {
    folder.write("src/game.cpp", R"(Font::from_family("Unifont"); markup("[font=Noto Sans Thai]ส");)");
    folder.write("assets/languages/zh.po", "msgid \"Lantern\"\nmsgstr \"灯笼\"\n");
    ASSERT_EQ(pack({"--web", "--no-fallback-fonts"}), 0) << errors;
    EXPECT_THAT(packed_families(), UnorderedElementsAre("DejaVu Sans", "Unifont", "Noto Sans Thai"));
    text::FontLibrary packed{text::read_packed_fonts(out)};
    EXPECT_EQ(drawing(packed, "A 灯笼", "Unifont", {}), drawing(text::FontLibrary::shared(), "A 灯笼", "Unifont", {}));
    EXPECT_FALSE(packed.font("Unifont", {})->face->has_glyph(U'森'));
}

TEST_F(PackFonts, NamesEachCharacterThatNoFontHas) {
    folder.write("assets/story.txt", "One\nTwo \U0010FFFD 今\n");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(errors, HasSubstr("story.txt:2: no font of the game has \U0010FFFD (U+10FFFD)"));
    EXPECT_THAT(errors, Not(HasSubstr("今")));
    EXPECT_THAT(packed_families(), ElementsAre("WenQuanYi Micro Hei"));

    ASSERT_EQ(pack({"--no-fallback-fonts"}), 0) << errors;
    EXPECT_THAT(errors, HasSubstr("story.txt:2: no font of the game has 今 (U+4ECA)"));
    EXPECT_THAT(packed_families(), IsEmpty());
}

TEST_F(PackFonts, Woff2IsUnpackedForTheWebUnderItsOwnName) {
    folder.write("assets/title.woff2", platform::read_file(in_source("tests/text/fonts/variable.woff2")));
    ASSERT_EQ(pack({"--web"}), 0) << errors;
    EXPECT_FALSE(folder.read("out/title.woff2").starts_with("wOF2"));
    EXPECT_EQ(Font::from_file(out + "/title.woff2").family(), "Test");
}

}  // namespace puck::testing
