// A world of four levels beside one map that has the same cells.

#include "assets/access.hpp"
#include "map_folder.hpp"

#include <puck/core/rng.hpp>
#include <puck/scene/camera.hpp>
#include <puck/tilemap/tile_world.hpp>

namespace puck::testing {
namespace {

constexpr Category seam_water{1};
constexpr Category seam_swimmer{2};

/// "wood.world" has the levels a and b above c and d, of 5 by 5 cells of 10 points, from (0, 0) to (100, 100), and
/// "whole.tmx" is the same. Trees are 30 points a side, and "shore" has the corner terrain "sand", whose tile n has
/// the corners of the bits of n. Each level numbers the tilesets in its own way, and d has no shore.
class WorldSeams : public ::testing::Test {
protected:
    WorldSeams() {
        Image{30, 30, {0, 200, 0, 255}}.save_png(files.path("oak.png"));
        Image{30, 30, {0, 90, 60, 255}}.save_png(files.path("fir.png"));
        Image{40, 40, {200, 200, 0, 255}}.save_png(files.path("shore.png"));
        files.write("trees.tsx", R"(<tileset name="trees" tilewidth="30" tileheight="30">
            <tile id="0" type="oak"><image source="oak.png"/></tile>
            <tile id="1" type="fir"><image source="fir.png"/></tile></tileset>)");
        std::string shore = R"(<tileset name="shore" tilewidth="10" tileheight="10"><image source="shore.png"/>
            <tile id="0" type="water"/><wangsets><wangset name="Land"><wangcolor name="sand"/>)";
        for (int id = 1; id < 16; ++id) {
            shore += "<wangtile tileid='" + std::to_string(id) + "' wangid='";
            for (int corner = 0; corner < 4; ++corner) {
                shore += "0," + std::to_string(id >> corner & 1) + (corner < 3 ? "," : "'/>");
            }
        }
        files.write("shore.tsx", shore + "</wangset></wangsets></tileset>");
        write_map("whole", {}, 10, 1);
        write_map("a", {0, 0}, 5, 1);
        write_map("b", {5, 0}, 5, 11);
        write_map("c", {0, 5}, 5, 21);
        write_map("d", {5, 5}, 5, 31);
        files.write("wood.world", R"({"maps": [{"fileName": "d.tmx", "x": 50, "y": -50, "width": 50, "height": 50},
            {"fileName": "a.tmx", "x": 0, "y": -100, "width": 50, "height": 50},
            {"fileName": "b.tmx", "x": 50, "y": -100, "width": 50, "height": 50},
            {"fileName": "c.tmx", "x": 0, "y": -50, "width": 50, "height": 50}]})");
        world = game.scene->add<TileWorld>("wood", TileWorldOptions{.margin = 8});
    }

    /// The second row is water. `oak` is the id of the first tree.
    void write_map(const std::string& name, GridCell first, int side, int oak, const std::string& more = {}) const {
        std::string water;
        std::string ground;
        std::string trees;
        for (int index = 0; index < side * side; ++index) {
            const GridCell cell = first + GridCell{index % side, index / side};
            water += std::to_string(cell.y == 1 ? oak + 2 : 0) + ',';
            ground += "0,";
            trees += std::to_string((cell.x + 2 * cell.y) % 3 == 0 ? oak + (cell.x + cell.y / 2) % 2 : 0) + ',';
        }
        const std::string size = std::to_string(side);
        const std::string shore = "<tileset firstgid='" + std::to_string(oak + 2) + "' source='shore.tsx'/>";
        files.write(name + ".tmx", "<map width='" + size + "' height='" + size + "' tilewidth='10' tileheight='10'>" +
                                       "<tileset firstgid='" + std::to_string(oak) + "' source='trees.tsx'/>" +
                                       (name != "d" ? shore : "") + more + csv_layer(1, "water", water) +
                                       csv_layer(2, "ground", ground) + csv_layer(3, "trees", trees) + "</map>");
    }

    /// The corners that are sand, as bits, or -1.
    static int sand_at(const TileMap& map, Vec2 point) {
        const MapTile tile = map.tile_layer("ground")->tile(map.cell_at(point));
        return tile ? tile.id - map.tile("shore", 0).id : -1;
    }

    void look_at(Vec2 point) {
        game.scene->camera().teleport(point);
        game.ticks(2);
    }

    ScratchFolder files;
    TestGame game{{.size = {100, 100}, .assets = files.path()}};
    Ref<TileWorld> world;
};

TEST_F(WorldSeams, SpritesAreSortedAmongTheTreesOfEveryLevel) {
    const Ref<Node> actors = world->sorted_layer("trees");
    game.ticks(1);
    const Ref<TileMap> whole = game.scene->add<TileMap>("whole");
    whole->layer("trees")->set_y_sorted(true);

    Rng rng{3};
    std::vector<std::array<Ref<Sprite>, 2>> twins;
    for (int index = 0; index < 40; ++index) {
        const Color color = Color::from_hex(0x800000 + index * 0x030005);
        const Ref<Node> parent = index % 2 == 0 ? actors : Ref<Node>{world->maps()[index / 2 % 4]->layer("trees")};
        twins.push_back(
            {parent->add<Sprite>(color, Vec2{14, 14}), whole->layer("trees")->add<Sprite>(color, Vec2{14, 14})});
    }
    for (int round = 0; round < 3; ++round) {
        // Each at a height of its own, and some at that of a row of trees.
        for (int index = 0; index < 40; ++index) {
            const Vec2 place{rng.integer(0, 100), (index * 7 + round * 11) % 40 * 2 + 10};
            twins[index][0]->teleport(place);
            twins[index][1]->teleport(place);
        }
        const auto picture_of = [&](bool is_world) {
            world->set_hidden(!is_world);
            whole->set_hidden(is_world);
            game.ticks(1);
            return game.app.screenshot();
        };
        EXPECT_EQ(picture_of(true), picture_of(false)) << round;
    }
}

TEST_F(WorldSeams, TheOrderFollowsAMovedLayerAndPickingAgrees) {
    const Ref<Node> actors = world->sorted_layer("trees");
    const Ref<Sprite> hero = actors->add<Sprite>(colors::white, Vec2{400, 400});
    const Ref<Sprite> gem = world->layer("ground")->add<Sprite>(colors::black, Vec2{400, 400});
    hero->set_position({50, -20});
    game.ticks(1);
    const Ref<Sprite> rival = world->map("a")->layer("trees")->add<Sprite>(colors::red, Vec2{400, 400});
    rival->set_position({50, -10});
    const auto expect_on_top = [&](const Ref<Sprite>& sprite) {
        game.ticks(1);
        EXPECT_EQ(pixel_at(game.app.screenshot(), {50, 50}), sprite->tint().to_pixel());
        EXPECT_EQ(world->node_at({50, 50}), Ref<Node>{sprite});
    };
    expect_on_top(hero);
    actors->set_position({0, 15});
    expect_on_top(rival);
    world->reload();
    expect_on_top(hero);
    EXPECT_TRUE(gem && !rival);
}

TEST_F(WorldSeams, AContactGoesOnFromLevelToLevel) {
    world->set_collision({{.class_name = "water", .category = seam_water}});
    game.ticks(1);
    for (const bool is_precise : {false, true}) {
        const Ref<Sprite> swimmer = game.box({20, 85}, {4, 4});
        swimmer->set_hitbox({.category = seam_swimmer, .precise = is_precise});
        std::string heard;
        swimmer->on_contact(seam_water, [&](Node&) { heard += '('; });
        swimmer->on_contact_end(seam_water, [&](Node&) { heard += ')'; });
        int stays = 0;
        swimmer->on_contact_stay(seam_water, [&](Node& layer, const TileContact& contact) {
            ++stays;
            const Vec2 middle = static_cast<TileLayer&>(layer).cell_center(contact.cells.at(0));
            EXPECT_LE(distance(middle, swimmer->position()), 8.7f);
        });
        swimmer->set_velocity({120, 0});
        game.ticks(30);
        EXPECT_EQ(stays, 29);
        swimmer->teleport({10, 85});
        game.ticks(1);
        EXPECT_EQ(heard, "(");
        swimmer->teleport({50, 50});
        swimmer->set_velocity({0, 120});
        game.ticks(30);
        EXPECT_EQ(heard, "()()");
        swimmer->remove();
    }
}

TEST_F(WorldSeams, TilesOnBothSidesOfASeamAreCollected) {
    world->set_collision({{.class_name = "water", .category = seam_water}});
    const Ref<Sprite> sponge = game.box({50, 85}, {4, 4});
    sponge->set_hitbox({.category = seam_swimmer});
    int drops = 0;
    sponge->on_contact(seam_water, [&](Node& layer, const TileContact& contact) {
        for (const GridCell cell : contact.cells) {
            static_cast<TileLayer&>(layer).erase_tile(cell);
            ++drops;
        }
    });
    game.ticks(4);
    EXPECT_EQ(drops, 2);
}

TEST_F(WorldSeams, AShellThatEndsAtItsHitBreaksTheTilesOfBothLevels) {
    world->set_collision({{.class_name = "water", .category = seam_water}});
    const Ref<Sprite> shell = game.box({49, 60}, {6, 2});
    shell->set_hitbox({.category = seam_swimmer, .precise = true});
    shell->set_velocity({0, 900});
    std::string heard;
    game.scene->on_contact<Node, TileLayer>(
        seam_swimmer, seam_water, [&](Node& shot, TileLayer& layer, const TileContact& contact) {
            shot.remove();
            for (const GridCell cell : contact.cells) {
                heard += layer.tile_class(cell) + ' ';
                EXPECT_EQ(layer.tile_category(cell), Mask{seam_water});
                EXPECT_EQ(layer.tile(cell), layer.tile({4, 1}) ? layer.tile({4, 1}) : layer.tile({3, 1}));
                layer.erase_tile(cell);
            }
            heard += ';';
        });
    game.ticks(5);
    EXPECT_EQ(heard, "water water ;");
    EXPECT_TRUE(game.scene->query(seam_water).in(Rect{{41, 81}, {59, 89}}).empty());
    EXPECT_EQ(game.scene->query(seam_water).in(Rect{{39, 81}, {61, 89}}).size(), 2u);
}

TEST_F(WorldSeams, AnyTileCrossesASeamInBothDirections) {
    look_at({50, 50});
    const Ref<TileLayer> left = world->map("c")->tile_layer("ground");
    const Ref<TileLayer> right = world->map("d")->tile_layer("ground");
    const MapTile made = world->map("c")->add_tile({.texture = Texture{Image{10, 10}}, .class_name = "rubble"});
    left->set_tile({5, 0}, made);
    left->set_tile({6, 0}, made);
    EXPECT_EQ(right->tile_class({0, 0}), "rubble");
    EXPECT_EQ(right->tile({0, 0}), right->tile({1, 0}));
    EXPECT_EQ(left->tile({5, 0}), made);

    left->set_tile({4, 1}, world->map("c")->tile("shore", 0));
    right->set_tile({0, 1}, right->tile({-1, 1}));
    EXPECT_EQ(right->tile_class({0, 1}), "water") << "though its level has no such tileset";

    left->paint_terrain({7, 3}, "sand");
    EXPECT_EQ(right->terrain({2, 3}), "sand");
    EXPECT_THROW(left->paint_terrain({10, 3}, "sand"), Error);
}

TEST_F(WorldSeams, StrokesOfTerrainReachLevelsThatAreNotLoadedAndStay) {
    const Ref<TileMap> whole = game.scene->add<TileMap>("whole");
    for (const Ref<TileMap>& map : {whole, world->load("a")}) {
        const Ref<TileLayer> ground = map->tile_layer("ground");
        ground->fill_terrain({3, 2}, {4, 4}, "sand");
        ground->erase_terrain({4, 2});
        ground->paint_terrain_at({50, 99}, "sand");
    }
    for (int visit = 0; visit < 2; ++visit) {
        look_at({50, 50});
        for (int index = 0; index < 100; ++index) {
            const Vec2 point{index % 10 * 10 + 5, index / 10 * 10 + 5};
            EXPECT_EQ(sand_at(*world->map_at(point), point), sand_at(*whole, point)) << index;
        }
        EXPECT_EQ(world->map("d")->tile_layer("ground")->terrain({0, 0}), "sand");
        look_at({900, 50});
        EXPECT_TRUE(world->maps().empty());
    }
}

TEST_F(WorldSeams, WhatALevelIsSetUpWithStaysWithinIt) {
    world->on_load([](TileMap& level) {
        if (level.name() == "a") level.tile_layer("ground")->paint_terrain({4, 4}, "sand");
    });
    world->load("a");
    EXPECT_EQ(world->maps().size(), 1U);
}

TEST_F(WorldSeams, EditsOutlastASaveUnlessItChangesTheirCells) {
    world->on_load([](TileMap& level) { level.add<TileLayer>("marks"); });
    const auto edit = [&](const char* name) {
        const Ref<TileMap> map = world->load(name);
        map->tile_layer("trees")->set_tile({4, 4}, map->tile_of_class("fir"));
        map->tile_layer("marks")->set_tile({1, 1}, map->add_tile({.class_name = "cross"}));
    };
    edit("c");
    look_at({-45, 140});
    ASSERT_FALSE(world->map("c"));
    edit("a");
    world->map("a")->tile_layer("trees")->erase_tile({0, 0});
    world->map("a")->tile_layer("water")->erase_tile({0, 1});

    // The tiles get other ids, a layer comes in below, and the first oak becomes a fir.
    const std::string more = "<group id='9' name='sky'/>";
    write_map("a", {0, 0}, 5, 41, more);
    write_map("c", {0, 5}, 5, 51, more);
    std::string text = files.read("a.tmx");
    files.write("a.tmx", text.replace(text.find(">41,"), 4, ">42,"));
    EXPECT_EQ(detail::AssetsAccess::watcher(game.scene->assets()).poll(false), 1);
    for (const char* name : {"a", "c"}) {
        EXPECT_TRUE(world->load(name)->layer("sky"));
        EXPECT_EQ(world->map(name)->tile_layer("trees")->tile_class({4, 4}), "fir");
        EXPECT_EQ(world->map(name)->tile_layer("marks")->tile_class({1, 1}), "cross");
    }
    EXPECT_FALSE(world->map("a")->tile_layer("water")->tile({0, 1}));
    EXPECT_EQ(world->map("a")->tile_layer("trees")->tile_class({0, 0}), "fir");
}

}  // namespace
}  // namespace puck::testing
