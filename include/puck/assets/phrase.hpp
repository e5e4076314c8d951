#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace puck {

namespace detail {
struct PhraseAccess;
struct PhraseData;
}  // namespace detail

/// What a label or a widget shows. Any string is one, and shows as it is. One from tr() is looked up in the current
/// language, and again whenever that changes.
///
///     label->set_text(tr("{name} has the key").with("name", hero_name));
class Phrase {
public:
    Phrase() = default;
    // NOLINTBEGIN(*-explicit-*): a string is a phrase.
    Phrase(const char* text) : text_{text} {}
    Phrase(std::string text) : text_{std::move(text)} {}
    Phrase(std::string_view text) : text_{text} {}
    // NOLINTEND(*-explicit-*)

    /// A copy in which `value` takes the place of each "{name}". A name is made of ASCII letters, digits and "_", or
    /// this throws Error. Braces that name no argument stay as they are, and so do those within `value`.
    [[nodiscard]] Phrase with(std::string_view name, const Phrase& value) const;
    template <std::integral Whole>
    [[nodiscard]] Phrase with(std::string_view name, Whole value) const {
        return with(name, Phrase{std::to_string(value)});
    }

    bool empty() const { return text_.empty(); }

    /// True for phrases that were made alike; what they show is not compared.
    friend bool operator==(const Phrase& a, const Phrase& b);

private:
    friend struct detail::PhraseAccess;

    std::string text_;
    /// Null for a plain string.
    std::shared_ptr<const detail::PhraseData> data_;
};

/// The translation of the message whose msgid is `id`, or where there is none, `id` itself.
Phrase tr(std::string_view id);
/// Its form for the count `n`, which also takes the place of "{n}".
Phrase tr(std::string_view id, std::string_view plural, std::int64_t n);
/// The same for a message with a msgctxt, which tells it from others that are spelt alike.
Phrase tr_in(std::string_view context, std::string_view id);
Phrase tr_in(std::string_view context, std::string_view id, std::string_view plural, std::int64_t n);

/// A copy whose tags count: `[color=#fc0]`, `[b]`, `[i]`, `[size=24]`, `[font=name]`, `[wave]` and `[shake]`, each up
/// to its closing tag, such as `[/color]`, and `[img=name]`. "[[" is one bracket, and any other tag stays text. So do
/// its arguments, unless they are markup themselves.
Phrase markup(const Phrase& phrase);

}  // namespace puck
