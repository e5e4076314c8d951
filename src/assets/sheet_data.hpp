#pragma once

#include "formats/sheet/sheet.hpp"

#include <puck/assets/sprite_sheet.hpp>

#include <map>

namespace puck::detail {

struct SheetData {
    struct Frame {
        std::string name{};
        Texture texture{};
        std::optional<Vec2> anchor{};
        Seconds duration{};
        /// What slices and cels know it by.
        std::size_t number = 0;
    };

    /// Appends a frame, and indexes its name and its aliases.
    void add(Frame frame, const std::vector<std::string>& aliases = {});
    /// A frame, or else a slice's picture.
    const Frame* find(std::string_view name) const;

    /// For errors.
    std::string file;
    std::vector<Frame> frames;
    std::vector<formats::SheetAnimation> animations;
    /// Those that are in any frame, and the picture of each in the first such frame.
    std::vector<formats::SheetSlice> slices;
    std::vector<Frame> slice_pictures;
    std::vector<formats::SheetLayer> layers;
    Properties properties;
    std::map<std::string, std::size_t, std::less<>> by_name;
    std::map<std::u32string, std::size_t> by_loose_name;
};

/// The part of a frame that a key gives, with the key's pivot. What lies outside the frame is clear.
Texture cut_slice(const Texture& frame, const formats::SliceKey& key);

struct SheetAccess {
    static SpriteSheet make(SheetData data);
    static const SheetData& data(const SpriteSheet& sheet) { return *sheet.data_; }
    /// Makes `sheet` what `fresh` is. Its frames that are still there keep their handles, and show the new pictures.
    static void replace(const SpriteSheet& sheet, const SpriteSheet& fresh);
    /// True when nothing else holds the sheet or any of its frames.
    static bool is_unused(const SpriteSheet& sheet);
};

}  // namespace puck::detail
