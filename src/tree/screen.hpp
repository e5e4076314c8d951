#pragma once

#include "tree/node_table.hpp"
#include "tree/services.hpp"

#include <puck/collision/category.hpp>
#include <puck/core/color.hpp>
#include <puck/formats/image.hpp>
#include <puck/gfx/blend.hpp>

#include <optional>
#include <vector>

namespace puck::detail {

/// The pixels whose centres lie in a rectangle of an output, whose y is up.
PixelRect pixels_within(Rect rect, Vec2 output);

inline constexpr Mask default_view_mask = Category{0};

/// What a camera has once it is given a viewport, a mask or a HUD.
struct Port {
    Ref<Node> camera{};
    Slot slot = no_slot;
    /// In fractions of Screen::screen_rect().
    std::optional<Rect> viewport{};
    Mask mask = default_view_mask;
    /// The node that lies on the view in the HUD, and its part, whose step() fits it to the view.
    Ref<Node> frame{};
    Part* frame_part = nullptr;
    /// What the game is given: a child of that, so that it may hide or move it as it likes.
    Ref<Node> hud{};
};

/// How a pointer finds the nodes under it, which the tree cannot tell by itself.
class Sighting {
public:
    virtual ~Sighting() = default;

    /// Whether the pointer's view shows what the node itself draws.
    virtual bool shows(Slot slot) const = 0;
    /// The node's local transform, moved as parallax and warps move it at the pointer. None if nothing below it can be
    /// seen there.
    virtual std::optional<Transform> placement(Slot slot) const = 0;
};

/// How a scene is shown. There are three spaces: the world, the screen (from zero to size(), in points) and the
/// output (a window or picture, in pixels, y up).
class Screen {
public:
    Screen(const Services& services, const NodeTable& nodes);

    Vec2 size() const { return scale_mode == ScaleMode::resize ? services_->window_size : own_size; }
    Color background() const;
    Filter filter() const;

    Transform screen_to_output(Vec2 output) const;
    /// The output without its black bars.
    Rect shown_part_of(Vec2 output) const;
    /// What a window of the game's last known size shows.
    Rect screen_rect() const;
    Rect safe_rect() const;
    /// That window's points to one of the screen. Under ScaleMode::pixel it is an upper bound: the true scale depends
    /// on the display's pixels, which a replay does not know.
    Vec2 window_scale() const;
    /// The window's safe area in screen space, black bars included. It errs on the inside, by window_scale().
    Rect safe_window_rect() const;
    bool hud_covers_bars() const;

    /// `blend` of the way from the last tick but one to the last. The camera's origin is the middle of its view.
    Transform world_to_screen(float blend = 1) const { return world_to_screen(camera.get(), blend); }
    /// Through another camera, or none.
    Transform world_to_screen(const Node* through, float blend) const;
    /// The point of the world in the middle of the view.
    Vec2 focus(const Node* through, float blend) const;
    Transform screen_to_world() const { return screen_to_world(camera.get()); }
    Transform screen_to_world(const Node* through) const;

    // Views. Each is known by its camera, which is null for that of a scene with none.

    /// Null for most cameras.
    const Port* port_of(const Node* through) const;
    /// Whether any camera has a viewport.
    bool is_split() const;
    /// Calls `visit(const Node* camera)` for each view that is shown, lowest first. There is at least one.
    template <class Visit>
    void for_each_view(const Visit& visit) const {
        if (has_whole_view()) visit(static_cast<const Node*>(camera.get()));
        for (const Port& port : ports) {
            if (is_shown(port)) visit(static_cast<const Node*>(port.camera.get()));
        }
    }
    /// The part of screen_rect() that a view fills.
    Rect area_of(const Node* through) const;
    /// The same whatever the window cuts off, unless the view has a viewport.
    Rect nominal_area_of(const Node* through) const;
    /// Whether a view lies over another, as a minimap does.
    bool is_inset(const Node* through) const;
    /// The topmost view at a point of the screen.
    std::optional<Ref<Node>> view_at(Vec2 point) const;
    /// The camera that picking looks through.
    const Node* viewer() const { return pointed_through ? pointed_through.get() : camera.get(); }

    Vec2 own_size;
    ScaleMode scale_mode;
    Vec2 anchor{};
    std::optional<Color> own_background;
    std::optional<Filter> default_filter;
    bool is_overlay = false;
    bool hides_cursor = false;
    MouseMode mouse_mode = MouseMode::free;
    SharedCallback<> on_window_change;

    /// The world is seen through the inverse of this node's transform.
    Ref<Node> camera;
    /// The one that Scene::camera() added, until it is told to follow or given bounds; and where it shows what none
    /// does.
    Ref<Node> implicit_camera;
    Vec2 camera_home;
    std::uint32_t implicit_cameras_added = 0;
    /// Larger viewports first.
    std::vector<Port> ports;
    /// While a pointer is being delivered: the camera of its view.
    Ref<Node> pointed_through;
    /// While a node is asked whether it accepts a pointer.
    const Sighting* sighting = nullptr;
    Ref<Node> hud;
    /// While a frame is drawn: how far the scene's own act::shake moves each view of the world, in screen space.
    Vec2 jolt;
    /// ui::anchor_for_touch has placed a node of the HUD.
    bool hud_has_touch_anchor = false;

private:
    bool is_shown(const Port& port) const;
    /// Whether the current camera has no viewport, and the other views leave some of the screen to it.
    bool has_whole_view() const;

    const Services* services_;
    const NodeTable* nodes_;
};

}  // namespace puck::detail
