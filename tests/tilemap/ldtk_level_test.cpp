#include "assets/access.hpp"
#include "support/game.hpp"
#include "support/ldtk_files.hpp"

#include <puck/scene/camera.hpp>
#include <puck/scene/query.hpp>
#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile_map.hpp>

namespace puck::testing {
namespace {

class LdtkLevel : public ::testing::Test {
protected:
    LdtkLevel() {
        game.scene->set_background(colors::black);
        game.scene->set_default_filter(Filter::nearest);
    }

    Image picture() {
        game.app.tick();
        return game.app.screenshot();
    }

    static constexpr Pixel red{255, 0, 0, 255};
    static constexpr Pixel green{0, 255, 0, 255};
    static constexpr Pixel blue{0, 0, 255, 255};
    static constexpr Pixel white{255, 255, 255, 255};
    static constexpr Pixel black{0, 0, 0, 255};

    LdtkFiles files;
    TestGame game{{.size = {40, 40}, .assets = files.path()}};
};

TEST_F(LdtkLevel, HasItsOwnSizeAndEachLayerItsOwnGrid) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep");
    EXPECT_EQ(map->name(), "Yard");
    EXPECT_EQ(map->area(), (Rect{{}, {28, 20}}));
    EXPECT_EQ(map->background(), Color::from_hex(0x102030));
    EXPECT_EQ(map->grid().cell_size, Vec2(8, 8));
    EXPECT_EQ(map->cell_at({1, 13}), (GridCell{0, 0}));
    EXPECT_EQ(map->cell_at({1, 11}), (GridCell{0, 1}));
    const Ref<TileLayer> fine = map->tile_layer("Fine");
    EXPECT_EQ(fine->cell_center({5, 0}), Vec2(22, 18));
    EXPECT_EQ(fine->tile_class(fine->cell_at({22, 18})), "wire");
    EXPECT_EQ(fine->grid().columns, 7);
}

TEST_F(LdtkLevel, DrawsStackedShiftedAndTranslucentTilesWithinTheLevel) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep", "Yard");
    map->layer("Things")->set_hidden(true);
    map->set_position({4, 0});
    const Image frame = picture();
    const auto at = [&](int x, int y) { return pixel_at(frame, {4 + x, 19 - y}); };
    EXPECT_EQ(at(0, 0), white);
    EXPECT_EQ(at(3, 3), red);
    EXPECT_EQ(at(4, 3), green);  // flipped, over the red one
    EXPECT_EQ(at(15, 7), white);
    EXPECT_EQ(at(19, 0), blue);
    EXPECT_EQ(at(20, 0), black);
    EXPECT_EQ(at(27, 0), red);  // its white corner is beyond the level
    EXPECT_EQ(at(28, 0), black);
    EXPECT_EQ(at(22, 2), black);  // a value with no tile
    EXPECT_NEAR(at(12, 12).r, 128, 1);
    EXPECT_EQ(at(9, 17), green);  // from the next cell, but later in the list
    EXPECT_EQ(at(10, 17), red);
    EXPECT_EQ(at(0, 8), red);
    EXPECT_EQ(at(-1, 9), black);
}

TEST_F(LdtkLevel, AnEditReplacesAllThatACellShows) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep");
    map->layer("Things")->set_hidden(true);
    map->tile_layer("Paint")->set_tile({0, 0}, map->tile("Tiles", 1));
    map->tile_layer("Ground")->erase_tile({1, 2});
    const Image frame = picture();
    EXPECT_EQ(pixel_at(frame, {1, 15}), green);
    EXPECT_EQ(pixel_at(frame, {5, 15}), black);
    EXPECT_EQ(pixel_at(frame, {12, 2}), black);
}

TEST_F(LdtkLevel, ValuesGroupsAndTagsAreClasses) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep");
    const Ref<TileLayer> ground = map->tile_layer("Ground");
    EXPECT_EQ(ground->tile({0, 2}), map->tile("Ground", 2));
    EXPECT_EQ(ground->tile_class({1, 2}), "rock");
    EXPECT_EQ(ground->tile_class({2, 2}), "1");
    EXPECT_EQ(ground->tile_properties({1, 2}).integer("value"), 2);
    EXPECT_FALSE(ground->tile({0, 1}));  // it shows a tile, but has no value
    EXPECT_EQ(ground->cells("solid").size(), 2U);
    EXPECT_EQ(ground->cells("Brick"), (std::vector<GridCell>{{1, 2}}));
    EXPECT_EQ(map->tile_info(map->tile_of_class("Hot")).properties.text("data"), "hits=3");

    constexpr Category hot{1};
    constexpr Category wire{2};
    map->set_collision({{.class_name = "Hot", .category = hot}, {.class_name = "wire", .category = wire}});
    EXPECT_EQ(map->tile_layer("Paint")->tile_category({0, 0}), Mask{hot});  // under the moss
    const auto hit = game.scene->query(wire).ray({0, 18}, {28, 18});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(is_near(hit->point, {20, 18}));

    const NavGrid nav{*map, {.costs = {{"solid", impassable}, {"wire", 5}}}};
    EXPECT_FALSE(nav.is_open({0, 2}));
    EXPECT_EQ(nav.cost({2, 0}), 5);
    EXPECT_EQ(nav.cost({3, 0}), 1);
}

TEST_F(LdtkLevel, EntitiesAreObjects) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep");
    const MapObject guard = map->objects("Guard").at(0);
    EXPECT_EQ(guard.position, Vec2(14, 4));
    EXPECT_EQ(guard.bounds(), (Rect{{10, 4}, {18, 20}}));
    EXPECT_THAT(guard.tags, ::testing::ElementsAre("enemy"));
    EXPECT_EQ(map->object("guard").id, guard.id);
    EXPECT_EQ(map->object_layer("Things")->node_of(guard)->world_bounds(), (Rect{{10, 4}, {18, 12}}));

    const Properties opens = guard.properties.group("opens");
    const MapObject gate = game.scene->add<TileMap>("keep", opens.text("level"))->object(opens.text("iid"));
    EXPECT_EQ(gate.class_name, "Gate");
    EXPECT_EQ(gate.kind, MapObjectKind::rectangle);  // its picture is one of the editor's own
}

TEST_F(LdtkLevel, AnEntitysTileIsRepeatedWholeOrBetweenItsBorders) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep");
    map->layer("Paint")->set_hidden(true);
    map->layer("Ground")->set_hidden(true);
    files.edit("keep.ldtk", R"("px": [12, 16], "width": 8, "height": 16)",
               R"("px": [12, 20], "width": 20, "height": 20)");
    // From the entity's top left corner.
    const auto white_corners = [&](std::string_view from, std::string_view to) {
        files.edit("keep.ldtk", from, to);
        map->reload();
        const Image frame = picture();
        std::vector<GridCell> found;
        for (int index = 0; index < 400; ++index) {
            const GridCell place{index % 20, index / 20};
            const Pixel pixel = pixel_at(frame, {4 + place.x, 19 - place.y});
            if (pixel != red) found.push_back(place);
            EXPECT_TRUE(pixel == red || pixel == white) << index;
        }
        EXPECT_EQ(pixel_at(frame, {24, 10}), black);
        return found;
    };
    using Places = std::vector<GridCell>;
    EXPECT_EQ(white_corners("\"FitInside\"", "\"Repeat\""),
              (Places{{0, 0}, {8, 0}, {16, 0}, {0, 8}, {8, 8}, {16, 8}, {0, 16}, {8, 16}, {16, 16}}));
    EXPECT_EQ(white_corners("\"Repeat\"", R"("NineSlice", "nineSliceBorders": [2, 3, 1, 0])"),
              (Places{{0, 0}, {5, 0}, {10, 0}, {15, 0}}));
    EXPECT_EQ(map->object_layer("Things")->node_of(map->object("guard"))->world_bounds(), (Rect{{4, 0}, {24, 20}}));
}

TEST_F(LdtkLevel, ABackgroundIsScaledAndCutOrRepeated) {
    const Ref<TileMap> map = game.scene->add<TileMap>("keep", "Hall");
    const Image covered = picture();
    EXPECT_EQ(pixel_at(covered, {10, 15}), red);
    EXPECT_EQ(pixel_at(covered, {11, 0}), green);
    EXPECT_EQ(pixel_at(covered, {16, 8}), black);

    files.edit("keep.ldtk", "\"Cover\"", "\"Repeat\"");
    files.edit("keep.ldtk", "\"scale\": [2, 2]", "\"scale\": [1, 1]");
    map->reload();
    const Image repeated = picture();
    EXPECT_EQ(pixel_at(repeated, {7, 2}), green);
    EXPECT_EQ(pixel_at(repeated, {7, 17}), black);

    files.edit("keep.ldtk", R"("bgRelPath": "tiles.png")", R"("bgRelPath": "gone.png")");
    const LogCapture log;
    map->reload();
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("\"gone.png\" was not found")));
}

TEST_F(LdtkLevel, ParallaxScalesAboutTheMiddleOfTheView) {
    game.scene->add<TileMap>("keep", "Cellar");
    game.scene->camera().teleport({8, 16});
    // The tile is from 8 to 16 points right of the camera and from 0 to 8 below it, and is seen at half of that.
    const Image frame = picture();
    EXPECT_EQ(pixel_at(frame, {27, 16}), red);
    EXPECT_EQ(pixel_at(frame, {24, 16}), red);
    EXPECT_EQ(pixel_at(frame, {23, 16}), black);
    EXPECT_EQ(pixel_at(frame, {28, 16}), black);
    EXPECT_EQ(pixel_at(frame, {27, 15}), black);
}

TEST_F(LdtkLevel, AnOldProjectTakesWhatItLacksFromItsDefinitions) {
    const Ref<TileMap> map = game.scene->add<TileMap>("old", "Second");
    const Ref<TileLayer> ground = map->tile_layer("Ground");
    EXPECT_EQ(ground->tile_class({1, 1}), "water");
    EXPECT_EQ(ground->position(), Vec2(1, 0));
    EXPECT_EQ(map->object("Hero").bounds(), (Rect{{1, 0}, {7, 10}}));
    const Image frame = picture();
    EXPECT_EQ(pixel_at(frame, {4, 4}), green);
    EXPECT_NEAR(pixel_at(frame, {8, 4}).r, 128, 1);
}

TEST_F(LdtkLevel, ALevelsOwnFileIsWatched) {
    const Ref<TileMap> map = game.scene->add<TileMap>("apart");
    const Ref<TileLayer> paint = map->tile_layer("Paint");
    files.edit("apart/room.ldtkl", "\"src\": [8, 0]", "\"src\": [16, 0]");
    EXPECT_EQ(detail::AssetsAccess::watcher(game.scene->assets()).poll(false), 1);
    EXPECT_EQ(paint->tile({1, 0}), map->tile("Tiles", 2));
}

}  // namespace
}  // namespace puck::testing
