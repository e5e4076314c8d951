// Gets bodies out of the tiles that they lie in.

#include "bodies/bodies.hpp"
#include "bodies/measures.hpp"
#include "contacts/digging.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// In points. The solver gets a body out of a tile that it is no deeper in.
constexpr float fitting_depth = 1;

bool is_inside(const Shape& shape, const Transform& transform, Vec2 point) {
    const std::optional<Transform> inverse = transform.inverse();
    return inverse && shape.contains(inverse->apply(point));
}

Transform placement_of(const physics::Body& body) {
    return Transform::from(body.origin(), Angle::from_radians(body.angle)) * body.stretch;
}

/// It leaves its two bodies free to move apart, up to a point.
bool is_tether(const physics::Joint& joint) {
    return joint.kind == physics::JointKind::rope ||
           (joint.kind == physics::JointKind::spring && joint.settings.frequency > 0);
}

}  // namespace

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

bool Bodies::is_deep_in_new_tile(const physics::Body& body) {
    const Transform placement = placement_of(body);
    const Rect area = geometry::quick_bounds(body.options.shape, placement);
    const collision::Filter filter = filter_for(body, body.options.collides_with);
    bool found = false;
    contacts_->terrains().for_each_near(area, filter, [&](const PlacedTerrain& placed) {
        if (!placed.terrain->was_edited()) return;
        placed.near(area, filter.mask, tiles_);
        found |= std::ranges::any_of(tiles_, [&](const TerrainTile& tile) {
            if (tile.one_way || !placed.terrain->is_new(tile, filter.mask)) return false;
            const std::optional<Contact> contact = geometry::overlap({body.options.shape, placement}, tile.placed());
            return contact && contact->depth > 2 * fitting_depth;
        });
    });
    return found;
}

float Bodies::depth_in_terrain(const physics::Body& body, Vec2 way) {
    const Transform placement = Transform{.origin = way} * placement_of(body);
    const Rect bounds = geometry::quick_bounds(body.options.shape, placement);
    const collision::Filter filter = filter_for(body, body.options.collides_with);
    float depth = 0;
    // No tile is much deeper in it than one at its middle, which spares a large body all the others.
    for (const Rect area : {Rect{bounds.center(), bounds.center()}, bounds}) {
        contacts_->terrains().for_each_near(area, filter, [&](const PlacedTerrain& placed) {
            placed.near(area, filter.mask, tiles_);
            for (const TerrainTile& tile : tiles_) {
                if (tile.one_way) continue;
                const std::optional<Contact> contact =
                    geometry::overlap({body.options.shape, placement}, tile.placed());
                if (contact) depth = std::max(depth, contact->depth);
            }
        });
        if (depth > std::max(std::min(bounds.width(), bounds.height()) / 4, 2 * fitting_depth)) break;
    }
    return depth;
}

// The outlines of tiles are hollow, so the solver would leave a body inside them.
bool Bodies::push_out_of_terrain(physics::BodyId id) {
    const physics::Body& body = world_[id];
    if (!is_buried(body) && !is_deep_in_new_tile(body)) return false;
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
    Dig dig{.start = body.center,
            .bounds = geometry::quick_bounds(body.options.shape, placement_of(body)),
            .up = -normalized(world_.gravity()),
            .filter = filter_for(body, body.options.collides_with)};
    std::vector<collision::QueryHit> hits;
    dig.cost_of = [&](Vec2 place) {
        contacts_->world().ray_cast_all(body.center, place, dig.filter, hits);
        const bool meets_wall = std::ranges::any_of(hits, [&](const collision::QueryHit& hit) {
            const NodeRecord& record = nodes_->record[hit.user];
            return record.has_body && !body_of(hit.user).is_dynamic() &&
                   (!record.one_way || dot(hit.normal, dig.up) > 0);
        });
        return meets_wall ? Dig::cost_of_leaving_room : 1;
    };
    const std::optional<Vec2> free = dig.free_place(contacts_->terrains(), [&](Vec2 place, Vec2 /*direction*/) {
        const Vec2 way = place - body.center;
        const auto is_too_short = [way](const auto& rope) { return length(rope.first + way) > rope.second; };
        if (!(length(place) <= physics::max_reach) || std::ranges::any_of(ropes, is_too_short)) return Dig::closed;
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
