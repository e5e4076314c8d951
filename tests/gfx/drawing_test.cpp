#include "canvas.hpp"

#include <array>
#include <thread>

namespace puck::testing {

namespace {

void draw_square_of_triangles(Canvas& canvas, const gfx::Material& material, Vec2 corner, Pixel tint) {
    const std::array<gfx::Vertex, 4> vertices{{{.position = corner, .tint = tint},
                                               {.position = corner + Vec2{1, 0}, .tint = tint},
                                               {.position = corner + Vec2{1, 1}, .tint = tint},
                                               {.position = corner + Vec2{0, 1}, .tint = tint}}};
    canvas.draw_triangles(material, vertices, std::array<std::uint32_t, 6>{0, 1, 2, 0, 3, 2});
}

}  // namespace

TEST(Drawing, PicturesAreUprightInBothKindsOfGl) {
    const Image picture = image_of(2, {red, green, blue, white});
    for (const auto flavor : system_gl_flavors) {
        Canvas canvas{{}, flavor};
        EXPECT_EQ(canvas.show(Texture{picture}, 2, 2), picture);

        canvas.begin(2, 2);
        draw_square_of_triangles(canvas, {}, {1, 1}, green);
        canvas.draw_quad({}, quad_at({0, 0}, {1, 1}, red));
        EXPECT_EQ(canvas.end(), image_of(2, {black, green, red, black}));
    }
}

TEST(Drawing, ALargeTurnedPictureStaysInPlaceWhereTheViewCutsIt) {
    Image ground{100, 100, black};
    ground.set_pixel(56, 48, red);
    const Texture texture{ground};
    Canvas canvas;
    for (int x = 60; x < 140; ++x) {
        const Transform view = Transform::from({x, 50}, -10_deg, {1, 1});
        canvas.begin(200, 100);
        canvas.set_view(view);
        canvas.draw(texture, {-300, -300}, {600, 600}, Filter::nearest);
        const Vec2 spot = view.apply({39, 9});
        ASSERT_EQ(canvas.end().pixel(static_cast<int>(spot.x), 99 - static_cast<int>(spot.y)), red) << x;
    }
}

TEST(Drawing, EveryBlendModeGivesItsColor) {
    struct Row {
        BlendMode mode;
        Pixel opaque;
        Pixel half;
    };
    const std::array<Row, 7> rows{{
        {BlendMode::alpha, {200, 100, 50, 255}, {150, 125, 125, 255}},
        {BlendMode::add, {255, 250, 250, 255}, {200, 200, 225, 255}},
        {BlendMode::subtract, {0, 50, 150, 255}, {0, 100, 175, 255}},
        {BlendMode::multiply, {78, 59, 39, 255}, {89, 104, 119, 255}},
        {BlendMode::multiply_x2, {157, 118, 78, 255}, {128, 134, 139, 255}},
        {BlendMode::screen, {222, 191, 211, 255}, {161, 171, 205, 255}},
        {BlendMode::replace, {200, 100, 50, 255}, {200, 100, 50, 128}},
    }};
    const Pixel ground{100, 150, 200, 255};
    const Texture texture{image_of(3, {{200, 100, 50, 255}, {200, 100, 50, 128}, {200, 100, 50, 0}})};
    Canvas canvas;
    for (const Row& row : rows) {
        for (const std::size_t count : {1, 3000}) {  // long runs take another path
            SCOPED_TRACE(static_cast<int>(row.mode));
            canvas.begin(3, 1, Color::from_pixel(ground));
            const gfx::Placement from = canvas.place(texture);
            std::vector<gfx::Quad> quads(count);
            quads.back() = quad_at({}, {3, 1}, white, from.uv);
            canvas.draw_quads({from.page, row.mode, Filter::nearest}, quads);
            const Image image = canvas.end();
            EXPECT_TRUE(is_near_pixel(image.pixel(0, 0), row.opaque));
            EXPECT_TRUE(is_near_pixel(image.pixel(1, 0), row.half));
            EXPECT_TRUE(is_near_pixel(image.pixel(2, 0), row.mode == BlendMode::replace ? Pixel{} : ground, 1));
        }
    }
}

TEST(Drawing, FiltersAreSmoothOrHard) {
    const Texture texture{image_of(2, {black, white})};
    Canvas canvas;
    EXPECT_EQ(canvas.show(texture, 4, 1, Filter::nearest), image_of(4, {black, black, white, white}));
    const Image smooth = canvas.show(texture, 4, 1, Filter::linear);
    EXPECT_EQ(smooth.pixel(0, 0), black);
    EXPECT_TRUE(is_near_pixel(smooth.pixel(1, 0), {64, 64, 64, 255}));
    EXPECT_TRUE(is_near_pixel(smooth.pixel(2, 0), {191, 191, 191, 255}));
}

TEST(Drawing, TransparentNeighboursLeaveNoFringe) {
    Canvas canvas;
    const Image image = canvas.show(Texture{image_of(2, {white, {0, 255, 0, 0}})}, 4, 1);
    EXPECT_TRUE(is_near_pixel(image.pixel(2, 0), {255, 255, 255, 64}));
}

TEST(Drawing, TintMultipliesAndFlashKeepsAlpha) {
    Canvas canvas;
    canvas.begin(4, 1, colors::clear);
    const gfx::Placement from = canvas.place(Texture{Image{1, 1, {255, 255, 0, 128}}});
    std::array quads{quad_at({0, 0}, {1, 1}, gfx::premultiplied(Color{0, 1, 1, 0.5}), from.uv),
                     quad_at({1, 0}, {1, 1}, white, from.uv), quad_at({2, 0}, {1, 1}, red)};
    quads[1].flash = blue;
    quads[2].flash = {255, 255, 255, 128};
    canvas.draw_quads({from.page}, quads);
    quads[2].origin.x = 3;
    canvas.draw_quad({.blend = BlendMode::add}, quads[2]);
    const Image image = canvas.end();
    EXPECT_TRUE(is_near_pixel(image.pixel(0, 0), {0, 255, 0, 64}));
    EXPECT_TRUE(is_near_pixel(image.pixel(1, 0), {0, 0, 255, 128}));
    EXPECT_TRUE(is_near_pixel(image.pixel(2, 0), {255, 128, 128, 255}));
    EXPECT_TRUE(is_near_pixel(image.pixel(3, 0), {255, 128, 128, 255}));
}

TEST(Drawing, TrianglesBlendTheirCornersAndReadThePicture) {
    Canvas canvas;
    canvas.begin(2, 2);
    const gfx::Placement from = canvas.place(Texture{image_of(1, {red, green})});
    const std::array<gfx::Vertex, 3> vertices{{{{0, 0}, from.uv.at({0, 0}), white},
                                               {{4, 0}, from.uv.at({2, 0}), black},
                                               {{0, 4}, from.uv.at({0, 2}), white}}};
    canvas.draw_triangles({from.page}, vertices, std::array<std::uint32_t, 3>{0, 1, 2});
    const Image image = canvas.end();
    EXPECT_TRUE(is_near_pixel(image.pixel(0, 0), {223, 0, 0, 255}));
    EXPECT_TRUE(is_near_pixel(image.pixel(1, 1), {0, 159, 0, 255}));
}

TEST(Drawing, ViewViewportAndScissorPlaceThings) {
    Canvas canvas;
    canvas.begin(4, 3);
    canvas.set_viewport({2, 0, 2, 2});
    canvas.set_view(Transform::from({1, 0}, {}, {2, 0.5}));
    canvas.draw_quad({}, quad_at({0, 0}, {50, 2}, red));
    canvas.set_viewport({0, 0, 4, 3});
    canvas.set_view({});
    canvas.set_scissor(PixelRect{0, 0, 2, 1});
    canvas.draw_quad({}, quad_at({0, 0}, {4, 3}, green));
    canvas.set_scissor(PixelRect{1, 2, 1, 1});
    canvas.clear(colors::blue);
    EXPECT_EQ(canvas.end(),
              image_of(4, {green, green, black, black, black, black, black, red, black, blue, black, black}));
}

TEST(Batching, SpritesShapesPlainColorAndLightAreOneDrawCall) {
    const std::array textures{Texture{Image{3, 3, red}}, Texture{Image{5, 2, green}}};
    Canvas canvas;
    canvas.begin(1000, 1);
    for (int x = 0; x < 1000; x += 2) {
        canvas.draw_quad({}, quad_at({x, 0}, {2, 1}, white));
        canvas.draw(textures[x / 2 % 2], {x, 0}, {2, 1});
        draw_square_of_triangles(canvas, {}, {x + 1, 0}, black);
        canvas.draw_quad({.blend = BlendMode::add}, quad_at({x, 0}, {2, 1}, blue));
    }
    const Image image = canvas.end();
    EXPECT_EQ(image.cropped({996, 0, 4, 1}), image_of(4, {magenta, blue, {0, 255, 255, 255}, blue}));
    EXPECT_EQ(canvas.stats().draw_calls, 1);
    EXPECT_EQ(canvas.stats().quads, 1500);
    EXPECT_EQ(canvas.stats().triangles, 1000);
}

TEST(Batching, PlainColorJoinsAPageOfOnePicture) {
    Canvas canvas;
    canvas.begin(2, 1);
    canvas.draw(Texture{Image{100, 100}}, {}, {2, 1}, Filter::nearest);
    canvas.draw_quad({}, quad_at({1, 0}, {1, 1}, green));
    EXPECT_EQ(canvas.end(), image_of(2, {black, green}));
    EXPECT_EQ(canvas.stats().draw_calls, 1);
}

TEST(Batching, AFlashShowsAmongQuadsThatPromiseNone) {
    Canvas canvas;
    gfx::Quad flashing = quad_at({1, 0}, {1, 1}, red);
    flashing.flash = white;
    canvas.begin(3, 1);
    canvas.draw_quad({.may_flash = false}, quad_at({0, 0}, {1, 1}, green));
    EXPECT_EQ(canvas.read_pixels().pixel(0, 0), green);
    canvas.draw_quad({}, flashing);
    canvas.draw_quad({.may_flash = false}, quad_at({2, 0}, {1, 1}, blue));
    EXPECT_EQ(canvas.end(), image_of(3, {green, white, blue}));
    EXPECT_EQ(canvas.stats().draw_calls, 2);
}

TEST(Batching, OrderHoldsBetweenEveryPairOfPaths) {
    Canvas canvas;
    const auto draw_run = [&](std::size_t length, Vec2 corner, Pixel tint) {
        if (length == 0) return draw_square_of_triangles(canvas, {}, corner, tint);
        const std::span<gfx::Quad> quads = canvas.reserve_quads(length + 5);
        std::ranges::fill(quads, quad_at({}, {2, 1}, magenta));
        std::ranges::fill(quads.first(length), gfx::Quad{});
        quads[length - 1] = quad_at(corner, {1, 1}, tint);
        canvas.commit_quads({}, length);
    };
    const std::array<std::size_t, 5> lengths{0, 1, 1500, 3000, 9000};
    for (const std::size_t first : lengths) {
        for (const std::size_t second : lengths) {
            canvas.begin(2, 1);
            draw_run(first, {0, 0}, red);
            draw_run(second, {0, 0}, green);
            draw_run(second, {1, 0}, red);
            draw_run(first, {1, 0}, blue);
            EXPECT_EQ(canvas.end(), image_of(2, {green, blue})) << first << " then " << second;
        }
    }
}

TEST(Batching, TwoThreadsFillOneReservation) {
    Canvas canvas;
    canvas.begin(100, 60);
    const std::span<gfx::Quad> quads = canvas.reserve_quads(6000);
    const gfx::Placement from = canvas.place(Texture{Image{2, 2, green}});
    const auto fill = [&](int first, int end, gfx::UvRect uv) {
        for (int index = first; index < end; ++index) {
            quads[index] = quad_at({index % 100, index / 100}, {1, 1}, white, uv);
        }
    };
    std::thread other{fill, 3000, 6000, from.uv};
    fill(0, 3000, {});
    other.join();
    canvas.commit_quads(std::array<gfx::QuadRun, 3>{{{{}, 0, 2000}, {{}, 2500, 500}, {{from.page}, 3000, 3000}}});
    const Image image = canvas.end();
    EXPECT_EQ(std::ranges::count(image.pixels(), white), 2500);
    EXPECT_EQ(std::ranges::count(image.pixels(), green), 3000);
    EXPECT_EQ(canvas.stats().draw_calls, 2);
}

TEST(Drawing, RefusesMisuseAndRecoversInTheNextFrame) {
    Canvas canvas;
    EXPECT_TRUE(throws([&] { canvas.clear(colors::red); }, "no frame"));
    EXPECT_TRUE(throws([&] { canvas.begin(0, 1); }, "width"));
    canvas.begin(1, 1);
    EXPECT_TRUE(throws([&] { canvas.commit_quads({}, 1); }, "no quads are reserved"));
    EXPECT_TRUE(throws([&] { canvas.draw_triangles({}, {}, std::array<std::uint32_t, 3>{}); }, "indices"));
    canvas.reserve_quads(5000);
    EXPECT_TRUE(throws([&] { canvas.commit_quads({}, 5001); }, "more than"));
    EXPECT_TRUE(throws([&] { canvas.end_frame(); }, "not committed"));
    EXPECT_EQ(canvas.show(Texture{Image{1, 1, red}}, 1, 1).pixel(0, 0), red);
}

TEST(Renderers, TwoShareATextureWithTheirFramesInterleaved) {
    const Texture shared{Image{4, 4, green}};
    auto first = std::make_unique<Canvas>();
    Canvas second;
    first->begin(2, 1, colors::red);
    second.begin(2, 1, colors::blue);
    second.place(Texture{Image{4, 4, magenta}});
    first->draw(shared, {0, 0}, {1, 1});
    second.draw(shared, {1, 0}, {1, 1});
    EXPECT_EQ(first->end(), image_of(2, {green, red}));
    first.reset();
    EXPECT_EQ(second.end(), image_of(2, {blue, green}));
}

TEST(Renderers, WorkOnSeveralThreadsAndMoveBetweenThem) {
    const Texture shared{image_of(2, {red, green})};
    Canvas first;
    Canvas second;
    const auto draw = [&](Canvas& canvas) { EXPECT_EQ(canvas.show(shared, 2, 1), shared.image()); };
    std::thread other{draw, std::ref(first)};
    draw(second);
    other.join();
    draw(first);
}

}  // namespace puck::testing
