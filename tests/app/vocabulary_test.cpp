// The names that programs outside are written against.

#include "support/game.hpp"

#include <puck/puck.hpp>

namespace puck::testing {

TEST(Vocabulary, CompilesAndBehavesAsItIsWritten) {
    constexpr Category monsters{0};
    constexpr Category stars{1};
    TestGame game;
    const Ref<Scene> scene = game.scene;

    auto box = scene->add<Sprite>(colors::red, Vec2{32, 32});
    box->set_rotation(90_deg);
    box->set_scale({-1, 1});
    box->set_alpha(0.5f);
    box->set_z(2);
    box->set_velocity({120, 0});
    box->teleport({0, 0});
    box->set_body({.shape = Shape::box({32, 32}),
                   .type = BodyType::dynamic,
                   .category = monsters,
                   .collides_with = stars | monsters,
                   .contacts_with = stars,
                   .friction = 0.2f,
                   .restitution = 0.2f,
                   .linear_damping = 0.1f});
    box->body().apply_impulse({0, 100});
    const float kg = box->body().mass();
    EXPECT_NEAR(kg, 32.0 * 32 / (150 * 150), 1e-4);
    EXPECT_TRUE(is_near(box->velocity(), {120, 100 / kg}, 0.1f));
    scene->physics().set_gravity({0, -1470});
    scene->on_contact_end(stars, monsters, [](Node&, Node&) {});
    box->run(act::forever(act::sequence(act::rotate_by(1_rad, 1s), act::wait(250ms), act::call([] {}))));
    box->run(act::repeat(act::blink(4, 2s), 3));
    game.app.advance(0.1s);
    box->stop_all_actions();
    EXPECT_FALSE(box->is_hidden());
    EXPECT_NEAR(box->position().x, 12, 0.2);
    EXPECT_EQ(box->scale(), (Vec2{-1, 1}));

    auto group = scene->add<EffectNode>();
    group->add<Sprite>(colors::blue, Vec2{10, 10})->set_position({150, 50});
    EXPECT_EQ(pixel_at(game.app.screenshot(), {150, 50}), colors::blue.to_pixel());
}

}  // namespace puck::testing
