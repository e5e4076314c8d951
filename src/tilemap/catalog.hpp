#pragma once

#include "formats/tiled/map.hpp"
#include "tilemap/grid.hpp"

#include <puck/tilemap/tileset.hpp>

#include <map>
#include <set>
#include <unordered_map>

namespace puck {
class Assets;
}

namespace puck::tilemap {

/// All of Texture::image().
PixelRect pixel_bounds(const Texture& texture);

/// Whether Catalog::load_image() asks the assets for it, which share a picture between maps and find its denser
/// versions.
bool is_shared_by_assets(const formats::tiled::TiledImage& image);

/// Another tile with the same flips; none if `id` is zero.
inline Gid renumbered(Gid gid, int id) {
    return id == 0 ? Gid{} : Gid{(gid.bits & ~Gid::tile_mask) | static_cast<std::uint32_t>(id)};
}

/// A cell's flags as a sprite would have them: the picture is flipped first, and then rotated about its centre.
struct TileTurn {
    TileTurn(Gid gid, const Grid& grid);

    bool flipped_x;
    bool flipped_y;
    Angle rotation;
    /// Whether the picture's box has its width and height swapped.
    bool transposed = false;
};

/// One tile of a map, ready to use.
struct TileKind {
    TileInfo info{};
    /// Of the picture, whose space runs from zero to this, y up. TileInfo::shapes are in that space.
    Vec2 size{};
    /// The box that it stands in, from the corner of its cell, and its scale in the middle of that box.
    Vec2 offset{};
    Vec2 box_size{};
    Vec2 scale{1, 1};
    /// It is never stretched, but fitted into the middle of a box.
    bool keeps_aspect = false;
    /// How far below its cell it counts as standing, in a y-sorted layer.
    float y_sort_offset = 0;
    /// Shared with its copies in other catalogs, if it was made in code and has been borrowed.
    std::shared_ptr<const void> copies{};

    /// From the picture's space to one whose origin is the Grid::corner_of() a cell that holds `gid`.
    Transform placement(Gid gid, const Grid& grid) const;
    const Texture& texture_at(Seconds time) const;
};

/// A map's tiles by id. Each is made, and its picture loaded, when it is first used, so a tileset of any size costs
/// only what the map shows of it. A TileKind keeps its address for as long as the catalog lasts.
class Catalog {
public:
    using MapTileset = formats::tiled::MapTileset;

    /// `assets` is used only by resolve() and load_image().
    Catalog(Assets& assets, Vec2 cell_size, std::vector<formats::tiled::MapTileset> tilesets = {});

    /// Null unless the tile has been resolved, as every tile in a layer has. One hash lookup.
    const TileKind* find(Gid gid) const;
    /// Throws Error, starting with `caller`, if there is no such tile, and FileError if its picture cannot be loaded.
    const TileKind& resolve(int id, const char* caller);

    /// These return the first new id. `texture`, if any, stands for the tileset's image.
    int add_tileset(std::shared_ptr<formats::tiled::Tileset> tileset, const Texture& texture = {});
    int add_tile(const TileInfo& info);
    /// Takes a new version of an added tileset, under the same ids. If it throws Error, nothing has changed.
    void replace_tileset(int first, std::shared_ptr<formats::tiled::Tileset> tileset);
    void set_info(int id, const TileInfo& info);

    /// For a catalog that was just made from a file: takes the tiles that were added or changed in code from the one
    /// that it replaces. Added tiles get ids far above the file's, so that theirs stay when a tileset grows.
    void take_over(const Catalog& old);
    /// After that: the id of the tile that had `id` there, or zero if the file has lost it.
    int successor(const Catalog& old, int id) const;

    /// The id here of a tile of another catalog, or zero if there is no such tileset or tile.
    int counterpart(const MapTileset& source, int id) const;
    /// The same, but it adds the tileset if there is none like it.
    int borrow(const MapTileset& source, int id);
    /// The same for any tile that `lender` has resolved, also one that was made in code.
    int borrow(Catalog& lender, int id);

    /// Null for a tile that is in none.
    const MapTileset* tileset_of(int id) const;
    /// The same, but null too for one that was made in code, so that no other map can have it.
    const MapTileset* file_tileset_of(int id) const;
    bool is_added(int id) const { return id >= first_added_; }
    /// By rising first_gid.
    const std::vector<formats::tiled::MapTileset>& tilesets() const { return tilesets_; }
    /// That of the next tile to be added.
    int next_id() const { return static_cast<int>(next_id_); }

    /// Zero if there is none.
    int id_in_tileset(std::string_view name, int local_id) const;
    int first_of_class(std::string_view class_name) const;

    /// With its colour key applied. Throws FileError.
    Texture load_image(const formats::tiled::TiledImage& image);

private:
    const MapTileset* tileset_like(const MapTileset& source) const;
    TileKind make_kind(const MapTileset& source, std::uint32_t local_id);
    const Texture& picture_of(const MapTileset& source, std::uint32_t local_id);
    int take_ids(std::int64_t count);
    static std::int64_t end_of(const MapTileset& source);

    Assets* assets_;
    Vec2 cell_size_;
    /// By rising first_gid.
    std::vector<MapTileset> tilesets_;
    std::int64_t next_id_ = 1;
    /// The ids from here on are of tiles that were added in code.
    std::int64_t first_added_ = 1;
    /// The tiles that add_tile() or set_info() has described.
    std::set<int> described_;
    std::unordered_map<int, TileKind> kinds_;  // Deterministic: it is walked only for a minimum or an only one.
    std::unordered_map<std::uint32_t, Texture> pictures_;  // Deterministic: it is never walked.
    /// The images of one-image tilesets, by first_gid: those loaded so far, and those given in code.
    std::map<std::uint32_t, Texture> sheets_;
};

}  // namespace puck::tilemap
