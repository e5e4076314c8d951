#pragma once

#include "text/layout.hpp"

#include <string>
#include <string_view>

namespace puck::ui {

/// A widget's text and its layout, which is made when it is first needed after a change.
class Caption {
public:
    const std::string& text() const { return text_; }
    void set_text(std::string_view text) {
        if (text == text_) return;
        text_ = text;
        is_stale_ = true;
    }

    /// The text's middle is at the height of the origin.
    void set_style(const Font& font, float size, TextAlign align, float wrap_width = 0) {
        options_ = {.font = font,
                    .font_size = size,
                    .align = align,
                    .vertical_align = VerticalAlign::center,
                    .wrap_width = wrap_width};
        is_stale_ = true;
    }

    const text::Layout& layout() const {
        if (is_stale_) layout_ = text::lay_out(text_, options_);
        is_stale_ = false;
        return layout_;
    }
    Vec2 size() const { return text_.empty() ? Vec2{} : layout().bounds.size(); }

private:
    std::string text_;
    text::LayoutOptions options_;
    mutable text::Layout layout_;
    mutable bool is_stale_ = true;
};

}  // namespace puck::ui
