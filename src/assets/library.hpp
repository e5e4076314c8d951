#pragma once

#include "assets/cache.hpp"
#include "assets/preloader.hpp"
#include "assets/search_path.hpp"

#include <optional>

namespace puck::assets {

/// What lies behind Assets: it decides which files a name stands for, and keeps what they gave.
class Library {
public:
    explicit Library(std::string_view folder) : search_path{search_roots(folder)} {}

    /// From the cache, or else loaded now. Throws FileError.
    template <class T>
    T get(Use use, std::string_view name) {
        CacheEntry* entry = cache.find(use, name);
        if (entry == nullptr) {
            entry = &load(resolve(use, name));
            cache.add_name(name, *entry);
        }
        entry->is_awaited = false;
        return std::get<T>(entry->asset);
    }

    /// An image, or a frame of a sheet.
    Texture texture(std::string_view name);
    SpriteSheet sheet(std::string_view name, std::string_view image);
    bool contains(std::string_view name);
    /// Gives a name to something that a game has made.
    void add(Use use, std::string_view name, Asset asset);

    /// Throws FileError if the name stands for nothing. For a frame, it is the request for its sheet.
    Request resolve(Use use, std::string_view name);
    std::size_t release(bool also_awaited);
    /// A file's path below the assets folder that it lies in.
    std::string name_of_file(std::string_view path) const;

    SearchPath search_path;
    Watcher watcher;
    Cache cache{watcher};
    Preloader preloader{cache};
    /// What the spritekit module knows of this App's files.
    std::shared_ptr<void> scene_files;
    /// Then what is unused is released when the tick ends, by when the next scene has taken what the two share.
    bool has_scene_ended = false;
    /// Unless a run is being played again, and will want it back.
    bool releases_with_scenes = true;

private:
    /// A texture's name, looked up. `frame` is the rest of it, if the request is for a sheet.
    struct Picture {
        Request request{};
        std::string frame{};
    };

    CacheEntry& load(const Request& request);
    std::optional<Picture> find_picture(std::string_view name);
    std::optional<Picture> find_known_picture(const std::string& name);
    Picture require_picture(std::string_view name);
    Request resolve_sheet(std::string_view name);
    Request resolve_font(std::string_view name);

    /// The frames that have been asked for as textures.
    NameMap<Texture> frames_;
};

/// The names of what a Library has loaded, for a developer to read.
class AssetNames {
public:
    explicit AssetNames(const Library& library);

    /// Empty for one that the game has made.
    std::string of(const Texture& texture) const;
    std::string of(const detail::TextureData* texture) const;
    std::string of(const Sound& sound) const;

private:
    std::map<const void*, std::string> names_;
};

}  // namespace puck::assets
