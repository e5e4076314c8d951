#include "formats/aseprite/painter.hpp"

#include "formats/document/packed.hpp"
#include "formats/document/text.hpp"
#include "formats/image_header.hpp"
#include "formats/limits.hpp"

#include <algorithm>

namespace puck::formats::aseprite {
namespace {

/// Memory grows with the data that there is, and not with the size that the grid claims.
std::string unpacked(const Grid& grid, int bytes_each) {
    const std::uint64_t size = std::uint64_t{1} * grid.width * grid.height * bytes_each;
    Cursor data = grid.data;
    if (!grid.is_compressed) return std::string{data.take(size)};
    std::string bytes;
    const auto refuse = [&](std::string cause) { grid.data.refuse(std::move(cause)); };
    unpack_zlib(data.take(data.rest().size()), refuse, [&](std::string_view piece) {
        bytes += piece;
        return bytes.size() < size;
    });
    if (bytes.size() < size) refuse(format_text("the pixels take {} bytes, but should take {}", bytes.size(), size));
    return bytes;
}

/// Turns stored pixels into colours.
struct Ink {
    ColorMode mode;
    const Palette& palette;
    /// -1 if there is none.
    int clear_index = -1;

    Pixel at(const std::string& pixels, std::size_t index) const {
        const auto byte = [&](std::size_t offset) {
            return static_cast<std::uint8_t>(pixels[index * static_cast<std::size_t>(mode) + offset]);
        };
        if (mode == ColorMode::rgba) return {byte(0), byte(1), byte(2), byte(3)};
        if (mode == ColorMode::gray) return {byte(0), byte(0), byte(0), byte(1)};
        return byte(0) == clear_index ? Pixel{} : palette[byte(0)];
    }
};

/// Where in its tileset the pixel of a tile map at (x, y) is, unless it is clear.
std::optional<std::size_t> find_tile_pixel(const CelContent& map, const std::string& tiles, const Tileset& tileset,
                                           int x, int y) {
    const TileMasks& masks = *map.tiles;
    const std::size_t cell = std::size_t{1} * (y / tileset.tile_height) * map.grid.width + x / tileset.tile_width;
    std::uint32_t tile = 0;
    for (std::size_t byte = masks.bytes; byte > 0; --byte) {
        tile = tile << 8 | static_cast<std::uint8_t>(tiles[cell * masks.bytes + byte - 1]);
    }
    const std::size_t id = tile & masks.id;
    if (id >= tileset.tile_count || (id == 0 && tileset.first_tile_is_empty)) return std::nullopt;
    x %= tileset.tile_width;
    y %= tileset.tile_height;
    if ((tile & masks.flip_x) != 0) x = tileset.tile_width - 1 - x;
    if ((tile & masks.flip_y) != 0) y = tileset.tile_height - 1 - y;
    if ((tile & masks.flip_diagonal) != 0) std::swap(x, y);
    if (x >= tileset.tile_width || y >= tileset.tile_height) return std::nullopt;
    return (id * tileset.tile_height + y) * tileset.tile_width + x;
}

std::int64_t work_limit(const Drawing& drawing) {
    return limits::overdraw * std::max(pixel_allowance(drawing.file_size), limits::terse_pixels);
}

}  // namespace

Painter::Painter(const Drawing& drawing) : drawing_{drawing}, work_left_{work_limit(drawing)} {
    std::vector<Step> path;
    for (std::size_t index = 0; index < drawing.layers.size(); ++index) {
        const auto depth = static_cast<std::size_t>(drawing.layers[index].depth);
        const int place = depth < path.size() ? path[depth].place + 1 : 0;
        path.resize(depth);
        path.push_back({index, place});
        // Unless groups are composed, all layers are as siblings.
        paths_.push_back(drawing.composes_groups ? path : std::vector<Step>{{index, static_cast<int>(index)}});
    }
}

const Tileset& Painter::tileset_of(const Layer& layer, const Cel& cel) const {
    const auto found = layer.tileset ? drawing_.tilesets.find(*layer.tileset) : drawing_.tilesets.end();
    if (found == drawing_.tilesets.end() || !found->second.pixels) {
        cel.content->grid.data.refuse(format_text("the tiles of layer {} are not in this file", excerpt(layer.name)));
    }
    return found->second;
}

PixelRect Painter::area_of(const Layer& layer, const Cel& cel) const {
    std::int64_t width = cel.content->grid.width;
    std::int64_t height = cel.content->grid.height;
    if (cel.content->tiles) {
        width *= tileset_of(layer, cel).tile_width;
        height *= tileset_of(layer, cel).tile_height;
    }
    const int left = std::max(cel.x, 0);
    const int top = std::max(cel.y, 0);
    const auto right = static_cast<int>(std::min<std::int64_t>(cel.x + width, drawing_.width));
    const auto bottom = static_cast<int>(std::min<std::int64_t>(cel.y + height, drawing_.height));
    return left < right && top < bottom ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

PixelRect Painter::covered_area(const Frame& frame) const {
    PixelRect all;
    for (const auto& [layer, cel] : frame.cels) {
        const PixelRect area = drawing_.layers[layer].is_shown ? area_of(drawing_.layers[layer], cel) : PixelRect{};
        if (area.width == 0) continue;
        if (all.width == 0) all = area;
        const int left = std::min(all.x, area.x);
        const int top = std::min(all.y, area.y);
        all = {left, top, std::max(all.x + all.width, area.x + area.width) - left,
               std::max(all.y + all.height, area.y + area.height) - top};
    }
    return all;
}

void Painter::spend(std::int64_t pixels) {
    work_left_ -= pixels;
    if (work_left_ >= 0) return;
    throw FileError{drawing_.file_name, "",
                    format_text("its cels have more pixels in all than the limit of {} for a file of its size",
                                work_limit(drawing_))};
}

Image Painter::paint(const Frame& frame, PixelRect area) {
    std::vector<std::pair<std::size_t, const Cel*>> cels;
    std::size_t depth = 1;
    for (const auto& [layer, cel] : frame.cels) {
        if (!drawing_.layers[layer].is_shown || area_of(drawing_.layers[layer], cel).width == 0) continue;
        const Grid& grid = cel.content->grid;
        const int bytes_each = cel.content->tiles ? cel.content->tiles->bytes : static_cast<int>(drawing_.mode);
        if (std::uint64_t{1} * grid.width * grid.height * bytes_each >
            limits::deflate_ratio * grid.data.rest().size()) {
            grid.data.refuse(format_text("the cel of {} x {} is cut short", grid.width, grid.height));
        }
        cels.emplace_back(layer, &cel);
        depth = std::max(depth, paths_[layer].size());
    }
    // Each group that is being drawn has a surface.
    require_pixel_allowance(static_cast<double>(depth) * area.width * area.height, drawing_.file_size,
                            drawing_.file_name, ImageFormat::aseprite);
    Surface surface{area, {area.width, area.height}};
    paint_group(surface, frame, cels, 0);
    return std::move(surface.image);
}

BlendOptions Painter::blend_of(const Layer& layer, int opacity) const {
    const bool needs_color = layer.blend >= Blend::hue && layer.blend <= Blend::luminosity;
    return {needs_color && drawing_.mode == ColorMode::gray ? Blend::normal : layer.blend,
            level_product(layer.opacity, opacity), drawing_.is_from_old_aseprite};
}

void Painter::paint_group(Surface& surface, const Frame& frame, Cels cels, int depth) {
    struct Member {
        int order;
        int z;
        std::size_t layer;
        Cels cels;
    };
    std::vector<Member> members;
    while (!cels.empty()) {
        const Step step = paths_[cels.front().first][depth];
        const auto is_outside = [&](const auto& other) { return paths_[other.first][depth].layer != step.layer; };
        const auto count = static_cast<std::size_t>(std::ranges::find_if(cels, is_outside) - cels.begin());
        const int z = drawing_.layers[step.layer].is_group ? 0 : cels.front().second->z;
        members.push_back({step.place + z, z, step.layer, cels.first(count)});
        cels = cels.subspan(count);
    }
    // No two tie, as their places differ.
    std::ranges::sort(members, {}, [](const Member& member) { return std::pair{member.order, member.z}; });

    for (const Member& member : members) {
        const Layer& layer = drawing_.layers[member.layer];
        if (!layer.is_group) {
            paint_cel(surface, frame, layer, *member.cels.front().second);
            continue;
        }
        spend(std::ssize(surface.image.pixels()));
        Surface inner{surface.area, {surface.area.width, surface.area.height}};
        paint_group(inner, frame, member.cels, depth + 1);
        const BlendOptions blend = blend_of(layer, 255);
        std::ranges::transform(surface.image.pixels(), inner.image.pixels(), surface.image.pixels().begin(),
                               [&](Pixel ground, Pixel top) { return blended(ground, top, blend); });
    }
}

void Painter::paint_cel(Surface& surface, const Frame& frame, const Layer& layer, const Cel& cel) {
    const CelContent& content = *cel.content;
    const PixelRect area = area_of(layer, cel);
    spend(std::max(std::int64_t{area.width} * area.height, std::int64_t{content.grid.width} * content.grid.height));
    const Ink ink{drawing_.mode, *frame.palette, layer.is_background ? -1 : int{drawing_.clear_index}};
    const BlendOptions blend = blend_of(layer, cel.opacity);
    const auto paint_each = [&](const auto& color_at) {
        for (int y = area.y; y < area.y + area.height; ++y) {
            const std::span<Pixel> row =
                surface.image.pixels().subspan(std::size_t{1} * (y - surface.area.y) * surface.area.width);
            for (int x = area.x; x < area.x + area.width; ++x) {
                Pixel& pixel = row[x - surface.area.x];
                pixel = blended(pixel, color_at(x - cel.x, y - cel.y), blend);
            }
        }
    };

    const auto pixel_bytes = static_cast<int>(drawing_.mode);
    if (!content.tiles) {
        const std::string pixels = unpacked(content.grid, pixel_bytes);
        return paint_each([&](int x, int y) { return ink.at(pixels, std::size_t{1} * y * content.grid.width + x); });
    }
    const Tileset& tileset = tileset_of(layer, cel);
    std::string& pixels = tile_pixels_[&tileset];
    if (pixels.empty()) pixels = unpacked(*tileset.pixels, pixel_bytes);
    const std::string tiles = unpacked(content.grid, content.tiles->bytes);
    paint_each([&](int x, int y) {
        const std::optional<std::size_t> index = find_tile_pixel(content, tiles, tileset, x, y);
        return index ? ink.at(pixels, *index) : Pixel{};
    });
}

}  // namespace puck::formats::aseprite
