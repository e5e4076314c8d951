#pragma once

#include <puck/core/cell.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/scene/node.hpp>
#include <puck/tilemap/map_object.hpp>
#include <puck/tilemap/tile_grid.hpp>
#include <puck/tilemap/tile_rule.hpp>
#include <puck/tilemap/tileset.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
class ImageLayerPart;
class LayerPart;
struct MapAccess;
class ObjectLayerPart;
class TileLayerPart;
}  // namespace detail

/// A layer of a TileMap; by itself, a group of further layers. Tiled's offset, opacity and visibility are the node's
/// position, alpha and hiding. Layers are drawn in tree order, so a layer's children lie between it and the next.
class MapLayer : public Node {
public:
    /// Throws Error unless it is added to a TileMap, or somewhere below one.
    explicit MapLayer(std::string name = {});

    std::string class_name() const;
    Properties properties() const;

    /// Multiplies the layer's own pictures, and those of the layers in it.
    Color tint() const;
    void set_tint(Color tint);
    /// It is `alpha` while the layer has one of Tiled's modes that is no BlendMode. Setting one ends that.
    BlendMode blend_mode() const;
    void set_blend_mode(BlendMode mode);
    /// How fast the layer and its children scroll: 1 with the map, 0 not at all. It is multiplied down groups, and
    /// moves only what is drawn. With a factor other than 1, the z of the children counts only within the layer.
    Vec2 parallax() const;
    void set_parallax(Vec2 factor);

private:
    friend struct detail::MapAccess;

    detail::LayerPart* layer_;
};

/// A tile or none for each cell of the map's grid, at four bytes a cell. Drawing costs only what is in view. An edit
/// costs the same on a map of any size, and drawing, collision and paths follow it at once.
///
/// Under set_y_sorted(true) its tiles are sorted with its children, so that a hero can walk behind a painted tree.
class TileLayer : public MapLayer {
public:
    explicit TileLayer(std::string name = {});

    /// The map's, unless this is an LDtk layer with cells of another size.
    TileGrid grid() const;
    /// As TileMap's, but on this grid and in the layer's own space.
    GridCell cell_at(Vec2 point) const;
    Vec2 cell_center(GridCell cell) const;

    // In a TileWorld, the calls for one cell go on beyond the level's edge, into the same layer of a loaded neighbour.
    // So they take all of a TileContact's cells, and "outside the map" means outside those levels too.

    /// None outside the map.
    MapTile tile(GridCell cell) const;
    /// Throws Error for a cell outside the map, or a tile that the map does not have.
    void set_tile(GridCell cell, MapTile tile);
    /// Harmless for a cell that is empty or outside the map.
    void erase_tile(GridCell cell);
    /// Sets each cell of the block that has these two at opposite corners. `MapTile{}` erases them.
    void fill(GridCell corner, GridCell opposite, MapTile tile);

    // Terrains, from Tiled's terrain sets. These choose tiles that fit together, in the cells around too, also
    // those of a TileWorld's next level, which they load. They throw
    // Error for a name that is neither a terrain's nor a set's, which stands for its first terrain.

    /// Covers a cell with a terrain. Throws Error for a cell outside the map.
    void paint_terrain(GridCell cell, std::string_view name);
    /// Covers each cell of the block that has these two at opposite corners.
    void fill_terrain(GridCell corner, GridCell opposite, std::string_view name);
    /// Paints only the corner or edge of a cell that is nearest to a point in the layer's space, as Tiled's brush does.
    void paint_terrain_at(Vec2 point, std::string_view name);
    /// Digs a cell out, and gives the terrain around it a border. Harmless for a cell that is empty or outside the map.
    void erase_terrain(GridCell cell);
    /// The name of the terrain that covers most of a cell; empty if there is none.
    std::string terrain(GridCell cell) const;

    /// Of the tile in a cell; empty when there is none.
    std::string tile_class(GridCell cell) const;
    Properties tile_properties(GridCell cell) const;

    /// The cells that hold a tile, row by row. Costs a step for each cell of the map.
    std::vector<GridCell> cells() const;
    /// Those whose tile is of a class.
    std::vector<GridCell> cells(std::string_view class_name) const;

    /// Shows the tiles to contact handlers, queries, move_and_slide and bodies, in place of any rules before. The layer
    /// is the node of each contact and hit. set_collider_enabled() switches them all off and on.
    void set_collision(const std::vector<TileRule>& rules);
    std::vector<TileRule> collision() const;
    /// What the rules give the tile in a cell; none if it does not collide.
    Mask tile_category(GridCell cell) const;

private:
    friend struct detail::MapAccess;

    detail::TileLayerPart* tiles_;
};

/// A layer of objects. Each tile object has a Sprite, and each text a Label, among the layer's children, named as the
/// object is. They are sorted by y unless the file says otherwise, as are any characters that a game adds here.
class ObjectLayer : public MapLayer {
public:
    explicit ObjectLayer(std::string name = {});

    /// In the file's order, and in this layer's space.
    std::vector<MapObject> objects() const;
    std::vector<MapObject> objects(std::string_view class_name) const;
    /// The Sprite or Label that shows an object, or the plain Node of an LDtk entity whose tile is repeated; false if
    /// there is none. Remove it to put a game's own in its place.
    Ref<Node> node_of(const MapObject& object) const;

private:
    friend struct detail::MapAccess;

    detail::ObjectLayerPart* objects_;
};

/// One picture, which hangs from the top left corner of the map and may repeat without end.
class ImageLayer : public MapLayer {
public:
    explicit ImageLayer(std::string name = {}, const Texture& texture = {});

    Texture texture() const;
    void set_texture(const Texture& texture);
    bool repeats_x() const;
    void set_repeats_x(bool repeats);
    bool repeats_y() const;
    void set_repeats_y(bool repeats);

private:
    detail::ImageLayerPart* image_;
};

}  // namespace puck
