#pragma once

// Actions that move a node other than in a straight line. As in motion.hpp, the "by" forms add up and can be reversed.

#include <puck/geometry/path.hpp>
#include <puck/scene/action.hpp>

#include <vector>

namespace puck {

struct FollowPathOptions {
    /// Moves the path so that it starts where the node is, and adds up as a "by" action does. Otherwise the path is
    /// in the parent's space, and the node jumps to its start.
    bool as_offset = false;
    /// Turns the node to the direction of travel.
    bool turns = false;
    /// The way that the node's picture points when it is not rotated: 90 degrees for art that faces up.
    Angle facing{};
};

namespace act {

/// At once, with nothing drawn or hit on the way.
Action teleport_to(Vec2 position);
Action teleport_by(Vec2 offset);

/// Travels in a straight line, plus `jumps` parabolas of that height.
Action jump_by(Vec2 offset, float height, int jumps, Seconds duration);
Action jump_to(Vec2 position, float height, int jumps, Seconds duration);

/// A cubic Bézier curve from where the node is. It hurries where the control points are far apart.
Action bezier_by(Vec2 first_control, Vec2 second_control, Vec2 offset, Seconds duration);
Action bezier_to(Vec2 first_control, Vec2 second_control, Vec2 position, Seconds duration);

/// A smooth curve from where the node is through each point, with equal time between them. The offsets all count from
/// the start. The tension is as in Path::spline.
Action spline_by(std::vector<Vec2> offsets, Seconds duration, float tension = 0);
Action spline_to(std::vector<Vec2> positions, Seconds duration, float tension = 0);

/// At an even speed, jumping the gaps between sub-paths. Its reverse goes along the path backwards.
Action follow_path(Path path, Seconds duration, const FollowPathOptions& options = {});
/// The same, at a speed in points a second.
Action follow_path_at(Path path, float speed, const FollowPathOptions& options = {});

/// Jolts the picture of the node and its descendants about by up to `strength` points, dying away. Its position, its
/// collider and rng() are untouched, so a game plays the same without it.
Action shake(float strength, Seconds duration);

}  // namespace act
}  // namespace puck
