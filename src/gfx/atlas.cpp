#include "gfx/atlas.hpp"

#include "gfx/page.hpp"
#include "gfx/texture_data.hpp"

#include <algorithm>
#include <array>

namespace puck::gfx {

namespace {

/// How many copies of a picture's edge surround it. Filtering reaches one; the other absorbs the rounding of corners
/// to the screen's sub-pixel grid when a picture is drawn very small.
constexpr int atlas_border = 2;
/// Looking for dead textures visits every entry, so it is done only this often, and when the pages are full.
constexpr std::uint64_t frames_between_reclaims = 16;

Image with_extruded_border(const Image& image) {
    Image padded{image.width() + 2 * atlas_border, image.height() + 2 * atlas_border};
    Pixel* out = padded.pixels().data();
    for (int y = 0; y < padded.height(); ++y) {
        const std::size_t source_row = std::clamp(y - atlas_border, 0, image.height() - 1);
        const std::span<const Pixel> row = image.pixels().subspan(source_row * image.width(), image.width());
        out = std::fill_n(out, atlas_border, row.front());
        out = std::copy(row.begin(), row.end(), out);
        out = std::fill_n(out, atlas_border, row.back());
    }
    return padded;
}

Pixel average_of(const Image& image, int left, int top, int right, int bottom) {
    std::array<std::int64_t, 4> sum{};
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const Pixel pixel = image.pixel(x, y);
            sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b, sum[3] + pixel.a};
        }
    }
    const int count = (right - left) * (bottom - top);
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>((sum[channel] + count / 2) / count); };
    return {mean(0), mean(1), mean(2), mean(3)};
}

/// Shrinks only the sides that are too long.
Image reduced_to_fit(const Image& image, int max_side) {
    Image reduced{std::min(image.width(), max_side), std::min(image.height(), max_side)};
    const auto column = [&](std::int64_t x) { return static_cast<int>(x * image.width() / reduced.width()); };
    const auto row = [&](std::int64_t y) { return static_cast<int>(y * image.height() / reduced.height()); };
    for (int y = 0; y < reduced.height(); ++y) {
        for (int x = 0; x < reduced.width(); ++x) {
            reduced.set_pixel(x, y, average_of(image, column(x), row(y), column(x + 1), row(y + 1)));
        }
    }
    return reduced;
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

Placement Atlas::place(const Texture& texture, float pixels_per_point) {
    const auto& data = detail::TextureAccess::data(texture);
    if (!data) return {};
    pixels_per_point_ = pixels_per_point;
    const Key key{data.get(), data->revision(), data->density_for(pixels_per_point)};
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        const Slot slot = upload(data->pixels(data->content(), key.density));
        found = entries_.emplace(key, Entry{data, slot, frame_}).first;
    }
    found->second.last_frame = frame_;
    return found->second.slot.placement;
}

Atlas::Slot Atlas::upload(Image pixels) {
    if (pixels.empty()) pixels = Image{1, 1};  // a frame that was trimmed to nothing
    for (Pixel& pixel : pixels.pixels()) {
        if (pixel.a != 255) pixel = premultiplied(pixel);
    }
    ++uploads_;
    const int longest_side = std::max(pixels.width(), pixels.height());
    if (longest_side <= page_size_ / 2) {
        const Image padded = with_extruded_border(pixels);
        const Slot slot = take_shared_slot(padded.width(), padded.height());
        write_to_page(slot.placement.page, padded, slot.area.x, slot.area.y);
        return slot;
    }

    reclaim();  // a game that makes a large texture in every frame must not pile them up
    if (longest_side > max_texture_size_) pixels = reduced_to_fit(pixels, max_texture_size_);
    const PageId page = create_page(pixels.width(), pixels.height());
    ++own_page_count_;
    write_to_page(page, pixels, 0, 0);
    return {.placement = {page, {.left = 0, .bottom = uv_one, .right = uv_one, .top = 0}}};
}

Atlas::Slot Atlas::take_shared_slot(int width, int height) {
    if (const auto slot = find_shared_slot(width, height)) return *slot;
    reclaim();
    if (const auto slot = find_shared_slot(width, height)) return *slot;
    shared_pages_.push_back({create_page(page_size_, page_size_), ShelfPacker{page_size_}});
    return find_shared_slot(width, height).value();
}

std::optional<Atlas::Slot> Atlas::find_shared_slot(int width, int height) {
    const auto unit = [&](int pixels) { return static_cast<std::uint16_t>(pixels * (uv_one / page_size_)); };
    for (SharedPage& page : shared_pages_) {
        const std::optional<PixelRect> area = page.packer.take(width, height);
        if (!area) continue;
        const UvRect uv{.left = unit(area->x + atlas_border),
                        .bottom = unit(area->y + height - atlas_border),
                        .right = unit(area->x + width - atlas_border),
                        .top = unit(area->y + atlas_border)};
        return Slot{{page.id, uv}, *area};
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
