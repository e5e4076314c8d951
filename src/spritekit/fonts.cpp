#include "spritekit/linker.hpp"

#include "formats/document/unicode.hpp"

#include <algorithm>

namespace puck::spritekit {
namespace {

bool mentions(std::string_view folded_name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return folded_name.find(word) != std::string_view::npos; });
}

std::string with_spaces(std::string_view family) {
    std::string spaced;
    for (const char letter : family) {
        const bool follows_small = !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z';
        if (follows_small && letter >= 'A' && letter <= 'Z') spaced += ' ';
        spaced += letter;
    }
    return spaced;
}

FontWeight weight_in(std::string_view style) {
    if (mentions(style, {"thin", "ultralight", "extralight"})) return FontWeight::thin;
    if (mentions(style, {"semibold", "demibold"})) return FontWeight::semibold;
    if (mentions(style, {"black", "heavy", "extrabold"})) return FontWeight::black;
    if (mentions(style, {"bold"})) return FontWeight::bold;
    if (mentions(style, {"medium"})) return FontWeight::medium;
    return mentions(style, {"light"}) ? FontWeight::light : FontWeight::regular;
}

}  // namespace

FontName parse_font_name(std::string_view name) {
    std::string_view family = name.substr(0, name.find('-'));
    const std::string style = formats::fold_case(name.substr(family.size()));
    // The makers' marks, as in "TimesNewRomanPSMT".
    for (const std::string_view mark : {"MT", "PS"}) {
        if (family.ends_with(mark)) family.remove_suffix(mark.size());
    }
    const std::string folded = formats::fold_case(family);
    const bool is_serif = !mentions(folded, {"sans"}) &&
                          mentions(folded, {"serif", "times", "georgia", "baskerville", "palatino", "didot", "bodoni",
                                            "cochin", "hoefler", "charter", "rockwell", "typewriter"});
    const bool is_monospace = mentions(folded, {"mono", "menlo", "courier", "monaco"});
    return {.families = {std::string{family}, with_spaces(family)},
            .style = {weight_in(style), mentions(style, {"italic", "oblique"})},
            .stand_in = is_monospace ? "monospace"
                        : is_serif   ? "serif"
                                     : "sans-serif"};
}

}  // namespace puck::spritekit
