#include "assets/names.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace puck::assets {

std::u32string folded(std::string_view text) {
    return formats::code_points_of(formats::fold_case(text));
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
