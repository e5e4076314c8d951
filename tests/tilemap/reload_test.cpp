// A reload makes the file's changes, and leaves the game's.

#include "map_folder.hpp"
#include "walker.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/scene/label.hpp>

namespace puck::testing {
namespace {

std::string coin_at(int id, int x) {
    return "<object gid='1' name='coin" + std::to_string(id) + "' id='" + std::to_string(id) + "' x='" +
           std::to_string(x) + "'/>";
}

std::string object_layer_of(int id, const std::string& objects) {
    return "<objectgroup draworder='index' id='" + std::to_string(id) + "' name='things" + std::to_string(id) + "'>" +
           objects + "</objectgroup>";
}

TEST(MapReload, RemovedObjectsStayAway) {
    MapFolder files;
    const Ref<TileMap> map = files.load(object_layer_of(1, coin_at(1, 0) + coin_at(2, 0)) + object_layer_of(2, ""));
    map->find(".//coin1")->remove();
    map->reload();
    map->reload();
    EXPECT_FALSE(map->find(".//coin1"));

    files.write(object_layer_of(1, coin_at(3, 0)) + object_layer_of(2, coin_at(1, 30)));
    EXPECT_EQ(files.game.app.reload_changed(), 1);
    EXPECT_FALSE(map->find(".//coin1"));
    EXPECT_FALSE(map->find(".//coin2"));
    EXPECT_TRUE(map->find(".//coin3"));
    EXPECT_EQ(map->object("coin1").position.x, 30);

    files.write(object_layer_of(1, coin_at(2, 0)));
    map->reload();
    EXPECT_TRUE(map->find(".//coin2")) << "it was the file that removed this one";
}

TEST(MapReload, ObjectsKeepTheirNodesAndWhatTheGameGaveThem) {
    const MapFolder files;
    const auto sign = [](const std::string& text) { return "<object id='9'><text>" + text + "</text></object>"; };
    const Ref<TileMap> map = files.load(object_layer_of(1, coin_at(1, 0) + coin_at(2, 0) + sign("Hi")));
    const Ref<Sprite> first = map->find<Sprite>(".//coin1");
    const Ref<Sprite> second = map->find<Sprite>(".//coin2");
    const Ref<Label> label = map->find<Label>();
    const Ref<Node> sparkle = first->add();
    const Texture own{Image{2, 2}};
    first->set_position({7, 7});
    first->set_tint(colors::red);
    first->set_texture(own);
    second->set_hidden(true);
    label->set_color(colors::blue);

    files.write(object_layer_of(1, coin_at(2, 25) + coin_at(3, 0) + coin_at(1, 0) + sign("Bye")));
    map->reload();
    ASSERT_EQ(map->layer("things1")->children(), (std::vector<Ref<Node>>{second, map->find(".//coin3"), first, label}));
    EXPECT_TRUE(sparkle);
    EXPECT_EQ(first->position(), (Vec2{7, 7}));
    EXPECT_EQ(first->tint(), colors::red);
    EXPECT_EQ(first->texture(), own);
    EXPECT_EQ(second->position().x, 25);
    EXPECT_EQ(second->texture(), map->tile_info(MapTile{1}).texture);
    EXPECT_TRUE(second->is_hidden());
    EXPECT_EQ(label->text(), "Bye");
    EXPECT_EQ(label->color(), colors::blue);
}

TEST(MapReload, AnObjectThatIsMovedToAnotherLayerKeepsItsNode) {
    const MapFolder files;
    const auto layers = [](const std::string& back, const std::string& front) {
        return object_layer_of(1, back) + "<objectgroup id='2' name='things2' offsetx='100'>" + front +
               "</objectgroup>";
    };
    const Ref<TileMap> map = files.load(layers(coin_at(1, 5), coin_at(2, 0)));
    const Ref<Node> first = map->find(".//coin1");
    const Ref<Node> second = map->find(".//coin2");
    files.write(layers(coin_at(2, 0), coin_at(1, 5)));
    map->reload();
    ASSERT_TRUE(first && second);
    EXPECT_EQ(map->object_layer("things2")->node_of(map->object("coin1")), first);
    EXPECT_EQ(map->layer("things1")->children(), std::vector{second});
    EXPECT_EQ(first->world_position().x, 105);

    files.write(object_layer_of(3, coin_at(1, 5)));
    map->reload();
    EXPECT_EQ(map->layer("things3")->children(), std::vector{first});
    EXPECT_FALSE(second);
}

TEST(MapReload, ObjectsStayWhereTheGamePutThemWhenTheMapGrows) {
    MapFolder files;
    const std::string others = coin_at(1, 0) + coin_at(2, 0) + coin_at(3, 0);
    const Ref<TileMap> map = files.load(object_layer_of(1, others + coin_at(4, 0)));
    const auto coin = [&](int id) { return files.game.scene->find(".//coin" + std::to_string(id)); };
    coin(2)->set_position({30, 5});
    coin(3)->set_parent(*files.game.scene->add());
    coin(3)->set_position({5, 0});
    coin(4)->set_position({30, 5});

    files.rows = 5;
    files.write(object_layer_of(1, others + coin_at(4, 10)));
    map->reload();
    EXPECT_EQ(coin(1)->position(), (Vec2{0, 50}));
    EXPECT_EQ(coin(2)->position(), (Vec2{30, 35})) << "the tiles have risen by three rows";
    EXPECT_EQ(coin(3)->position(), (Vec2{5, 0}));
    EXPECT_EQ(coin(4)->position(), (Vec2{10, 50}));
}

TEST(MapReload, WhatTheGameHasMovedOrEditedFollowsTheTilesWhenTheMapIsResizedAtBothEnds) {
    MapFolder files;
    // With so many more cells on each side. The third coin has a place of its own among the tiles.
    const auto write = [&](int margin, int third_x) {
        files.columns = 4 + 2 * margin;
        files.rows = 2 + 2 * margin;
        std::string coins;
        for (const auto& [id, x] : {std::pair{1, 0}, std::pair{2, 15}, std::pair{3, third_x}}) {
            coins += "<object gid='1' name='coin" + std::to_string(id) + "' id='" + std::to_string(id) + "' x='" +
                     std::to_string(x + 10 * margin) + "' y='" + std::to_string(10 + 10 * margin) + "'/>";
        }
        std::string cells = "0";
        for (int cell = 1; cell < files.columns * files.rows; ++cell) {
            cells += ",0";
        }
        files.write(object_layer_of(1, coins) + csv_layer(2, "walls", cells));
    };
    write(0, 20);
    const Ref<TileMap> map = files.game.scene->add<TileMap>("level");
    const auto coin = [&](int id) { return map->find(".//coin" + std::to_string(id)); };
    coin(2)->set_position({33, 5});
    coin(3)->set_position({33, 5});
    map->tile_layer("walls")->set_tile({3, 1}, MapTile{7});

    for (const int margin : {2, 1}) {
        write(margin, 10);
        map->reload();
        const Vec2 shift = Vec2{10, 10} * margin;
        EXPECT_EQ(coin(1)->position(), (Vec2{0, 10} + shift));
        EXPECT_EQ(coin(2)->position(), (Vec2{33, 5} + shift));
        EXPECT_EQ(coin(3)->position(), (Vec2{10, 10} + shift));
        EXPECT_EQ(map->tile_layer("walls")->tile({3 + margin, 1 + margin}), MapTile{7});
        EXPECT_EQ(map->tile_layer("walls")->tile({3, 1}), MapTile{});
    }
}

TEST(MapReload, AnObjectThatTheFileMovesStaysWithItsCarrierButNotInAMereGroup) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(object_layer_of(1, coin_at(1, 5) + coin_at(2, 5)));
    const Ref<Node> carried = map->find(".//coin1");
    const Ref<Node> grouped = map->find(".//coin2");
    const Ref<Node> holder = files.game.box({100, 50});
    carried->set_parent(*holder);
    carried->set_position({2, 0});
    grouped->set_parent(*holder);

    files.write(object_layer_of(1, "<object gid='1' id='1' x='30' rotation='90'/>" + coin_at(2, 30)));
    map->reload();
    EXPECT_EQ(carried->position(), (Vec2{2, 0}));
    EXPECT_EQ(carried->rotation(), Angle{});
    EXPECT_TRUE(is_near(grouped->world_position(), {30, 20}));
}

TEST(MapReload, AnAnimationRestoresThePictureThatTheFileNowHas) {
    MapFolder files;
    const Ref<TileMap> map = files.load(object_layer_of(1, coin_at(1, 0)));
    const Ref<Sprite> coin = map->find<Sprite>(".//coin1");
    const Texture frame{Image{2, 2}};
    coin->run(act::animate({frame, frame}, 100ms, {.restore = true}));
    files.game.ticks(3);

    files.write(object_layer_of(1, "<object gid='5' id='1'/>"));
    map->reload();
    EXPECT_EQ(coin->texture(), frame);
    files.game.ticks(20);
    EXPECT_EQ(coin->texture(), map->tile_info({5}).texture);
}

TEST(MapReload, AMoverComesOutOfAWallThatItBrings) {
    MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "walls", "0,0,0,0,1,1,1,1"));
    map->set_collision({{.category = tile_kinds::ground}});
    const auto walker = files.game.scene->add<Walker>(Vec2{10, 10}, Vec2{6, 8});
    files.game.ticks(5);
    files.write(csv_layer(1, "walls", "1,1,0,0,1,1,1,1"));
    map->reload();
    files.game.ticks(5);
    EXPECT_TRUE(is_near(walker->position(), {23, 10}, 0.1f));
}

TEST(MapReload, LayersKeepTheSettingsThatTheFileHasNotChanged) {
    const MapFolder files;
    const Ref<TileMap> map = files.load("<group id='1' name='roof'/><group id='2' name='secret' visible='0'/>");
    const Ref<MapLayer> roof = map->layer("roof");
    roof->set_hidden(true);
    roof->set_position({3, 4});
    roof->set_tint(colors::red);
    roof->set_alpha(0.25f);
    map->layer("secret")->set_hidden(false);
    roof->set_parent(*map);

    files.write("<group id='1' name='roof' opacity='0.5'/><group id='2' name='secret' visible='0'/>");
    map->reload();
    EXPECT_TRUE(roof->is_hidden());
    EXPECT_EQ(roof->position(), (Vec2{3, 4}));
    EXPECT_EQ(roof->tint(), colors::red);
    EXPECT_EQ(roof->alpha(), 0.5f);
    EXPECT_FALSE(map->layer("secret")->is_hidden());
    EXPECT_EQ(map->children().back(), roof);
}

TEST(MapReload, AHeroStaysOverTheLayersThatHeWasOver) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(object_layer_of(1, "") + object_layer_of(2, ""));
    const Ref<Node> hero = map->add();
    files.write(object_layer_of(3, "") + object_layer_of(2, "") + object_layer_of(1, ""));
    map->reload();
    EXPECT_EQ(map->children(),
              (std::vector<Ref<Node>>{map->layer("things3"), map->layer("things2"), map->layer("things1"), hero}));
}

TEST(MapReload, RemovedLayersStayAwayAndMovedOnesStayMoved) {
    const MapFolder files;
    const auto layers = [](const std::string& cells, const std::string& more) {
        return "<group id='1' name='fog'>" + csv_layer(2, "mist", cells) + more + "</group>" +
               csv_layer(3, "lift", cells) + "<group id='6' name='empty'/>";
    };
    const Ref<TileMap> map = files.load(layers("0,0,0,0,0,0,0,0", ""));
    const Ref<TileLayer> lift = map->tile_layer("lift");
    map->set_collision({{.class_name = "wall"}});
    map->layer("fog")->remove();
    lift->set_parent(*files.game.scene);

    files.write(layers("2,0,0,0,0,0,0,0", "<group id='4' name='haze'/>") + csv_layer(5, "new", "2,0,0,0,0,0,0,0"));
    map->reload();
    EXPECT_EQ(map->find_all<MapLayer>(), (std::vector{map->layer("empty"), map->layer("new")}));
    EXPECT_EQ(lift->parent(), files.game.scene);
    EXPECT_EQ(lift->tile({}), MapTile{2});
    EXPECT_EQ(map->tile_layer("new")->tile_category({}), Mask{Category{0}});
}

TEST(MapReload, EditsStayWhereTheFileIsAsItWas) {
    const MapFolder files;
    const Ref<TileMap> map = files.load(csv_layer(1, "a", "1,1,1,0,0,0,0,0"));
    const Ref<TileLayer> layer = map->tile_layer("a");
    layer->fill({0, 0}, {1, 0}, {});
    layer->set_tile({3, 0}, MapTile{7});
    layer->set_tile({3, 0}, MapTile{.id = 8, .flipped_x = true});

    files.write(csv_layer(1, "a", "1,5,6,0,0,0,0,0"));
    for (int round = 0; round < 2; ++round) {
        map->reload();
        EXPECT_EQ(layer->tile({0, 0}), MapTile{});
        EXPECT_EQ(layer->tile({1, 0}), MapTile{5});
        EXPECT_EQ(layer->tile({2, 0}), MapTile{6});
        EXPECT_EQ(layer->tile({3, 0}), (MapTile{.id = 8, .flipped_x = true}));
    }
}

TEST(MapReload, TilesAndLayersFromCodeStayAndEditsFollowRenumberedTiles) {
    const MapFolder files;
    const auto second_set = [](int first) {
        return "<tileset name='more' tilewidth='10' tileheight='10' firstgid='" + std::to_string(first) +
               "'><image source='level.png'/></tileset>" + csv_layer(1, "a", std::to_string(first) + ",0,0,0,0,0,0,0");
    };
    const Ref<TileMap> map = files.load(second_set(122));
    const MapTile lava = map->add_tile({.class_name = "lava"});
    const MapTile cut = map->add_tileset(Texture{Image{20, 10}});
    const Ref<TileLayer> own = map->add<TileLayer>("own");
    own->set_tile({0, 0}, lava);
    own->set_tile({1, 0}, MapTile{cut.id + 1});
    map->tile_layer("a")->set_tile({}, map->tile("more", 5));
    map->set_tile_info(map->tile("more", 5), {.class_name = "door"});

    files.write(second_set(300));
    map->reload();
    EXPECT_EQ(own->tile({0, 0}), lava);
    EXPECT_EQ(own->tile_class({0, 0}), "lava");
    EXPECT_EQ(map->tile_info(own->tile({1, 0})).texture.size(), (Vec2{10, 10}));
    EXPECT_EQ(map->tile_layer("a")->tile({}), MapTile{305});
    EXPECT_EQ(map->tile_layer("a")->tile_class({}), "door");
}

TEST(MapReload, ATilesetThatWasAddedInCodeIsWatchedAndKeepsItsIds) {
    MapFolder files;
    const auto write_set = [&](const std::string& tiles) {
        files.folder.write("few.tsx", "<tileset name='few' tilewidth='10' tileheight='10'>" + tiles + "</tileset>");
        return files.game.app.reload_changed();
    };
    const auto tile = [](int id, const std::string& type) {
        return "<tile id='" + std::to_string(id) + "' type='" + type + "'><image source='level.png'/></tile>";
    };
    write_set(tile(0, "mud") + tile(1, "ice"));
    const Ref<TileMap> map = files.game.scene->add<TileMap>(TileGrid{4, 2, {10, 10}});
    const Ref<TileLayer> layer = map->add<TileLayer>();
    const MapTile first = map->add_tileset("few");
    layer->set_tile({0, 0}, first);
    layer->set_tile({1, 0}, MapTile{first.id + 1});
    layer->set_tile({2, 0}, map->add_tile({.class_name = "lava"}));
    layer->set_collision({{.class_name = "rock", .category = Category{1}}});
    EXPECT_TRUE(layer->tile_category({0, 0}).empty());

    EXPECT_EQ(write_set(tile(0, "rock") + tile(2, "snow")), 1);
    EXPECT_FALSE(layer->tile_category({0, 0}).empty());
    EXPECT_EQ(layer->tile_class({1, 0}), "");
    EXPECT_EQ(layer->tile_class({2, 0}), "lava");
    EXPECT_EQ(map->tile_of_class("snow"), MapTile{first.id + 2});

    const LogCapture log;
    EXPECT_EQ(write_set("<tile id='0'><image source='gone.png'/></tile>"), 0);
    EXPECT_EQ(layer->tile_class({0, 0}), "rock");
    EXPECT_EQ(pixel_at(files.game.app.screenshot(), {5, 15}), (Pixel{255, 255, 255, 255}));
}

}  // namespace
}  // namespace puck::testing
