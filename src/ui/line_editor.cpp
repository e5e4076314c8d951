#include "ui/line_editor.hpp"

#include "text/caret.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <vector>

namespace puck::ui {

std::string single_line(std::string_view text) {
    const text::DecodedText decoded = text::decode_utf8(text);
    std::string line;
    for (std::size_t index = 0; index < decoded.code_points.size(); ++index) {
        const char32_t code_point = decoded.code_points[index];
        if (code_point == U'\n' && index > 0 && decoded.code_points[index - 1] == U'\r') continue;
        if (text::is_line_end(code_point) || code_point == U'\t') {
            line += ' ';
        } else if (code_point == U'\uFFFD') {
            line += "\uFFFD";
        } else if (!text::is_control(code_point)) {
            line += text.substr(decoded.bytes[index], decoded.bytes[index + 1] - decoded.bytes[index]);
        }
    }
    return line;
}

void LineEditor::set_text(std::string_view text) {
    selection_ = {0, text_.size()};
    insert(text);
}

void LineEditor::set_max_length(int length) {
    max_length_ = length;
    const std::vector<std::size_t> edges = text::all_carets(text_);
    if (std::ssize(edges) > length) text_.resize(edges[length]);
    select(selection_);
}

void LineEditor::select(TextSelection selection) {
    const std::vector<std::size_t> edges = text::all_carets(text_);
    const auto edge_before = [&](std::size_t byte) { return *(std::ranges::upper_bound(edges, byte) - 1); };
    selection_ = {edge_before(selection.anchor), edge_before(selection.caret)};
}

void LineEditor::select_word_at(std::size_t caret) {
    const std::size_t space_before = caret == 0 ? std::string::npos : text_.rfind(' ', caret - 1);
    select({space_before == std::string::npos ? 0 : space_before + 1, text_.find(' ', caret)});
}

std::size_t LineEditor::selection_begin() const {
    return std::min(selection_.anchor, selection_.caret);
}

std::size_t LineEditor::selection_end() const {
    return std::max(selection_.anchor, selection_.caret);
}

std::string LineEditor::selected_text() const {
    return text_.substr(selection_begin(), selection_end() - selection_begin());
}

std::size_t LineEditor::caret_after(bool forwards, Stride stride) const {
    const std::size_t caret = selection_.caret;
    if (stride == Stride::grapheme)
        return forwards ? text::next_caret(text_, caret) : text::previous_caret(text_, caret);
    if (stride == Stride::line) return forwards ? text_.size() : 0;
    if (forwards) return std::min(text_.find(' ', text_.find_first_not_of(' ', caret)), text_.size());
    const std::string_view before = std::string_view{text_}.substr(0, caret);
    const std::size_t word_end = before.find_last_not_of(' ');
    const std::size_t space = word_end == std::string::npos ? word_end : before.rfind(' ', word_end);
    return space == std::string::npos ? 0 : space + 1;
}

void LineEditor::move(bool forwards, Stride stride, bool extends) {
    std::size_t caret = caret_after(forwards, stride);
    const bool collapses = !extends && stride == Stride::grapheme && selection_.anchor != selection_.caret;
    if (collapses) caret = forwards ? selection_end() : selection_begin();
    select({extends ? selection_.anchor : caret, caret});
}

void LineEditor::insert(std::string_view text) {
    const std::string tail = text_.substr(selection_end());
    const std::size_t kept = selection_begin();
    // Counted together with what is before it, since an accent may join the last letter and add no length.
    std::string head = text_.substr(0, kept) + single_line(text);
    const std::vector<std::size_t> edges = text::all_carets(head);
    const auto room = static_cast<std::size_t>(max_length_) - (text::all_carets(tail).size() - 1);
    if (edges.size() > room + 1) head.resize(std::max(edges[room], kept));

    text_ = head + tail;
    const std::size_t caret = head.empty() ? 0 : text::next_caret(text_, head.size() - 1);
    selection_ = {caret, caret};
    set_max_length(max_length_);  // a flag's halves pair up anew around what came or went
}

void LineEditor::erase(bool forwards, Stride stride) {
    if (selection_.anchor == selection_.caret) move(forwards, stride, true);
    insert({});
}

}  // namespace puck::ui
