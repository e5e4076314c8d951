#pragma once

#include "support/game.hpp"
#include "support/scratch_folder.hpp"

#include <puck/tilemap/tile_map.hpp>

namespace puck::testing {

/// Maps of 4 by 2 cells of 10 points, with 121 tiles of which the second is a wall.
struct MapFolder {
    MapFolder() {
        Image{110, 110, {255, 255, 255, 255}}.save_png(folder.path("level.png"));
        folder.write("set.tsx", R"(<tileset name="set" tilewidth="10" tileheight="10">
            <image source="level.png" width="110" height="110"/>
            <tile id="1" type="wall"><properties><property name="health" type="int" value="3"/></properties>
            <objectgroup><object id="1" x="0" y="0" width="10" height="4"/></objectgroup>
            <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation>
            </tile></tileset>)");
    }

    void write(const std::string& layers, const std::string& orientation = "orthogonal") const {
        folder.write("level.tmx", R"(<map width=")" + std::to_string(columns) + R"(" height=")" + std::to_string(rows) +
                                      R"(" tilewidth="10" tileheight="10" orientation=")" + orientation +
                                      R"(" backgroundcolor="#ff0000">
            <tileset firstgid="1" source="set.tsx"/>)" +
                                      layers + "</map>");
    }

    Ref<TileMap> load(const std::string& layers, const std::string& orientation = "orthogonal") const {
        write(layers, orientation);
        return game.scene->add<TileMap>("level");
    }

    int columns = 4;
    int rows = 2;
    ScratchFolder folder;
    TestGame game{{.size = {200, 100}, .assets = folder.path()}};
};

inline std::string csv_layer(int id, const std::string& name, const std::string& cells) {
    return "<layer id=\"" + std::to_string(id) + "\" name=\"" + name + R"("><data encoding="csv">)" + cells +
           "</data></layer>";
}

}  // namespace puck::testing
