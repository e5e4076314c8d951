#include "sliding.hpp"
#include "support/shapes.hpp"
#include "support/tile_yard.hpp"
#include "walker.hpp"

#include <puck/actions/motion.hpp>
#include <puck/scene/movement.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace puck::testing {
namespace {

using namespace literals;

TEST(MoveAndSlide, CrossesTileSeamsWithoutCatching) {
    for (const bool is_round : {false, true}) {
        TileYard yard{{std::string(40, '#')}, 32};
        const auto walker = yard.scene->add<Walker>(Vec2{20, 32}, Vec2{30, 30});
        if (is_round) walker->collider().set_shape(Shape::circle(15, {0, 15}));
        walker->pace = 200;
        for (int tick = 0; tick < 300; ++tick) {
            yard.ticks(1);
            ASSERT_TRUE(walker->last.on_floor && !walker->last.on_wall) << tick;
            ASSERT_NEAR(walker->position().y, 32, 0.02);
            for (const QueryHit& hit : walker->last.hits) {
                ASSERT_TRUE(is_near(hit.normal, {0, 1}));
            }
        }
        EXPECT_NEAR(walker->position().x, 1020, 0.1);
    }
}

TEST(MoveAndSlide, ReportsFloorWallAndCeiling) {
    TileYard yard{{"####", "   #", "   #", "####"}};
    const auto walker = yard.scene->add<Walker>(Vec2{10, 20});
    walker->pace = 100;
    yard.ticks(30);
    EXPECT_TRUE(is_near(walker->position(), {43, 16}));
    EXPECT_TRUE(walker->last.on_floor && walker->last.on_wall && !walker->last.on_ceiling);
    EXPECT_EQ(walker->last.floor, yard.layer);
    EXPECT_TRUE(is_near(walker->last.wall_normal, {-1, 0}));
    EXPECT_TRUE(is_near(walker->last.velocity, {}));
    EXPECT_TRUE(std::ranges::any_of(walker->last.hits, [](const QueryHit& hit) { return hit.cell == GridCell{3, 2}; }));

    walker->last.velocity.y = 50000;
    yard.ticks(1);
    EXPECT_TRUE(is_near(walker->position(), {43, 36}, 0.01f));
    EXPECT_TRUE(walker->last.on_ceiling && !walker->last.on_floor);
    EXPECT_EQ(walker->last.velocity.y, 0);
}

TEST(MoveAndSlide, KeepsToSlopesAtItsOwnPaceAndStandsStillOnThem) {
    for (const float pace : {40.0f, 150.0f, 600.0f}) {
        TileYard yard{{"   /#\\     ", "  /###\\    ", "###########"}};
        const auto walker = yard.scene->add<Walker>(Vec2{10, 16});
        walker->pace = pace;
        const int count = static_cast<int>(140 * 60 / pace);
        yard.ticks(count);
        EXPECT_EQ(walker->airborne_ticks, 0) << pace;
        EXPECT_TRUE(is_near(walker->position(), {150, 16}, 0.05f)) << pace;

        walker->pace = 0;
        walker->teleport({40, 60});
        yard.ticks(120);
        EXPECT_TRUE(is_near(walker->position(), {40, 29}, 0.03f));
        EXPECT_TRUE(is_near(walker->last.floor_normal, normalized({-1, 1})));
    }
}

TEST(MoveAndSlide, FliesOffASlopeWithoutTheSnap) {
    TileYard yard{{"#\\    ", "######"}};
    const auto walker = yard.scene->add<Walker>(Vec2{8, 32});
    walker->pace = 150;
    walker->options.floor_snap = 0;
    yard.ticks(30);
    EXPECT_GT(walker->airborne_ticks, 5);
}

TEST(MoveAndSlide, NeitherClimbsNorStandsOnASteepSlope) {
    TileYard yard{{"  L#", "####"}};
    const auto walker = yard.scene->add<Walker>(Vec2{42, 40});
    walker->pace = 200;
    walker->options.corner_nudge = 3;
    walker->teleport({40, 28});
    yard.ticks(60);
    EXPECT_TRUE(is_near(walker->position(), {36.6, 16}, 0.05f));
    EXPECT_TRUE(walker->last.on_floor && walker->last.on_wall);
}

TEST(MoveAndSlide, StandsBetweenTwoSteepSlopes) {
    TileYard yard{{" "}};
    yard.actor({100, 0}, {1, 1},
               {.shape = Shape::chain({{-20, 80}, {0, 0}, {20, 80}}), .category = tile_kinds::ground});
    const auto walker = yard.scene->add<Walker>(Vec2{104, 60});
    yard.ticks(60);
    EXPECT_TRUE(is_near(walker->position(), {100, 20}, 0.2f));
    EXPECT_TRUE(walker->last.on_floor);
}

TEST(MoveAndSlide, JumpsUpThroughAOneWayPlatformAndDropsDownAgain) {
    TileYard yard{{" -- ", "    ", "####"}};
    const auto walker = yard.scene->add<Walker>(Vec2{32, 16});
    walker->last.velocity.y = 200;  // not enough
    yard.ticks(60);
    EXPECT_NEAR(walker->position().y, 16, 0.01);
    walker->last.velocity.y = 300;
    yard.ticks(60);
    EXPECT_NEAR(walker->position().y, 48, 0.01);

    walker->options.drop_through = true;
    yard.ticks(1);
    walker->options.drop_through = false;
    yard.ticks(60);
    EXPECT_NEAR(walker->position().y, 16, 0.01);
}

TEST(MoveAndSlide, RidesARisingOneWayPlatform) {
    for (const bool by_action : {false, true}) {
        TileYard yard{{" "}};
        const auto platform = yard.actor({50, 0}, {60, 2}, {.category = tile_kinds::ground, .one_way = true});
        const auto rider = yard.scene->add<Walker>(Vec2{50, 1});
        if (by_action) {
            platform->run(act::move_by({0, 240}, 2s));
        } else {
            platform->set_velocity({0, 120});
        }
        yard.ticks(120);
        EXPECT_NEAR(rider->position().y, 241, 0.05);
        EXPECT_EQ(rider->airborne_ticks, 0);
        EXPECT_TRUE(is_near(rider->last.floor_velocity, {0, 120}, 0.1f));
    }
}

struct Swayer : Sprite {
    Swayer() : Sprite{colors::gray, {60, 8}} { set_hitbox(solid_box()); }

    void on_update(Seconds dt) override {
        time += dt.count();
        set_position(Vec2{std::sin(time * 5), std::sin(time * 9)} * 90);
    }

    double time = 0;
};

TEST(MoveAndSlide, RidesWithNoLagWhicheverIsUpdatedFirstAndInAMovingParent) {
    for (const int priority : {-1, 1}) {
        TileYard yard{{" "}};
        const auto world = yard.scene->add();
        world->set_velocity({-70, 30});
        world->set_scale(2);
        const auto top = world->add<Walker>(Vec2{10, 16});
        const auto rider = world->add<Walker>(Vec2{10, 4});
        const auto platform = world->add<Swayer>();
        rider->collider().set_category(tile_kinds::ground);
        yard.scene->after({}, [&] { platform->set_update_priority(priority); });
        for (int tick = 0; tick < 90; ++tick) {
            yard.ticks(1);
            ASSERT_TRUE(is_near(rider->position() - platform->position(), {10, 4}, 0.05f)) << tick;
            ASSERT_TRUE(is_near(top->position() - platform->position(), {10, 16}, 0.05f)) << tick;
        }
        EXPECT_EQ(rider->airborne_ticks, 0);
        EXPECT_FALSE(rider->was_crushed || top->was_crushed);
    }
}

TEST(MoveAndSlide, IsCaughtByAFastPlatformAndLeftByOneThatTeleports) {
    TileYard yard{{" "}};
    const auto platform = yard.actor({50, -100}, {60, 2}, {.category = tile_kinds::ground, .one_way = true});
    platform->set_velocity({0, 1800});
    const auto rider = yard.scene->add<Walker>(Vec2{50, 0});
    yard.ticks(10);
    EXPECT_NEAR(rider->position().y, platform->position().y + 1, 0.05);
    platform->teleport({500, 0});
    yard.ticks(1);
    EXPECT_EQ(rider->position().x, 50);
    EXPECT_FALSE(rider->last.on_floor);
}

TEST(MoveAndSlide, IsPushedAndThenCrushedButNotPushedThroughTheWall) {
    for (const float speed : {60.0f, 1500.0f}) {
        TileYard yard{{"       #", "########"}};
        const auto walker = yard.scene->add<Walker>(Vec2{40, 16});
        const auto ram = yard.actor({0, 24}, {4, 16}, solid_box());
        ram->set_velocity({speed, 0});
        yard.ticks(static_cast<int>(75 * 60 / speed));
        EXPECT_NEAR(walker->position().x, 82, 0.05);
        EXPECT_FALSE(walker->was_crushed);
        yard.ticks(static_cast<int>(30 * 60 / speed) + 2);
        EXPECT_TRUE(walker->was_crushed);
        EXPECT_LE(walker->position().x, 107.05);
        EXPECT_GE(walker->position().y, 15.95);
    }
}

TEST(MoveAndSlide, IsCrushedUnderACeilingOnlyByASolidLift) {
    for (const bool one_way : {false, true}) {
        TileYard yard{{"###", "   ", "   "}};
        yard.actor({24, 0}, {40, 20}, {.category = tile_kinds::ground, .one_way = one_way})->set_velocity({0, 60});
        const auto rider = yard.scene->add<Walker>(Vec2{24, 10});
        yard.ticks(14);
        EXPECT_EQ(rider->was_crushed, !one_way);
        EXPECT_LE(rider->position().y, 20.05);
    }
}

TEST(MoveAndSlide, ComesOutOfTheGroundThatItWasPutIn) {
    TileYard yard{{"####", "####"}};
    const auto walker = yard.scene->add<Walker>(Vec2{32, 18});
    yard.ticks(1);
    EXPECT_NEAR(walker->position().y, 32, 0.05);
    EXPECT_FALSE(walker->was_crushed);
}

TEST(MoveAndSlide, IsNudgedIntoACorridorOfItsOwnWidth) {
    for (const float nudge : {0.0f, 4.0f, 6.0f}) {
        const TileYard yard{{"# #", "# #", "   "}};
        const auto tank = yard.actor({29, 8}, {16, 16});
        for (int tick = 0; tick < 37; ++tick) {
            const SlideOptions options{.solid = tile_kinds::ground, .corner_nudge = nudge};
            ASSERT_LE(length(move_and_slide(*tank, {0, 60}, slide_tick, options).moved), 1.001);
        }
        EXPECT_TRUE(is_near(tank->position(), nudge > 5 ? Vec2{24, 40} : Vec2{29, 8}, 0.05f));
    }
}

TEST(MoveAndSlide, IsNudgedPastACeilingsEdgeAndUpASmallStep) {
    TileYard yard{{"#     ", "      ", "######"}};
    const auto walker = yard.scene->add<Walker>(Vec2{19, 16});
    walker->options.corner_nudge = 3;
    walker->last.velocity.y = 250;
    yard.ticks(15);
    EXPECT_NEAR(walker->position().x, 21, 0.05);
    EXPECT_GT(walker->position().y, 40);

    yard.ticks(30);
    yard.actor({70, 17}, {40, 2}, solid_box());
    walker->pace = 120;
    yard.ticks(20);
    EXPECT_TRUE(is_near(walker->position(), {61, 18}, 0.05f));
}

TEST(MoveAndSlide, TwoMoversBlockEachOtherWithoutPushing) {
    TileYard yard{{" "}};
    const auto left = yard.actor({0, 0}, {10, 10}, solid_box());
    const auto right = yard.actor({30, 0}, {10, 10}, solid_box());
    for (int tick = 0; tick < 30; ++tick) {
        move_and_slide(*left, {180, 0}, slide_tick, from_above);
        move_and_slide(*right, {-60, 0}, slide_tick, from_above);
        yard.ticks(1);
    }
    EXPECT_TRUE(is_near(left->position(), {15, 0}));
    EXPECT_TRUE(is_near(right->position(), {25, 0}));
}

TEST(MoveAndSlide, APileOfAnyHeightStands) {
    constexpr int count = 20'000;
    TileYard yard{{"#"}};
    std::vector<Ref<Walker>> pile;
    for (int index = count - 1; index >= 0; --index) {
        pile.push_back(yard.scene->add<Walker>(Vec2{8, 16 + 4 * index}, Vec2{4, 4}));
        pile.back()->set_hitbox(solid_box());
    }
    yard.ticks(2);
    EXPECT_NEAR(pile.front()->position().y, 12 + 4 * count, 1);
}

TEST(MoveAndSlide, WorksFarFromTheOrigin) {
    TileYard yard{{"   /#\\     ", "###########"}};
    yard.map->set_position({130000, 130000});
    const auto walker = yard.scene->add<Walker>(Vec2{130010, 130016});
    walker->pace = 120;
    yard.ticks(70);
    EXPECT_EQ(walker->airborne_ticks, 0);
    EXPECT_TRUE(is_near(walker->position(), {130150, 130016}, 0.3f));
}

TEST(MoveAndSlide, RefusesWhatCannotMove) {
    const TileYard yard{{" "}};
    const auto node = yard.box({});
    EXPECT_TRUE(throws([&] { move_and_slide(*node, {}, slide_tick); }, "no hitbox"));
    node->set_hitbox({.shape = Shape::segment({}, {1, 1})});
    EXPECT_TRUE(throws([&] { move_and_slide(*node, {}, slide_tick); }, "no area"));
    EXPECT_TRUE(throws([&] { move_and_slide(*node, {NAN, 0}, slide_tick); }, "velocity"));
    EXPECT_TRUE(throws([&] { move_and_slide(*node, {}, slide_tick, {.max_slope = 90_deg}); }, "slope"));
}

// A room of 12 by 12 cells, strewn with tiles and nodes, and closed by a line with no thickness.
void check_random_room(Rng& rng) {
    std::vector<std::string> rows(12, std::string(12, ' '));
    for (int count = 0; count < 26; ++count) {
        rows[rng.integer(0, 11)][rng.integer(0, 11)] = rng.pick(std::string{"###/\\L"});
    }
    const TileYard yard{rows};
    const Rect room{{0, 0}, {192, 192}};
    yard.actor({}, {1, 1}, {.shape = Shape::loop(room), .category = tile_kinds::ground});
    for (int count = 0; count < 3; ++count) {
        yard.actor(rng.point_in(room), {1, 1}, {.shape = random_shape(rng), .category = tile_kinds::ground});
    }
    const auto shape_of = [kind = rng.integer(0, 2)](float inset) {
        const Vec2 size = Vec2{10, 14} - Vec2{inset, inset} * 2;
        return kind == 0 ? Shape::box(size) : kind == 1 ? Shape::capsule(size) : Shape::circle(size.x / 2);
    };
    const Query solids = yard.scene->query(tile_kinds::ground);
    const auto is_free = [&](Vec2 place, float inset) { return solids.in(shape_of(inset), at(place)).empty(); };
    Vec2 start;
    do {
        start = rng.point_in(room);
    } while (!is_free(start, 0));
    const auto mover = yard.actor(start, {1, 1}, {.shape = shape_of(0)});
    const SlideOptions options{
        .solid = tile_kinds::ground, .up = {0, rng.integer(0, 1)}, .corner_nudge = rng.chance(0.5) ? 3.0f : 0.0f};

    Vec2 heading;
    for (int move = 0; move < 60; ++move) {
        if (move % 3 == 0) heading = rng.chance(0.5) ? rng.direction() : unit_vector(45_deg * rng.integer(0, 7));
        const Vec2 before = mover->position();
        const Vec2 travel = heading * rng.pick(std::array{0.005f, 1.0f, 6.0f, 40.0f, 5000.0f});
        const SlideResult movement = move_and_slide(*mover, travel * 60, slide_tick, options);
        RC_ASSERT(room.contains(mover->position()));
        RC_ASSERT(is_free(mover->position(), 0.1f));
        RC_ASSERT(!movement.crushed);
        // What it could do with a little to spare on every side, it does.
        const Shape fat = shape_of(-0.1f);
        const bool was_clear = is_free(before, -0.1f) && !solids.cast(fat, before, before + travel * 1.1f + heading);
        if (was_clear && options.up == Vec2{}) RC_ASSERT(distance(mover->position(), before + travel) < 0.01f);

        // It never sticks: it can leave by any way that is open a little farther on.
        const Vec2 here = mover->position();
        const Vec2 away = rng.direction();
        const auto is_open = [&](float way) { return is_free(here + away * way, 0); };
        if (is_open(0.1f) && is_open(0.3f) && is_open(0.6f) && is_open(1)) {
            RC_ASSERT(dot(move_and_slide(*mover, away * 30, slide_tick, from_above).moved, away) > 0.45f);
        }
    }
}

TEST(MoveAndSlide, SeesEachChangeToWhatIsRightBesideIt) {
    TileYard yard{{"...."}};
    const auto mover = yard.actor({11, 8});
    const auto is_blocked = [&] {
        mover->set_position({11, 8});
        return move_and_slide(*mover, {60, 0}, slide_tick, from_above).on_wall;
    };
    const auto expect_after = [&](bool blocked, const auto& change) {
        ASSERT_NE(is_blocked(), blocked);
        change();
        EXPECT_EQ(is_blocked(), blocked);
    };
    expect_after(true, [&] { yard.layer->set_tile({1, 0}, yard.tiles['#']); });
    expect_after(false, [&] { yard.layer->set_collider_enabled(false); });
    expect_after(true, [&] { yard.layer->set_collider_enabled(true); });
    expect_after(false, [&] { yard.map->teleport({0, 50}); });
    expect_after(true, [&] { yard.map->teleport({}); });
    expect_after(false, [&] { yard.map->remove(); });

    Ref<Sprite> crate;
    expect_after(true, [&] { crate = yard.actor({21, 8}, {10, 10}, solid_box()); });
    expect_after(false, [&] { crate->collider().set_category(tile_kinds::water); });
    expect_after(true, [&] { crate->collider().set_category(tile_kinds::ground); });
    expect_after(false, [&] { crate->collider().set_one_way(true); });
    expect_after(true, [&] { crate->collider().set_one_way(false); });
    expect_after(false, [&] { mover->set_scale(0.5f); });
    expect_after(true, [&] { crate->set_size({15, 10}); });
    expect_after(false, [&] { crate->set_active(false); });
    expect_after(true, [&] { crate->set_active(true); });
    expect_after(false, [&] { crate->remove(); });
}

TEST(MoveAndSlide, NeverTunnelsOrSticks) {
    EXPECT_TRUE(holds_for_seeds(25, check_random_room));
}

}  // namespace
}  // namespace puck::testing
