#include "assets/names.hpp"

#include "formats/document/text.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace puck::assets {

std::string with_forward_slashes(std::string_view name) {
    std::string path{name};
    std::ranges::replace(path, '\\', '/');
    return path;
}

FileName split_file_name(std::string_view name, const AssetKind& kind) {
    FileName parts{.full_stem = name};
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos && dot > 0) {
        parts.full_stem = name.substr(0, dot);
        parts.extension = name.substr(dot + 1);
    }
    parts.stem = parts.full_stem;

    const std::size_t tilde = kind.has_variants ? parts.stem.rfind('~') : std::string_view::npos;
    if (tilde != std::string_view::npos) {
        const std::u32string device = folded(parts.stem.substr(tilde + 1));
        if (device == U"ipad") parts.device = 1;
        if (device == U"iphone") parts.device = 2;
        if (parts.device != 0) parts.stem = parts.stem.substr(0, tilde);
    }

    constexpr std::size_t suffix_length = std::string_view{"@2x"}.size();
    if (!kind.has_variants || parts.stem.size() <= suffix_length) return parts;
    const std::string_view suffix = parts.stem.substr(parts.stem.size() - suffix_length);
    if (suffix[0] == '@' && suffix[1] >= '1' && suffix[1] <= '9' && (suffix[2] == 'x' || suffix[2] == 'X')) {
        parts.scale = suffix[1] - '0';
        parts.stem.remove_suffix(suffix_length);
    }
    return parts;
}

std::size_t extension_rank(std::string_view extension, const AssetKind& kind) {
    if (kind.extensions.empty()) return 0;
    const std::u32string wanted = folded(extension);
    for (std::size_t rank = 0; rank < kind.extensions.size(); ++rank) {
        if (folded(kind.extensions[rank]) == wanted) return rank;
    }
    return std::string_view::npos;
}

std::u32string folded(std::string_view text) {
    return text::decode_utf8(formats::fold_case(text)).code_points;
}

std::u32string counting_key(std::string_view name) {
    // Each number goes after its own length, so that a shorter one comes first.
    const std::u32string letters = folded(name);
    std::u32string key;
    for (std::size_t begin = 0; begin < letters.size();) {
        const std::size_t end = std::min(letters.find_first_not_of(U"0123456789", begin), letters.size());
        if (end == begin) {
            key += letters[begin++];
            continue;
        }
        begin = std::min(letters.find_first_not_of(U'0', begin), end);
        key += {U'0', static_cast<char32_t>(end - begin)};
        key.append(letters, begin, end - begin);
        begin = end;
    }
    return key;
}

std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char32_t letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace puck::assets
