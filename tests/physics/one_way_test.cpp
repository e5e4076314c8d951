#include "physics/lab.hpp"

namespace puck::testing {
namespace {

/// Its top is at y = 0.
void add_one_way_floor(const Lab& lab) {
    lab.body({0, -10}, {.shape = Shape::box({6000, 20}), .type = BodyType::fixed, .one_way = true});
}

}  // namespace

TEST(OneWayPlatforms, LetBodiesUpAndHoldThemAsTheyRise) {
    for (const Shape& deck : {Shape::box({200, 10}, {0, -5}), Shape::segment({-100, 0}, {100, 0})}) {
        for (const Shape& figure : {Shape::box({20, 40}), Shape::capsule({20, 40})}) {
            Lab lab;
            const ContactLog log{*lab.scene, red, green};
            const auto platform = lab.body({0, 100}, ideal(deck, green));
            platform->body().set_type(BodyType::kinematic);
            platform->collider().set_one_way(true);
            const auto rider = lab.body({}, ideal(figure, red));
            rider->body().set_allows_rotation(false);
            rider->set_velocity({0, 560});  // head and shoulders above it, but not the feet
            lab.ticks(50);
            EXPECT_LT(rider->position().y, 0);
            EXPECT_EQ(log.begins.size(), 0u);

            rider->teleport({});
            rider->set_velocity({0, 800});
            lab.ticks(120);
            EXPECT_NEAR(rider->position().y, 120, 0.5);
            platform->set_velocity({0, 120});
            lab.ticks(120);
            EXPECT_NEAR(rider->position().y, 360, 1);
            EXPECT_EQ(log.begins.size(), 1u);
            EXPECT_EQ(log.ends, 0u);
        }
    }
}

TEST(OneWayPlatforms, HoldABoxThatLandsOnACornerAndTips) {
    for (int height = 100; height <= 600; height += 50) {
        Lab lab;
        add_one_way_floor(lab);
        std::vector<Ref<Node>> crates;
        for (int degrees = 0; degrees < 90; degrees += 5) {
            crates.push_back(lab.crate({0, height}, red, Category{0}));
            crates.back()->set_rotation(Angle::from_degrees(degrees));
        }
        lab.ticks(150);
        for (const Ref<Node>& crate : crates) {
            EXPECT_GT(crate->position().y, 14) << height;
        }
    }
}

TEST(OneWayPlatforms, HoldABodyThatGrowsOnThem) {
    for (const int ticks_at_rest : {5, 120}) {
        Lab lab;
        add_one_way_floor(lab);
        const auto hero = lab.body({0, 30}, {.shape = Shape::box({40, 60}), .allows_rotation = false});
        lab.ticks(ticks_at_rest);
        hero->run(act::scale_to(1.5f, 100ms));
        lab.ticks(60);
        EXPECT_NEAR(hero->position().y, 45, 0.5);
    }
}

TEST(OneWayPlatforms, HoldABodyWhoseAnimatedFeetComeDownAgain) {
    for (int lift = 2; lift <= 12; ++lift) {
        Lab lab;
        add_one_way_floor(lab);
        const Shape standing = Shape::box({40, 60});
        const Shape stepping = Shape::box({40, 60 - lift}, {0, lift / 2.0});
        const auto hero = lab.body({0, 30}, {.shape = standing, .allows_rotation = false});
        for (int frame = 0; frame < 20; ++frame) {
            lab.ticks(5);
            hero->collider().set_shape(frame % 2 == 0 ? stepping : standing);
        }
        lab.ticks(30);
        EXPECT_NEAR(hero->position().y, 30, 0.5) << lift;
    }
}

TEST(OneWayPlatforms, NeitherLiftABodyThatTurnsRoundNorHoldOneThatIsPutBelow) {
    Lab lab;
    const Shape shelves = Shape::compound({Shape::box({200, 10}, {0, -5}), Shape::box({200, 4}, {0, 14})});
    lab.body({}, {.shape = shelves, .type = BodyType::fixed, .one_way = true});
    const auto hero = lab.body({0, 30}, {.shape = Shape::box({40, 60}), .allows_rotation = false});
    lab.ticks(10);
    hero->set_scale({-1, 1});
    lab.ticks(10);
    EXPECT_NEAR(hero->position().y, 30, 0.5);
    hero->teleport({0, 10});
    lab.ticks(30);
    EXPECT_LT(hero->position().y, -100);
}

}  // namespace puck::testing
