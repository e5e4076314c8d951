#pragma once

#include <puck/ui/widget.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace puck::ui {

/// A run of a text, in bytes. The caret is at `caret`, which may be either end.
struct TextSelection {
    std::size_t anchor = 0;
    std::size_t caret = 0;

    friend constexpr bool operator==(const TextSelection&, const TextSelection&) = default;
};

/// One line of UTF-8 that the player edits while it has the focus. It is never read as markup. The caret moves, and
/// the length is counted, in graphemes: a flag or an accented letter is one.
///
/// Line ends and tabs become spaces, other control characters are dropped, and bytes that are not UTF-8 become U+FFFD.
class TextField : public Widget {
public:
    explicit TextField(const Phrase& placeholder = {});

    /// Called after each edit by the player, and never for a setter.
    void on_change(std::function<void(const std::string&)> callback);
    /// Called for Enter, or a pad's south button.
    void on_submit(std::function<void(const std::string&)> callback);

    /// Without the composition.
    std::string text() const;
    /// Puts the caret at the end.
    void set_text(std::string_view text);
    /// What an input method shows at the caret and has not yet confirmed.
    std::string composition() const;
    /// Shown while the field is empty.
    std::string placeholder() const;
    void set_placeholder(const Phrase& text);
    /// In graphemes, at least 1 and at first 256. What does not fit is cut off.
    int max_length() const;
    void set_max_length(int length);

    TextSelection selection() const;
    /// Each end goes back to the start of its grapheme, or to the end of the text.
    void set_selection(TextSelection selection);
};

}  // namespace puck::ui
