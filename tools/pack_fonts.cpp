#include "pack_fonts.hpp"

#include "assets/bundles.hpp"
#include "assets/loaders.hpp"
#include "core/format.hpp"
#include "font_license.hpp"
#include "font_subset.hpp"
#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "game_text.hpp"
#include "pack_folder.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "terminal.hpp"
#include "text/built_in_fonts.hpp"
#include "text/face.hpp"
#include "text/font_library.hpp"
#include "text/unicode.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace puck::tool {
namespace {

/// How much of a family a game needs, from least to most.
enum class FontNeed { fallback, named, whole };

struct NeededFamily {
    text::FontFamily family{};
    FontNeed need = FontNeed::fallback;
    std::string reason{};
};

void warn_of_font(std::string_view message) {
    print_line(stderr, format_text("puck: warning: {}", message));
}

std::string as_utf8(std::u32string_view characters) {
    std::string bytes;
    utf8::utf32to8(characters.begin(), characters.end(), std::back_inserter(bytes));
    return bytes;
}

/// The members that some style leads to.
std::set<platform::FontFile> needed_members(const NeededFamily& needed) {
    using enum FontWeight;
    std::set<platform::FontFile> members;
    for (const FontWeight weight : {thin, light, regular, medium, semibold, bold, black}) {
        if (needed.need == FontNeed::fallback && weight != regular && weight != bold) continue;
        for (const bool italic : {false, true}) {
            members.insert(text::nearest_first(needed.family.members, {weight, italic}).front());
        }
    }
    return members;
}

class FontPacker {
public:
    FontPacker(PackFolder& folder, const FontOptions& options) : folder_{folder}, options_{options} {
        for (const std::string& path : options.sources) {
            text_.add_sources(path);
        }
    }

    void add_asset(const std::string& path) {
        text_.add_asset(path);
        const auto is_its_type = [&](std::string_view extension) { return assets::has_extension(path, extension); };
        if (std::ranges::none_of(assets::font_kind.extensions, is_its_type)) return;
        own_names_.push_back(formats::stem_of(path));
        try {
            own_fonts_.push_back(Font::from_file(path));
        } catch (const FileError& error) {
            warn_of_font(error.what());
        }
    }

    void pack() {
        choose_named_families();
        for (const auto& [grapheme, place] : text_.graphemes) {
            choose_fallback(grapheme, place);
        }
        // A desktop game has the built-in families, but looks for missing characters only in the default one.
        fallback_families_.erase(std::string{text::default_family});
        std::erase_if(needed_, [this](const NeededFamily& needed) {
            return needed.family.is_built_in && !options_.for_web && !fallback_families_.contains(needed.family.name);
        });

        // Where two have a character, the game then takes the one that this machine takes.
        const std::vector<std::string> ranking = platform::installed_families_with({}, false);
        std::ranges::sort(needed_, {}, [&](const NeededFamily& needed) {
            return std::pair{std::ranges::find(ranking, needed.family.name) - ranking.begin(), needed.family.name};
        });

        if (needed_.empty()) return;
        std::vector<text::FontFamily> families;
        std::ranges::transform(needed_, std::back_inserter(families),
                               [this](const auto& one) { return write_family(one); });
        folder_.write(std::string{text::packed_fonts_list}, text::list_packed_fonts(families));
    }

private:
    /// False if there is no such family.
    bool take(std::string_view name, FontNeed need, const std::string& reason) {
        text::FontFamily family = library_.family(name);
        if (family.members.empty()) return false;
        if (std::ranges::none_of(needed_, [&](const NeededFamily& known) {
                return formats::same_ignoring_case(known.family.name, family.name);
            })) {
            needed_.push_back({std::move(family), need, reason});
        }
        return true;
    }

    /// The greatest needs come first, since a family keeps the one that it was first taken for.
    void choose_named_families() {
        for (const std::string& name : options_.families) {
            if (!take(name, FontNeed::whole, "as asked")) fail("The font family \"{}\" is not installed", name);
        }
        take(text::default_family, FontNeed::named, "the default");
        for (const std::string& name : text_.quoted) {
            const auto is_it = [&](const std::string& own) { return formats::same_ignoring_case(own, name); };
            if (std::ranges::none_of(own_names_, is_it)) take(name, FontNeed::named, format_text("for \"{}\"", name));
        }
        if (!options_.sources.empty()) return;
        for (const std::string_view name : text::built_in_families) {
            take(name, FontNeed::named, "which only --sources could show to be unused");
        }
    }

    /// Follows FontLibrary::face_for for a label in the default font.
    void choose_fallback(std::u32string_view grapheme, const std::string& place) {
        if (options_.fallbacks) {
            text::FontLibrary::Fallback found;
            if (text::is_emoji(grapheme)) found = library_.fallback(grapheme, {}, true);
            if (!found.face) found = library_.fallback(grapheme, {}, false);
            if (!found.face) found = library_.fallback(grapheme.substr(0, 1), {}, false);
            if (found.face && fallback_families_.insert(found.family).second) {
                take(found.family, FontNeed::fallback, format_text("for {} in {}", as_utf8(grapheme), place));
            }
        }
        for (const char32_t character : grapheme) {
            const bool is_new = characters_.insert(character).second;
            if (!is_new || text::is_line_end(character) || any_font_has({&character, 1})) continue;
            warn_of_font(format_text("{}: no font of the game has {} (U+{:04X})", place, as_utf8({&character, 1}),
                                     static_cast<std::uint32_t>(character)));
        }
    }

    bool any_font_has(std::u32string_view character) {
        const auto own_has = [&](const Font& font) { return detail::FontAccess::data(font).face->covers(character); };
        const auto taken_has = [&](const NeededFamily& needed) {
            return library_.font(needed.family.name, {})->face->covers(character);
        };
        return std::ranges::any_of(needed_, taken_has) || std::ranges::any_of(own_fonts_, own_has);
    }

    text::FontFamily write_family(const NeededFamily& needed) {
        const bool cuts = options_.for_web && needed.need != FontNeed::whole;
        std::set<char32_t> characters = needed.need == FontNeed::named ? typed_characters() : std::set<char32_t>{};
        characters.insert(characters_.begin(), characters_.end());

        text::FontFamily written{.name = needed.family.name};
        for (platform::FontFile member : needed_members(needed)) {
            const bool is_regular = member == text::nearest_first(needed.family.members, {}).front();
            const std::string bytes = text::font_bytes(needed.family, member);
            const int face_index = member.index & 0xFFFF;
            const std::optional<std::string> subset = cuts ? subset_font(bytes, face_index, characters) : std::nullopt;
            if (subset) member.index -= face_index;
            const std::string name = write_font_file(member.path, subset ? *subset : bytes);
            if (is_regular) write_license(needed.family, member.path, font_notice(bytes, face_index), name);
            member.path = name;
            written.members.push_back(member);
        }
        print_line(stdout, format_text("Font: {}, {}", written.name, needed.reason));
        return written;
    }

    /// Returns the file's name, which is the original's unless another font has that. Members may share a file.
    std::string write_font_file(const std::string& original, const std::string& bytes) {
        const std::string usual = std::string{platform::file_name_of(original)};
        for (int attempt = 1;; ++attempt) {
            const std::string prefix = attempt == 1 ? "" : format_text("{}-", attempt);
            std::string name = format_text("{}/{}{}", text::packed_fonts_folder, prefix, usual);
            if (written_.insert(name).second) folder_.write(name, bytes);
            if (platform::read_file(folder_.path_of(name)) == bytes) return name;
        }
    }

    void write_license(const text::FontFamily& family, const std::string& original, const std::string& notice,
                       const std::string& file_name) {
        // DejaVu's notice is its whole licence.
        const std::string license = family.is_built_in ? "" : installed_font_license(original);
        const std::string name = file_name + ".license.txt";
        folder_.write(name, format_text("{}\n\n{}{}", family.name, notice, license));
        if (license.empty() && !family.is_built_in) {
            warn_of_font(
                format_text("{}: no licence came with the font {}, only this notice. Check that you may hand it out",
                            folder_.path_of(name), family.name));
        }
    }

    PackFolder& folder_;
    const FontOptions& options_;
    text::FontLibrary library_;
    GameText text_;
    /// The font files among the assets, and the names that lead to them.
    std::vector<Font> own_fonts_;
    std::vector<std::string> own_names_;
    std::vector<NeededFamily> needed_;
    std::set<std::string> fallback_families_;
    std::set<char32_t> characters_;
    std::set<std::string> written_;
};

}  // namespace

void pack_fonts(PackFolder& folder, const std::string& assets, const std::vector<std::string>& names,
                const FontOptions& options) {
    FontPacker packer{folder, options};
    for (const std::string& name : names) {
        packer.add_asset(format_text("{}/{}", assets, name));
    }
    packer.pack();
}

bool pack_woff2(PackFolder& folder, const std::string& name, const std::string& source) {
    if (platform::read_file_start(source, 4) != "wOF2") return false;
    folder.write(name, text::unwrap_web_font(platform::read_file(source), source));
    return true;
}

}  // namespace puck::tool
