#include "canvas.hpp"

#include "gfx/shelf_packer.hpp"

#include <puck/core/rng.hpp>

#include <array>
#include <vector>

namespace puck::testing {

TEST(Packing, RectanglesNeverOverlapAndAllRoomComesBack) {
    gfx::ShelfPacker packer{128};
    std::vector<PixelRect> taken;
    Rng rng{5};
    for (int step = 0; step < 2000; ++step) {
        if (const auto area = packer.take(rng.integer(1, 40), rng.integer(1, 40))) {
            ASSERT_TRUE(area->x + area->width <= 128 && area->y + area->height <= 128);
            for (const PixelRect other : taken) {
                ASSERT_TRUE(area->x >= other.x + other.width || other.x >= area->x + area->width ||
                            area->y >= other.y + other.height || other.y >= area->y + area->height);
            }
            taken.push_back(*area);
        } else {
            const auto chosen = taken.begin() + rng.integer(0, static_cast<int>(taken.size()) - 1);
            packer.give_back(*chosen);
            taken.erase(chosen);
        }
    }
    for (const PixelRect area : taken) {
        packer.give_back(area);
    }
    EXPECT_TRUE(packer.take(128, 128));
}

TEST(Packing, TwentyPicturesAreOneDrawCallAndUploadOnce) {
    Image expected{20, 1};
    std::vector<Texture> textures;
    for (int x = 0; x < 20; ++x) {
        expected.set_pixel(x, 0, {static_cast<std::uint8_t>(x * 12), 0, 99, 255});
        textures.emplace_back(Image{10 + x * 5, 100 - x * 3, expected.pixel(x, 0)});
    }
    Canvas canvas{{}};
    for (const int uploads : {20, 0}) {
        canvas.begin(20, 1);
        for (int x = 0; x < 20; ++x) {
            canvas.draw(textures[x], {x, 0}, {1, 1});
        }
        EXPECT_EQ(canvas.end(), expected);
        EXPECT_EQ(canvas.stats().draw_calls, 1);
        EXPECT_EQ(canvas.stats().uploads, uploads);
    }
}

TEST(Packing, TilesShowNoLinesAtAnyZoomOrOffset) {
    Image sheet{48, 48, magenta};
    sheet.paste(Image{16, 16, green}, 16, 16);
    const Texture tiles{sheet};
    const std::array row{tiles.region({0, 0, 16, 16}), tiles.region({16, 16, 16, 16}), tiles.region({32, 0, 16, 16})};
    Canvas canvas;
    for (const Filter filter : {Filter::linear, Filter::nearest}) {
        for (const float zoom : {0.3f, 0.75f, 1.0f, 1.937f, 3.0f}) {
            for (int tenths = 0; tenths < 10; ++tenths) {
                canvas.begin(52, 52);
                canvas.set_view(Transform::from(Vec2{tenths, tenths} / -10, {}, {zoom, zoom}));
                for (const Texture& neighbor : row) {
                    canvas.place(neighbor);
                }
                for (int cell = 0; cell < 144; ++cell) {
                    canvas.draw(row[1], Vec2{cell % 12, cell / 12} * 16, {16, 16}, filter);
                }
                ASSERT_TRUE(canvas.end() == Image(52, 52, green)) << "zoom " << zoom << ", offset 0." << tenths;
            }
        }
    }
}

TEST(Packing, PlacementsOutliveTheirTexturesUntilTheFrameEnds) {
    Canvas canvas;
    canvas.begin(1, 1);
    const gfx::Placement first = canvas.place(Texture{Image{60, 60, green}});
    for (int count = 0; count < 12; ++count) {
        canvas.place(Texture{Image{60, 60, magenta}});
    }
    canvas.draw(first, {}, {1, 1});
    EXPECT_EQ(canvas.end().pixel(0, 0), green);
    EXPECT_EQ(canvas.stats().pages, 4);
}

TEST(Packing, TheRoomOfDeadTexturesIsReusedAndThenFreed) {
    Canvas canvas;
    Texture kept{Image{9, 9, green}};
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_EQ(canvas.show(Texture{Image{20 + frame % 30, 50 - frame % 37, red}}, 1, 1).pixel(0, 0), red);
        ASSERT_EQ(canvas.show(Texture{Image{70, 2, blue}}, 1, 1).pixel(0, 0), blue);
        ASSERT_EQ(canvas.show(kept, 1, 1).pixel(0, 0), green);
        ASSERT_LE(canvas.stats().pages, 2);
    }
    kept = {};
    for (int frame = 0; frame < 20; ++frame) {
        canvas.show({}, 1, 1);
    }
    EXPECT_EQ(canvas.stats().pages, 0);
}

TEST(Packing, ALargePictureStandsAloneAndIsExact) {
    Image picture{101, 67, red};
    picture.set_pixel(100, 0, green);
    picture.set_pixel(50, 66, blue);
    EXPECT_EQ(Canvas{}.show(Texture{picture}, 101, 67), picture);
}

TEST(Packing, APicturePastTheCardsLimitIsReduced) {
    Image picture{300, 2, red};
    picture.paste(Image{150, 1, green}, 150, 0);
    const Image shown = Canvas{{.max_texture_size = 64}}.show(Texture{picture}, 2, 2);
    EXPECT_EQ(shown, image_of(2, {red, green, red, red}));
    EXPECT_EQ(Canvas{}.show(Texture{Image{40'000, 1, blue}}, 1, 1).pixel(0, 0), blue);
}

}  // namespace puck::testing
