#include "assets/access.hpp"
#include "support/game.hpp"
#include "support/ldtk_files.hpp"

#include <puck/scene/camera.hpp>
#include <puck/scene/movement.hpp>
#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile_world.hpp>

namespace puck::testing {
namespace {

using ::testing::ElementsAre;

/// "row.world": rooms r0 to r19, of 10 by 5 cells of 10 points, from (0, 0) to (2000, 50). Each has a blue sky, and a
/// red floor with a wall on its sixth cell if the room is odd.
struct RoomRow : ScratchFolder {
    RoomRow() {
        Image{10, 10, {255, 0, 0, 255}}.save_png(path("floor.png"));
        Image{10, 10, {0, 0, 255, 255}}.save_png(path("sky.png"));
        for (int index = 0; index < 20; ++index) {
            write_room(index, index % 2 != 0);
        }
        write("row.world", R"json({"patterns": [{"regexp": "r(\\d+)()", "multiplierX": 100, "multiplierY": 50,
                                                 "offsetY": -50}]})json");
    }

    void write_room(int index, bool has_wall, const std::string& more = {}) const {
        std::string sky;
        std::string ground;
        for (int cell = 0; cell < 50; ++cell) {
            sky += "2,";
            ground += cell >= 40 || (has_wall && cell == 35) ? "1," : "0,";
        }
        write("r" + std::to_string(index) + ".tmx", R"(<map width="10" height="5" tilewidth="10" tileheight="10">
            <tileset firstgid="1" name="set" tilewidth="10" tileheight="10">
             <tile id="0" type="rock"><image source="floor.png"/></tile><tile id="1"><image source="sky.png"/></tile>
            </tileset><layer id="1" name="sky"><data encoding="csv">)" +
                                                        sky + R"(</data></layer>
            <layer id="2" name="ground"><data encoding="csv">)" +
                                                        ground + R"(</data></layer>
            <objectgroup id="3" name="things"><object id="1" name="spot" x="20" y="10"/></objectgroup>)" +
                                                        more + "</map>");
    }
};

constexpr Category world_rock{1};

/// The view is 100 by 50 points, and starts on the first room.
class TileWorldTest : public ::testing::Test {
protected:
    TileWorldTest() {
        game.scene->set_background(colors::black);
        world->set_collision({{.class_name = "rock", .category = world_rock, .friction = 0}});
        world->on_load([this](TileMap& level) { events.push_back('+' + level.name()); });
        world->on_drop([this](TileMap& level) { events.push_back('-' + level.name()); });
    }

    void look_at(float x, int ticks = 20) {
        game.scene->camera().teleport({x, 25});
        game.ticks(ticks);
    }

    std::vector<std::string> loaded() const {
        std::vector<std::string> names;
        for (const Ref<TileMap>& map : world->maps()) {
            names.push_back(map->name());
        }
        return names;
    }

    RoomRow files;
    TestGame game{{.size = {100, 50}, .assets = files.path()}};
    Ref<TileWorld> world = game.scene->add<TileWorld>("row", TileWorldOptions{.margin = 120});
    std::vector<std::string> events;
};

TEST_F(TileWorldTest, KnowsItsLevelsWithoutLoadingThem) {
    EXPECT_EQ(world->area(), (Rect{{}, {2000, 50}}));
    EXPECT_EQ(world->level("r3").area, (Rect{{300, 0}, {400, 50}}));
    EXPECT_EQ(world->level_at({450, 10})->name, "r4");
    EXPECT_FALSE(world->level_at({450, 60}));
    EXPECT_EQ(world->neighbors("r3").size(), 2U);
    EXPECT_FALSE(world->map("r3"));
    EXPECT_TRUE(throws([&] { world->load("r99"); }, "no level named \"r99\""));
    EXPECT_EQ(world->load("r3")->object("spot").position, Vec2(320, 40));
    EXPECT_EQ(world->map_at({310, 5})->cell_at({310, 5}), (GridCell{1, 4}));
}

TEST_F(TileWorldTest, LoadsAndDrawsAroundEachViewThatShowsIt) {
    game.scene->camera().set_viewport(Rect{{0, 0}, {0.5, 1}});
    game.scene->add<Camera>(Rect{{0.5, 0}, {1, 1}})->teleport({1950, 25});
    const auto map = game.scene->add<Camera>(Rect{{0.9, 0.9}, {1, 1}});
    map->teleport({1000, 25});
    map->set_mask(Category{1});
    look_at(50);
    EXPECT_THAT(loaded(), ElementsAre("r0", "r1", "r18", "r19"));
    const Image frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {30, 15}), colors::blue.to_pixel());
    EXPECT_EQ(pixel_at(frame, {80, 15}), colors::red.to_pixel());
}

TEST_F(TileWorldTest, LoadsWhatIsSeenAtOnceAndTheRestOneATick) {
    look_at(550, 1);
    EXPECT_THAT(loaded(), ElementsAre("r4", "r5", "r6"));
    game.ticks(10);
    EXPECT_EQ(loaded().size(), 4U);
    game.ticks(1);
    EXPECT_THAT(loaded(), ElementsAre("r3", "r4", "r5", "r6", "r7"));

    // To and fro across the line at which a level comes does not drop it.
    events.clear();
    for (const float x : {640.0f, 600.0f, 640.0f, 600.0f}) {
        look_at(x);
    }
    EXPECT_THAT(events, ElementsAre("+r8"));
    look_at(750);
    EXPECT_THAT(events, ElementsAre("+r8", "-r3", "+r9"));
}

TEST_F(TileWorldTest, WhilePausedOnlyWhatIsSeenComesAndNothingGoes) {
    look_at(50);
    world->set_paused(true);
    look_at(750);
    EXPECT_THAT(loaded(), ElementsAre("r0", "r1", "r2", "r6", "r7", "r8"));
}

TEST_F(TileWorldTest, FollowsItsOwnPlaceAndTheZoom) {
    world->teleport({-500, 0});
    game.scene->camera().set_zoom(0.5f);
    look_at(50, 1);
    EXPECT_THAT(loaded(), ElementsAre("r4", "r5", "r6"));
    game.scene->camera().set_zoom(0.25f);
    game.ticks(1);
    EXPECT_THAT(loaded(), ElementsAre("r3", "r4", "r5", "r6", "r7"));
}

TEST_F(TileWorldTest, EditsComeBackWithTheirLevelAndChildrenDoNot) {
    int markers = 0;
    world->on_load([&](TileMap& level) {
        if (level.name() != "r1") return;
        markers += level.tile_layer("ground")->tile({5, 3}) ? 1 : 0;
        level.tile_layer("ground")->erase_tile({5, 3});
    });
    look_at(150);
    const Ref<TileMap> first = world->map("r1");
    const Ref<Node> bat = first->add();
    first->tile_layer("ground")->erase_tile({2, 4});
    first->tile_layer("ground")->set_tile({2, 2}, first->add_tile({.class_name = "ladder"}));
    for (int visit = 0; visit < 2; ++visit) {
        look_at(1500);
        EXPECT_FALSE(first || bat);
        look_at(150);
        const Ref<TileLayer> ground = world->map("r1")->tile_layer("ground");
        EXPECT_FALSE(ground->tile({2, 4}));
        EXPECT_EQ(ground->tile_class({2, 2}), "ladder");
    }
    EXPECT_EQ(markers, 3);
}

TEST_F(TileWorldTest, EachLayerIsDrawnInAllLevelsBeforeTheNextAndNoCrackShows) {
    look_at(100);
    const Ref<Sprite> wide = world->map("r0")->layer("things")->add<Sprite>(colors::white, Vec2{20, 4});
    wide->set_position({100, 30});
    const Ref<Sprite> hero = game.box({99, 20}, {20, 4});
    world->track(*hero, "sky");
    game.box({100, 40}, {20, 4});
    game.app.tick();
    for (const int y : {20, 30, 40}) {
        EXPECT_EQ(pixel_at(game.app.screenshot(), {55, y}), (Pixel{255, 255, 255, 255})) << y;
    }

    for (const bool snaps : {false, true}) {
        game.scene->camera().set_snaps_to_pixels(snaps);
        for (const float zoom : {1.013f, 1.337f, 2.505f}) {
            game.scene->camera().set_zoom(zoom);
            look_at(300 + zoom, 1);
            const Image frame = game.app.screenshot();
            for (int x = 0; x < 100; ++x) {
                ASSERT_EQ(pixel_at(frame, {x, 30}), (Pixel{0, 0, 255, 255})) << zoom << " at " << x;
            }
        }
    }
}

TEST_F(TileWorldTest, ATrackedWalkerCrossesLevelsFarFromTheCamera) {
    for (int index = 0; index < 20; ++index) {
        files.write_room(index, false);
    }
    struct Strider : Sprite {
        Strider() : Sprite{colors::white, Vec2{8, 8}} { set_hitbox(); }
        void on_update(Seconds dt) override {
            const SlideResult moved = move_and_slide(*this, {300, -50}, dt, {.solid = world_rock, .up = {0, 1}});
            stumbles += !moved.on_floor || moved.on_wall ? 1 : 0;
        }
        int stumbles = 0;
    };
    const Ref<Strider> walker = game.scene->add<Strider>();
    walker->set_position({1010, 14});
    world->track(*walker, "things");
    game.ticks(150);
    EXPECT_EQ(walker->stumbles, 0);
    EXPECT_TRUE(is_near(walker->position(), {1760, 14}, 0.1f));
    EXPECT_EQ(walker->parent(), Ref<Node>{world->map("r17")->layer("things")});
    EXPECT_FALSE(world->map("r10"));

    world->set_depth(1);
    game.ticks(1);
    EXPECT_TRUE(walker && loaded().empty());
}

TEST_F(TileWorldTest, ABodySlidesOverASeamAndMeetsTheEdgeOnceItIsOne) {
    for (int index = 0; index < 20; ++index) {
        files.write_room(index, false);
    }
    const Ref<Sprite> ball = game.box({50, 14}, {8, 8});
    ball->set_body({.shape = Shape::circle(4), .friction = 0});
    world->track(*ball);
    for (int tick = 0; tick < 240; ++tick) {
        ball->set_velocity({171, -400});  // pressed into the floor, where it would catch on a corner
        game.app.tick();
        ASSERT_NEAR(ball->velocity().x, 171, 1) << ball->position().x;
    }

    ball->teleport({705, 5});
    world->map("r7")->tile_layer("ground")->erase_tile({0, 4});
    for (int tick = 0; tick < 10; ++tick) {
        ball->set_velocity({-60, 0});
        game.app.tick();
    }
    EXPECT_NEAR(ball->position().x, 704, 0.5);
}

TEST_F(TileWorldTest, PathsCrossTheLoadedLevels) {
    const NavGrid nav{*world, {.costs = {{"rock", impassable}}}};
    const FlowField flow{nav, {nav.cell_at({255, 15})}};
    const GridCell start = nav.cell_at({5, 15});
    EXPECT_EQ(flow.distance(start), impassable);
    look_at(150);
    EXPECT_EQ(flow.distance(start), 27);  // over one wall
    EXPECT_EQ(nav.find_path(start, {25, 3}).size(), 28U);
    world->map("r1")->tile_layer("ground")->erase_tile({5, 3});
    EXPECT_EQ(flow.distance(start), 25);
    look_at(1500);
    EXPECT_EQ(flow.distance(start), impassable);
    world->remove();
    game.ticks(1);
    EXPECT_FALSE(nav.is_open(start));
}

TEST_F(TileWorldTest, APictureGoesWithTheLastLevelThatShowsIt) {
    Image{4, 4}.save_png(files.path("mural.png"));
    files.write_room(4, false, R"(<imagelayer id="4" name="mural"><image source="mural.png"/></imagelayer>)");
    look_at(250);
    EXPECT_TRUE(world->map("r4")->layer("mural").as<ImageLayer>()->texture());
    look_at(1500);
    Image{6, 6}.save_png(files.path("mural.png"));
    look_at(250);
    EXPECT_EQ(world->map("r4")->layer("mural").as<ImageLayer>()->texture().size(), Vec2(6, 6));
}

TEST_F(TileWorldTest, ADamagedLevelThrowsInTheTickThatWouldLoadIt) {
    files.write("r2.tmx", "<map");
    look_at(50, 10);
    EXPECT_TRUE(throws([&] { game.app.tick(); }, "r2.tmx: line 1"));
}

TEST_F(TileWorldTest, ChangedFilesAreLoadedAgainUnlessTheyAreDamaged) {
    const Ref<Node> hero = game.scene->add();
    hero->set_position({50, 20});
    world->track(*hero, "things");
    look_at(50);
    assets::Watcher& watcher = detail::AssetsAccess::watcher(game.scene->assets());
    const LogCapture log;
    files.write("r0.tmx", "<map");
    EXPECT_EQ(watcher.poll(false), 0);
    EXPECT_THAT(loaded(), ElementsAre("r0", "r1", "r2"));

    files.write_room(0, true, " ");
    EXPECT_EQ(watcher.poll(false), 1);
    EXPECT_EQ(world->map("r0")->tile_layer("ground")->tile_category({5, 3}), Mask{world_rock});
    EXPECT_TRUE(world->map("r0")->contains(*hero));
    EXPECT_EQ(watcher.poll(false), 0);
}

TEST_F(TileWorldTest, CallbacksMayLoadReloadAndRemove) {
    bool has_reloaded = false;
    world->on_load([&](TileMap& level) {
        if (level.name() == "r0") world->load("r9");
        if (level.name() == "r1" && !std::exchange(has_reloaded, true)) world->reload();
    });
    look_at(50);
    EXPECT_THAT(loaded(), ElementsAre("r0", "r1", "r2"));
    world->map("r1")->remove();
    game.ticks(1);
    EXPECT_TRUE(world->map("r1"));
    world->on_drop([this](TileMap&) { world->remove(); });
    look_at(1500);
    EXPECT_FALSE(world);
}

TEST(TileWorlds, ReplayWhateverTheWindowTheFramesAndTheShake) {
    struct Tour : Scene {
        explicit Tour(bool shakes) {
            const Ref<TileWorld> world = add<TileWorld>("row", TileWorldOptions{.margin = 60});
            world->on_load([this](TileMap& level) { level.add()->set_position(rng().point_in(level.area())); });
            camera().set_velocity({700, 0});
            if (shakes) camera().shake(80, 5s);
        }
    };
    const RoomRow files;
    const AppOptions options{
        .size = {100, 50}, .assets = files.path(), .headless = true, .scale_mode = ScaleMode::aspect_fill};
    AppOptions recording = options;
    recording.seed = 5;
    recording.record = files.path("run");
    std::uint64_t hash = 0;
    {
        App app{recording};
        app.start<Tour>(false);
        app.advance(2s);
        hash = app.state_hash();
    }
    AppOptions replaying = options;
    replaying.replay = files.path("run");
    App again{replaying};
    again.start<Tour>(false);
    while (again.frame(1.0s / 24)) {
    }
    EXPECT_EQ(again.state_hash(), hash);

    const auto history = [&](Vec2 window, bool shakes) {
        App app{options};
        const Ref<TileWorld> world = app.start<Tour>(shakes)->find<TileWorld>();
        app.resize(window);
        std::vector<std::size_t> counts;
        for (int tick = 0; tick < 60; ++tick) {
            app.tick();
            counts.push_back(world->maps().size());
        }
        return counts;
    };
    EXPECT_EQ(history({100, 50}, false), history({30, 400}, true));
}

TEST(TileWorlds, OfLdtkHaveWorldsDepthsAndReferencesBetweenLevels) {
    const LdtkFiles files;
    TestGame game{{.size = {40, 40}, .assets = files.path()}};
    const Ref<TileWorld> world = game.scene->add<TileWorld>("keep");
    game.ticks(1);
    EXPECT_EQ(world->maps().size(), 2U);
    EXPECT_EQ(world->level("Yard").properties.text("music"), "wind");
    EXPECT_EQ(world->neighbors("Hall").size(), 2U);
    EXPECT_EQ(world->neighbors("Yard").size(), 1U);
    const MapObject guard = world->map("Yard")->object("Guard");
    EXPECT_EQ(guard.position, Vec2(-14, -20));
    EXPECT_EQ(guard.properties.point("post"), Vec2(-6, -8));
    const Properties opens = guard.properties.group("opens");
    EXPECT_EQ(world->load(opens.text("level"))->object(opens.text("iid")).position, Vec2(0, -8));
    world->map("Yard")->reload();
    EXPECT_EQ(world->map("Yard")->area(), (Rect{{-28, -24}, {0, -4}}));

    // The two are half a cell out of step.
    const NavGrid nav{*world, {.costs = {{"solid", impassable}}}};
    EXPECT_EQ(nav.find_path(nav.cell_at({-24, -8}), nav.cell_at({10, -8})).size(), 5U);

    world->set_depth(-1);
    game.ticks(1);
    EXPECT_EQ(world->maps().at(0)->name(), "Cellar");
    EXPECT_EQ(game.scene->add<TileWorld>("keep", TileWorldOptions{.world = "Moon"})->area(), (Rect{{0, -48}, {16, 0}}));
}

TEST(TileWorlds, AnEditOutlastsASaveThatRenamesItsLevelAndMixesOtherTiles) {
    const LdtkFiles files;
    const TestGame game{{.size = {40, 40}, .assets = files.path()}};
    const Ref<TileWorld> world = game.scene->add<TileWorld>("keep");
    const Ref<TileLayer> ground = world->load("Yard")->tile_layer("Ground");
    ground->set_tile({3, 0}, ground->tile({1, 2}));  // a value, with the tags of the tiles on it
    ground->erase_tile({1, 2});
    files.edit("keep.ldtk", "\"Yard\"", "\"Court\"");
    files.edit("keep.ldtk", R"({"px": [8, 16], "src": [0, 0])",
               R"({"px": [0, 16], "src": [16, 0]}, {"px": [8, 16], "src": [0, 0])");
    world->reload();
    EXPECT_EQ(world->map("Court")->tile_layer("Ground")->cells("Brick"), (std::vector<GridCell>{{3, 0}}));
}

}  // namespace
}  // namespace puck::testing
