#include "text/caret.hpp"

#include "support/expect.hpp"

namespace puck::testing {

TEST(TextCaret, MovesByGraphemes) {
    const std::vector<std::string> graphemes{"a",  "e\u0301", "👍🏽", "👨\u200D👩\u200D👧", "🇩🇪",
                                             "🇫🇷", "\r\n",    "\xFF", "\u1112\u1161\u11AB"};
    std::string words;
    for (const std::string& grapheme : graphemes) {
        words += grapheme;
    }
    std::size_t caret = 0;
    for (const std::string& grapheme : graphemes) {
        EXPECT_EQ(text::next_caret(words, caret), caret + grapheme.size());
        EXPECT_EQ(text::previous_caret(words, caret + grapheme.size()), caret);
        caret += grapheme.size();
    }
    EXPECT_EQ(text::next_caret(words, caret), caret);
    EXPECT_EQ(text::previous_caret(words, 0), 0U);
}

TEST(TextCaret, AClickWhereACaretIsDrawnFindsIt) {
    for (const std::string words : {"", "office hours today\n\nx", "مرحبا لا بالعالم", "今天天气好，我们去公园。"}) {
        const text::Layout layout = text::lay_out(words, {.align = TextAlign::center, .wrap_width = 150});
        for (std::size_t caret = 0;; caret = text::next_caret(words, caret)) {
            EXPECT_EQ(text::caret_at(layout, text::caret_box(layout, caret).center()), caret) << words;
            if (caret == words.size()) break;
        }
    }
}

TEST(TextCaret, ArabicStartsAtTheRight) {
    const std::string words = "مرحبا!";
    const text::Layout layout = text::lay_out(words, {});
    EXPECT_NEAR(text::caret_box(layout, 0).min.x, layout.bounds.max.x, 1e-3);
    EXPECT_NEAR(text::caret_box(layout, words.size()).min.x, 0, 1e-3);
    EXPECT_EQ(text::caret_at(layout, {-500, 0}), words.size());
}

TEST(TextCaret, PointsOutsideGoToTheNearestEnd) {
    const text::Layout layout = text::lay_out("ab\ncd", {});
    EXPECT_EQ(text::caret_at(layout, {-99, 99}), 0U);
    EXPECT_EQ(text::caret_at(layout, {999, 99}), 2U);
    EXPECT_EQ(text::caret_at(layout, {999, -999}), 5U);
    EXPECT_EQ(text::caret_box(layout, 99), text::caret_box(layout, 5));
}

TEST(TextCaret, ASelectionIsSplitByLinesAndDirections) {
    const text::Layout lines = text::lay_out("ab\ncd", {});
    const std::vector<Rect> boxes = text::selection_boxes(lines, 1, 5);
    ASSERT_EQ(boxes.size(), 2U);
    EXPECT_TRUE(is_near(boxes[0].min, text::caret_box(lines, 1).min));
    EXPECT_TRUE(is_near(boxes[1].max, lines.lines[1].box.max));
    EXPECT_EQ(text::selection_boxes(text::lay_out("a\u05D0\u05D1", {}), 0, 3).size(), 2U);
}

}  // namespace puck::testing
