#pragma once

// What a text field needs of a layout. A caret is a byte of the text that lies between two graphemes.

#include "text/layout.hpp"

#include <string_view>
#include <vector>

namespace puck::text {

/// Every caret of a text, from 0 to its length.
std::vector<std::size_t> all_carets(std::string_view text);

/// The caret one grapheme after or before `caret`, stopping at the ends of the text.
std::size_t next_caret(std::string_view text, std::size_t caret);
std::size_t previous_caret(std::string_view text, std::size_t caret);

/// Where a caret is drawn: a rectangle of no width, as high as its line. At a wrap it is on the later line.
Rect caret_box(const Layout& layout, std::size_t caret);

/// The caret nearest to a point, which may lie outside the text.
std::size_t caret_at(const Layout& layout, Vec2 point);

/// The rectangles that cover the bytes from `begin` to `end`; mixed directions give several on a line.
std::vector<Rect> selection_boxes(const Layout& layout, std::size_t begin, std::size_t end);

}  // namespace puck::text
