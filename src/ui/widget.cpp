#include <puck/ui/widget.hpp>

#include "core/hash.hpp"
#include "core/require.hpp"
#include "director/input_router.hpp"
#include "drawing/parallax.hpp"
#include "ui/context.hpp"
#include "ui/theme.hpp"
#include "ui/widget_part.hpp"

#include <puck/input/input.hpp>
#include <puck/scene/inspection.hpp>

#include <algorithm>

namespace puck::ui {
namespace {

constexpr float hover_seconds = 0.1f;
constexpr float focus_ring_width = 2;
constexpr float panel_shadow_blur = 18;
/// No widget draws further outside its box.
constexpr float widget_overhang = 2 * panel_shadow_blur;

/// Axis by axis, `first` where it is not zero.
Vec2 size_or(Vec2 first, Vec2 second) {
    return {first.x > 0 ? first.x : second.x, first.y > 0 ? first.y : second.y};
}

}  // namespace

WidgetPart::WidgetPart(Widget& widget) : widget_{&widget}, context_{&Context::of(widget)} {}

WidgetPart* WidgetPart::holder() const {
    return part_at(stage(), stage().nodes.parent_of(slot()));
}

void WidgetPart::set_theme(const std::shared_ptr<const Theme>& theme) {
    if (theme == theme_) return;
    theme_ = theme;
    restyle();
    redraw();
}

void WidgetPart::set_own_size(Vec2 size) {
    if (std::exchange(own_size_, size) == size) return;
    restyle();
    redraw();
}

void WidgetPart::set_stretch(Vec2 size) {
    if (stretches() && std::exchange(stretch_, size) != size) redraw();
}

Transform WidgetPart::to_screen() const {
    const Node* camera = context_->camera_for(slot());
    Transform seen = stage().world_transform(slot());
    seen.origin += detail::parallax_shift(stage(), slot(), camera);
    return stage().screen.world_to_screen(camera, 1) * seen;
}

Vec2 WidgetPart::preferred_size() const {
    return own_size_.x > 0 ? Vec2{own_size_.x, height_at(own_size_.x)} : size_or(own_size_, natural_size());
}

Vec2 WidgetPart::size() const {
    const Vec2 given = size_or(own_size_, stretch_);
    if (given.x == 0) return size_or(given, natural_size());
    return {given.x, given.y > 0 ? given.y : natural_height_at(given.x)};
}

void WidgetPart::set_enabled(bool enabled) {
    if (std::exchange(is_enabled_, enabled) != enabled) redraw();
}

bool WidgetPart::is_enabled_in_tree() const {
    const WidgetPart* above = part_around<WidgetPart>(stage(), stage().nodes.parent_of(slot()));
    return is_enabled_ && (above == nullptr || above->is_enabled_in_tree());
}

Presence WidgetPart::presence(bool on_any_page) const {
    if (stage().is_halted(slot())) return Presence::none;
    const detail::NodeTable& nodes = stage().nodes;
    Presence least = Presence::full;
    for (detail::Slot each = slot(); each != detail::no_slot; each = nodes.parent_of(each)) {
        if (!nodes.record[each].takes_room()) {
            const WidgetPart* above = on_any_page ? part_at(stage(), nodes.parent_of(each)) : nullptr;
            if (above == nullptr || !above->holds_pages()) return Presence::none;
        }
        if (nodes.alpha[each] != 0) continue;
        least =
            std::min(least, nodes.record[each].first_run != detail::no_run ? Presence::fading : Presence::transparent);
    }
    return is_enabled_in_tree() ? least : Presence::none;
}

bool WidgetPart::has_focus() const {
    return context_->focus().focused() == this;
}

bool WidgetPart::shows_focus_ring() const {
    return has_focus() && context_->focus().shows_ring() && context_->is_on_top() && !widget_->input().prefers_touch();
}

bool WidgetPart::is_captor() const {
    return context_->captor() == this;
}

Look WidgetPart::resting_look() const {
    if (shows_focus_ring()) return Look::focused;
    return context_->hovered() == this && context_->is_on_top() ? Look::hover : Look::normal;
}

void WidgetPart::tick(float seconds) {
    if (is_held() && !may_go_on()) cancel_press();
    approach(hover_, context_->hovered() == this && is_usable() ? 1 : 0, seconds, hover_seconds);
    const float own_seconds = stage().is_halted(slot()) ? 0 : seconds;
    text_clock_.seconds += own_seconds;
    if (own_seconds > 0 && std::exchange(text_clock_.is_shown, false)) redraw();
    animate(own_seconds);
}

void WidgetPart::cancel_press() {
    if (std::exchange(held_by_, std::nullopt)) on_release(nullptr);
    redraw();
}

bool WidgetPart::on_pointer(input::PointerPhase phase, const Pointer& pointer) {
    using input::PointerPhase;
    const bool is_holder = held_by_ && held_by_->id == pointer.id;
    const bool is_left = pointer.button == MouseButton::left;
    if (phase == PointerPhase::cancel || !may_go_on()) {
        if (is_holder) cancel_press();
        return phase != PointerPhase::cancel;
    }

    // Not for a pointer that is still in the widget's world, or on the screen for the HUD: a slider that moves itself,
    // through the layout, would never come to rest.
    const Vec2 place = stage().is_in_hud(slot()) ? pointer.screen : pointer.position;
    const bool has_moved = std::exchange(pointer_place_, place) != place;
    if (phase == PointerPhase::down && is_left && !is_held()) {
        held_by_ = pointer;
        context_->focus().note_press(*this);
        on_press(pointer);
    } else if (phase == PointerPhase::move && is_holder && has_moved) {
        on_drag(pointer);
    } else if (phase == PointerPhase::up && is_left && is_holder) {
        held_by_.reset();
        on_release(&pointer);
    }
    redraw();
    return false;
}

void WidgetPart::resume_press(const Pointer& start) {
    held_by_ = start;
    on_press(start);
}

bool WidgetPart::is_under(const Pointer& pointer) const {
    return stage().system<detail::InputRouter>().hits(*widget_, pointer.screen);
}

void WidgetPart::approach(float& value, float target, float seconds, float duration) const {
    if (value == target || seconds == 0) return;
    value = std::clamp(target, value - seconds / duration, value + seconds / duration);
    redraw();
}

void WidgetPart::draw(detail::Canvas& canvas) {
    const Rect box = bounds();
    if (!canvas.to_pixels().inverse() || !canvas.sees(box.expanded(widget_overhang))) return;
    const Brush brush{canvas, *stage().services.glyphs, text_clock_, is_enabled_in_tree() ? look() : Look::disabled,
                      widget_->scene().default_filter()};
    paint(brush, canvas);
    if (shows_focus_ring() && !brush.skin(theme_->focus_skin, box.expanded(focus_ring_reach))) {
        const float radius = theme_->corner_radius > 0 ? theme_->corner_radius + focus_ring_reach : 0;
        brush.stroke(box.expanded(focus_ring_reach), radius, focus_ring_width, theme_->focus_ring);
    }
}

void WidgetPart::paint_panel(const Brush& brush) const {
    const Rect box = bounds();
    if (brush.skin(theme_->panel_skin, box)) return;
    const float radius = theme_->corner_radius * 1.6f;
    const Color panel = theme_->panel;
    brush.shadow(box.moved({0, -panel_shadow_blur / 3}), radius, panel_shadow_blur, {0, 0, 0, 0.35f * panel.a});
    brush.fill(box, radius, {lightened(panel, 0.03f), panel});
    brush.stroke(box, radius, 1, {theme_->border, lerp(theme_->border, panel, 0.6f)});
}

void WidgetPart::hash_drawing(float /*blend*/, Hasher& hasher) const {
    for (const bool state : {has_focus(), shows_focus_ring(), context_->is_on_top(), is_enabled_in_tree()}) {
        hasher.add_word(state ? 1 : 0);
    }
}

void WidgetPart::hash(Hasher& hasher) const {
    const Reading state = reading();
    hasher.add_word((is_enabled_ ? 1u : 0u) | (has_focus() ? 2u : 0u));
    hasher.add(state.text.value_or(""));
    hasher.add(state.value.value_or(0));
    hasher.add(state.vector.value_or(Vec2{}));
}

void WidgetPart::describe(Inspection& show) const {
    const Reading state = reading();
    show("size", size())("enabled", is_enabled_)("focused", has_focus());
    if (state.text) show("text", *state.text);
    if (state.value) show("value", *state.value);
    if (state.vector) show("value", *state.vector);
}

bool has_control_within(const detail::Stage& stage, detail::Slot top, const WidgetPart* except) {
    const Presence least = except != nullptr ? except->presence() : Presence::full;
    bool has_control = false;
    stage.nodes.for_subtree(top, [&](detail::Slot below) {
        const WidgetPart* part = has_control ? nullptr : part_at(stage, below);
        if (part != nullptr && part != except && part->takes_focus() && part->presence() >= least) has_control = true;
    });
    return has_control;
}

Widget::Widget(const detail::WidgetKind& kind) : part_{&kind.attach(*this)} {
    WidgetPart& part = part_of(*this);
    part.stage().set_painter(part.slot(), part, kind.grouping);
    part.context().add(part);
}

Vec2 Widget::size() const {
    return part_of(*this).size();
}

void Widget::set_size(Vec2 size) {
    require_not_negative(size, "Widget::set_size: the size");
    require_length(std::max(size.x, size.y), "Widget::set_size: the longer side");
    part_of(*this).set_own_size(size);
}

void Widget::set_enabled(bool enabled) {
    part_of(*this).set_enabled(enabled);
}

bool Widget::is_enabled() const {
    return part_of(*this).is_enabled();
}

bool Widget::focus() {
    return part_of(*this).context().focus().request(detail::slot_of(*this));
}

void Widget::release_focus() {
    part_of(*this).context().focus().release_within(*this);
}

bool Widget::has_focus() const {
    return part_of(*this).has_focus();
}

void Widget::on_hover(std::function<void(bool)> callback) {
    if (callback) set_interactive(true);
    part_of(*this).on_hover = std::move(callback);
}

void Widget::on_focus(std::function<void(bool)> callback) {
    part_of(*this).on_focus = std::move(callback);
}

Ref<Widget> focused_widget(const Node& node) {
    Context* context = attached_part<Context>(node.scene());
    const WidgetPart* part = context != nullptr ? context->focus().focused() : nullptr;
    return part != nullptr ? Ref<Widget>{part->widget()} : Ref<Widget>{};
}

}  // namespace puck::ui
