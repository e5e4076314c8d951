#include <puck/assets/assets.hpp>

#include "assets/cache.hpp"
#include "assets/finder.hpp"
#include "assets/loaders.hpp"
#include "audio/sound_data.hpp"
#include "core/format.hpp"
#include "formats/file.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/texture_source.hpp"
#include "text/face.hpp"

namespace puck {

struct Assets::State {
    explicit State(std::string_view folder) : finder{assets::search_roots(folder)} {}

    /// `load` turns the files that were found into an asset.
    template <class Asset, class Load>
    const Asset& get(assets::Cache<Asset>& cache, std::string_view name, const assets::AssetKind& kind,
                     const Load& load) {
        if (const Asset* known = cache.find(name)) return *known;
        const std::vector<assets::FoundFile> files = finder.require(name, kind);
        return cache.load(name, files.front().path, [&] { return load(files); });
    }

    Sound get_sound(assets::Cache<Sound>& cache, std::string_view name, SoundStorage storage) {
        return get(cache, name, assets::sound_kind,
                   [storage](const auto& files) { return assets::load_sound(files.front().path, storage); });
    }

    assets::Finder finder;
    assets::Cache<Texture> textures;
    /// Holds the added textures, which are in `textures` too, so that they never count as unused.
    assets::NameMap<Texture> added_textures;
    assets::Cache<Sound> sounds;
    assets::Cache<Sound> music;
    assets::Cache<Font> fonts;
    /// Games get clones of these.
    assets::Cache<Shader> shaders;
    assets::Cache<std::string> paths;
    assets::Cache<std::string> contents;
};

Assets::Assets(std::string_view folder) : state_{std::make_unique<State>(folder)} {}

Assets::~Assets() = default;

Texture Assets::texture(std::string_view name) {
    return state_->get(state_->textures, name, assets::image_kind, assets::load_texture);
}

Sound Assets::sound(std::string_view name) {
    return state_->get_sound(state_->sounds, name, SoundStorage::decoded);
}

Sound Assets::music(std::string_view name) {
    return state_->get_sound(state_->music, name, SoundStorage::streamed);
}

Font Assets::font(std::string_view name) {
    if (const Font* known = state_->fonts.find(name)) return *known;
    const std::string_view extension = assets::split_file_name(name, assets::font_kind).extension;
    const bool must_be_file = name.find_first_of("/\\") != std::string_view::npos ||
                              assets::extension_rank(extension, assets::font_kind) != std::string_view::npos;
    if (!must_be_file && state_->finder.find(name, assets::font_kind).empty()) {
        return state_->fonts.load(name, format_text("family:{}", name), [name] { return Font::from_family(name); });
    }
    return state_->get(state_->fonts, name, assets::font_kind,
                       [](const auto& files) { return Font::from_file(files.front().path); });
}

Shader Assets::shader(std::string_view name) {
    const auto load = [](const auto& files) { return Shader{formats::read_file(files[0].path), files[0].path}; };
    return state_->get(state_->shaders, name, assets::shader_kind, load).clone();
}

std::string Assets::path(std::string_view name) {
    return state_->get(state_->paths, name, assets::any_kind, [](const auto& files) { return files.front().path; });
}

std::string Assets::read(std::string_view name) {
    return state_->get(state_->contents, name, assets::any_kind,
                       [](const auto& files) { return formats::read_file(files.front().path); });
}

bool Assets::contains(std::string_view name) {
    return state_->textures.find(name) != nullptr || !state_->finder.find(name, assets::any_kind).empty() ||
           !state_->finder.find(name, assets::image_kind).empty();
}

void Assets::add_texture(std::string_view name, Texture texture) {
    if (name.empty()) fail("Assets::add_texture: the name is empty");
    if (!texture) fail("Assets::add_texture: there is no texture for \"{}\"", name);
    state_->textures.replace(name, format_text("added:{}", name), texture);
    state_->added_textures.insert_or_assign(std::string{name}, std::move(texture));
}

std::size_t Assets::release_unused() {
    const auto is_silent = [](const Sound& sound) { return detail::SoundAccess::data(sound).use_count() == 1; };
    const auto always = [](const std::string&) { return true; };
    state_->finder.forget_folders();
    state_->paths.release(always);
    return state_->textures.release([](const Texture& texture) { return gfx::use_count_of(texture) == 1; }) +
           state_->sounds.release(is_silent) + state_->music.release(is_silent) +
           state_->shaders.release([](const Shader& shader) { return gfx::code_use_count_of(shader) == 1; }) +
           state_->fonts.release(detail::FontAccess::is_unused) + state_->contents.release(always);
}

std::vector<std::string> Assets::folders() const {
    return state_->finder.roots();
}

}  // namespace puck
