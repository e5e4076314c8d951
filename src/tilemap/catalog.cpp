#include "tilemap/catalog.hpp"

#include "assets/loaders.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/image_codec.hpp"
#include "formats/limits.hpp"
#include "tilemap/objects.hpp"
#include "tree/services.hpp"

#include <puck/assets/assets.hpp>

#include <cmath>

bool puck::TileInfo::is_of_class(std::string_view name) const {
    return class_name == name || std::ranges::find(tags, name) != tags.end();
}

namespace puck::tilemap {
namespace {

void clear_color_key(Image& image, Color key) {
    const Pixel keyed = key.with_alpha(1).to_pixel();
    std::ranges::replace(image.pixels(), keyed, Pixel{});
}

/// Whether Assets takes a path to mean just that file. It would take "tiles@2x.png" for a version of "tiles.png", and
/// look for an extension to add to one that it does not know.
bool is_plain_image_path(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    const std::string_view extension = formats::split_file_name(name, assets::image_kind).extension;
    return name.find('@') == std::string_view::npos && !extension.empty() &&
           formats::extension_rank(extension, assets::image_kind) != std::string_view::npos;
}

/// From the coordinates of Tiled's collision editor to the picture's space.
Transform from_collision_editor(const formats::tiled::Tileset& tileset, Vec2 picture_size) {
    const Vec2 grid = tileset.grid_size;
    if (!tileset.has_isometric_grid || grid.x <= 0 || grid.y <= 0) return {{1, 0}, {0, -1}, {0, picture_size.y}};
    return Grid{{.columns = 1, .rows = 1, .cell_size = grid, .orientation = GridOrientation::isometric}}.from_tiled();
}

void check_tile_info(const TileInfo& info) {
    for (const AnimationFrame& frame : info.animation) {
        require_not_negative(frame.duration, "TileMap: the duration of a tile's frame");
    }
    for (const MapObject& shape : info.shapes) {
        for (const Vec2 point : shape.points) {
            require_finite(point, "TileMap: a point of a tile's shape");
        }
    }
}

float y_sort_offset_of(const TileInfo& info) {
    constexpr double most = formats::limits::magnitude;
    return static_cast<float>(std::clamp(info.properties.number("y_sort_offset", 0), -most, most));
}

TileKind plain_kind(const TileInfo& info, Vec2 cell_size) {
    const Texture& picture = info.texture || info.animation.empty() ? info.texture : info.animation.front().texture;
    const Vec2 size = picture ? picture.size() : cell_size;
    return {.info = info, .size = size, .box_size = size, .y_sort_offset = y_sort_offset_of(info)};
}

/// Left free after a tileset from a file, which may grow while it is watched.
constexpr std::int64_t spare_ids = 4096;

std::string_view path_of(const std::optional<formats::tiled::TiledImage>& image) {
    return image ? image->source.path : std::string_view{};
}

bool is_same_tile(const formats::tiled::Tile& a, const formats::tiled::Tile& b) {
    return a.class_name == b.class_name && a.tags == b.tags && a.region == b.region &&
           path_of(a.image) == path_of(b.image);
}

}  // namespace

PixelRect pixel_bounds(const Texture& texture) {
    const Vec2 pixels = texture.size() * texture.scale();
    return {0, 0, static_cast<int>(std::lround(pixels.x)), static_cast<int>(std::lround(pixels.y))};
}

bool is_shared_by_assets(const formats::tiled::TiledImage& image) {
    return !image.color_key && is_plain_image_path(image.source.path);
}

TileTurn::TileTurn(Gid gid, const Grid& grid) : flipped_x{gid.flips_horizontally()}, flipped_y{gid.flips_vertically()} {
    if (grid.is_hexagonal()) {
        rotation = Angle::from_degrees((gid.turns_60() ? -60 : 0) + (gid.turns_120() ? -120 : 0));
    } else if (gid.flips_diagonally()) {
        flipped_x = gid.flips_vertically();
        flipped_y = !gid.flips_horizontally();
        rotation = -90_deg;
        transposed = true;
    }
}

Transform TileKind::placement(Gid gid, const Grid& grid) const {
    const TileTurn turn{gid, grid};
    const Vec2 center = offset + (turn.transposed ? Vec2{box_size.y, box_size.x} : box_size) / 2;
    const Vec2 mirror{turn.flipped_x ? -1 : 1, turn.flipped_y ? -1 : 1};
    return Transform::from(center, turn.rotation, scale * mirror) * Transform{.origin = -size / 2};
}

const Texture& TileKind::texture_at(Seconds time) const {
    if (info.animation.empty()) return info.texture;
    double period = 0;
    bool loops = true;
    for (const AnimationFrame& frame : info.animation) {
        period += frame.duration.count();
        loops = loops && frame.duration > Seconds{};
    }
    double left = time.count() + detail::time_tolerance;
    if (loops) left = std::fmod(left, period);
    for (const AnimationFrame& frame : info.animation) {
        left -= frame.duration.count();
        if (left < 0 || frame.duration == Seconds{}) return frame.texture;
    }
    return info.animation.back().texture;
}

Catalog::Catalog(Assets& assets, Vec2 cell_size, std::vector<MapTileset> tilesets)
    : assets_{&assets}, cell_size_{cell_size}, tilesets_{std::move(tilesets)} {
    if (!tilesets_.empty()) next_id_ = end_of(tilesets_.back());
}

const TileKind* Catalog::find(Gid gid) const {
    const auto found = kinds_.find(static_cast<int>(gid.tile()));
    return found == kinds_.end() ? nullptr : &found->second;
}

const TileKind& Catalog::resolve(int id, const char* caller) {
    if (const auto found = kinds_.find(id); found != kinds_.end()) return found->second;
    const MapTileset* source = tileset_of(id);
    if (source == nullptr) fail("{}: the map has no tile {}", caller, id);
    return kinds_.emplace(id, make_kind(*source, id - source->first_gid)).first->second;
}

const Catalog::MapTileset* Catalog::tileset_of(int id) const {
    if (id <= 0 || id > static_cast<int>(Gid::tile_mask)) return nullptr;
    const auto after = std::ranges::upper_bound(tilesets_, static_cast<std::uint32_t>(id), {}, &MapTileset::first_gid);
    if (after == tilesets_.begin()) return nullptr;
    const MapTileset& source = *(after - 1);
    return source.tileset->has_tile(id - source.first_gid) ? &source : nullptr;
}

TileKind Catalog::make_kind(const MapTileset& source, std::uint32_t local_id) {
    const formats::tiled::Tileset& tileset = *source.tileset;
    TileKind kind = plain_kind({.texture = picture_of(source, local_id)}, cell_size_);
    kind.keeps_aspect = tileset.keeps_aspect;
    if (tileset.fits_grid) {
        kind.box_size = cell_size_;
        kind.scale = cell_size_ / kind.size;
        const float smaller = std::min(kind.scale.x, kind.scale.y);
        if (tileset.keeps_aspect) kind.scale = {smaller, smaller};
    }
    kind.offset = Vec2{tileset.tile_offset.x, -tileset.tile_offset.y} * kind.scale;

    const formats::tiled::Tile* described = tileset.find_tile(local_id);
    if (described == nullptr) return kind;
    kind.info.class_name = described->class_name;
    kind.info.tags = described->tags;
    kind.info.properties = described->properties;
    kind.y_sort_offset = y_sort_offset_of(kind.info);
    for (const formats::tiled::AnimationFrame& frame : described->animation) {
        kind.info.animation.push_back({picture_of(source, frame.tile), frame.duration});
    }
    for (const formats::tiled::Object& object : described->collision) {
        kind.info.shapes.push_back(convert_object(object, from_collision_editor(tileset, kind.size)));
    }
    return kind;
}

const Texture& Catalog::picture_of(const MapTileset& source, std::uint32_t local_id) {
    const std::uint32_t id = source.first_gid + local_id;
    if (const auto known = pictures_.find(id); known != pictures_.end()) return known->second;

    const formats::tiled::Tileset& tileset = *source.tileset;
    const formats::tiled::Tile* described = tileset.find_tile(local_id);
    Texture whole;
    if (tileset.image) {
        Texture& sheet = sheets_[source.first_gid];
        if (!sheet) sheet = load_image(*tileset.image);
        whole = sheet;
    } else if (described != nullptr && described->image) {
        whole = load_image(*described->image);
    }
    if (!whole) return pictures_[id];

    const PixelRect all = pixel_bounds(whole);
    // Tiled goes by the real image, which may have changed since the tileset was saved.
    if (tileset.image && !tileset.keeps_layout) {
        // The count stays, so that a tile that the image has lost is refused below, as the tileset's fault.
        const int stated_count = tileset.tile_count;
        source.tileset->fit_to_image(all.width, all.height);
        source.tileset->tile_count = std::max(tileset.tile_count, stated_count);
    }
    PixelRect region = tileset.region(local_id);
    if (!tileset.image) {
        // A collection's picture may have been redrawn at another size since the tileset was saved.
        const bool is_whole = region == PixelRect{0, 0, described->image->width, described->image->height};
        if (is_whole || region.width <= 0 || region.height <= 0) return pictures_[id] = whole;
    }
    if (tileset.keeps_layout) {
        region.width = std::min(region.width, all.width - region.x);
        region.height = std::min(region.height, all.height - region.y);
    }
    if (region.width <= 0 || region.height <= 0 || region.x < 0 || region.y < 0 ||
        region.x > all.width - region.width || region.y > all.height - region.height) {
        throw FileError{tileset.file, format_text("tileset \"{}\"", tileset.name),
                        format_text("tile {} lies outside its image of {}x{} pixels", local_id, all.width, all.height)};
    }
    return pictures_[id] = whole.region(region);
}

Texture Catalog::load_image(const formats::tiled::TiledImage& image) {
    const formats::ImageRef& source = image.source;
    if (!source.is_usable()) {
        if (source.problem) throw FileError{*source.problem};
        return {};
    }
    if (is_shared_by_assets(image)) return assets_->texture(source.path);

    Image pixels = formats::load_referenced_image(source, source.holder);
    if (image.color_key) clear_color_key(pixels, *image.color_key);
    return Texture{std::move(pixels)};
}

std::int64_t Catalog::end_of(const MapTileset& source) {
    const formats::tiled::Tileset& tileset = *source.tileset;
    const std::int64_t described = tileset.tiles.empty() ? 0 : std::int64_t{tileset.tiles.back().id} + 1;
    return source.first_gid + std::max<std::int64_t>({tileset.tile_count, described, 1});
}

int Catalog::take_ids(std::int64_t count) {
    if (next_id_ + count > Gid::tile_mask) fail("TileMap: there are no ids left for {} more tiles", count);
    return static_cast<int>(std::exchange(next_id_, next_id_ + count));
}

int Catalog::add_tileset(std::shared_ptr<formats::tiled::Tileset> tileset, const Texture& texture) {
    MapTileset source{0, std::move(tileset)};
    const int first = take_ids(end_of(source) + (texture ? 0 : spare_ids));
    source.first_gid = first;
    if (texture) sheets_[source.first_gid] = texture;
    tilesets_.push_back(std::move(source));
    return first;
}

void Catalog::replace_tileset(int first, std::shared_ptr<formats::tiled::Tileset> tileset) {
    Catalog fresh = *this;
    const auto source = std::ranges::find(fresh.tilesets_, static_cast<std::uint32_t>(first), &MapTileset::first_gid);
    // It may reach up to whatever was added next.
    const std::int64_t old_end = end_of(*source);
    const auto next_tile = described_.lower_bound(static_cast<int>(old_end));
    const std::int64_t end =
        std::min({source + 1 != fresh.tilesets_.end() ? std::int64_t{source[1].first_gid} : next_id_,
                  next_tile != described_.end() ? std::int64_t{*next_tile} : next_id_});
    source->tileset = std::move(tileset);
    if (end_of(*source) > end) {
        throw FileError{source->tileset->file, "", "the tileset has grown by more tiles than a running game can take"};
    }
    fresh.sheets_.erase(source->first_gid);
    std::erase_if(fresh.pictures_,
                  [&](const auto& known) { return known.first >= source->first_gid && known.first < end; });
    for (int id = first; id < end; ++id) {
        if (!kinds_.contains(id) || described_.contains(id)) continue;
        // A tile that the file has lost may still be in a cell, which then shows nothing.
        const bool is_kept = fresh.tileset_of(id) != nullptr;
        fresh.kinds_[id] = is_kept ? fresh.make_kind(*source, id - source->first_gid) : plain_kind({}, cell_size_);
    }
    *this = std::move(fresh);
}

int Catalog::add_tile(const TileInfo& info) {
    check_tile_info(info);
    const int id = take_ids(1);
    kinds_.insert_or_assign(id, plain_kind(info, cell_size_));
    described_.insert(id);
    return id;
}

void Catalog::set_info(int id, const TileInfo& info) {
    check_tile_info(info);
    resolve(id, "TileMap::set_tile_info");
    TileKind& kind = kinds_.at(id);
    TileKind changed = plain_kind(info, cell_size_);
    changed.offset = kind.offset;
    changed.keeps_aspect = kind.keeps_aspect;
    if (changed.size == kind.size) {
        changed.box_size = kind.box_size;
        changed.scale = kind.scale;
    }
    kind = std::move(changed);
    described_.insert(id);
}

void Catalog::take_over(const Catalog& old) {
    first_added_ = next_id_ = std::max<std::int64_t>(next_id_, Gid::tile_mask / 2 + 1);
    if (old.next_id_ > old.first_added_) take_ids(old.next_id_ - old.first_added_);
    for (const MapTileset& source : old.tilesets_) {
        if (source.first_gid < old.first_added_) continue;
        const auto first = static_cast<std::uint32_t>(successor(old, static_cast<int>(source.first_gid)));
        tilesets_.push_back({first, source.tileset});
        if (old.sheets_.contains(source.first_gid)) sheets_[first] = old.sheets_.at(source.first_gid);
    }
    for (const int old_id : old.described_) {
        const int id = successor(old, old_id);
        if (id == 0) continue;
        if (id >= first_added_) kinds_.emplace(id, old.kinds_.at(old_id));
        set_info(id, old.kinds_.at(old_id).info);
    }
}

int Catalog::successor(const Catalog& old, int id) const {
    if (id >= old.first_added_) return static_cast<int>(id - old.first_added_ + first_added_);
    const MapTileset* before = old.tileset_of(id);
    return before != nullptr ? counterpart(*before, id) : 0;
}

const Catalog::MapTileset* Catalog::tileset_like(const MapTileset& source) const {
    const formats::tiled::Tileset& wanted = *source.tileset;
    const auto likeness = [&](const MapTileset& own) {
        const formats::tiled::Tileset& tileset = *own.tileset;
        const bool has_its_name = tileset.name == wanted.name;
        if (tileset.is_improvised != wanted.is_improvised) return 0;
        // Two maps may each have a copy embedded.
        if (tileset.file != wanted.file) return has_its_name && path_of(tileset.image) == path_of(wanted.image) ? 1 : 0;
        // A tileset may have been renamed, or have moved up because one before it has grown.
        return (has_its_name ? 4 : 0) + (own.first_gid == source.first_gid ? 2 : 0);
    };
    const auto best = std::ranges::max_element(tilesets_, {}, likeness);
    return best != tilesets_.end() && likeness(*best) > 0 ? &*best : nullptr;
}

int Catalog::counterpart(const MapTileset& source, int id) const {
    const MapTileset* own = tileset_like(source);
    if (own == nullptr) return 0;
    std::uint32_t local_id = id - source.first_gid;
    if (const formats::tiled::Tile* tile =
            source.tileset->is_improvised ? source.tileset->find_tile(local_id) : nullptr) {
        const std::vector<formats::tiled::Tile>& tiles = own->tileset->tiles;
        const auto same = std::ranges::find_if(tiles, [&](const auto& other) { return is_same_tile(*tile, other); });
        if (same == tiles.end()) return 0;
        local_id = same->id;
    }
    const auto moved = static_cast<int>(own->first_gid + local_id);
    return tileset_of(moved) == own ? moved : 0;
}

int Catalog::borrow(const MapTileset& source, int id) {
    if (tileset_like(source) == nullptr) add_tileset(source.tileset);
    return counterpart(source, id);
}

const Catalog::MapTileset* Catalog::file_tileset_of(int id) const {
    const MapTileset* source = tileset_of(id);
    return source != nullptr && (!is_added(id) || !source->tileset->file.empty()) ? source : nullptr;
}

int Catalog::borrow(Catalog& lender, int id) {
    const MapTileset* source = lender.file_tileset_of(id);
    if (const int own = source != nullptr ? borrow(*source, id) : 0) return own;

    TileKind& lent = lender.kinds_.at(id);
    if (!lent.copies) lent.copies = std::make_shared<char>();
    const auto is_copy = [&](const auto& known) { return known.second.copies == lent.copies; };
    if (const auto found = std::ranges::find_if(kinds_, is_copy); found != kinds_.end()) return found->first;
    const int own = add_tile(lent.info);
    kinds_.at(own) = lent;
    return own;
}

int Catalog::id_in_tileset(std::string_view name, int local_id) const {
    for (const MapTileset& source : tilesets_) {
        const std::int64_t id = std::int64_t{source.first_gid} + local_id;
        if (source.tileset->name != name || local_id < 0 || id > Gid::tile_mask) continue;
        if (tileset_of(static_cast<int>(id)) == &source) return static_cast<int>(id);
    }
    return 0;
}

int Catalog::first_of_class(std::string_view class_name) const {
    int first = 0;
    const auto consider = [&](int id, const auto& tile) {
        const bool fits = tile.class_name == class_name || std::ranges::count(tile.tags, class_name) != 0;
        if (fits && (first == 0 || id < first)) first = id;
    };
    for (const auto& [id, kind] : kinds_) {
        consider(id, kind.info);
    }
    for (const MapTileset& source : tilesets_) {
        for (const formats::tiled::Tile& tile : source.tileset->tiles) {
            const auto id = static_cast<int>(source.first_gid + tile.id);
            if (!kinds_.contains(id) && tileset_of(id) == &source) consider(id, tile);
        }
    }
    return first;
}

}  // namespace puck::tilemap
