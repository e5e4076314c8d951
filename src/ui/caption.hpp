#pragma once

#include "assets/wording.hpp"
#include "text/layout.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace puck::ui {

class WidgetPart;

/// A widget's text and its layouts, which are made when they are first needed after a change.
class Caption {
public:
    const std::string& text() const { return text_; }
    const Phrase& phrase() const { return phrase_; }
    /// For what a player has typed.
    void set_text(std::string_view text);
    /// Redraws `owner` if it is another phrase, and again at each switch of language.
    void set_text(const Phrase& phrase, WidgetPart& owner);
    /// The text's middle is at the height of the origin.
    void set_style(const Font& font, float size, TextAlign align);

    /// With all the room that it wants.
    const text::Layout& layout() const;
    Vec2 size() const { return text_.empty() ? Vec2{} : layout().bounds.size(); }

    // What these two give lasts until either is asked about other room.

    const text::Layout& wrapped(float width) const;
    /// Wrapped and made smaller as far as it must be, and at the worst cut short with three dots.
    const text::Layout& fitted(Vec2 room) const;

private:
    text::Layout make_fitted(Vec2 room) const;

    void reword(const Phrase& phrase);

    Phrase phrase_;
    /// Null for typed text.
    WidgetPart* owner_ = nullptr;
    assets::LanguageFollower follower_;
    std::string text_;
    std::vector<TextSpan> spans_;
    text::LayoutOptions options_;
    mutable std::optional<text::Layout> free_;
    mutable text::Layout confined_;
    /// What confined_ was made for.
    mutable std::optional<Vec2> room_;
};

}  // namespace puck::ui
