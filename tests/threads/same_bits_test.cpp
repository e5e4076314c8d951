// Scenes that are large enough to be shared among threads.

#include "core/jobs.hpp"

#include <puck/puck.hpp>

#include <gtest/gtest.h>

#include <thread>
#include <tuple>
#include <vector>

namespace puck::testing {
namespace {

constexpr int side = 160;
constexpr Rect whole_view{{0, 0}, {side, side}};

struct Outcome {
    std::vector<std::uint64_t> hashes;
    /// Whatever the scene's handlers have noted.
    std::vector<std::tuple<std::uint64_t, std::uint64_t, float>> heard;
    std::vector<Pixel> picture;
    int quads = 0;
};

class Threads : public ::testing::Test {
protected:
    ~Threads() override { detail::set_thread_count(usual_); }

    /// Gives the outcome with one thread, having checked it against others.
    template <class Fill>
    static Outcome same_outcome(const Fill& fill) {
        const Outcome alone = play(1, fill);
        for (const int threads : {2, 5}) {
            const Outcome shared = play(threads, fill);
            EXPECT_EQ(shared.hashes, alone.hashes) << threads;
            EXPECT_TRUE(shared.heard == alone.heard) << threads;
            EXPECT_TRUE(shared.picture == alone.picture) << threads;
            EXPECT_EQ(shared.quads, alone.quads) << threads;
        }
        return alone;
    }

private:
    template <class Fill>
    static Outcome play(int threads, const Fill& fill) {
        detail::set_thread_count(threads);
        Outcome outcome;
        App app{{.size = whole_view.size(), .headless = true, .seed = 1}};
        fill(*app.start(), outcome);
        for (int tick = 0; tick < 4; ++tick) {
            app.tick();
            outcome.hashes.push_back(app.state_hash());
        }
        const Image picture = app.screenshot();
        outcome.picture.assign(picture.pixels().begin(), picture.pixels().end());
        outcome.quads = app.stats().quads;
        return outcome;
    }

    int usual_ = detail::thread_count();
};

Pixel shade_of(int index) {
    return {static_cast<std::uint8_t>(index % 7 * 30), static_cast<std::uint8_t>(index / 1000 * 9), 0, 255};
}

TEST_F(Threads, EachOfManySpritesIsDrawnWithItsOwnTextureAndFlash) {
    const Outcome outcome = same_outcome([](Scene& scene, Outcome&) {
        scene.set_default_filter(Filter::nearest);
        std::vector<Texture> textures(7);
        for (int index = 0; index < side * side; ++index) {
            if (index % 1000 < 7) textures[index % 7] = Texture{Image{1, 1, shade_of(index)}};
            const int row = index / side;
            const Ref<Sprite> sprite = scene.add<Sprite>(textures[index % 7]);
            sprite->set_position({index % side + 0.5, side - row - 0.5});
            if (index % 9001 == 9000) sprite->set_flash(colors::white);
        }
    });
    for (int index = 0; index < side * side; ++index) {
        ASSERT_EQ(outcome.picture[index], index % 9001 == 9000 ? colors::white.to_pixel() : shade_of(index)) << index;
    }
}

TEST_F(Threads, FamiliesThatMoveLookTheSame) {
    const Outcome outcome = same_outcome([](Scene& scene, Outcome&) {
        scene.camera().set_snaps_to_pixels(true);
        const Ref<Node> far = scene.add<ParallaxLayer>(0.5f);
        for (int index = 0; index < 5000; ++index) {
            const Ref<Sprite> parent = (index % 2 == 0 ? *far : scene).add<Sprite>(colors::red, Vec2{2, 1});
            parent->set_position(scene.rng().point_in(whole_view.expanded(20)));
            parent->set_velocity(scene.rng().direction() * 200);
            parent->run(act::rotate_by(360_deg, 1s));
            parent->add<Sprite>(colors::green.with_alpha(0.5), Vec2{1, 1})->set_position({2, 0});
        }
    });
    EXPECT_GT(outcome.quads, 5000);
}

TEST_F(Threads, ParticlesLookTheSame) {
    const Outcome outcome = same_outcome([](Scene& scene, Outcome&) {
        const EmitterOptions options{.rate = 0, .burst = 40'000, .lifetime = 1s, .speed = {900, 900}, .size = {1, 1}};
        scene.add<Emitter>(options)->set_position(whole_view.center());
    });
    EXPECT_GT(outcome.quads, 20'000);
    EXPECT_LT(outcome.quads, 40'000);
}

TEST_F(Threads, ContactsComeInTheSameOrderAndOnTheGamesOwnThread) {
    const std::thread::id own = std::this_thread::get_id();
    const Outcome outcome = same_outcome([own](Scene& scene, Outcome& noted) {
        for (int index = 0; index < 5000; ++index) {
            const Ref<Node> node = scene.add<Node>();
            node->set_position(scene.rng().point_in({{0, 0}, {1000, 1000}}));
            node->set_velocity(scene.rng().direction() * 300);
            node->set_hitbox({.shape = index % 2 == 0 ? Shape::circle(4) : Shape::box({6, 9}),
                              .category = Category{index % 3},
                              .precise = index % 5 == 0});
        }
        const auto note = [&noted, own](Node& a, Node& b, const Contact& contact) {
            EXPECT_EQ(std::this_thread::get_id(), own);
            noted.heard.emplace_back(a.id(), b.id(), contact.depth);
        };
        scene.on_contact(Mask::all(), Mask::all(), note);
        scene.on_contact_stay(Category{0}, Category{1}, note);
        scene.on_contact_end(Mask::all(), Mask::all(), note);
    });
    EXPECT_GT(outcome.heard.size(), 5000u);
}

}  // namespace
}  // namespace puck::testing
