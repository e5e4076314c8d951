#pragma once

#include "drawing/view.hpp"

namespace puck::detail {

/// The view through a Camera node of the stage, with its shake and snapping; or, for null, through none.
View camera_view(const Stage& stage, const Node* camera, Rect output, float blend);

/// Brings a Camera node back inside its view's bounds, unless it is gliding into them.
void confine_camera(Node& camera);

/// Those through which a stage was last drawn.
struct DrawnViews {
    explicit DrawnViews(Stage& /*stage*/) {}

    std::vector<View> views;
};

/// The camera's own, which is made if need be. It lasts until the next camera gets one, or a viewport.
Port& port_for(Node& camera);

}  // namespace puck::detail
