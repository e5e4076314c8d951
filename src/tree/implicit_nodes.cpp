// The nodes that the engine adds when a game asks for a HUD or a camera.

#include "tree/stage.hpp"

#include <algorithm>

namespace puck::detail {

void Stage::make_implicit(Slot slot, Implicit kind, Slot owner) {
    constexpr std::uint64_t kinds = 4;
    // An earlier camera may still live, and no two nodes share an id.
    const std::uint64_t earlier = kind == Implicit::camera ? screen.implicit_cameras_added++ : 0;
    const std::uint64_t offset = implicit_offset * (static_cast<std::uint64_t>(kind) + kinds * earlier);
    const std::uint64_t owner_id = nodes.record[owner].id;
    --services.next_node_id;
    nodes.record[slot].id = owner_id + offset;
    // The HUDs of cameras come in the order of their cameras, the scene's own first.
    const std::uint64_t place = owner_id < implicit_offset ? implicit_offset + owner_id : owner_id / implicit_offset;
    nodes.keep_last(slot, owner == root_slot ? offset : offset + place);
}

bool Stage::is_unused(Slot slot) const {
    const NodeRecord& record = nodes.record[slot];
    if (record.id < implicit_offset || record.first_run != no_run) return false;
    for (Slot child = record.first_child; child != no_slot; child = nodes.record[child].next_sibling) {
        if (!is_unused(child)) return false;
    }
    if (nodes.velocity[slot] != Vec2{} || nodes.alpha[slot] != 1 || record.tag != 0 ||
        nodes.collider[slot] != collision::ColliderId::none) {
        return false;
    }
    const auto rests = [&](const Node* parent, Vec2 home) {
        return nodes.record[nodes.parent_of(slot)].node == parent && nodes.shown[slot] != 0 &&
               nodes.now.transform(slot) == Transform{.origin = home};
    };
    const Node* const root = nodes.record[root_slot].node;
    if (record.node == screen.hud.get()) return rests(root, {});
    if (!record.name().empty()) return false;
    if (record.node == screen.implicit_camera.get()) return rests(root, screen.camera_home);
    // A frame is placed and hidden by its view.
    return std::ranges::any_of(screen.ports, [&](const Port& port) {
        return record.node == port.frame.get() || (record.node == port.hud.get() && rests(port.frame.get(), {}));
    });
}

void Stage::refit_screen() {
    nodes.redraw(root_slot);
    if (!screen.implicit_camera || !is_unused(slot_of(*screen.implicit_camera))) return;
    screen.camera_home = screen.focus(nullptr, 1);
    screen.implicit_camera->teleport(screen.camera_home);
}

}  // namespace puck::detail
