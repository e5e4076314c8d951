#include "targets.hpp"

#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/catalog.hpp"
#include "formats/document/unicode.hpp"
#include "formats/emitter/emitter.hpp"
#include "formats/file_kind.hpp"
#include "formats/image_codec.hpp"
#include "formats/image_header.hpp"
#include "formats/po/po.hpp"
#include "formats/sheet/sheet.hpp"
#include "formats/sks/sks.hpp"
#include "formats/sound/decoder.hpp"
#include "formats/tiled/map.hpp"
#include "formats/tiled/project.hpp"
#include "formats/world/world.hpp"
#include "input/encoding.hpp"
#include "saves/replay.hpp"
#include "saves/save_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace puck::fuzz {
namespace {

void promise(bool is_kept, const char* what) {
    if (!is_kept) throw std::logic_error{what};
}

void check_tile(const formats::tiled::Map& map, formats::tiled::Gid gid) {
    if (gid.tile() == 0) return;
    const formats::tiled::MapTileset* used = map.find_tileset(gid);
    promise(used != nullptr && used->tileset->has_tile(gid.tile() - used->first_gid), "a tile is in no tileset");
    promise(used->tileset->region(gid.tile() - used->first_gid).x >= 0, "a tile lies left of its image");
}

void check_layers(const formats::tiled::Map& map, const std::vector<formats::tiled::Layer>& layers) {
    for (const formats::tiled::Layer& layer : layers) {
        for (const formats::tiled::Chunk& chunk : layer.chunks) {
            promise(chunk.cells.size() == static_cast<std::size_t>(chunk.width) * chunk.height, "a chunk lacks cells");
            for (const formats::tiled::Gid gid : chunk.cells)
                check_tile(map, gid);
        }
        for (const formats::tiled::StackedTile& tile : layer.stacked)
            check_tile(map, tile.gid);
        for (const formats::tiled::Object& object : layer.objects)
            check_tile(map, object.gid);
        check_layers(map, layer.layers);
    }
}

void read_tiled(const Sandbox& sandbox, std::string_view bytes) {
    const std::string path = sandbox.save(bytes);
    const formats::ReadOptions options{.confine_to = sandbox.path()};
    const formats::FileKind kind = formats::detect_file_kind(path);
    if (kind == formats::FileKind::tileset) {
        formats::tiled::read_tileset(path, options);
    } else if (kind == formats::FileKind::object_template) {
        formats::tiled::read_template(path, options);
    } else if (kind == formats::FileKind::tiled_project) {
        formats::tiled::read_project(path, options);
    } else if (kind != formats::FileKind::image) {
        const formats::tiled::Map map = formats::tiled::read_map(path, options);
        check_layers(map, map.layers);
    }
}

void read_levels(const std::string& path, const Sandbox& sandbox) {
    for (const formats::Level& level : formats::read_world(path, {.confine_to = sandbox.path()}).levels) {
        promise(std::isfinite(level.position.x + level.position.y) && level.size.x >= 0 && level.size.y >= 0,
                "a level has no place");
        const formats::tiled::Map map = level.read({});
        check_layers(map, map.layers);
    }
}

void read_ldtk(const Sandbox& sandbox, std::string_view bytes) {
    const std::string path = sandbox.save(bytes);
    if (formats::detect_file_kind(path) != formats::FileKind::level) return read_levels(path, sandbox);
    // A level's own file is read through the seed that names it.
    const std::string level = sandbox.path() + "/room.ldtkl";
    std::filesystem::remove(level);  // MinGW's copy_file overwrites nothing
    std::filesystem::copy_file(path, level);
    read_levels(sandbox.path() + "/apart.ldtk", sandbox);
}

void read_world(const Sandbox& sandbox, std::string_view bytes) {
    const std::string path = sandbox.save(bytes);
    if (formats::detect_file_kind(path) != formats::FileKind::map) read_levels(path, sandbox);
}

/// The plugin's formats are read in another process, and a large picture only slows the search.
formats::ImageHeader require_small_image(std::optional<formats::ImageFormat> format, std::string_view bytes) {
    if (!format || formats::needs_image_plugin(*format)) throw FileError{"input", "", "is not for this target"};
    const formats::ImageHeader header = formats::read_image_header(*format, bytes, "input");
    if (header.width * header.height > 1 << 20) throw FileError{"input", "", "is large"};
    return header;
}

void read_sheet(const Sandbox& sandbox, std::string_view bytes) {
    if (const auto format = formats::detect_image_format(bytes)) require_small_image(format, bytes);
    const formats::Sheet sheet = formats::read_sheet(sandbox.save(bytes), {.confine_to = sandbox.path()});
    for (const formats::SheetFrame& frame : sheet.frames)
        promise(sheet.borrows_frames || frame.page < sheet.pages.size() + sheet.pictures.size(), "no such page");
    for (const formats::SheetAnimation& animation : sheet.animations) {
        for (const std::size_t index : animation.frames)
            promise(index < sheet.frames.size(), "no such frame");
    }
    for (std::size_t page = 0; page < std::min<std::size_t>(sheet.pictures.size(), 16); ++page) {
        const Image& picture = *sheet.pictures[page];
        const auto fits = [&](const formats::SheetFrame& frame) {
            return frame.page != page ||
                   (frame.region.width <= picture.width() && frame.region.height <= picture.height());
        };
        promise(std::ranges::all_of(sheet.frames, fits), "a frame is larger than its picture");
    }
    formats::require_frames_fit(sheet, "input", 0, 64, 64);
}

void read_bitmap_font(const Sandbox& sandbox, std::string_view bytes) {
    const formats::BitmapFontData font = formats::read_bitmap_font(sandbox.save(bytes), {.confine_to = sandbox.path()});
    promise(font.size > 0 && font.line_height > 0, "the font has no size");
    for (const formats::BitmapGlyph& glyph : font.glyphs) {
        promise(font.find_glyph(glyph.code) == &glyph, "a glyph cannot be found");
        promise(static_cast<std::size_t>(glyph.page) < font.pages.size(), "no such page");
    }
    formats::require_glyphs_fit(font, "input", 0, 16, 16);
}

void read_emitter(const Sandbox& sandbox, std::string_view bytes) {
    const auto emitter = formats::emitter::read_emitter(sandbox.save(bytes), {.confine_to = sandbox.path()});
    promise(std::isfinite(emitter.birth_rate) && emitter.birth_rate >= 0, "the birth rate is not a rate");
    promise(emitter.lifetime.spread >= 0 && emitter.angle.spread >= 0, "a spread is negative");
}

void check_node(const formats::sks::Node& node) {
    promise(std::isfinite(node.position.x + node.position.y + node.rotation), "a node has no place");
    if (const auto* map = std::get_if<formats::sks::TileMap>(&node.content)) {
        promise(std::ssize(map->cells) == std::int64_t{map->columns} * map->rows, "a tile map lacks cells");
    }
    std::ranges::for_each(node.children, check_node);
}

void read_sks(const Sandbox& sandbox, std::string_view bytes) {
    const formats::sks::File file = formats::sks::read_sks(sandbox.save(bytes));
    if (file.root) check_node(*file.root);
}

void read_catalog(const Sandbox& sandbox, std::string_view bytes) {
    for (const auto& file : formats::read_catalog_folder(sandbox.save(bytes), {.confine_to = sandbox.path()}).files) {
        promise(file.scale >= 1 && !file.name.empty(), "a file has no scale or name");
    }
}

void read_caf(const Sandbox& /*sandbox*/, std::string_view bytes) {
    // The other formats are libsndfile's to read.
    if (!bytes.starts_with("caff")) throw FileError{"input", "byte 0", "is not a CAF file"};
    const auto decoder = formats::open_sound({.name = "input", .bytes = std::make_shared<const std::string>(bytes)});
    const std::vector<float> samples = decoder->read_all();
    promise(std::all_of(samples.begin(), samples.end(), [](float x) { return std::isfinite(x); }), "a sample is NaN");
    decoder->seek(decoder->info().frames / 2);
    decoder->read_all();
}

void read_image(const Sandbox& /*sandbox*/, std::string_view bytes) {
    const formats::ImageHeader header = require_small_image(formats::detect_image_format(bytes), bytes);
    promise(std::ssize(formats::decode_image(bytes, "input").pixels()) == std::int64_t{header.width} * header.height,
            "the picture is not of the size that was checked");
}

void read_po(const Sandbox& /*sandbox*/, std::string_view bytes) {
    const formats::StringTable table = formats::parse_po(std::string{bytes}, "input");
    for (const auto& [key, forms] : table.messages) {
        promise(forms.size() == 1 || forms.size() == table.plural_forms, "a message lacks forms");
        for (const std::uint64_t count : {std::uint64_t{1}, std::uint64_t{1000}, ~std::uint64_t{0}}) {
            const std::string* form = table.find(key, count);
            promise(form == nullptr || (!form->empty() && formats::is_utf8(*form)), "a translation is not text");
        }
    }
}

void read_save(const Sandbox& /*sandbox*/, std::string_view bytes) {
    const saves::SaveValues values = saves::parse_save(bytes, "input");
    promise(saves::parse_save(saves::encode_save(values), "again") == values, "a save changes when saved again");
}

bool decodes_as_input(std::string_view bytes) {
    try {
        std::vector<input::Event> events;
        input::decode_events(bytes, events);
        return true;
    } catch (const Error&) {
        return false;
    }
}

void read_replay(const Sandbox& /*sandbox*/, std::string_view bytes) {
    // A changed tick fails its checksum, so the input decoder is also given the bytes as they are.
    decodes_as_input(bytes);
    for (const saves::ReplayTick& tick : saves::parse_replay(bytes, "input").ticks) {
        if (!decodes_as_input(tick.input)) throw FileError{"input", "", "a tick's input is damaged"};
    }
}

}  // namespace

Sandbox::Sandbox(std::string_view target) {
    std::filesystem::copy(std::filesystem::path{PUCK_SOURCE_DIR} / "tests/data" / target, folder_.path());
}

std::span<const Target> targets() {
    static constexpr std::array<Target, 16> all{{
        {"tiled", read_tiled},
        {"ldtk", read_ldtk},
        {"world", read_world},
        {"sheet", read_sheet},
        {"aseprite", read_sheet},
        {"gif", read_sheet},
        {"libgdx", read_sheet},
        {"bitmap_font", read_bitmap_font},
        {"emitter", read_emitter},
        {"sks", read_sks},
        {"catalog", read_catalog},
        {"caf", read_caf},
        {"image", read_image},
        {"po", read_po},
        {"save", read_save},
        {"replay", read_replay},
    }};
    return all;
}

bool run(const Target& target, const Sandbox& sandbox, std::string_view bytes) {
    try {
        target.read(sandbox, bytes);
        return true;
    } catch (const FileError&) {
        return false;
    }
}

}  // namespace puck::fuzz
