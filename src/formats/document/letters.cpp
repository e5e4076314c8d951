#include "formats/document/letters.hpp"

#include <string_view>

namespace puck::formats {
namespace {

/// Each of `bases`, with the mark, is the letter at the same place in `composed`.
struct MarkedLetters {
    char32_t mark;
    std::u32string_view bases;
    std::u32string_view composed;
};

// clang-format off
constexpr MarkedLetters marked_letters[] = {
    {0x0300, U"AEIOUaeiouЕИеиÂâĂăÊêÔôƠơƯưYy", U"ÀÈÌÒÙàèìòùЀЍѐѝẦầẰằỀềỒồỜờỪừỲỳ"},
    {0x0301, U"AEIOUYaeiouyCcLlNnRrSsZzΑΕΗΙΟΥΩϊαεηιϋουωГКгкÂâĂă", U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźΆΈΉΊΌΎΏΐάέήίΰόύώЃЌѓќẤấẮắ"},
    {0x0301, U"ÊêÔôƠơƯư", U"ẾếỐốỚớỨứ"},
    {0x0302, U"AEIOUaeiouCcGgHhJjSsWwYyẠạẸẹỌọ", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẬậỆệỘộ"},
    {0x0303, U"ANOanoIiUuÂâĂăEeÊêÔôƠơƯưYy", U"ÃÑÕãñõĨĩŨũẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ"},
    {0x0304, U"AaEeIiOoUu", U"ĀāĒēĪīŌōŪū"},
    {0x0306, U"AaEeGgIiOoUuУИиуẠạ", U"ĂăĔĕĞğĬĭŎŏŬŭЎЙйўẶặ"},
    {0x0307, U"CcEeGgIZz", U"ĊċĖėĠġİŻż"},
    {0x0308, U"AEIOUaeiouyYΙΥιυЕІеі", U"ÄËÏÖÜäëïöüÿŸΪΫϊϋЁЇёї"},
    {0x0309, U"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy", U"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ"},
    {0x030A, U"AaUu", U"ÅåŮů"},
    {0x030B, U"OoUu", U"ŐőŰű"},
    {0x030C, U"CcDdEeLlNnRrSsTtZz", U"ČčĎďĚěĽľŇňŘřŠšŤťŽž"},
    {0x031B, U"OoUu", U"ƠơƯư"},
    {0x0323, U"AaEeIiOoƠơUuƯưYy", U"ẠạẸẹỊịỌọỢợỤụỰựỴỵ"},
    {0x0326, U"SsTt", U"ȘșȚț"},
    {0x0327, U"CcGgKkLlNnRrSsTt", U"ÇçĢģĶķĻļŅņŖŗŞşŢţ"},
    {0x0328, U"AaEeIiUu", U"ĄąĘęĮįŲų"},
    {0x3099, U"かきくけこさしすせそたちつてとはひふへほうゝ", U"がぎぐげござじずぜぞだぢづでどばびぶべぼゔゞ"},
    {0x3099, U"カキクケコサシスセソタチツテトハヒフヘホウワ", U"ガギグゲゴザジズゼゾダヂヅデドバビブベボヴヷ"},
    {0x3099, U"ヰヱヲヽ", U"ヸヹヺヾ"},
    {0x309A, U"はひふへほハヒフヘホ", U"ぱぴぷぺぽパピプペポ"},
};
// clang-format on

constexpr bool is_between(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

/// Syllables are numbered by their first consonant, then their vowel, then their last consonant, if any.
std::optional<char32_t> composed_hangul(char32_t base, char32_t next) {
    constexpr char32_t first_syllable = 0xAC00;
    constexpr char32_t vowels = 21;
    constexpr char32_t endings = 28;
    if (is_between(base, 0x1100, 0x1112) && is_between(next, 0x1161, 0x1175)) {
        return first_syllable + ((base - 0x1100) * vowels + next - 0x1161) * endings;
    }
    const bool is_open = is_between(base, first_syllable, 0xD7A3) && (base - first_syllable) % endings == 0;
    if (is_open && is_between(next, 0x11A8, 0x11C2)) return base + next - 0x11A7;
    return std::nullopt;
}

}  // namespace

char32_t small_letter(char32_t letter) {
    const auto within = [letter](char32_t first, char32_t last) { return is_between(letter, first, last); };
    const bool is_latin = within(U'A', U'Z') || (within(U'À', U'Þ') && letter != U'×');
    if (is_latin || within(U'Α', U'Ϋ') || within(U'А', U'Я')) return letter + 0x20;
    if (within(U'Ѐ', U'Џ')) return letter + 0x50;
    // The later blocks of Latin put each small letter right after its capital.
    if (within(U'Ā', U'į') || within(U'Ŋ', U'ŷ') || within(U'Ș', U'ț') || within(U'Ạ', U'ỹ')) return letter | 1;
    if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return letter + (letter & 1);
    return letter;
}

std::optional<char32_t> composed_letter(char32_t base, char32_t mark) {
    if (mark < marked_letters[0].mark) return std::nullopt;
    for (const MarkedLetters& row : marked_letters) {
        const std::size_t place = row.mark == mark ? row.bases.find(base) : std::u32string_view::npos;
        if (place != std::u32string_view::npos) return row.composed[place];
    }
    return composed_hangul(base, mark);
}

}  // namespace puck::formats
