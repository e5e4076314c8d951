#include "assets/loaders.hpp"

#include "audio/sound_data.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_source.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/plugin.hpp"

namespace puck::assets {
namespace {

constexpr std::string_view image_extensions[] = {"png", "jpg", "jpeg", "webp", "svg",      "gif",
                                                 "bmp", "tif", "tiff", "tga",  "aseprite", "ase"};
constexpr std::string_view sound_extensions[] = {"wav", "ogg", "oga", "opus", "flac",
                                                 "mp3", "caf", "m4a", "aif",  "aiff"};
constexpr std::string_view font_extensions[] = {"ttf", "otf", "ttc", "woff", "woff2", "fnt"};
constexpr std::string_view shader_extensions[] = {"glsl", "frag", "fsh", "fs"};
constexpr std::string_view sheet_extensions[] = {"plist", "json", "xml", "atlas", "aseprite", "ase", "gif"};
constexpr std::string_view emitter_extensions[] = {"sks", "pex", "plist"};

}  // namespace

const AssetKind image_kind{.noun = "image", .extensions = image_extensions, .has_variants = true};
const AssetKind sound_kind{.noun = "sound", .extensions = sound_extensions};
const AssetKind font_kind{.noun = "font", .extensions = font_extensions};
const AssetKind shader_kind{.noun = "shader", .extensions = shader_extensions};
const AssetKind sheet_kind{.noun = "sprite sheet", .extensions = sheet_extensions, .has_variants = true};
const AssetKind emitter_kind{.noun = "emitter", .extensions = emitter_extensions};
const AssetKind any_kind{.noun = "file"};

Texture load_texture(std::span<const FoundFile> files) {
    std::vector<Texture> versions;
    for (const FoundFile& file : files) {
        std::string bytes = platform::read_file(file.path);
        const bool is_svg = formats::detect_image_format(bytes) == formats::ImageFormat::svg;
        if (is_svg && file.scale == 1) return gfx::svg_texture(std::move(bytes), file.path);
        versions.emplace_back(formats::decode_image(bytes, file.path), static_cast<float>(file.scale));
    }
    if (versions.size() == 1) return versions.front();
    return gfx::with_variants(versions.front(), {versions.begin() + 1, versions.end()});
}

EmitterFile load_emitter(const std::string& path, const formats::ReadOptions& options, std::vector<std::string> roots) {
    EmitterFile file;
    file.path = path;
    file.data = formats::emitter::read_emitter(path, options);
    formats::ImageRef& image = file.data.texture;
    if (!image.is_usable() && !image.problem) return file;
    try {
        roots.emplace(roots.begin(), platform::folder_of(platform::absolute_path(path)));
        const auto files =
            image.is_usable() ? std::vector<FoundFile>{} : SearchPath{roots}.find(image.name, image_kind);
        if (!files.empty()) {
            file.texture = load_texture(files);
            image = {.name = image.name, .path = files.front().path};
            return file;
        }
        const int scale = split_file_name(image.path, image_kind).scale;
        file.texture = Texture{formats::load_referenced_image(image, path), static_cast<float>(scale)};
    } catch (const FileError& error) {
        file.problem = error;
    }
    return file;
}

const formats::AacModule* load_aac_module(std::span<const std::string> folders) {
    return platform::load_plugin<formats::AacModule>("puck_ffmpeg", formats::aac_module_entry, folders);
}

const formats::AacModule* aac_module() {
    static const formats::AacModule* const module = load_aac_module(platform::plugin_folders());
    return module;
}

Sound load_sound(const std::string& path, SoundStorage storage) {
    return audio::load_sound(path, platform::read_file(path), storage, aac_module);
}

}  // namespace puck::assets
