#include "assets/library.hpp"

#include "assets/sheet_data.hpp"
#include "audio/sound_data.hpp"
#include "core/format.hpp"
#include "formats/file_kind.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_data.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "text/face.hpp"

#include <algorithm>

namespace puck::assets {
namespace {

using Files = std::vector<FoundFile>;

std::vector<std::string> paths_of(const Files& files) {
    std::vector<std::string> paths;
    for (const FoundFile& file : files) {
        paths.push_back(file.path);
    }
    return paths;
}

/// For what a game has added, which is in the cache for good.
Request added_request(Use use, std::string_view name) {
    return {use, format_text("added:{}", name)};
}

void add_files_of_images(const Files& images, std::vector<std::string>& files) {
    for (const FoundFile& image : images) {
        formats::add_files_of_image(image.path, files);
    }
}

Request texture_request(const Files& files) {
    return {Use::texture, files.front().path, [files] {
                Loaded loaded{load_texture(files), {}};
                add_files_of_images(files, loaded.files);
                return loaded;
            }};
}

Request sheet_request(const Files& files, const std::string& image) {
    return {Use::sheet, files.front().path + '\0' + image, [files, image] {
                std::vector<std::string> used = paths_of(files);
                SpriteSheet sheet = load_sheet(files, image, used);
                return Loaded{std::move(sheet), std::move(used)};
            }};
}

Request atlas_request(const Atlas& atlas) {
    return {Use::sheet, atlas.folder, [atlas] {
                Loaded loaded{load_atlas(atlas)};
                for (const auto& [name, files] : atlas.members) {
                    add_files_of_images(files, loaded.files);
                }
                return loaded;
            }};
}

Request emitter_request(const std::string& path, const std::vector<std::string>& roots) {
    return {Use::emitter, path, [path, roots] {
                const auto emitter = std::make_shared<EmitterFile>(load_emitter(path, {}, roots));
                Loaded loaded{emitter, {path}};
                if (!emitter->data.texture.path.empty()) loaded.files.push_back(emitter->data.texture.path);
                return loaded;
            }};
}

Loaded load_font(const std::string& path) {
    const Font font = Font::from_file(path);
    Loaded loaded{font, detail::FontAccess::data(font).face->page_files()};
    loaded.files.push_back(path);
    return loaded;
}

Loaded load_single_file(Use use, const std::string& path) {
    switch (use) {
    case Use::sound:
        return {load_sound(path, SoundStorage::decoded), {path}};
    case Use::music:
        return {load_sound(path, SoundStorage::streamed), {path}};
    case Use::font:
        return load_font(path);
    case Use::shader:
        return {Shader{platform::read_file(path), path}, {path}};
    case Use::bytes:
        return {platform::read_file(path), {path}};
    default:
        return {path};
    }
}

Request file_request(Use use, const Files& files) {
    const std::string& path = files.front().path;
    return {use, path, [use, path] { return load_single_file(use, path); }};
}

}  // namespace

CacheEntry& Library::load(const Request& request) {
    std::shared_ptr<CacheEntry> entry = cache.find(request);
    if (!entry) entry = cache.add(request, request.load());
    entry->is_awaited = false;
    return *entry;
}

Request Library::resolve(Use use, std::string_view name) {
    if (Request added = added_request(use, name); cache.find(added)) return added;
    switch (use) {
    case Use::texture:
        return require_picture(name).request;
    case Use::sheet:
        return resolve_sheet(name);
    case Use::font:
        return resolve_font(name);
    case Use::sound:
    case Use::music:
        return file_request(use, search_path.require(name, sound_kind));
    case Use::shader:
        return file_request(use, search_path.require(name, shader_kind));
    case Use::emitter:
        return emitter_request(search_path.require(name, emitter_kind).front().path, search_path.roots());
    default:
        return file_request(use, search_path.require(name, any_kind));
    }
}

Request Library::resolve_sheet(std::string_view name) {
    const Files files = search_path.find(name, sheet_kind);
    // A folder of frames comes before the drawing or GIF that they were exported from.
    const bool is_descriptor =
        !files.empty() &&
        extension_rank(split_file_name(files.front().path, image_kind).extension, image_kind) == std::string_view::npos;
    if (is_descriptor) return sheet_request(files, {});
    if (const std::optional<Atlas> atlas = search_path.find_atlas(name, image_kind)) return atlas_request(*atlas);
    return sheet_request(search_path.require(name, sheet_kind), {});
}

Request Library::resolve_font(std::string_view name) {
    const std::string_view extension = split_file_name(name, font_kind).extension;
    const bool must_be_file = name.find_first_of("/\\") != std::string_view::npos ||
                              extension_rank(extension, font_kind) != std::string_view::npos;
    if (must_be_file || !search_path.find(name, font_kind).empty()) {
        return file_request(Use::font, search_path.require(name, font_kind));
    }
    return {Use::font, format_text("family:{}", name),
            [family = std::string{name}] { return Loaded{Font::from_family(family)}; }};
}

// A frame's name may have slashes of its own, so each is tried as the end of the sheet's.
std::optional<Library::Picture> Library::find_known_picture(const std::string& name) {
    if (const Files files = search_path.find_known(name, image_kind); !files.empty())
        return Picture{texture_request(files)};
    for (std::size_t slash = name.rfind('/'); slash != std::string::npos && slash > 0;
         slash = name.rfind('/', slash - 1)) {
        const std::string_view sheet_name = std::string_view{name}.substr(0, slash);
        Picture picture{added_request(Use::sheet, sheet_name), name.substr(slash + 1)};
        if (cache.find(picture.request)) return picture;
        const Files files = search_path.find_known(sheet_name, sheet_kind);
        if (files.empty()) continue;
        picture.request = sheet_request(files, {});
        if (cache.find(picture.request) || formats::detect_file_kind(files.front().path) == formats::FileKind::sheet) {
            return picture;
        }
    }
    return std::nullopt;
}

std::optional<Library::Picture> Library::find_picture(std::string_view name) {
    const std::string path = platform::with_forward_slashes(name);
    if (std::optional<Picture> picture = find_known_picture(path)) return picture;
    search_path.forget_folders();
    return find_known_picture(path);
}

Library::Picture Library::require_picture(std::string_view name) {
    if (std::optional<Picture> picture = find_picture(name)) return *picture;
    return {texture_request(search_path.require(name, image_kind))};
}

Texture Library::texture(std::string_view name) {
    if (CacheEntry* entry = cache.find(Use::texture, name)) {
        entry->is_awaited = false;
        return std::get<Texture>(entry->asset);
    }
    if (const auto known = frames_.find(name); known != frames_.end()) return known->second;

    const Picture picture = require_picture(name);
    CacheEntry& entry = load(picture.request);
    if (const auto* sheet = std::get_if<SpriteSheet>(&entry.asset)) {
        return frames_.emplace(name, sheet->frame(picture.frame)).first->second;
    }
    cache.add_name(name, entry);
    return std::get<Texture>(entry.asset);
}

SpriteSheet Library::sheet(std::string_view name, std::string_view image) {
    if (image.empty()) return get<SpriteSheet>(Use::sheet, name);
    const Files files = search_path.require(name, sheet_kind);
    return std::get<SpriteSheet>(load(sheet_request(files, search_path.require(image, image_kind).front().path)).asset);
}

bool Library::contains(std::string_view name) {
    if (cache.find(Use::texture, name) || cache.find(Use::sheet, name) || frames_.contains(name)) return true;
    try {
        if (!search_path.find(name, any_kind).empty()) return true;
        const std::optional<Picture> picture = find_known_picture(platform::with_forward_slashes(name));
        if (!picture || picture->request.use == Use::texture) return picture.has_value();
        return std::get<SpriteSheet>(load(picture->request).asset).has_frame(picture->frame);
    } catch (const FileError&) {
        return false;
    }
}

void Library::add(Use use, std::string_view name, Asset asset) {
    CacheEntry& entry = *cache.add(added_request(use, name), {std::move(asset)});
    entry.is_permanent = true;
    cache.add_name(name, entry);
    if (use == Use::sheet) frames_.clear();
}

std::size_t Library::release(bool also_awaited) {
    search_path.forget_folders();
    frames_.clear();
    return cache.release(also_awaited);
}

std::string Library::name_of_file(std::string_view path) const {
    std::string file = platform::normal_path(path);
    for (const std::string& root : search_path.roots()) {
        const std::string folder = platform::normal_path(root) + '/';
        if (file.starts_with(folder)) return file.substr(folder.size());
    }
    return file;
}

AssetNames::AssetNames(const Library& library) {
    for (const auto& [key, entry] : library.cache.entries()) {
        // Without its extension, which packing may change. A sheet's source goes on after a NUL.
        const std::string_view source = key.second.c_str();
        std::string name = entry->is_permanent ? std::string{source.substr(source.find(':') + 1)}
                                               : library.name_of_file(source.substr(0, source.rfind('.')));
        if (const auto* texture = std::get_if<Texture>(&entry->asset)) {
            names_.emplace(gfx::identity_of(*texture), std::move(name));
        } else if (const auto* sound = std::get_if<Sound>(&entry->asset)) {
            names_.emplace(detail::SoundAccess::data(*sound).get(), std::move(name));
        } else if (const auto* sheet = std::get_if<SpriteSheet>(&entry->asset)) {
            for (const detail::SheetData::Frame& frame : detail::SheetAccess::data(*sheet).frames) {
                names_.emplace(gfx::identity_of(frame.texture), name + '/' + frame.name);
            }
        }
    }
}

std::string AssetNames::of(const Texture& texture) const {
    return of(detail::TextureAccess::data(texture).get());
}

std::string AssetNames::of(const detail::TextureData* texture) const {
    for (const char* prefix = ""; texture != nullptr; texture = texture->parent.get(), prefix = "part of ") {
        if (const auto found = names_.find(texture); found != names_.end()) return prefix + found->second;
    }
    return {};
}

std::string AssetNames::of(const Sound& sound) const {
    const auto found = names_.find(detail::SoundAccess::data(sound).get());
    return found != names_.end() ? found->second : std::string{};
}

}  // namespace puck::assets
