// Who pushes whom, and what is reported.

#include "physics/lab.hpp"

namespace puck::testing {

TEST(BodyMasks, EachSideDecidesWhetherItIsDeflected) {
    // Whether or not the solver moves the other for some further reason.
    for (const Mask others_mask : {Mask::none(), Mask{blue}}) {
        Lab lab{{0, 0}};
        const ContactLog log{*lab.scene, red, green};
        const auto ball = lab.body({}, ideal(Shape::circle(10), red, green));
        const auto other = lab.body({100, 0}, ideal(Shape::circle(10), green, others_mask));
        ball->body().set_restitution(1);
        ball->set_velocity({300, 0});
        other->set_velocity({-50, 0});
        lab.ticks(60);
        EXPECT_TRUE(is_within(ball->velocity(), {-400, 0}, 0.1f));
        EXPECT_EQ(other->velocity(), Vec2(-50, 0));
        ASSERT_EQ(log.begins.size(), 1u);
        EXPECT_NEAR(log.begins[0].impulse, 700 * ball->body().mass(), 0.01);
        EXPECT_EQ(log.ends, 1u);
    }
}

TEST(BodyMasks, AOneSidedStackStandsAndWeighsNothingOnWhatIgnoresIt) {
    Lab lab;
    lab.floor(green);
    const auto bottom = lab.crate({0, 15}, red, green);
    const auto middle = lab.crate({0, 50}, blue, red | green);
    const auto top = lab.crate({0, 90}, Category{3});
    top->body().set_mass(1000);
    lab.ticks(180);
    EXPECT_TRUE(is_within(bottom->position(), {0, 15}, 0.5f));
    EXPECT_TRUE(is_within(middle->position(), {0, 45}, 1));
    EXPECT_TRUE(is_within(top->position(), {0, 75}, 1.5f));
    ASSERT_TRUE(top->body().is_resting());

    bottom->set_velocity({0, 600});
    lab.ticks(15);
    EXPECT_GT(top->position().y, bottom->position().y + 50);
    bottom->remove();
    middle->remove();
    lab.ticks(180);
    EXPECT_NEAR(top->position().y, 15, 0.5);
}

TEST(BodyMasks, MasksAndSwitchesChangeFromAHandler) {
    Lab lab;
    lab.floor(green);
    const auto dropped = lab.crate({0, 50}, red);
    const auto switched = lab.crate({100, 50}, blue);
    const auto frozen = lab.crate({200, 50}, Category{3});
    dropped->on_contact(green, [&](Node&) { dropped->body().set_collides_with(~green); });
    switched->on_contact(green, [&](Node&) { switched->set_collider_enabled(false); });
    frozen->on_contact(green, [&](Node&) { frozen->body().set_type(BodyType::fixed); });
    lab.ticks(60);
    EXPECT_LT(dropped->position().y, -100);
    EXPECT_LT(switched->position().y, -100);
    EXPECT_NEAR(frozen->position().y, 15, 3);
    EXPECT_EQ(frozen->velocity(), Vec2{});
}

TEST(BodyContacts, AConcaveHeroLosesOneLifeToEachCrossing) {
    Lab lab{{0, 0}};
    const ContactLog log{*lab.scene, red, blue};
    const Shape parts = Shape::compound({Shape::circle(8, {-12, 0}), Shape::box({20, 20}), Shape::circle(8, {12, 0})});
    const auto hero = lab.body({-100, 0}, ideal(parts, red, Mask::none()));
    lab.body({}, ideal(Shape::box({10, 10}), blue, Mask::none()));
    for (const std::size_t crossing : {1u, 2u}) {
        hero->set_velocity({crossing == 1 ? 200 : -200, 0});
        lab.ticks(60);
        EXPECT_EQ(log.begins.size(), crossing);
        EXPECT_EQ(log.ends, crossing);
    }
}

TEST(BodyContacts, ALandingOnSeveralPiecesIsOneContactThatLastsThroughRestAndRebuilding) {
    for (const Shape& ground : {Shape::box({400, 20}, {0, -10}), Shape::segment({-200, 0}, {200, 0})}) {
        Lab lab;
        const ContactLog log{*lab.scene, red, green};
        lab.body({}, {.shape = ground, .type = BodyType::fixed, .category = green, .restitution = 0});
        const Shape feet = Shape::compound({Shape::box({10, 10}, {-20, 0}), Shape::box({10, 10}, {20, 0})});
        const auto table = lab.body({0, 80}, ideal(feet, red));
        lab.ticks(300);
        ASSERT_TRUE(table->body().is_resting());
        table->set_scale({1.5f, 1});
        lab.ticks(60);
        ASSERT_EQ(log.begins.size(), 1u);
        EXPECT_EQ(log.ends, 0u);
        EXPECT_TRUE(is_within(log.begins[0].point, {}, 1));
        EXPECT_TRUE(is_within(log.begins[0].normal, {0, -1}, 1e-3f));
        EXPECT_NEAR(log.begins[0].impulse / (200 / 22500.0), std::sqrt(2 * 1470 * 75), 25);

        table->set_velocity({0, 500});
        lab.ticks(5);
        EXPECT_EQ(log.ends, 1u);
    }
}

TEST(BodyContacts, EachBounceBeginsAndEndsOnce) {
    Lab lab;
    const ContactLog log{*lab.scene, red, green};
    lab.floor(green);
    const auto ball = lab.body({0, 300}, {.shape = Shape::circle(10), .category = red, .restitution = 0.7f});
    // The ball has left the floor when it is more than a point above it.
    std::size_t bounces = 0;
    bool has_left = true;
    for (int tick = 0; tick < 400; ++tick) {
        const bool was_falling = ball->velocity().y < 0;
        lab.ticks(1);
        if (was_falling && ball->velocity().y >= 0 && std::exchange(has_left, false)) ++bounces;
        has_left |= ball->position().y > 11;
    }
    EXPECT_TRUE(ball->body().is_resting());
    EXPECT_GT(bounces, 5u);
    EXPECT_EQ(log.begins.size(), bounces);
    EXPECT_EQ(log.ends, bounces - 1);
}

TEST(BodyContacts, AStayGivesTheWeightAndALateHandlerHearsOfWhatRests) {
    Lab lab;
    lab.body({}, {.shape = Shape::segment({-200, 0}, {200, 0}), .category = green});
    const auto crate = lab.crate({0, 16}, red);
    lab.ticks(120);
    const ContactLog log{*lab.scene, red, green};
    float impulse = 0;
    crate->on_contact_stay(green, [&](Node&, const Contact& contact) { impulse = contact.impulse; });
    lab.ticks(5);
    EXPECT_EQ(log.begins.size(), 1u);
    EXPECT_NEAR(impulse, crate->body().mass() * 1470 / 60, 0.01);
}

TEST(BodyContacts, ARemovedBulletHitsNothingMoreAndStaysReadable) {
    Lab lab{{0, 0}};
    const auto bullet = lab.body({}, ideal(Shape::circle(10), red));
    const auto first = lab.crate({100, 16}, blue);
    const auto second = lab.crate({100, -16}, blue);
    bullet->set_velocity({300, 0});
    int score = 0;
    lab.scene->on_contact(red, blue, [&](Node& shot, Node& enemy) {
        shot.remove();
        enemy.remove();
        EXPECT_FLOAT_EQ(enemy.body().mass(), 0.04f);
        EXPECT_GT(enemy.velocity().x, 0);
        ++score;
    });
    lab.ticks(60);
    EXPECT_EQ(score, 1);
    EXPECT_FALSE(first);
    EXPECT_TRUE(second);
    EXPECT_EQ(lab.physics.body_count(), 1);
}

TEST(BodyContacts, OneSidesWishIsEnough) {
    struct Listening : Scene {
        void on_any_contact(Node&, Node&, const Contact&) override { ++begins; }
        int begins = 0;
    };
    for (const int asker : {0, 1}) {
        App app{{.headless = true}};
        const auto scene = app.start<Listening>();
        for (const int index : {0, 1}) {
            const auto node = scene->add();
            node->set_position({index * 100, 0});
            node->set_velocity({100 - index * 200, 0});
            const bool asks = index == asker;
            node->set_body(
                {.shape = Shape::circle(10), .category = asks ? red : blue, .contacts_with = asks ? blue : Mask{}});
        }
        app.advance(1s);
        EXPECT_EQ(scene->begins, 1);
    }
}

TEST(BodyContacts, EveryPairingOfHitboxAndBodyReports) {
    const auto give = [](Node& node, int kind, Mask category) {
        const Shape shape = Shape::box({20, 20});
        if (kind == 3) return node.set_hitbox({.shape = shape, .category = category});
        node.set_body({.shape = shape, .type = static_cast<BodyType>(kind), .category = category, .collides_with = {}});
    };
    for (int pairing = 0; pairing < 16; ++pairing) {
        Lab lab{{0, 0}};
        const ContactLog log{*lab.scene, red, blue};
        const auto mover = lab.box({});
        give(*mover, pairing % 4, red);
        give(*lab.box({100, 0}), pairing / 4, blue);
        mover->run(act::move_to({200, 0}, 1s));
        lab.ticks(23);
        EXPECT_EQ(log.begins.size(), 0u) << pairing;
        lab.ticks(12);
        EXPECT_EQ(log.begins.size(), 1u) << pairing;
        EXPECT_EQ(log.ends, 0u) << pairing;
        lab.ticks(2);
        EXPECT_EQ(log.ends, 1u) << pairing;
    }
}

TEST(BodyContacts, APreciseSensorFindsAThinTargetHoweverItMoves) {
    for (const bool by_action : {false, true}) {
        Lab lab{{0, 0}};
        const ContactLog log{*lab.scene, red, blue};
        const auto target = lab.body({250, 0}, ideal(Shape::box({4, 40}), blue, ~red));
        const auto bullet = lab.body({}, ideal(Shape::circle(2), red, Mask::none()));
        bullet->collider().set_precise(true);
        if (by_action) bullet->run(act::move_by({6000, 0}, 1s));
        if (!by_action) bullet->set_velocity({6000, 0});
        lab.ticks(10);
        EXPECT_EQ(log.begins.size(), 1u);
        EXPECT_EQ(target->position(), Vec2(250, 0));
        EXPECT_NEAR(bullet->position().x, 1000, 0.1);
    }
}

TEST(BodyContacts, APreciseBodyHitsAThinDynamicOne) {
    Lab lab{{0, 0}};
    const ContactLog log{*lab.scene, red, blue};
    const auto target = lab.body({250, 0}, ideal(Shape::box({4, 40}), blue));
    const auto bullet = lab.body({}, {.shape = Shape::circle(2), .category = red, .precise = true});
    bullet->set_velocity({6000, 0});
    lab.ticks(4);
    ASSERT_EQ(log.begins.size(), 1u);
    EXPECT_GT(log.begins[0].impulse, 0);
    EXPECT_LT(bullet->position().x, target->position().x);
}

TEST(BodyMasks, AFastOneSidedBodyLeavesNothingBehind) {
    Lab lab{{0, 0}};
    lab.body({}, ideal(Shape::circle(10), red, green))->set_velocity({8000, 0});
    const auto ball = lab.ball({0, 300});
    ball->set_velocity({0, -300});
    lab.ticks(120);
    EXPECT_NEAR(ball->position().y, -300, 0.1);
}

TEST(BodyContacts, FastBodiesThatMeetHeadOnDoNotPass) {
    for (int offset = 0; offset < 400; offset += 20) {
        Lab lab{{0, 0}};
        const BodyOptions options{.shape = Shape::circle(10), .precise = true};
        const auto left = lab.body({}, options);
        const auto right = lab.body({2000 + offset, 0}, options);
        left->set_velocity({20'000, 0});
        right->set_velocity({-20'000, 0});
        lab.ticks(10);
        EXPECT_LT(left->position().x, right->position().x) << offset;
    }
}

TEST(BodyContacts, ABouncyBallComesToRestUnderGravityOrInAField) {
    for (const bool in_field : {false, true}) {
        Lab lab{in_field ? Vec2{} : Lab::earth};
        if (in_field) lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity, .strength = 1470});
        lab.floor();
        std::vector<Ref<Node>> balls;
        for (int index = 0; index < 10; ++index) {
            const float restitution = index % 2 == 0 ? 0.8f : 0.9f;
            balls.push_back(
                lab.body({index * 50, 100 + index * 23}, {.shape = Shape::circle(10), .restitution = restitution}));
        }
        lab.ticks(900);
        for (const Ref<Node>& ball : balls) {
            EXPECT_TRUE(ball->body().is_resting()) << in_field << " " << ball->position().x;
        }
    }
}

TEST(BodyContacts, ABodyTouchesTheLineThatItRestsOn) {
    Lab lab;
    const auto line = lab.body({}, {.shape = Shape::segment({-100, 0}, {100, 0}), .category = green});
    const auto crate = lab.crate({0, 50}, red);
    lab.ticks(120);
    EXPECT_EQ(lab.scene->query(green).touching(*crate), std::vector{line});
    EXPECT_EQ(lab.scene->query(red).touching(*line), std::vector{crate});
    crate->set_position({0, 16.5f});
    EXPECT_TRUE(lab.scene->query(green).touching(*crate).empty());
}

TEST(BodyContacts, BodiesInFreeFallBounceAsWithoutGravity) {
    Lab lab;
    const auto lower = lab.ball({});
    const auto upper = lab.ball({0, 30});
    upper->body().set_restitution(0.9f);
    upper->set_velocity({0, -60});
    lab.ticks(30);
    EXPECT_NEAR(upper->velocity().y - lower->velocity().y, 54, 0.1);
}

TEST(BodyMasks, ARiderDoesNotSinkIntoABodyThatIgnoresItAndStopsSuddenly) {
    Lab lab;
    lab.floor(green);
    const auto carrier = lab.crate({0, 215}, red, green);
    const auto rider = lab.crate({0, 245}, blue);
    EXPECT_LT(greatest_in(lab, 60, [&] { return 30 - (rider->position().y - carrier->position().y); }), 2.5);
}

TEST(BodyMasks, ACrowdAtOnePointThatIgnoresItselfStandsOnTheFloor) {
    Lab lab;
    lab.floor(green);
    std::vector<Ref<Node>> crates(500);
    std::ranges::generate(crates, [&] { return lab.crate({0, 20}, red, green); });
    lab.ticks(20);
    for (const Ref<Node>& crate : crates) {
        EXPECT_TRUE(is_within(crate->position(), {0, 15}, 0.5f));
    }
}

TEST(BodyContacts, ALateHandlerHearsOfWhatRestsAlsoWhenOthersHaveSoughtItsCategories) {
    Lab lab;
    lab.body({}, {.shape = Shape::segment({-200, 0}, {200, 0}), .category = green});
    const auto crate = lab.crate({0, 16}, red);
    const ContactLog other{*lab.scene, red | green, blue};
    lab.ticks(120);
    ASSERT_TRUE(crate->body().is_resting());
    const ContactLog log{*lab.scene, red, green};
    lab.ticks(5);
    EXPECT_EQ(log.begins.size(), 1u);
    EXPECT_EQ(log.ends, 0u);
}

TEST(BodyContacts, ANewHandlerLeavesABodyThatIsBornAtRest) {
    Lab lab;
    lab.ticks(1);
    const ContactLog log{*lab.scene, red, blue};
    const auto crate = lab.crate({0, 300}, red);
    crate->body().set_resting(true);
    lab.ticks(10);
    EXPECT_EQ(crate->position().y, 300);
}

}  // namespace puck::testing
