#pragma once

#include "drawing/canvas.hpp"

#include <functional>

namespace puck::ui {

/// Calls `draw`, and keeps of what it draws only what lies in a box of the canvas's node. An upright box is a scissor,
/// and a turned one costs three passes.
void draw_clipped(detail::Canvas& canvas, Rect box, const std::function<void()>& draw);

}  // namespace puck::ui
