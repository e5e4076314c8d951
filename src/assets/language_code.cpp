#include "assets/language_code.hpp"

#include "formats/document/text.hpp"

#include <algorithm>

namespace puck::assets {
namespace {

using formats::same_ignoring_case;

struct LanguageCode {
    explicit LanguageCode(std::string_view code) : language{base_language(code)} {
        const std::size_t modifier = code.find('@');
        if (modifier != std::string_view::npos && code.substr(modifier) == "@latin") script = "Latn";
        std::string_view rest = code.substr(0, code.find_first_of(".@")).substr(language.size());
        while (!rest.empty()) {
            const std::string_view part = base_language(rest.substr(1));
            (part.size() == 4 ? script : region) = part;
            rest.remove_prefix(part.size() + 1);
        }
        if (same_ignoring_case(language, "zh") && script.empty()) {
            const auto is_in = [this](std::string_view place) { return same_ignoring_case(region, place); };
            script = is_in("TW") || is_in("HK") || is_in("MO") ? "Hant" : "Hans";
        }
    }

    std::string_view language;
    std::string_view script;
    std::string_view region;
};

/// Zero for another language. The script counts for most, and no region is nearer than another region.
int nearness(const LanguageCode& offered, const LanguageCode& wanted) {
    if (!same_ignoring_case(offered.language, wanted.language)) return 0;
    const int by_region = same_ignoring_case(offered.region, wanted.region) ? 3 : offered.region.empty() ? 2 : 1;
    return by_region + (same_ignoring_case(offered.script, wanted.script) ? 3 : 0);
}

}  // namespace

const std::string* nearest_language(std::span<const std::string> codes, std::string_view wanted) {
    while (!wanted.empty()) {
        const std::string_view first = wanted.substr(0, wanted.find(','));
        wanted.remove_prefix(std::min(wanted.size(), first.size() + 1));
        if (const auto same = std::ranges::find(codes, first); same != codes.end()) return &*same;
        const LanguageCode goal{formats::trim_space(first)};
        const auto nearness_of = [&](const std::string& code) { return nearness(LanguageCode{code}, goal); };
        const auto best = std::ranges::max_element(codes, {}, nearness_of);
        if (best != codes.end() && nearness_of(*best) > 0) return &*best;
    }
    return nullptr;
}

std::string_view base_language(std::string_view code) {
    return code.substr(0, code.find_first_of("-_.@"));
}

}  // namespace puck::assets
