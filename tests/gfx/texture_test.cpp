#include "canvas.hpp"

#include "formats/image_codec.hpp"
#include "gfx/texture_source.hpp"

namespace puck::testing {

namespace {

/// Holds, at (1, 0), the 3 x 2 picture "red green blue / white black magenta" turned clockwise.
Image rotated_sheet() {
    return image_of(3, {{}, white, red, {}, black, green, {}, magenta, blue});
}

constexpr SheetFrame rotated_frame{.area = {1, 0, 2, 3}, .rotated = true, .trim_left = 1, .trim_bottom = 2};

}  // namespace

TEST(Textures, AreHandlesMeasuredInPoints) {
    const Texture texture{Image{8, 4, red}, 2};
    EXPECT_EQ(texture.size(), Vec2(4, 2));
    EXPECT_EQ(texture.content(), (Rect{{0, 0}, {4, 2}}));
    EXPECT_EQ(texture.region({2, 0, 6, 2}).size(), Vec2(3, 1));
    EXPECT_TRUE(texture == Texture{texture});
    EXPECT_FALSE(texture == Texture(texture.image(), 2));
    EXPECT_FALSE(Texture{});
    EXPECT_EQ(Texture{}.size(), Vec2{});
}

TEST(Textures, RefuseWhatCannotBeAPicture) {
    const Texture texture{Image{4, 4}};
    EXPECT_TRUE(throws([] { return Texture{Image{}}; }, "empty"));
    EXPECT_TRUE(throws([] { return Texture{Image{1, 1}, 0}; }, "scale"));
    EXPECT_TRUE(throws([] { Texture{}.region({0, 0, 1, 1}); }, "no texture"));
    EXPECT_TRUE(throws([&] { texture.region({3, 0, 2, 1}); }, "not inside"));
    EXPECT_TRUE(throws([&] { texture.region({0, 0, 0, 1}); }, "empty"));
    EXPECT_TRUE(throws([&] { texture.frame({.area = {0, 0, 1, 1}, .trim_top = -1}); }, "margin"));
}

TEST(Textures, ARotatedTrimmedFrameIsTheOriginalPicture) {
    const Image upright = image_of(3, {red, green, blue, white, black, magenta});
    const Texture frame = Texture{rotated_sheet()}.frame(rotated_frame);
    EXPECT_EQ(frame.size(), Vec2(4, 4));
    EXPECT_EQ(frame.content(), (Rect{{1, 2}, {4, 4}}));
    EXPECT_EQ(frame.image(), upright.cropped({-1, 0, 4, 4}));
    EXPECT_EQ(frame.region({0, 1, 3, 2}).image(), image_of(3, {{}, white, black, {}, {}, {}}));
    EXPECT_EQ(Canvas{}.show(frame, 3, 2), upright);
}

TEST(Textures, AFrameTrimmedToNothingDrawsNothing) {
    const Texture frame = Texture{Image{2, 2, red}}.frame({.trim_right = 2, .trim_bottom = 2});
    EXPECT_EQ(frame.image(), Image(2, 2));
    EXPECT_EQ(Canvas{}.show(frame, 2, 2), Image(2, 2));
}

TEST(Textures, TheDisplayChoosesAVariantButNotTheImage) {
    const Texture texture =
        gfx::with_variants(Texture{Image{2, 2, red}}, {Texture{Image{6, 6, blue}, 3}, Texture{Image{3, 4, green}, 2}});
    const Texture corner = texture.region({1, 1, 1, 1});
    Canvas canvas;
    for (const auto& [density, color] : {std::pair{0.5f, red}, {1, red}, {1.5f, green}, {2, green}, {9, blue}}) {
        canvas.set_pixels_per_point(density);
        EXPECT_EQ(canvas.show(texture, 4, 4), Image(4, 4, color)) << density;
        EXPECT_EQ(canvas.show(corner, 4, 4), Image(4, 4, color)) << density;
        EXPECT_EQ(texture.image(), Image(2, 2, red));
    }
}

TEST(Textures, AVariantMayBeAFrameOfAnotherLayout) {
    const Texture dense = Texture{rotated_sheet(), 2}.frame(rotated_frame);
    Canvas canvas;
    canvas.set_pixels_per_point(2);
    EXPECT_EQ(canvas.show(gfx::with_variants(Texture{Image{2, 2, red}}, {dense}), 4, 4), dense.image());
}

TEST(Textures, AnSvgStaysCrispOnADenseDisplay) {
    if (!formats::has_image_plugin()) GTEST_SKIP() << "this build has no image plugin";
    const Texture art = gfx::svg_texture("<svg width='2' height='1'><rect x='1' width='.5' height='1'/></svg>", "a");
    Canvas canvas;
    canvas.set_pixels_per_point(6);
    EXPECT_EQ(canvas.show(art, 12, 6), Image(3, 6, black).cropped({-6, 0, 12, 6}));
    EXPECT_EQ(canvas.show(art.region({1, 0, 1, 1}), 6, 6), Image(3, 6, black).cropped({0, 0, 6, 6}));
    EXPECT_EQ(art.image().width(), 2);

    canvas.set_pixels_per_point(5.8f);
    canvas.show(art, 1, 1);
    EXPECT_EQ(canvas.stats().uploads, 0);
}

TEST(Textures, APackedSvgIsDrawnAtTheLeastDensityThatIsEnough) {
    std::vector<float> drawn;
    const auto rasterize = [&](float density) {
        drawn.push_back(density);
        return Image{static_cast<int>(density), static_cast<int>(density), red};
    };
    for (const auto& [display, density] : {std::pair{0.5f, 1}, {1.25f, 2}, {2, 2}, {3, 4}, {9, 4}}) {
        Canvas canvas;
        canvas.set_pixels_per_point(display);
        EXPECT_EQ(canvas.show(gfx::scalable_texture(rasterize, {1, 2, 4}), 2, 2), Image(2, 2, red));
        EXPECT_EQ(drawn.back(), density) << display;
    }
}

TEST(Textures, ReplacingReachesCopiesAndRegions) {
    const Texture texture{Image{2, 2, red}};
    const Texture corner = texture.region({1, 1, 1, 1});
    Canvas canvas;
    EXPECT_EQ(canvas.show(corner, 1, 1).pixel(0, 0), red);
    const std::uint64_t revision = gfx::revision_of(corner);

    gfx::replace_texture(texture, Texture{Image{3, 3, green}});
    EXPECT_NE(gfx::revision_of(corner), revision);
    EXPECT_EQ(texture.size(), Vec2(3, 3));
    EXPECT_EQ(canvas.show(corner, 1, 1).pixel(0, 0), green);

    gfx::replace_texture(texture, Texture{Image{1, 1, blue}});
    EXPECT_EQ(canvas.show(corner, 1, 1).pixel(0, 0), Pixel{});
}

}  // namespace puck::testing
