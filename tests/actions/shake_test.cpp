#include "acting.hpp"

#include <puck/effects/effect_node.hpp>
#include <puck/effects/render_to_texture.hpp>
#include <puck/effects/trail.hpp>
#include <puck/scene/camera.hpp>

namespace puck::testing {
namespace {

/// A white box in the middle of the scene.
struct Shaking : Acting {
    static constexpr Vec2 home{100, 50};

    Shaking() { node->teleport(home); }

    /// How far from home the middle of what is white is drawn.
    Vec2 drawn_offset() {
        const Image frame = app.screenshot();
        Vec2 sum;
        float count = 0;
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                if (frame.pixel(x, y).r < 150) continue;
                sum += Vec2{x + 0.5, frame.height() - y - 0.5};
                ++count;
            }
        }
        return sum / count - home;
    }

    float farthest_in(int count) {
        float farthest = 0;
        for (int tick = 0; tick < count; ++tick) {
            ticks(1);
            farthest = std::max(farthest, length(drawn_offset()));
        }
        return farthest;
    }
};

TEST(Shake, StaysInReachComesHomeAndLeavesTheRandomNumbersAlone) {
    Shaking game;
    const Rng before = game.scene->rng();
    game.node->run(act::shake(8, 1s));
    EXPECT_NEAR(game.farthest_in(60), 7.5, 1);
    EXPECT_EQ(game.drawn_offset(), Vec2{});
    game.node->run(act::shake(8, 1s));
    game.ticks(6);
    EXPECT_NE(game.drawn_offset(), Vec2{});
    game.node->stop_all_actions();
    EXPECT_EQ(game.drawn_offset(), Vec2{});
    EXPECT_TRUE(game.scene->rng() == before);
}

TEST(Shake, LeavesANodeWhereItIsPutMeanwhile) {
    const std::function<void(Node&)> ways[] = {
        [](Node& node) { node.set_position({120, 40}); },
        [](Node& node) { node.teleport({120, 40}); },
        [](Node& node) { node.set_position(node.position() + Vec2{20, -10}); },
        [](Node& node) { node.run(act::move_to({120, 40}, 100ms)); },
        [](Node& node) { node.run(act::move_by({20, -10}, 100ms)); },
        [](Node& node) { node.after(50ms, [&node] { node.set_position({120, 40}); }); },
    };
    for (const auto& put : ways) {
        Shaking game;
        game.node->run(act::shake(10, 1s));
        game.farthest_in(6);
        put(*game.node);
        game.node->run(act::shake(5, 500ms));
        EXPECT_EQ(game.position_after(1s), Vec2(120, 40));
        EXPECT_EQ(game.drawn_offset(), Vec2(20, -10));
    }
}

TEST(Shake, ChangesNoRunWhetherOrNotItIsDrawn) {
    const auto account = [](float strength, bool draws) {
        Shaking game;
        game.node->set_body();
        const Ref<Sprite> floor = game.box({100, 30}, {200, 10});
        floor->set_body({.type = BodyType::fixed});
        game.node->run(act::shake(strength, 2s));
        floor->run(act::shake(strength, 2s));
        for (int tick = 0; tick < 60; ++tick) {
            game.ticks(1);
            if (draws) game.app.render();
        }
        return game.app.dump();
    };
    EXPECT_EQ(account(9, true), account(0, false));
}

TEST(Shake, TakesChildrenAlongAlsoInACachedPicture) {
    Shaking game;
    const auto picture = game.scene->add<EffectNode>();
    const auto parent = picture->add();
    picture->set_cached(true);
    game.node->set_parent(*parent);
    EXPECT_EQ(game.drawn_offset(), Vec2{});
    parent->run(act::shake(8, 1s));
    EXPECT_GT(game.farthest_in(10), 5);
    game.ticks(50);
    EXPECT_EQ(game.drawn_offset(), Vec2{});
}

TEST(Shake, OfACameraMovesTheViewThoughItFollows) {
    Shaking game;
    game.scene->camera().follow(*game.node);
    game.scene->camera().run(act::shake(8, 1s));
    EXPECT_GT(game.farthest_in(10), 5);
    EXPECT_EQ(game.scene->camera().position(), Shaking::home);
}

TEST(Shake, IsDrawnBetweenTicksAndHoldsStillInAPause) {
    Shaking game;
    game.node->run(act::shake(30, 10s));
    game.ticks(2);
    const Vec2 first = game.drawn_offset();
    game.app.frame(Seconds{1.5 / 60});
    const Vec2 between = game.drawn_offset();
    game.node->set_paused(true);
    game.ticks(1);
    const Vec2 second = game.drawn_offset();
    ASSERT_GT(distance(first, second), 10);
    EXPECT_TRUE(is_near(between, (first + second) / 2, 1.5f));
    game.app.frame(Seconds{2.0 / 60});
    EXPECT_EQ(game.drawn_offset(), second);
}

TEST(Shake, IsNotBakedIntoATexture) {
    Shaking game;
    game.node->run(act::shake(30, 10s));
    game.ticks(2);
    game.node->set_paused(true);
    game.ticks(1);
    const Vec2 shown = game.drawn_offset();
    const auto copy = game.scene->add<Sprite>(render_to_texture(*game.node));
    copy->teleport({-50, 0});
    EXPECT_EQ(game.drawn_offset(), shown);
    game.node->remove();
    copy->teleport(Shaking::home);
    EXPECT_EQ(game.drawn_offset(), Vec2{});
}

TEST(Shake, KeepsTheOrderOfAYSortedScene) {
    Shaking game;
    game.scene->set_y_sorted(true);
    game.node->set_size({60, 60});
    game.box(Shaking::home - Vec2{0, 1}, {20, 20}, colors::blue);
    game.node->run(act::shake(6, 1s));
    for (int tick = 0; tick < 30; ++tick) {
        game.ticks(1);
        ASSERT_EQ(pixel_at(game.app.screenshot(), Shaking::home), colors::blue.to_pixel());
    }
}

TEST(Shake, OfASceneMovesItsWorldUnderAnyCameraAndItsHud) {
    for (const bool is_in_hud : {false, true}) {
        Shaking game;
        game.scene->camera().follow(*game.box(Shaking::home, {}));
        if (is_in_hud) game.node->set_parent(game.scene->hud());
        game.scene->run(act::shake(8, 500ms));
        EXPECT_NEAR(game.farthest_in(30), 7.5, 1.5);
        EXPECT_EQ(game.drawn_offset(), Vec2{});
    }
}

TEST(Shake, GrowsNoTrail) {
    Shaking game;
    const auto ship = game.scene->add();
    ship->set_position({30, 50});
    ship->add<Trail>();
    game.ticks(60);
    ship->run(act::shake(10, 1s));
    EXPECT_EQ(game.farthest_in(10), 0);
}

}  // namespace
}  // namespace puck::testing
