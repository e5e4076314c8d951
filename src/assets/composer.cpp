// A phrase's arguments and tags are read in one pass, so that nothing in an argument can become a tag.

#include <puck/assets/assets.hpp>

#include "assets/languages_state.hpp"
#include "assets/phrase_data.hpp"
#include "formats/document/text.hpp"

#include <algorithm>
#include <charconv>

namespace puck::assets {
namespace {

constexpr std::string_view object_replacement_character = "\xEF\xBF\xBC";
/// In points.
constexpr float usual_wave = 2;
constexpr float usual_shake = 1;
constexpr double largest_tag_length = 1e4;

/// "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
std::optional<Color> tag_color(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    std::string digits;
    for (const char digit : text.substr(1)) {
        digits.append(text.size() <= 5 ? 2 : 1, digit);
    }
    if (digits.size() == 6) digits += "ff";
    std::uint32_t rgba = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end) return std::nullopt;
    return Color::from_hex(rgba >> 8).with_alpha(static_cast<float>(rgba & 0xFF) / 255);
}

std::optional<float> tag_length(std::string_view text) {
    const std::optional<double> number = formats::parse_number(text);
    if (!number || *number < 0 || *number > largest_tag_length) return std::nullopt;
    return static_cast<float>(*number);
}

class Composer {
public:
    Composer(const detail::LanguagesState& languages, const std::string& code, const Font& font)
        : languages_{languages}, code_{code}, font_{font} {}

    void add(const Phrase& phrase) {
        const detail::PhraseData* data = detail::PhraseAccess::data(phrase);
        if (data == nullptr) {
            wording_.text += detail::PhraseAccess::text(phrase);
            return;
        }
        const std::size_t outer_tags = open_.size();
        for (std::string_view rest = pattern_of(phrase, *data); !rest.empty();) {
            if (take_argument(rest, *data) || (data->is_markup && take_tag(rest, outer_tags))) continue;
            wording_.text += rest.front();
            rest.remove_prefix(data->is_markup && rest.starts_with("[[") ? 2 : 1);
        }
        while (open_.size() > outer_tags) {
            close(open_.size() - 1);
        }
    }

    Wording finish() { return std::move(wording_); }

private:
    struct OpenTag {
        std::string_view name;
        std::size_t span;
    };

    const std::string& pattern_of(const Phrase& phrase, const detail::PhraseData& data) const {
        if (const std::string* found = data.key ? languages_.translation(code_, *data.key, data.count) : nullptr) {
            return *found;
        }
        return data.count.value_or(1) == 1 ? detail::PhraseAccess::text(phrase) : data.plural;
    }

    bool take_argument(std::string_view& rest, const detail::PhraseData& data) {
        const std::optional<std::string_view> name = formats::leading_argument(rest);
        if (!name) return false;
        const auto argument = std::ranges::find(data.arguments, *name, &std::pair<std::string, Phrase>::first);
        if (argument == data.arguments.end()) return false;
        rest.remove_prefix(name->size() + 2);
        add(argument->second);
        return true;
    }

    /// The first `outer_tags` are those of the phrases around this one, which it cannot close.
    bool take_tag(std::string_view& rest, std::size_t outer_tags) {
        const std::size_t end = rest.starts_with('[') ? rest.find_first_of("[]{", 1) : std::string_view::npos;
        if (end == std::string_view::npos || rest[end] != ']') return false;
        const std::string_view tag = rest.substr(1, end - 1);
        if (!(tag.starts_with('/') ? close(tag.substr(1), outer_tags) : open(tag))) return false;
        rest.remove_prefix(end + 1);
        return true;
    }

    bool open(std::string_view tag) {
        const std::string_view name = tag.substr(0, tag.find('='));
        const std::string_view value = tag.substr(std::min(tag.size(), name.size() + 1));
        const TextSpan plain{.begin = wording_.text.size()};
        TextSpan span = plain;
        if (name == "color") span.color = tag_color(value);
        if (name == "size" && tag_length(value) > 0.0f) span.font_size = tag_length(value);
        if (name == "wave") span.wave = tag == name ? usual_wave : tag_length(value);
        if (name == "shake") span.shake = tag == name ? usual_shake : tag_length(value);
        if (tag == "b") span.font = styled({FontWeight::bold, current_font().style().italic});
        if (tag == "i") span.font = styled({current_font().style().weight, true});
        if (name == "font" && !value.empty()) span.font = languages_.assets->font(value);
        if (name == "img" && !value.empty()) span.picture = languages_.assets->texture(value);
        if (span == plain) return false;

        open_.push_back({name, wording_.spans.size()});
        wording_.spans.push_back(span);
        if (span.picture) {
            wording_.text += object_replacement_character;
            close(open_.size() - 1);
        }
        return true;
    }

    bool close(std::string_view name, std::size_t outer_tags) {
        for (std::size_t index = open_.size(); index-- > outer_tags;) {
            if (open_[index].name != name) continue;
            close(index);
            return true;
        }
        return false;
    }

    void close(std::size_t index) {
        wording_.spans[open_[index].span].end = wording_.text.size();
        open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    const Font& current_font() const {
        for (std::size_t index = open_.size(); index-- > 0;) {
            if (const std::optional<Font>& font = wording_.spans[open_[index].span].font) return *font;
        }
        return font_;
    }

    /// Each restyling of a font file makes a face with glyphs of its own, so equal fonts share the first.
    Font styled(FontStyle style) {
        const Font font = current_font().with_style(style);
        const auto known = std::ranges::find(styled_, font);
        return known != styled_.end() ? *known : styled_.emplace_back(font);
    }

    const detail::LanguagesState& languages_;
    const std::string& code_;
    const Font& font_;
    Wording wording_;
    std::vector<OpenTag> open_;
    std::vector<Font> styled_;
};

}  // namespace

Wording compose(const Phrase& phrase, const detail::LanguagesState& languages, const std::string& code,
                const Font& font) {
    Composer composer{languages, code, font};
    composer.add(phrase);
    return composer.finish();
}

}  // namespace puck::assets
