#include <puck/scene/label.hpp>

#include <puck/assets/assets.hpp>
#include <puck/scene/inspection.hpp>

#include "assets/wording.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "drawing/canvas.hpp"
#include "nodes/label.hpp"
#include "text/painter.hpp"
#include "tree/part.hpp"
#include "tree/stage.hpp"

#include <limits>
#include <tuple>

namespace puck {
namespace {

/// Far past any screen, and small enough that no sum of lengths overflows.
constexpr double largest_text_length = 1e6;

void require_text_size(float value, const char* what) {
    require_positive(value, what);
    require_within(value, 0, largest_text_length, what);
}

void check_label_style(const LabelStyle& style) {
    require_text_size(style.font_size, "Label: the font size");
    require_text_size(style.line_spacing, "Label: the line spacing");
    require_not_negative(style.wrap_width, "Label: the wrap width");
    require_not_negative(style.max_lines, "Label: the most lines");
    require_within(style.outline.width, 0, largest_text_length, "Label: the outline's width");
    require_finite(style.shadow.offset, "Label: the shadow's offset");
    require_finite(style.color, "Label: the colour");
    require_finite(style.outline.color, "Label: the outline's colour");
    require_finite(style.shadow.color, "Label: the shadow's colour");
}

void check_label_span(const TextSpan& span) {
    if (span.end < span.begin)
        fail("Label::set_spans: a span ends at {}, before it begins at {}", span.end, span.begin);
    if (span.font_size) require_text_size(*span.font_size, "Label::set_spans: a font size");
    if (span.color) require_finite(*span.color, "Label::set_spans: a colour");
    require_within(span.wave.value_or(0), 0, largest_text_length, "Label::set_spans: a wave");
    require_within(span.shake.value_or(0), 0, largest_text_length, "Label::set_spans: a shake");
}

/// The fields that move glyphs; the others only change how they are painted.
auto layout_fields(const LabelStyle& style) {
    return std::tie(style.font, style.font_size, style.align, style.vertical_align, style.wrap_width,
                    style.line_spacing, style.max_lines);
}

template <class Value>
LabelStyle with_field(LabelStyle style, Value LabelStyle::* field, const Value& value) {
    style.*field = value;
    return style;
}

}  // namespace

class detail::LabelPart final : public Part {
public:
    LabelPart(Stage& stage, Slot slot) : stage_{&stage}, slot_{slot} {}

    const std::string& text() const { return text_; }
    const LabelStyle& style() const { return style_; }
    const std::vector<TextSpan>& spans() const { return spans_; }
    const text::Layout& layout() const { return layout_; }

    /// If any of these throws, nothing has changed.
    void start(const Phrase& phrase, const LabelStyle& style) {
        rebuild(phrase, style, {});
        keep(phrase);
    }

    void set_phrase(const Phrase& phrase) {
        if (phrase == phrase_) return;
        if (rebuild(phrase, style_, spans_)) {
            visible_ = all_characters;
            ++typing_turn;
        }
        keep(phrase);
    }

    void set_spans(std::vector<TextSpan> spans) {
        if (spans != spans_) rebuild(phrase_, style_, std::move(spans));
    }

    void restyle(const LabelStyle& style) {
        if (style == style_) return;
        if (layout_fields(style) != layout_fields(style_)) rebuild(phrase_, style, spans_);
        stage_->nodes.redraw(slot_);
        style_ = style;
    }

    void follow_font_reloads() {
        if (layout_.is_outdated()) rebuild(phrase_, style_, spans_);
    }

    int visible() const { return std::min(visible_, layout_.character_count); }

    /// A text that shows whole goes on doing so in a language where it is longer.
    void set_visible(int count) {
        if (count < layout_.character_count && !std::exchange(is_typed_, true)) rebuild(phrase_, style_, spans_);
        const int limit = count < layout_.character_count ? count : all_characters;
        if (std::exchange(visible_, limit) != limit) stage_->nodes.redraw(slot_);
    }

    void step(Seconds dt) override {
        if (layout_.largest_motion == 0) return;
        time_ = std::fmod(time_ + dt.count(), motion_period);
        stage_->nodes.redraw(slot_);
    }

    void draw(Canvas& canvas) override {
        const text::TextPaint paint = paint_at(canvas.opacity);
        if (!canvas.sees(text::ink_bounds(layout_, paint))) return;
        text::draw_text(canvas.renderer, *stage_->services.glyphs, layout_, paint, canvas.transform);
    }

    Rect bounds() const override { return layout_.bounds; }
    std::optional<Rect> ink_bounds() const override { return text::ink_bounds(layout_, paint_at(1)); }

    // The layout stays out of the hash, because it depends on the fonts that a machine has.
    void hash(Hasher& hasher) const override {
        hasher.add(text_);
        if (visible_ != all_characters) hasher.add_word(static_cast<std::uint64_t>(visible_));
    }

    void describe(Inspection& show) const override {
        show("text", text_);
        if (visible_ != all_characters) show("visible_characters", visible_);
    }

    std::uint32_t typing_turn = 0;

private:
    static constexpr int all_characters = std::numeric_limits<int>::max();
    /// In seconds, and a whole number of waves.
    static constexpr double motion_period = 3600;

    /// Returns whether the text is now another, in which case it has dropped the spans.
    bool rebuild(const Phrase& phrase, const LabelStyle& style, std::vector<TextSpan> spans) {
        assets::Wording wording = assets::word(phrase, *stage_->services.languages, style.font);
        const bool is_new = wording.text != text_;
        if (is_new) spans.clear();
        wording.spans.insert(wording.spans.end(), spans.begin(), spans.end());
        layout_ = text::lay_out(wording.text, {.font = style.font,
                                               .font_size = style.font_size,
                                               .align = style.align,
                                               .vertical_align = style.vertical_align,
                                               .wrap_width = style.wrap_width,
                                               .line_spacing = style.line_spacing,
                                               .spans = wording.spans,
                                               .max_lines = style.max_lines,
                                               .is_typed = is_typed_});
        text_ = std::move(wording.text);
        style_ = style;
        spans_ = std::move(spans);
        if (layout_.largest_motion > 0 && !std::exchange(is_stepped_, true)) stage_->simulators.add(slot_, this);
        stage_->reshape(slot_);
        return is_new;
    }

    void keep(const Phrase& phrase) {
        phrase_ = phrase;
        follower_.follow(phrase_, *stage_->services.languages, [this] { rebuild(phrase_, style_, spans_); });
    }

    text::TextPaint paint_at(float opacity) const {
        return {style_.color, style_.outline, style_.shadow, opacity, style_.blend_mode, visible_, time_};
    }

    Stage* stage_;
    Slot slot_;
    Phrase phrase_;
    assets::LanguageFollower follower_;
    std::string text_;
    LabelStyle style_;
    std::vector<TextSpan> spans_;
    text::Layout layout_;
    int visible_ = all_characters;
    /// It has shown only a part of a text.
    bool is_typed_ = false;
    /// Of waves and shakes.
    double time_ = 0;
    bool is_stepped_ = false;
};

std::uint32_t& detail::typing_turn(const Label& label) {
    return stage_of(label).find_part<LabelPart>(slot_of(label))->typing_turn;
}

void detail::follow_font_reloads(const Label& label) {
    stage_of(label).find_part<LabelPart>(slot_of(label))->follow_font_reloads();
}

Label::Label(const Phrase& text, const LabelStyle& style) {
    check_label_style(style);
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    part_ = &stage.attach<detail::LabelPart>(slot, stage, slot);
    stage.set_painter(slot, *part_);
    part_->start(text, style);
}

std::string Label::text() const {
    return part_->text();
}

void Label::set_text(const Phrase& text) {
    part_->set_phrase(text);
}

LabelStyle Label::style() const {
    return part_->style();
}

void Label::set_style(const LabelStyle& style) {
    check_label_style(style);
    part_->restyle(style);
}

Font Label::font() const {
    return part_->style().font;
}

void Label::set_font(const Font& font) {
    set_style(with_field(style(), &LabelStyle::font, font));
}

void Label::set_font(std::string_view name) {
    set_font(assets().font(name));
}

float Label::font_size() const {
    return part_->style().font_size;
}

void Label::set_font_size(float size) {
    set_style(with_field(style(), &LabelStyle::font_size, size));
}

Color Label::color() const {
    return part_->style().color;
}

void Label::set_color(Color color) {
    set_style(with_field(style(), &LabelStyle::color, color));
}

TextAlign Label::align() const {
    return part_->style().align;
}

void Label::set_align(TextAlign align) {
    set_style(with_field(style(), &LabelStyle::align, align));
}

VerticalAlign Label::vertical_align() const {
    return part_->style().vertical_align;
}

void Label::set_vertical_align(VerticalAlign align) {
    set_style(with_field(style(), &LabelStyle::vertical_align, align));
}

float Label::wrap_width() const {
    return part_->style().wrap_width;
}

void Label::set_wrap_width(float width) {
    set_style(with_field(style(), &LabelStyle::wrap_width, width));
}

float Label::line_spacing() const {
    return part_->style().line_spacing;
}

void Label::set_line_spacing(float factor) {
    set_style(with_field(style(), &LabelStyle::line_spacing, factor));
}

TextOutline Label::outline() const {
    return part_->style().outline;
}

void Label::set_outline(TextOutline outline) {
    set_style(with_field(style(), &LabelStyle::outline, outline));
}

TextShadow Label::shadow() const {
    return part_->style().shadow;
}

void Label::set_shadow(TextShadow shadow) {
    set_style(with_field(style(), &LabelStyle::shadow, shadow));
}

BlendMode Label::blend_mode() const {
    return part_->style().blend_mode;
}

void Label::set_blend_mode(BlendMode mode) {
    set_style(with_field(style(), &LabelStyle::blend_mode, mode));
}

int Label::max_lines() const {
    return part_->style().max_lines;
}

void Label::set_max_lines(int count) {
    set_style(with_field(style(), &LabelStyle::max_lines, count));
}

std::vector<TextSpan> Label::spans() const {
    return part_->spans();
}

void Label::set_spans(std::vector<TextSpan> spans) {
    for (const TextSpan& span : spans) {
        check_label_span(span);
    }
    part_->set_spans(std::move(spans));
}

Vec2 Label::size() const {
    return part_->bounds().size();
}

int Label::line_count() const {
    return static_cast<int>(part_->layout().lines.size());
}

bool Label::is_truncated() const {
    return part_->layout().is_truncated;
}

std::vector<TextCharacter> Label::characters() const {
    std::vector<TextCharacter> found;
    int number = 0;
    for (const text::Line& line : part_->layout().lines) {
        for (const text::Cell& cell : line.cells) {
            found.push_back(
                {cell.begin, cell.end, number, {{cell.left, line.box.min.y}, {cell.right, line.box.max.y}}});
        }
        ++number;
    }
    return found;
}

int Label::character_count() const {
    return part_->layout().character_count;
}

void Label::set_visible_characters(int count) {
    require_not_negative(count, "Label::set_visible_characters: the count");
    part_->set_visible(count);
}

int Label::visible_characters() const {
    return part_->visible();
}

}  // namespace puck
