#include "drawing/view.hpp"

#include "tree/stage.hpp"

namespace puck::detail {

View view_through(const Stage& stage, const Node* camera, Lens& lens, Rect output, float blend) {
    const Screen& screen = stage.screen;
    View view{.area = screen.shown_part_of(output.size()).moved(output.min),
              .screen_to_pixels = Transform{.origin = output.min} * screen.screen_to_output(output.size()),
              .focus = screen.focus(camera, blend),
              .filter = ViewFilter{stage, camera},
              .is_inset = screen.is_inset(camera),
              .blend = blend};
    if (const Port* port = screen.port_of(camera); port != nullptr && port->viewport) {
        // On whole pixels, so that neighbours share an edge.
        const Rect part = view.screen_to_pixels.bounds_of(screen.area_of(camera));
        const auto place = [&](Vec2 corner) {
            const Vec2 inside = clamped(corner, view.area);
            return Vec2{std::round(inside.x), std::round(inside.y)};
        };
        view.area = {place(part.min), place(part.max)};
    }
    const Transform shake = Transform{.origin = screen.jolt} * lens.shake;
    view.world_to_pixels =
        view.screen_to_pixels * stage.services.spectator->look * shake * screen.world_to_screen(camera, blend);
    if (lens.snaps_to_pixels) {
        view.snapping = lens.snapper.snap(stage.nodes, lens.followed.get(), blend, view.world_to_pixels);
        if (screen.hud) view.snapping.hud = slot_of(*screen.hud);
        if (camera != nullptr) view.snapping.camera = slot_of(*camera);
    } else {
        lens.snapper = {};
    }
    const std::optional<Transform> from_pixels = view.world_to_pixels.inverse();
    view.screen_to_world = from_pixels.value_or(Transform{}) * view.screen_to_pixels;
    if (from_pixels) view.seen = from_pixels->bounds_of(view.area);
    return view;
}

}  // namespace puck::detail
