#include "text/painter.hpp"

#include "support/expect.hpp"

namespace puck::testing {

class TextPainter : public ::testing::Test {
protected:
    Image draw(const text::Layout& layout, const Transform& place, const text::TextPaint& paint = {}) {
        renderer.begin_frame(160, 120);
        renderer.clear(colors::black);
        text::draw_text(renderer, cache, layout, paint, place);
        renderer.end_frame();
        return renderer.read_pixels();
    }

    std::unique_ptr<platform::GlContext> context = platform::make_headless_gl_context();
    gfx::Renderer renderer{*context, {.page_size = 512}};
    text::GlyphCache cache{std::size_t{256} << 10};
};

TEST_F(TextPainter, UprightTextMovesByWholePixelsInOneDrawCall) {
    const text::Layout layout = text::lay_out("illicit 今", {.font_size = 13});
    const Image still = draw(layout, {.origin = {10, 20}});
    EXPECT_NE(still, (Image{160, 120, {0, 0, 0, 255}}));
    EXPECT_EQ(draw(layout, {.origin = {10.4, 19.7}}), still);
    EXPECT_EQ(draw(layout, {.origin = {10.6, 20}}).cropped({1, 0, 159, 120}), still.cropped({0, 0, 159, 120}));
    EXPECT_EQ(renderer.stats().uploads, 0);
    EXPECT_EQ(renderer.stats().draw_calls, 1);
}

TEST_F(TextPainter, ScaledTextIsAsSharpAsLargerText) {
    const Image large =
        draw(text::lay_out("Ag", {.font_size = 80}), {.origin = {10, 30}}, {.outline = {4, colors::red}});
    const Transform zoom = Transform::from({10, 30}, {}, {4, 4});
    EXPECT_EQ(draw(text::lay_out("Ag", {.font_size = 20}), zoom, {.outline = {1, colors::red}}), large);
}

TEST_F(TextPainter, AThickOutlineHasNoHoles) {
    const text::TextPaint paint{.color = colors::white, .outline = {12, colors::white}};
    for (const char* mark : {".", "o", "i", "e", "%", "。"}) {
        const text::Layout layout = text::lay_out(mark, {.font_size = 30});
        const Image letter = draw(layout, {.origin = {60, 50}});
        const Image outlined = draw(layout, {.origin = {60, 50}}, paint);
        int holes = 0;
        for (int index = 0; index < 160 * 120; ++index) {
            if (letter.pixels()[index].r < 128) continue;
            const Image around = outlined.cropped({index % 160 - 7, index / 160 - 7, 15, 15});
            for (const Pixel pixel : around.pixels()) {
                holes += pixel.r < 250 ? 1 : 0;
            }
        }
        EXPECT_EQ(holes, 0) << mark;
    }
}

TEST_F(TextPainter, GlyphsOutOfViewAreNotRasterised) {
    draw(text::lay_out("far away", {}), {.origin = {5000, 0}});
    EXPECT_EQ(cache.size(), 0U);
}

TEST_F(TextPainter, ALongZoomKeepsFewPages) {
    const text::Layout layout = text::lay_out("Wow", {.font_size = 10, .align = TextAlign::center});
    for (int step = 10; step < 120; ++step) {
        draw(layout, Transform::from({80, 40}, {}, Vec2{step, step} / 10));
    }
    EXPECT_LE(renderer.stats().pages, 2);
}

TEST_F(TextPainter, ExtremeScalesDrawNothingWrong) {
    const text::Layout layout =
        text::lay_out("█", {.align = TextAlign::center, .vertical_align = VerticalAlign::center});
    const auto middle_at = [&](float scale) {
        const Transform place = Transform::from({80, 60}, {}, {scale, scale});
        return draw(layout, place, {.outline = {2, colors::red}}).pixel(80, 60).g;
    };
    EXPECT_EQ(middle_at(0), 0);
    EXPECT_EQ(middle_at(1e-9f), 0);
    EXPECT_EQ(middle_at(-1), 255);
    EXPECT_EQ(middle_at(1000), 255);
    EXPECT_NO_THROW(middle_at(1e37f));
}

TEST_F(TextPainter, ALettersOutlineAndShadowFadeWithIt) {
    const text::TextPaint paint{.outline = {3, colors::red}, .shadow = {{4, -4}, colors::blue}};
    const Transform place{.origin = {10, 40}};
    const std::vector<TextSpan> hidden{{.begin = 1, .color = colors::clear}};
    EXPECT_EQ(draw(text::lay_out("I x", {.spans = hidden}), place, paint), draw(text::lay_out("I", {}), place, paint));

    const std::vector<TextSpan> faint{{.color = colors::white.with_alpha(0.5f)}};
    text::TextPaint faded = paint;
    faded.alpha = 0.5f;
    EXPECT_EQ(draw(text::lay_out("I x", {.spans = faint}), place, paint), draw(text::lay_out("I x", {}), place, faded));
}

TEST_F(TextPainter, AStampIsUploadedOnceAndLastsWhileItIsDrawn) {
    const text::Layout layout = text::lay_out("12", {});
    draw(layout, {.origin = {10, 40}}, {.outline = {2}, .alpha = 0.9f});
    cache.stamps.end_frame();
    draw(text::lay_out("12", {}), {.origin = {30.4f, 45}}, {.outline = {2}, .alpha = 0.3f});
    EXPECT_EQ(renderer.stats().uploads, 0);
    cache.stamps.end_frame();
    EXPECT_EQ(cache.stamps.size(), 1U);
    cache.stamps.end_frame();
    EXPECT_EQ(cache.stamps.size(), 0U);
}

}  // namespace puck::testing
