#pragma once

#include <puck/ui/text_field.hpp>

#include <string>
#include <string_view>

namespace puck::ui {

/// Valid UTF-8 on one line: line ends and tabs become spaces, and other control characters go.
std::string single_line(std::string_view text);

/// A line of text with a selection, whose ends always lie between graphemes.
class LineEditor {
public:
    enum class Stride { grapheme, word, line };

    const std::string& text() const { return text_; }
    void set_text(std::string_view text);
    int max_length() const { return max_length_; }
    void set_max_length(int length);

    TextSelection selection() const { return selection_; }
    void select(TextSelection selection);
    void select_word_at(std::size_t caret);
    std::size_t selection_begin() const;
    std::size_t selection_end() const;
    std::string selected_text() const;

    /// With `extends` the selection's anchor stays.
    void move(bool forwards, Stride stride, bool extends);
    /// Replaces the selection with as much of `text` as fits.
    void insert(std::string_view text);
    /// The selection or, with none, one stride from the caret.
    void erase(bool forwards, Stride stride);

private:
    std::size_t caret_after(bool forwards, Stride stride) const;

    std::string text_;
    TextSelection selection_;
    int max_length_ = 256;
};

}  // namespace puck::ui
