// Terrain sets, in the three forms that Tiled has had.

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/limits.hpp"
#include "formats/tiled/loader.hpp"

#include <algorithm>
#include <charconv>

namespace puck::formats::tiled {
namespace {

void read_wang_colors(const std::vector<Value>& nodes, WangSet& set) {
    for (const Value& node : nodes) {
        if (std::ssize(set.colors) == limits::terrains) {
            node.fail(format_text("the set has more terrains than the limit of {}", limits::terrains));
        }
        set.colors.push_back({node["name"].name_or(), std::max(node["probability"].real_or(1), 0.0f),
                              node["tile"].integer_or(-1, -1, Gid::tile_mask)});
    }
}

/// A JSON list, or a text with commas. A gap in the text is -1.
std::vector<int> read_color_numbers(const Value& value, std::size_t count) {
    std::vector<int> numbers;
    if (value.kind() == ValueKind::list) {
        for (const Value& item : value.members())
            numbers.push_back(item.integer(-1, limits::terrains));
    } else {
        const std::string_view text = value.raw();
        for (std::size_t start = 0; start <= text.size() && numbers.size() <= count;) {
            const std::size_t end = std::min(text.find(',', start), text.size());
            const std::string_view word = trim_space(text.substr(start, end - start));
            const char* word_end = std::to_address(word.end());
            const auto [stop, error] =
                std::from_chars(std::to_address(word.begin()), word_end, numbers.emplace_back(-1));
            if (!word.empty() && (stop != word_end || error != std::errc{}))
                value.refuse("numbers with commas between");
            start = end + 1;
        }
    }
    if (numbers.size() != count) value.refuse(format_text("{} numbers", count));
    return numbers;
}

/// Before Tiled 1.5 it was a hexadecimal number, with the top edge in its last digit.
std::vector<int> read_wang_numbers(const Value& value) {
    const std::string_view text = trim_space(value.raw());
    if (!text.starts_with("0x")) return read_color_numbers(value, 8);
    std::uint32_t bits = 0;
    const auto [stop, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error != std::errc{} || stop != text.data() + text.size()) value.refuse("8 numbers");
    std::vector<int> numbers(8);
    for (int& number : numbers) {
        number = static_cast<int>(std::exchange(bits, bits >> 4) & 0xF);
    }
    return numbers;
}

std::uint8_t checked_color(std::int64_t color, const WangSet& set, const Value& where) {
    if (color < 0 || color > std::ssize(set.colors)) {
        where.fail(format_text("the tile has a terrain that is not among the {} of its set", set.colors.size()));
    }
    return static_cast<std::uint8_t>(color);
}

WangSet read_wang_set(const Value& node) {
    WangSet set{.name = node["name"].name_or()};
    read_wang_colors(items_of(node, "wangcolor", "colors"), set);
    // Before Tiled 1.5, edges and corners each counted their own colours.
    read_wang_colors(items_of(node, "wangedgecolor", "edgecolors"), set);
    const std::vector<Value> corner_colors = items_of(node, "wangcornercolor", "cornercolors");
    const std::int64_t before_corners = corner_colors.empty() ? 0 : std::ssize(set.colors);
    read_wang_colors(corner_colors, set);

    // A set whose type was changed keeps the marks that it no longer uses.
    const bool has_edges = !node["type"].is("corner");
    const bool has_corners = !node["type"].is("edge");
    for (const Value& item : items_of(node, "wangtile", "wangtiles")) {
        if (item["hflip"].flag_or(false) || item["vflip"].flag_or(false) || item["dflip"].flag_or(false)) continue;
        WangTile tile{static_cast<std::uint32_t>(item["tileid"].integer(0, Gid::tile_mask - 1))};
        const std::vector<int> numbers = read_wang_numbers(item["wangid"]);
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            const bool is_corner = index % 2 == 1;
            if (numbers[index] == 0 || !(is_corner ? has_corners : has_edges)) continue;
            tile.colors.at(index) = checked_color(numbers[index] + (is_corner ? before_corners : 0), set, item);
        }
        if (tile.colors != WangId{}) set.tiles.push_back(tile);
    }
    return set;
}

/// Before Tiled 1.5 a tile could have a terrain, counted from 0, in each corner.
WangSet read_corner_terrains(const Value& tileset) {
    WangSet set{.name = "Terrains"};
    read_wang_colors(items_of(is_xml(tileset) ? tileset["terraintypes"] : tileset, "terrain", "terrains"), set);
    if (set.colors.empty()) return set;
    const bool is_keyed = tileset["tiles"].kind() == ValueKind::dictionary;
    for (const Value& item : is_keyed ? tileset["tiles"].members() : items_of(tileset, "tile", "tiles")) {
        if (!item["terrain"]) continue;
        WangTile tile{is_keyed ? id_in_key(item) : static_cast<std::uint32_t>(item["id"].integer(0, Gid::tile_mask))};
        constexpr std::array<std::size_t, 4> corners{7, 1, 5, 3};
        const std::vector<int> numbers = read_color_numbers(item["terrain"], corners.size());
        for (std::size_t index = 0; index < corners.size(); ++index) {
            tile.colors[corners[index]] = checked_color(std::int64_t{numbers[index]} + 1, set, item);
        }
        if (tile.colors != WangId{}) set.tiles.push_back(tile);
    }
    return set;
}

}  // namespace

std::vector<WangSet> read_wang_sets(const Value& tileset) {
    std::vector<WangSet> sets;
    for (const Value& node : items_of(is_xml(tileset) ? tileset["wangsets"] : tileset, "wangset", "wangsets"))
        sets.push_back(read_wang_set(node));
    sets.push_back(read_corner_terrains(tileset));
    std::erase_if(sets, [](const WangSet& set) { return set.colors.empty(); });
    return sets;
}

}  // namespace puck::formats::tiled
