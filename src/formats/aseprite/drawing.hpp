#pragma once

// An Aseprite file as plain data. Its pixels stay packed, in the file's bytes, which must outlive it.

#include "formats/aseprite/blend.hpp"
#include "formats/bytes.hpp"
#include "formats/document/unicode.hpp"
#include "formats/sheet/timeline.hpp"

#include <puck/core/color.hpp>
#include <puck/core/time.hpp>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace puck::formats::aseprite {

/// With Aseprite's own kinds of field.
struct Cursor : ByteCursor {
    Cursor(std::string_view bytes, const std::string& file_name)
        : ByteCursor{file_name, bytes, bytes, ByteOrder::little, "the Aseprite file is damaged or"} {}
    Cursor(const ByteCursor& plain) : ByteCursor{plain} {}

    std::string text() { return replace_stray_bytes(take(word())); }
    Pixel color() { return {byte(), byte(), byte(), byte()}; }
};

/// The values are the bytes in a pixel.
enum class ColorMode { indexed = 1, gray = 2, rgba = 4 };

using Palette = std::array<Pixel, 256>;

/// Pixels or tiles, row after row.
struct Grid {
    Cursor data;
    int width = 0;
    int height = 0;
    bool is_compressed = true;
};

struct Tileset {
    /// The tiles, one below another. None if they are in another file, and no layer shows them.
    std::optional<Grid> pixels{};
    int tile_width = 0;
    int tile_height = 0;
    std::uint32_t tile_count = 0;
    bool first_tile_is_empty = true;
};

/// Another Aseprite file, whose tiles a drawing uses.
struct LinkedFile {
    std::string path{};
    std::string bytes{};
};

struct Layer {
    std::string name{};
    /// How many groups it is in. A group's layers follow it.
    int depth = 0;
    bool is_group = false;
    /// Whether it is exported: neither it nor a group of its is hidden, and it is no reference layer.
    bool is_shown = true;
    bool is_background = false;
    Blend blend = Blend::normal;
    int opacity = 255;
    std::optional<std::uint32_t> tileset{};
    Properties properties{};
};

/// What the bits of a tile mean.
struct TileMasks {
    int bytes = 4;
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

/// What linked cels share.
struct CelContent {
    Grid grid;
    /// Only in a tile map.
    std::optional<TileMasks> tiles{};
    Properties properties{};
};

/// What one layer has in one frame.
struct Cel {
    int x = 0;
    int y = 0;
    int opacity = 255;
    /// It is drawn that many layers later.
    int z = 0;
    std::shared_ptr<CelContent> content{};

    friend bool operator==(const Cel&, const Cel&) = default;
};

struct Frame {
    Seconds duration{};
    std::shared_ptr<const Palette> palette{};
    /// By the index of the layer.
    std::map<std::size_t, Cel> cels{};
};

struct Drawing {
    std::string file_name{};
    /// With that of the linked files.
    std::size_t file_size = 0;
    std::vector<std::shared_ptr<const LinkedFile>> linked_files{};
    int width = 0;
    int height = 0;
    ColorMode mode = ColorMode::rgba;
    /// Clear in all but the background layer.
    std::uint8_t clear_index = 0;
    /// Whether a group is drawn by itself first, and then blended as one layer.
    bool composes_groups = false;
    /// See BlendOptions.
    bool is_from_old_aseprite = false;
    /// From the bottom up.
    std::vector<Layer> layers{};
    std::vector<Frame> frames{};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<SheetTag> tags{};
    std::vector<SheetSlice> slices{};
    Properties properties{};
};

/// Throws FileError. `file_name` must outlive the result too.
Drawing parse_drawing(std::string_view bytes, const std::string& file_name);

/// A chunk of user data: "text", "color" and the user's own properties. `values_left` bounds those of a whole file.
Properties read_user_data(Cursor chunk, std::size_t& values_left);

}  // namespace puck::formats::aseprite
