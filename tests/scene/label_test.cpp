#include <puck/scene/label.hpp>

#include "support/expect.hpp"
#include "support/golden.hpp"
#include "support/test_font.hpp"

#include <puck/app/app.hpp>
#include <puck/scene/scene.hpp>
#include <puck/scene/sprite.hpp>

#include <cmath>

namespace puck::testing {

using namespace puck::literals;

class Labels : public ::testing::Test {
protected:
    Ref<Label> label_at(Vec2 position, std::string_view words, const LabelStyle& style = {}) {
        const Ref<Label> label = scene->add<Label>(words, style);
        label->set_position(position);
        return label;
    }

    /// Shows the label's box and its position behind it.
    void mark(const Ref<Label>& label) {
        const Ref<Sprite> box = scene->add<Sprite>(Color::from_hex(0x204070), label->size());
        box->set_position(label->bounds().center());
        box->set_z(-1);
        scene->add<Sprite>(colors::red, Vec2{4, 4})->set_position(label->position());
    }

    App app{{.size = {400, 240}, .headless = true}};
    Ref<Scene> scene = app.start<Scene>();
};

TEST_F(Labels, Latin) {
    label_at({200, 205}, "You win!");
    label_at({200, 160}, "AVATAR office déjà vu", {.font = Font::from_family("DejaVu Serif"), .font_size = 28});
    label_at({80, 120}, "Real bold", {.font = Font{}.with_style({FontWeight::bold}), .font_size = 24});
    label_at({275, 120}, "Imitated style",
             {.font = Font::from_file(serif_font_file, {FontWeight::bold, true}), .font_size = 24});
    label_at({200, 85}, "The quick brown fox jumps over the lazy dog", {.font_size = 12});
    label_at({20, 40}, "<b>plain</b> \xFF\r\nHP\t10", {.font_size = 18, .align = TextAlign::left});
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_latin"));
}

TEST_F(Labels, ChineseWrapsWithoutLeadingPunctuation) {
    label_at({200, 200}, "你赢了！");
    const Ref<Label> label =
        label_at({150, 90}, "今天天气好，我们去公园。", {.font_size = 20, .align = TextAlign::left, .wrap_width = 100});
    mark(label);
    EXPECT_EQ(label->line_count(), 3);
    EXPECT_NEAR(label->size().x, 100, 1e-3);
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_chinese"));
    label->set_wrap_width(5);
    EXPECT_EQ(label->line_count(), 12);
}

TEST_F(Labels, ArabicAndMixedText) {
    label_at({200, 210}, "مرحبا بالعالم!");
    label_at({200, 160}, "Hello 世界 مرحبا 123", {.font_size = 26});
    label_at({380, 70}, "هذا محرك Puck 2 للألعاب (جديد)، وبالصينية 游戏 أيضا.",
             {.font_size = 24, .align = TextAlign::right, .wrap_width = 280});
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_arabic_mixed"));
}

TEST_F(Labels, Wrapping) {
    const char* words = "A ninja throws unpronounceably sharp stars";
    mark(label_at({10, 120}, words, {.font_size = 16, .align = TextAlign::left, .wrap_width = 110}));
    mark(label_at({200, 120}, words, {.font_size = 16, .wrap_width = 110, .line_spacing = 1.5f}));
    mark(label_at({390, 120}, words, {.font_size = 16, .align = TextAlign::right, .wrap_width = 110}));
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_wrapping"));
}

TEST_F(Labels, Alignment) {
    for (int column = 0; column < 3; ++column) {
        for (int row = 0; row < 4; ++row) {
            const LabelStyle style{.font_size = 16,
                                   .align = static_cast<TextAlign>(column),
                                   .vertical_align = static_cast<VerticalAlign>(row)};
            mark(label_at({40 + column * 160, 215 - row * 30 - (row > 1 ? row * 35 : 0)}, "Aligned\ngy", style));
        }
    }
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_alignment"));
}

TEST_F(Labels, OutlineShadowAndSpans) {
    scene->set_background(Color::from_hex(0x6090C0));
    label_at({100, 200}, "Outline", {.color = colors::yellow, .outline = {3, colors::black}});
    label_at({300, 200}, "Shadow", {.shadow = {{3, -3}}});
    label_at({100, 140}, "Both 双", {.outline = {2, colors::red}, .shadow = {{3, -3}, colors::black}});
    label_at({300, 140}, "Faded")->set_alpha(0.4f);
    label_at({200, 60}, "Take 100 gold now", {.font_size = 24})
        ->set_spans({{.begin = 5, .end = 13, .color = colors::yellow},
                     {.begin = 5, .end = 8, .font_size = 48},
                     {.begin = 14, .font = Font::from_family("DejaVu Serif", {.weight = FontWeight::bold})}});
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_styles"));
}

TEST_F(Labels, StaySharpWhenScaled) {
    label_at({110, 130}, "Ag", {.font_size = 8})->set_scale(18);
    label_at({300, 200}, "Small again", {.font_size = 200})->set_scale(0.08f);
    label_at({300, 120}, "Turned")->set_rotation(30_deg);
    label_at({300, 35}, "Mirror")->set_scale({-1.5, 1});
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_scale"));

    scene->remove_children();
    const Ref<Label> label = label_at({200, 120}, "Sharp", {.font_size = 64});
    const Image large = app.screenshot();
    label->set_font_size(16);
    label->set_scale(4);
    EXPECT_TRUE(app.screenshot() == large);
}

TEST_F(Labels, BoundsFollowTheTextAndCanBePicked) {
    const Ref<Label> label = label_at({200, 100}, "Try again");
    EXPECT_TRUE(is_near(label->bounds().center(), {200, 100}));
    EXPECT_EQ(label->local_bounds().size(), label->size());
    EXPECT_TRUE(scene->node_at({260, 110}));
    label->set_text("OK");
    EXPECT_FALSE(scene->node_at({260, 110}));
    label->set_align(TextAlign::left);
    label->set_vertical_align(VerticalAlign::bottom);
    EXPECT_TRUE(is_near(label->bounds().min, {200, 100}));
}

TEST_F(Labels, SettersChangeOneFieldEach) {
    const Ref<Label> label = scene->add<Label>();
    label->set_font("DejaVu Serif");
    label->set_font_size(20);
    label->set_color(colors::red);
    label->set_wrap_width(90);
    label->set_line_spacing(2);
    label->set_outline({1, colors::blue});
    label->set_shadow({{1, -1}});
    label->set_blend_mode(BlendMode::add);
    const LabelStyle expected{.font = Font::from_family("DejaVu Serif"),
                              .font_size = 20,
                              .color = colors::red,
                              .wrap_width = 90,
                              .line_spacing = 2,
                              .outline = {1, colors::blue},
                              .shadow = {{1, -1}},
                              .blend_mode = BlendMode::add};
    EXPECT_TRUE(label->style() == expected);
}

TEST_F(Labels, OnlyANewTextDropsTheSpans) {
    const Ref<Label> label = label_at({}, "one");
    label->set_spans({{.color = colors::red}});
    label->set_text("one");
    label->set_font_size(10);
    EXPECT_EQ(label->spans().size(), 1U);
    label->set_text("two");
    EXPECT_TRUE(label->spans().empty());
}

TEST_F(Labels, WrongValuesAreRefusedAndChangeNothing) {
    const Ref<Label> label = label_at({}, "text");
    EXPECT_TRUE(throws([&] { label->set_font_size(0); }, "font size"));
    EXPECT_TRUE(throws([&] { label->set_font_size(1e30f); }, "font size"));
    EXPECT_TRUE(throws([&] { label->set_wrap_width(-1); }, "wrap width"));
    EXPECT_TRUE(throws([&] { label->set_outline({NAN}); }, "outline"));
    EXPECT_TRUE(throws([&] { label->set_spans({{.begin = 3, .end = 1}}); }, "before it begins"));
    EXPECT_TRUE(throws([&] { label_at({}, "x", {.line_spacing = 0}); }, "line spacing"));
    EXPECT_TRUE(label->style() == LabelStyle{});
    EXPECT_EQ(scene->child_count(), 1);
}

}  // namespace puck::testing
