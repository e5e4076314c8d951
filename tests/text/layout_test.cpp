#include "text/layout.hpp"

#include "support/expect.hpp"
#include "support/scratch_folder.hpp"
#include "text/face.hpp"
#include "text/unicode.hpp"

#include <puck/core/rng.hpp>
#include <puck/formats/image.hpp>

#include <algorithm>
#include <cmath>
#include <thread>

namespace puck::testing {
namespace {

using Lines = std::vector<std::string>;

Lines wrapped(const std::string& words, float width, Font font = {}) {
    Lines lines;
    const text::Layout layout = text::lay_out(words, {.font = std::move(font), .font_size = 20, .wrap_width = width});
    for (const text::Line& line : layout.lines) {
        lines.push_back(words.substr(line.begin, line.end - line.begin));
    }
    return lines;
}

float width_of(std::string_view words, float size = 20) {
    return text::lay_out(words, {.font_size = size}).bounds.width();
}

/// A line's graphemes as the eye meets them from the left.
std::string left_to_right(const std::string& words, const text::Line& line) {
    std::vector<text::Cell> cells = line.cells;
    std::ranges::sort(cells, {}, &text::Cell::left);
    std::string seen;
    for (const text::Cell& cell : cells) {
        if (cell.right > cell.left) seen += words.substr(cell.begin, cell.end - cell.begin);
    }
    return seen;
}

}  // namespace

TEST(TextLayout, ChineseWrapsAndNoLineStartsWithClosingPunctuation) {
    EXPECT_EQ(wrapped("今天天气好，我们去公园。", 100), (Lines{"今天天气", "好，我们去", "公园。"}));
}

TEST(TextLayout, AWidthUnderOneGlyphFinishes) {
    EXPECT_EQ(wrapped("今天。", 5), (Lines{"今", "天", "。"}));
    EXPECT_EQ(wrapped("a e\u0301b", 0.001f), (Lines{"a ", "e\u0301", "b"}));
}

TEST(TextLayout, WordsWrapAtBlanksAndLongOnesBreak) {
    const Font mono = Font::from_family("DejaVu Sans Mono");
    const float five_letters = 61;
    EXPECT_EQ(wrapped("ab cd   ef", five_letters, mono), (Lines{"ab cd   ", "ef"}));
    EXPECT_EQ(wrapped("a bcdefghijkl m", five_letters, mono), (Lines{"a ", "bcdef", "ghijk", "l m"}));
    EXPECT_EQ(wrapped("ab c\u00A0de", five_letters, mono), (Lines{"ab ", "c\u00A0de"}));
    EXPECT_EQ(wrapped("  abcdef", five_letters, mono), (Lines{"  abc", "def"}));
}

TEST(TextLayout, TextFitsItsOwnWidthAndHangingBlanksTakeNone) {
    const text::Layout layout = text::lay_out("one two three", {.font_size = 20, .wrap_width = width_of("one two")});
    ASSERT_EQ(layout.lines.size(), 2U);
    EXPECT_NEAR(layout.lines[0].box.width(), width_of("one two"), 1e-3);
}

TEST(TextLayout, EveryKindOfLineEndMakesOneLine) {
    EXPECT_EQ(wrapped("a\r\nb\nc\rd\u2028e\n\n", 0), (Lines{"a", "b", "c", "d", "e", "", ""}));
}

TEST(TextLayout, NoTextHasHeightButNoWidth) {
    const Rect bounds = text::lay_out("", {}).bounds;
    EXPECT_EQ(bounds.width(), 0);
    EXPECT_EQ(bounds.height(), text::lay_out("x", {}).bounds.height());
}

TEST(TextLayout, TabsGoToStopsAndControlsAreInvisible) {
    EXPECT_NEAR(width_of("i\tx"), width_of("    x"), 1e-3);
    EXPECT_NEAR(width_of("W\tx"), width_of("    x"), 1e-3);
    EXPECT_NEAR(width_of(std::string{"\uFEFFn\x01n\0n", 8}), width_of("nnn"), 1e-3);
}

TEST(TextLayout, InvalidBytesBecomeReplacementCharacters) {
    EXPECT_EQ(text::decode_utf8("a\xFFz").code_points, U"a\uFFFDz");
    EXPECT_EQ(text::decode_utf8("\xE4\xBBz\xE4").code_points, U"\uFFFD\uFFFDz\uFFFD");
    EXPECT_EQ(text::decode_utf8("\xC0\x80").code_points, U"\uFFFD\uFFFD");
    EXPECT_EQ(text::decode_utf8("\xED\xA0\x80").code_points, U"\uFFFD\uFFFD\uFFFD");
    EXPECT_EQ(text::decode_utf8("é今\U0010FFFF").code_points, U"é今\U0010FFFF");
    EXPECT_EQ(width_of("a\xFFz"), width_of("a\uFFFDz"));
}

TEST(TextLayout, WidthIsProportionalToSizeAndKerned) {
    EXPECT_NEAR(width_of("Hamburg", 7) * 10, width_of("Hamburg", 70), 1e-2);
    EXPECT_LT(width_of("AV"), width_of("A") + width_of("V") - 0.5f);
}

TEST(TextLayout, AlignmentPutsTheNamedPointOnTheOrigin) {
    const auto layout_of = [](TextAlign align, VerticalAlign vertical) {
        return text::lay_out("a long line\nshort", {.align = align, .vertical_align = vertical});
    };
    EXPECT_TRUE(is_near(layout_of(TextAlign::left, VerticalAlign::bottom).bounds.min, {}));
    EXPECT_TRUE(is_near(layout_of(TextAlign::right, VerticalAlign::top).bounds.max, {}));
    EXPECT_TRUE(is_near(layout_of(TextAlign::center, VerticalAlign::center).bounds.center(), {}));
    EXPECT_EQ(layout_of(TextAlign::left, VerticalAlign::baseline).glyphs[0].position, Vec2{});
    EXPECT_NEAR(layout_of(TextAlign::center, VerticalAlign::top).lines[1].box.center().x, 0, 1e-3);
}

TEST(TextLayout, LineSpacingScalesTheStepBetweenBaselines) {
    const float step = text::lay_out("a\nb", {}).lines[1].baseline;
    EXPECT_NEAR(step, -32 * 1.164, 0.1);
    EXPECT_NEAR(text::lay_out("a\n今", {.line_spacing = 1.5f}).lines[1].baseline, step * 1.5f, 1e-3);
}

TEST(TextLayout, EachScriptFindsAFont) {
    const text::Layout layout = text::lay_out("a今ب😀क한", {});
    ASSERT_EQ(layout.glyphs.size(), 6U);
    for (const text::PlacedGlyph& glyph : layout.glyphs) {
        EXPECT_NE(glyph.id, 0U);
    }
    EXPECT_EQ(layout.glyphs[0].face->family(), "DejaVu Sans");
    EXPECT_EQ(layout.glyphs[1].face->family(), "WenQuanYi Micro Hei");
}

TEST(TextLayout, ArabicLettersJoin) {
    const text::Layout word = text::lay_out("ببب", {});
    ASSERT_EQ(word.glyphs.size(), 3U);
    const std::uint32_t alone = text::lay_out("ب", {}).glyphs[0].id;
    EXPECT_EQ(std::ranges::count(word.glyphs, alone, &text::PlacedGlyph::id), 0);
    EXPECT_NE(word.glyphs[0].id, word.glyphs[2].id);
}

TEST(TextLayout, MixedDirectionsAreOrdered) {
    const std::string words = "ab \u05D0\u05D1 12 \u05D2 cd";
    EXPECT_EQ(left_to_right(words, text::lay_out(words, {}).lines[0]), "ab \u05D2 12 \u05D1\u05D0 cd");
}

TEST(TextLayout, AWrappedLineKeepsItsParagraphsDirection) {
    const std::string words = "\u05D0\u05D1\u05D2 \u05D3\u05D4\u05D5 abc!";
    const text::Layout layout = text::lay_out(words, {.font_size = 20, .wrap_width = 80});
    ASSERT_EQ(layout.lines.size(), 2U);
    EXPECT_EQ(left_to_right(words, layout.lines[0]), "\u05D5\u05D4\u05D3 \u05D2\u05D1\u05D0");
    EXPECT_EQ(left_to_right(words, layout.lines[1]), "!abc");
}

TEST(TextLayout, SpansChangeColourFontAndSize) {
    const TextSpan spans[] = {{.begin = 1, .end = 4, .color = colors::red},
                              {.begin = 3, .end = 4, .color = colors::blue, .font_size = 64},
                              {.begin = 4, .end = 99, .font = Font::from_family("DejaVu Serif")}};
    const text::Layout layout = text::lay_out("aébc", {.spans = spans});
    ASSERT_EQ(layout.glyphs.size(), 4U);
    EXPECT_FALSE(layout.glyphs[0].color);
    EXPECT_EQ(layout.glyphs[1].color, colors::red);
    EXPECT_EQ(layout.glyphs[2].color, colors::blue);
    EXPECT_NEAR(layout.glyphs[3].position.x - layout.glyphs[2].position.x, width_of("b", 64), 1e-3);
    EXPECT_EQ(layout.glyphs[3].face->family(), "DejaVu Serif");
    EXPECT_NEAR(layout.bounds.height(), 2 * text::lay_out("a", {}).bounds.height(), 1e-3);
}

TEST(TextLayout, AnyJumbleIsCoveredByItsLines) {
    const Lines pieces{"a",      "fi", " ",      "\t",   "ل",      "ا",      "\u064E", "今", "。",
                       "\u200D", "👍", "🇩",      "\xFF", "\xE4",   "1",      "(",      "क",  "्",
                       "ि",      "ำ",  "\u0301", "\x01", "\u00AD", "\u200F", "\u2067"};
    Rng rng{1};
    for (int round = 0; round < 150; ++round) {
        std::string words;
        for (int count = 0; count < 12; ++count) {
            words += rng.pick(pieces);
        }
        std::size_t covered = 0;
        for (const text::Line& line : text::lay_out(words, {.wrap_width = 1.0f * round}).lines) {
            for (const text::Cell& cell : line.cells) {
                EXPECT_EQ(cell.begin, covered) << words;
                EXPECT_TRUE(std::isfinite(cell.left + cell.right)) << words;
                covered = cell.end;
            }
        }
        EXPECT_EQ(covered, words.size()) << words;
    }
}

TEST(TextLayout, ThreadsShareFontsSafely) {
    const auto measure = [] {
        float sum = 0;
        for (int round = 0; round < 40; ++round) {
            const text::Layout layout = text::lay_out("Mixed 今天 مرحبا", {});
            const text::PlacedGlyph& glyph = layout.glyphs[round % layout.glyphs.size()];
            sum += layout.bounds.width() + glyph.face->rasterize({.id = glyph.id, .size = 10.0f + round}).width;
        }
        return sum;
    };
    float other = 0;
    std::thread thread{[&] { other = measure(); }};
    const float own = measure();
    thread.join();
    EXPECT_EQ(own, other);
    EXPECT_EQ(own, measure());
}

/// The glyphs of a text, from left to right, in a bitmap font that has these letters.
std::u32string in_bitmap_font(std::string_view words, std::u32string_view letters) {
    const ScratchFolder folder;
    Image{8, 8, {255, 255, 255, 255}}.save_png(folder.path("page.png"));
    std::string file =
        "info size=8\ncommon lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1\npage id=0 file=\"page.png\"\n";
    for (const char32_t letter : letters) {
        file += "char id=" + std::to_string(std::uint32_t{letter}) +
                " x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n";
    }
    const Font font = detail::FontAccess::from_face(text::open_bitmap_face(folder.write("font.fnt", file)));
    std::u32string seen;
    for (const text::PlacedGlyph& glyph : text::lay_out(words, {.font = font}).glyphs) {
        seen += static_cast<char32_t>(glyph.id);
    }
    return seen;
}

TEST(Layout, HebrewInABitmapFontRunsFromRightToLeft) {
    EXPECT_EQ(in_bitmap_font("א(ב)12", U"אב()12"), U"12(\u05D1)\u05D0");
}

TEST(Layout, ArabicInABitmapFontJoinsByItsPresentationForms) {
    std::u32string forms = U" \u064E";
    for (char32_t form = 0xFE80; form <= 0xFEFC; ++form) {
        forms += form;
    }
    const std::string salam = "\u0633\u0644\u0627\u0645";
    EXPECT_EQ(in_bitmap_font(salam, forms), U"\uFEE1\uFEFC\uFEB3");
    EXPECT_EQ(in_bitmap_font("\u0628\u064E\u064A\u062A \u062F\u0628", forms), U"\uFE8F\uFEA9\uFE96\uFEF4\uFE91\u064E");
    EXPECT_EQ(in_bitmap_font(salam, forms.substr(0, forms.size() - 8)), U"\uFEE1\uFE8E\uFEE0\uFEB3");
    EXPECT_EQ(in_bitmap_font(salam, U"\u0633\u0644\u0627\u0645"), U"\u0645\u0627\u0644\u0633");
}

TEST(Layout, ASoftHyphenShowsOnlyWhereTheLineBreaksAndCountsTowardsItsWidth) {
    const std::string word = "Ver\u00ADsicherungs\u00ADgesellschaft";
    const float with_hyphen = width_of("Versicherungs-");
    const auto first_line = [&](float width) {
        return text::lay_out(word, {.font_size = 20, .wrap_width = width}).lines.front().box.width();
    };
    EXPECT_NEAR(first_line(0), width_of("Versicherungsgesellschaft"), 0.5);
    EXPECT_NEAR(first_line(with_hyphen + 1), with_hyphen, 0.5);
    EXPECT_NEAR(first_line(with_hyphen - 2), width_of("Ver-"), 1.5);

    const text::Layout hebrew = text::lay_out("אבג\u00ADדהו", {.font_size = 20, .wrap_width = 50});
    const std::uint32_t hyphen = text::lay_out("-", {}).glyphs.at(0).id;
    const auto shown = std::ranges::find(hebrew.glyphs, hyphen, &text::PlacedGlyph::id);
    ASSERT_NE(shown, hebrew.glyphs.end());
    EXPECT_EQ(shown->position.x, 0);
}

TEST(Layout, AHyphenWithNoRoomIsLeftOut) {
    const std::string word = "Versicherungs\u00ADgesellschaft";
    for (int width = 30; width < 200; ++width) {
        const auto room = static_cast<float>(width);
        EXPECT_LE(text::lay_out(word, {.font_size = 20, .wrap_width = room}).bounds.width(), room + 0.1f);
    }
    EXPECT_TRUE(text::lay_out(word, {.font_size = 20, .wrap_width = width_of("Versicherungs") + 1}).splits_word);
}

TEST(Layout, AsciiIsShapedAsItIsBesideOtherText) {
    for (const Font& font : {Font{}, Font::from_family("serif", {FontWeight::bold, true})}) {
        for (const std::string words : {"AVATAR (office) To.", "11-7/4, 1.", " ~"}) {
            const text::Layout alone = text::lay_out(words, {.font = font});
            const text::Layout mixed = text::lay_out(words + "\u2003", {.font = font});
            ASSERT_EQ(alone.glyphs.size(), mixed.glyphs.size()) << words;
            for (std::size_t index = 0; index < alone.glyphs.size(); ++index) {
                EXPECT_EQ(alone.glyphs[index].id, mixed.glyphs[index].id) << words;
                EXPECT_EQ(alone.glyphs[index].position, mixed.glyphs[index].position) << words;
            }
        }
    }
}

TEST(Layout, ASoftHyphenAllowsABreakBeforeAnyLetter) {
    for (const std::string rest : {"דהו", "def", "где"}) {
        const text::Layout layout = text::lay_out("אבג\u00AD" + rest, {.font_size = 20, .wrap_width = 50});
        EXPECT_EQ(layout.lines.at(1).begin, 8U) << rest;
        EXPECT_FALSE(layout.splits_word) << rest;
    }
}

TEST(Layout, LineEndsWithNothingAfterThemGiveNoEllipsis) {
    const text::Layout whole = text::lay_out("Hello\n\n", {.max_lines = 2});
    EXPECT_FALSE(whole.is_truncated);
    EXPECT_EQ(whole.lines.size(), 2u);
    EXPECT_FALSE(text::lay_out("Hello\n", {.max_lines = 1}).is_truncated);
    EXPECT_FALSE(text::lay_out("Hello\n \n\t", {.max_lines = 1}).is_truncated);
    EXPECT_TRUE(text::lay_out("Hello\n\nthere", {.max_lines = 2}).is_truncated);
}

TEST(Layout, ASpanHasItsOwnLettersOfALigature) {
    ASSERT_EQ(text::lay_out("fire", {}).glyphs.size(), 3u);
    const std::vector<TextSpan> spans{{.begin = 1, .end = 2, .color = colors::red}};
    const text::Layout layout = text::lay_out("fire", {.spans = spans});
    ASSERT_EQ(layout.glyphs.size(), 4u);
    EXPECT_EQ(layout.glyphs[0].color, std::nullopt);
    EXPECT_EQ(layout.glyphs[1].color, colors::red);
}

TEST(Layout, TypedLettersTakeTheRoomOfTheirLigature) {
    const std::string words = "The staff of the office find fifty fluffy waffles";
    const text::Layout whole = text::lay_out(words, {});
    const text::Layout typed = text::lay_out(words, {.is_typed = true});
    EXPECT_GT(typed.glyphs.size(), whole.glyphs.size());
    EXPECT_NEAR(typed.bounds.width(), whole.bounds.width(), 1e-3);
}

TEST(Layout, NoLigatureSpansAPlaceToBreak) {
    const float width = width_of("Wiederauf-l");
    EXPECT_EQ(wrapped("Wiederauf\u00ADlage", width), (Lines{"Wiederauf\u00AD", "lage"}));
    EXPECT_EQ(wrapped("Wiederauf\u200Blage", width), (Lines{"Wiederauf\u200B", "lage"}));
}

}  // namespace puck::testing
