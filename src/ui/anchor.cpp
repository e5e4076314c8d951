#include <puck/ui/layout.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "scene/late_priority.hpp"
#include "ui/box_part.hpp"

#include <utility>

namespace puck::ui {
namespace {

class AnchorPart final : public detail::Part {
public:
    explicit AnchorPart(Node& node) : node_{&node} {
        detail::stage_of(node).late_updaters.add(detail::slot_of(node), this, detail::late_priority::anchors);
    }

    void set(Anchor place, Vec2 margin) {
        const int index = static_cast<int>(place);
        const int column = index % 3;
        const int row = index / 3;
        side_ = Vec2{column - 1, 1 - row};
        margin_ = margin;
        place_.reset();
        step({});
    }

    void clear() { side_.reset(); }

    void step(Seconds) override {
        if (std::exchange(parent_, node_->parent()) != node_->parent()) place_.reset();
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
        const Ref<Node>& hud = detail::stage_of(*node_).view.hud;
        return hud && hud->contains(*node_);
    }

    /// `blend` of the way through the tick.
    std::optional<Vec2> wanted_place(float blend) const {
        if (!side_ || node_->is_removed()) return std::nullopt;
        const detail::Stage& stage = detail::stage_of(*node_);
        Transform to_screen = stage.nodes.tree_transform(stage.nodes.parent_of(detail::slot_of(*node_)), blend);
        if (!is_in_hud()) to_screen = stage.view.world_to_screen(blend) * to_screen;
        const std::optional<Transform> from_screen = to_screen.inverse();
        if (!from_screen) return std::nullopt;

        const Rect extent = Transform{to_screen.x_axis, to_screen.y_axis}.bounds_of(extent_of(*node_));
        const Rect screen = stage.view.screen_rect();
        const Vec2 middle = screen.center() + *side_ * ((screen.size() - extent.size()) / 2 - margin_);
        const Vec2 place = from_screen->apply(middle - extent.center());
        return is_finite(place) ? std::optional{place} : std::nullopt;
    }

    Node* node_;
    /// -1, 0 or 1 on each axis.
    std::optional<Vec2> side_;
    Vec2 margin_;
    /// In the space of `parent_`.
    std::optional<Vec2> place_;
    Ref<Node> parent_;
};

}  // namespace

void anchor(Node& node, Anchor place, Vec2 margin) {
    require_finite(margin, "ui::anchor: the margin");
    const detail::Slot slot = detail::slot_of(node);
    if (slot == detail::root_slot) fail("ui::anchor: a scene cannot be anchored");
    auto* part = attached_part<AnchorPart>(node);
    if (part == nullptr) part = &detail::stage_of(node).attach<AnchorPart>(slot, node);
    part->set(place, margin);
}

void remove_anchor(Node& node) {
    if (auto* part = attached_part<AnchorPart>(node)) part->clear();
}

}  // namespace puck::ui
