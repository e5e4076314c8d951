#include "gfx/shelf_packer.hpp"

#include <algorithm>

namespace puck::gfx {

std::optional<int> LinePacker::take(int length) {
    const auto gap = std::ranges::find_if(gaps_, [&](Gap each) { return each.length >= length; });
    if (gap == gaps_.end()) return std::nullopt;
    const int start = gap->start;
    *gap = {start + length, gap->length - length};
    if (gap->length == 0) gaps_.erase(gap);
    return start;
}

void LinePacker::give_back(int start, int length) {
    const auto join_with_next = [&](auto gap) {
        const auto next = gap + 1;
        if (next == gaps_.end() || gap->start + gap->length != next->start) return;
        gap->length += next->length;
        gaps_.erase(next);
    };
    const auto gap = gaps_.insert(std::ranges::lower_bound(gaps_, start, {}, &Gap::start), {start, length});
    join_with_next(gap);
    if (gap != gaps_.begin()) join_with_next(gap - 1);
}

std::optional<PixelRect> ShelfPacker::take(int width, int height) {
    if (width > side_) return std::nullopt;
    const int shelf_height = (height + 3) / 4 * 4;
    if (const auto area = take_from_shelves(width, height, shelf_height * 3 / 2)) return area;
    if (const auto y = rows_.take(shelf_height)) {
        shelves_.push_back({*y, shelf_height, LinePacker{side_}});
        return take_from_shelves(width, height, shelf_height);
    }
    return take_from_shelves(width, height, side_);
}

std::optional<PixelRect> ShelfPacker::take_from_shelves(int width, int height, int tallest_shelf) {
    for (Shelf& shelf : shelves_) {
        if (shelf.height < height || shelf.height > tallest_shelf) continue;
        if (const auto x = shelf.columns.take(width)) return PixelRect{*x, shelf.y, width, height};
    }
    return std::nullopt;
}

void ShelfPacker::give_back(PixelRect area) {
    const auto shelf = std::ranges::find(shelves_, area.y, &Shelf::y);
    shelf->columns.give_back(area.x, area.width);
    if (!shelf->columns.is_unused()) return;
    rows_.give_back(shelf->y, shelf->height);
    shelves_.erase(shelf);
}

}  // namespace puck::gfx
