#include "text/system_fonts.hpp"

#include "core/format.hpp"
#include "platform/system.hpp"
#include "text/freetype_face.hpp"
#include "text/unicode.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

namespace puck::text {
namespace {

using OwnedConfig = std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)>;
using OwnedPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
using OwnedFontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// Named ahead of the system's own choice, so that machines which have them all draw alike. A game's archive
/// bundles them: see cmake/archive/fonts.cmake.
constexpr std::array default_families{"DejaVu Sans", "WenQuanYi Micro Hei", "sans-serif"};
constexpr std::array emoji_families{"Noto Color Emoji", "emoji"};
constexpr std::array generic_families{"serif", "sans-serif", "sans", "monospace", "mono", "cursive", "system-ui"};

const FcChar8* fc_text(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

template <class HasGlyph>
bool covers(std::u32string_view grapheme, const HasGlyph& has_glyph) {
    return std::ranges::all_of(grapheme, [&](char32_t c) { return is_invisible(c) || has_glyph(c); });
}

/// The fonts that a game's archive has beside its program, and nothing of the system's. Null if there are none.
OwnedConfig bundled_config() {
    const std::filesystem::path folder = std::filesystem::path{platform::program_folder()} / "fonts";
    const std::filesystem::path rules = folder / "fonts.conf";
    std::error_code error;
    if (!std::filesystem::exists(rules, error)) return {nullptr, FcConfigDestroy};

    OwnedConfig config{FcConfigCreate(), FcConfigDestroy};
    if (!FcConfigParseAndLoad(config.get(), fc_text(rules.c_str()), FcTrue)) warn("{} is damaged", rules.string());
    // One at a time, since fontconfig would write a cache for a folder. In order, since the order breaks ties.
    const std::set<std::filesystem::path> files{std::filesystem::directory_iterator{folder, error}, {}};
    for (const std::filesystem::path& file : files) {
        if (file != rules) FcConfigAppFontAddFile(config.get(), fc_text(file.c_str()));
    }
    return config;
}

class SystemFonts {
public:
    explicit SystemFonts(OwnedConfig config) : config_{std::move(config)} {}

    static SystemFonts& installed() {
        static SystemFonts fonts{{FcInitLoadConfigAndFonts(), FcConfigDestroy}};
        return fonts;
    }

    /// The bundled fonts, if there are any. The installed ones are then read only for what those lack.
    static SystemFonts& preferred() { return is_bundled() ? bundled() : installed(); }

    /// Null if the family is neither bundled nor installed.
    static SystemFonts* with_family(const std::string& family) {
        if (preferred().has_family(family)) return &preferred();
        return is_bundled() && installed().has_family(family) ? &installed() : nullptr;
    }

    static bool is_bundled() { return bundled().config_ != nullptr; }

    bool has_family(const std::string& family) {
        const std::scoped_lock lock{mutex_};
        const auto is_generic = [&](const char* name) {
            return FcStrCmpIgnoreCase(fc_text(name), fc_text(family.c_str())) == 0;
        };
        if (std::ranges::any_of(generic_families, is_generic)) return true;
        const OwnedPattern pattern{FcPatternCreate(), FcPatternDestroy};
        FcPatternAddString(pattern.get(), FC_FAMILY, fc_text(family.c_str()));
        const OwnedFontSet found{FcFontList(config_.get(), pattern.get(), nullptr), FcFontSetDestroy};
        return found && found->nfont > 0;
    }

    std::shared_ptr<const detail::FontData> known_font(const std::string& family, FontStyle style) {
        const std::scoped_lock lock{mutex_};
        const auto found = fonts_.find({family, style.weight, style.italic});
        return found == fonts_.end() ? nullptr : found->second;
    }

    std::shared_ptr<const detail::FontData> load_font(const std::string& family, bool is_installed, FontStyle style) {
        const std::scoped_lock lock{mutex_};
        const std::array own{family.c_str()};
        const OwnedFontSet ranked = is_installed ? rank(own, style) : rank(default_families, style);
        for (const FcPattern* candidate : members(ranked)) {
            if (auto face = open(candidate, style)) {
                const auto data = std::make_shared<const detail::FontData>(detail::FontData{face, style, family});
                return fonts_.try_emplace({family, style.weight, style.italic}, data).first->second;
            }
        }
        fail("Font: no font is installed. On Debian, install fonts-dejavu-core; or put a font file among the assets");
    }

    /// True the first time only.
    bool note_missing(const std::string& family) {
        const std::scoped_lock lock{mutex_};
        return missing_.insert(family).second;
    }

    /// Null when no installed face has the whole grapheme.
    const Face* fallback(std::u32string_view grapheme, FontStyle style, bool in_color) {
        const std::scoped_lock lock{mutex_};
        const std::tuple key{style.weight, style.italic, in_color};
        if (!rankings_.contains(key)) {
            rankings_.emplace(key, in_color ? rank(emoji_families, style) : rank(default_families, style));
        }
        for (const FcPattern* candidate : members(rankings_.at(key))) {
            FcBool has_color = FcFalse;
            FcPatternGetBool(candidate, FC_COLOR, 0, &has_color);
            FcCharSet* characters = nullptr;
            if (in_color && !has_color) continue;
            if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch) continue;
            if (!covers(grapheme, [&](char32_t c) { return FcCharSetHasChar(characters, c) != 0; })) continue;
            const auto face = open(candidate, style);
            if (face && (!has_color || face->has_color())) return face.get();
        }
        return nullptr;
    }

    /// The name and version of the first of `families` that has a character. It opens no font.
    std::string describe_choice(std::span<const char* const> families, char32_t character) {
        const std::scoped_lock lock{mutex_};
        const OwnedFontSet ranked = rank(families, {});
        for (const FcPattern* candidate : members(ranked)) {
            FcCharSet* characters = nullptr;
            FcChar8* family = nullptr;
            if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch) continue;
            if (FcPatternGetString(candidate, FC_FAMILY, 0, &family) != FcResultMatch) continue;
            if (!FcCharSetHasChar(characters, character)) continue;
            int version = 0;  // in 16.16 fixed point
            FcPatternGetInteger(candidate, FC_FONTVERSION, 0, &version);
            return format_text("{} {:.3f}", reinterpret_cast<const char*>(family), version / 65536.0);
        }
        return "none";
    }

    /// Apart from the fonts themselves, so that asking does not start fontconfig.
    static inline std::atomic<bool> has_opened_any = false;

private:
    static SystemFonts& bundled() {
        static SystemFonts fonts{bundled_config()};
        return fonts;
    }

    static std::span<FcPattern*> members(const OwnedFontSet& set) {
        return set ? std::span{set->fonts, static_cast<std::size_t>(set->nfont)} : std::span<FcPattern*>{};
    }

    /// Every installed font, the best match first.
    OwnedFontSet rank(std::span<const char* const> families, FontStyle style) const {
        const OwnedPattern pattern{FcPatternCreate(), FcPatternDestroy};
        for (const char* family : families) {
            FcPatternAddString(pattern.get(), FC_FAMILY, fc_text(family));
        }
        FcPatternAddInteger(pattern.get(), FC_WEIGHT, FcWeightFromOpenType(static_cast<int>(style.weight)));
        FcPatternAddInteger(pattern.get(), FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
        FcDefaultSubstitute(pattern.get());
        FcResult result{};
        return {FcFontSort(config_.get(), pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
    }

    std::shared_ptr<const Face> open(const FcPattern* pattern, FontStyle style) {
        FcChar8* file = nullptr;
        int index = 0;
        if (FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch) return nullptr;
        FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
        const std::string path = reinterpret_cast<const char*>(file);
        const auto [place, is_new] = faces_.try_emplace({path, index, style.weight, style.italic});
        if (is_new) {
            has_opened_any = true;
            const auto face = open_installed_face(path, index);
            place->second = face ? face->restyled(style) : nullptr;
        }
        return place->second;
    }

    std::mutex mutex_;
    OwnedConfig config_;
    std::map<std::tuple<FontWeight, bool, bool>, OwnedFontSet> rankings_;
    std::map<std::tuple<std::string, int, FontWeight, bool>, std::shared_ptr<const Face>> faces_;
    std::map<std::tuple<std::string, FontWeight, bool>, std::shared_ptr<const detail::FontData>> fonts_;
    std::set<std::string> missing_;
};

/// The font's own face, or one of `fonts`, which are loaded only if need be. Null when none has even the grapheme's
/// letter.
const Face* face_among(SystemFonts& (*fonts)(), std::u32string_view grapheme, const detail::FontData& font) {
    const Face& own = *font.face;
    const auto own_covers = [&own](std::u32string_view part) {
        return covers(part, [&own](char32_t c) { return own.has_glyph(c); });
    };
    const bool is_covered = own_covers(grapheme);
    // A game's own file keeps its symbols, but DejaVu's plain smileys give way to coloured ones.
    const bool may_give_way = !is_covered || (!font.file_face && !own.has_color());
    if (may_give_way && is_emoji(grapheme)) {
        if (const Face* face = fonts().fallback(grapheme, {}, true)) return face;
    }
    if (is_covered) return &own;
    if (const Face* face = fonts().fallback(grapheme, font.style, false)) return face;

    // No face has the letter with all its marks, so the letter alone decides.
    const std::u32string_view letter = grapheme.substr(0, 1);
    return own_covers(letter) ? &own : fonts().fallback(letter, font.style, false);
}

}  // namespace

std::shared_ptr<const detail::FontData> installed_font(std::string_view family, FontStyle style) {
    SystemFonts& preferred = SystemFonts::preferred();
    const std::string name{family};
    if (auto known = preferred.known_font(name, style)) return known;
    if (SystemFonts* fonts = name.empty() ? nullptr : SystemFonts::with_family(name)) {
        const auto known = fonts->known_font(name, style);
        return known ? known : fonts->load_font(name, true, style);
    }

    auto font = preferred.load_font(name, false, style);
    if (!name.empty() && preferred.note_missing(name)) {
        warn("The font \"{}\" is not installed; {} takes its place", name, font->face->family());
    }
    return font;
}

std::string describe_default_fonts() {
    SystemFonts& fonts = SystemFonts::preferred();
    return format_text("{}, {}, {}", fonts.describe_choice(default_families, U'A'),
                       fonts.describe_choice(default_families, U'\u4E2D'),
                       fonts.describe_choice(emoji_families, U'\U0001F600'));
}

bool has_used_installed_fonts() {
    return SystemFonts::has_opened_any;
}

const Face& face_for(std::u32string_view grapheme, const detail::FontData& font) {
    const Face* face = face_among(SystemFonts::preferred, grapheme, font);
    if (!face && SystemFonts::is_bundled()) face = face_among(SystemFonts::installed, grapheme, font);
    return face ? *face : *font.face;
}

}  // namespace puck::text
