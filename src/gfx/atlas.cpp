#include "gfx/atlas.hpp"

#include "gfx/page.hpp"
#include "gfx/texture_data.hpp"

#include <algorithm>
#include <bit>

namespace puck::gfx {

namespace {

/// How many copies of a picture's edge surround it. Filtering reaches one; the other absorbs the rounding of corners
/// to the screen's sub-pixel grid when a picture is drawn very small.
constexpr int atlas_border = 2;
/// Looking for dead textures visits every entry, so it is done only this often, and when the pages are full.
constexpr std::uint64_t frames_between_reclaims = 16;

/// A picture on a shared page has this many levels, down to a sixteenth. Each more would double its border.
constexpr int shared_mipmap_levels = 5;
/// What one pixel of the smallest level covers. As a border and an alignment, it keeps neighbours apart in every level.
constexpr int mipmap_block = 1 << (shared_mipmap_levels - 1);

/// Level 0 is `pixels`. The page has room for the others, and (`x`, `y`) is a whole pixel in each.
void write_levels(PageId page, Image pixels, int x, int y, int levels) {
    for (int level = 0; level < levels; ++level) {
        if (level > 0) pixels = shrunk(pixels, std::max(pixels.width() / 2, 1), std::max(pixels.height() / 2, 1));
        write_to_page(page, pixels, x >> level, y >> level, level);
    }
}

}  // namespace

void Atlas::begin_frame() {
    uploads_ = 0;
    if (++frame_ % frames_between_reclaims != 0) return;
    reclaim();
    std::erase_if(shared_pages_, [](const SharedPage& page) {
        if (page.packer.is_unused()) delete_page(page.id);
        return page.packer.is_unused();
    });
}

Placement Atlas::place(const Texture& texture, float pixels_per_point, bool has_mipmaps) {
    const auto& data = detail::TextureAccess::data(texture);
    if (!data) return {};
    pixels_per_point_ = pixels_per_point;
    const Key key{data.get(), data->revision(), data->density_for(pixels_per_point), has_mipmaps};
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        Image pixels = data->pixels(data->content(), key.density);
        Entry entry{data,
                    {},
                    frame_,
                    std::min(pixels.width(), max_texture_size_),
                    std::min(pixels.height(), max_texture_size_)};
        entry.slot = upload(std::move(pixels), has_mipmaps);
        found = entries_.emplace(key, std::move(entry)).first;
    }
    found->second.last_frame = frame_;
    return found->second.slot.placement;
}

TextureMemory Atlas::memory() const {
    // The smaller levels add a third.
    const auto bytes_of = [](int width, int height, bool has_mipmaps) {
        return sizeof(Pixel) * width * height * (has_mipmaps ? 4 : 3) / 3;
    };
    TextureMemory memory;
    for (const SharedPage& page : shared_pages_) {
        memory.page_bytes += bytes_of(page_size_, page_size_, page.levels > 1);
    }
    for (const auto& [key, entry] : entries_) {
        const std::size_t bytes = bytes_of(entry.width, entry.height, key.has_mipmaps);
        const bool has_own_page = entry.slot.area.width == 0;
        if (has_own_page) memory.page_bytes += bytes;
        memory.textures.push_back(
            {entry.texture.lock(), entry.slot.placement, entry.width, entry.height, bytes, has_own_page});
    }
    return memory;
}

Atlas::Slot Atlas::upload(Image pixels, bool has_mipmaps) {
    if (pixels.empty()) pixels = Image{1, 1};  // a frame that was trimmed to nothing
    for (Pixel& pixel : pixels.pixels()) {
        if (pixel.a != 255) pixel = premultiplied(pixel);
    }
    ++uploads_;

    const bool has_room_for_border = !has_mipmaps || page_size_ >= 4 * mipmap_block;
    const bool is_small = std::max(pixels.width(), pixels.height()) <= page_size_ / 2 && has_room_for_border;
    return is_small ? upload_to_shared_page(pixels, has_mipmaps) : upload_to_own_page(std::move(pixels), has_mipmaps);
}

Atlas::Slot Atlas::upload_to_own_page(Image pixels, bool has_mipmaps) {
    reclaim();  // a game that makes a large texture in every frame must not pile them up
    const int width = std::min(pixels.width(), max_texture_size_);
    const int height = std::min(pixels.height(), max_texture_size_);
    if (width < pixels.width() || height < pixels.height()) pixels = shrunk(pixels, width, height);

    const int levels =
        has_mipmaps ? static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height)))) : 1;
    const PageId page = create_page(width, height, levels);
    ++own_page_count_;
    write_levels(page, std::move(pixels), 0, 0, levels);
    return {.placement = {page, {.left = 0, .bottom = uv_one, .right = uv_one, .top = 0}}};
}

Atlas::Slot Atlas::upload_to_shared_page(const Image& pixels, bool has_mipmaps) {
    const int levels = has_mipmaps ? shared_mipmap_levels : 1;
    const int border = has_mipmaps ? mipmap_block : atlas_border;
    const int block = has_mipmaps ? mipmap_block : 1;
    const auto padded = [&](int side) { return (side + block - 1) / block * block + 2 * border; };
    Slot slot = take_shared_slot(padded(pixels.width()), padded(pixels.height()), levels);
    const auto [x, y, width, height] = slot.area;
    write_levels(slot.placement.page, extruded(pixels, {-border, -border, width, height}), x, y, levels);

    const auto unit = [&](int place) { return static_cast<std::uint16_t>(place * (uv_one / page_size_)); };
    slot.placement.uv = {.left = unit(x + border),
                         .bottom = unit(y + border + pixels.height()),
                         .right = unit(x + border + pixels.width()),
                         .top = unit(y + border)};
    return slot;
}

Atlas::Slot Atlas::take_shared_slot(int width, int height, int levels) {
    if (const auto slot = find_shared_slot(width, height, levels)) return *slot;
    reclaim();
    if (const auto slot = find_shared_slot(width, height, levels)) return *slot;
    shared_pages_.push_back({create_page(page_size_, page_size_, levels), levels, ShelfPacker{page_size_}});
    return find_shared_slot(width, height, levels).value();
}

std::optional<Atlas::Slot> Atlas::find_shared_slot(int width, int height, int levels) {
    for (SharedPage& page : shared_pages_) {
        if (page.levels != levels) continue;
        if (const std::optional<PixelRect> area = page.packer.take(width, height)) return Slot{{page.id}, *area};
    }
    return std::nullopt;
}

bool Atlas::is_unwanted(const Key& key, const Entry& entry) const {
    if (entry.last_frame == frame_) return false;
    const auto texture = entry.texture.lock();
    if (!texture || texture->revision() != key.revision) return true;
    // A frame may draw at several densities, so another than the latest goes only once a whole frame has not used it.
    return entry.last_frame + 1 < frame_ && texture->density_for(pixels_per_point_) != key.density;
}

void Atlas::reclaim() {
    std::erase_if(entries_, [&](const auto& item) {
        const bool unwanted = is_unwanted(item.first, item.second);
        if (unwanted) release(item.second.slot);
        return unwanted;
    });
}

void Atlas::release(const Slot& slot) {
    if (slot.area.width == 0) {
        delete_page(slot.placement.page);
        --own_page_count_;
    } else {
        std::ranges::find(shared_pages_, slot.placement.page, &SharedPage::id)->packer.give_back(slot.area);
    }
}

}  // namespace puck::gfx
