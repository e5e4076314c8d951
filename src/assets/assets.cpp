#include <puck/assets/assets.hpp>

#include "assets/access.hpp"
#include "assets/library.hpp"
#include "core/format.hpp"
#include "formats/document/unicode.hpp"

#include <utility>

namespace puck {

using assets::Use;

namespace {

/// The path of any file, but of several that a name fits, the one with the usual extension.
std::string data_file(assets::Library& library, std::string_view name, std::string_view extension) {
    const auto usual = library.search_path.find(name, {.noun = "file", .extensions = {&extension, 1}});
    return usual.empty() ? library.get<std::string>(Use::path, name) : usual.front().path;
}

}  // namespace

struct Assets::State : assets::Library {
    using Library::Library;
};

Assets::Assets(std::string_view folder) : state_{std::make_unique<State>(folder)} {}

Assets::~Assets() = default;

Texture Assets::texture(std::string_view name) {
    return state_->texture(name);
}

SpriteSheet Assets::sheet(std::string_view name, std::string_view image) {
    return state_->sheet(name, image);
}

Sound Assets::sound(std::string_view name) {
    return state_->get<Sound>(Use::sound, name);
}

Sound Assets::music(std::string_view name) {
    return state_->get<Sound>(Use::music, name);
}

Font Assets::font(std::string_view name) {
    return state_->get<Font>(Use::font, name);
}

Shader Assets::shader(std::string_view name) {
    return state_->get<Shader>(Use::shader, name).clone();
}

std::string Assets::path(std::string_view name) {
    return state_->get<std::string>(Use::path, name);
}

std::string Assets::read(std::string_view name) {
    return state_->get<std::string>(Use::bytes, name);
}

std::string Assets::text(std::string_view name) {
    const std::string file = data_file(*state_, name, "txt");
    std::string content = formats::decode_text(read(file), file);
    if (const std::optional<FileError> stray = formats::find_stray_byte(content, file)) throw FileError{*stray};
    return content;
}

JsonValue Assets::json(std::string_view name) {
    const std::string file = data_file(*state_, name, "json");
    return JsonValue::from_text(read(file), file);
}

bool Assets::has(std::string_view name) {
    return state_->contains(name);
}

void Assets::add_texture(std::string_view name, Texture texture) {
    if (name.empty()) fail("Assets::add_texture: the name is empty");
    if (!texture) fail("Assets::add_texture: there is no texture for \"{}\"", name);
    state_->add(Use::texture, name, std::move(texture));
}

void Assets::add_sheet(std::string_view name, SpriteSheet sheet) {
    if (name.empty()) fail("Assets::add_sheet: the name is empty");
    if (!sheet) fail("Assets::add_sheet: there is no sheet for \"{}\"", name);
    state_->add(Use::sheet, name, std::move(sheet));
}

Preload Assets::preload(const PreloadList& list) {
    const std::pair<Use, const std::vector<std::string>&> groups[] = {
        {Use::texture, list.textures}, {Use::sound, list.sounds}, {Use::music, list.music},
        {Use::font, list.fonts},       {Use::sheet, list.sheets}, {Use::emitter, list.emitters}};
    std::vector<assets::Request> requests;
    for (const auto& [use, names] : groups) {
        for (const std::string& name : names) {
            requests.push_back(state_->resolve(use, name));
        }
    }
    Preload handle;
    handle.batch_ = state_->preloader.start(requests);
    return handle;
}

int Assets::release_unused() {
    return static_cast<int>(state_->release(/*also_awaited=*/true));
}

std::vector<std::string> Assets::folders() const {
    return state_->search_path.roots();
}

namespace detail {

std::shared_ptr<const assets::EmitterFile> AssetsAccess::emitter(Assets& assets, std::string_view name) {
    const auto file = assets.state_->get<std::shared_ptr<assets::EmitterFile>>(Use::emitter, name);
    if (file->problem && !std::exchange(file->has_warned, true))
        warn("{} (a soft dot takes its place)", file->problem->what());
    return file;
}

assets::Watcher& AssetsAccess::watcher(Assets& assets) {
    return assets.state_->watcher;
}

assets::Library& AssetsAccess::library(Assets& assets) {
    return *assets.state_;
}

}  // namespace detail
}  // namespace puck
