#pragma once

#include <puck/core/rect.hpp>
#include <puck/formats/image.hpp>

#include <memory>

namespace puck {

namespace detail {
struct TextureAccess;
struct TextureData;
}  // namespace detail

/// Where a sprite sheet keeps one picture. All is in the sheet's pixels.
struct SheetFrame {
    /// The pixels as they lie in the sheet: for a rotated frame, the width is the picture's height.
    PixelRect area{};
    /// Whether the picture was turned a quarter turn clockwise to be stored.
    bool rotated = false;
    /// How many transparent columns or rows were cut from each side of the upright picture.
    int trim_left = 0;
    int trim_top = 0;
    int trim_right = 0;
    int trim_bottom = 0;
};

/// A picture that can be drawn. It is a handle: copies are cheap, share the pixels and keep them alive. It belongs to
/// no App, so it can outlive one or serve several, and it reaches the graphics card only when it is first drawn.
class Texture {
public:
    /// No picture: tests false, and has no size.
    Texture() = default;
    /// `scale` is the image's pixels to a point: 2 for "@2x" art. Throws Error for an empty image.
    explicit Texture(Image image, float scale = 1);

    explicit operator bool() const { return data_ != nullptr; }

    /// In points, with any trimmed margins.
    Vec2 size() const;
    /// The part that is drawn, in points from the bottom left corner: all of size() unless margins were trimmed.
    Rect content() const;
    /// The pixels of image() to a point.
    float scale() const;
    /// A copy of the pixels, upright and untrimmed. It is the same on every display, even where a denser version is
    /// what is drawn.
    Image image() const;

    /// A part of this texture, given in the pixels of image(). It shares them, and its neighbours never show at its
    /// edges. Each call makes a new texture, so keep the result. Throws Error unless `area` is inside and not empty.
    Texture region(PixelRect area) const;
    /// Like region(), for a picture that was trimmed or rotated to fit a sheet. Its area may be empty.
    Texture frame(const SheetFrame& frame) const;

    /// True for copies of one handle; pixels are not compared.
    friend bool operator==(const Texture&, const Texture&) = default;

private:
    friend struct detail::TextureAccess;

    std::shared_ptr<detail::TextureData> data_;
};

}  // namespace puck
