#include "tree/screen.hpp"

#include "tree/stage.hpp"

#include <puck/input/input.hpp>

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

Vec2 fitted_scale(ScaleMode mode, Vec2 stretch) {
    float scale = std::min(stretch.x, stretch.y);
    switch (mode) {
    case ScaleMode::fill:
    case ScaleMode::resize:
        return stretch;
    case ScaleMode::aspect_fill:
        scale = std::max(stretch.x, stretch.y);
        break;
    case ScaleMode::pixel:
        if (scale > 1) scale = std::floor(scale);  // a window smaller than the scene still shows all of it
        break;
    case ScaleMode::aspect_fit:
        break;
    }
    return {scale, scale};
}

// A camera that was only asked for shows what none does, so the scene's own pose does not carry it along.
Transform placement_of(const NodeTable& nodes, const Node& camera, float blend) {
    const Slot slot = slot_of(camera);
    return stage_of(camera).is_unused(slot) ? nodes.local_transform(slot, blend) : nodes.tree_transform(slot, blend);
}

}  // namespace

PixelRect pixels_within(Rect rect, Vec2 output) {
    const auto nearest = [](float value) { return static_cast<int>(std::lround(value)); };
    return {nearest(rect.min.x), nearest(output.y) - nearest(rect.max.y), nearest(rect.max.x) - nearest(rect.min.x),
            nearest(rect.max.y) - nearest(rect.min.y)};
}

Screen::Screen(const Services& services, const NodeTable& nodes)
    : own_size{services.scene_size}, scale_mode{services.scale_mode}, services_{&services}, nodes_{&nodes} {}

Color Screen::background() const {
    return own_background.value_or(is_overlay ? colors::clear : Color{0.15, 0.15, 0.15});
}

Filter Screen::filter() const {
    return default_filter.value_or(scale_mode == ScaleMode::pixel ? Filter::nearest : Filter::linear);
}

Transform Screen::screen_to_output(Vec2 output) const {
    const Vec2 scale = fitted_scale(scale_mode, output / size());
    const Vec2 margin = (output - size() * scale) / 2;
    return {{scale.x, 0}, {0, scale.y}, {std::round(margin.x), std::round(margin.y)}};
}

Rect Screen::shown_part_of(Vec2 output) const {
    const Rect screen = screen_to_output(output).bounds_of({{}, size()});
    return {clamped(screen.min, {{}, output}), clamped(screen.max, {{}, output})};
}

Rect Screen::screen_rect() const {
    if (scale_mode != ScaleMode::aspect_fill) return {{}, size()};
    const Vec2 window = services_->window_size;
    return Rect::from_center(size() / 2, window / fitted_scale(scale_mode, window / size()));
}

Rect Screen::safe_rect() const {
    const Rect shown = screen_rect();
    if (services_->window.safe_insets == input::SafeInsets{}) return shown;
    const Rect safe = safe_window_rect();
    const Vec2 low = clamped(safe.min, shown);
    return {low, clamped(safe.max, {low, shown.max})};
}

Vec2 Screen::window_scale() const {
    const ScaleMode mode = scale_mode == ScaleMode::pixel ? ScaleMode::aspect_fit : scale_mode;
    return fitted_scale(mode, services_->window_size / size());
}

Rect Screen::safe_window_rect() const {
    const input::SafeInsets& insets = services_->window.safe_insets;
    const Vec2 window = services_->window_size;
    const auto on_screen = [&](Vec2 point) { return size() / 2 + (point - window / 2) / window_scale(); };
    return {on_screen(insets.left_and_bottom), on_screen(window - insets.right_and_top)};
}

bool Screen::hud_covers_bars() const {
    return hud_has_touch_anchor && services_->input->prefers_touch();
}

Transform Screen::world_to_screen(const Node* through, float blend) const {
    if (through != nullptr) {
        const std::optional<Transform> inverse = placement_of(*nodes_, *through, blend).inverse();
        if (inverse) return Transform{.origin = nominal_area_of(through).center()} * *inverse;
    }
    return {.origin = anchor * size()};
}

Vec2 Screen::focus(const Node* through, float blend) const {
    if (through != nullptr) {
        const Transform placement = placement_of(*nodes_, *through, blend);
        if (placement.inverse()) return placement.origin;
    }
    return size() / 2 - anchor * size();
}

Transform Screen::screen_to_world(const Node* through) const {
    if (through != nullptr) {
        const Transform placement = placement_of(*nodes_, *through, 1);
        if (placement.inverse()) return placement * Transform{.origin = -nominal_area_of(through).center()};
    }
    return {.origin = -anchor * size()};
}

const Port* Screen::port_of(const Node* through) const {
    for (const Port& port : ports) {
        if (through != nullptr && port.camera.get() == through) return &port;
    }
    return nullptr;
}

bool Screen::is_split() const {
    return std::ranges::any_of(ports, [](const Port& port) { return port.camera && port.viewport; });
}

// A camera that rides on a hero shows its view while the hero is hidden or faded.
bool Screen::is_shown(const Port& port) const {
    if (!port.viewport || !port.camera) return false;
    const NodeRecord& record = nodes_->record[port.slot];
    return port.camera == camera || (!record.hidden && !record.parked);
}

// If anything is left uncovered, then so is a corner that the screen's and the viewports' edges make.
bool Screen::has_whole_view() const {
    if (const Port* own = port_of(camera.get()); own != nullptr && own->viewport) return false;
    const auto is_bare = [this](Vec2 point) {
        return point.x < 1 && point.y < 1 &&
               std::ranges::none_of(
                   ports,
                   [&](const Port& port) {
                       const Rect part = port.viewport.value_or(Rect{});
                       return part.contains(point) && point.x < part.max.x && point.y < part.max.y && is_shown(port);
                   });
    };
    const auto corner = [this](std::size_t index) {
        return index < ports.size() ? ports[index].viewport.value_or(Rect{}).max : Vec2{};
    };
    for (std::size_t column = 0; column <= ports.size(); ++column) {
        for (std::size_t row = 0; row <= ports.size(); ++row) {
            if (is_bare({corner(column).x, corner(row).y})) return true;
        }
    }
    return false;
}

Rect Screen::area_of(const Node* through) const {
    const Rect whole = screen_rect();
    const Port* port = port_of(through);
    if (port == nullptr || !port->viewport) return whole;
    const auto place = [&](Vec2 share) {
        const Vec2 point = whole.min + whole.size() * share;
        return scale_mode == ScaleMode::pixel ? Vec2{std::round(point.x), std::round(point.y)} : point;
    };
    return {place(port->viewport->min), place(port->viewport->max)};
}

Rect Screen::nominal_area_of(const Node* through) const {
    const Port* port = port_of(through);
    return port != nullptr && port->viewport ? area_of(through) : Rect{{}, size()};
}

bool Screen::is_inset(const Node* through) const {
    const Rect own = area_of(through);
    bool is_reached = false;
    bool overlaps = false;
    for_each_view([&](const Node* below) {
        is_reached = is_reached || below == through;
        overlaps = overlaps || (!is_reached && area_of(below).contains(own.center()));
    });
    return overlaps;
}

std::optional<Ref<Node>> Screen::view_at(Vec2 point) const {
    std::optional<Ref<Node>> topmost;
    for_each_view([&](const Node* through) {
        const Port* port = port_of(through);
        if (area_of(through).contains(point)) topmost = port != nullptr ? port->camera : camera;
    });
    return topmost;
}

}  // namespace puck::detail
