#include "text/unicode.hpp"

#include <graphemebreak.h>
#include <hb.h>
#include <linebreak.h>
#include <utf8.h>

#include <algorithm>
#include <array>

namespace puck::text {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t emoji_selector = 0xFE0F;

constexpr bool within(char32_t value, char32_t first, char32_t last) {
    return value >= first && value <= last;
}

hb_unicode_general_category_t category_of(char32_t code_point) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

bool is_skin_tone(char32_t code_point) {
    return within(code_point, 0x1F3FB, 0x1F3FF);
}

bool is_pictograph(char32_t code_point) {
    return within(code_point, 0x2190, 0x2BFF) || within(code_point, 0x1F000, 0x1FAFF);
}

}  // namespace

DecodedText decode_utf8(std::string_view text) {
    DecodedText decoded;
    decoded.code_points.reserve(text.size());
    decoded.bytes.reserve(text.size() + 1);
    for (auto at = text.begin(); at != text.end();) {
        const auto start = at;
        decoded.bytes.push_back(static_cast<std::size_t>(start - text.begin()));
        try {
            decoded.code_points.push_back(utf8::next(at, text.end()));
        } catch (const utf8::exception&) {
            decoded.code_points.push_back(replacement_character);
            at = start + 1;
        }
    }
    decoded.bytes.push_back(text.size());
    return decoded;
}

std::vector<std::size_t> grapheme_ends(std::u32string_view text) {
    const std::vector<utf32_t> code_points(text.begin(), text.end());
    std::string breaks(text.size(), GRAPHEMEBREAK_NOBREAK);
    if (!text.empty()) set_graphemebreaks_utf32(code_points.data(), code_points.size(), nullptr, breaks.data());
    std::vector<std::size_t> ends;
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if (breaks[end - 1] == GRAPHEMEBREAK_BREAK || end == text.size()) ends.push_back(end);
    }
    return ends;
}

bool is_line_end(char32_t code_point) {
    return within(code_point, U'\n', U'\r') || code_point == 0x85 || within(code_point, 0x2028, 0x2029);
}

bool is_blank(char32_t code_point) {
    const bool forbids_break = code_point == 0xA0 || code_point == 0x2007 || code_point == 0x202F;
    if (forbids_break) return false;
    return code_point == U'\t' || category_of(code_point) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

bool is_control(char32_t code_point) {
    return code_point < 0x20 || within(code_point, 0x7F, 0x9F);
}

bool is_letter(char32_t code_point) {
    constexpr std::array letters{
        HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER, HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER,
        HB_UNICODE_GENERAL_CATEGORY_TITLECASE_LETTER, HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER};
    return std::ranges::find(letters, category_of(code_point)) != letters.end();
}

bool is_invisible(char32_t code_point) {
    return is_control(code_point) || code_point == 0xAD || code_point == 0x061C || code_point == 0xFEFF ||
           within(code_point, 0x200B, 0x200F) || within(code_point, 0x202A, 0x202E) ||
           within(code_point, 0x2060, 0x206F) || within(code_point, 0xFE00, 0xFE0F) ||
           within(code_point, 0xE0000, 0xE0FFF);
}

bool is_emoji(std::u32string_view grapheme) {
    // The symbols before U+1F000 that are pictures even without a selector (Unicode's Emoji_Presentation).
    constexpr std::u32string_view pictures =
        U"⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽"
        U"✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";
    const char32_t first = grapheme.front();
    if (grapheme.find(text_selector) != std::u32string_view::npos) return false;
    if (grapheme.find(emoji_selector) != std::u32string_view::npos) return true;
    if (!is_pictograph(first)) return false;
    return first >= 0x1F18E || std::ranges::any_of(grapheme, is_skin_tone) ||
           pictures.find(first) != std::u32string_view::npos;
}

CharacterDirection direction_of(char32_t code_point) {
    if (code_point == 0x200E) return CharacterDirection::left_to_right;
    if (code_point == 0x200F || code_point == 0x061C) return CharacterDirection::right_to_left;
    if (category_of(code_point) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) return CharacterDirection::number;
    if (!is_letter(code_point)) return CharacterDirection::neutral;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? CharacterDirection::right_to_left
                                                                          : CharacterDirection::left_to_right;
}

std::vector<bool> line_break_chances(std::u32string_view text) {
    const std::vector<utf32_t> code_points(text.begin(), text.end());
    std::string breaks(text.size(), LINEBREAK_NOBREAK);
    if (!text.empty()) set_linebreaks_utf32(code_points.data(), code_points.size(), nullptr, breaks.data());
    std::vector<bool> chances(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        chances[i] = breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK;
    }
    return chances;
}

}  // namespace puck::text
