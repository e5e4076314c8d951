#include "bodies/bodies.hpp"
#include "support/tile_yard.hpp"
#include "tilemap/tile_outline.hpp"
#include "tree/stage.hpp"

#include <puck/actions/motion.hpp>
#include <puck/scene/physics.hpp>

#include <algorithm>

namespace puck::testing {
namespace {

Ref<Sprite> ideal_body(const TileYard& yard, Vec2 position, const Shape& shape, float restitution = 0,
                       Mask collides_with = Mask::all()) {
    const Ref<Sprite> sprite = yard.box(position);
    sprite->set_body({.shape = shape,
                      .collides_with = collides_with,
                      .friction = 0,
                      .restitution = restitution,
                      .linear_damping = 0,
                      .angular_damping = 0});
    return sprite;
}

int tile_solids_in(const TileYard& yard) {
    const auto is_solid = [](const physics::Body& body) { return body.exists && !body.is_dynamic(); };
    return static_cast<int>(
        std::ranges::count_if(detail::stage_of(*yard.scene).system<detail::Bodies>().world().bodies(), is_solid));
}

TEST(TileBodies, ABoxSlidesOverFortyTilesWithoutCatching) {
    std::string mixed;
    while (mixed.size() < 40) {
        mixed += "##B#-";
    }
    for (const std::string& floor : {std::string(40, '#'), mixed}) {
        TileYard yard{{floor}, 32};
        const auto box = ideal_body(yard, {20, 47.3}, Shape::box({30, 30}));
        box->set_velocity({200, 0});
        int begins = 0;
        int stays = 0;
        box->on_contact(Mask::all(), [&](Node&) { ++begins; });
        box->on_contact_stay(Mask::all(), [&](Node&, const Contact& contact) {
            ++stays;
            EXPECT_TRUE(is_near(contact.normal, {0, -1}, 0.02f));
        });
        for (int tick = 0; tick < 300; ++tick) {
            yard.ticks(1);
            ASSERT_NEAR(box->position().y, 47.3, 0.5) << floor << tick;
        }
        EXPECT_NEAR(box->position().x, 1020, 1) << floor;
        EXPECT_EQ(begins, 1);
        EXPECT_GT(stays, 295);
    }
}

TEST(TileBodies, AreMadeWhereTheMapIsNowAndNotForABodyThatIsFarAway) {
    TileYard yard{{"####"}, 32};
    const auto box = ideal_body(yard, {5064, 47.3}, Shape::box({30, 30}));
    yard.ticks(1);
    EXPECT_EQ(tile_solids_in(yard), 0);
    yard.layer->parent()->teleport({5000, 0});
    yard.ticks(1);
    EXPECT_GT(tile_solids_in(yard), 0);
    yard.ticks(20);
    EXPECT_NEAR(box->position().y, 47.3, 0.5);
}

TEST(TileBodies, ABounceNamesItsCellAndItsImpulse) {
    TileYard yard{{"  ~  B", "  ~  B"}};
    yard.scene->physics().set_gravity({});
    const auto ball = ideal_body(yard, {10, 8}, Shape::circle(3), 1, tile_kinds::bricks);
    ball->set_velocity({900, 0});
    std::vector<TileContact> hits;
    int ends = 0;
    ball->on_contact(tile_kinds::bricks, [&](Node&, const TileContact& contact) { hits.push_back(contact); });
    ball->on_contact_end(tile_kinds::bricks | tile_kinds::ground, [&](Node&) { ++ends; });
    int splashes = 0;
    ball->on_contact(tile_kinds::water, [&](Node&) { ++splashes; });
    yard.ticks(12);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].cells, (std::vector<GridCell>{{5, 1}}));
    EXPECT_TRUE(is_near(hits[0].normal, {1, 0}));
    EXPECT_NEAR(hits[0].impulse, 1800 * ball->body().mass(), 50 * ball->body().mass());
    EXPECT_TRUE(is_near(ball->velocity(), {-900, 0}, 5));
    EXPECT_EQ(ends, 1);
    EXPECT_EQ(splashes, 2);
}

TEST(TileBodies, AnEditWakesWhatRestsOnIt) {
    TileYard yard{{"       ##  ", "           ", "###########"}};
    const auto crate = ideal_body(yard, {136, 54}, Shape::box({10, 10}));
    yard.ticks(200);
    EXPECT_NEAR(crate->position().y, 53, 1);
    yard.layer->erase_tile({8, 0});
    yard.ticks(40);
    EXPECT_NEAR(crate->position().y, 21, 1);
    yard.map->remove();
    EXPECT_EQ(tile_solids_in(yard), 0);
    yard.ticks(20);
    EXPECT_LT(crate->position().y, 0);
}

TEST(TileBodies, SlopesOneWayTilesAndFastBalls) {
    TileYard yard{{"#        #", "#  --    #", "#\\       #", "##\\      #", "##########"}};
    const auto roller = ideal_body(yard, {24, 50}, Shape::circle(4));
    const auto jumper = ideal_body(yard, {70, 22}, Shape::box({8, 8}), 0, tile_kinds::ground);
    jumper->set_velocity({0, 420});
    yard.ticks(20);
    EXPECT_GT(roller->velocity().x, 100);
    yard.ticks(40);
    EXPECT_NEAR(jumper->position().y, 68, 1);

    roller->teleport({100, 40});
    roller->set_velocity({9000, -2000});
    yard.ticks(5);
    EXPECT_TRUE(yard.map->area().expanded(-16).contains({roller->position().x, 20}));
    EXPECT_GT(roller->position().y, 16);
}

TEST(TileBodies, OutlinesExistOnlyNearBodies) {
    TileYard yard{{std::string(2000, '#')}};
    const auto crate = ideal_body(yard, {100, 22}, Shape::box({10, 10}));
    for (int hop = 0; hop < 50; ++hop) {
        crate->teleport({100 + hop * 600, 22});
        yard.ticks(3);
        ASSERT_GT(crate->position().y, 20);
    }
    yard.ticks(260);
    EXPECT_LE(tile_solids_in(yard), 2);
}

TEST(TileBodies, ABodyInsideSolidTilesComesOutByTheNearestWay) {
    TileYard yard{{"########", "########", "........", "........", "########", "########", "########"}};
    const auto in_floor = ideal_body(yard, {24, 10}, Shape::box({10, 10}));
    const auto in_ceiling = ideal_body(yard, {56, 98}, Shape::circle(5));
    const auto buried = ideal_body(yard, {104, 54}, Shape::box({10, 10}));
    yard.ticks(90);
    EXPECT_NEAR(in_floor->position().y, 53, 1);
    EXPECT_NEAR(in_ceiling->position().y, 53, 1);
    ASSERT_TRUE(buried->body().is_resting());
    yard.layer->fill({5, 3}, {7, 3}, yard.tiles['#']);
    yard.ticks(60);
    EXPECT_NEAR(buried->position().x, 104, 1);
    EXPECT_NEAR(buried->position().y, 69, 1);
}

/// Ground up to a height of 192, and as much air above it.
std::vector<std::string> deep_ground() {
    std::vector<std::string> rows(12, std::string(30, ' '));
    rows.resize(24, std::string(30, '#'));
    return rows;
}

TEST(TileBodies, ABodyWhoseCentreIsOutsideItsShapeComesOutButAHoopStaysRoundItsPost) {
    const Shape corner = Shape::polygon({{-20, -20}, {20, -20}, {20, -12}, {-12, -12}, {-12, 20}, {-20, 20}});
    const Shape pair = Shape::compound({Shape::circle(6, {-20, 0}), Shape::circle(6, {20, 0})});
    for (const Shape& shape : {corner, pair}) {
        TileYard yard{deep_ground()};
        const auto body = ideal_body(yard, {200, 150}, shape);
        yard.ticks(60);
        EXPECT_GT(body->position().y, 192);
    }
    TileYard yard{{"#"}};
    yard.scene->physics().set_gravity({});
    const auto hoop = ideal_body(yard, {8, 8}, pair);
    yard.ticks(5);
    EXPECT_EQ(hoop->position(), (Vec2{8, 8}));
}

TEST(TileBodies, ABodyIsDugOnlyIntoAHoleThatItFits) {
    TileYard yard{deep_ground()};
    yard.layer->erase_tile({12, 17});
    const auto large = ideal_body(yard, {200, 80}, Shape::box({40, 40}));
    const auto small = ideal_body(yard, {200, 80}, Shape::box({15, 15}));
    yard.ticks(60);
    EXPECT_NEAR(large->position().y, 192 + 20, 1);
    EXPECT_TRUE(is_near(small->position(), {200, 104}, 1));
}

TEST(TileBodies, ABodyOnARopeComesOutAsFarAsThatReaches) {
    TileYard yard{deep_ground()};
    const auto tied = [&](Vec2 place, Vec2 hook_place, float length) {
        const auto hook = yard.box(hook_place);
        hook->set_body({.type = BodyType::fixed});
        const auto body = ideal_body(yard, place, Shape::box({20, 20}));
        yard.scene->physics().add_rope_joint(*hook, *body, hook_place, place, length);
        return body;
    };
    const auto slack = tied({100, 160}, {100, 300}, 200);
    const auto tight = tied({300, 100}, {300, 120}, 20);
    yard.ticks(60);
    EXPECT_NEAR(slack->position().y, 192 + 10, 1);
    EXPECT_TRUE(is_near(tight->position(), {300, 100}, 1));
}

TEST(TileBodies, AJointPullsNothingThroughAWall) {
    enum class By { rope, spring, chain };
    for (const By by : {By::rope, By::spring, By::chain}) {
        TileYard yard{std::vector(40, std::string(41, ' ') + "#" + std::string(30, ' '))};
        const Physics physics = yard.scene->physics();
        physics.set_gravity({});
        const auto crate = ideal_body(yard, {560, 300}, Shape::box({20, 20}));
        const auto hook = yard.box({1000, 300});
        hook->set_body({.type = BodyType::fixed});
        if (by == By::spring) {
            physics.add_spring_joint(*hook, *crate, {1000, 300}, {560, 300}, {.frequency = 8, .length = 10});
        } else {
            const auto pulled = by == By::chain ? ideal_body(yard, {700, 300}, Shape::circle(10)) : crate;
            if (by == By::chain) physics.add_rope_joint(*pulled, *crate, {700, 300}, {560, 300});
            const RopeJoint rope = physics.add_rope_joint(*hook, *pulled, {1000, 300}, pulled->position());
            yard.ticks(5);
            rope.set_length(100);
        }
        yard.ticks(120);
        EXPECT_LT(crate->position().x, 656) << static_cast<int>(by);
    }
}

TEST(TileBodies, ABodyWithNoSizeTouchesNothing) {
    TileYard yard{{"##", "##"}};
    int begins = 0;
    yard.scene->on_contact(tile_kinds::actors, tile_kinds::ground, [&](Node&, Node&) { ++begins; });
    const auto hero = yard.scene->add<Sprite>();
    hero->set_position({16, 16});
    hero->set_body();
    yard.ticks(6);
    EXPECT_EQ(begins, 0);
}

TEST(TileOutline, KeepsOnlyTheOutsideAndJoinsStraightSides) {
    const auto block = [](Rect box) {
        return tilemap::OutlinePart{
            {.corners = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, .count = 4}, 0, true};
    };
    // Two whole tiles and one of half the height, in a row.
    const std::vector parts{block({{0, 0}, {8, 8}}), block({{8, 0}, {16, 8}}), block({{16, 0}, {24, 4}})};
    const std::vector<tilemap::OutlineSide> sides = tilemap::merged_outline(parts, [](int, int) { return true; });
    ASSERT_EQ(sides.size(), 6U);
    EXPECT_EQ(sides[0].points, (std::array<Vec2, 4>{{{0, 8}, {0, 0}, {24, 0}, {24, 8}}}));
    float around = 0;
    for (const tilemap::OutlineSide& side : sides) {
        around += distance(side.points[1], side.points[2]);
    }
    EXPECT_EQ(around, 64);
}

}  // namespace
TEST(TileBodies, ABodyTouchesTheTilesThatItRestsOn) {
    TileYard yard{{"    ", "    ", "####"}};
    const auto crate = yard.box({30, 30});
    crate->set_body({});
    yard.ticks(120);
    EXPECT_EQ(yard.scene->query(tile_kinds::ground).touching(*crate), std::vector<Ref<Node>>{yard.layer});
}

TEST(TileBodies, AWallStopsABallThatABatSendsFromRest) {
    const std::string row = std::string(16, ' ') + "####";
    for (const bool by_action : {false, true}) {
        TileYard yard{std::vector<std::string>(10, row)};
        yard.scene->physics().set_gravity({});
        const auto ball = yard.box({215, 80});
        ball->set_body({.shape = Shape::circle(5), .restitution = 1});
        const auto bat = yard.box({57, 80}, {100, 100});
        bat->set_body({.type = BodyType::kinematic});
        if (by_action) bat->run(act::move_by({2000, 0}, 1s));
        if (!by_action) bat->set_velocity({2000, 0});
        for (int tick = 0; tick < 10 && ball->velocity() == Vec2{}; ++tick) {
            yard.ticks(1);
        }
        bat->remove();
        yard.ticks(10);
        EXPECT_LT(ball->position().x, 0) << by_action;
    }
}

TEST(TileBodies, AOneWayRowHoldsAlsoBelowAnother) {
    TileYard yard{{"      ----      ", "----------------"}};
    const auto hero = yard.box({20, 56.5}, {24, 80});
    hero->set_body({.friction = 0, .linear_damping = 0, .allows_rotation = false});
    hero->set_velocity({100, 0});
    yard.ticks(120);
    EXPECT_NEAR(hero->position().x, 220, 1);
    EXPECT_NEAR(hero->position().y, 56, 1);
}

}  // namespace puck::testing
