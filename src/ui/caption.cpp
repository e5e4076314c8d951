#include "ui/caption.hpp"

#include "text/caret.hpp"
#include "ui/widget_part.hpp"

#include <algorithm>
#include <limits>

namespace puck::ui {

void Caption::set_text(std::string_view text) {
    if (owner_ == nullptr && text == text_) return;
    follower_.stop();
    owner_ = nullptr;
    phrase_ = text_ = text;
    options_.spans = {};
    free_.reset();
    room_.reset();
}

void Caption::set_text(const Phrase& phrase, WidgetPart& owner) {
    if (phrase == phrase_) return;
    owner_ = &owner;
    reword(phrase);
    phrase_ = phrase;
    follower_.follow(phrase_, owner.widget().languages(), [this] { reword(phrase_); });
}

void Caption::reword(const Phrase& phrase) {
    assets::Wording wording = assets::word(phrase, *owner_->stage().services.languages, options_.font);
    text_ = std::move(wording.text);
    spans_ = std::move(wording.spans);
    options_.spans = spans_;
    free_.reset();
    room_.reset();
    owner_->redraw();
}

void Caption::set_style(const Font& font, float size, TextAlign align) {
    options_ = {.font = font, .font_size = size, .align = align, .vertical_align = VerticalAlign::center};
    free_.reset();
    room_.reset();
    if (owner_ != nullptr && !spans_.empty()) reword(phrase_);  // its bold and italic are made from the font
}

const text::Layout& Caption::layout() const {
    if (!free_ || free_->is_outdated()) {
        free_ = text::lay_out(text_, options_);
        room_.reset();
    }
    return *free_;
}

const text::Layout& Caption::wrapped(float width) const {
    return fitted({width, std::numeric_limits<float>::infinity()});
}

const text::Layout& Caption::fitted(Vec2 room) const {
    if (size().x <= room.x && size().y <= room.y) return layout();
    if (room_ != room) confined_ = make_fitted(room);
    room_ = room;
    return confined_;
}

text::Layout Caption::make_fitted(Vec2 room) const {
    text::LayoutOptions options = options_;
    options.wrap_width = std::max(room.x, 1.0f);
    if (room.y == std::numeric_limits<float>::infinity()) return text::lay_out(text_, options);

    std::vector<TextSpan> shrunk;
    for (const float scale : {1.0f, 0.9f, 0.8f, 0.7f, 0.6f}) {
        shrunk.assign(options_.spans.begin(), options_.spans.end());
        for (TextSpan& span : shrunk) {
            if (span.font_size) *span.font_size *= scale;
        }
        options.spans = shrunk;
        options.font_size = options_.font_size * scale;
        text::Layout tried = text::lay_out(text_, options);
        if (!tried.splits_word && tried.bounds.height() <= room.y) return tried;
    }

    const auto shortened = [&](std::size_t end) {
        // The spans end before the dots, which would otherwise show a picture that was cut off.
        std::vector<TextSpan> kept = shrunk;
        for (TextSpan& span : kept) {
            span.end = std::max(span.begin, std::min(span.end, end));
        }
        text::LayoutOptions cut = options;
        cut.spans = kept;
        return text::lay_out(text_.substr(0, end) + "...", cut);
    };
    const std::vector<std::size_t> ends = text::all_carets(text_);
    const auto too_long = std::ranges::partition_point(ends, [&](std::size_t end) {
        const text::Layout tried = shortened(end);
        return !tried.splits_word && tried.bounds.height() <= room.y;
    });
    return too_long == ends.begin() ? text::lay_out("", options) : shortened(*(too_long - 1));
}

}  // namespace puck::ui
