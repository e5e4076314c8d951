#include "watching.hpp"

#include <puck/scene/parallax.hpp>

#include <array>

namespace puck::testing {
namespace {

/// A hero with a hat walks past two posts and a far hill, all at awkward fractions.
struct SnappedWalk : TestGame {
    SnappedWalk(float zoom, const FollowOptions& options) : TestGame{{.size = {160, 48}}} {
        hero->add<Sprite>(colors::yellow, Vec2{2, 2})->set_position({0.4, 4});
        box({85.3, 18}, {3, 2}, colors::green);
        box({89.8, 18}, {2, 2}, colors::blue);
        scene->add<ParallaxLayer>(0.2f)->add<Sprite>(colors::cyan, Vec2{3, 2})->set_position({70.4, 31});
        scene->camera().set_snaps_to_pixels(true);
        scene->camera().set_zoom(zoom);
        scene->camera().follow(*hero, options);
        hero->set_velocity({23.7, 0});
        ticks(1);
    }

    /// The left edges of the hero, hat, posts and hill in the next frame.
    std::array<float, 5> look() {
        const Image frame = next_frame(*this);
        const auto left = [&](Color color) { return extent_of(frame, color).min.x; };
        return {left(colors::red), left(colors::yellow), left(colors::green), left(colors::blue), left(colors::cyan)};
    }

    Ref<Sprite> hero = box({80, 24}, {5, 3}, colors::red);
};

}  // namespace

TEST(PixelSnapping, NothingWobblesWhileTheCameraFollows) {
    const FollowOptions rigid{.offset = {0.37, 0}};
    for (const FollowOptions& options :
         {rigid, FollowOptions{.dead_zone = {9.3, 0}}, FollowOptions{.smoothing = 0.1s}}) {
        for (const float zoom : {1.0f, 1.937f, 3.0f}) {
            SnappedWalk walk{zoom, options};
            const auto first = walk.look();
            auto last = first;
            for (int frame = 0; frame < 70; ++frame) {
                const auto now = walk.look();
                SCOPED_TRACE(::testing::Message() << "zoom " << zoom << ", frame " << frame);
                if (options.offset == rigid.offset) {
                    ASSERT_EQ(now[0], first[0]);
                }
                ASSERT_EQ(now[1] - now[0], first[1] - first[0]);
                ASSERT_EQ(now[3] - now[2], first[3] - first[2]);
                ASSERT_LE(now[2], last[2]);
                ASSERT_LE(now[4], last[4]);
                last = now;
            }
            EXPECT_LT(last[2], first[2] - 4);
            EXPECT_LT(last[4], first[4]);
        }
    }
}

TEST(PixelSnapping, KeepsArtSharpAndOpensNoGapsBetweenSprites) {
    TestGame game{{.size = {64, 32}}};
    Image stripes{8, 8, colors::white.to_pixel()};
    for (int index = 0; index < 32; ++index) {
        stripes.set_pixel(index % 4 * 2, index / 4, colors::yellow.to_pixel());
    }
    const Texture texture{stripes};
    for (int index = 0; index < 16 * 8; ++index) {
        game.scene->add<Sprite>(texture)->set_position({index % 16 * 8 - 32, index / 16 * 8 - 12});
    }
    Camera& camera = game.scene->camera();
    camera.set_snaps_to_pixels(true);
    for (const float zoom : {1.0f, 0.8f, 1.3f, 1.937f}) {
        for (const float offset : {0.0f, 0.3f, 0.5f}) {
            camera.set_zoom(zoom);
            camera.teleport({32 + offset, 16 + offset});
            const Image frame = game.app.screenshot();
            for (const Pixel pixel : frame.pixels()) {
                ASSERT_EQ(pixel.r, 255) << zoom;
                ASSERT_TRUE(zoom != 1 || pixel.b == 0 || pixel.b == 255) << offset;
            }
        }
    }
}

}  // namespace puck::testing
