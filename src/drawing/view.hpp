#pragma once

#include "drawing/snapping.hpp"
#include "drawing/view_masks.hpp"

#include <puck/core/rect.hpp>

#include <optional>

namespace puck::detail {

/// One way to look at a stage at one moment: all that drawing needs besides the nodes. A frame may draw several.
struct View {
    /// The pixels of the output that it fills, with y up.
    Rect area{};
    Transform screen_to_pixels{};
    Transform world_to_pixels{};
    Transform screen_to_world{};
    /// The box around what it shows of the world. None if it squashes the world flat.
    std::optional<Rect> seen{};
    /// The point of the world in its middle. None turns parallax off.
    std::optional<Vec2> focus{};
    Snapping snapping{};
    ViewFilter filter{};
    /// It lies over another view of the frame.
    bool is_inset = false;
    /// The moment: 0 at the last tick but one, and 1 at the last.
    float blend = 1;
};

/// What a camera adds to its node's transform when it is drawn through. A game sees none of it.
struct Lens {
    /// In screen space.
    Transform shake{};
    bool snaps_to_pixels = false;
    /// What the camera follows, which snapping keeps steady.
    Ref<Node> followed{};
    ViewSnapper snapper{};
};

/// The view through a camera, or through none, with the screen fitted to a rectangle of the output.
View view_through(const Stage& stage, const Node* camera, Lens& lens, Rect output, float blend);

}  // namespace puck::detail
