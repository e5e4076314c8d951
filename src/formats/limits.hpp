#pragma once

// What a file may ask for. Each limit is far above real use, and low enough that refusing a file is quick and takes
// little memory. docs/formats.md lists them.

#include <cstddef>
#include <cstdint>

namespace puck::formats::limits {

// Every descriptor: maps, tilesets, templates, sheets, bitmap fonts and emitters.
inline constexpr std::size_t descriptor_bytes = std::size_t{80} << 20;
/// Elements, attributes, keys and list items. The cells of a CSV, base64 or JSON layer do not count.
inline constexpr std::size_t descriptor_values = std::size_t{1} << 21;
inline constexpr int nesting_depth = 128;
inline constexpr std::size_t path_bytes = 4096;
/// Positions, sizes and the like, which must stay finite in a float through the arithmetic done on them.
inline constexpr double magnitude = 1e9;
/// A size or position in an image, as a descriptor states it.
inline constexpr int pixels = 65536;
inline constexpr std::size_t embedded_image_bytes = std::size_t{64} << 20;

// Images.
/// The most bytes that deflate makes of one.
inline constexpr std::uint64_t deflate_ratio = 1032;
/// A file of any size may hold this many pixels: 512 x 512. Past that it needs the bytes of the best PNG, which has
/// one bit a pixel, even if its format can state a blank picture in a few.
inline constexpr std::int64_t free_pixels = std::int64_t{1} << 18;
inline constexpr std::int64_t pixels_a_byte = 8 * deflate_ratio;
/// An ordinary SVG or WebP of flat colours has fewer bytes than any PNG, and so has a GIF or Aseprite file whose canvas
/// is mostly blank. Up to 4096 x 4096, each counts this many times.
inline constexpr int terse_byte_worth = 8;
inline constexpr std::int64_t terse_pixels = std::int64_t{1} << 24;
/// How many times over the layers and frames of a file may cover what it is allowed, or else 4096 x 4096.
inline constexpr int overdraw = 8;
/// In the user data of an Aseprite file.
inline constexpr std::size_t user_data_values = std::size_t{1} << 18;

// Maps.
inline constexpr int map_side = 1 << 20;
inline constexpr std::int64_t layer_cells = std::int64_t{1} << 25;
inline constexpr std::int64_t map_cells = std::int64_t{1} << 27;
inline constexpr int layers = 16384;
inline constexpr std::size_t tilesets = 4096;
/// In one tileset, tiles that have properties, an image or anything else of their own.
inline constexpr std::size_t described_tiles = 65536;
/// In one terrain set.
inline constexpr int terrains = 255;
/// Collision shapes included.
inline constexpr std::size_t objects = 200'000;
/// Templates and tilesets that lead to further ones.
inline constexpr std::size_t reference_depth = 16;
/// What objects copy from their templates, tiles and classes, which a small file could multiply without end.
inline constexpr std::size_t inherited_bytes = std::size_t{96} << 20;

// Worlds.
inline constexpr std::size_t levels = 65536;
/// The name of an LDtk level, layer, entity, field or value.
inline constexpr std::size_t identifier_bytes = 256;
inline constexpr std::size_t world_patterns = 64;
/// Of a pattern's regular expression, as it is and with its repeats written out.
inline constexpr std::size_t pattern_bytes = 256;
inline constexpr std::size_t pattern_steps = 1024;

// Sheets, bitmap fonts and emitters.
inline constexpr std::size_t pages = 256;
inline constexpr std::size_t sheet_frames = 65536;
inline constexpr std::size_t tags = 4096;
/// Over all the animations of a sheet.
inline constexpr std::size_t animation_frames = std::size_t{1} << 20;
/// In the rectangles of all the frames of a sheet that were packed as polygons, each of which is copied.
inline constexpr std::int64_t polygon_pixels = std::int64_t{1} << 25;
/// In one set of an Xcode catalog.
inline constexpr std::size_t catalog_files = 1024;
inline constexpr std::size_t glyphs = 131072;
inline constexpr std::size_t kerning_pairs = 262144;
inline constexpr int particles = 1'000'000;
inline constexpr std::size_t keyframes = 4096;

// Xcode's scenes. What is shared counts at each use, since a small file could multiply it without end.
/// The values in one file, with 16 bytes of text or tiles counting as one.
inline constexpr std::size_t scene_values = std::size_t{1} << 22;
/// The same for a scene with all the files and named actions that it refers to.
inline constexpr std::size_t linked_scene_values = std::size_t{1} << 24;

}  // namespace puck::formats::limits
