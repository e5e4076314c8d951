#include "map_folder.hpp"
#include "platform/files.hpp"
#include "support/golden.hpp"

#include <puck/scene/label.hpp>
#include <puck/scene/query.hpp>
#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile_map.hpp>
#include <puck/tilemap/tile_world.hpp>

namespace puck::testing {

TEST(TileMap, FlipFlagsAreNoPartOfTheId) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "2147483751,2684354605,3221225517,0,0,0,0,0") + R"(
        <objectgroup><object id="1" gid="2147483751"/><object id="2" gid="2684354605"/>
        <object id="3" gid="3221225517"/></objectgroup>)");
    const std::vector<MapTile> expected{{.id = 103, .flipped_x = true},
                                        {.id = 45, .flipped_x = true, .flipped_diagonally = true},
                                        {.id = 45, .flipped_x = true, .flipped_y = true}};
    for (int index = 0; index < 3; ++index) {
        EXPECT_EQ(map->tile_layer("a")->tile({index, 0}), expected[index]);
        EXPECT_EQ(map->objects().at(index).tile, expected[index]);
    }
    EXPECT_EQ(expected[1].gid(), 2684354605U);
}

TEST(TileMap, TilesHaveClassesPropertiesAndShapes) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "1,2,0,0,0,0,0,2"));
    const Ref<TileLayer> layer = map->tile_layer("a");
    EXPECT_EQ(map->background(), colors::red);
    EXPECT_EQ(layer->tile_class({1, 0}), "wall");
    EXPECT_EQ(layer->tile_properties({1, 0}).integer("health"), 3);
    EXPECT_EQ(layer->tile_class({-1, 7}), "");
    EXPECT_EQ(layer->cells("wall"), (std::vector<GridCell>{{1, 0}, {3, 1}}));
    EXPECT_EQ(layer->cells().size(), 3U);
    EXPECT_EQ(map->tile_of_class("wall"), map->tile("set", 1));
    EXPECT_EQ(map->tile_info(MapTile{2}).shapes.at(0).bounds(), (Rect{{0, 6}, {10, 10}}));
}

TEST(TileMap, ObjectsAreInPucksCoordinates) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(R"(<group offsetx="100"><objectgroup name="things" offsety="2">
        <object id="1" name="door" type="exit" x="10" y="4" width="8" height="6"/>
        <object id="2" name="beam" x="10" y="4" width="8" height="2" rotation="90"/>
        <object id="3" name="route" x="5" y="5"><polyline points="0,0 10,5"/></object>
        <object id="4" name="chest" gid="2" x="20" y="18" width="20" height="10"/>
        <object id="5" name="pond" x="0" y="0" width="8" height="4"><ellipse/></object>
        <object id="6" name="start" x="3" y="3"><point/></object>
        <object id="7" name="sign" x="0" y="0" width="40" height="20"><text>Hi</text></object>
        </objectgroup></group>)");
    const Ref<ObjectLayer> layer = map->object_layer("things");
    EXPECT_EQ(layer->objects("exit").at(0).bounds(), (Rect{{10, 10}, {18, 16}}));
    EXPECT_EQ(map->object("door").bounds(), (Rect{{110, 8}, {118, 14}}));
    EXPECT_EQ(map->object("beam").rotation, -90_deg);
    EXPECT_EQ(map->object("beam").shape(), Shape::box({2, 8}, {109, 10}));
    EXPECT_EQ(map->object("route").points, (std::vector<Vec2>{{105, 13}, {115, 8}}));
    EXPECT_TRUE(map->object("pond").shape().contains({107, 16}));
    EXPECT_FALSE(map->object("pond").shape().contains({107.5, 17.5}));
    EXPECT_EQ(map->object_by_id(6).center(), (Vec2{103, 15}));
    EXPECT_TRUE(map->object("start").shape().empty());
    EXPECT_EQ(layer->find<Label>("sign")->text(), "Hi");

    const MapObject chest = map->object("chest");
    EXPECT_EQ(chest.class_name, "wall");
    EXPECT_EQ(chest.bounds(), (Rect{{120, 0}, {140, 10}}));
    EXPECT_EQ(layer->node_of(chest)->world_bounds(), chest.bounds());
    EXPECT_FALSE(layer->node_of(map->object("door")));
}

TEST(TileMap, TileObjectsAreAnimatedAndTinted) {
    MapFolder files;
    const Ref<TileMap> map =
        files.load(R"(<group name="g"><objectgroup><object id="1" gid="2"/></objectgroup></group>)");
    files.game.ticks(7);
    map->layer("g")->set_tint(colors::red);
    EXPECT_EQ(map->find<Sprite>()->texture(), map->tile_info(MapTile{3}).texture);
    EXPECT_EQ(map->find<Sprite>()->tint(), colors::red);
}

TEST(TileMap, AnIsometricObjectCoversItsCell) {
    const MapFolder files;
    const Ref<TileMap> map =
        files.load(R"(<objectgroup><object id="1" x="20" y="10" width="10" height="10"/></objectgroup>)", "isometric");
    EXPECT_EQ(map->objects().at(0).bounds(), map->cell_bounds({2, 1}));
    EXPECT_FLOAT_EQ(map->objects().at(0).shape().area(), 50);
}

TEST(TileMap, AnObliqueGridLeansButItsTilesDoNot) {
    MapFolder files;
    files.game.scene->set_background(colors::black);
    const std::string layers = csv_layer(1, "a", "0,0,0,0,0,1,0,0") + R"(<objectgroup>
        <object id="1" x="10" y="10" width="10" height="10"/><object id="2" gid="1" x="30" y="10"/></objectgroup>)";
    const Ref<TileMap> map = files.load(layers, R"(oblique" skewx="-4" skewy="2)");
    EXPECT_EQ(map->area(), (Rect{{}, {48, 28}}));
    EXPECT_EQ(map->cell_bounds({1, 1}), (Rect{{10, 4}, {24, 16}}));
    EXPECT_EQ(map->object_by_id(1).points, (std::vector<Vec2>{{10, 6}, {20, 4}, {24, 14}, {14, 16}}));
    EXPECT_EQ(map->object_by_id(2).bounds(), (Rect{{34, 12}, {44, 22}}));
    const Image frame = files.game.app.screenshot();
    EXPECT_EQ(frame.cropped({10, 84, 10, 10}), (Image{10, 10, {255, 255, 255, 255}}));
    EXPECT_EQ(std::ranges::count(frame.pixels(), Pixel{255, 255, 255, 255}), 200);

    map->set_collision({TileRule{}});
    const Shape cell = map->object_by_id(1).shape();
    for (int index = 0; index < 900; ++index) {
        const Vec2 point = Vec2{index % 30, index / 30} + Vec2{0.31, 0.43};
        ASSERT_EQ((map->cell_at(point) == GridCell{1, 1}), cell.contains(point)) << index;
        ASSERT_EQ(files.game.scene->query().at(point).size(), cell.contains(point) ? 1U : 0U);
    }
    EXPECT_TRUE(throws([&] { files.load("", R"(oblique" skewx="10" skewy="10)"); }, "line 1: the skew flattens"));
}

TEST(TileMap, ATileObjectKeepsItsAspectIfItsTilesetDoes) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(R"(<tileset firstgid="200" tilewidth="10" tileheight="10"
        fillmode="preserve-aspect-fit"><tileoffset x="1" y="0"/><image source="level.png"/></tileset>
        <objectgroup><object name="fit" gid="200" y="20" width="60" height="20"/>
        <object name="stretched" gid="1" y="20" width="60" height="20"/></objectgroup>)");
    EXPECT_EQ(map->find(".//fit")->world_bounds(), (Rect{{22, 0}, {42, 20}}));
    EXPECT_EQ(map->find(".//stretched")->world_bounds(), (Rect{{0, 0}, {60, 20}}));
}

TEST(TileMap, TheParallaxOriginIsAddedToTheViewAsInTheEditor) {
    MapFolder files;
    files.game.scene->set_background(colors::black);
    files.load(
        R"(<layer offsetx="5" parallaxx="0.5" parallaxy="0.5"><data encoding="csv">1,0,0,0,0,0,0,0</data></layer>)",
        R"(orthogonal" parallaxoriginx="40" parallaxoriginy="10)");
    // In Tiled's pixels the middle of the view is at (100, -30), so the layer is shifted by (70, -10).
    EXPECT_EQ(files.game.app.screenshot().cropped({75, 70, 10, 10}), (Image{10, 10, {255, 255, 255, 255}}));
}

TEST(TileMap, ObjectsWithoutIdsGetThemAndAreFoundWhileTheirLayerLasts) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(R"(<group><objectgroup name="a"><object name="door" gid="1"/></objectgroup>
        </group><objectgroup name="b"><object name="door" id="1"/>
        <object name="sign"><text bold="1" italic="1">Hi</text></object></objectgroup>)");
    EXPECT_EQ(map->object("door").id, 2);
    EXPECT_EQ(map->object_by_id(3).name, "sign");
    EXPECT_EQ(map->object_layer("b")->node_of(map->object("sign")).as<Label>()->font().style(),
              (FontStyle{FontWeight::bold, true}));
    map->layer("a")->remove();
    EXPECT_EQ(map->object("door").id, 1);
    EXPECT_TRUE(throws([&] { map->object_by_id(2); }, "no object with the id 2"));
}

TEST(TileMap, ALayerTakesMemoryOnlyForItsTiles) {
    const TestGame game;
    const Ref<TileMap> vast = game.scene->add<TileMap>(TileGrid{8192, 4096});
    const MapTile tile = vast->add_tile({});
    for (int count = 0; count < 2000; ++count) {  // 268 GB as arrays
        vast->add<TileLayer>()->set_tile({8191, count}, tile);
    }
    EXPECT_EQ(vast->find<TileLayer>()->cells(), (std::vector<GridCell>{{8191, 0}}));

    const Ref<TileMap> map = game.scene->add<TileMap>(TileGrid{100, 100});
    const Ref<TileLayer> layer = map->add<TileLayer>();
    std::vector<GridCell> diagonal;
    for (int step = 0; step < 100; ++step) {
        layer->set_tile(diagonal.emplace_back(GridCell{99 - step, step}), map->add_tile({}));
        ASSERT_EQ(layer->cells(), diagonal);
    }
    EXPECT_EQ(layer->tile({99, 0}), MapTile{1});
}

TEST(TileMap, EachPointIsInTheCellWithTheNearestMiddle) {
    const TestGame game;
    Rng rng{3};
    for (int kind = 0; kind < 16; ++kind) {
        TileGrid grid{5, 4, {20, 20}, static_cast<GridOrientation>(kind / 4), kind % 2 == 0, kind % 4 < 2, 15};
        if (grid.orientation == GridOrientation::hexagonal)
            grid.cell_size = kind % 2 == 0 ? Vec2{30, 26} : Vec2{26, 30};
        const Ref<TileMap> map = game.scene->add<TileMap>(grid);
        EXPECT_EQ(map->area().min, Vec2{}) << kind;
        for (int trial = 0; trial < 200; ++trial) {
            const Vec2 point{rng.uniform(-100, 200), rng.uniform(-100, 200)};
            const GridCell cell = map->cell_at(point);
            ASSERT_EQ(map->cell_at(map->cell_center(cell)), cell) << kind;
            for (int other = 0; other < 25; ++other) {
                const Vec2 center = map->cell_center(cell + GridCell{other % 5 - 2, other / 5 - 2});
                ASSERT_LE(distance(point, map->cell_center(cell)), distance(point, center) + 0.5f) << kind;
            }
        }
    }
}

TEST(TileMap, AnInfiniteMapGrowsWithItsTiles) {
    const TestGame game;
    const Ref<TileMap> map = game.scene->add<TileMap>(TileGrid{.cell_size = {1, 1}, .infinite = true});
    const Ref<TileLayer> layer = map->add<TileLayer>();
    layer->set_tile({-1, 17}, map->add_tile({}));
    layer->set_tile({40, -3}, MapTile{1});
    EXPECT_EQ(layer->cells(), (std::vector<GridCell>{{40, -3}, {-1, 17}}));
    EXPECT_EQ(map->area(), (Rect{{-16, -32}, {48, 16}}));
}

TEST(TileMap, ReloadKeepsLayersAndTheirChildren) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "1,1,1,1,1,1,1,1") + csv_layer(2, "b", "0,0,0,0,0,0,0,0"));
    const Ref<TileLayer> kept = map->tile_layer("a");
    const Ref<TileLayer> dropped = map->tile_layer("b");
    const Ref<Node> hero = kept->add();
    const NavGrid nav{*map, {.costs = {{"wall"}}}};

    files.write(csv_layer(1, "a", "1,1,999"));
    EXPECT_THROW(map->reload(), FileError);
    EXPECT_TRUE(dropped);
    EXPECT_EQ(kept->tile({0, 0}), MapTile{1});

    files.write(csv_layer(3, "new", "0,0,0,0,0,0,0,0") + csv_layer(1, "renamed", "2,1,1,1,1,1,1,1"));
    map->reload();
    EXPECT_TRUE(hero);
    EXPECT_FALSE(dropped);
    EXPECT_EQ(map->children(), (std::vector<Ref<Node>>{map->layer("new"), kept}));
    EXPECT_EQ(kept->name(), "renamed");
    EXPECT_FALSE(nav.is_open({0, 0}));
}

TEST(TileMap, PathsGoAroundAWallWhereItsLayerHasPutIt) {
    const MapFolder files;
    const Ref<TileMap> map =
        files.load("<group name='gate' offsetx='19'>" + csv_layer(1, "a", "2,0,0,0,0,0,0,0") + "</group>");
    map->set_position({300, 0});
    const NavGrid nav{*map, {.costs = {{"wall"}}}};
    const FlowField flow{nav, {{3, 0}}};
    EXPECT_TRUE(nav.is_open({0, 0}));
    EXPECT_FALSE(nav.is_open({2, 0}));
    EXPECT_EQ(flow.distance({0, 0}), 5);
    map->layer("gate")->set_position({20, -10});
    EXPECT_EQ(flow.distance({0, 0}), 3);
    EXPECT_FALSE(nav.is_open({2, 1}));
}

// The expected colours are worked out by the formulas of the W3C's "Compositing and Blending".
TEST(TileMap, HasTheBlendModesThatNeedTheBackdrop) {
    const std::pair<std::string, Pixel> modes[] = {
        {"overlay", {82, 173, 102, 255}},    {"darken", {51, 51, 102, 255}},
        {"lighten", {204, 204, 128, 255}},   {"color-dodge", {255, 255, 205, 255}},
        {"color-burn", {0, 0, 0, 255}},      {"hard-light", {173, 82, 103, 255}},
        {"soft-light", {89, 180, 102, 255}}, {"difference", {153, 153, 26, 255}},
        {"exclusion", {173, 173, 128, 255}}};
    MapFolder files;
    const Pixel ground{51, 204, 102, 255};
    files.game.box({20, 15}, {40, 10}, Color::from_hex(0x33CC66));
    const LogCapture log;
    const Ref<TileMap> map = files.load("");
    for (const auto& [mode, expected] : modes) {
        files.write("<layer id='1' name='a' tintcolor='#cc3380' mode='" + mode +
                    "'><data encoding='csv'>1,0,0,0,0,0,0,0</data></layer>");
        map->reload();
        const Image frame = files.game.app.screenshot();
        EXPECT_TRUE(is_near_pixel(pixel_at(frame, {5, 15}), expected)) << mode;
        EXPECT_EQ(pixel_at(frame, {15, 15}), ground) << mode;
    }
    map->layer("a")->set_alpha(0.5f);
    EXPECT_TRUE(is_near_pixel(pixel_at(files.game.app.screenshot(), {5, 15}), {112, 189, 115, 255}));
    map->layer("a")->set_blend_mode(BlendMode::alpha);
    EXPECT_TRUE(is_near_pixel(pixel_at(files.game.app.screenshot(), {5, 15}), {128, 128, 115, 255}));
    EXPECT_TRUE(log.lines().empty());
}

TEST(TileMap, ALayerWithOneIsSortedAmongItsChildren) {
    MapFolder files;
    const Ref<TileMap> map = files.load("<layer id='1' name='a' tintcolor='#cc3380' mode='difference'><data "
                                        "encoding='csv'>1,1,0,0,0,0,0,0</data></layer>");
    const Ref<TileLayer> layer = map->tile_layer("a");
    layer->set_y_sorted(true);
    for (const Vec2 place : {Vec2{5, 12}, Vec2{15, 8}}) {
        layer->add<Sprite>(Color::from_hex(0x33CC66), Vec2{8, 20})->set_position(place);
    }
    const Image frame = files.game.app.screenshot();
    EXPECT_TRUE(is_near_pixel(pixel_at(frame, {5, 15}), {153, 153, 26, 255})) << "behind the tile";
    EXPECT_EQ(pixel_at(frame, {15, 15}), (Pixel{51, 204, 102, 255})) << "in front of it";
}

TEST(TileMap, AnObjectLayerHasThemToo) {
    MapFolder files;
    files.game.box({20, 15}, {40, 10}, Color::from_hex(0x33CC66));
    const LogCapture log;
    const Ref<TileMap> map = files.load("<objectgroup id='1' name='a' tintcolor='#cc3380' mode='difference'>"
                                        "<object id='1' gid='1' x='0' y='10' width='10' height='10'/></objectgroup>");
    const Image frame = files.game.app.screenshot();
    EXPECT_TRUE(is_near_pixel(pixel_at(frame, {5, 15}), {153, 153, 26, 255}));
    EXPECT_EQ(pixel_at(frame, {15, 15}), (Pixel{51, 204, 102, 255}));
    map->layer("a")->set_blend_mode(BlendMode::alpha);
    EXPECT_TRUE(is_near_pixel(pixel_at(files.game.app.screenshot(), {5, 15}), {204, 51, 128, 255}));
    EXPECT_TRUE(log.lines().empty());
}

TEST(TileMap, AnObjectLayerIsBlendedInEachLevelOfAWorld) {
    MapFolder files;
    files.game.box({50, 15}, {100, 10}, Color::from_hex(0x33CC66));
    files.write("<objectgroup id='1' name='a' tintcolor='#cc3380' mode='difference'>"
                "<object id='1' gid='1' x='0' y='10' width='10' height='10'/></objectgroup>");
    files.folder.write("other.tmx", platform::read_file(files.folder.path("level.tmx")));
    files.folder.write("both.world",
                       R"({"maps": [{"fileName": "level.tmx", "x": 0, "y": -20, "width": 40, "height": 20},
        {"fileName": "other.tmx", "x": 40, "y": -20, "width": 40, "height": 20}]})");
    files.game.scene->add<TileWorld>("both");
    files.game.ticks(2);
    const Image frame = files.game.app.screenshot();
    EXPECT_TRUE(is_near_pixel(pixel_at(frame, {5, 15}), {153, 153, 26, 255}));
    EXPECT_TRUE(is_near_pixel(pixel_at(frame, {45, 15}), {153, 153, 26, 255}));
}

TEST(TileMap, ATextIsUnderlinedAndStruckOut) {
    MapFolder files;
    const Ref<TileMap> map = files.load("");
    // The heights at which the gap between two dots is green.
    const auto inked = [&](const std::string& style) {
        files.write("<objectgroup id='1'><object id='1' x='0' y='-60' width='100' height='60'>"
                    "<text pixelsize='32' color='#00ff00' " +
                    style + ">.    .</text></object></objectgroup>");
        map->reload();
        const Image frame = files.game.app.screenshot();
        std::vector<int> heights;
        for (int y = 0; y < 100; ++y) {
            if (pixel_at(frame, {30, y}) == Pixel{0, 255, 0, 255}) heights.push_back(y);
        }
        return heights;
    };
    // The top is at 80, and the baseline 30 below it.
    EXPECT_THAT(inked("underline='1'"), ::testing::ElementsAre(46, 47));
    EXPECT_THAT(inked("strikeout='1'"), ::testing::ElementsAre(59, 60));
    EXPECT_EQ(inked("underline='1' strikeout='1'").size(), 4U);
    EXPECT_TRUE(inked("").empty());
}

TEST(TileMap, NamesABlendModeThatItLacks) {
    const MapFolder files;
    const LogCapture log;
    EXPECT_EQ(files.load("<group name='a' mode='add'/><group name='b' mode='overlay'/>")->layer("a")->blend_mode(),
              BlendMode::add);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("has no blend mode \"overlay\"")));
}

TEST(TileMap, AMapBelowAnotherKeepsToItself) {
    const MapFolder maps;
    const auto outer = maps.load(csv_layer(1, "ground", "1,1,1,1,1,1,1,1") + csv_layer(2, "walls", "2,0,0,0,0,0,0,0") +
                                 R"(<objectgroup id="3" name="things"><object id="1" name="door"/></objectgroup>)");
    const auto inner = outer->layer("ground")->add<TileMap>("level");
    EXPECT_EQ(outer->objects().size(), 1u);
    EXPECT_EQ(outer->tile_layer("walls")->parent(), outer);

    outer->set_collision({{.class_name = "wall", .category = Category{1}}});
    EXPECT_EQ(outer->tile_layer("walls")->tile_category({0, 0}), Mask{Category{1}});
    EXPECT_EQ(inner->tile_layer("walls")->tile_category({0, 0}), Mask{});
    outer->reload();
    EXPECT_EQ(inner->objects().size(), 1u);
}

TEST(TileMap, ATileThatItsImageHasLostIsTheTilesetsFault) {
    const MapFolder files;
    Image{20, 20}.save_png(files.folder.path("level.png"));
    EXPECT_TRUE(throws([&] { files.load(csv_layer(1, "a", "1,50,0,0,0,0,0,0")); },
                       R"(set.tsx: tileset "set": tile 49 lies outside its image of 20x20 pixels)"));
}

TEST(TileMap, FollowsItsFileItsTilesetsAndTheirImages) {
    MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "1,1,1,1,1,1,1,1"));
    const LogCapture log;
    files.write(csv_layer(1, "a", "10,1,"));
    EXPECT_EQ(files.game.app.reload_changed(), 0);
    EXPECT_EQ(map->tile_layer("a")->tile({0, 0}), MapTile{1});
    files.write(csv_layer(1, "a", "10,1,1,1,1,1,1,1"));
    EXPECT_EQ(files.game.app.reload_changed(), 1);
    EXPECT_EQ(map->tile_layer("a")->tile({0, 0}), MapTile{10});

    files.folder.write("set.tsx", R"(<tileset name="set" tilewidth="10" tileheight="10">
        <image source="level.png"/><tile id="9" type="lava"/></tileset>)");
    EXPECT_EQ(files.game.app.reload_changed(), 1);
    EXPECT_EQ(map->tile_of_class("lava"), MapTile{10});

    EXPECT_EQ(pixel_at(files.game.app.screenshot(), {5, 5}), (Pixel{255, 255, 255, 255}));
    Image{110, 120, {0, 0, 255, 255}}.save_png(files.folder.path("level.png"));
    EXPECT_EQ(files.game.app.reload_changed(), 1);
    EXPECT_EQ(pixel_at(files.game.app.screenshot(), {5, 5}), (Pixel{0, 0, 255, 255}));
}

TEST(TileMap, EditsAreInTheStateHash) {
    MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "1,1,1,1,1,1,1,1"));
    const std::uint64_t before = files.game.app.state_hash();
    map->tile_layer("a")->erase_tile({1, 1});
    EXPECT_NE(files.game.app.state_hash(), before);
}

TEST(TileMap, RefusesWhatIsWrong) {
    const MapFolder files;
    const Ref<Scene> scene = files.game.scene;
    const Ref<TileMap> map = scene->add<TileMap>(TileGrid{.columns = 3, .rows = 3});
    const Ref<TileLayer> layer = map->add<TileLayer>("a");
    const MapTile first = map->add_tileset("set");
    EXPECT_TRUE(throws([&] { layer->set_tile({3, 0}, first); }, "the cell (3, 0) is outside the map"));
    EXPECT_TRUE(throws([&] { layer->set_tile({}, MapTile{122}); }, "the map has no tile 122"));
    EXPECT_TRUE(throws([&] { layer->set_tile({}, MapTile{-1}); }, "the map has no tile -1"));
    EXPECT_TRUE(throws([&] { map->object_layer("a"); }, "it has none"));
    EXPECT_TRUE(throws([&] { map->object("door"); }, "no object named"));
    EXPECT_TRUE(throws([&] { map->reload(); }, "built in code"));
    EXPECT_TRUE(throws([&] { scene->add<TileLayer>(); }, "must be added to a TileMap"));
    EXPECT_TRUE(throws([&] { scene->add<TileMap>(TileGrid{.cell_size = {}}); }, "the cell size"));
    EXPECT_TRUE(throws([&] { scene->add<TileMap>(TileGrid{.cell_size = {1e-45f, 8}}); }, "the cell size"));
    EXPECT_TRUE(throws([&] { scene->add<TileMap>(TileGrid{.columns = 50'000, .rows = 50'000}); }, "the limit"));
    EXPECT_THROW(scene->add<TileMap>("nowhere"), FileError);
    EXPECT_EQ(scene->child_count(), 1);
}

}  // namespace puck::testing
