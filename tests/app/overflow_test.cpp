// Finite values whose sums and products are not.

#include "support/game.hpp"

#include "core/require.hpp"

#include <puck/puck.hpp>

#include <functional>
#include <limits>

namespace puck::testing {
namespace {

constexpr float largest_float = std::numeric_limits<float>::max();

/// A node that carries one of most kinds of thing, among others that watch it and one that has nothing to do with it.
struct RunawayGame : TestGame {
    RunawayGame() {
        scene->set_y_sorted(true);
        runaway->set_hitbox({.contacts_with = Mask::all(), .precise = true});
        runaway->add<Sprite>(colors::red, Vec2{5, 5})->set_body();
        runaway->add<Label>("a");
        runaway->add<Trail>();
        runaway->add<Light>();
        runaway->add<ShadowCaster>();
        runaway->add<Emitter>(EmitterOptions{.rate = 60, .stay_behind = true});
        runaway->add<EffectNode>(effect::blur(2))->add<ShapeNode>(Path::circle(5));
        runaway->add<ui::Button>("a");
        add_map(*runaway);
        add_map(*scene);
        bystander->set_hitbox();
        bystander->set_lighting({});
        constrain(*follower, constraint::distance(runaway, 0, 10));
        constrain(*follower, constraint::look_at(runaway));
        ui::anchor(*scene->add<ui::Panel>(Vec2{10, 10}), ui::Anchor::top);
    }

    static void add_map(Node& parent) {
        const auto map = parent.add<TileMap>(TileGrid{.columns = 2, .rows = 2});
        map->add<TileLayer>()->set_tile({}, map->add_tile({.texture = Texture{Image{4, 4}}}));
        map->set_collision({{}});
    }

    void expect_no_harm(bool with_camera) {
        if (with_camera) scene->camera().follow(*runaway, {.smoothing = 100ms});
        app.set_shows_colliders(true);
        for (int tick = 1; tick <= 80; ++tick) {
            app.tick();
            if (tick % 20 == 2) app.render();
        }
        for (const Ref<Node>& node : scene->find_all()) {
            EXPECT_TRUE(is_finite(node->position()) && is_finite(node->scale()) && is_finite(node->velocity()) &&
                        std::isfinite(node->rotation().radians()))
                << "node " << node->id();
        }
        EXPECT_EQ(bystander->position(), (Vec2{150, 80}));
        EXPECT_EQ(app.dump().find("nan"), std::string::npos);

        // It can be brought back.
        runaway->stop_all_actions();
        runaway->set_velocity({});
        runaway->teleport({50, 50});
        app.tick();
        EXPECT_EQ(runaway->position(), (Vec2{50, 50}));
    }

    Ref<Sprite> runaway = box({50, 50});
    Ref<Sprite> bystander = box({150, 80});
    Ref<Sprite> follower = box({60, 50});
};

void expect_harmless(const std::function<void(RunawayGame&)>& start) {
    for (const bool with_camera : {false, true}) {
        SCOPED_TRACE(with_camera ? "with a camera" : "without a camera");
        RunawayGame game;
        start(game);
        game.expect_no_harm(with_camera);
    }
}

}  // namespace

TEST(Overflow, ByVelocity) {
    expect_harmless([](RunawayGame& game) { game.runaway->set_velocity({largest_float, -largest_float}); });
}

TEST(Overflow, BySpeedAndTimeScale) {
    expect_harmless([](RunawayGame& game) {
        game.runaway->set_velocity({100, 0});
        game.scene->set_speed(largest_float);
        game.scene->director().set_time_scale(largest_float);
    });
}

TEST(Overflow, ByMoving) {
    expect_harmless([](RunawayGame& game) {
        game.runaway->run(act::forever(act::move_by({largest_float, 0}, 200ms)));
        game.runaway->run(act::forever(act::jump_by({0, -largest_float}, largest_float, 1, 200ms)));
        game.runaway->run(act::forever(act::rotate_by(Angle::from_radians(largest_float), 200ms)));
    });
}

TEST(Overflow, ByGrowing) {
    expect_harmless([](RunawayGame& game) { game.runaway->run(act::forever(act::scale_by(1e3f, 50ms))); });
}

TEST(Overflow, ByATinyParent) {
    expect_harmless([](RunawayGame& game) {
        const auto speck = game.scene->add<Node>();
        speck->set_scale(2e-19f);
        game.runaway->set_scale(100);
        game.runaway->set_position({1e30f, 0});
        game.runaway->set_velocity({1e30f, 0});
        game.runaway->set_parent(*speck);
    });
}

}  // namespace puck::testing
