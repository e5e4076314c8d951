#include "tilemap/worlds/level_reader.hpp"

#include "tilemap/catalog.hpp"

#include <set>

namespace puck::tilemap {

struct LevelReader::Reading {
    /// Written by the task, and not to be looked at until that is done.
    struct Result {
        formats::tiled::Map map{};
        std::set<std::string> pictures{};
    };

    struct Picture {
        assets::Request request{};
        /// One of the two: what was among the assets already, which this keeps there, or the task that decodes it.
        std::shared_ptr<assets::CacheEntry> known{};
        std::unique_ptr<assets::LoadTask> task{};
    };

    std::shared_ptr<Result> result = std::make_shared<Result>();
    std::unique_ptr<assets::LoadTask> task{};
    std::optional<std::vector<Picture>> pictures{};
};

namespace {

void list_tiles_and_images(const std::vector<formats::tiled::Layer>& layers, std::set<std::uint32_t>& tiles,
                           std::set<std::string>& paths) {
    for (const formats::tiled::Layer& layer : layers) {
        Gid last;
        for (const formats::tiled::Chunk& chunk : layer.chunks) {
            for (const Gid gid : chunk.cells) {
                if (std::exchange(last, gid) != gid) tiles.insert(gid.tile());
            }
        }
        for (const formats::tiled::StackedTile& tile : layer.stacked) {
            tiles.insert(tile.gid.tile());
        }
        for (const formats::tiled::Object& object : layer.objects) {
            tiles.insert(object.gid.tile());
        }
        if (layer.image && is_shared_by_assets(*layer.image)) paths.insert(layer.image->source.path);
        list_tiles_and_images(layer.layers, tiles, paths);
    }
}

/// The pictures that building a map will ask the assets for.
std::set<std::string> pictures_shown_by(const formats::tiled::Map& map) {
    std::set<std::uint32_t> tiles;
    std::set<std::string> paths;
    list_tiles_and_images(map.layers, tiles, paths);
    for (const std::uint32_t id : tiles) {
        const formats::tiled::MapTileset* source = map.find_tileset({id});
        if (source == nullptr) continue;
        const formats::tiled::Tile* tile = source->tileset->find_tile(id - source->first_gid);
        const auto& image = tile != nullptr && tile->image ? tile->image : source->tileset->image;
        if (image && is_shared_by_assets(*image)) paths.insert(image->source.path);
    }
    return paths;
}

}  // namespace

std::shared_ptr<LevelReader::Reading> LevelReader::start(const formats::Level& level) {
    const auto reading = std::make_shared<Reading>();
    reading->task = std::make_unique<assets::LoadTask>(
        queue_, [wanted = std::weak_ptr{reading->result}, read = level.read, top_left = top_left_of(level)] {
            if (const std::shared_ptr<Reading::Result> result = wanted.lock()) {
                result->map = read(top_left);
                result->pictures = pictures_shown_by(result->map);
            }
            return assets::Loaded{};
        });
    return reading;
}

std::optional<assets::Request> LevelReader::request_for(const std::string& path) {
    try {
        assets::Request request = library_->resolve(assets::Use::texture, path);
        pictures_.try_emplace(request.source, request);
        return request;
    } catch (const FileError&) {
        return std::nullopt;
    }
}

void LevelReader::advance(Reading& reading) {
    if (reading.pictures || !reading.task->is_done()) return;
    std::vector<Reading::Picture>& pictures = reading.pictures.emplace();
    for (const std::string& path : reading.result->pictures) {
        const std::optional<assets::Request> request = request_for(path);
        if (!request) continue;
        Reading::Picture& picture = pictures.emplace_back(Reading::Picture{*request, library_->cache.find(*request)});
        if (picture.known) continue;
        picture.task =
            std::make_unique<assets::LoadTask>(queue_, [wanted = std::weak_ptr{reading.result}, load = request->load] {
                return wanted.expired() ? assets::Loaded{} : load();
            });
    }
}

formats::tiled::Map LevelReader::finish(Reading& reading) {
    reading.task->take_result();  // throws what the reading threw
    advance(reading);
    for (const Reading::Picture& picture : *reading.pictures) {
        pictures_.try_emplace(picture.request.source, picture.request);
        if (library_->cache.find(picture.request)) continue;
        try {
            library_->cache.add(picture.request, picture.task->take_result());
        } catch (const FileError&) {
            continue;  // the map tries again, and knows if it can do without
        }
    }
    return std::move(reading.result->map);
}

formats::tiled::Map LevelReader::read_now(const formats::Level& level) {
    formats::tiled::Map map = level.read(top_left_of(level));
    for (const std::string& path : pictures_shown_by(map)) {
        request_for(path);
    }
    return map;
}

void LevelReader::release_pictures() {
    std::erase_if(pictures_, [this](const auto& picture) { return library_->cache.release(picture.second); });
}

}  // namespace puck::tilemap
