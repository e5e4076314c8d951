#include "ui/context.hpp"

#include <puck/input/input.hpp>
#include <puck/scene/director.hpp>

#include "director/input_router.hpp"
#include "director/stack_link.hpp"
#include "input/access.hpp"
#include "ui/box_part.hpp"
#include "ui/scroll_part.hpp"

namespace puck::ui {

Context::Context(detail::Stage& stage) : stage_{&stage}, focus_{stage}, navigator_{stage, focus_}, gestures_{stage} {
    stage.late_updaters.add(detail::root_slot, this, detail::late_priority::layout);
    stage.input_filters.add(detail::root_slot, this);
}

Context& Context::of(const Node& node) {
    if (Context* context = attached_part<Context>(node.scene())) return *context;
    detail::Stage& stage = detail::stage_of(node);
    return stage.attach<Context>(detail::root_slot, stage);
}

const Context* Context::below(const detail::Stage& stage) {
    const auto* link = stage.find_system<detail::StackLink>();
    if (link == nullptr || !link->below) return nullptr;
    const Context* context = attached_part<Context>(*link->below);
    return context != nullptr ? context : below(detail::stage_of(*link->below));
}

void Context::set_captor(const WidgetPart* part) {
    captor_ = part != nullptr ? Ref<Widget>{part->widget()} : Ref<Widget>{};
    stage_->nodes.redraw(detail::root_slot);
}

void Context::add(WidgetPart& part) {
    widgets_.emplace_back(part.widget());
    part.set_theme(theme_at(part.slot()));
}

bool Context::is_on_top() const {
    return stage_->services.director->scene().get() == &stage_->scene();
}

const Node* Context::camera_for(detail::Slot slot) const {
    const detail::Screen& screen = stage_->screen;
    const Node* current = screen.camera.get();
    if (!screen.is_split() || stage_->is_in_hud(slot)) return current;
    if (current != nullptr && stage_->nodes.is_within(slot, detail::slot_of(*current))) return current;
    for (const detail::Port& port : screen.ports) {
        if (port.viewport && stage_->nodes.is_within(slot, port.slot)) return port.camera.get();
    }
    const detail::Port* pointed = screen.port_of(pointed_view_.get());
    return pointed != nullptr && pointed->viewport ? pointed->camera.get() : current;
}

void Context::note_view(const WidgetPart& pointed_at, Vec2 screen_point) {
    if (!stage_->is_in_hud(pointed_at.slot()))
        pointed_view_ = stage_->screen.view_at(screen_point).value_or(Ref<Node>{});
}

void Context::set_theme(Node& node, const Theme& theme) {
    std::erase_if(themes_, [&](const Themed& themed) { return !themed.node || themed.node.get() == &node; });
    themes_.push_back({node, std::make_shared<const Theme>(theme)});
    stage_->system<detail::StackLink>().is_restyled = true;
    refresh_themes();
}

const std::shared_ptr<const Theme>& Context::theme_at(detail::Slot slot) const {
    for (; slot != detail::no_slot; slot = stage_->nodes.parent_of(slot)) {
        for (const Themed& themed : themes_) {
            if (themed.node && detail::slot_of(*themed.node) == slot) return themed.theme;
        }
    }
    const Context* lower = below(*stage_);
    return lower != nullptr ? lower->theme_at(detail::root_slot) : default_theme_;
}

void Context::refresh_themes() {
    for (const Ref<Widget>& widget : widgets_) {
        if (widget) part_of(*widget).set_theme(theme_at(detail::slot_of(*widget)));
    }
}

void Context::play(const Sound& sound) const {
    if (sound) stage_->scene().play_sound(sound, {.outlives_node = true, .ignores_pause = true, .ignores_speed = true});
}

void Context::arrange_from(WidgetPart& part) {
    part.arrange();
    const detail::Stage& stage = part.stage();
    stage.nodes.for_children(part.slot(), [&](detail::Slot child) {
        WidgetPart* below = part_at(stage, child);
        if (below == nullptr) return;
        if (!part.places_children()) below->set_stretch({});
        if (stage.nodes.record[child].takes_room()) arrange_from(*below);
    });
}

void Context::lay_out() {
    // Newest first, so that a plain group among a box's children is measured after the boxes in it are done.
    for (std::size_t count = widgets_.size(); count > 0; --count) {
        const Ref<Widget> widget = widgets_[count - 1];
        if (!widget || part_of(*widget).holder() != nullptr) continue;
        part_of(*widget).set_stretch({});
        arrange_from(part_of(*widget));
    }
}

void Context::step(Seconds) {
    // This is also called to settle a scene that stands still, and then no time passes.
    const std::int64_t now = stage_->services.ticks;
    const bool is_new_tick = is_on_top() && std::exchange(last_tick_, now) != now;
    const float seconds = seconds_ = is_new_tick ? static_cast<float>(stage_->services.tick_duration.count()) : 0;

    if (captor_ && !captor()->may_go_on()) set_captor(nullptr);
    if (is_new_tick) navigator_.tick(seconds);
    refresh_hover();
    std::erase_if(widgets_, [](const Ref<Widget>& widget) { return !widget; });
    refresh_themes();  // a widget may have a new parent
    // By index, as a widget's callback may add others.
    const std::size_t count = widgets_.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (const Ref<Widget> widget = widgets_[index]) part_of(*widget).tick(seconds);
    }
    lay_out();
    focus_.refresh();
    const bool has_told_of_hover = tell(told_of_hover_, hovered(), &WidgetPart::on_hover);
    if (tell(told_of_focus_, focus_.focused(), &WidgetPart::on_focus) || has_told_of_hover) lay_out();
    if (focus_.reveal()) lay_out();
    refresh_text_input();
}

bool Context::tell(Ref<Widget>& told, const WidgetPart* now, detail::SharedCallback<bool> WidgetPart::* callback) {
    const Ref<Widget> gainer = now != nullptr ? Ref<Widget>{now->widget()} : Ref<Widget>{};
    const Ref<Widget> loser = std::exchange(told, gainer);
    if (loser.get() == gainer.get()) return false;
    const auto call = [callback](const Ref<Widget>& widget, bool has_it) {
        if (!widget || !(part_of(*widget).*callback)) return false;
        (part_of(*widget).*callback)(has_it);
        return true;
    };
    const bool has_called = call(loser, false);
    return call(gainer, true) || has_called;
}

bool Context::filter(const input::Event& event) {
    if (captor_ && captor()->may_go_on() && captor()->intercept(event)) {
        navigator_.let_go();
        return true;
    }
    if (const auto* change = std::get_if<input::PointerChange>(&event)) {
        note_pointer(*change);
        if (change->pointer.button == MouseButton::left) return false;
    }
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) return gestures_.take_wheel(*wheel);
    return navigator_.take(event);
}

void Context::note_pointer(const input::PointerChange& change) {
    const Pointer& pointer = change.pointer;
    const bool is_mouse = pointer.kind == PointerKind::mouse && change.phase != input::PointerPhase::cancel;
    mouse_ = is_mouse ? std::optional{pointer.position} : std::nullopt;
    known_mouse_ = stage_->services.input->mouse_position();
    if (change.phase == input::PointerPhase::down && pointer.button == MouseButton::left) {
        const detail::Slot target = stage_->system<detail::InputRouter>().target_at(pointer.position);
        const WidgetPart* pressed = part_at(*stage_, target);
        if (pressed != nullptr) note_view(*pressed, pointer.position);
        if (pressed != nullptr || part_around<MenuPart>(*stage_, target) != nullptr ||
            part_around<ScrollPart>(*stage_, target) != nullptr)
            detail::InputAccess::consume(*stage_->services.input, change);
        focus_.note_pointer_down(target);
    }
    gestures_.note_pointer(change);
}

void Context::refresh_hover() {
    // It may have moved while the scene got no events.
    const Vec2 now = stage_->services.input->mouse_position();
    if (std::exchange(known_mouse_, now) != now) mouse_ = now;
    const WidgetPart* part =
        mouse_ && is_on_top() ? part_at(*stage_, stage_->system<detail::InputRouter>().target_at(*mouse_)) : nullptr;
    const Ref<Node> dragged = stage_->system<detail::InputRouter>().holder(mouse_pointer);
    const bool hovers = part != nullptr && (!dragged || dragged.get() == &part->widget());
    if (hovers && !dragged) note_view(*part, *mouse_);
    hovered_ = hovers ? Ref<Widget>{part->widget()} : Ref<Widget>{};
}

void Context::refresh_text_input() {
    const WidgetPart* part = focus_.focused();
    const std::optional<Rect> area =
        part != nullptr && is_on_top() && !focus_.is_waiting() ? part->text_area() : std::nullopt;
    if (!area) {
        stop_text_input();
        return;
    }
    stage_->services.input->start_text_input(part->to_screen().bounds_of(*area));
    has_text_input_ = true;
}

void Context::stop_text_input() {
    if (std::exchange(has_text_input_, false)) stage_->services.input->stop_text_input();
}

void Context::on_input_ended() {
    stop_text_input();
    navigator_.let_go();
    set_captor(nullptr);
    if (WidgetPart* part = focus_.focused()) {
        part->on_focus_lost();
        part->tick(0);
    }
}

}  // namespace puck::ui
