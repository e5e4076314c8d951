#include "platform/installed_fonts.hpp"

#include "platform/native/foreign_allocations.hpp"
#include "platform/shared_library.hpp"

#include <puck/core/error.hpp>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <span>

namespace puck::platform {
namespace {

// The part of fontconfig's stable ABI that is used, so that building needs none of its files.
struct FcConfig;
struct FcPattern;
struct FcCharSet;
struct FcFontSet {
    int count;
    int capacity;
    FcPattern** fonts;
};
constexpr int fc_result_match = 0;
constexpr int fc_match_pattern = 0;
constexpr int fc_slant_roman = 0;
constexpr int fc_weight_regular = 80;
constexpr int fc_width_normal = 100;

class Fontconfig {
public:
    /// Null on a system without it.
    static Fontconfig* shared() {
        static const std::unique_ptr<Fontconfig> fontconfig = []() -> std::unique_ptr<Fontconfig> {
            const ForeignAllocations foreign;  // it points to its blocks by offsets, so they look lost while it lives
            try {
                return std::make_unique<Fontconfig>();
            } catch (const FileError&) {
                return nullptr;
            }
        }();
        return fontconfig.get();
    }

    std::vector<FontFile> family(const std::string& name) {
        const std::scoped_lock lock{mutex_};
        const Owned<FcPattern> pattern = pattern_of({name.c_str()});
        const Owned<FcFontSet> found{list_(config_.get(), pattern.get(), nullptr), destroy_set_};
        std::map<int, std::vector<FontFile>> by_stretch;
        for (const FcPattern* font : members(found)) {
            by_stretch[std::abs(integer(font, "width", fc_width_normal) - fc_width_normal)].push_back(
                {.path = text(font, "file"),
                 .index = integer(font, "index", 0),
                 .weight = weight_to_opentype_(integer(font, "weight", fc_weight_regular)),
                 .italic = integer(font, "slant", fc_slant_roman) != fc_slant_roman});
        }
        return by_stretch.empty() ? std::vector<FontFile>{} : by_stretch.begin()->second;
    }

    std::vector<std::string> families_with(std::u32string_view characters, bool in_color) {
        const std::scoped_lock lock{mutex_};
        std::vector<std::string> families;
        for (const FcPattern* font : members(in_color ? for_emoji_ : for_text_)) {
            int has_color = 0;
            get_bool_(font, "color", 0, &has_color);
            FcCharSet* known = nullptr;
            if ((in_color && has_color == 0) || get_charset_(font, "charset", 0, &known) != fc_result_match) continue;
            if (!std::ranges::all_of(characters, [&](char32_t c) { return has_character_(known, c) != 0; })) continue;
            std::string name = text(font, "family");
            if (std::ranges::find(families, name) == families.end()) families.push_back(std::move(name));
        }
        return families;
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;
    template <class T>
    using Getter = int(const FcPattern*, const char*, int, T*);

    static std::span<FcPattern*> members(const Owned<FcFontSet>& set) {
        return set ? std::span{set->fonts, static_cast<std::size_t>(set->count)} : std::span<FcPattern*>{};
    }

    /// A variable font has a range in place of a number, and so gets `fallback`.
    int integer(const FcPattern* font, const char* property, int fallback) const {
        get_integer_(font, property, 0, &fallback);
        return fallback;
    }

    std::string text(const FcPattern* font, const char* property) const {
        const char* value = "";
        get_string_(font, property, 0, &value);
        return value;
    }

    Owned<FcPattern> pattern_of(std::initializer_list<const char*> families) const {
        Owned<FcPattern> pattern{library_.function<FcPattern*()>("FcPatternCreate")(),
                                 library_.function<void(FcPattern*)>("FcPatternDestroy")};
        const auto add = library_.function<int(FcPattern*, const char*, const char*)>("FcPatternAddString");
        for (const char* family : families) {
            add(pattern.get(), "family", family);
        }
        return pattern;
    }

    /// Every installed font, the best match first.
    Owned<FcFontSet> rank(std::initializer_list<const char*> families) const {
        const Owned<FcPattern> pattern = pattern_of(families);
        library_.function<int(FcConfig*, FcPattern*, int)>("FcConfigSubstitute")(config_.get(), pattern.get(),
                                                                                 fc_match_pattern);
        library_.function<void(FcPattern*)>("FcDefaultSubstitute")(pattern.get());
        const auto sort = library_.function<FcFontSet*(FcConfig*, FcPattern*, int, FcCharSet**, int*)>("FcFontSort");
        int result = 0;
        return {sort(config_.get(), pattern.get(), 0, nullptr, &result), destroy_set_};
    }

    std::mutex mutex_;
    SharedLibrary library_{"libfontconfig.so.1"};
    Getter<int>* get_bool_ = library_.function<Getter<int>>("FcPatternGetBool");
    Getter<int>* get_integer_ = library_.function<Getter<int>>("FcPatternGetInteger");
    Getter<const char*>* get_string_ = library_.function<Getter<const char*>>("FcPatternGetString");
    Getter<FcCharSet*>* get_charset_ = library_.function<Getter<FcCharSet*>>("FcPatternGetCharSet");
    int (*has_character_)(const FcCharSet*,
                          unsigned) = library_.function<int(const FcCharSet*, unsigned)>("FcCharSetHasChar");
    int (*weight_to_opentype_)(int) = library_.function<int(int)>("FcWeightToOpenType");
    FcFontSet* (*list_)(FcConfig*, FcPattern*,
                        void*) = library_.function<FcFontSet*(FcConfig*, FcPattern*, void*)>("FcFontList");
    void (*destroy_set_)(FcFontSet*) = library_.function<void(FcFontSet*)>("FcFontSetDestroy");
    Owned<FcConfig> config_{library_.function<FcConfig*()>("FcInitLoadConfigAndFonts")(),
                            library_.function<void(FcConfig*)>("FcConfigDestroy")};
    // Some are named ahead of the system's own choice, so that machines which have them draw alike.
    Owned<FcFontSet> for_text_ = rank({"DejaVu Sans", "WenQuanYi Micro Hei", "sans-serif"});
    Owned<FcFontSet> for_emoji_ = rank({"Noto Color Emoji", "emoji"});
};

}  // namespace

std::vector<FontFile> installed_family(const std::string& family) {
    Fontconfig* fontconfig = Fontconfig::shared();
    return fontconfig ? fontconfig->family(family) : std::vector<FontFile>{};
}

std::vector<std::string> installed_families_with(std::u32string_view characters, bool in_color) {
    Fontconfig* fontconfig = Fontconfig::shared();
    return fontconfig ? fontconfig->families_with(characters, in_color) : std::vector<std::string>{};
}

}  // namespace puck::platform
