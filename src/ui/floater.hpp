#pragma once

#include "core/require.hpp"
#include "ui/context.hpp"

#include <cmath>

namespace puck::ui {

/// A widget of the engine's own that lies over all else in the HUD: a tooltip, or an item that is carried.
class Floater : public Widget {
public:
    explicit Floater(const detail::WidgetKind& kind) : Widget{kind} {}

    /// With the theme and the scale of the widget that it is for.
    template <class P>
    static P& add_for(const WidgetPart& subject) {
        const Ref<Floater> floater = subject.widget().scene().hud().add<Floater>(kind_of<P>());
        floater->set_z(1e9f);
        floater->set_ignores_pause(true);
        if (const float scale = length(subject.to_screen().y_axis); std::isfinite(scale)) floater->set_scale(scale);
        subject.context().set_theme(*floater, subject.theme());
        return part_of<P>(*floater);
    }
};

inline void place_on_screen(const WidgetPart& floater, Vec2 screen_point) {
    const detail::NodeTable& nodes = floater.stage().nodes;
    const std::optional<Transform> from_screen = nodes.tree_transform(nodes.parent_of(floater.slot())).inverse();
    if (!from_screen) return;
    const Vec2 place = from_screen->apply(screen_point);
    if (is_finite(place) && place != floater.widget().position()) floater.widget().teleport(place);
}

}  // namespace puck::ui
