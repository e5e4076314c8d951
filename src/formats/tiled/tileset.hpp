#pragma once

// Tiled's tilesets and objects as plain data, in Tiled's coordinates: pixels, y down, angles clockwise.

#include <puck/core/color.hpp>
#include <puck/core/time.hpp>
#include <puck/core/vec2.hpp>
#include <puck/formats/image.hpp>
#include <puck/formats/properties.hpp>

#include "formats/document/references.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace puck::formats::tiled {

/// A cell as Tiled stores it: a tile's number across all of a map's tilesets, and four flags. The diagonal flip
/// comes before the other two. Hexagonal maps have clockwise turns in place of it.
struct Gid {
    std::uint32_t bits = 0;

    static constexpr std::uint32_t tile_mask = 0x0FFF'FFFF;

    /// Zero for an empty cell.
    constexpr std::uint32_t tile() const { return bits & tile_mask; }
    constexpr bool flips_horizontally() const { return (bits & (1U << 31)) != 0; }
    constexpr bool flips_vertically() const { return (bits & (1U << 30)) != 0; }
    constexpr bool flips_diagonally() const { return (bits & (1U << 29)) != 0; }
    constexpr bool turns_60() const { return flips_diagonally(); }
    constexpr bool turns_120() const { return (bits & (1U << 28)) != 0; }

    friend constexpr bool operator==(Gid, Gid) = default;
};

enum class ObjectShape { rectangle, ellipse, capsule, point, polygon, polyline, tile, text };

struct Text {
    enum class Horizontal { left, center, right, justify };
    enum class Vertical { top, center, bottom };

    std::string content{};
    std::string font_family = "sans-serif";
    float pixel_size = 16;
    Color color = colors::black;
    Horizontal horizontal = Horizontal::left;
    Vertical vertical = Vertical::top;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
};

/// What an object takes from its template and its tile is already in it.
struct Object {
    int id = 0;
    std::string name{};
    std::string class_name{};
    ObjectShape shape = ObjectShape::rectangle;
    /// On an isometric map both axes run along the grid, and a cell measures the map's tile_height on each.
    Vec2 position{};
    Vec2 size{};
    /// Where `position` lies in the object's box, from (0, 0) at its top left to (1, 1) at its bottom right.
    Vec2 anchor{};
    /// Clockwise, about `position`.
    float rotation_degrees = 0;
    float opacity = 1;
    bool visible = true;
    Gid gid{};
    /// Of a polygon or polyline, relative to `position`.
    std::vector<Vec2> points{};
    std::optional<Text> text{};
    Properties properties{};
    /// Of an LDtk entity. Its tile is drawn at `picture_size`, if there is one, about the same anchor.
    std::string iid{};
    std::vector<std::string> tags{};
    std::optional<Vec2> picture_size{};
    /// With these, which are the top, right, bottom and left one, the tile's corners keep their size and the rest of it
    /// is repeated from the top left.
    std::optional<std::array<int, 4>> borders{};
};

struct TiledImage {
    ImageRef source{};
    /// As declared, or else measured; zero when neither is possible.
    int width = 0;
    int height = 0;
    /// The colour that stands for transparency.
    std::optional<Color> color_key{};
};

struct AnimationFrame {
    std::uint32_t tile = 0;  ///< An id in the same tileset.
    Seconds duration{};
};

/// A tile that has something of its own. Most tiles of a one-image tileset have not.
struct Tile {
    std::uint32_t id = 0;
    std::string class_name{};
    /// Further classes.
    std::vector<std::string> tags{};
    Properties properties{};
    /// In a collection: the tile's image, and the part of it that is used.
    std::optional<TiledImage> image{};
    PixelRect region{};
    std::vector<AnimationFrame> animation{};
    /// Relative to the top left of the tile's picture.
    std::vector<Object> collision{};
    /// Its weight where a terrain has a choice of tiles.
    float probability = 1;
};

/// The terrains at a tile's top edge, its top right corner and so on clockwise. They count from 1; zero is none.
using WangId = std::array<std::uint8_t, 8>;

/// A terrain.
struct WangColor {
    std::string name{};
    float probability = 1;
    /// The id of the tile that stands for it in the editor, or -1.
    int icon = -1;
};

struct WangTile {
    /// It may be one that the tileset has lost.
    std::uint32_t id = 0;
    WangId colors{};
};

/// Terrains that can meet, and the tiles that show them.
struct WangSet {
    std::string name{};
    std::vector<WangColor> colors{};
    std::vector<WangTile> tiles{};
};

/// How a terrain may turn its tiles.
struct Transformations {
    bool flips_horizontally = false;
    bool flips_vertically = false;
    bool rotates = false;
    bool prefers_untransformed = false;
};

struct Tileset {
    /// The file that defines it, which may be the map.
    std::string file{};
    std::string name{};
    std::string class_name{};
    int tile_width = 0;
    int tile_height = 0;
    int margin = 0;
    int spacing = 0;
    /// Absent in a collection of images.
    std::optional<TiledImage> image{};
    /// Zero in a collection, and when nothing tells the image's size.
    int columns = 0;
    /// A collection's ids may have gaps, and so pass this count.
    int tile_count = 0;
    /// The columns and the count hold whatever the size of the image, whose edge may cut the last tiles short.
    bool keeps_layout = false;
    /// The reader has made its tiles as it needed them, so another version of the file gives them other ids.
    bool is_improvised = false;
    Vec2 tile_offset{};
    /// The anchor of tile objects, when the tileset overrides the map's.
    std::optional<Vec2> object_anchor{};
    /// Whether tiles are drawn at the size of the map's cells, and if so whether they keep their proportions.
    bool fits_grid = false;
    bool keeps_aspect = false;
    /// The grid that collision shapes were drawn on.
    bool has_isometric_grid = false;
    Vec2 grid_size{};
    Properties properties{};
    /// By rising id.
    std::vector<Tile> tiles{};
    std::vector<WangSet> wang_sets{};
    Transformations transformations{};

    /// Null when the tile has nothing of its own. A binary search.
    const Tile* find_tile(std::uint32_t id) const;
    /// With an image of unknown size, every id is given the benefit of the doubt.
    bool has_tile(std::uint32_t id) const;
    /// A tile's place in `image`, or in its own image.
    PixelRect region(std::uint32_t id) const;
    /// Sets `columns` and `tile_count` from the image's real size, which is what Tiled goes by.
    void fit_to_image(int width, int height);
};

/// Throws FileError.
Tileset read_tileset(const std::string& path, const ReadOptions& options = {});

}  // namespace puck::formats::tiled
