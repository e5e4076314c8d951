#include "assets/loaders.hpp"

#include "assets/aac_module.hpp"
#include "audio/sound_data.hpp"
#include "formats/file.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_source.hpp"

namespace puck::assets {
namespace {

constexpr std::string_view image_extensions[] = {"png", "jpg", "jpeg", "webp", "svg", "gif", "bmp", "tif", "tiff"};
constexpr std::string_view sound_extensions[] = {"wav", "ogg", "oga", "opus", "flac",
                                                 "mp3", "caf", "m4a", "aif",  "aiff"};
constexpr std::string_view shader_extensions[] = {"glsl", "frag", "fsh", "fs"};
constexpr std::string_view font_extensions[] = {"ttf", "otf", "ttc", "woff", "woff2"};

}  // namespace

const AssetKind image_kind{.noun = "image", .extensions = image_extensions, .has_variants = true};
const AssetKind sound_kind{.noun = "sound", .extensions = sound_extensions};
const AssetKind font_kind{.noun = "font", .extensions = font_extensions};
const AssetKind shader_kind{.noun = "shader", .extensions = shader_extensions};
const AssetKind any_kind{.noun = "file"};

Texture load_texture(std::span<const FoundFile> files) {
    std::vector<Texture> versions;
    for (const FoundFile& file : files) {
        std::string bytes = formats::read_file(file.path);
        const bool is_svg = formats::detect_image_format(bytes) == formats::ImageFormat::svg;
        if (is_svg && file.scale == 1) return gfx::svg_texture(std::move(bytes), file.path);
        versions.emplace_back(formats::decode_image(bytes, file.path), static_cast<float>(file.scale));
    }
    if (versions.size() == 1) return versions.front();
    return gfx::with_variants(versions.front(), {versions.begin() + 1, versions.end()});
}

Sound load_sound(const std::string& path, SoundStorage storage) {
    return audio::load_sound(path, formats::read_file(path), storage, aac_module);
}

}  // namespace puck::assets
