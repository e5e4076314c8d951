#include "survey.hpp"

#include "scenes.hpp"

#include "assets/loaders.hpp"
#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/document/resolver.hpp"
#include "formats/image_codec.hpp"
#include "formats/sheet/sheet.hpp"
#include "formats/sound/decoder.hpp"
#include "formats/tiled/map.hpp"
#include "formats/tiled/project.hpp"
#include "formats/world/world.hpp"
#include "platform/files.hpp"
#include "saves/replay.hpp"

#include <puck/text/font.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace puck::tool {
namespace {

using formats::FileKind;
namespace tiled = formats::tiled;

template <class Items>
std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.push_back(item.name);
    }
    return names;
}

class Surveyor {
public:
    explicit Surveyor(const Subject& subject)
        : path_{subject.file}, options_{.image = subject.image}, roots_{subject.roots}, level_{subject.level} {}

    Survey run() {
        result_.kind = kind_of_file(path_);
        // In the order of FileKind.
        constexpr std::array steps{&Surveyor::refuse,      &Surveyor::of_map,           &Surveyor::of_tileset,
                                   &Surveyor::of_template, &Surveyor::of_tiled_project, &Surveyor::of_sheet,
                                   &Surveyor::of_font,     &Surveyor::of_emitter,       &Surveyor::of_image,
                                   &Surveyor::of_sound,    &Surveyor::of_replay,        &Surveyor::of_scene,
                                   &Surveyor::of_world,    &Surveyor::of_level};
        (this->*steps.at(static_cast<std::size_t>(result_.kind)))();
        if (!image_names_.empty()) note("images", image_names_);
        return std::move(result_);
    }

    std::vector<formats::ImageRef> list_images() {
        only_lists_ = true;
        run();
        return std::move(listed_);
    }

private:
    using FitTest = std::function<void(int width, int height)>;

    template <class Value>
    void note(const char* name, Value value) {
        if constexpr (std::is_floating_point_v<Value>) {
            result_.facts.emplace_back(name, std::round(value * 1e6) / 1e6);
        } else if constexpr (Arithmetic<Value>) {
            result_.facts.emplace_back(name, static_cast<std::int64_t>(value));
        } else {
            result_.facts.emplace_back(name, std::move(value));
        }
    }

    /// Decodes an image that the file uses, unless it has been already. Any fault is a warning.
    void try_image(const formats::ImageRef& image, const FitTest& require_fit = {}) {
        // The levels of a world share their tilesets.
        if (image.problem && !reported_.insert(image.problem->what()).second) return;
        if (only_lists_) return listed_.push_back(image);
        try {
            const auto [size, is_new] = image_sizes_.try_emplace(platform::canonical_path(image.path));
            if (is_new || image.path.empty()) {
                image_names_.push_back(image.path.empty() ? image.name : image.path);
                if (image.path.empty() && !image.embedded.empty()) image_names_.back() = "(embedded)";
                if (image_names_.back().empty()) image_names_.pop_back();
                const Image pixels = formats::load_referenced_image(image, path_);
                size->second = {0, 0, pixels.width(), pixels.height()};
            }
            if (require_fit && size->second.width > 0) require_fit(size->second.width, size->second.height);
        } catch (const FileError& error) {
            result_.warnings.push_back(error);
        }
    }

    void refuse() {
        if (platform::file_info(path_).size == 0) throw FileError{path_, "", "the file is empty"};
        throw FileError{path_, "", "this is no image, sound, map, sheet, font, emitter, scene or replay"};
    }

    void of_image() {
        const std::string bytes = platform::read_file(path_);
        const Image image = formats::decode_image(bytes, path_);
        if (const auto format = formats::detect_image_format(bytes)) note("format", std::string{name_of(*format)});
        note("width", image.width());
        note("height", image.height());
    }

    void of_sound() {
        const auto bytes = std::make_shared<const std::string>(platform::read_file(path_));
        const formats::SoundInfo sound = formats::open_sound({path_, bytes, assets::aac_module})->info();
        note("format", sound.format);
        note("frames", sound.frames);
        note("channels", sound.channels);
        note("rate", sound.rate);
        note("seconds", static_cast<double>(sound.frames) / sound.rate);
    }

    void of_replay() {
        const saves::Replay replay = saves::read_replay(path_);
        note("title", replay.header.title);
        note("engine", replay.header.engine);
        note("seed", std::to_string(replay.header.seed));  // more digits than JSON's readers keep
        note("tick_rate", replay.header.tick_rate);
        note("ticks", replay.ticks.size());
        note("seconds", static_cast<double>(replay.ticks.size()) / replay.header.tick_rate);
        note("finished", replay.finished);
        if (!replay.finished) result_.warnings.emplace_back(path_, "", "the recording was cut short");
    }

    void of_scene() { survey_scene({.file = path_, .roots = roots_}, result_); }

    void of_sheet() {
        const formats::Sheet sheet = formats::read_sheet(path_, options_);
        note("format", sheet.format);
        note("frames", sheet.frames.size());
        note("frame_names", names_of(sheet.frames));
        note("animations", names_of(sheet.animations));
        if (!sheet.pictures.empty()) {
            note("width", static_cast<int>(sheet.frames.front().source_size.x));
            note("height", static_cast<int>(sheet.frames.front().source_size.y));
        }
        if (!sheet.layers.empty()) note("layers", names_of(sheet.layers));
        if (!sheet.slices.empty()) note("slices", names_of(sheet.slices));
        if (const std::vector<std::string> files = other_files_of(sheet); !files.empty()) note("files", files);
        for (std::size_t page = 0; page < sheet.pages.size(); ++page) {
            try_image(sheet.pages[page],
                      [&](int width, int height) { require_frames_fit(sheet, path_, page, width, height); });
        }
    }

    void of_font() {
        if (is_outline_font(path_)) {
            note("format", std::string{"outlines"});
            note("face", Font::from_file(path_).family());
            return;
        }
        const formats::BitmapFontData font = formats::read_bitmap_font(path_, options_);
        note("format", font.format);
        note("face", font.face);
        note("size", font.size);
        note("line_height", font.line_height);
        note("glyphs", font.glyphs.size());
        note("kerning_pairs", font.kerning.size());
        note("pages", font.pages.size());
        result_.warnings = font.warnings;
        for (int page = 0; page < std::ssize(font.pages); ++page) {
            try_image(font.pages[page],
                      [&](int width, int height) { require_glyphs_fit(font, path_, page, width, height); });
        }
    }

    void of_emitter() {
        const formats::emitter::Emitter emitter = assets::load_emitter(path_, options_, roots_).data;
        constexpr std::array blends{"alpha", "add", "subtract", "multiply", "multiply_x2", "screen", "replace"};
        note("format", emitter.format);
        note("mode", std::string{emitter.orbit ? "radius" : "gravity"});
        note("birth_rate", emitter.birth_rate);
        note("lifetime", emitter.lifetime.mean);
        if (emitter.max_alive > 0) note("max_alive", emitter.max_alive);
        if (emitter.total > 0) note("total", emitter.total);
        if (emitter.duration) note("duration", *emitter.duration);
        note("blend_mode", std::string{blends.at(static_cast<std::size_t>(emitter.blend))});
        if (emitter.texture.is_usable() || emitter.texture.problem) try_image(emitter.texture);
    }

    void try_images_of(const tiled::Tileset& tileset) {
        const bool is_built_in = tileset.keeps_layout && tileset.image->source.name.empty();  // LDtk's own icons
        if (tileset.image && !is_built_in) try_image(tileset.image->source);
        for (const tiled::Tile& tile : tileset.tiles) {
            if (tile.image) try_image(tile.image->source);
        }
    }

    void of_tileset() {
        const tiled::Tileset tileset = tiled::read_tileset(path_);
        note("name", tileset.name);
        note("tile_width", tileset.tile_width);
        note("tile_height", tileset.tile_height);
        note("tiles", tileset.tile_count);
        try_images_of(tileset);
    }

    void of_template() {
        const tiled::Template pattern = tiled::read_template(path_);
        note("name", pattern.object.name);
        note("class", pattern.object.class_name);
        if (pattern.tileset) try_images_of(*pattern.tileset);
    }

    void of_tiled_project() {
        const tiled::Project project = tiled::read_project(path_);
        std::vector<std::string> classes;
        classes.reserve(project.classes.size());
        for (const auto& [name, members] : project.classes) {
            classes.push_back(name);
        }
        note("classes", classes);
    }

    /// Returns the number of objects.
    std::size_t list_layers(const std::vector<tiled::Layer>& layers, std::vector<std::string>& names) {
        std::size_t objects = 0;
        for (const tiled::Layer& layer : layers) {
            names.push_back(layer.name);
            if (layer.image) try_image(layer.image->source);
            objects += layer.objects.size() + list_layers(layer.layers, names);
        }
        return objects;
    }

    void of_map() { describe(tiled::read_map(path_)); }

    void of_level() { describe(formats::read_map_or_level(path_)); }

    void of_world() {
        const formats::WorldFile world = formats::read_world(path_);
        note("format", world.format);
        if (level_) return describe(world.level(*level_).read({}));
        std::vector<std::string> worlds;
        std::size_t objects = 0;
        std::set<std::string> files;
        std::set<std::shared_ptr<tiled::Tileset>> tilesets;
        for (const formats::Level& level : world.levels) {
            if (!level.world.empty() && (worlds.empty() || worlds.back() != level.world)) worlds.push_back(level.world);
            const tiled::Map map = level.read({});
            std::vector<std::string> layers;
            objects += list_layers(map.layers, layers);
            for (const tiled::MapTileset& used : map.tilesets) {
                if (tilesets.insert(used.tileset).second) try_images_of(*used.tileset);
            }
            files.insert(level.file);
            files.insert(map.other_files.begin(), map.other_files.end());
        }
        if (!worlds.empty()) note("worlds", worlds);
        note("levels", names_of(world.levels));
        note("objects", objects);
        if (!world.searched_folder.empty()) files.insert(world.searched_folder);
        files.erase(path_);
        if (!files.empty()) note("files", std::vector(files.begin(), files.end()));
    }

    void describe(const tiled::Map& map) {
        constexpr std::array orientations{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
        note("orientation", std::string{orientations.at(static_cast<std::size_t>(map.orientation))});
        note("infinite", map.infinite);
        note("width", map.width);
        note("height", map.height);
        note("tile_width", map.tile_width);
        note("tile_height", map.tile_height);
        std::vector<std::string> layers;
        note("objects", list_layers(map.layers, layers));
        note("layers", layers);
        std::vector<std::string> tilesets;
        for (const tiled::MapTileset& used : map.tilesets) {
            if (!map.pixel_size || used.tileset->image) tilesets.push_back(used.tileset->name);
            try_images_of(*used.tileset);
        }
        note("tilesets", tilesets);
        if (!map.other_files.empty()) note("files", map.other_files);
    }

    std::string path_;
    formats::ReadOptions options_;
    std::vector<std::string> roots_;
    std::optional<std::string> level_;
    Survey result_;
    std::set<std::string> reported_;
    std::vector<std::string> image_names_;
    /// With no size for one that is damaged.
    std::map<std::string, PixelRect> image_sizes_;
    bool only_lists_ = false;
    std::vector<formats::ImageRef> listed_;
};

}  // namespace

bool is_outline_font(const std::string& path) {
    return is_named_as(path, assets::font_kind) && !assets::has_extension(path, "fnt");
}

FileKind kind_of_file(const std::string& path) {
    if (const FileKind kind = formats::detect_file_kind(path); kind != FileKind::unknown) return kind;
    if (is_named_as(path, assets::image_kind)) return FileKind::image;
    if (is_named_as(path, assets::sound_kind)) return FileKind::sound;
    if (is_named_as(path, assets::font_kind)) return FileKind::bitmap_font;
    // Other programs' files end in .tsx, .json, .xml and .plist too.
    constexpr std::pair<std::string_view, FileKind> others[] = {{"tmx", FileKind::map},
                                                                {"tmj", FileKind::map},
                                                                {"ldtk", FileKind::world},
                                                                {"world", FileKind::world},
                                                                {"ldtkl", FileKind::level},
                                                                {"tsj", FileKind::tileset},
                                                                {"tx", FileKind::object_template},
                                                                {"tj", FileKind::object_template},
                                                                {"tiled-project", FileKind::tiled_project},
                                                                {"pex", FileKind::emitter},
                                                                {"sks", FileKind::scene},
                                                                {"replay", FileKind::replay}};
    for (const auto& [extension, kind] : others) {
        if (assets::has_extension(path, extension)) return kind;
    }
    return FileKind::unknown;
}

Survey survey(const Subject& subject) {
    return Surveyor{subject}.run();
}

std::vector<formats::ImageRef> images_used_by(const std::string& descriptor) {
    return Surveyor{{.file = descriptor}}.list_images();
}

bool is_named_as(const std::string& path, const formats::AssetKind& kind) {
    return formats::extension_rank(formats::split_file_name(path, kind).extension, kind) != std::string_view::npos;
}

}  // namespace puck::tool
