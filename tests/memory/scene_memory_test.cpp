#include "memory/counting.hpp"
#include "support/game.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/scene/camera.hpp>
#include <puck/scene/label.hpp>
#include <puck/scene/physics.hpp>

namespace puck::testing {
namespace {

std::int64_t allocations_in_frames(App& app, int frames) {
    const std::int64_t before = allocations_made();
    for (int frame = 0; frame < frames; ++frame) {
        app.frame(1.0s / 60);
    }
    return allocations_made() - before;
}

// Bytes for each of many sprites, once they have ticked and been drawn.
template <class MakeAction>
std::int64_t bytes_per_sprite(const MakeAction& make_action) {
    constexpr int count = 20'000;
    TestGame game;
    game.box({50, 50});
    game.app.render();
    const std::int64_t before = bytes_held();
    for (int index = 0; index < count; ++index) {
        const auto box = game.box({index % 200, 50}, {0.01, 0.01});
        box->set_velocity({0, 1});
        box->run(make_action());
    }
    game.app.frame(50ms);
    game.app.frame(50ms);
    return (bytes_held() - before) / count;
}

}  // namespace

TEST(Memory, ASteadyTickAndFrameAllocateNothing) {
    TestGame game;
    const Texture texture{Image{4, 4, {255, 0, 0, 255}}};
    const Action there = act::group(act::move_by({100, 0}, 0.5s), act::rotate_by(1_rad, 0.25s));
    int contacts = 0;
    for (int index = 0; index < 100; ++index) {
        const auto bullet = game.scene->add<Node>()->add<Sprite>(texture);
        bullet->set_position({index % 10 * 5, index});
        bullet->set_hitbox({.category = Category{0}, .precise = index % 2 == 0});
        bullet->run(act::forever(act::sequence(there, there.reversed())));
        game.box({100, index})->set_hitbox({.category = Category{1}});
    }
    game.scene->on_contact(Category{0}, Category{1}, [&](Node&, Node&) { ++contacts; });
    game.scene->every(0.1s, [&] { game.scene->set_tag(contacts); });
    game.scene->hud().add<Label>("Score")->set_position({50, 50});

    allocations_in_frames(game.app, 150);
    contacts = 0;
    EXPECT_EQ(allocations_in_frames(game.app, 60), 0);
    EXPECT_GT(contacts, 100);
}

TEST(Memory, MusicAndMoreVoicesThanTheLimitAllocateNothing) {
    TestGame game;
    const Sound sound = Sound::from_samples(std::vector<float>(800), 1, 8000);
    game.scene->play_music(sound, {.outlives_scene = true});
    for (int index = 0; index < 200; ++index) {
        game.box({index * 4, 50})->play_sound(sound, {.loop = true, .positional = true});
    }
    game.scene->camera().set_velocity({100, 0});
    allocations_in_frames(game.app, 200);
    EXPECT_EQ(allocations_in_frames(game.app, 30), 0);
}

TEST(Memory, NodesThatComeAndGoAreRecycled) {
    TestGame game;
    const Action life = act::sequence(act::rotate_by(1_rad, 0.2s), act::remove());
    game.scene->every(2.5ms, [&] {
        const auto spark = game.box({50, 50});
        spark->set_hitbox({.shape = Shape::circle(2)});
        spark->run(life);
    });
    allocations_in_frames(game.app, 60);
    EXPECT_EQ(allocations_in_frames(game.app, 60), 0);
    EXPECT_NEAR(game.app.stats().nodes, 80, 10);
}

TEST(Memory, BodiesThatPushNothingAreRecycledToo) {
    TestGame game;
    const Action life = act::sequence(act::wait(0.2s), act::remove());
    game.scene->every(2.5ms, [&] {
        const auto bullet = game.box({50, 50});
        bullet->set_body({.shape = Shape::circle(2), .collides_with = Mask::none()});
        bullet->run(life);
    });
    allocations_in_frames(game.app, 60);
    EXPECT_EQ(allocations_in_frames(game.app, 60), 0);
    EXPECT_NEAR(game.scene->physics().body_count(), 80, 10);
}

TEST(Memory, ASpriteWithAnActionCostsAtMost512Bytes) {
    const Action shared = act::forever(act::rotate_by(1_rad, 1s));
    const std::int64_t sharing = bytes_per_sprite([&] { return Action{shared}; });
    const std::int64_t owning = bytes_per_sprite([] { return act::forever(act::rotate_by(1_rad, 1s)); });
    RecordProperty("bytes_with_a_shared_action", static_cast<int>(sharing));
    RecordProperty("bytes_with_its_own_action", static_cast<int>(owning));
    EXPECT_LE(sharing, 512);
    EXPECT_LE(owning, 512);
}

}  // namespace puck::testing
