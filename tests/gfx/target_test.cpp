#include "canvas.hpp"

namespace puck::testing {

TEST(Targets, NestStayUprightAndRestoreThePass) {
    const Image picture = image_of(2, {red, green, blue, white});
    Canvas canvas;
    canvas.begin(4, 2);
    canvas.set_view(Transform::from({2, 0}));
    canvas.set_scissor(PixelRect{0, 0, 3, 2});
    const gfx::RenderTarget outer = canvas.acquire_target(2, 2);
    canvas.push_target(outer);
    const gfx::RenderTarget inner = canvas.acquire_target(2, 2);
    canvas.push_target(inner);
    canvas.draw(Texture{picture}, {}, {2, 2});
    canvas.pop_target();
    canvas.draw(inner.placement(), {}, {2, 2});
    EXPECT_EQ(canvas.read_pixels(), picture);
    canvas.pop_target();
    canvas.draw(outer.placement(), {}, {2, 2});
    EXPECT_EQ(canvas.end(), image_of(4, {black, black, red, black, black, black, blue, black}));
}

TEST(Targets, TranslucencyAndLightComeThroughUnchanged) {
    Canvas canvas;
    const auto draw = [&] {
        canvas.draw_quad({}, quad_at({0, 0}, {2, 1}, gfx::premultiplied(colors::white.with_alpha(0.5f))));
        canvas.draw_quad({.blend = BlendMode::add}, quad_at({1, 0}, {2, 1}, {60, 0, 0, 255}));
    };
    canvas.begin(3, 1, colors::green);
    draw();
    const Image direct = canvas.end();

    canvas.begin(3, 1, colors::green);
    const gfx::RenderTarget target = canvas.acquire_target(3, 1);
    canvas.push_target(target);
    draw();
    canvas.pop_target();
    canvas.draw(target.placement(), {}, {3, 1});
    EXPECT_EQ(canvas.end(), direct);
    EXPECT_EQ(direct.pixel(2, 0), (Pixel{60, 255, 0, 255}));
}

TEST(Targets, AHeldOneKeepsItsPixelsAndAReturnedOneIsClearedAndReused) {
    gfx::RenderTarget held;  // outlives the renderer
    Canvas canvas;
    canvas.begin(2, 1);
    held = canvas.acquire_target(1, 1);
    canvas.push_target(held);
    canvas.clear(colors::green);
    canvas.pop_target();
    canvas.end();
    for (int frame = 0; frame < 130; ++frame) {
        canvas.begin(2, 1);
        const gfx::RenderTarget scratch = canvas.acquire_target(1, 1);
        canvas.draw(held.placement(), {0, 0}, {1, 1});
        canvas.draw(scratch.placement(), {1, 0}, {1, 1});
        canvas.push_target(scratch);
        canvas.clear(colors::red);
        canvas.pop_target();
        ASSERT_EQ(canvas.end(), image_of(2, {green, black}));
        ASSERT_EQ(canvas.stats().targets, 3);
    }
}

TEST(Targets, ChangingSizesDoNotPileUp) {
    Canvas canvas;
    for (int size = 1; size < 40; ++size) {
        canvas.begin(size, 1);
        canvas.acquire_target(size, 2);
        ASSERT_EQ(canvas.end(), Image(size, 1, black));
    }
    EXPECT_LE(canvas.stats().targets, 5);
}

TEST(Targets, RefuseMisuse) {
    Canvas canvas;
    Canvas other;
    canvas.begin(1, 1);
    other.begin(1, 1);
    const gfx::RenderTarget target = canvas.acquire_target(1, 1);
    EXPECT_TRUE(throws([&] { canvas.acquire_target(1, canvas.max_target_size() + 1); }, "height"));
    EXPECT_TRUE(throws([&] { canvas.pop_target(); }, "no target"));
    EXPECT_TRUE(throws([&] { other.push_target(target); }, "not from this renderer"));
    canvas.push_target(target);
    EXPECT_TRUE(throws([&] { canvas.draw(target.placement(), {}, {1, 1}); }, "into itself"));
    EXPECT_TRUE(throws([&] { canvas.end_frame(); }, "still pushed"));
}

}  // namespace puck::testing
