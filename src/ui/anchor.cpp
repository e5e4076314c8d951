#include <puck/ui/layout.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "ui/box_part.hpp"
#include "ui/context.hpp"

#include <puck/input/input.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::ui {
namespace {

/// In the window's points; the least size of a target in the guidelines for phones.
constexpr float fingertip = 44;

class AnchorPart final : public detail::Part {
public:
    explicit AnchorPart(Node& node) : node_{&node} {
        detail::stage_of(node).late_updaters.add(detail::slot_of(node), this, detail::late_priority::anchors);
    }

    void set(Anchor place, Vec2 margin, bool is_for_touch) {
        const int index = static_cast<int>(place);
        const int column = index % 3;
        const int row = index / 3;
        side_ = Vec2{column - 1, 1 - row};
        margin_ = margin;
        is_for_touch_ = is_for_touch;
        place_.reset();
        if (const float growth = std::exchange(left_growth_, 1); growth != 1) {
            const Vec2 own = node_->scale() / growth;
            detail::stage_of(*node_).set_growth(detail::slot_of(*node_), growth);
            node_->set_scale(own);
            detail::stage_of(*node_).jump(detail::slot_of(*node_), detail::change::scale);
        }
        step({});
    }

    /// The node keeps its size, which is then all its own scale's doing.
    void clear() {
        side_.reset();
        detail::Stage& stage = detail::stage_of(*node_);
        const detail::Slot slot = detail::slot_of(*node_);
        if (stage.growth(slot) == 1) return;
        const Vec2 shown = stage.nodes.now.scale[slot];
        left_growth_ = stage.growth(slot);
        stage.set_growth(slot, 1);
        node_->set_scale(shown);
        stage.jump(slot, detail::change::scale);
    }

    void step(Seconds) override {
        if (std::exchange(parent_, node_->parent()) != node_->parent()) place_.reset();
        if (side_ && !node_->is_removed()) fit_to_fingers();
        const std::optional<Vec2> place = wanted_place(1);
        // Through a camera the place is rounded differently in each tick, which must not keep the node moving.
        constexpr float rounding = 0.001f;
        if (!place || (place_ && distance(*place, *place_) < rounding)) return;

        // It moves as the camera and its ancestors do, and jumps for their jumps and for a change of size.
        constexpr float least_jump = 0.01f;
        const Vec2 start = wanted_place(0).value_or(*place);
        const Vec2 added_by_actions = place_ ? node_->position() - *place_ : Vec2{};
        if (!place_ || distance(start, *place_) >= least_jump) node_->teleport(start + added_by_actions);
        node_->set_position(*place + added_by_actions);
        place_ = place;
    }

private:
    bool is_in_hud() const {
        const Ref<Node>& hud = detail::stage_of(*node_).screen.hud;
        return hud && hud->contains(*node_);
    }

    bool suits_touch() const { return is_for_touch_ && node_->input().prefers_touch(); }

    /// What it is anchored in, in screen space.
    Rect area() const {
        const detail::Screen& view = detail::stage_of(*node_).screen;
        for (const detail::Port& port : view.ports) {
            const bool rides = (port.frame && port.frame->contains(*node_)) || port.camera->contains(*node_);
            if (!rides) continue;
            const Rect part = view.area_of(port.camera.get());
            return {clamped(view.safe_rect().min, part), clamped(view.safe_rect().max, part)};
        }
        return suits_touch() && is_in_hud() ? view.safe_window_rect() : view.safe_rect();
    }

    Transform parent_to_screen(float blend) const {
        const detail::Stage& stage = detail::stage_of(*node_);
        const Transform in_tree = stage.nodes.tree_transform(stage.nodes.parent_of(detail::slot_of(*node_)), blend);
        if (is_in_hud()) return in_tree;
        for (const detail::Port& port : stage.screen.ports) {
            if (port.viewport && port.camera->contains(*node_))
                return stage.screen.world_to_screen(port.camera.get(), blend) * in_tree;
        }
        return stage.screen.world_to_screen(blend) * in_tree;
    }

    /// With which the node just fits at the scale `fitted`.
    float wanted_growth(Vec2 fitted) const {
        if (!suits_touch()) return 1;
        const detail::Stage& stage = detail::stage_of(*node_);
        const detail::Slot slot = detail::slot_of(*node_);
        const Transform to_screen = parent_to_screen(1);
        const float control = Context::of(*node_).theme_at(slot)->control_size.y;
        const float shown = control * length(to_screen.y_axis) * stage.screen.window_scale().y;
        const Vec2 ratio = fitted / stage.nodes.now.scale[slot];
        const Vec2 size = to_screen.bounds_of(extent_of(*node_)).size() * Vec2{std::abs(ratio.x), std::abs(ratio.y)};
        const Vec2 side = side_.value_or(Vec2{});
        const Vec2 room = area().size() - margin_ * Vec2{side.x == 0 ? 2 : 1, side.y == 0 ? 2 : 1};
        if (shown == 0 || !is_finite(size) || size.x == 0 || size.y == 0) return stage.growth(slot);
        return std::max(1.0f, std::min({fingertip / shown, room.x / size.x, room.y / size.y}));
    }

    void fit_to_fingers() {
        detail::Stage& stage = detail::stage_of(*node_);
        const detail::Slot slot = detail::slot_of(*node_);
        if (is_for_touch_ && is_in_hud()) stage.screen.hud_has_touch_anchor = true;
        // To fit each step of a pop or a pulse would undo it.
        const bool is_animated = stage.nodes.record[slot].first_run != detail::no_run;
        if (!is_animated && !stage.is_fresh(slot)) resting_scale_ = node_->scale();
        constexpr float rounding = 0.001f;
        const float growth = wanted_growth(is_animated ? resting_scale_ : node_->scale());
        if (std::abs(growth / stage.growth(slot) - 1) >= rounding) stage.set_growth(slot, growth);
    }

    /// `blend` of the way through the tick.
    std::optional<Vec2> wanted_place(float blend) const {
        if (!side_ || node_->is_removed()) return std::nullopt;
        const Transform to_screen = parent_to_screen(blend);
        const std::optional<Transform> from_screen = to_screen.inverse();
        if (!from_screen) return std::nullopt;

        const Rect extent = Transform{to_screen.x_axis, to_screen.y_axis}.bounds_of(extent_of(*node_));
        const Rect screen = area();
        const Vec2 middle = screen.center() + *side_ * ((screen.size() - extent.size()) / 2 - margin_);
        const Vec2 place = from_screen->apply(middle - extent.center());
        return is_finite(place) ? std::optional{place} : std::nullopt;
    }

    Node* node_;
    /// What clear() has left in the node's own scale, and a new anchor takes out again.
    float left_growth_ = 1;
    /// -1, 0 or 1 on each axis.
    std::optional<Vec2> side_;
    Vec2 margin_;
    bool is_for_touch_ = false;
    /// The node's, when it last ran no action.
    Vec2 resting_scale_{1, 1};
    /// In the space of `parent_`.
    std::optional<Vec2> place_;
    Ref<Node> parent_;
};

void set_anchor(Node& node, Anchor place, Vec2 margin, bool is_for_touch) {
    require_finite(margin, "ui::anchor: the margin");
    const detail::Slot slot = detail::slot_of(node);
    if (slot == detail::root_slot) fail("ui::anchor: a scene cannot be anchored");
    auto* part = attached_part<AnchorPart>(node);
    if (part == nullptr) part = &detail::stage_of(node).attach<AnchorPart>(slot, node);
    part->set(place, margin, is_for_touch);
}

}  // namespace

void anchor(Node& node, Anchor place, Vec2 margin) {
    set_anchor(node, place, margin, /*is_for_touch=*/false);
}

void anchor_for_touch(Node& node, Anchor place, Vec2 margin) {
    set_anchor(node, place, margin, /*is_for_touch=*/true);
}

void remove_anchor(Node& node) {
    if (auto* part = attached_part<AnchorPart>(node)) part->clear();
}

}  // namespace puck::ui
