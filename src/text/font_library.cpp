#include "text/font_library.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "text/built_in_fonts.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace puck::text {
namespace {

/// Bounds the memory that a stream of strange text can take.
constexpr std::size_t max_remembered_fallbacks = 16'384;

/// Blanks and letter case do not count, as in fontconfig.
bool is_same_family(std::string_view a, std::string_view b) {
    const auto joined = [](std::string_view name) {
        std::string letters;
        std::ranges::remove_copy(name, std::back_inserter(letters), ' ');
        return letters;
    };
    return formats::same_ignoring_case(joined(a), joined(b));
}

std::vector<FontFamily> programs_packed_fonts() {
    for (const std::string& folder : platform::default_asset_folders()) {
        std::vector<FontFamily> families = read_packed_fonts(folder);
        if (!families.empty()) return families;
    }
    return {};
}

}  // namespace

std::string_view resolve_family_name(std::string_view name) {
    const auto& [sans, serif, mono] = built_in_families;
    const std::pair<std::string_view, std::string_view> meanings[] = {
        {"", sans},          {sans, sans},        {"sans-serif", sans}, {"sans", sans},
        {"system-ui", sans}, {"cursive", sans},   {serif, serif},       {"serif", serif},
        {mono, mono},        {"monospace", mono}, {"mono", mono}};
    for (const auto& [alias, family] : meanings) {
        if (is_same_family(name, alias)) return family;
    }
    return name;
}

std::vector<platform::FontFile> nearest_first(std::vector<platform::FontFile> members, FontStyle style) {
    std::ranges::sort(members, {}, [style](const platform::FontFile& member) {
        const int weight_gap = std::abs(member.weight - static_cast<int>(style.weight));
        return std::tuple{member.italic != style.italic, weight_gap, member.weight, member.index,
                          std::string_view{member.path}};
    });
    return members;
}

std::string font_bytes(const FontFamily& family, const platform::FontFile& member) {
    return family.is_built_in ? built_in_font_bytes(member.path) : platform::read_file(member.path);
}

FontLibrary& FontLibrary::shared() {
    static FontLibrary library{programs_packed_fonts()};
    return library;
}

FontFamily FontLibrary::family(std::string_view name) const {
    const std::string resolved{resolve_family_name(name)};
    for (const FontFamily& packed : packed_) {
        if (is_same_family(packed.name, resolved)) return packed;
    }
    if (std::ranges::find(built_in_families, resolved) != built_in_families.end()) {
        return {.name = resolved, .members = built_in_family(resolved), .is_built_in = true};
    }
    return {.name = resolved, .members = platform::installed_family(resolved)};
}

std::shared_ptr<const detail::FontData> FontLibrary::font(std::string_view name, FontStyle style) {
    const std::scoped_lock lock{mutex_};
    const std::pair key{std::string{name}, StyleKey{style.weight, style.italic}};
    if (const auto known = fonts_.find(key); known != fonts_.end()) return known->second;

    std::shared_ptr<const Face> face = open_nearest(family(name), style);
    if (!face) {
        face = open_nearest(family(default_family), style);
        if (!face) fail("Font: the default font is missing from {} among the game's assets", packed_fonts_folder);
        if (missing_families_.insert(key.first).second) {
            warn("The font \"{}\" is not installed; {} takes its place", name, default_family);
        }
    }
    return fonts_[key] = std::make_shared<const detail::FontData>(detail::FontData{face, style, key.first});
}

const Face& FontLibrary::face_for(std::u32string_view grapheme, const detail::FontData& font) {
    const Face& own = *font.face;
    const bool is_covered = own.covers(grapheme);
    // A game's own file keeps its symbols, but DejaVu's plain smileys give way to coloured ones.
    const bool may_give_way = !is_covered || (!font.file && !own.has_color());
    if (may_give_way && is_emoji(grapheme)) {
        if (const Face* face = fallback(grapheme, {}, true).face) return *face;
    }
    if (is_covered) return own;
    if (const Face* face = fallback(grapheme, font.style, false).face) return *face;

    // No face has the letter with all its marks, so the letter alone decides.
    const std::u32string_view letter = grapheme.substr(0, 1);
    const Face* face = own.covers(letter) ? nullptr : fallback(letter, font.style, false).face;
    return face ? *face : own;
}

FontLibrary::Fallback FontLibrary::fallback(std::u32string_view grapheme, FontStyle style, bool in_color) {
    std::u32string characters;
    std::ranges::remove_copy_if(grapheme, std::back_inserter(characters), is_invisible);
    // Two weights are enough for stand-ins, and a packed game then needs no more of a large family.
    style.weight = style.weight >= FontWeight::semibold ? FontWeight::bold : FontWeight::regular;

    const std::scoped_lock lock{mutex_};
    const std::tuple key{characters, StyleKey{style.weight, style.italic}, in_color};
    if (const auto known = fallbacks_.find(key); known != fallbacks_.end()) return known->second;
    if (fallbacks_.size() >= max_remembered_fallbacks) fallbacks_.clear();
    return fallbacks_[key] = find_fallback(characters, style, in_color);
}

FontLibrary::Fallback FontLibrary::find_fallback(std::u32string_view characters, FontStyle style, bool in_color) {
    const auto first_among = [&](const std::vector<std::string>& names) -> Fallback {
        for (const std::string& name : names) {
            const FontFamily candidate = family(name);
            for (const platform::FontFile& member : nearest_first(candidate.members, style)) {
                const std::shared_ptr<const Face> face = open(candidate, member, style);
                if (face && face->covers(characters) && (!in_color || face->has_color())) {
                    return {face.get(), candidate.name};
                }
            }
        }
        return {};
    };
    std::vector<std::string> own;
    if (!in_color) own.emplace_back(default_family);
    std::ranges::transform(packed_, std::back_inserter(own), &FontFamily::name);
    const Fallback found = first_among(own);
    return found.face ? found : first_among(platform::installed_families_with(characters, in_color));
}

bool FontLibrary::has_used_installed_fonts() {
    const std::scoped_lock lock{mutex_};
    return has_used_installed_;
}

std::shared_ptr<const Face> FontLibrary::open(const FontFamily& family, const platform::FontFile& member,
                                              FontStyle style) {
    const auto [regular, is_new] = regular_faces_.try_emplace({member.path, member.index});
    if (is_new) {
        const bool is_packed = std::ranges::find(packed_, family.name, &FontFamily::name) != packed_.end();
        has_used_installed_ = has_used_installed_ || (!is_packed && !family.is_built_in);
        try {
            std::shared_ptr<const std::string>& bytes = files_[member.path];
            if (!bytes) bytes = std::make_shared<const std::string>(font_bytes(family, member));
            regular->second = open_face(bytes, member.index, member.path);
        } catch (const FileError& error) {
            // A system may well list fonts of kinds that are not read, such as Type 1.
            if (is_packed) warn("{}", error.what());
            files_.erase(member.path);
        }
    }
    if (!regular->second) return nullptr;
    std::shared_ptr<const Face>& styled = styled_faces_[{regular->second.get(), {style.weight, style.italic}}];
    if (!styled) styled = regular->second->restyled(style);
    return styled;
}

std::shared_ptr<const Face> FontLibrary::open_nearest(const FontFamily& family, FontStyle style) {
    for (const platform::FontFile& member : nearest_first(family.members, style)) {
        if (auto face = open(family, member, style)) return face;
    }
    return nullptr;
}

std::string describe_default_fonts() {
    const auto choice_for = [](std::u32string_view character, bool in_color) {
        const std::vector<std::string> families = platform::installed_families_with(character, in_color);
        return families.empty() ? std::string{"none"} : families.front();
    };
    return format_text("{}, {}, {}", default_family, choice_for(U"\u4E2D", false), choice_for(U"\U0001F600", true));
}

}  // namespace puck::text
