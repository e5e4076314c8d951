// Bodies in the scene graph.

#include "bodies/bodies.hpp"
#include "physics/lab.hpp"
#include "tree/stage.hpp"

#include <cmath>

namespace puck::testing {

TEST(BodiesInTheTree, ASceneWithoutBodiesHasNoPhysics) {
    TestGame game;
    game.box({})->set_hitbox();
    game.ticks(2);
    EXPECT_EQ(detail::stage_of(*game.scene).find_system<detail::Bodies>(), nullptr);
}

TEST(BodiesInTheTree, ScaleAndMirroringReachTheBody) {
    Lab lab;
    const auto parent = lab.scene->add();
    const auto node = lab.body({30, 0}, {.shape = Shape::circle(10), .type = BodyType::fixed}, parent);
    lab.ticks(1);
    parent->set_scale({-2, 2});
    EXPECT_EQ(node->body().center_of_mass(), Vec2(-60, 0));
    EXPECT_EQ(lab.scene->query().at({-75, 0}).size(), 1u);
    EXPECT_EQ(lab.scene->query().at({30, 0}).size(), 0u);
    const auto ball = lab.ball({-60, 50});
    lab.ticks(60);
    EXPECT_TRUE(is_within(ball->position(), {-60, 30}, 0.5f));
}

TEST(BodiesInTheTree, ABodyMovesTheSameUnderAnyParent) {
    const Shape wedge = Shape::polygon({{0, 0}, {40, 0}, {0, 20}});
    const auto fly = [&](Angle rotation, Vec2 scale) {
        Lab lab;
        const auto node = lab.body({10, 300}, ideal(wedge));
        node->body().apply_impulse({1, 2}, {0, 300});
        const auto parent = lab.scene->add();
        parent->set_position({50, -70});
        parent->set_rotation(rotation);
        parent->set_scale(scale);
        node->set_parent(*parent);
        lab.ticks(30);
        return std::pair{node->world_position(), node->to_world({40, 0})};
    };
    const auto expected = fly(0_deg, {1, 1});
    for (const Vec2 scale : {Vec2{2, 2}, Vec2{-1, 1}, Vec2{0.5f, -0.5f}}) {
        const auto actual = fly(70_deg, scale);
        EXPECT_TRUE(is_within(actual.first, expected.first, 0.01f));
        EXPECT_TRUE(is_within(actual.second, expected.second, 0.01f));
    }
}

TEST(BodiesInTheTree, VelocityIsInTheParentsSpaceWithOrWithoutABody) {
    Lab lab{{0, 0}};
    const auto parent = lab.scene->add();
    parent->set_rotation(90_deg);
    parent->set_scale({-2, 2});
    const auto node = parent->add();
    node->set_velocity({60, 0});
    node->set_body(ideal(Shape::circle(5)));
    node->body().set_spin(60_deg);
    lab.ticks(60);
    EXPECT_TRUE(is_within(node->position(), {60, 0}, 0.01f));
    EXPECT_NEAR(node->rotation().degrees(), 60, 0.01);

    const Body body = node->body();
    node->set_hitbox({.shape = Shape::circle(5)});
    EXPECT_THROW(body.mass(), Error);
    lab.ticks(60);
    EXPECT_TRUE(is_within(node->position(), {120, 0}, 0.01f));
}

TEST(BodiesInTheTree, ALevelThatScrollsDisturbsNothingInIt) {
    Lab lab;
    const auto level = lab.scene->add();
    lab.wall({0, -20}, {400, 40}, green, level);
    const auto crate = lab.body({0, 15}, {.shape = Shape::box({30, 30}), .friction = 1}, level);
    level->run(act::move_by({600, 300}, 1s));
    lab.ticks(90);
    EXPECT_TRUE(is_within(crate->position(), {0, 15}, 0.5f));
}

TEST(BodiesInTheTree, APlatformMovedByAnActionCarriesItsRider) {
    for (const bool moves_parent : {false, true}) {
        Lab lab;
        const auto parent = lab.scene->add();
        const auto platform = lab.wall({0, -5}, {200, 10}, green, parent);
        const auto rider = lab.crate({0, 15});
        platform->body().set_friction(10);
        lab.ticks(60);
        (moves_parent ? parent : platform)->run(act::move_by({100, 50}, 2s));
        lab.ticks(180);
        EXPECT_TRUE(is_within(rider->position(), {100, 65}, 2));
    }
}

TEST(BodiesInTheTree, ATeleportPushesNothingOnTheWay) {
    for (const bool jumps : {false, true}) {
        Lab lab{{0, 0}};
        const auto paddle = lab.wall({}, {10, 100});
        const auto ball = lab.ball({40, 0});
        lab.ticks(2);
        if (jumps) paddle->teleport({80, 0});
        if (!jumps) paddle->set_position({80, 0});
        lab.ticks(2);
        EXPECT_EQ(ball->position().x == 40, jumps);
        EXPECT_EQ(paddle->position(), Vec2(80, 0));
    }
}

TEST(BodiesInTheTree, ADynamicChildIsNotCarriedByItsDynamicParent) {
    Lab lab{{0, 0}};
    const auto parent = lab.ball({});
    const auto child = lab.body({0, 100}, ideal(Shape::circle(5)), parent);
    const auto shield = lab.wall({0, -50}, {10, 10}, green, parent);
    parent->set_velocity({60, 0});
    parent->body().set_spin(360_deg);
    lab.ticks(60);
    EXPECT_TRUE(is_within(child->world_position(), {0, 100}, 0.01f));
    EXPECT_EQ(shield->position(), Vec2(0, -50));
    EXPECT_TRUE(is_within(shield->body().center_of_mass(), {60, -50}, 0.1f));
}

TEST(BodiesInTheTree, PauseAndSpeedGovernBodies) {
    Lab lab;
    const auto normal = lab.ball({});
    const auto slow = lab.ball({100, 0});
    const auto paused = lab.ball({200, 0});
    const auto parked = lab.ball({300, 0});
    const auto guest = lab.ball({200, 30});
    slow->set_speed(0.5f);
    paused->set_velocity({0, 50});
    paused->set_paused(true);
    parked->set_active(false);
    lab.ticks(60);
    EXPECT_NEAR(normal->velocity().y, -1470, 0.1);
    EXPECT_NEAR(slow->velocity().y, -735, 0.1);
    EXPECT_NEAR(slow->position().y, normal->position().y / 4, 0.1);
    EXPECT_EQ(paused->position(), Vec2(200, 0));
    EXPECT_EQ(parked->position(), Vec2(300, 0));
    EXPECT_NEAR(guest->position().y, 20, 0.5);

    guest->remove();
    paused->set_paused(false);
    lab.ticks(1);
    EXPECT_NEAR(paused->velocity().y, 50 - 24.5, 0.01);
}

TEST(BodiesInTheTree, TheWorldsSpeedScalesTime) {
    for (const float speed : {0.0f, 0.5f, 4.0f}) {
        Lab lab;
        lab.physics.set_speed(speed);
        const auto ball = lab.ball({});
        lab.ticks(60);
        EXPECT_NEAR(ball->velocity().y, -1470 * speed, 0.1);
        EXPECT_NEAR(ball->position().y, -735 * speed * speed, 13 * speed);
    }
}

TEST(BodiesInTheTree, APauseLeavesNoTraceInAPile) {
    const auto run = [](int paused_ticks) {
        Lab lab;
        lab.floor();
        Ref<Node> top;
        for (int level = 0; level < 6; ++level) {
            top = lab.crate({level * 7, 20 + level * 35});
        }
        lab.ticks(30);
        lab.scene->set_paused(true);
        lab.ticks(paused_ticks);
        lab.scene->set_paused(false);
        lab.ticks(60);
        return top->position();
    };
    EXPECT_EQ(run(0), run(25));
}

TEST(BodiesInTheTree, ABodyGrowsFromAScaleOfZeroWithoutFallingThrough) {
    Lab lab;
    lab.floor();
    const auto crate = lab.crate({0, 5});
    crate->set_scale(0);
    lab.ticks(30);
    crate->run(act::scale_to(1, 1s));
    lab.ticks(120);
    EXPECT_NEAR(crate->position().y, 15, 0.5);
    EXPECT_FLOAT_EQ(crate->body().mass(), 0.04f);
}

TEST(BodiesInTheTree, OutlinesWithGhostEndsMakeOneSmoothFloor) {
    Lab lab;
    detail::Bodies& bodies = detail::stage_of(*lab.scene).system<detail::Bodies>();
    std::vector<physics::BodyId> pieces;
    for (int x = 0; x < 1200; x += 100) {
        const Shape top = Shape::chain({{x + 200, 0}, {x + 100, 0}, {x, 0}, {x - 100, 0}});
        pieces.push_back(bodies.add_solid(detail::root_slot, ideal(top), true));
    }
    const auto box = lab.body({20, 15.3f}, ideal(Shape::box({30, 30})));
    box->set_velocity({200, 0});
    lab.ticks(300);
    EXPECT_TRUE(is_within(box->position(), {1020, 15}, 0.5f));
    bodies.remove_solid(pieces[10]);
    box->set_velocity({});
    lab.ticks(30);
    EXPECT_LT(box->position().y, -50);
}

TEST(BodiesInTheTree, AParentWithABodyOfItsOwnCarriesItsChildrenOnce) {
    Lab lab;
    const auto level = lab.body({}, {.shape = Shape::loop(Rect{{-500, 0}, {500, 500}})});
    const auto crate = lab.body({0, 15}, {.shape = Shape::box({30, 30}), .friction = 1}, level);
    lab.ticks(30);
    level->run(act::move_by({-300, 0}, 2s));
    lab.ticks(120);
    EXPECT_NEAR(crate->position().x, 0, 0.1);
}

TEST(BodiesInTheTree, APlatformCarriesItsRiderWhileItGrowsAndHoldsAPickup) {
    Lab lab;
    const auto platform = lab.wall({0, -5}, {200, 10});
    platform->body().set_friction(10);
    lab.body({80, 40}, {.shape = Shape::circle(5), .collides_with = {}, .affected_by_gravity = false}, platform);
    const auto rider = lab.crate({0, 15});
    lab.ticks(30);
    platform->run(act::move_by({200, 0}, 2s));
    for (int tick = 0; tick < 150; ++tick) {
        platform->set_scale({1 + tick * 0.001, 1});
        lab.ticks(1);
    }
    EXPECT_NEAR(rider->position().x, 200, 3);
}

TEST(BodiesInTheTree, PinnedChildrenAreTheWheelsOfTheirParent) {
    Lab lab;
    lab.floor()->body().set_friction(1);
    const auto cart = lab.body({0, 25}, {.shape = Shape::box({100, 20})});
    const BodyOptions wheel_options{.shape = Shape::circle(15), .friction = 1, .pinned = true};
    const auto front = lab.body({40, -10}, wheel_options, cart);
    const auto back = lab.body({-40, -10}, wheel_options, cart);
    lab.ticks(30);
    cart->set_velocity({200, 0});
    lab.ticks(60);
    EXPECT_NEAR(cart->position().y, 25, 0.5);
    EXPECT_GT(cart->position().x, 50);
    EXPECT_NEAR(front->body().spin().radians(), -cart->velocity().x / 15, 0.1);
    EXPECT_EQ(front->position(), Vec2(40, -10));
    EXPECT_EQ(lab.physics.joint_count(), 0);

    front->set_position({40, -30});
    back->set_position({-40, -30});
    lab.ticks(60);
    EXPECT_NEAR(cart->position().y, 45, 0.5);
    front->remove();
    back->body().set_pinned(false);
    back->body().set_collides_with(Mask::none());
    lab.ticks(90);
    EXPECT_NEAR(cart->position().y, 10, 0.5);
    EXPECT_LT(back->world_position().y, -100);
}

TEST(BodiesInTheTree, AFasterBodyElsewhereChangesNoReactionOrImpulse) {
    Lab lab;
    lab.body({5000, 0}, {.shape = Shape::circle(5), .type = BodyType::kinematic})->set_speed(4);
    const auto weight = lab.body({0, -100}, {.shape = Shape::circle(10), .mass = 1});
    const RopeJoint rope = lab.physics.add_rope_joint(*lab.hook(), *weight, {}, {0, -100});
    const ContactLog log{*lab.scene, red, green};
    lab.wall({600, 0}, {20, 2000}, green);
    const auto ball = lab.body({500, 0}, ideal(Shape::circle(10), red));
    ball->body().set_mass(1);
    ball->set_velocity({300, 0});
    lab.ticks(20);
    EXPECT_NEAR(rope.reaction_force().y, 1470, 5);
    ASSERT_EQ(log.begins.size(), 1u);
    EXPECT_NEAR(log.begins[0].impulse, 300 * 1.2, 0.1);
}

TEST(BodiesInTheTree, ABodyInSlowMotionDoesNotFallAsleepInTheAir) {
    Lab lab;
    lab.floor();
    lab.crate({500, 15});
    const auto crate = lab.crate({0, 300});
    crate->set_speed(0.02f);
    lab.ticks(60);
    crate->set_speed(1);
    lab.ticks(180);
    EXPECT_NEAR(crate->position().y, 15, 0.5);
    EXPECT_TRUE(crate->body().is_resting());
}

TEST(BodiesInTheTree, AMassGivenAtAScaleOfZeroIsForAScaleOfOne) {
    Lab lab;
    const auto node = lab.scene->add();
    node->set_scale(0);
    node->set_body({.shape = Shape::box({30, 30}), .mass = 5});
    node->set_scale(1);
    EXPECT_FLOAT_EQ(node->body().mass(), 5);
}

TEST(BodiesInTheTree, LookingAtBodiesAndJointsChangesNothing) {
    const auto run = [](bool looks) {
        Lab lab;
        const auto parent = lab.body({0, 200}, {.shape = Shape::box({40, 40}), .type = BodyType::kinematic});
        parent->set_scale({2, 1});
        parent->set_velocity({30, 0});
        parent->body().set_spin(40_deg);
        parent->run(act::rotate_by(90_deg, 2s));
        const auto paddle = lab.body({60, 0}, {.shape = Shape::box({80, 20}), .pinned = true}, parent->add());
        const PinJoint joint = lab.physics.add_pin_joint(*paddle, *lab.crate({160, 200}), {150, 200});
        for (int tick = 0; tick < 100; ++tick) {
            if (looks) {
                EXPECT_GT(paddle->body().mass(), 0);
                EXPECT_TRUE(std::isfinite(joint.angle().radians() + joint.anchor_a().x));
            }
            lab.ticks(1);
        }
        return lab.app.state_hash();
    };
    EXPECT_EQ(run(false), run(true));
}

TEST(BodiesInTheTree, AFlipSweepsThroughNothing) {
    Lab lab{{0, 0}};
    const auto knight = lab.scene->add();
    lab.wall({45, 0}, {30, 6}, red, knight)->set_rotation(90_deg);
    const auto ball = lab.ball({});
    lab.ticks(5);
    knight->set_scale({-1, 1});
    lab.ticks(2);
    EXPECT_EQ(ball->velocity(), Vec2{});
}

TEST(Carrying, AFixedChildPushesNeitherItsParentNorThatOnesWheels) {
    Lab lab{{0, 0}};
    const auto ship = lab.crate({});
    lab.wall({20, 0}, {30, 10}, red, ship->add());
    lab.body({30, 5}, {.shape = Shape::circle(8), .pinned = true}, ship);
    lab.physics.add_wheel_joint(*ship, *lab.ball({20, -12}, 9));
    lab.ticks(60);
    EXPECT_TRUE(is_within(ship->position(), {}, 0.01f));
}

TEST(Carrying, AFixedChildOfAHandDoesNotPushTheTrunk) {
    Lab lab{{0, 0}};
    const auto trunk = lab.crate({});
    const auto arm = lab.ball({20, 20});
    const auto hand = lab.ball({40, 0});
    lab.physics.add_fixed_joint(*trunk, *arm, {10, 10});
    lab.physics.add_fixed_joint(*arm, *hand, {30, 10});
    lab.wall({-20, 0}, {30, 4}, red, hand);
    lab.ticks(60);
    EXPECT_TRUE(is_within(trunk->position(), {}, 0.01f));
}

TEST(Carrying, AFixedChildPassesThroughAChainOfAnyLengthWhileThatIsWhole) {
    Lab lab{{0, 0}};
    const auto head = lab.ball({}, 4);
    lab.wall({1000, 5}, {10, 10}, red, head);
    Ref<Node> tail = head;
    std::vector<Joint> pins;
    for (int x = 10; x <= 1000; x += 10) {
        const auto next = lab.ball({x, 0}, 4);
        pins.push_back(lab.physics.add_pin_joint(*tail, *next, {x - 5, 0}));
        tail = next;
    }
    lab.ticks(20);
    EXPECT_TRUE(is_within(tail->position(), {1000, 0}, 0.01f));
    pins[50].remove();
    lab.ticks(20);
    EXPECT_LT(tail->position().y, -3);
}

TEST(Carrying, TilesDoNotPushTheBodyThatCarriesThem) {
    Lab lab{{0, 0}};
    const auto ship = lab.crate({});
    const auto map = ship->add<TileMap>(TileGrid{.columns = 2, .rows = 2, .cell_size = {16, 16}});
    map->set_position({10, -16});
    map->add<TileLayer>()->fill({0, 0}, {1, 1}, map->add_tile({}));
    map->set_collision({{.category = red}});
    lab.ticks(60);
    EXPECT_TRUE(is_within(ship->position(), {}, 0.01f));
}

TEST(Carrying, AFerryTakesItsCargoAndRidersFromOutside) {
    Lab lab;
    const auto ferry = lab.scene->add();
    const BodyOptions rough{.shape = Shape::box({30, 30}), .friction = 1};
    lab.wall({0, -10}, {400, 20}, green, ferry)->body().set_friction(1);
    const auto cargo = lab.body({100, 15}, rough, ferry);
    const auto marble = lab.body({-100, 10}, ideal(Shape::circle(10)), ferry);
    marble->body().set_linear_damping(1);
    const auto on_deck = lab.body({0, 15}, rough);
    const auto on_cargo = lab.body({100, 45}, rough);
    lab.ticks(60);
    ferry->run(act::move_by({120, 40}, 2s));
    lab.ticks(100);
    EXPECT_TRUE(is_within(on_deck->velocity(), {60, 20}, 1));
    EXPECT_TRUE(is_within(cargo->velocity(), {}, 1));
    lab.ticks(60);
    EXPECT_TRUE(is_within(on_deck->position(), {120, 55}, 2));
    EXPECT_TRUE(is_within(on_cargo->position(), {220, 85}, 3));
    EXPECT_TRUE(is_within(cargo->position(), {100, 15}, 2));
    EXPECT_TRUE(is_within(marble->position(), {-100, 10}, 0.5f));

    ferry->run(act::rotate_by(10_deg, 1s));
    lab.ticks(60);
    EXPECT_TRUE(is_within(cargo->position(), {100, 15}, 2));
    EXPECT_TRUE(is_within(on_cargo->position(), ferry->to_world({100, 45}), 4));
}

TEST(PhysicsGetters, MakeNoPhysics) {
    TestGame game;
    const Physics physics = game.scene->physics();
    EXPECT_EQ(physics.gravity(), Lab::earth);
    EXPECT_EQ(physics.speed(), 1);
    EXPECT_EQ(physics.points_per_meter(), 150);
    EXPECT_EQ(physics.body_count() + physics.joint_count(), 0);
    EXPECT_EQ(detail::stage_of(*game.scene).find_system<detail::Bodies>(), nullptr);
}

}  // namespace puck::testing
