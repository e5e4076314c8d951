// What is joined to a body that the game puts elsewhere.

#include "physics/lab.hpp"

namespace puck::testing {
namespace {

struct Car {
    explicit Car(const Lab& lab, bool is_sprung = true)
        : chassis{lab.body({}, ideal(Shape::box({100, 20})))}, front{lab.ball({40, -15}, 20)},
          back{lab.ball({-40, -15}, 20)} {
        for (const Ref<Node>& wheel : {front, back}) {
            if (is_sprung) lab.physics.add_wheel_joint(*chassis, *wheel);
            if (!is_sprung) lab.physics.add_pin_joint(*chassis, *wheel, wheel->position());
        }
    }

    void expect_at(Vec2 place, Angle rotation = {}) const {
        EXPECT_TRUE(is_within(chassis->world_position(), place, 0.1f));
        EXPECT_NEAR(chassis->rotation().degrees(), rotation.degrees(), 0.1);
        EXPECT_TRUE(is_within(front->world_position(), chassis->to_world({40, -15}), 0.1f));
        EXPECT_TRUE(is_within(back->world_position(), chassis->to_world({-40, -15}), 0.1f));
    }

    Ref<Node> chassis;
    Ref<Node> front;
    Ref<Node> back;
};

TEST(Followers, ACarGoesWhereItsChassisIsPut) {
    for (int variant = 0; variant < 8; ++variant) {
        for (const Vec2 place : {Vec2{0, 60}, Vec2{900, 300}}) {
            SCOPED_TRACE(variant);
            Lab lab{{0, 0}};
            const Car car{lab, (variant & 1) != 0};
            lab.ticks((variant & 2) != 0 ? 60 : 0);
            if ((variant & 4) != 0) car.chassis->teleport(place);
            if ((variant & 4) == 0) car.chassis->set_position(place);
            lab.ticks(1);
            car.expect_at(place);
            lab.ticks(30);
            car.expect_at(place);
        }
    }
}

TEST(Followers, ACarTurnsWithItsChassisAndNotWithAWheel) {
    Lab lab{{0, 0}};
    const Car car{lab};
    const auto mast = lab.ball({0, 40});
    lab.physics.add_fixed_joint(*car.chassis, *mast, {0, 10});
    const auto flap = lab.ball({70, 20});
    const PinJoint hinge = lab.physics.add_pin_joint(*car.chassis, *flap, {50, 10});
    hinge.set_limits(-20_deg, 20_deg);
    lab.ticks(5);
    car.front->set_rotation(90_deg);
    lab.ticks(20);
    car.expect_at({});

    car.back->set_rotation(90_deg);
    car.chassis->set_rotation(170_deg);
    car.chassis->teleport({0, 50});
    lab.ticks(1);
    car.expect_at({0, 50}, 170_deg);
    EXPECT_TRUE(is_within(mast->position(), car.chassis->to_world({0, 40}), 0.1f));
    EXPECT_NEAR(hinge.angle().degrees(), -20, 0.5);
}

TEST(Followers, PartsThatArePlacedOneByOneMoveOnce) {
    Lab lab{{0, 0}};
    const Car car{lab};
    lab.ticks(5);
    for (const Ref<Node>& part : {car.front, car.chassis, car.back}) {
        part->teleport(part->position() + Vec2{500, 0});
        part->body().apply_impulse({});
    }
    lab.ticks(1);
    car.expect_at({500, 0});
}

TEST(Followers, AParentFollowsItsChild) {
    Lab lab{{0, 0}};
    const Car car{lab};
    car.front->set_parent(*car.chassis);
    lab.ticks(5);
    car.front->teleport(car.front->position() + Vec2{500, 0});
    lab.ticks(1);
    car.expect_at({500, 0});
}

TEST(Followers, HitNothingOnTheWayOfATeleport) {
    Lab lab{{0, 0}};
    const Car car{lab};
    car.front->collider().set_precise(true);
    const auto coin = lab.scene->add();
    coin->set_position({250, -15});
    coin->set_hitbox({.shape = Shape::circle(10), .category = red});
    const ContactLog log{*lab.scene, red, Category{0}};
    lab.ticks(5);
    car.chassis->teleport({500, 0});
    lab.ticks(2);
    car.expect_at({500, 0});
    EXPECT_TRUE(log.begins.empty());
}

TEST(Followers, WhatIsHeldOrWasJoinedLaterStays) {
    Lab lab{{0, 0}};
    const Car car{lab};
    const auto door = lab.ball({0, 100});
    lab.physics.add_fixed_joint(*lab.hook({0, 100}), *door, {0, 100});
    lab.physics.add_spring_joint(*car.chassis, *door, {}, {0, 100}, {.frequency = 0.01f});
    const auto crate = lab.ball({500, 100});
    lab.ticks(5);
    car.chassis->teleport({500, 0});
    lab.physics.add_pin_joint(*car.chassis, *crate, {500, 100});
    lab.ticks(1);
    car.expect_at({500, 0});
    EXPECT_TRUE(is_within(door->position(), {0, 100}, 0.1f));
    EXPECT_TRUE(is_within(crate->position(), {500, 100}, 0.1f));
}

TEST(Followers, RopesSpringsAndSlidersFirstGiveTheirPlay) {
    for (int kind = 0; kind < 3; ++kind) {
        Lab lab{{0, 0}};
        const auto other = lab.ball({});
        const auto placed = lab.ball({100, 0});
        if (kind == 0) lab.physics.add_rope_joint(*other, *placed, {}, {100, 0}, 200);
        if (kind == 1) lab.physics.add_spring_joint(*other, *placed, {}, {100, 0}, {.frequency = 0.1f});
        if (kind == 2) lab.physics.add_sliding_joint(*other, *placed, {}, {1, 0});
        placed->teleport({150, 0});
        lab.ticks(1);
        EXPECT_TRUE(is_within(other->position(), {}, 0.1f)) << kind;
        placed->teleport({1150, 0});
        lab.ticks(1);
        EXPECT_TRUE(is_within(other->position(), {1000, 0}, 0.1f)) << kind;
    }
}

TEST(Followers, DoNotHoldBackWhatAnActionMoves) {
    Lab lab{{0, 0}};
    const auto head = lab.ball({});
    const auto wheel = lab.ball({0, -40});
    lab.physics.add_pin_joint(*head, *wheel, {0, -40});
    Ref<Node> last = head;
    for (const float y : {40.0f, 80.0f, 120.0f}) {
        const auto link = lab.ball({0, y});
        lab.physics.add_pin_joint(*last, *link, {0, y - 20});
        last = link;
    }
    head->run(act::move_by({600, 0}, 2s));
    lab.ticks(125);
    EXPECT_TRUE(is_within(head->position(), {600, 0}, 1));
    EXPECT_TRUE(is_within(wheel->position(), {600, -40}, 1));
    EXPECT_TRUE(is_within(last->position(), {500, 20}, 5));
}

TEST(Followers, TrailBehindABodyThatIsMovedTickAfterTick) {
    Lab lab{{0, 0}};
    const auto head = lab.ball({});
    const auto tail = lab.ball({0, 50});
    lab.physics.add_rope_joint(*head, *tail, {}, {0, 50});
    for (int tick = 1; tick <= 100; ++tick) {
        head->set_position({tick * 3, 0});
        lab.ticks(1);
    }
    EXPECT_TRUE(is_within(tail->position() - head->position(), {-50, 0}, 10));
}

}  // namespace
}  // namespace puck::testing
