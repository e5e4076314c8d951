#include "text/face.hpp"

#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/image_codec.hpp"
#include "text/arabic.hpp"
#include "text/glyph_bitmap.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace puck::text {
namespace {

using formats::BitmapGlyph;
using formats::ChannelUse;

/// The id of what draws nothing. Any other id is a code point.
constexpr std::uint32_t blank_bitmap_glyph = 0xFFFFFFFF;
/// Pixel art is not enlarged past this many pixels a side.
constexpr int largest_enlarged_glyph = 1024;

struct FontPage {
    std::shared_ptr<const Image> image{};
    /// With no alpha, the brightness says where the ink is.
    bool is_opaque = false;
};

/// One channel of a packed page. Where it holds both, the lower half of its range is the outline, which is black.
Pixel ink_of_channel(std::uint8_t value, ChannelUse use) {
    if (use != ChannelUse::glyph_and_outline) return {255, 255, 255, value};
    const auto light = static_cast<std::uint8_t>(std::max(2 * value - 255, 0));
    return {light, light, light, static_cast<std::uint8_t>(std::min(2 * value, 255))};
}

Pixel ink_of_brightness(Pixel pixel) {
    const std::uint8_t cover = std::max({pixel.r, pixel.g, pixel.b});
    const auto full = [cover](int channel) { return static_cast<std::uint8_t>(cover ? channel * 255 / cover : 255); };
    return {full(pixel.r), full(pixel.g), full(pixel.b), cover};
}

class BitmapFace final : public Face, public std::enable_shared_from_this<BitmapFace> {
public:
    BitmapFace(const std::string& path, const formats::ReadOptions& options)
        : font_{formats::read_bitmap_font(path, options)}, size_{static_cast<float>(font_.size)} {
        std::map<const Image*, bool> opacities;
        for (const std::shared_ptr<Image>& image : formats::load_pages(font_.pages, path)) {
            formats::require_glyphs_fit(font_, path, static_cast<int>(pages_.size()), image->width(), image->height());
            const auto [opacity, is_new] = opacities.try_emplace(image.get());
            if (is_new) opacity->second = std::ranges::all_of(image->pixels(), [](Pixel p) { return p.a == 255; });
            pages_.push_back({image, opacity->second});
        }
    }

    std::string family() const override { return font_.face; }
    float native_size() const override { return size_; }

    std::vector<std::string> page_files() const override {
        std::vector<std::string> files;
        for (const formats::ImageRef& page : font_.pages) {
            if (!page.path.empty()) files.push_back(page.path);
        }
        return files;
    }

    FaceMetrics metrics() const override {
        const int ascent = std::clamp(font_.base, 0, font_.line_height);
        return {static_cast<float>(ascent) / size_, static_cast<float>(font_.line_height - ascent) / size_, 0};
    }

    bool has_glyph(char32_t code_point) const override { return glyph_for(code_point) != nullptr; }
    // Its colours are multiplied by the label's, as a sprite's are by its tint.
    bool has_color() const override { return false; }
    std::shared_ptr<const Face> restyled(FontStyle /*style*/) const override { return shared_from_this(); }
    bool shapes_with(const Face& /*other*/) const override { return false; }

    std::vector<ShapedGlyph> shape(std::u32string_view letters, std::span<const Face* const> /*faces*/,
                                   Ligatures /*ligatures*/) const override {
        const std::u32string text =
            with_joined_forms(letters, [this](char32_t form) { return font_.find_glyph(form) != nullptr; });
        std::vector<ShapedGlyph> glyphs;
        for (std::size_t index = 0; index < text.size(); ++index) {
            if (text[index] == ligated_alef) continue;
            const BitmapGlyph* glyph = is_invisible(text[index]) ? nullptr : glyph_for(text[index]);
            int advance = glyph ? glyph->advance : 0;
            if (index + 1 < text.size()) advance += font_.kerning_between(text[index], text[index + 1]);
            glyphs.push_back({glyph ? text[index] : blank_bitmap_glyph, index, static_cast<float>(advance) / size_});
        }
        return glyphs;
    }

    GlyphBitmap rasterize(const GlyphRequest& request) const override {
        const BitmapGlyph* glyph = request.id == blank_bitmap_glyph ? nullptr : glyph_for(request.id);
        if (glyph == nullptr || glyph->region.width == 0 || glyph->region.height == 0) return {};

        GlyphBitmap bitmap = cut_out(*glyph);
        bitmap.scale = request.size / size_;
        const bool is_resized = bitmap.scale != 1;
        while (bitmap.scale < 0.5f) {
            bitmap = halved(bitmap);
        }
        const int room = largest_enlarged_glyph / std::max(bitmap.width, bitmap.height);
        const int factor = std::min(static_cast<int>(std::ceil(bitmap.scale)), room);
        const auto is_hard = [](Pixel pixel) { return pixel.a == 0 || pixel.a == 255; };
        if (factor > 1 && std::ranges::all_of(bitmap.pixels, is_hard)) bitmap = enlarged(bitmap, factor);

        if (request.outline > 0) bitmap = grown(bitmap, request.outline / bitmap.scale);
        if (is_resized && bitmap.scale != 1) bitmap.corner.x += request.shift / bitmap.scale;
        return bitmap;
    }

private:
    const BitmapGlyph* glyph_for(char32_t code_point) const {
        if (const BitmapGlyph* glyph = font_.find_glyph(code_point)) return glyph;
        if (const BitmapGlyph* glyph = font_.find_glyph(isolated_form(code_point))) return glyph;
        return font_.fallback && !is_blank(code_point) ? &*font_.fallback : nullptr;
    }

    Pixel ink_of(Pixel pixel, const BitmapGlyph& glyph) const {
        const auto [alpha, red, green, blue] = font_.channel_uses;
        switch (glyph.channels) {
        case 1:
            return ink_of_channel(pixel.b, blue);
        case 2:
            return ink_of_channel(pixel.g, green);
        case 4:
            return ink_of_channel(pixel.r, red);
        case 8:
            return ink_of_channel(pixel.a, alpha);
        default:
            break;
        }
        if (pages_[glyph.page].is_opaque) return ink_of_brightness(pixel);
        // A page whose colour channels are declared empty is only a shape, for the label to colour.
        const bool is_shape = red == ChannelUse::zero && green == ChannelUse::zero && blue == ChannelUse::zero;
        return is_shape ? ink_of_channel(pixel.a, ChannelUse::glyph) : pixel;
    }

    /// With a clear border, so that its edges fade when it is drawn at another size.
    GlyphBitmap cut_out(const BitmapGlyph& glyph) const {
        const auto [left, top, width, height] = glyph.region;
        GlyphBitmap bitmap{.width = width + 2, .height = height + 2};
        bitmap.corner = {glyph.offset_x - 1,
                         std::clamp(font_.base, 0, font_.line_height) - glyph.offset_y - height - 1};
        bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
        const Image& page = *pages_[glyph.page].image;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                bitmap.pixels[(y + 1) * bitmap.width + x + 1] = ink_of(page.pixel(left + x, top + y), glyph);
            }
        }
        return bitmap;
    }

    formats::BitmapFontData font_;
    float size_;
    std::vector<FontPage> pages_;
};

}  // namespace

std::shared_ptr<const Face> open_bitmap_face(const std::string& path, const formats::ReadOptions& options) {
    return std::make_shared<BitmapFace>(path, options);
}

}  // namespace puck::text
