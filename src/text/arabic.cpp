#include "text/arabic.hpp"

#include <algorithm>
#include <cstdint>

namespace puck::text {
namespace {

struct ArabicLetter {
    char32_t letter;
    /// It is followed by the final, initial and medial forms, of `form_count` in all.
    char32_t isolated;
    std::uint8_t form_count;
};

/// Those of Arabic, Persian and Urdu, in order.
constexpr ArabicLetter arabic_letters[] = {
    {0x621, 0xFE80, 1}, {0x622, 0xFE81, 2}, {0x623, 0xFE83, 2}, {0x624, 0xFE85, 2}, {0x625, 0xFE87, 2},
    {0x626, 0xFE89, 4}, {0x627, 0xFE8D, 2}, {0x628, 0xFE8F, 4}, {0x629, 0xFE93, 2}, {0x62A, 0xFE95, 4},
    {0x62B, 0xFE99, 4}, {0x62C, 0xFE9D, 4}, {0x62D, 0xFEA1, 4}, {0x62E, 0xFEA5, 4}, {0x62F, 0xFEA9, 2},
    {0x630, 0xFEAB, 2}, {0x631, 0xFEAD, 2}, {0x632, 0xFEAF, 2}, {0x633, 0xFEB1, 4}, {0x634, 0xFEB5, 4},
    {0x635, 0xFEB9, 4}, {0x636, 0xFEBD, 4}, {0x637, 0xFEC1, 4}, {0x638, 0xFEC5, 4}, {0x639, 0xFEC9, 4},
    {0x63A, 0xFECD, 4}, {0x641, 0xFED1, 4}, {0x642, 0xFED5, 4}, {0x643, 0xFED9, 4}, {0x644, 0xFEDD, 4},
    {0x645, 0xFEE1, 4}, {0x646, 0xFEE5, 4}, {0x647, 0xFEE9, 4}, {0x648, 0xFEED, 2}, {0x649, 0xFEEF, 2},
    {0x64A, 0xFEF1, 4}, {0x671, 0xFB50, 2}, {0x679, 0xFB66, 4}, {0x67E, 0xFB56, 4}, {0x686, 0xFB7A, 4},
    {0x688, 0xFB88, 2}, {0x691, 0xFB8C, 2}, {0x698, 0xFB8A, 2}, {0x6A9, 0xFB8E, 4}, {0x6AF, 0xFB92, 4},
    {0x6BA, 0xFB9E, 2}, {0x6BE, 0xFBAA, 4}, {0x6C1, 0xFBA6, 4}, {0x6CC, 0xFBFC, 4}, {0x6D2, 0xFBAE, 2}};

/// One with no forms for any other character.
ArabicLetter arabic_letter(char32_t code_point) {
    const auto* found = std::ranges::lower_bound(arabic_letters, code_point, {}, &ArabicLetter::letter);
    return found != std::end(arabic_letters) && found->letter == code_point ? *found : ArabicLetter{};
}

/// Whether it joins a neighbour: the one before takes two forms, and the one after four.
bool joins_with(char32_t code_point, int form_count) {
    constexpr char32_t tatweel = 0x640;
    constexpr char32_t joiner = 0x200D;
    return code_point == tatweel || code_point == joiner || arabic_letter(code_point).form_count >= form_count;
}

bool is_vowel_mark(char32_t code_point) {
    return (code_point >= 0x64B && code_point <= 0x65F) || code_point == 0x670;
}

/// The isolated ligature of a lam and that alef, which is followed by the final one; zero if there is none.
char32_t lam_alef(char32_t lam, char32_t alef) {
    const std::size_t kind = std::u32string_view{U"\u0622\u0623\u0625\u0627"}.find(alef);
    return lam == 0x644 && kind != std::u32string_view::npos ? static_cast<char32_t>(0xFEF5 + 2 * kind) : 0;
}

}  // namespace

char32_t isolated_form(char32_t code_point) {
    const ArabicLetter letter = arabic_letter(code_point);
    return letter.form_count > 0 ? letter.isolated : code_point;
}

std::u32string with_joined_forms(std::u32string_view text, const std::function<bool(char32_t)>& font_has) {
    std::u32string shown{text};
    char32_t before = 0;
    for (std::size_t index = 0, next = 0; index < text.size(); before = text[index], index = next) {
        next = index + 1;
        while (next < text.size() && is_vowel_mark(text[next])) {
            ++next;
        }
        const ArabicLetter letter = arabic_letter(text[index]);
        if (letter.form_count < 2 || shown[index] == ligated_alef) continue;
        const char32_t after = next < text.size() ? text[next] : 0;
        const char32_t final_step = joins_with(before, 4) ? 1 : 0;
        const char32_t initial_step = letter.form_count == 4 && joins_with(after, 2) ? 2 : 0;
        const char32_t ligature = lam_alef(text[index], after);
        if (ligature != 0 && font_has(ligature + final_step)) {
            shown[index] = ligature + final_step;
            shown[next] = ligated_alef;
        } else if (const char32_t form = letter.isolated + final_step + initial_step; font_has(form)) {
            shown[index] = form;
        }
    }
    return shown;
}

}  // namespace puck::text
