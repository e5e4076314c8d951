#include <puck/ui/rebinding.hpp>

#include "core/format.hpp"
#include "input/access.hpp"
#include "input/controls.hpp"
#include "ui/clickable_part.hpp"
#include "ui/control_looks.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

/// A pad has no button to spare for cancelling.
constexpr float rebind_wait_seconds = 5;
/// How far an axis goes to be the answer.
constexpr float rebind_push = 0.6f;

/// While it waits for the new key, it is the context's captor.
class RebindPart final : public ClickablePart {
public:
    using ClickablePart::ClickablePart;

    Caption prompt;
    detail::SharedCallback<> on_change;

    void connect(std::string_view control, const RebindOptions& options) {
        if (options.device == InputDevice::touch) fail("ui::RebindButton: the device must be the keyboard or a pad");
        control_ = control;
        options_ = options;
        const auto has = [&](InputDevice device, bool has_ways) {
            return bound().find_binding(device, has_ways).has_value();
        };
        const auto has_any = [&](bool has_ways) {
            return has(InputDevice::keyboard, has_ways) || has(InputDevice::pad, has_ways);
        };
        if (options.way && !has(options.device, true)) {
            fail("ui::RebindButton: \"{}\" has no stick or axis on that device", control);
        }
        if (!options.way && has_any(true) && !has_any(false)) {
            fail("ui::RebindButton: \"{}\" is a stick or an axis, so say which way", control);
        }
        refresh_name();
    }

    bool intercept(const input::Event& event) override {
        if (const auto* key = std::get_if<input::KeyChange>(&event); key != nullptr && key->down) {
            const Key pressed = key->event.key;
            if (key->event.repeat || pressed == Key::unknown) return true;
            const bool cancels = pressed == Key::escape && !options_.takes_escape && control_ != "ui_back";
            answer(cancels ? std::nullopt : std::optional<InputSource>{pressed});
        } else if (const auto* pad = std::get_if<input::PadButtonChange>(&event); pad != nullptr && pad->down) {
            answer(pad->button);
        } else if (const auto* axis = std::get_if<input::PadAxisChange>(&event)) {
            const bool is_pushed = std::abs(axis->value) >= rebind_push;
            const bool was_pushed = std::exchange(pushed_[axis->pad][static_cast<std::size_t>(axis->axis)], is_pushed);
            if (is_pushed && !was_pushed) answer(HalfAxis{axis->axis, axis->value < 0});
        } else if (const auto* press = std::get_if<input::PointerChange>(&event)) {
            if (press->phase != input::PointerPhase::down) return false;
            const Pointer& pointer = press->pointer;
            answer(pointer.kind == PointerKind::touch ? std::nullopt : std::optional<InputSource>{pointer.button});
        } else {
            return false;
        }
        return true;
    }

private:
    const input::Control& bound() const {
        return detail::InputAccess::controls(widget().input()).get(control_, options_.player, "ui::RebindButton");
    }

    std::optional<InputSource> source() const {
        const std::optional<std::size_t> index = bound().find_binding(options_.device, options_.way.has_value());
        if (!index) return std::nullopt;
        const std::span<const InputSource> sources = detail::BindingAccess::sources(bound().bindings[*index]);
        return sources[options_.way ? input::index_of_way(*options_.way, sources.size()) : 0];
    }

    void assign(const InputSource& chosen) const {
        if (options_.way) return widget().input().rebind(control_, *options_.way, chosen, options_.player);
        widget().input().rebind(control_, chosen, options_.player);
    }

    /// Takes a source out of all of the control's bindings, also those that are not shown. `spare` takes its place in
    /// the one that is, and in a stick. False if that leaves a stick without one of its ways.
    bool give_up(const InputSource& wanted, const std::optional<InputSource>& spare) const {
        const std::optional<std::size_t> first_button = bound().find_binding(options_.device, false);
        std::vector<Binding> left;
        for (std::size_t index = 0; index < bound().bindings.size(); ++index) {
            Binding binding = bound().bindings[index];
            const std::span<InputSource> sources = detail::BindingAccess::sources(binding);
            for (InputSource& each : sources) {
                if (each == wanted && spare && (sources.size() > 1 || index == first_button)) each = *spare;
            }
            if (std::ranges::find(sources, wanted) == sources.end()) {
                left.push_back(std::move(binding));
            } else if (sources.size() > 1) {
                return false;
            }
        }
        widget().input().bind(control_, std::move(left), options_.player);
        return true;
    }

    /// Players share the keyboard, but each has a pad.
    bool competes_with(const RebindPart& other) const {
        return &other != this && other.control_.starts_with("ui_") == control_.starts_with("ui_") &&
               other.options_.device == options_.device &&
               (options_.device == InputDevice::keyboard || other.options_.player == options_.player);
    }

    void answer(const std::optional<InputSource>& chosen) {
        context().set_captor(nullptr);
        const std::optional<InputSource> old = source();
        if (!chosen || input::device_of(*chosen) != options_.device || chosen == old) return;
        for (const Ref<Widget>& other : context().widgets()) {
            const auto* rival = other ? dynamic_cast<const RebindPart*>(&part_of(*other)) : nullptr;
            if (rival != nullptr && competes_with(*rival) && !rival->give_up(*chosen, old)) return;
        }
        assign(*chosen);
        context().play(theme().click_sound);
        on_change();
    }

    void click() override {
        context().set_captor(this);
        waited_seconds_ = 0;
        const input::Devices& devices = detail::InputAccess::devices(widget().input());
        for (std::size_t pad = 0; pad < pushed_.size(); ++pad) {
            std::ranges::transform(devices.pads[pad].axes, pushed_[pad].begin(),
                                   [](float value) { return std::abs(value) >= rebind_push; });
        }
    }

    void refresh_name() {
        const Input& input = widget().input();
        const std::optional<InputSource> now = source();
        const std::optional<int> pad = input.player_pad(options_.player);
        const std::string name =
            now ? input.display_name(*now, pad ? input.pad_family(*pad) : PadFamily::generic) : "-";
        name_.set_text(tr_in("key", name), *this);
    }

    void animate(float seconds) override {
        ClickablePart::animate(seconds);
        refresh_name();
        waited_seconds_ += seconds;
        if (is_captor() && waited_seconds_ >= rebind_wait_seconds) context().set_captor(nullptr);
    }

    void restyle() override {
        caption.set_style(theme().font, theme().font_size, TextAlign::left);
        name_.set_style(theme().font, theme().font_size, TextAlign::center);
        prompt.set_style(theme().font, theme().font_size, TextAlign::center);
    }

    Reading reading() const override { return {.text = name_.text(), .value = is_captor() ? 1 : 0}; }
    Look look() const override { return is_captor() ? Look::pressed : ClickablePart::look(); }

    /// Whatever the name, so that nothing moves as it changes.
    float usual_name_width() const { return std::round(theme().font_size * 6.5f); }

    Vec2 natural_size() const override {
        const float words =
            caption.text().empty() ? 0 : caption.size().x + theme().font_size + 2 * control_inset(theme());
        return {std::ceil(words + usual_name_width()), theme().control_size.y};
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        Rect box = bounds();
        if (!caption.text().empty()) {
            const float half = size().x / 2 - control_inset(style);
            const float height = size().y - 2 * std::round(size().y / 9);
            box = {{half - std::min(usual_name_width(), half * 1.2f), -height / 2}, {half, height / 2}};
            paint_highlight(brush, style, bounds(), std::max(hover(), press()));
            brush.write(caption.fitted({box.min.x + half, size().y}), {-half, 0}, style.text);
        }
        if (!brush.skin(style.field_skin, box)) {
            brush.fill(box, style.corner_radius * 0.6f, style.well);
            brush.stroke(box, style.corner_radius * 0.6f, is_captor() ? 2 : 1,
                         is_captor() ? style.accent : style.border);
        }
        const Vec2 room{box.width() - control_inset(style), size().y};
        brush.write((is_captor() ? prompt : name_).fitted(room), box.center(), style.text);
    }

    std::string control_;
    RebindOptions options_;
    Caption name_;
    float waited_seconds_ = 0;
    /// By pad and axis. One that was already pushed is no answer.
    std::array<std::array<bool, input::pad_axis_count>, pad_slots> pushed_{};
};

}  // namespace

RebindButton::RebindButton(const Phrase& text, std::string_view control, const RebindOptions& options)
    : Widget{kind_of<RebindPart>()} {
    part_of<RebindPart>(*this).connect(control, options);
    set_interactive(true);
    set_text(text);
    set_prompt("...");
}

void RebindButton::on_change(std::function<void()> callback) {
    part_of<RebindPart>(*this).on_change = std::move(callback);
}

std::string RebindButton::text() const {
    return part_of<RebindPart>(*this).caption.text();
}

void RebindButton::set_text(const Phrase& text) {
    part_of<RebindPart>(*this).set_text(text);
}

void RebindButton::set_prompt(const Phrase& text) {
    auto& part = part_of<RebindPart>(*this);
    part.prompt.set_text(text, part);
}

bool RebindButton::is_waiting() const {
    return part_of(*this).is_captor();
}

}  // namespace puck::ui
