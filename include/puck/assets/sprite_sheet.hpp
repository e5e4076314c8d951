#pragma once

#include <puck/gfx/animation.hpp>
#include <puck/gfx/texture.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
struct SheetAccess;
struct SheetData;
}  // namespace detail

/// How a picture is cut into equal frames. On each axis give the number of frames, their size, or both; with neither
/// there is one. Lengths are in the pixels of Texture::image().
struct SheetGrid {
    int columns = 0;
    int rows = 0;
    int frame_width = 0;
    int frame_height = 0;
    /// Around all the frames, and between each two.
    int margin = 0;
    int spacing = 0;
};

/// Named pictures that share an image, and the animations made of them. See Assets::sheet(). It is a cheap handle, and
/// belongs to no App.
///
/// A frame is a Texture that is upright and has its original size, however it was rotated and trimmed to be packed. Its
/// name may be given in any letter case and without its ".png". Of two things with one name, the first is found.
class SpriteSheet {
public:
    /// No frames: it tests false.
    SpriteSheet() = default;
    /// The frames are named "0", "1" and so on, row by row from the top left. Throws Error unless they fit.
    SpriteSheet(const Texture& texture, const SheetGrid& grid);

    explicit operator bool() const { return data_ != nullptr; }

    int frame_count() const;
    /// In the file's order.
    std::vector<std::string> frame_names() const;
    bool has_frame(std::string_view name) const;
    /// These throw Error if there is no such frame, naming the nearest.
    Texture frame(std::string_view name) const;
    Texture frame(int index) const;
    /// The frames whose names start with `prefix`, with "run2" before "run10". Throws Error if there are none.
    std::vector<Texture> frames(std::string_view prefix = {}) const;
    /// From one index to another, both included; backwards if `last` is the lower.
    std::vector<Texture> frames(int first, int last) const;
    /// The frame's pivot, for Sprite::set_anchor, if the sheet gives one.
    std::optional<Vec2> anchor(std::string_view name) const;

    /// Aseprite's tags, or the "animations" of a PixiJS sheet, in the file's order.
    std::vector<std::string> animation_names() const;
    /// With the tag's direction, durations and repeat count; one round if it loops. Frames without a duration last a
    /// tenth of a second. Each call makes a new Animation, so keep the result. Throws Error if there is no such name.
    Animation animation(std::string_view name) const;
    /// Whether the animation is meant to go on for ever.
    bool loops(std::string_view name) const;

    /// True for copies of one handle.
    friend bool operator==(const SpriteSheet&, const SpriteSheet&) = default;

private:
    friend struct detail::SheetAccess;

    std::shared_ptr<detail::SheetData> data_;
};

}  // namespace puck
