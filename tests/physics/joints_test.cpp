#include "core/trig.hpp"
#include "physics/lab.hpp"

#include <cmath>
#include <limits>

namespace puck::testing {
namespace {

/// The mean time between upward crossings of zero, over five seconds.
template <class Measure>
double period_of(Lab& lab, const Measure& measure) {
    std::vector<double> crossings;
    float last = measure();
    for (int tick = 0; tick < 300; ++tick) {
        lab.ticks(1);
        const float now = measure();
        if (last < 0 && now >= 0) crossings.push_back((tick + last / (last - now)) / 60.0);
        last = now;
    }
    return crossings.size() < 2 ? 0 : (crossings.back() - crossings.front()) / (crossings.size() - 1);
}

}  // namespace

TEST(Joints, APendulumHasItsPeriodOnAPinARodOrARope) {
    for (int kind = 0; kind < 3; ++kind) {
        Lab lab;
        const auto hook = lab.hook();
        const auto bob = lab.ball(rotated({0, -100}, 8_deg), 2);
        if (kind == 0) lab.physics.add_pin_joint(*hook, *bob, {});
        if (kind == 1) lab.physics.add_spring_joint(*hook, *bob, {}, bob->position());
        if (kind == 2) lab.physics.add_rope_joint(*hook, *bob, {}, bob->position());
        EXPECT_NEAR(period_of(lab, [&] { return bob->position().x; }), 2 * pi * std::sqrt(100 / 1470.0), 0.01) << kind;
    }
}

TEST(Joints, ASpringHasItsPeriodWhateverTheMass) {
    Lab lab{{0, 0}};
    const auto bob = lab.ball({150, 0});
    const SpringJoint spring =
        lab.physics.add_spring_joint(*lab.hook(), *bob, {}, {150, 0}, {.frequency = 1, .length = 100});
    lab.ticks(1);
    bob->body().set_mass(40);
    EXPECT_NEAR(period_of(lab, [&] { return bob->position().x - 100; }), 1, 0.01);
    spring.set_spring(3, 1);
    spring.set_length(60);
    lab.ticks(120);
    EXPECT_NEAR(bob->position().x, 60, 0.5);
}

TEST(Joints, ARopeIsSlackUntilItIsTautAndThenBearsTheWeight) {
    Lab lab;
    const auto bob = lab.ball({0, -20});
    const RopeJoint rope = lab.physics.add_rope_joint(*lab.hook(), *bob, {}, {0, -20}, 100);
    lab.ticks(10);
    EXPECT_EQ(rope.reaction_force(), Vec2{});
    lab.ticks(100);
    EXPECT_TRUE(is_within(rope.anchor_b(), {0, -100}, 0.5f));
    EXPECT_TRUE(is_within(rope.reaction_force(), {0, 1470 * bob->body().mass()}, 0.1f));
    rope.set_length(50);
    lab.ticks(30);
    EXPECT_NEAR(bob->position().y, -50, 0.5);
}

TEST(Joints, APinHasAMotorLimitsAndFriction) {
    Lab lab{{0, 0}};
    const auto wheel = lab.ball({}, 30);
    const PinJoint pin = lab.physics.add_pin_joint(*lab.hook(), *wheel, {});
    pin.set_motor(360_deg, std::numeric_limits<float>::infinity());
    lab.ticks(90);
    EXPECT_NEAR(pin.angle().degrees(), 540, 0.1);
    pin.set_limits(0_deg, 600_deg);
    pin.set_motor(360_deg, 1e5f);
    lab.ticks(60);
    EXPECT_NEAR(wheel->rotation().degrees(), 600, 2.5);

    pin.remove_limits();
    pin.set_motor({}, 0);
    pin.set_friction(wheel->body().inertia() * 4);
    wheel->body().set_spin(10_rad);
    lab.ticks(60);
    EXPECT_NEAR(wheel->body().spin().radians(), 6, 0.01);
}

TEST(Joints, AFixedJointHoldsABeamAndBreaksByTorque) {
    Lab lab;
    const auto beam = lab.body({50, 0}, ideal(Shape::box({100, 10})));
    const Joint weld = lab.physics.add_fixed_joint(*lab.hook(), *beam, {});
    lab.ticks(20);
    const float torque = 50 * 1470 * beam->body().mass();
    EXPECT_TRUE(is_within(beam->position(), {50, 0}, 0.5f));
    EXPECT_NEAR(weld.reaction_torque(), torque, torque / 100);
    weld.set_break_torque(torque * 0.9f);
    lab.ticks(1);
    EXPECT_FALSE(weld);
}

TEST(Joints, ASliderKeepsToItsAxisAndLimits) {
    Lab lab;
    const auto block = lab.crate({});
    const SlidingJoint slider = lab.physics.add_sliding_joint(*lab.hook(), *block, {}, {3, -4});
    slider.set_limits(-20, 100);
    block->body().set_spin(5_rad);
    lab.ticks(90);
    EXPECT_TRUE(is_within(block->position(), {60, -80}, 0.5f));
    EXPECT_NEAR(block->rotation().degrees(), 0, 0.01);
    slider.set_motor(-60, 1e4f);
    lab.ticks(60);
    EXPECT_NEAR(slider.offset(), 40, 0.5);
}

TEST(Joints, ACarDrivesAtTheSpeedOfItsWheels) {
    Lab lab;
    lab.floor()->body().set_friction(1);
    const auto car = lab.body({0, 30}, {.shape = Shape::box({100, 20})});
    for (const float x : {-40.0f, 40.0f}) {
        const auto wheel = lab.body({x, 15}, {.shape = Shape::circle(15), .friction = 1});
        lab.physics.add_wheel_joint(*car, *wheel).set_motor(-10_rad, 1000);
    }
    lab.ticks(180);
    EXPECT_TRUE(is_within(car->velocity(), {150, 0}, 3));
    EXPECT_NEAR(car->position().y, 25, 5);
}

TEST(Joints, ADragJointPullsAndLettingGoThrows) {
    Lab lab;
    const auto crate = lab.crate({});
    const DragJoint drag = lab.physics.add_drag_joint(*crate, {0, 10});
    drag.set_target({200, 200});
    lab.ticks(120);
    EXPECT_TRUE(is_within(drag.anchor_b(), {200, 200}, 2));
    for (int tick = 0; tick < 30; ++tick) {
        drag.set_target(drag.target() + Vec2{10, 0});
        lab.ticks(1);
    }
    drag.remove();
    lab.ticks(1);
    EXPECT_NEAR(crate->velocity().x, 600, 60);
}

TEST(Joints, AnOverloadedJointBreaksOnceAndSaysSo) {
    Lab lab;
    const auto bob = lab.ball({0, -50});
    bob->body().set_mass(1);
    const PinJoint pin = lab.physics.add_pin_joint(*lab.hook(), *bob, {});
    int breaks = 0;
    pin.set_break_force(2000);
    pin.on_break([&] { breaks += pin ? 100 : 1; });
    lab.ticks(60);
    EXPECT_TRUE(pin);
    bob->body().set_mass(2);
    lab.ticks(30);
    EXPECT_EQ(breaks, 1);
    EXPECT_LT(bob->position().y, -100);
}

TEST(Joints, RemovingALinkInACallbackTakesItsTwoJoints) {
    Lab lab;
    lab.box({0, -100}, {2000, 10})->set_hitbox({.category = green});
    std::vector<Ref<Node>> links;
    std::vector<Joint> joints;
    for (int index = 0; index < 10; ++index) {
        links.push_back(lab.crate({index * 30, 0}));
        if (index > 0)
            joints.push_back(lab.physics.add_pin_joint(*links[index - 1], *links[index], {index * 30 - 15, 0}));
    }
    links[4]->on_contact(green, [&](Node&) {
        links[4]->remove();
        EXPECT_EQ(lab.physics.joint_count(), 7);
    });
    lab.ticks(60);
    EXPECT_EQ(lab.physics.body_count(), 9);
    lab.physics.add_pin_joint(*links[3], *links[5], {});  // in a slot that an old handle names
    for (std::size_t index = 0; index < joints.size(); ++index) {
        EXPECT_EQ(bool(joints[index]), index != 3 && index != 4) << index;
    }
    EXPECT_EQ(joints[0].node_b(), links[1]);
    EXPECT_THROW(joints[3].reaction_force(), Error);
    joints[3].remove();
    EXPECT_EQ(lab.physics.joint_count(), 8);
}

TEST(Joints, HandlesOutliveTheirApp) {
    auto lab = std::make_unique<Lab>();
    const Body body = lab->ball({})->body();
    const Physics physics = lab->physics;
    const Joint joint = physics.add_drag_joint(*lab->ball({}), {});
    lab.reset();
    EXPECT_FALSE(joint);
    joint.remove();
    EXPECT_THROW(body.mass(), Error);
    EXPECT_THROW(physics.gravity(), Error);
}

TEST(Joints, JoinedBodiesCollideOnlyWhenAsked) {
    Lab lab{{0, 0}};
    const auto a = lab.ball({});
    const auto b = lab.ball({5, 0});
    const Joint rope = lab.physics.add_rope_joint(*a, *b, {}, {5, 0}, 100);
    lab.ticks(60);
    EXPECT_EQ(distance(a->position(), b->position()), 5);
    rope.set_bodies_collide(true);
    lab.ticks(60);
    EXPECT_NEAR(distance(a->position(), b->position()), 20, 1);
}

TEST(Joints, AJointSurvivesChangesToItsBodies) {
    Lab lab;
    const auto hook = lab.hook();
    const auto bob = lab.ball({0, -50});
    const PinJoint pin = lab.physics.add_pin_joint(*hook, *bob, {});
    bob->body().set_linear_damping(5);
    lab.ticks(5);
    bob->set_scale(2);  // which takes the anchor along
    bob->set_collider_enabled(false);
    hook->run(act::move_by({100, 0}, 1s));
    bob->set_active(false);
    lab.ticks(5);
    bob->set_active(true);
    lab.ticks(300);
    EXPECT_TRUE(pin);
    EXPECT_TRUE(is_within(bob->position(), {100, -100}, 1));
}

TEST(Joints, SurviveAMoveToAMirroredParent) {
    Lab lab{{0, 0}};
    const auto left = lab.body({}, ideal(Shape::box({100, 10})));
    const auto right = lab.body({100, 0}, ideal(Shape::box({100, 10})));
    lab.physics.add_fixed_joint(*left, *right, {50, 0});
    const auto mirror = lab.scene->add();
    mirror->set_scale({-1, 1});
    lab.ticks(5);
    right->set_parent(*mirror);
    lab.ticks(60);
    EXPECT_TRUE(is_within(left->world_position(), {}, 0.01f));
    EXPECT_TRUE(is_within(right->world_position(), {100, 0}, 0.01f));
}

TEST(Joints, AreMirroredWithTheirBodies) {
    for (const Vec2 flip : {Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        Lab lab{{0, 0}};
        const auto machine = lab.scene->add();
        const auto base = lab.wall({}, {2, 2}, Mask::none(), machine);
        const BodyOptions part = ideal(Shape::box({40, 10}), red, Mask::none());
        const auto brace = lab.body({80, 30}, part, machine);
        brace->set_rotation(45_deg);
        lab.physics.add_fixed_joint(*base, *brace, {50, 0});
        const auto piston = lab.body({}, part, machine);
        const SlidingJoint slide = lab.physics.add_sliding_joint(*base, *piston, {}, {3, 4});
        slide.set_limits(0, 100);
        slide.set_motor(100, 1000);
        const auto door = lab.body({20, 0}, part, machine);
        const PinJoint hinge = lab.physics.add_pin_joint(*base, *door, {});
        hinge.set_limits(-10_deg, 90_deg);
        hinge.set_motor(60_deg, 1e5f);
        lab.ticks(30);

        machine->set_scale(flip);
        EXPECT_NEAR(hinge.angle().degrees(), 30, 1);
        EXPECT_NEAR(slide.offset(), 50, 1);
        lab.ticks(120);
        EXPECT_NEAR(brace->rotation().degrees(), 45, 0.1);
        EXPECT_TRUE(is_within(piston->position(), {60, 80}, 0.5f));
        EXPECT_NEAR(door->rotation().degrees(), 90, 2.5);
        EXPECT_NEAR(hinge.angle().degrees(), 90, 2.5);
    }
}

TEST(Joints, OneThatWaitsHasNoReaction) {
    Lab lab;
    const auto hook = lab.hook();
    const RopeJoint rope = lab.physics.add_rope_joint(*hook, *lab.crate({0, -100}), {}, {0, -100});
    lab.ticks(10);
    ASSERT_GT(rope.reaction_force().y, 50);
    hook->set_active(false);
    rope.set_break_force(1);
    lab.ticks(1);
    ASSERT_TRUE(rope);
    EXPECT_EQ(rope.reaction_force(), Vec2{});
}

TEST(HudJoints, AreRefusedAcrossSpacesAndWaitWhileOneBodyIsAway) {
    Lab lab;
    const auto hook = lab.hook({100, 100});
    const auto crate = lab.crate({100, 50});
    const auto on_screen = lab.body({300, 300}, {.shape = Shape::circle(5)}, lab.scene->hud());
    EXPECT_THROW(lab.physics.add_pin_joint(*hook, *on_screen, {}), Error);
    EXPECT_EQ(lab.physics.joint_count(), 0);

    const Joint pin = lab.physics.add_pin_joint(*hook, *crate, {100, 100});
    lab.ticks(1);
    crate->set_parent(lab.scene->hud());
    lab.ticks(10);
    EXPECT_GT(gap_of(pin), 15);
    hook->set_parent(lab.scene->hud());
    lab.ticks(10);
    EXPECT_LT(gap_of(pin), 1);
}

TEST(Joints, SlowMotionAddsNothingToAReaction) {
    // Of a swing, and of a rope that snaps taut.
    const auto peak = [](bool is_rope, float time_scale, float speed) {
        Lab lab;
        const auto lamp = lab.ball(is_rope ? Vec2{0, -10} : Vec2{50, -50});
        const Joint joint = is_rope ? Joint{lab.physics.add_rope_joint(*lab.hook(), *lamp, {}, {0, -10}, 150)}
                                    : Joint{lab.physics.add_pin_joint(*lab.hook(), *lamp, {})};
        lab.ticks(20);
        lab.app.director().set_time_scale(time_scale);
        lamp->set_speed(speed);
        lab.ball({1000, 0});
        return greatest_in(lab, 300, [&] { return length(joint.reaction_force()) / lamp->body().mass(); });
    };
    for (const bool is_rope : {false, true}) {
        // At full speed the rope's blow may fall into two ticks, so this is all of it in one.
        const float usual = is_rope ? std::sqrt(2 * 1470.0f * 140) * 60 : peak(is_rope, 1, 1);
        EXPECT_NEAR(peak(is_rope, 0.25f, 1) / usual, 1, 0.1) << is_rope;
        EXPECT_NEAR(peak(is_rope, 0.1f, 1) / usual, 1, 0.1) << is_rope;
        EXPECT_NEAR(peak(is_rope, 1, 0.1f) / usual, 1, 0.1) << is_rope;
    }
}

}  // namespace puck::testing
