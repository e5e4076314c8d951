// Tells the terrains where bodies may meet them, and gets bodies out of their tiles.

#include "bodies/bodies.hpp"
#include "contacts/digging.hpp"
#include "core/require.hpp"
#include "core/trig.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace puck::detail {
namespace {

// In points. The solver gets a body out of a tile that it is no deeper in.
constexpr float fitting_depth = 1;
// In points. Pulls are rounded down to the first, which the outlines have to spare. The second bounds their cost.
constexpr float pull_step = 4;
constexpr float farthest_pull = 1024;

bool is_inside(const Shape& shape, const Transform& transform, Vec2 point) {
    const std::optional<Transform> inverse = transform.inverse();
    return inverse && shape.contains(inverse->apply(point));
}

float radius_of(const physics::Body& body) {
    const Rect box = body.stretch.bounds_of(body.options.shape.bounds()).moved(-body.center_offset);
    return length(box.center()) + length(box.size()) / 2;
}

Transform placement_of(const physics::Body& body) {
    return Transform::from(body.origin(), Angle::from_radians(body.angle)) * body.stretch;
}

/// It leaves its two bodies free to move apart, up to a point.
bool is_tether(const physics::Joint& joint) {
    return joint.kind == physics::JointKind::rope ||
           (joint.kind == physics::JointKind::spring && joint.settings.frequency > 0);
}

/// From the anchor on `a`, or a drag's target, to that on `b`.
Vec2 span_of(const physics::World& world, const physics::Joint& joint) {
    const physics::Body& a = world[joint.a];
    const physics::Body& b = world[joint.b];
    const bool drags = joint.kind == physics::JointKind::drag;
    return b.point_at(b.arm_to(joint.anchor_b)) -
           (drags ? joint.settings.target : a.point_at(a.arm_to(joint.anchor_a)));
}

/// About how far a joint may move one of its bodies in a step, other than by that body's own speed.
float pull_of(const physics::World& world, const physics::Joint& joint, float seconds) {
    using physics::JointKind;
    const physics::Body& a = world[joint.a];
    const physics::Body& b = world[joint.b];
    const physics::JointSettings& settings = joint.settings;
    const float time = seconds * std::min(std::max(a.rate, b.rate), 100.0f);
    const Vec2 span = span_of(world, joint);
    float error = length(span);
    if (joint.kind == JointKind::rope) {
        error = std::max(error - settings.length, 0.0f);
    } else if (joint.kind == JointKind::spring) {
        error = std::abs(error - settings.length);
    } else if (joint.kind == JointKind::sliding || joint.kind == JointKind::wheel) {
        const Vec2 axis = rotated(joint.axis * a.facing, Angle::from_radians(a.angle));
        const float along = dot(span, axis);
        error = distance(span, axis * (settings.limited ? std::clamp(along, settings.lower, settings.upper) : along));
        if (joint.kind == JointKind::sliding && settings.motor_strength > 0)
            error += std::abs(settings.motor_speed) * time;
    }
    if (settings.frequency > 0 && (joint.kind == JointKind::spring || joint.kind == JointKind::drag)) {
        const float phase = 2 * pi * settings.frequency * time;
        error *= std::min(phase * phase, 2.0f);
    }
    return error + distance(a.velocity, b.velocity) * time;
}

collision::Filter filter_for(const physics::Body& body, Mask mask) {
    return {mask, {}, body.is_in_hud ? collision::Space::hud : collision::Space::world};
}

}  // namespace

void Bodies::prepare_terrains(float seconds) {
    Terrains& terrains = contacts_->terrains();
    if (terrains.empty()) return;
    terrains.place_all();
    find_pulls(seconds);
    world_.ids().for_each([&](physics::BodyId id) {
        if (!world_[id].active || world_[id].collider == collision::ColliderId::none) return;
        if (announce_mover(id, seconds) && push_out_of_terrain(id)) announce_mover(id, seconds);
        announce_obstacle(id, seconds);
    });
    terrains.for_each(Mask::all(), [this](const PlacedTerrain& placed) { placed.terrain->prepare_for(*this); });
}

void Bodies::find_pulls(float seconds) {
    if (world_.joints().empty()) return;
    pulls_.assign(world_.bodies().size(), 0);
    bool has_grown = false;
    const auto share = [&](const physics::Joint& joint, float pull) {
        for (const physics::BodyId id : {joint.a, joint.b}) {
            if (!(pull > pulls_[id]) || !world_[id].is_dynamic()) continue;
            pulls_[id] = pull;
            has_grown = true;
        }
    };
    for (const physics::Joint& joint : world_.joints()) {
        if (joint.serial == 0) continue;
        share(joint, std::floor(std::min(pull_of(world_, joint, seconds), farthest_pull) / pull_step) * pull_step);
    }
    // What pulls one link pulls the whole chain.
    while (std::exchange(has_grown, false)) {
        const auto spread = [&](const physics::Joint& joint) {
            if (joint.serial != 0) share(joint, std::max(pulls_[joint.a], pulls_[joint.b]));
        };
        std::ranges::for_each(world_.joints(), spread);
        std::for_each(world_.joints().rbegin(), world_.joints().rend(), spread);
    }
}

bool Bodies::announce_mover(physics::BodyId id, float seconds) {
    const physics::Body& body = world_[id];
    const Mask mask = body.deflecting_categories();
    if (mask.empty()) return false;
    // However it turns and bounces, and with room for what it knocks away.
    const float time = seconds * std::min(body.rate, 100.0f);
    const float speed_at_most = length(body.velocity) + length(body.acceleration + world_.gravity()) * time;
    const Rect center{body.center, body.center};
    const float pull = body.joints.empty() ? 0 : pulls_[id];
    const float radius = radius_of(body);
    const Rect area = center.expanded(radius + 2 * speed_at_most * time + pull);
    const bool is_free = body.solid && !body.options.pinned && body.rate != 0;

    bool may_be_buried = false;
    contacts_->terrains().for_each_near(area, filter_for(body, mask), [&](const PlacedTerrain& placed) {
        Terrain& terrain = *placed.terrain;
        terrain.expect_body(placed.from_world.bounds_of(area), mask & terrain.categories());
        if (may_be_buried || !is_free || (body.resting && !terrain.was_edited())) return;
        placed.near(geometry::piece_count(body.options.shape) > 1 ? center.expanded(radius) : center, mask, tiles_);
        may_be_buried = !tiles_.empty();
    });
    return may_be_buried;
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

std::vector<physics::BodyId> Bodies::loose_linkage_of(physics::BodyId id, bool follows_tethers) const {
    std::vector<physics::BodyId> members{id};
    for (std::size_t next = 0; next < members.size(); ++next) {
        const physics::Body& body = world_[members[next]];
        if (!body.is_dynamic() || body.is_nailed() || body.rate == 0) return {};
        for (const physics::JointId joint_id : body.joints) {
            const physics::Joint& joint = world_.joints()[joint_id];
            if (joint.kind == physics::JointKind::drag) return {};
            if (is_tether(joint) && !follows_tethers) continue;
            const physics::BodyId other = joint.a == members[next] ? joint.b : joint.a;
            if (std::ranges::find(members, other) == members.end()) members.push_back(other);
        }
    }
    return members;
}

bool Bodies::is_buried(const physics::Body& body) {
    const auto is_solid = [&](Vec2 point) {
        bool found = false;
        const collision::Filter filter = filter_for(body, body.options.collides_with);
        contacts_->terrains().for_each_near({point, point}, filter, [&](const PlacedTerrain& placed) {
            placed.touching({Shape::circle(0.01f, point), {}}, filter.mask, tiles_);
            found |= std::ranges::any_of(tiles_, [](const TerrainTile& tile) { return !tile.one_way; });
        });
        return found;
    };
    const Shape& shape = body.options.shape;
    if (is_inside(shape, body.stretch, body.center_offset)) return is_solid(body.center);

    // A hoop may lie round a post, so its pieces speak for it.
    const Transform placement = placement_of(body);
    for (std::size_t index = 0; index < geometry::piece_count(shape); ++index) {
        const geometry::Piece piece = geometry::piece_at(shape, index);
        Vec2 sum;
        for (const Vec2 corner : piece.points()) {
            sum += corner;
        }
        // The middle of a sliver is in the floor when it only rests there.
        if (is_solid(placement.apply(sum / piece.count))) return depth_in_terrain(body, {}) > 2 * fitting_depth;
    }
    return false;
}

float Bodies::depth_in_terrain(const physics::Body& body, Vec2 way) {
    const Transform placement = Transform{.origin = way} * placement_of(body);
    const Rect area = geometry::quick_bounds(body.options.shape, placement);
    const collision::Filter filter = filter_for(body, body.options.collides_with);
    float depth = 0;
    contacts_->terrains().for_each_near(area, filter, [&](const PlacedTerrain& placed) {
        placed.near(area, filter.mask, tiles_);
        for (const TerrainTile& tile : tiles_) {
            if (tile.one_way) continue;
            const std::optional<Contact> contact = geometry::overlap({body.options.shape, placement}, tile.placed());
            if (contact) depth = std::max(depth, contact->depth);
        }
    });
    return depth;
}

// The outlines of tiles are hollow, so the solver would leave a body inside them.
bool Bodies::push_out_of_terrain(physics::BodyId id) {
    const physics::Body& body = world_[id];
    if (!is_buried(body)) return false;
    std::vector<physics::BodyId> linkage = loose_linkage_of(id, /*follows_tethers=*/true);
    if (linkage.empty()) linkage = loose_linkage_of(id, /*follows_tethers=*/false);
    if (linkage.empty()) return false;

    // The ropes to what stays, each from there.
    std::vector<std::pair<Vec2, float>> ropes;
    for (const physics::BodyId member : linkage) {
        for (const physics::JointId joint_id : world_[member].joints) {
            const physics::Joint& joint = world_.joints()[joint_id];
            const physics::BodyId other = joint.a == member ? joint.b : joint.a;
            if (joint.kind != physics::JointKind::rope || std::ranges::count(linkage, other) != 0) continue;
            const Vec2 span = joint.b == member ? span_of(world_, joint) : -span_of(world_, joint);
            ropes.emplace_back(span, std::max(joint.settings.length, length(span)) + fitting_depth);
        }
    }
    const Dig dig{.start = body.center,
                  .up = -normalized(world_.gravity()),
                  .filter = filter_for(body, body.options.collides_with)};
    const std::optional<Vec2> free = dig.free_place(contacts_->terrains(), [&](Vec2 place, Vec2 /*direction*/) {
        const Vec2 way = place - body.center;
        const auto is_too_short = [way](const auto& rope) { return length(rope.first + way) > rope.second; };
        if (!(length(place) <= physics::max_reach) || std::ranges::any_of(ropes, is_too_short))
            return std::numeric_limits<float>::infinity();
        const float depth = depth_in_terrain(body, way);
        return depth > std::min(fitting_depth, radius_of(body) / 8) ? depth : 0;
    });
    if (!free || *free == body.center) return false;
    const Vec2 way_out = *free - body.center;
    for (const physics::BodyId member : linkage) {
        world_.move(member, world_[member].origin() + way_out);
        write_pose(member, frames_[nodes_->branch[links_[member].slot]]);
    }
    return true;
}

}  // namespace puck::detail
