#include "acting.hpp"

#include <puck/actions/constraints.hpp>
#include <puck/scene/camera.hpp>

namespace puck::testing {

TEST(Constraints, APositionRangeHasTheLastWordOverActionsAndVelocity) {
    Acting game;
    constrain(*game.node, constraint::position_x(-std::numeric_limits<float>::infinity(), 30));
    constrain(*game.node, constraint::position_y(-5, 5));
    game.node->run(act::move_by({60, 0}, 1s));
    game.node->set_velocity({0, -60});
    EXPECT_EQ(game.position_after(1s), Vec2(30, -5));
    remove_constraints(*game.node);
    EXPECT_TRUE(is_near(game.position_after(1s), {30, -65}));
}

TEST(Constraints, HoldAFallingBodyOnItsLeash) {
    Acting game;
    game.node->set_body({.shape = Shape::circle(5), .type = BodyType::dynamic});
    constrain(*game.node, constraint::distance(Vec2{0, 0}, 0, 40));
    EXPECT_TRUE(is_near(game.position_after(1s), {0, -40}));
}

TEST(Constraints, GoInListOrderAndCanBeDisabled) {
    Acting game;
    const ActiveConstraint first = constrain(*game.node, constraint::position({{10, 10}, {20, 20}}));
    const ActiveConstraint second = constrain(*game.node, constraint::position_x(50, 60));
    first.set_enabled(false);
    EXPECT_EQ(game.position_after(0.1s), Vec2(50, 0));
    first.set_enabled(true);
    EXPECT_EQ(game.position_after(0.1s), Vec2(50, 10));
    second.remove();
    second.set_enabled(true);
    EXPECT_FALSE(second.is_enabled());
    EXPECT_EQ(game.position_after(0.1s), Vec2(20, 10));
    game.node->remove();
    game.ticks(1);
    first.remove();
    EXPECT_FALSE(first.is_enabled());
}

TEST(Constraints, DistanceIsMeasuredInTheWorldUntilTheTargetGoes) {
    Acting game;
    game.node->set_scale(2);
    const Ref<Node> dog = game.node->add();
    const Ref<Sprite> owner = game.box({60, 80});
    constrain(*dog, constraint::distance(owner, 10, 50));
    game.ticks(1);
    EXPECT_TRUE(is_near(dog->world_position(), {30, 40}));
    owner->set_position({30, 40});
    game.ticks(1);
    EXPECT_NEAR(distance(dog->world_position(), {30, 40}), 10, 1e-3);
    owner->remove();
    dog->set_position({500, 0});
    game.ticks(2);
    EXPECT_EQ(dog->position(), Vec2(500, 0));
    constrain(*dog, constraint::distance(Vec2{0, 0}, 0, 8));
    game.ticks(1);
    EXPECT_TRUE(is_near(dog->position(), {4, 0}));
}

TEST(Constraints, ARotationRangeIsOfDirections) {
    Acting game;
    constrain(*game.node, constraint::rotation(150_deg, 210_deg));
    for (const auto& [given, kept] : {std::pair{-170, -170}, {100, 150}, {-100, 210}, {540, 540}}) {
        game.node->set_rotation(Angle::from_degrees(given));
        game.ticks(1);
        EXPECT_NEAR(game.node->rotation().degrees(), kept, 1e-3);
    }
}

TEST(Constraints, LookAtWorksUnderAnyParentAndOnAMirroredNode) {
    Acting game;
    game.node->set_rotation(70_deg);
    game.node->set_scale({-2, 1});
    const Ref<Sprite> target = game.box({-30, 40});
    const Ref<Node> turret = game.node->add();
    const Ref<Node> mirrored = game.scene->add();
    mirrored->set_scale({-1, 1});
    constrain(*turret, constraint::look_at(target, 90_deg));
    constrain(*mirrored, constraint::look_at(Vec2{0, 9}));
    game.ticks(1);
    EXPECT_TRUE(is_near(normalized(turret->to_world({0, 1})), {-0.6, 0.8}));
    EXPECT_TRUE(is_near(mirrored->to_world({1, 0}), {0, 1}));
    const Angle last = turret->rotation();
    target->remove();
    game.ticks(2);
    EXPECT_EQ(turret->rotation(), last);
}

TEST(Constraints, ARuleMayChangeTheListOrRemoveItsNode) {
    Acting game;
    constrain(*game.node, constraint::custom([&](Node& node) {
        remove_constraints(node);
        for (int index = 0; index < 50; ++index) {
            constrain(node, constraint::custom([&](Node& self) {
                          ++game.calls;
                          self.remove();
                      }));
        }
    }));
    game.ticks(3);
    EXPECT_EQ(game.calls, 1);
}

TEST(Constraints, ANodeTeleportedOutOfRangeIsNotDrawnOnItsWayBack) {
    Acting game;
    constrain(*game.node, constraint::position_x(0, 20));
    game.ticks(1);
    game.node->run(act::teleport_to({180, 50}));
    game.app.frame(Seconds{1.5 / 60});
    EXPECT_EQ(pixel_at(game.app.screenshot(), {20, 50}), colors::white.to_pixel());
}

TEST(Constraints, AnEmptyRangeIsRefused) {
    EXPECT_TRUE(throws([] { constraint::position_x(2, 1); }, "constraint::position_x"));
    EXPECT_TRUE(throws([] { constraint::position_y(not_a_number, 1); }, "constraint::position_y"));
    EXPECT_TRUE(throws([] { constraint::distance(Vec2{}, -1, 1); }, "constraint::distance"));
    EXPECT_TRUE(throws([] { constraint::rotation(2_deg, 1_deg); }, "constraint::rotation"));
}

TEST(Constraints, WhatARuleHasCapturedMayAddOthersAsItEnds) {
    Acting game;
    std::shared_ptr<void> guard{nullptr, [&](void*) {
                                    for (int count = 0; count < 8; ++count) {
                                        constrain(*game.node, constraint::position_x(50, 60));
                                    }
                                }};
    const ActiveConstraint first = constrain(*game.node, constraint::custom([guard = std::move(guard)](Node&) {}));
    constrain(*game.node, constraint::position_y(5, 5));
    first.remove();
    EXPECT_EQ(game.position_after(0.1s), Vec2(50, 5));
}

TEST(Constraints, HoldACameraThatFollowsAlsoBetweenTicks) {
    for (const Seconds smoothing : {0ms, 100ms}) {
        Acting game;
        Camera& camera = game.scene->camera();
        camera.follow(*game.node, {.smoothing = smoothing});
        constrain(camera, constraint::position_y(20, 20));
        game.node->set_velocity({600, -6});
        game.app.advance(2s);
        EXPECT_EQ(camera.position().y, 20);
        const Image at_tick = game.app.screenshot();
        game.node->set_velocity({600, 0});
        game.app.frame(Seconds{1.5 / 60});
        EXPECT_TRUE(game.app.screenshot() == at_tick);
    }
}

TEST(Constraints, LeaveACameraInItsBoundsAndLetItCut) {
    Acting game;
    Camera& camera = game.scene->camera();
    camera.follow(*game.node, {.smoothing = 300ms});
    camera.set_view_bounds(Rect{{0, 0}, {4000, 1000}});
    const ActiveConstraint leash = constrain(camera, constraint::distance(game.node, 0, 20));
    game.ticks(30);
    EXPECT_TRUE(is_near(camera.visible_rect().min, {}));

    leash.remove();
    constrain(camera, constraint::position_y(320, 1000));
    game.scene->after(10ms, [&] { game.node->teleport({3000, 300}); });
    game.app.frame(Seconds{1.5 / 60});
    EXPECT_EQ(pixel_at(game.app.screenshot(), {100, 30}), colors::white.to_pixel());
}

}  // namespace puck::testing
