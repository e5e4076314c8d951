#include "text/stamps.hpp"

#include "core/hash.hpp"
#include "formats/alpha.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace puck::text {
namespace {

/// Bounds what piles up where no frame ends, as under render_to_texture in a headless App.
constexpr std::size_t stamps_budget = std::size_t{64} << 20;
constexpr std::size_t stamp_bookkeeping_bytes = 512;

std::uint8_t byte_product(int a, int b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
}

Rect rounded_out(Rect area) {
    return {{std::floor(area.min.x), std::floor(area.min.y)}, {std::ceil(area.max.x), std::ceil(area.max.y)}};
}

/// The premultiplied colour at a point that is given in pixels from the top left, as the graphics card would blend it.
Pixel filtered(const Image& image, Vec2 point) {
    const Vec2 corner{std::floor(point.x - 0.5f), std::floor(point.y - 0.5f)};
    const Vec2 share = point - Vec2{0.5f, 0.5f} - corner;
    float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (int row = 0; row < 2; ++row) {
        for (int column = 0; column < 2; ++column) {
            const int x = std::clamp(static_cast<int>(corner.x) + column, 0, image.width() - 1);
            const int y = std::clamp(static_cast<int>(corner.y) + row, 0, image.height() - 1);
            const float weight = (column == 1 ? share.x : 1 - share.x) * (row == 1 ? share.y : 1 - share.y);
            const Pixel pixel = formats::premultiplied(image.pixels()[y * image.width() + x]);
            const int channels[4] = {pixel.r, pixel.g, pixel.b, pixel.a};
            for (int index = 0; index < 4; ++index) {
                sums[index] += weight * static_cast<float>(channels[index]);
            }
        }
    }
    const auto channel = [&](int index) { return static_cast<std::uint8_t>(sums[index]); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// Both pixels are premultiplied.
void paint_over(Pixel& below, Pixel glyph, const Stamps::Piece& piece) {
    const int alpha = byte_product(glyph.a, piece.tint.a);
    const auto channel = [&](int under, int own, int tint, int flash) {
        const int over = piece.flash.a > 0 ? byte_product(flash, alpha) : byte_product(own, tint);
        return static_cast<std::uint8_t>(std::min(255, over + byte_product(under, 255 - alpha)));
    };
    below = {channel(below.r, glyph.r, piece.tint.r, piece.flash.r),
             channel(below.g, glyph.g, piece.tint.g, piece.flash.g),
             channel(below.b, glyph.b, piece.tint.b, piece.flash.b),
             static_cast<std::uint8_t>(alpha + byte_product(below.a, 255 - alpha))};
}

/// `canvas` is premultiplied, and shows `area`.
void paint_piece(Image& canvas, Rect area, const Stamps::Piece& piece) {
    const Image glyph = piece.texture.image();
    const Vec2 glyph_size{glyph.width(), glyph.height()};
    const Rect reach = rounded_out(piece.area);
    const bool is_aligned = reach == piece.area && reach.size() == glyph_size;
    const Vec2 inset{piece.area.min.x - reach.min.x, reach.max.y - piece.area.max.y};
    const auto left = static_cast<int>(reach.min.x - area.min.x);
    const auto top = static_cast<int>(area.max.y - reach.max.y);
    const auto width = static_cast<int>(reach.width());
    const auto height = static_cast<int>(reach.height());
    const std::span<const Pixel> source = glyph.pixels();
    for (int y = 0; y < height; ++y) {
        Pixel* const row = &canvas.pixels()[(top + y) * canvas.width() + left];
        for (int x = 0; x < width; ++x) {
            const Pixel pixel =
                is_aligned ? formats::premultiplied(source[y * width + x])
                           : filtered(glyph, (Vec2{x, y} + Vec2{0.5f, 0.5f} - inset) * glyph_size / piece.area.size());
            if (pixel.a > 0) paint_over(row[x], pixel, piece);
        }
    }
}

Stamp stamp_of(std::span<const Stamps::Piece> pieces) {
    if (pieces.empty()) return {};
    Rect area = rounded_out(pieces.front().area);
    for (const Stamps::Piece& piece : pieces) {
        area = united(area, rounded_out(piece.area));
    }
    Image canvas{static_cast<int>(area.width()), static_cast<int>(area.height())};
    for (const Stamps::Piece& piece : pieces) {
        paint_piece(canvas, area, piece);
    }
    for (Pixel& pixel : canvas.pixels()) {
        pixel = formats::unpremultiplied(pixel);
    }
    return {Texture{std::move(canvas)}, area};
}

}  // namespace

const Stamp& Stamps::finish() {
    Hasher hasher;
    for (const Piece& piece : pieces_) {
        gfx::hash_texture(piece.texture, hasher);
        hasher.add(piece.area.min);
        hasher.add(piece.area.max);
        hasher.add_word(scrambled(std::uint64_t{std::bit_cast<std::uint32_t>(piece.tint)} << 32 |
                                  std::bit_cast<std::uint32_t>(piece.flash)));
    }
    auto found = entries_.find(hasher.value());
    if (found == entries_.end()) {
        if (bytes_ > stamps_budget) {
            entries_.clear();
            bytes_ = 0;
        }
        Entry entry{.stamp = stamp_of(pieces_)};
        const Vec2 size = entry.stamp.area.size();
        entry.bytes = static_cast<std::size_t>(size.x * size.y) * sizeof(Pixel) + stamp_bookkeeping_bytes;
        bytes_ += entry.bytes;
        found = entries_.emplace(hasher.value(), std::move(entry)).first;
    }
    found->second.is_used = true;
    return found->second.stamp;
}

void Stamps::end_frame() {
    pieces_.clear();
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        if (std::exchange(entry->second.is_used, false)) {
            ++entry;
        } else {
            bytes_ -= entry->second.bytes;
            entry = entries_.erase(entry);
        }
    }
}

}  // namespace puck::text
