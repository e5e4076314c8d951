// Swings, bounces and spins keep what they should, also over days.

#include "physics/lab.hpp"

#include <cmath>

namespace puck::testing {
namespace {

BodyOptions elastic(const Shape& shape) {
    BodyOptions options = ideal(shape);
    options.restitution = 1;
    return options;
}

/// Above y = 0. A velocity is the mean over the last tick, so it goes with the place half a tick ago.
float energy_of(const std::vector<Ref<Node>>& nodes) {
    float sum = 0;
    for (const Ref<Node>& node : nodes) {
        const Body body = node->body();
        const Vec2 velocity = node->velocity();
        const float spin = body.spin().radians();
        sum += body.mass() * (length_squared(velocity) / 2 - dot(Lab::earth, node->position() - velocity / 120)) +
               body.inertia() * spin * spin / 2;
    }
    return sum;
}

enum class Hanger { pin, rod, rope };

/// Five balls that hang in a row from the origin, of which the first few have been lifted.
std::vector<Ref<Node>> make_cradle(const Lab& lab, Hanger hanger, float gap, int lifted) {
    std::vector<Ref<Node>> balls;
    for (int index = 0; index < 5; ++index) {
        const Vec2 top{index * (30 + gap), 200};
        const Vec2 place = top + rotated(Vec2{0, -200}, index < lifted ? -45_deg : 0_deg);
        Node& ball = *balls.emplace_back(lab.body(place, elastic(Shape::circle(15))));
        if (hanger == Hanger::pin) lab.physics.add_pin_joint(*lab.hook(top), ball, top);
        if (hanger == Hanger::rod) lab.physics.add_spring_joint(*lab.hook(top), ball, top, place);
        if (hanger == Hanger::rope) lab.physics.add_rope_joint(*lab.hook(top), ball, top, place);
    }
    return balls;
}

}  // namespace

TEST(Cradle, KeepsItsEnergyAndPassesItToTheLastBall) {
    for (const Hanger hanger : {Hanger::pin, Hanger::rod, Hanger::rope}) {
        for (const float gap : {0.0f, 0.5f}) {
            SCOPED_TRACE(static_cast<float>(hanger) + gap);
            Lab lab;
            const std::vector<Ref<Node>> balls = make_cradle(lab, hanger, gap, 1);
            const float start = energy_of(balls);
            const float height = balls[0]->position().y;
            EXPECT_LT(greatest_in(lab, 3000, [&] { return energy_of(balls) / start; }), 1.005);
            EXPECT_GT(energy_of(balls) / start, 0.99);
            EXPECT_GT(greatest_in(lab, 150, [&] { return balls[4]->position().y / height; }), 0.95);
        }
    }
}

TEST(Cradle, SendsOffAsManyBallsAsCameAndReportsEachClick) {
    Lab lab;
    const std::vector<Ref<Node>> balls = make_cradle(lab, Hanger::rope, 0, 2);
    std::vector<Contact> clicks;
    balls[2]->collider().set_category(red);
    balls[1]->on_contact(red, [&](Node&, const Contact& contact) { clicks.push_back(contact); });
    const float height = balls[0]->position().y;
    lab.ticks(72);
    for (int index = 0; index < 3; ++index) {
        EXPECT_TRUE(is_within(balls[index]->position(), {index * 30, 0}, 0.5f)) << index;
    }
    EXPECT_NEAR(balls[3]->position().y, height, 1);
    EXPECT_NEAR(balls[4]->position().y, height, 1);
    ASSERT_EQ(clicks.size(), 1u);
    EXPECT_NEAR(clicks[0].impulse / balls[0]->body().mass(), 2 * std::sqrt(2 * 1470 * height), 10);
}

TEST(Cradle, ComesToRestWithDampingAlsoWhenItsBallsLeanOnEachOther) {
    for (const float restitution : {0.95f, 1.0f}) {
        for (const float gap : {0.0f, -3.0f}) {
            Lab lab;
            const std::vector<Ref<Node>> balls = make_cradle(lab, Hanger::pin, gap, 1);
            for (const Ref<Node>& ball : balls) {
                ball->body().set_restitution(restitution);
                ball->body().set_linear_damping(1);
            }
            lab.ticks(1500);
            EXPECT_TRUE(balls[0]->body().is_resting() && balls[4]->body().is_resting()) << restitution << " " << gap;
        }
    }
}

TEST(Energy, AnElasticPendulumKeepsItsOwnAgainstAWall) {
    Lab lab;
    const auto bob = lab.body({-160, 80}, elastic(Shape::circle(15)));
    lab.physics.add_pin_joint(*lab.hook({0, 200}), *bob, {0, 200});
    lab.wall({-5, 0}, {40, 200});
    const float start = energy_of({bob});
    lab.ticks(3000);
    EXPECT_NEAR(energy_of({bob}) / start, 1, 0.01);
}

TEST(Energy, ASpinningElasticBoxKeepsItsOwnAmongTiles) {
    for (const Vec2 size : {Vec2{14, 14}, Vec2{30, 12}}) {
        Lab lab;
        const auto map = lab.scene->add<TileMap>(TileGrid{.columns = 20, .rows = 30, .cell_size = {16, 16}});
        const MapTile tile = map->add_tile({});
        const auto layer = map->add<TileLayer>();
        layer->fill({0, 0}, {0, 29}, tile);
        layer->fill({19, 0}, {19, 29}, tile);
        layer->fill({0, 29}, {19, 29}, tile);
        layer->fill({12, 24}, {13, 25}, tile);
        map->set_collision({TileRule{}});
        const auto box = lab.body({75, 250}, elastic(Shape::box(size)));
        box->set_velocity({110, 0});
        box->body().set_spin(400_deg);
        const float start = energy_of({box});
        // In a tick of several substeps, energy_of() is off by up to this.
        const auto drift = [&] { return std::abs(energy_of({box}) / start - 1); };
        EXPECT_LT(greatest_in(lab, 6000, drift), 0.025) << size.x;
    }
}

TEST(Energy, AnElasticBallThatLandsSoftlyIsOwedNothingAtTheNextWall) {
    Lab lab;
    lab.floor();
    lab.wall({200, 50}, {20, 100});
    const auto ball = lab.body({0, 11}, elastic(Shape::circle(10)));
    ball->set_velocity({100, 0});
    lab.ticks(180);
    EXPECT_TRUE(is_within(ball->velocity(), {-100, 0}, 0.5f));
}

TEST(Energy, AnUndampedPendulumKeepsItsHeight) {
    for (int kind = 0; kind < 3; ++kind) {
        for (const float reach : {30.0f, 200.0f}) {
            Lab lab;
            const auto bob = lab.ball({reach, 0}, 5);
            if (kind == 0) lab.physics.add_pin_joint(*lab.hook(), *bob, {});
            if (kind == 1) lab.physics.add_spring_joint(*lab.hook(), *bob, {}, bob->position());
            if (kind == 2) lab.physics.add_rope_joint(*lab.hook(), *bob, {}, bob->position());
            lab.ticks(900);
            EXPECT_NEAR(greatest_in(lab, 120, [&] { return bob->position().y / reach; }), 0, 0.05)
                << kind << " " << reach;
        }
    }
}

TEST(Energy, ADoublePendulumSwingsOn) {
    Lab lab;
    const auto upper = lab.body({100, 0}, ideal(Shape::circle(8), red, Mask::none()));
    const auto lower = lab.body({200, 0}, ideal(Shape::circle(8), red, Mask::none()));
    lab.physics.add_spring_joint(*lab.hook(), *upper, {}, {100, 0});
    lab.physics.add_spring_joint(*upper, *lower, {100, 0}, {200, 0});
    lab.ticks(1800);
    const auto reach_of = [](const Node& bob) {
        return bob.position().y - length_squared(bob.velocity()) / (2 * Lab::earth.y);
    };
    EXPECT_NEAR(reach_of(*upper) + reach_of(*lower), 0, 20);
}

TEST(Energy, BolasKeepTheirSpinAndTheirCourse) {
    Lab lab{{0, 0}};
    const auto left = lab.ball({-30, 0});
    const auto right = lab.ball({30, 0});
    lab.physics.add_rope_joint(*left, *right, {-30, 0}, {30, 0});
    left->set_velocity({50, -300});
    right->set_velocity({50, 300});
    lab.ticks(300);
    EXPECT_NEAR(distance(left->velocity(), right->velocity()), 600, 10);
    EXPECT_TRUE(is_within(left->velocity() + right->velocity(), {100, 0}, 0.1f));
}

TEST(Energy, ASpringIsDampedOnlyAsMuchAsAsked) {
    for (const auto& [frequency, damping] : {std::pair{1.0f, 0.0f}, {6.3f, 0.0f}, {2.0f, 0.02f}}) {
        Lab lab{{0, 0}};
        const auto bob = lab.ball({150, 0});
        lab.physics.add_spring_joint(*lab.hook(), *bob, {}, {150, 0}, {frequency, damping, 100});
        lab.ticks(179);
        const float expected = 50 * std::exp(-damping * 6.283f * frequency * 3);
        EXPECT_NEAR(greatest_in(lab, 60, [&] { return bob->position().x - 100; }), expected, 2) << frequency;
    }
}

TEST(Energy, ElasticBallsKeepTheirsAmongCorners) {
    for (const int count : {1, 8}) {
        Lab lab{{0, 0}};
        std::vector<Vec2> corners;
        corners.reserve(12);
        for (int index = 0; index < 12; ++index) {
            corners.push_back(unit_vector(30_deg * index) * 100);
        }
        lab.scene->set_body({.shape = Shape::loop(corners), .friction = 0, .restitution = 1});
        std::vector<Ref<Node>> balls;
        for (int index = 0; index < count; ++index) {
            balls.push_back(lab.ball({index * 20 - 70, 10}, 8));
            balls.back()->body().set_restitution(1);
            balls.back()->set_velocity(unit_vector(53_deg * (index + 1)) * 500);
        }
        lab.ticks(4000 / count);
        float squares = 0;
        for (const Ref<Node>& ball : balls) {
            squares += length_squared(ball->velocity());
        }
        EXPECT_NEAR(std::sqrt(squares / static_cast<float>(count)), 500, 5) << count;
    }
}

TEST(Energy, AnElasticBodyKeepsItsOwnInNarrowGapsAndInAFastSpin) {
    for (const Shape& shape : {Shape::circle(8), Shape::circle(7.5), Shape::box({14, 14})}) {
        Lab lab{{0, 0}};
        lab.scene->set_body({.shape = Shape::loop(Rect{{-88, -60}, {88, 60}}), .friction = 0, .restitution = 1});
        for (int x = -64; x <= 64; x += 32) {
            lab.wall({x, 30}, {16, 16});
        }
        const auto body = lab.body({}, ideal(shape));
        body->body().set_restitution(1);
        body->set_velocity({1200, 1600});
        const float gyration = body->body().inertia() / body->body().mass();
        const auto drift = [&] {
            const float spin = body->body().spin().radians();
            return std::abs(std::sqrt(length_squared(body->velocity()) + gyration * spin * spin) - 2000);
        };
        EXPECT_LT(greatest_in(lab, 2000, drift), 20) << shape.bounds().width();
    }
}

TEST(Energy, AnElasticBallBouncesBackToItsHeight) {
    Lab lab;
    lab.floor();
    const auto ball = lab.body({0, 110}, {.shape = Shape::circle(10), .restitution = 1, .linear_damping = 0});
    lab.ticks(1200);
    EXPECT_NEAR(greatest_in(lab, 60, [&] { return ball->position().y; }), 110, 1);
}

TEST(LongRuns, AWheelTurnsAsEvenlyAfterDays) {
    for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
        Lab lab{{0, 0}};
        const auto wheel = lab.ball({});
        wheel->body().set_type(type);
        wheel->set_rotation(Angle::from_degrees(360.0 * 3600 * 72));
        wheel->body().set_spin(1.2_deg);
        lab.ticks(60);
        for (int tick = 0; tick < 10; ++tick) {
            const Angle before = wheel->rotation();
            lab.ticks(1);
            EXPECT_NEAR((wheel->rotation() - before).degrees(), 0.02, 1e-4);
        }
    }
}

TEST(LongRuns, JointsCountThousandsOfTurnsAndStayTrue) {
    Lab lab{{0, 0}};
    const auto wheel = lab.ball({}, 30);
    const auto hub = lab.ball({}, 10);
    hub->set_rotation(100_deg);
    const PinJoint axle = lab.physics.add_pin_joint(*lab.hook(), *wheel, {});
    lab.physics.add_fixed_joint(*wheel, *hub, {});
    lab.physics.set_speed(10);
    axle.set_motor(360_deg * 20, 1e9f);
    lab.ticks(2);
    const Angle start = axle.angle();
    lab.ticks(300);
    EXPECT_NEAR((axle.angle() - start).degrees() / 360, 1000, 0.01);
    EXPECT_NEAR((wheel->rotation() - axle.angle()).degrees(), 0, 1);
    EXPECT_NEAR(wrapped(hub->rotation() - wheel->rotation()).degrees(), 100, 0.1);

    lab.physics.set_speed(1);
    axle.set_motor(1_deg, 1e9f);
    const Angle before = wheel->rotation();
    lab.ticks(60);
    EXPECT_NEAR(wrapped(wheel->rotation() - before).degrees(), 1, 0.02);
}

}  // namespace puck::testing
