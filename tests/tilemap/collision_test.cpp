#include "support/shapes.hpp"
#include "support/tile_yard.hpp"

#include <puck/scene/query.hpp>

namespace puck::testing {
namespace {

using tile_kinds::actors;
using tile_kinds::bricks;
using tile_kinds::ground;
using tile_kinds::water;
using CellList = std::vector<GridCell>;
using TileLog = std::vector<std::string>;

void log_tile_contacts(const TileYard& yard, Mask mask, const std::string& name, TileLog& log) {
    yard.scene->on_contact(actors, mask, [&log, name](Node&, Node&) { log.push_back("+" + name); });
    yard.scene->on_contact_end(actors, mask, [&log, name](Node&, Node&) { log.push_back("-" + name); });
}

TEST(TileContacts, BeginAndEndOnceForEachMaskHoweverManyTiles) {
    TileYard yard{{" ~~~B~~~  "}};
    TileLog log;
    log_tile_contacts(yard, water, "water", log);
    log_tile_contacts(yard, bricks, "brick", log);
    log_tile_contacts(yard, water | bricks, "any", log);
    yard.actor({-10, 8}, {20, 10})->set_velocity({120, 0});
    yard.ticks(90);
    EXPECT_EQ(log, (TileLog{"+water", "+any", "+brick", "-brick", "-water", "-any"}));
}

TEST(TileContacts, AHandlerThatFitsBothWaysRoundHearsOneBeginAndEnd) {
    TileYard yard{{" ~~   ## "}};
    TileLog log;
    const auto noting = [&](const std::string& sign) {
        return [&, sign](Node& first, Node&) { log.push_back(sign + (&first == yard.layer.get() ? "layer" : "wave")); };
    };
    yard.scene->on_contact(Mask::all(), water, noting("+"));
    yard.scene->on_contact_end(Mask::all(), water, noting("-"));
    yard.actor({-10, 8}, {10, 10}, {.category = water})->set_velocity({120, 0});
    yard.ticks(90);
    EXPECT_EQ(log, (TileLog{"+wave", "-wave", "+layer", "-layer"}));
}

TEST(TileContacts, AHandlersClassesSayWhichOfItsMasksIsForTheTiles) {
    TileYard yard{{" ##~~## "}};
    std::vector<CellList> begins;
    const auto note = [&](Sprite&, TileLayer&, const TileContact& contact) { begins.push_back(contact.cells); };
    yard.scene->on_contact<Sprite, TileLayer>(Mask::all(), water, note);
    yard.actor({-10, 8}, {10, 10}, {.category = water})->set_velocity({120, 0});
    yard.ticks(90);
    EXPECT_EQ(begins, (std::vector<CellList>{{{3, 0}}}));
}

TEST(TileContacts, AShellCrossesWaterAndBreaksTheBricksThatItMeetsFirst) {
    TileYard yard{{"  ~~ BB #", "  ~~ BB #"}};
    const auto behind = yard.actor({120, 16}, {4, 4}, {.category = bricks});
    const auto shell = yard.actor({8, 16}, {4, 4}, {.precise = true});
    shell->set_velocity({12000, 0});
    std::vector<TileContact> contacts;
    yard.scene->on_contact(actors, bricks | ground, [&](Node& self, Node& other, const TileContact& contact) {
        EXPECT_EQ(&other, yard.layer.get());
        contacts.push_back(contact);
        self.remove();
    });
    yard.ticks(2);
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_EQ(contacts[0].cells, (CellList{{5, 0}, {5, 1}}));
    EXPECT_NEAR(contacts[0].time, 0.35, 1e-3);
    EXPECT_TRUE(is_near(contacts[0].normal, {1, 0}));
    EXPECT_NEAR(contacts[0].point.x, 80, 0.01);
}

TEST(TileContacts, ANodeInFrontOfTheTilesComesFirst) {
    TileYard yard{{"     B"}};
    const auto front = yard.actor({40, 8}, {4, 4}, {.category = bricks});
    yard.actor({8, 8}, {4, 4}, {.precise = true})->set_velocity({12000, 0});
    std::vector<Node*> hit;
    yard.scene->on_contact(actors, bricks, [&](Node&, Node& other) { hit.push_back(&other); });
    yard.ticks(1);
    EXPECT_EQ(hit, (std::vector<Node*>{front.get(), yard.layer.get()}));
}

TEST(TileContacts, ErasedTilesAreLikeRemovedNodes) {
    TileYard yard{{" BBBB "}};
    CellList taken;
    int begins = 0;
    yard.scene->on_contact<Sprite, TileLayer>([&](Sprite&, TileLayer& layer, const TileContact& contact) {
        ++begins;
        for (const GridCell cell : contact.cells) {
            taken.push_back(cell);
            layer.erase_tile(cell);
        }
    });
    // The second comes too late for each brick.
    yard.actor({0, 8})->set_velocity({960, 0});
    yard.actor({0, 8})->set_velocity({960, 0});
    yard.ticks(8);
    EXPECT_EQ(taken, (CellList{{1, 0}, {2, 0}, {3, 0}, {4, 0}}));
    EXPECT_EQ(begins, 4);
}

TEST(TileContacts, FollowEditsSwitchesAndOwnHandlers) {
    TileYard yard{{"    "}};
    TileLog log;
    const auto swimmer = yard.actor({16, 8});
    swimmer->on_contact(water, [&](Node&) { log.emplace_back("in"); });
    swimmer->on_contact_stay(water,
                             [&](Node&, const TileContact& now) { log.push_back(std::to_string(now.cells.size())); });
    swimmer->on_contact_end(water, [&](Node&) { log.emplace_back("out"); });
    yard.ticks(40);
    yard.layer->set_tile({0, 0}, yard.tiles['~']);
    EXPECT_TRUE(intersects(*swimmer, *yard.layer));
    yard.ticks(2);
    EXPECT_THAT(explain_contact(*swimmer, *yard.layer), ::testing::HasSubstr("They are in contact"));
    yard.layer->set_tile({1, 0}, yard.tiles['~']);
    yard.ticks(1);
    yard.layer->set_collider_enabled(false);
    yard.ticks(2);
    yard.layer->set_collider_enabled(true);
    yard.ticks(1);
    swimmer->set_collider_enabled(false);
    swimmer->set_collider_enabled(true);
    yard.ticks(1);
    yard.map->remove();
    yard.ticks(2);
    EXPECT_EQ(log, (TileLog{"in", "1", "2", "out", "in", "out", "in"}));
}

TEST(TileRules, MatchClassesPropertiesAndSingleShapes) {
    TileYard yard{{"     "}};
    const auto put = [&](int x, const TileInfo& info) { yard.layer->set_tile({x, 0}, yard.map->add_tile(info)); };
    Properties solid;
    solid.set_flag("solid", true);
    put(0, {.properties = solid});
    solid.set_flag("solid", false);
    put(1, {.properties = solid});
    solid.set_text("stuff", "wet");
    put(2, {.properties = solid});
    put(3, {.class_name = "wall",
            .shapes = {polygon_object({{0, 0}, {16, 0}, {16, 4}, {0, 4}}),
                       polygon_object({{0, 12}, {16, 12}, {8, 16}}, "spike")}});
    yard.map->set_collision({{.property = "solid", .category = ground},
                             {.property = "stuff", .value = "wet", .category = water},
                             {.class_name = "wall", .category = ground},
                             {.class_name = "spike", .category = bricks}});
    const std::vector<Mask> expected{ground, {}, water, ground | bricks, {}};
    for (int x = 0; x < 5; ++x) {
        EXPECT_EQ(yard.layer->tile_category({x, 0}), expected[x]) << x;
    }
    EXPECT_NEAR(yard.scene->query(ground).ray({56, 30}, {56, -5}).value().point.y, 4, 0.01);
    EXPECT_TRUE(throws([&] { yard.layer->set_collision({{.value = "wet"}}); }, "names no property"));
}

TEST(TileQueries, ShapesFollowEveryFlip) {
    TileYard yard{{" "}};
    // Near the picture's bottom left, and farther up than right.
    const MapTile tile =
        yard.map->add_tile({.class_name = "ground", .shapes = {polygon_object({{1, 4}, {3, 4}, {3, 6}, {1, 6}})}});
    for (int flips = 0; flips < 8; ++flips) {
        const MapTile flipped{tile.id, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
        yard.layer->set_tile({}, flipped);
        Vec2 spot = flipped.flipped_diagonally ? Vec2{11, 14} : Vec2{2, 5};
        spot = {flipped.flipped_x ? 16 - spot.x : spot.x, flipped.flipped_y ? 16 - spot.y : spot.y};
        EXPECT_EQ(yard.scene->query().at(spot).size(), 1U) << flips;
        EXPECT_EQ(yard.scene->query().at({8, 8}).size(), 0U);
    }
}

TEST(TileQueries, SeeTheCellUnderAPointInEveryOrientation) {
    using enum GridOrientation;
    for (const GridOrientation orientation : {orthogonal, isometric, staggered, hexagonal}) {
        const TileYard yard{{"# # ", " ## ", "#  #", "## #"}, 16, orientation};
        yard.map->set_position({30, -7});
        yard.map->set_rotation(Angle::from_degrees(25));
        yard.map->set_scale({2, 1.5});
        Rng rng{1};
        for (int count = 0; count < 100; ++count) {
            const Vec2 point = rng.point_in(yard.map->area());
            const GridCell cell = yard.map->cell_at(point);
            const CellList found =
                yard.scene->query().cells_in(*yard.layer, Shape::circle(1e-3f), at(yard.map->to_world(point)));
            EXPECT_EQ(found, yard.layer->tile(cell) ? CellList{cell} : CellList{});
        }
    }
}

TEST(TileQueries, RaysCastsAndTheNearest) {
    const TileYard yard{{"   ~ B  #"}};
    const Query solid = yard.scene->query(bricks | ground);
    const QueryHit hit = solid.ray({-1e6, 8}, {1e6, 8}).value();
    EXPECT_EQ(hit.node, yard.layer);
    EXPECT_EQ(hit.cell, (GridCell{5, 0}));
    EXPECT_EQ(hit.category, Mask{bricks});
    EXPECT_TRUE(is_near(hit.normal, {-1, 0}));
    EXPECT_EQ(yard.scene->query().ray_all({0, 8}, {500, 8}).size(), 3U);
    EXPECT_NEAR(solid.cast(Shape::circle(3), {120, 8}, {0, 8}).value().distance, 21, 0.01);
    EXPECT_FALSE(solid.ignoring(*yard.map).ray({0, 8}, {500, 8}));
    EXPECT_NEAR(solid.nearest({-300, 8}).value().distance, 380, 0.01);
    EXPECT_EQ(solid.nearest({120, 8}).value().cell, (GridCell{8, 0}));
    EXPECT_FALSE(solid.nearest({0, 8}, 79));
    EXPECT_EQ(solid.all().size(), 1U);
}

TEST(TileQueries, AgreeWithAHitboxForEachTile) {
    EXPECT_TRUE(holds_for_seeds(8, [](Rng& rng) {
        std::vector<std::string> rows(24, std::string(24, ' '));
        for (int count = 0; count < 30; ++count) {
            rows[rng.integer(0, 23)][rng.integer(0, 23)] = '#';
        }
        const TileYard yard{rows};
        for (const GridCell cell : yard.layer->cells()) {
            yard.actor(yard.map->cell_center(cell), {16, 16});
        }
        const Query tiles = yard.scene->query(ground);
        const Query boxes = yard.scene->query(actors);
        const auto agree = [](const std::optional<QueryHit>& a, const std::optional<QueryHit>& b) {
            return a.has_value() == b.has_value() && (!a || std::abs(a->distance - b->distance) < 0.02f);
        };
        for (int count = 0; count < 20; ++count) {
            const Vec2 from = random_point(rng, 300) + Vec2{190, 190};
            const Vec2 to = random_point(rng, 300) + Vec2{190, 190};
            const Shape shape = random_convex_shape(rng);
            RC_ASSERT(agree(tiles.ray(from, to), boxes.ray(from, to)));
            RC_ASSERT(tiles.ray_all(from, to).size() == boxes.ray_all(from, to).size());
            RC_ASSERT(agree(tiles.cast(shape, from, to), boxes.cast(shape, from, to)));
            RC_ASSERT(agree(tiles.nearest(from), boxes.nearest(from)));
        }
    }));
}

TEST(TileOverlay, OutlinesTheTilesThatCollide) {
    TileYard yard{{"...", "#/~"}, 32};
    yard.map->set_position({50, 10});
    yard.scene->set_background(colors::black);
    yard.app.set_shows_colliders(true);
    const Pixel black{0, 0, 0, 255};

    const Image frame = yard.app.screenshot();
    const Pixel ground = pixel_at(frame, {66, 42});
    EXPECT_NE(ground, black);
    EXPECT_EQ(pixel_at(frame, {98, 26}), ground);  // the slope
    EXPECT_EQ(pixel_at(frame, {98, 42}), black);
    EXPECT_NE(pixel_at(frame, {130, 42}), black);
    EXPECT_NE(pixel_at(frame, {130, 42}), ground);

    yard.layer->set_collider_enabled(false);
    EXPECT_EQ(pixel_at(yard.app.screenshot(), {66, 42}), black);
}

TEST(TileContacts, AWorldThatScrollsLateInTheTickMakesNone) {
    TileYard yard{{"#", "#"}};
    const auto bullet = yard.actor({22, 16}, {4, 4}, {.precise = true});
    bullet->set_parent(*yard.map);
    int hits = 0;
    yard.scene->on_contact(tile_kinds::actors, tile_kinds::ground, [&](Node&, Node&) { ++hits; });
    for (int tick = 0; tick < 10; ++tick) {
        yard.ticks(1);
        yard.map->set_position(yard.map->position() + Vec2{10, 0});
    }
    EXPECT_EQ(hits, 0);
}

TEST(TileContacts, BeginForTheHandlersOfANewCategory) {
    constexpr Category ghosts{9};
    TileYard yard{{"~~"}};
    const auto hero = yard.actor({16, 8}, {4, 4}, {.category = ghosts});
    std::string heard;
    yard.scene->on_contact(tile_kinds::actors, tile_kinds::water, [&](Node&, Node&) { heard += "splash;"; });
    yard.scene->on_contact_end(ghosts, tile_kinds::water, [&](Node&, Node&) { heard += "solid;"; });
    yard.ticks(2);
    hero->collider().set_category(tile_kinds::actors);
    yard.ticks(3);
    EXPECT_EQ(heard, "solid;splash;");
}

}  // namespace
}  // namespace puck::testing
