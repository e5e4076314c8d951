#include "text/unicode.hpp"

#include <hb.h>
#include <linebreak.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace puck::text {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t zero_width_non_joiner = 0x200C;
constexpr char32_t zero_width_joiner = 0x200D;
constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t emoji_selector = 0xFE0F;

constexpr bool within(char32_t value, char32_t first, char32_t last) {
    return value >= first && value <= last;
}

hb_unicode_general_category_t category_of(char32_t code_point) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

/// Reads one character and moves `at` past it.
char32_t decode_one(std::string_view text, std::size_t& at) {
    const char32_t lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) return lead;
    if (!within(lead, 0xC2, 0xF4)) return replacement_character;

    // The second byte's range rules out over-long forms, surrogates and values past U+10FFFF.
    char32_t low = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
    char32_t high = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
    const int following = lead >= 0xF0 ? 3 : (lead >= 0xE0 ? 2 : 1);
    char32_t value = lead & (0x3FU >> following);
    for (int i = 0; i < following; ++i) {
        const char32_t byte = at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
        if (!within(byte, low, high)) return replacement_character;
        value = value << 6 | (byte & 0x3F);
        ++at;
        low = 0x80;
        high = 0xBF;
    }
    return value;
}

bool is_flag_half(char32_t code_point) {
    return within(code_point, 0x1F1E6, 0x1F1FF);
}

bool is_skin_tone(char32_t code_point) {
    return within(code_point, 0x1F3FB, 0x1F3FF);
}

bool is_pictograph(char32_t code_point) {
    return within(code_point, 0x2190, 0x2BFF) || within(code_point, 0x1F000, 0x1FAFF);
}

bool extends_grapheme(char32_t code_point) {
    const auto category = category_of(code_point);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
    const bool is_tag = within(code_point, 0xE0020, 0xE007F);
    const bool is_kana_voicing = within(code_point, 0xFF9E, 0xFF9F);
    const bool is_thai_or_lao_am = code_point == 0x0E33 || code_point == 0x0EB3;
    return is_mark || is_tag || is_kana_voicing || is_thai_or_lao_am || is_skin_tone(code_point) ||
           code_point == zero_width_joiner || code_point == zero_width_non_joiner;
}

/// Korean that is spelt letter by letter: a vowel or final consonant belongs to the syllable before it.
bool continues_syllable(char32_t before, char32_t code_point) {
    return within(code_point, 0x1160, 0x11FF) && (within(before, 0x1100, 0x11FF) || within(before, 0xAC00, 0xD7A3));
}

}  // namespace

DecodedText decode_utf8(std::string_view text) {
    DecodedText decoded;
    decoded.code_points.reserve(text.size());
    decoded.bytes.reserve(text.size() + 1);
    for (std::size_t at = 0; at < text.size();) {
        decoded.bytes.push_back(at);
        decoded.code_points.push_back(decode_one(text, at));
    }
    decoded.bytes.push_back(text.size());
    return decoded;
}

// libunibreak 1.1, which Debian 12 has, does not find graphemes yet.
std::size_t grapheme_end(std::u32string_view text, std::size_t begin) {
    const char32_t first = text[begin];
    if (text.substr(begin).starts_with(U"\r\n")) return begin + 2;
    std::size_t end = begin + 1;
    if (is_control(first) || is_line_end(first)) return end;
    if (is_flag_half(first) && end < text.size() && is_flag_half(text[end])) ++end;
    for (; end < text.size(); ++end) {
        const char32_t before = text[end - 1];
        const bool joins_pictures = before == zero_width_joiner && is_pictograph(first) && is_pictograph(text[end]);
        if (!extends_grapheme(text[end]) && !joins_pictures && !continues_syllable(before, text[end])) break;
    }
    return end;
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
    constexpr std::array letters{
        HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER, HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER,
        HB_UNICODE_GENERAL_CATEGORY_TITLECASE_LETTER, HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER};
    const auto category = category_of(code_point);
    if (category == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) return CharacterDirection::number;
    if (std::ranges::find(letters, category) == letters.end()) return CharacterDirection::neutral;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? CharacterDirection::right_to_left
                                                                          : CharacterDirection::left_to_right;
}

std::vector<bool> line_break_chances(std::u32string_view text) {
    static std::once_flag tables_made;
    std::call_once(tables_made, init_linebreak);

    // Old versions of the library take emoji for letters; they break as ideographs do.
    constexpr utf32_t ideograph = 0x4E00;
    std::vector<utf32_t> code_points(text.begin(), text.end());
    std::ranges::replace_if(code_points, [](utf32_t c) { return within(c, 0x1F000, 0x1FAFF); }, ideograph);

    std::string breaks(text.size(), LINEBREAK_NOBREAK);
    if (!text.empty()) set_linebreaks_utf32(code_points.data(), code_points.size(), nullptr, breaks.data());
    std::vector<bool> chances(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        chances[i] = breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK;
    }
    return chances;
}

}  // namespace puck::text
