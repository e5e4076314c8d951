#pragma once

#include <puck/scene/transition.hpp>

namespace puck {

/// The way that a transition's moving parts travel.
enum class Orientation { horizontal, vertical };

/// Ways to change scene, for the Director's `..._with` calls. A `direction` is the way that things move.
namespace transition {

/// Fades the new scene in over the old one.
Transition cross_fade(Seconds duration);
/// Fades the old scene to a colour, and the new one up from it.
Transition fade(Seconds duration, Color through = colors::black);

/// Slides the old scene away, uncovering the new one.
Transition reveal(Direction direction, Seconds duration);
/// Slides the new scene in over the old one.
Transition move_in(Direction direction, Seconds duration);
/// The new scene pushes the old one out.
Transition push(Direction direction, Seconds duration);
/// An edge crosses the screen with the new scene behind it. Neither scene moves.
Transition wipe(Direction direction, Seconds duration);

/// Turns the screen over like a card, in perspective, with the new scene on its back.
Transition flip(Direction direction, Seconds duration);
/// The halves of the old scene slide apart.
Transition doors_open(Orientation orientation, Seconds duration);
/// The halves of the new scene slide together.
Transition doors_close(Orientation orientation, Seconds duration);
/// The halves of the old scene swing open, and the new scene comes forward through them.
Transition doorway(Seconds duration);

/// The old scene rushes towards the viewer and fades, as the new one grows behind it.
Transition zoom_in(Seconds duration);
/// The same backwards: the old scene recedes, and the new one settles over it.
Transition zoom_out(Seconds duration);

}  // namespace transition
}  // namespace puck
