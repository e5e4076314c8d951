#pragma once

#include <puck/formats/image.hpp>

#include <optional>
#include <vector>

namespace puck::gfx {

/// Lends out stretches of a line, the first that fits.
class LinePacker {
public:
    explicit LinePacker(int length) : length_{length}, gaps_{{0, length}} {}

    /// Returns where the stretch starts.
    std::optional<int> take(int length);
    void give_back(int start, int length);
    bool is_unused() const { return gaps_.size() == 1 && gaps_[0].length == length_; }

private:
    struct Gap {
        int start;
        int length;
    };

    int length_;
    std::vector<Gap> gaps_;  // in order, and none touching the next
};

/// Lends out rectangles of a square, in shelves of like height. A shelf that empties can become any other.
class ShelfPacker {
public:
    explicit ShelfPacker(int side) : side_{side}, rows_{side} {}

    std::optional<PixelRect> take(int width, int height);
    void give_back(PixelRect area);
    bool is_unused() const { return shelves_.empty(); }

private:
    struct Shelf {
        int y;
        int height;
        LinePacker columns;
    };

    std::optional<PixelRect> take_from_shelves(int width, int height, int tallest_shelf);

    int side_;
    LinePacker rows_;
    std::vector<Shelf> shelves_;
};

}  // namespace puck::gfx
