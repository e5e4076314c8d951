// Tells the terrains where bodies may meet them, and gets bodies out of their tiles.

#include "bodies/bodies.hpp"
#include "contacts/digging.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <limits>

namespace puck::detail {
namespace {

constexpr float probes_per_cell = 4;

bool is_inside(const Shape& shape, const Transform& transform, Vec2 point) {
    const std::optional<Transform> inverse = transform.inverse();
    return inverse && shape.contains(inverse->apply(point));
}

float radius_of(const physics::Body& body) {
    const Rect box = body.stretch.bounds_of(body.options.shape.bounds()).moved(-body.center_offset);
    return length(box.center()) + length(box.size()) / 2;
}

collision::Filter filter_for(const physics::Body& body, Mask mask) {
    return {mask, {}, body.is_in_hud ? collision::Space::hud : collision::Space::world};
}

}  // namespace

void Bodies::prepare_terrains(float seconds) {
    Terrains& terrains = contacts_->terrains();
    if (terrains.empty()) return;
    terrains.place_all();
    world_.ids().for_each([&](physics::BodyId id) {
        if (!world_[id].active || world_[id].collider == collision::ColliderId::none) return;
        const std::optional<float> grain = announce_mover(id, seconds);
        if (grain && push_out_of_terrain(id, *grain)) announce_mover(id, seconds);
        announce_obstacle(id, seconds);
    });
    terrains.for_each(Mask::all(), [this](const PlacedTerrain& placed) { placed.terrain->prepare_for(*this); });
}

std::optional<float> Bodies::announce_mover(physics::BodyId id, float seconds) {
    const physics::Body& body = world_[id];
    const Mask mask = body.deflecting_categories();
    if (mask.empty()) return std::nullopt;
    // However it turns and bounces, and with room for what it knocks away.
    const float time = seconds * std::min(body.rate, 100.0f);
    const float speed_at_most = length(body.velocity) + length(body.acceleration + world_.gravity()) * time;
    const Rect center{body.center, body.center};
    const Rect area = center.expanded(radius_of(body) + 2 * speed_at_most * time);
    const bool is_free = body.solid && !body.options.pinned && body.rate != 0;

    std::optional<float> grain;
    contacts_->terrains().for_each_near(area, filter_for(body, mask), [&](const PlacedTerrain& placed) {
        Terrain& terrain = *placed.terrain;
        terrain.expect_body(placed.from_world.bounds_of(area), mask & terrain.categories());
        if (grain || !is_free || (body.resting && !terrain.was_edited())) return;
        placed.near(center, mask, tiles_);
        if (!tiles_.empty()) grain = terrain.grain() / length(placed.from_world.x_axis);
    });
    return grain;
}

// What a bat hits leaves at up to twice its speed.
void Bodies::announce_obstacle(physics::BodyId id, float seconds) {
    constexpr float slowest_shove = 4;
    constexpr float largest_bat = 1000;
    const physics::Body& body = world_[id];
    if (body.deflecting_categories() == Mask::all()) return;
    if (!body.placed && body.velocity == Vec2{} && body.spin == 0) return;
    const float radius = radius_of(body);
    const float shove = world_.shove_of(id, radius, seconds);
    if (!(shove >= slowest_shove && radius <= largest_bat && length(body.center) <= physics::max_reach)) return;
    const Rect area = Rect{body.center, body.center}.expanded(radius + 3 * std::min(shove, largest_bat));
    contacts_->terrains().for_each_near(area, filter_for(body, Mask::all()), [&](const PlacedTerrain& placed) {
        if (placed.terrain->categories().has(body.deflecting_categories())) return;
        placed.terrain->expect_body(placed.from_world.bounds_of(area), {});
    });
}

std::vector<physics::BodyId> Bodies::loose_linkage_of(physics::BodyId id) const {
    std::vector<physics::BodyId> members{id};
    for (std::size_t next = 0; next < members.size(); ++next) {
        const physics::Body& body = world_[members[next]];
        if (!body.is_dynamic() || body.is_nailed() || body.rate == 0) return {};
        for (const physics::JointId joint_id : body.joints) {
            const physics::Joint& joint = world_.joints()[joint_id];
            if (joint.kind == physics::JointKind::drag) return {};
            const physics::BodyId other = joint.a == members[next] ? joint.b : joint.a;
            if (std::ranges::find(members, other) == members.end()) members.push_back(other);
        }
    }
    return members;
}

// The outlines of tiles are hollow, so the solver would leave a body inside them.
bool Bodies::push_out_of_terrain(physics::BodyId id, float grain) {
    const physics::Body& body = world_[id];
    if (!is_inside(body.options.shape, body.stretch, body.center_offset)) return false;  // a hoop may lie round a post

    const collision::Filter filter = filter_for(body, body.options.collides_with);
    const auto is_solid = [&](Vec2 point) {
        bool found = false;
        contacts_->terrains().for_each_near({point, point}, filter, [&](const PlacedTerrain& placed) {
            placed.touching({Shape::circle(0.01f, point), {}}, body.options.collides_with, tiles_);
            found |= std::ranges::any_of(tiles_, [](const TerrainTile& tile) { return !tile.one_way; });
        });
        return found;
    };
    if (!is_solid(body.center)) return false;
    const std::vector<physics::BodyId> linkage = loose_linkage_of(id);
    if (linkage.empty()) return false;

    const Vec2 up = world_.gravity() == Vec2{} ? Vec2{0, 1} : -normalized(world_.gravity());
    const Dig dig{.start = body.center, .up = up, .filter = filter};
    const std::optional<Vec2> free = dig.free_place(contacts_->terrains(), [&](Vec2 place, Vec2 /*direction*/) {
        if (!(length(place) <= physics::max_reach)) return std::numeric_limits<float>::infinity();
        return is_solid(place) ? std::max(grain / probes_per_cell, 0.01f) : 0;
    });
    if (!free) return false;
    const Vec2 way_out = *free - body.center;
    // With its centre outside, the solver does the rest.
    for (const physics::BodyId member : linkage) {
        world_.move(member, world_[member].origin() + way_out);
        write_pose(member, frames_[nodes_->branch[links_[member].slot]]);
    }
    return true;
}

}  // namespace puck::detail
