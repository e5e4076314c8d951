#pragma once

#include <puck/scene/axes.hpp>
#include <puck/scene/node.hpp>

#include <optional>

namespace puck {

namespace detail {
class CameraPart;
}

struct FollowOptions {
    /// From the target to the point that the camera centres on, in the world.
    Vec2 offset{};
    /// The size, on the screen, of a box in the middle within which the target moves without moving the camera.
    Vec2 dead_zone{};
    /// How far the camera lags: in this time it covers 63% of the way. Zero holds the target still.
    Seconds smoothing{};
    /// The world's axes along which it follows.
    Axes axes = Axes::both;
    /// Whether the camera jumps when the target does. Otherwise smoothing carries it over.
    bool cuts_on_teleport = true;
};

/// The node that a scene is seen from. Its position is the middle of its view, its rotation turns the view and its
/// scale is the inverse of the zoom, so actions work on it as on any node. Its children stay still on the screen.
///
/// Following and bounds apply at the end of each tick, after constraints and before on_tick_done.
class Camera : public Node {
public:
    /// It becomes current if the scene has no camera. As a child of the scene it starts in the middle of the view.
    Camera();
    /// A further view, with set_viewport(). It does not become current.
    explicit Camera(Rect viewport);

    /// Cuts to this camera. When the current one is removed, the scene is seen as if it had none.
    void make_current();
    bool is_current() const;

    /// The part of the screen that it fills, in fractions from (0, 0) at the bottom left to (1, 1). A camera that has
    /// one is shown beside the current camera, unless it is hidden; the current one fills the screen without.
    /// Smaller views lie over larger ones, and the HUD over all. A camera's children show only in its own view.
    void set_viewport(std::optional<Rect> viewport);
    std::optional<Rect> viewport() const;
    /// That part, in screen space.
    Rect screen_rect() const;
    /// The box around the part of the world that it shows.
    Rect visible_rect() const;
    Vec2 to_screen(Vec2 world_point) const;
    Vec2 from_screen(Vec2 screen_point) const;
    /// It shows the nodes whose view mask has one of these categories. It starts as Category{0}, as they do.
    void set_mask(Mask mask);
    Mask mask() const;
    /// A part of Scene::hud() that has its origin at this view's bottom left and is cut off at its edges. It is hidden
    /// while the view is not shown, and removed with the camera. ui::anchor places its nodes within the view. It lies
    /// at a z of -1 there.
    Node& hud();

    /// Above zero; 2 shows things twice as large.
    float zoom() const;
    void set_zoom(float zoom);

    /// Follows a node of the same scene, in place of any before, until that is removed. A new camera starts on its
    /// target, whatever the smoothing.
    void follow(Node& target, const FollowOptions& options = {});
    void stop_following();
    Ref<Node> target() const;
    /// Skips what is left of the smoothing, at the end of this tick.
    void cut_to_target();

    /// A part of the world that the view stays inside, at any zoom and rotation. On an axis where the view is the
    /// larger, it is centred. A camera that follows with smoothing glides into new bounds.
    void set_view_bounds(std::optional<Rect> bounds);
    std::optional<Rect> view_bounds() const;

    /// Shakes the picture of the world by up to `strength` points of the screen and `tilt` either way, dying away
    /// over `duration`. Of several at once, the strongest at each moment counts. No position or query changes.
    void shake(float strength, Seconds duration, Angle tilt = {});
    void stop_shaking();
    bool is_shaking() const;

    /// Draws the world on whole pixels, so that nothing shimmers or wobbles against its parent, its still neighbours
    /// or, if it is followed, the screen. No position changes. It starts on under ScaleMode::pixel.
    void set_snaps_to_pixels(bool snapping);
    bool snaps_to_pixels() const;

    /// Whether any of a node's world_bounds() lies in this camera's view, and the masks let it show there.
    bool sees(const Node& node) const;

private:
    explicit Camera(std::nullopt_t);

    detail::CameraPart* part_;
};

}  // namespace puck
