#include <puck/ui/layout.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "director/input_router.hpp"
#include "ui/clip.hpp"
#include "ui/context.hpp"
#include "ui/scroll_part.hpp"

#include <puck/core/math.hpp>

#include <algorithm>

namespace puck::ui {
namespace {

// In points and seconds.
constexpr float bar_inset = 2;
constexpr float shortest_thumb = 20;
constexpr float edge_room = focus_ring_reach + 2;
constexpr float slowest_fling = 10;
constexpr float catchable_speed = 100;
/// The times in which a fling, a smooth scroll and the memory of a drag's speed fall to 1/e.
constexpr float fling_seconds = 0.35f;
constexpr float smoothing_seconds = 0.05f;
constexpr float speed_memory_seconds = 0.03f;

constexpr Vec2 downwards{1, -1};

/// The least move that takes the span from `low` to `high` over the wanted one, or over its start if it cannot fit.
float shift_to_cover(float low, float high, float wanted_low, float wanted_high) {
    return std::min(std::max(wanted_high - high, 0.0f), wanted_low - low);
}

}  // namespace

ScrollPart* ScrollPart::above(const WidgetPart& part) {
    return part_around<ScrollPart>(part.stage(), part.stage().nodes.parent_of(part.slot()));
}

float ScrollPart::bar_width() const {
    const Texture& picture = theme().scroll_thumb_skin.texture;
    return picture ? picture.size().x : 4;
}

float ScrollPart::bar_lane() const {
    return bar_width() + 5 * bar_inset;
}

Insets ScrollPart::default_padding() const {
    const float edge = options().framed ? theme().padding / 2 + edge_room : edge_room;
    const float lane = std::max(edge, bar_lane());
    return {
        .left = edge, .right = own_size().y > 0 ? lane : edge, .bottom = own_size().y > 0 ? edge : lane, .top = edge};
}

Vec2 ScrollPart::max_offset() const {
    constexpr float rounding = 0.01f;
    const Vec2 view = size();
    const float width = std::max(view.x, natural_least_width());
    const Vec2 excess = Vec2{width, content_height(width)} - view;
    return {excess.x > rounding ? excess.x : 0, excess.y > rounding ? excess.y : 0};
}

void ScrollPart::set_offset(Vec2 offset) {
    offset_ = within_range(offset);
    goal_.reset();
    velocity_ = {};
    has_jumped_ = true;
}

bool ScrollPart::scroll_by(Vec2 way) {
    const Vec2 from = within_range(goal_.value_or(offset_));
    goal_ = within_range(from + way);
    velocity_ = {};
    return *goal_ != from;
}

void ScrollPart::scroll_to(const Node& node) {
    const std::optional<Transform> from_world = widget().world_transform().inverse();
    if (!from_world || node.is_removed()) return;
    const Rect in_parent = extent_of(node).moved(node.position());
    const Rect local = (*from_world * node.parent()->world_transform()).bounds_of(in_parent);
    const Vec2 corner = Vec2{local.min.x, -local.max.y} + size() / 2 + arranged_offset_.value_or(offset_);
    scroll_to(Rect::from_corner(corner, local.size()));
}

void ScrollPart::scroll_to(Rect place) {
    const Rect wanted = place.expanded(theme().spacing + edge_room);  // to see what comes next
    const Rect shown = Rect::from_corner(goal_.value_or(offset_), size());
    scroll_by({shift_to_cover(shown.min.x, shown.max.x, wanted.min.x, wanted.max.x),
               shift_to_cover(shown.min.y, shown.max.y, wanted.min.y, wanted.max.y)});
    if (stage().is_fresh(slot())) set_offset(*goal_);
}

bool ScrollPart::is_flung() const {
    return !is_held() && length(velocity_) > catchable_speed;
}

void ScrollPart::grab(int pointer_id) {
    adopt_press(pointer_id);
    grip_ = Grip::content;
    goal_.reset();
    velocity_ = {};
    stage().system<detail::InputRouter>().transfer_press(pointer_id, widget());
}

void ScrollPart::arrange() {
    const Vec2 range = max_offset();
    offset_ = clamped(offset_, {{}, range});
    const bool has_scrolled = std::exchange(arranged_offset_, offset_) != offset_;
    place_content(range, std::exchange(has_jumped_, false) || !has_scrolled);
}

void ScrollPart::place_content(Vec2 range, bool jumps) {
    const Rect view = bounds();
    arrange_in(Rect{view.min - Vec2{0, range.y}, view.max + Vec2{range.x, 0}}.moved(-offset_ * downwards), jumps);
}

// Text that is too long to see must be within reach of a pad.
bool ScrollPart::takes_focus() const {
    return !has_control_within(stage(), slot(), this) && max_offset() != Vec2{};
}

bool ScrollPart::nudge(Direction direction) {
    return scroll_by(unit_vector(direction) * downwards * theme().control_size.y);
}

void ScrollPart::animate(float seconds) {
    if (seconds == 0) return;
    const auto kept_after = [seconds](float time_constant) { return math::exp(-seconds / time_constant); };
    if (grip_ == Grip::content || dragged_ != Vec2{}) {
        velocity_ = lerp(std::exchange(dragged_, {}) / seconds, velocity_, kept_after(speed_memory_seconds));
    } else if (goal_) {
        const Vec2 goal = within_range(*goal_);
        const Vec2 nearer = lerp(goal, offset_, kept_after(smoothing_seconds));
        // Far down a long list, a small step is lost to rounding.
        offset_ = distance(offset_, goal) < 0.5f || nearer == offset_ ? goal : nearer;
        if (offset_ == goal) goal_.reset();
    } else if (velocity_ != Vec2{}) {
        const Vec2 free = offset_ + velocity_ * seconds;
        offset_ = within_range(free);
        velocity_ =
            velocity_ * Vec2{offset_.x == free.x ? 1 : 0, offset_.y == free.y ? 1 : 0} * kept_after(fling_seconds);
        if (length(velocity_) < slowest_fling) velocity_ = {};
    }
}

std::optional<Rect> ScrollPart::thumb(Grip bar) const {
    const bool is_upright = bar == Grip::y_bar;
    const auto along = [is_upright](Vec2 vector) { return is_upright ? vector.y : vector.x; };
    const float range = along(max_offset());
    if (range == 0) return std::nullopt;

    const Rect view = bounds();
    const float track = std::max(along(view.size()) - 2 * edge_room, 0.0f);
    const float span =
        std::min(std::max(track * along(view.size()) / (along(view.size()) + range), shortest_thumb), track);
    const float middle = (track - span) * (along(offset_) / range - 0.5f);
    const float from_edge = (options().framed ? 3 : 1) * bar_inset + bar_width() / 2;
    if (is_upright) return Rect::from_center({view.max.x - from_edge, -middle}, {bar_width(), span});
    return Rect::from_center({middle, view.min.y + from_edge}, {span, bar_width()});
}

void ScrollPart::on_press(const Pointer& pointer) {
    goal_.reset();
    velocity_ = {};
    if (pointer.kind != PointerKind::mouse) return;
    const Rect view = bounds();
    const bool is_in_y_lane = pointer.local.x >= view.max.x - bar_lane();
    if (!is_in_y_lane && pointer.local.y > view.min.y + bar_lane()) return;
    const Grip bar = is_in_y_lane ? Grip::y_bar : Grip::x_bar;
    const std::optional<Rect> box = thumb(bar);
    if (!box) return;
    grip_ = bar;
    thumb_hold_ = box->expanded(bar_lane()).contains(pointer.local) ? pointer.local - box->center() : Vec2{};
    drag_bar(pointer.local);
}

void ScrollPart::drag_bar(Vec2 local) {
    const std::optional<Rect> box = thumb(grip_);
    if (!box) return;
    const Vec2 travel = size() - box->size() - Vec2{2, 2} * edge_room;
    const Vec2 moved = (local - thumb_hold_ - box->center()) * downwards;
    if (grip_ == Grip::x_bar && travel.x > 0) offset_.x += moved.x / travel.x * max_offset().x;
    if (grip_ == Grip::y_bar && travel.y > 0) offset_.y += moved.y / travel.y * max_offset().y;
    offset_ = within_range(offset_);
}

void ScrollPart::on_drag(const Pointer& pointer) {
    if (grip_ == Grip::x_bar || grip_ == Grip::y_bar) drag_bar(pointer.local);
    if (grip_ != Grip::content) return;
    const Transform from_world = widget().world_transform().inverse().value_or(Transform{});
    const Vec2 moved = within_range(offset_ - from_world.apply_to_vector(pointer.movement) * downwards);
    dragged_ += moved - std::exchange(offset_, moved);
}

void ScrollPart::on_release(const Pointer* pointer) {
    grip_ = Grip::none;
    if (pointer != nullptr) return;
    velocity_ = {};
    dragged_ = {};
}

void ScrollPart::paint(const Brush& brush, detail::Canvas& canvas) const {
    BoxPart::paint(brush, canvas);
    draw_clipped(canvas, bounds().expanded(options().framed ? -1 : 0), [&] { canvas.draw_children(); });
    for (const Grip bar : {Grip::x_bar, Grip::y_bar}) {
        const float strength = grip_ == bar ? 1 : 0.55f + 0.3f * hover();
        const std::optional<Rect> box = thumb(bar);
        if (!box) continue;
        const Rect room = bounds().expanded(-edge_room);
        const Rect track = bar == Grip::y_bar ? Rect{{box->min.x, room.min.y}, {box->max.x, room.max.y}}
                                              : Rect{{room.min.x, box->min.y}, {room.max.x, box->max.y}};
        const Brush bar_brush = brush.with(grip_ == bar ? Look::pressed : resting_look());
        bar_brush.skin(theme().scroll_track_skin, track);
        if (bar_brush.skin(theme().scroll_thumb_skin, *box)) continue;
        brush.fill(*box, bar_width(), theme().muted_text.with_alpha(strength));
    }
}

ScrollView::ScrollView(Vec2 size, const BoxOptions& options)
    : ScrollView{kind_of<ScrollPart>(detail::Grouping::clip), size, options} {}

ScrollView::ScrollView(const detail::WidgetKind& kind, Vec2 size, const BoxOptions& options) : Box{kind, options} {
    set_size(size);
    set_interactive(true);
}

Vec2 ScrollView::offset() const {
    return part_of<ScrollPart>(*this).offset();
}

void ScrollView::set_offset(Vec2 offset) {
    require_finite(offset, "ScrollView::set_offset: the offset");
    part_of<ScrollPart>(*this).set_offset(offset);
}

Vec2 ScrollView::max_offset() const {
    return part_of<ScrollPart>(*this).max_offset();
}

void ScrollView::scroll_to(const Node& node) {
    if (&node == this || !contains(node)) fail("ScrollView::scroll_to: the node is not in this view");
    auto& part = part_of<ScrollPart>(*this);
    part.context().lay_out();
    part.scroll_to(node);
}

}  // namespace puck::ui
