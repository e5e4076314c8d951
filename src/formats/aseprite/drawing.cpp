// The chunks of an Aseprite file, by its specification (docs/ase-file-specs.md in Aseprite's source).

#include "formats/aseprite/drawing.hpp"

#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "formats/image_header.hpp"
#include "formats/limits.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace puck::formats::aseprite {
namespace {

enum ChunkType : std::uint16_t {
    old_palette_chunk = 0x0004,
    six_bit_palette_chunk = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    cel_extra_chunk = 0x2006,
    external_files_chunk = 0x2008,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    user_data_chunk = 0x2020,
    slice_chunk = 0x2022,
    tileset_chunk = 0x2023,
};

class DrawingParser {
public:
    Drawing parse(std::string_view bytes, const std::string& file_name) {
        drawing_.file_name = file_name;
        drawing_.file_size = bytes.size();
        Cursor file{bytes, file_name};
        const std::size_t frame_count = read_header(file.part(128));
        while (drawing_.frames.size() < frame_count) {
            Cursor sized = file;
            read_frame(file.part(sized.dword()));
        }
        return std::move(drawing_);
    }

    /// After parse(): gives the drawing those of its shown tilesets that are only in other files.
    void fetch_tilesets(Drawing& drawing) const {
        std::map<std::string, Drawing> lenders;
        for (const Layer& layer : drawing.layers) {
            const auto link = layer.is_shown && layer.tileset ? links_.find(*layer.tileset) : links_.end();
            if (link == links_.end() || drawing.tilesets[link->first].pixels) continue;
            const auto& [place, file_id, tileset_id] = link->second;
            const std::string path = find_linked_file(drawing.file_name, place, file_id);
            if (!lenders.contains(path)) {
                const LinkedFile& file = *drawing.linked_files.emplace_back(
                    std::make_shared<LinkedFile>(LinkedFile{path, platform::read_file(path)}));
                drawing.file_size += file.bytes.size();
                lenders[path] = DrawingParser{}.parse(file.bytes, file.path);
            }
            const Tileset& tileset = lenders[path].tilesets[tileset_id];
            if (!tileset.pixels || lenders[path].mode != drawing.mode) {
                place.refuse(format_text("{} does not hold the tiles of layer {}, in the same colour mode", path,
                                         excerpt(layer.name)));
            }
            drawing.tilesets[link->first] = tileset;
        }
    }

private:
    struct TilesetLink {
        Cursor place;
        std::uint32_t file_id;
        std::uint32_t tileset_id;
    };

    std::string find_linked_file(const std::string& own, const Cursor& place, std::uint32_t id) const {
        const auto name = external_files_.find(id);
        if (name == external_files_.end()) place.refuse("the tileset is in a file that is not named");
        const std::string folded = fold_case(name->second);
        const bool is_drawing = folded.ends_with(".ase") || folded.ends_with(".aseprite");
        const std::optional<std::string> path = is_drawing ? Resolver{{}}.find(own, name->second) : std::nullopt;
        if (!path) place.refuse(format_text("the tileset's Aseprite file {} is missing", excerpt(name->second)));
        return *path;
    }

    void read_external_files(Cursor chunk) {
        std::uint32_t count = chunk.dword();
        chunk.take(8);
        for (; count > 0; --count) {
            const std::uint32_t id = chunk.dword();
            chunk.take(8);
            external_files_[id] = chunk.text();
        }
    }

    /// Returns the number of frames.
    std::size_t read_header(Cursor header) {
        header.take(6);
        const std::size_t frame_count = header.word();
        if (frame_count == 0) header.refuse("the Aseprite file has no frames");
        drawing_.width = header.word();
        drawing_.height = header.word();
        require_image_size(drawing_.width, drawing_.height, drawing_.file_name);
        require_pixel_allowance(drawing_.width * drawing_.height, drawing_.file_size, drawing_.file_name,
                                ImageFormat::aseprite);
        const int bits = header.word();
        if (bits != 8 && bits != 16 && bits != 32) {
            header.refuse(format_text("a pixel has {} bits, but must have 8, 16 or 32", bits));
        }
        drawing_.mode = static_cast<ColorMode>(bits / 8);
        const std::uint32_t flags = header.dword();
        has_layer_opacity_ = (flags & 1) != 0;
        drawing_.composes_groups = (flags & 2) != 0;
        usual_milliseconds_ = header.word();
        header.take(8);
        drawing_.clear_index = header.byte();
        return frame_count;
    }

    void read_frame(Cursor frame) {
        frame.take(4);
        if (frame.word() != 0xF1FA) frame.refuse(format_text("frame {} is damaged", drawing_.frames.size()));
        const std::uint32_t short_count = frame.word();
        const int milliseconds = frame.word();
        frame.take(2);
        const std::uint32_t long_count = frame.dword();
        drawing_.frames.push_back({Seconds{(milliseconds > 0 ? milliseconds : usual_milliseconds_) / 1000.0}});
        for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
            Cursor sized = frame;
            read_chunk(frame.part(sized.dword()));
        }
        drawing_.frames.back().palette = palette_;
    }

    void read_chunk(Cursor chunk) {
        chunk.take(4);
        const std::uint16_t type = chunk.word();
        if (type != user_data_chunk && type != cel_extra_chunk) owners_.clear();
        switch (type) {
        case old_palette_chunk:
        case six_bit_palette_chunk:
            return read_old_palette(chunk, type == old_palette_chunk ? 255 : 63);
        case palette_chunk:
            return read_palette(chunk);
        case layer_chunk:
            return read_layer(chunk);
        case cel_chunk:
            return read_cel(chunk);
        case external_files_chunk:
            return read_external_files(chunk);
        case tags_chunk:
            return read_tags(chunk);
        case slice_chunk:
            return read_slice(chunk);
        case tileset_chunk:
            return read_tileset(chunk);
        case user_data_chunk:
            if (owners_.empty()) return;
            *owners_.back() = read_user_data(chunk, values_left_);
            return owners_.pop_back();
        default:
            return;
        }
    }

    /// The palette of this frame and the later ones. The drawing's own user data follows its first palette.
    Palette& begin_palette() {
        if (drawing_.frames.size() == 1) owners_ = {&drawing_.properties};
        if (palette_.use_count() > 1) palette_ = std::make_shared<Palette>(*palette_);
        return *palette_;
    }

    void read_old_palette(Cursor chunk, int brightest) {
        Palette& palette = begin_palette();
        if (has_new_palette_) {
            drawing_.is_from_old_aseprite = true;  // later ones write one kind or the other
            return;
        }
        const auto level = [&] {
            return static_cast<std::uint8_t>(std::min<int>(chunk.byte(), brightest) * 255 / brightest);
        };
        std::size_t index = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const int stated = chunk.byte();
            for (int left = stated == 0 ? 256 : stated; left > 0; --left, ++index) {
                const Pixel color{level(), level(), level(), 255};
                if (index < palette.size()) palette[index] = color;
            }
        }
    }

    void read_palette(Cursor chunk) {
        Palette& palette = begin_palette();
        has_new_palette_ = true;
        chunk.take(4);
        const std::uint64_t first = chunk.dword();
        const std::uint64_t last = chunk.dword();
        chunk.take(8);
        for (std::uint64_t index = first; index <= last && index < palette.size(); ++index) {
            const bool has_name = (chunk.word() & 1) != 0;
            palette[static_cast<std::size_t>(index)] = chunk.color();
            if (has_name) chunk.text();
        }
    }

    void read_layer(Cursor chunk) {
        if (drawing_.layers.size() == limits::layers) {
            chunk.refuse(format_text("there are more layers than the limit of {}", limits::layers));
        }
        enum Flag { visible = 1, background = 8, reference = 64 };
        enum Type { group = 1, tile_map = 2 };
        const int flags = chunk.word();
        const int type = chunk.word();
        Layer layer{.depth = chunk.word(), .is_group = type == group, .is_background = (flags & background) != 0};
        if (layer.depth > std::ssize(groups_shown_)) chunk.refuse("the layer is in a group that does not exist");
        if (layer.depth >= limits::nesting_depth) {
            chunk.refuse(format_text("the nesting is deeper than the limit of {} levels", limits::nesting_depth));
        }
        groups_shown_.resize(layer.depth);
        layer.is_shown = (flags & (visible | reference)) == visible && (layer.depth == 0 || groups_shown_.back());
        if (layer.is_group) groups_shown_.push_back(layer.is_shown);

        chunk.take(4);
        const int blend = chunk.word();
        if (blend > static_cast<int>(Blend::divide)) chunk.refuse(format_text("there is no blend mode {}", blend));
        const int opacity = chunk.byte();
        if (!layer.is_background) layer.blend = static_cast<Blend>(blend);
        if (!layer.is_background && has_layer_opacity_) layer.opacity = opacity;
        chunk.take(3);
        layer.name = chunk.text();
        if (type == tile_map) layer.tileset = chunk.dword();
        owners_ = {&drawing_.layers.emplace_back(std::move(layer)).properties};
    }

    void read_cel(Cursor chunk) {
        enum Type { raw = 0, linked = 1, compressed = 2, tile_map = 3 };
        const std::size_t layer = chunk.word();
        if (layer >= drawing_.layers.size() || drawing_.layers[layer].is_group) {
            chunk.refuse(format_text("the cel is in layer {}, which is a group or does not exist", layer));
        }
        Cel cel{.x = chunk.signed_word(), .y = chunk.signed_word(), .opacity = chunk.byte()};
        const int type = chunk.word();
        if (type > tile_map) chunk.refuse(format_text("there is no cel type {}", type));
        cel.z = chunk.signed_word();
        chunk.take(5);
        if (type == linked) {
            const std::size_t frame = chunk.word();
            if (frame >= drawing_.frames.size() || !drawing_.frames[frame].cels.contains(layer)) {
                chunk.refuse(format_text("the cel is linked to one in frame {}, which does not exist", frame));
            }
            cel.content = drawing_.frames[frame].cels[layer].content;
        } else {
            const int width = chunk.word();
            const int height = chunk.word();
            const std::optional<TileMasks> tiles = type == tile_map ? std::optional{read_masks(chunk)} : std::nullopt;
            cel.content = std::make_shared<CelContent>(CelContent{{chunk, width, height, type != raw}, tiles});
        }
        owners_ = {&cel.content->properties};
        drawing_.frames.back().cels[layer] = std::move(cel);
    }

    static TileMasks read_masks(Cursor& chunk) {
        const int bits = chunk.word();
        if (bits != 8 && bits != 16 && bits != 32) {
            chunk.refuse(format_text("a tile has {} bits, but must have 8, 16 or 32", bits));
        }
        const TileMasks masks{bits / 8, chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
        chunk.take(10);
        return masks;
    }

    void read_tileset(Cursor chunk) {
        enum Flag { has_link = 1, has_pixels = 2, first_is_empty = 4 };
        const std::uint32_t id = chunk.dword();
        Tileset& tileset = drawing_.tilesets[id] = {};
        const std::uint32_t flags = chunk.dword();
        tileset.first_tile_is_empty = (flags & first_is_empty) != 0;
        tileset.tile_count = chunk.dword();
        tileset.tile_width = chunk.word();
        tileset.tile_height = chunk.word();
        const std::uint64_t rows = std::uint64_t{tileset.tile_count} * tileset.tile_height;
        if (tileset.tile_width == 0 || tileset.tile_height == 0 || rows * tileset.tile_width > Image::max_pixels) {
            chunk.refuse(format_text("the tileset's tiles have no size, or more pixels than the limit of {}",
                                     Image::max_pixels));
        }
        chunk.take(16);
        chunk.text();
        if ((flags & has_link) != 0) links_.insert_or_assign(id, TilesetLink{chunk, chunk.dword(), chunk.dword()});
        if ((flags & has_pixels) == 0) return;
        const std::uint32_t size = chunk.dword();
        tileset.pixels = Grid{chunk.part(size), tileset.tile_width, static_cast<int>(rows)};
    }

    void read_tags(Cursor chunk) {
        drawing_.tags.clear();
        std::size_t count = chunk.word();
        if (count > limits::tags) chunk.refuse(format_text("there are more tags than the limit of {}", limits::tags));
        chunk.take(8);
        for (; count > 0; --count) {
            SheetTag tag{.place = chunk.place(), .from = chunk.word(), .to = chunk.word()};
            const int direction = chunk.byte();
            tag.is_reversed = direction == 1 || direction == 3;
            tag.comes_back = direction == 2 || direction == 3;
            tag.passes = chunk.word();
            chunk.take(10);
            tag.name = chunk.text();
            drawing_.tags.push_back(std::move(tag));
        }
        for (std::size_t index = drawing_.tags.size(); index > 0; --index) {
            owners_.push_back(&drawing_.tags[index - 1].properties);
        }
    }

    void read_slice(Cursor chunk) {
        enum Flag { has_center = 1, has_pivot = 2 };
        const auto measure = [&] {
            const int pixels = chunk.signed_dword();
            if (pixels >= -limits::pixels && pixels <= limits::pixels) return pixels;
            chunk.refuse(format_text("a slice measures {} pixels, past the limit of {}", pixels, limits::pixels));
        };
        const auto rectangle = [&] { return PixelRect{measure(), measure(), measure(), measure()}; };
        std::uint32_t count = chunk.dword();
        const std::uint32_t flags = chunk.dword();
        chunk.take(4);
        SheetSlice slice{.name = chunk.text()};
        for (; count > 0; --count) {
            SliceKey key{.frame = chunk.dword(), .area = rectangle()};
            if ((flags & has_center) != 0) key.center = rectangle();
            if ((flags & has_pivot) != 0) key.pivot = Vec2{measure(), measure()};
            slice.keys.push_back(key);
        }
        owners_ = {&drawing_.slices.emplace_back(std::move(slice)).properties};
    }

    Drawing drawing_;
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
    int usual_milliseconds_ = 0;
    std::shared_ptr<Palette> palette_ = std::make_shared<Palette>();
    std::map<std::uint32_t, std::string> external_files_;
    /// By the id of the tileset.
    std::map<std::uint32_t, TilesetLink> links_;
    /// For each group that the last layer is, or is in.
    std::vector<bool> groups_shown_;
    /// What the next chunks of user data belong to, the first last.
    std::vector<Properties*> owners_;
    std::size_t values_left_ = limits::user_data_values;
};

}  // namespace

Drawing parse_drawing(std::string_view bytes, const std::string& file_name) {
    DrawingParser parser;
    Drawing drawing = parser.parse(bytes, file_name);
    parser.fetch_tilesets(drawing);
    return drawing;
}

}  // namespace puck::formats::aseprite
