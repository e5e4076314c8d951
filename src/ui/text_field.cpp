#include <puck/ui/text_field.hpp>

#include <puck/input/input.hpp>

#include "core/require.hpp"
#include "text/caret.hpp"
#include "ui/caption.hpp"
#include "ui/clip.hpp"
#include "ui/context.hpp"
#include "ui/control_looks.hpp"
#include "ui/line_editor.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

constexpr float caret_blink_seconds = 0.5f;
constexpr float double_click_seconds = 0.4f;
constexpr float caret_width = 1.5f;
constexpr int longest_field = 100'000;

/// Whether a key is left for moving the focus, "back" and a game's own shortcuts.
bool passes_text_field(Key key) {
    const bool is_function_key = key >= Key::f1 && key <= Key::pause;
    return is_function_key || key == Key::up || key == Key::down || key == Key::tab || key == Key::escape ||
           key == Key::enter || key == Key::keypad_enter;
}

class FieldPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    LineEditor editor;
    Caption placeholder;
    input::CompositionEvent composition;
    detail::SharedCallback<std::string> on_change;
    detail::SharedCallback<std::string> on_submit;

    /// After any change of the text, the selection or the composition.
    void refresh() {
        std::string shown = editor.text();
        marked_ = {editor.selection_begin(), editor.selection_end()};
        caret_ = editor.selection().caret;
        if (!composition.text.empty()) {
            shown.replace(marked_.anchor, marked_.caret - marked_.anchor, composition.text);
            marked_.caret = marked_.anchor + composition.text.size();
            caret_ = std::min(marked_.anchor + static_cast<std::size_t>(composition.cursor), marked_.caret);
        }
        shown_.set_text(shown);
        marked_boxes_ = text::selection_boxes(shown_.layout(), marked_.anchor, marked_.caret);
        blink_time_ = 0;
        keep_caret_in_view();
        redraw();
    }

    bool takes_focus() const override { return true; }
    bool keeps_drag() const override { return is_selecting_; }
    void activate() override { on_submit(editor.text()); }
    std::optional<Rect> text_area() const override { return Rect{{caret_box().min.x, bounds().min.y}, bounds().max}; }

    // What the player has seen in the field stays there. No game code may run now, so animate() reports it.
    void on_focus_lost() override {
        if (!composition.text.empty()) {
            const std::string before = editor.text();
            editor.insert(std::exchange(composition, {}).text);
            has_unreported_change_ = editor.text() != before;
            stage().services.input->stop_text_input();  // so that the input method forgets it
        }
        refresh();
    }

    bool take_event(const input::Event& event) override {
        const std::string before = editor.text();
        if (const auto* typed = std::get_if<TextEvent>(&event)) {
            composition = {};
            if (!typed->text.empty()) editor.insert(typed->text);
        } else if (const auto* composed = std::get_if<input::CompositionEvent>(&event)) {
            composition = {.text = single_line(composed->text), .cursor = composed->cursor};
        } else if (const auto* key = std::get_if<input::KeyChange>(&event); key != nullptr && key->down) {
            // While it composes, every key is the input method's.
            if (!composition.text.empty()) return true;
            if (passes_text_field(key->event.key)) return false;
            take_key(key->event);
        } else {
            return false;
        }
        refresh();
        if (editor.text() != before) on_change(editor.text());
        return true;
    }

private:
    using Stride = LineEditor::Stride;

    void take_key(const KeyEvent& key) {
        const Modifiers held = key.modifiers;
        const Stride stride = held.ctrl || held.alt ? Stride::word : Stride::grapheme;
        if (key.key == Key::left || key.key == Key::right) {
            editor.move((key.key == Key::right) != is_right_to_left(), stride, held.shift);
        } else if (key.key == Key::home || key.key == Key::end) {
            editor.move(key.key == Key::end, Stride::line, held.shift);
        } else if (key.key == Key::backspace || key.key == Key::del) {
            editor.erase(key.key == Key::del, stride);
        } else if ((held.ctrl || held.super) && !held.alt) {  // AltGr is Ctrl and Alt, and types
            take_shortcut(key.symbol);
        }
    }

    // Ctrl+V arrives as typed text.
    void take_shortcut(char32_t symbol) {
        if (symbol == U'a') editor.select({0, editor.text().size()});
        const std::string selected = editor.selected_text();
        if (selected.empty() || (symbol != U'c' && symbol != U'x')) return;
        stage().services.copied_text = selected;
        if (symbol == U'x') editor.insert({});
    }

    bool is_right_to_left() const {
        const std::vector<text::Cell>& cells = shown_.layout().lines.front().cells;
        return !cells.empty() && cells.front().right_to_left;
    }

    Rect text_box() const {
        const Vec2 inset{std::min(control_inset(theme()) + 2, size().x / 2), 0};
        return {bounds().min + inset, bounds().max - inset};
    }
    Vec2 text_origin() const { return {text_box().min.x - scroll_, 0}; }
    Rect caret_box() const { return text::caret_box(shown_.layout(), caret_).moved(text_origin()); }
    std::size_t caret_at(Vec2 local) const { return text::caret_at(shown_.layout(), local - text_origin()); }

    void keep_caret_in_view() {
        const float room = text_box().width();
        const float caret = has_focus() ? text::caret_box(shown_.layout(), caret_).min.x : 0;
        const float furthest = std::max(shown_.size().x - room, 0.0f);
        const float scroll = std::clamp(std::clamp(scroll_, caret - room, caret), 0.0f, furthest);
        if (std::exchange(scroll_, scroll) != scroll) redraw();
    }

    Vec2 natural_size() const override { return theme().control_size; }
    Reading reading() const override { return {.text = editor.text()}; }
    Look look() const override { return has_focus() ? Look::focused : resting_look(); }

    void restyle() override {
        shown_.set_style(theme().font, theme().font_size, TextAlign::left);
        placeholder.set_style(theme().font, theme().font_size, TextAlign::left);
        refresh();
    }

    bool shows_caret() const { return blink_time_ < caret_blink_seconds; }

    void animate(float seconds) override {
        since_press_ = std::min(since_press_ + seconds, double_click_seconds);
        keep_caret_in_view();
        const bool showed_caret = shows_caret();
        blink_time_ = has_focus() ? std::fmod(blink_time_ + seconds, 2 * caret_blink_seconds) : 0;
        if (shows_caret() != showed_caret) redraw();
        if (std::exchange(has_unreported_change_, false)) on_change(editor.text());
    }

    void on_press(const Pointer& pointer) override {
        if (!composition.text.empty()) return;
        const std::size_t caret = caret_at(pointer.local);
        const TextSelection before = editor.selection();
        is_double_click_ = std::exchange(since_press_, 0.0f) < double_click_seconds && before.caret == caret;
        if (is_double_click_) {
            editor.select_word_at(caret);
        } else {
            editor.select({stage().services.input->modifiers().shift ? before.anchor : caret, caret});
        }
        refresh();
    }

    void on_drag(const Pointer& pointer) override {
        if (!composition.text.empty() || is_double_click_) return;
        editor.select({editor.selection().anchor, caret_at(pointer.local)});
        is_selecting_ = editor.selection_begin() != editor.selection_end();
        refresh();
    }

    void on_release(const Pointer*) override { is_selecting_ = false; }

    void paint(const Brush& brush, detail::Canvas& canvas) const override {
        const Theme& style = theme();
        if (!brush.skin(style.field_skin, bounds())) {
            brush.fill(bounds(), style.corner_radius, style.well);
            const Color edge = has_focus() ? style.accent : lerp(style.border, style.muted_text, 0.5f * hover());
            brush.stroke(bounds(), style.corner_radius, 1, edge);
        }

        // A scissor ends a batch, so there is one only when the text does not fit.
        if (shown_words().size().x <= text_box().width() && shown_words().size().y <= size().y)
            return paint_text(brush);
        draw_clipped(canvas, text_box().expanded(caret_width), [&] { paint_text(brush); });
    }

    const Caption& shown_words() const { return shown_.text().empty() ? placeholder : shown_; }

    void paint_text(const Brush& brush) const {
        const Theme& style = theme();
        const Caption& words = shown_words();
        if (has_focus()) paint_marks(brush);
        brush.write(words.layout(), text_origin(), &words == &placeholder ? style.muted_text : style.text);
        if (!has_focus() || !shows_caret()) return;
        const Rect caret =
            Rect::from_center(caret_box().center(), {style.caret_skin.texture.size().x, caret_box().height()});
        if (!brush.skin(style.caret_skin, caret)) brush.fill(caret_box().expanded(caret_width / 2), 0, style.text);
    }

    void paint_marks(const Brush& brush) const {
        for (const Rect marked : marked_boxes_) {
            const Rect box = marked.moved(text_origin());
            if (composition.text.empty()) {
                if (!brush.skin(theme().selection_skin, box)) brush.fill(box, 0, theme().accent.with_alpha(0.6f));
            } else {
                brush.fill(Rect::from_corner(box.min, {box.width(), caret_width}), 0, theme().text);
            }
        }
    }

    /// The text with the composition in place. The caret and the marked run count its bytes.
    Caption shown_;
    std::size_t caret_ = 0;
    TextSelection marked_;
    std::vector<Rect> marked_boxes_;
    /// How much of the text lies left of the field, in points.
    float scroll_ = 0;
    float blink_time_ = 0;
    float since_press_ = double_click_seconds;
    bool is_double_click_ = false;
    bool is_selecting_ = false;
    bool has_unreported_change_ = false;
};

}  // namespace

TextField::TextField(const Phrase& placeholder) : Widget{kind_of<FieldPart>()} {
    set_interactive(true);
    set_placeholder(placeholder);
}

void TextField::on_change(std::function<void(const std::string&)> callback) {
    part_of<FieldPart>(*this).on_change = std::move(callback);
}

void TextField::on_submit(std::function<void(const std::string&)> callback) {
    part_of<FieldPart>(*this).on_submit = std::move(callback);
}

std::string TextField::text() const {
    return part_of<FieldPart>(*this).editor.text();
}

void TextField::set_text(std::string_view text) {
    auto& part = part_of<FieldPart>(*this);
    part.editor.set_text(text);
    part.composition = {};
    part.refresh();
}

std::string TextField::composition() const {
    return part_of<FieldPart>(*this).composition.text;
}

std::string TextField::placeholder() const {
    return part_of<FieldPart>(*this).placeholder.text();
}

void TextField::set_placeholder(const Phrase& text) {
    auto& part = part_of<FieldPart>(*this);
    part.placeholder.set_text(text, part);
}

int TextField::max_length() const {
    return part_of<FieldPart>(*this).editor.max_length();
}

void TextField::set_max_length(int length) {
    require_within(length, 1, longest_field, "TextField::set_max_length: the length");
    auto& part = part_of<FieldPart>(*this);
    part.editor.set_max_length(length);
    part.refresh();
}

TextSelection TextField::selection() const {
    return part_of<FieldPart>(*this).editor.selection();
}

void TextField::set_selection(TextSelection selection) {
    auto& part = part_of<FieldPart>(*this);
    part.editor.select(selection);
    part.refresh();
}

}  // namespace puck::ui
