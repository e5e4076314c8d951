#include <puck/gfx/texture.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "formats/converted_images.hpp"
#include "formats/image_codec.hpp"
#include "gfx/texture_data.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <cstdint>

namespace puck {

namespace {

using detail::TextureAccess;
using detail::TextureData;

const std::shared_ptr<TextureData>& required_data(const Texture& texture, const char* call) {
    if (!texture) fail("{}: there is no texture", call);
    return TextureAccess::data(texture);
}

Texture checked_frame(const Texture& sheet, const SheetFrame& frame, const char* call) {
    TextureData view;
    view.parent = required_data(sheet, call);
    view.frame = frame;

    const PixelRect bounds = view.parent->bounds();
    const auto [x, y, width, height] = frame.area;
    if (std::min({x, y, width, height}) < 0 || width > bounds.width - x || height > bounds.height - y) {
        fail("{}: {} x {} pixels at ({}, {}) are not inside the {} x {} texture", call, width, height, x, y,
             bounds.width, bounds.height);
    }
    for (const int trim : {frame.trim_left, frame.trim_top, frame.trim_right, frame.trim_bottom}) {
        require_within(trim, 0, Image::max_side, "Texture::frame: a trimmed margin");
    }
    const PixelRect full = view.bounds();
    const std::int64_t count = std::int64_t{full.width} * full.height;
    if (count == 0 || count > Image::max_pixels || std::max(full.width, full.height) > Image::max_side) {
        fail("{}: the picture would be {} x {} pixels, which is empty or past an image's limits", call, full.width,
             full.height);
    }
    return TextureAccess::make(std::move(view));
}

}  // namespace

Texture::Texture(Image image, float scale) : data_{std::make_shared<TextureData>()} {
    if (image.empty()) fail("Texture: the image is empty");
    require_positive(scale, "Texture: the scale");
    require_within(scale, 1e-9, 1e9, "Texture: the scale");
    data_->image = std::move(image);
    data_->own_scale = scale;
}

Vec2 Texture::size() const {
    if (!data_) return {};
    const PixelRect bounds = data_->bounds();
    return Vec2{bounds.width, bounds.height} / data_->scale();
}

Rect Texture::content() const {
    if (!data_) return {};
    const PixelRect area = data_->content();
    const int top = data_->bounds().height - area.y;
    return {Vec2{area.x, top - area.height} / scale(), Vec2{area.x + area.width, top} / scale()};
}

float Texture::scale() const {
    return data_ ? data_->scale() : 1;
}

Image Texture::image() const {
    return data_ ? data_->pixels(data_->bounds(), data_->scale()) : Image{};
}

Pixel gfx::pixel_of(const Texture& texture, Vec2 share) {
    const TextureData& data = *required_data(texture, "pixel_of");
    const PixelRect area = data.content();
    if (area.width == 0 || area.height == 0) return {};
    const int x = std::min(static_cast<int>(share.x * static_cast<float>(area.width)), area.width - 1);
    const int y = std::min(static_cast<int>((1 - share.y) * static_cast<float>(area.height)), area.height - 1);
    return data.pixels({area.x + x, area.y + y, 1, 1}, data.scale()).pixel(0, 0);
}

Texture Texture::region(PixelRect area) const {
    return checked_frame(*this, {.area = area}, "Texture::region");
}

Texture Texture::frame(const SheetFrame& frame) const {
    return checked_frame(*this, frame, "Texture::frame");
}

Texture gfx::with_variants(const Texture& base, std::vector<Texture> denser) {
    TextureData view;
    view.parent = required_data(base, "with_variants");
    view.pivot = view.parent->pivot;
    std::ranges::sort(denser, {}, &Texture::scale);
    for (const Texture& variant : denser) {
        view.variants.push_back(required_data(variant, "with_variants"));
    }
    return TextureAccess::make(std::move(view));
}

Texture gfx::scalable_texture(Rasterizer rasterize, std::vector<int> densities) {
    Texture texture{rasterize(1)};
    TextureAccess::data(texture)->scalable =
        std::make_shared<ScalableSource>(std::move(rasterize), std::move(densities));
    return texture;
}

Texture gfx::svg_texture(std::string bytes, std::string file_name) {
    std::vector<int> densities = formats::converted_densities(bytes, file_name);
    Rasterizer rasterize = [svg = std::move(bytes), name = std::move(file_name)](float pixels_per_point) {
        return formats::rasterize_svg(svg, name, pixels_per_point);
    };
    return scalable_texture(std::move(rasterize), std::move(densities));
}

void gfx::replace_texture(const Texture& texture, const Texture& fresh) {
    TextureData& data = *required_data(texture, "replace_texture");
    TextureData copy = *required_data(fresh, "replace_texture");
    copy.replacements = data.revision() + 1;  // above the old sum, whatever the new parts add to it
    data = std::move(copy);
}

void gfx::hash_texture(const Texture& texture, Hasher& hasher) {
    if (!texture) return;
    hasher.add_word(detail::TextureAccess::data(texture)->serial);
    hasher.add_word(revision_of(texture));
}

std::optional<Vec2> gfx::pivot_of(const Texture& texture) {
    return texture ? TextureAccess::data(texture)->pivot : std::nullopt;
}

Vec2 gfx::mirror_shift(const Texture& texture, bool flipped_x, bool flipped_y) {
    const Vec2 shift = pivot_of(texture).value_or(Vec2{0.5, 0.5}) * 2 - Vec2{1, 1};
    return {flipped_x ? shift.x : 0, flipped_y ? shift.y : 0};
}

void gfx::set_pivot(const Texture& frame, std::optional<Vec2> pivot) {
    required_data(frame, "set_pivot")->pivot = pivot;
}

std::uint64_t gfx::revision_of(const Texture& texture) {
    return texture ? TextureAccess::data(texture)->revision() : 0;
}

const void* gfx::identity_of(const Texture& texture) {
    return TextureAccess::data(texture).get();
}

long gfx::use_count_of(const Texture& texture) {
    return TextureAccess::data(texture).use_count();
}

gfx::TextureOrigin gfx::origin_of(const Texture& texture) {
    const detail::TextureData* data = TextureAccess::data(texture).get();
    if (data == nullptr) return {};
    while (data->parent) {
        data = data->parent.get();
    }
    return {data->serial, std::int64_t{data->image.width()} * data->image.height()};
}

}  // namespace puck
