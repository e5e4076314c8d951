#include "formats/document/text.hpp"
#include "formats/document/tree_builder.hpp"

#include <algorithm>
#include <string_view>

namespace puck::formats {
namespace {

constexpr std::string_view font_gaps = " \t";

/// Takes the characters before the first of `stops` off the front of `line`.
std::string_view take_until(std::string_view& line, std::string_view stops) {
    const std::string_view taken = line.substr(0, line.find_first_of(stops));
    line.remove_prefix(taken.size());
    return taken;
}

/// Quotes are not escaped (letter="""), so a quoted value ends at the first quote that ends a word.
std::string_view take_font_value(std::string_view& line) {
    if (!line.starts_with('"')) return take_until(line, font_gaps);
    std::size_t end = line.find('"', 1);
    while (end < line.size() - 1 && font_gaps.find(line[end + 1]) == std::string_view::npos) {
        end = line.find('"', end + 1);
    }
    end = std::min(end, line.size());
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return value;
}

void add_font_line(TreeBuilder& tree, std::string_view line) {
    const auto offset = static_cast<std::uint32_t>(line.data() - tree.content().data());
    tree.open({.key = take_until(line, font_gaps), .offset = offset, .kind = ValueKind::element});
    for (line = trim_space(line); !line.empty(); line = trim_space(line)) {
        const std::string_view key = take_until(line, " \t=");
        line = trim_space(line);
        if (!line.starts_with('=')) continue;
        line.remove_prefix(1);
        // A space after the sign is padding, unless the value is empty and the next key follows.
        std::string_view ahead = trim_space(line);
        if (take_until(ahead, font_gaps).find('=') == std::string_view::npos) line = trim_space(line);
        tree.add({.key = key, .text = take_font_value(line), .offset = offset, .kind = ValueKind::text});
    }
    tree.close();
}

}  // namespace

void parse_font_text(TreeBuilder& tree) {
    tree.open({.key = "font", .kind = ValueKind::element});
    for (std::string_view rest = trim_space(tree.content()); !rest.empty(); rest = trim_space(rest)) {
        const std::string_view line = take_until(rest, "\n");
        if (!line.starts_with('#')) add_font_line(tree, line);
    }
    tree.close();
}

}  // namespace puck::formats
