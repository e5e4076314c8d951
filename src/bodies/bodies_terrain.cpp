// Tells the terrains where bodies may meet them.

#include "bodies/bodies.hpp"
#include "bodies/measures.hpp"
#include "core/require.hpp"
#include "core/trig.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

// In points. Pulls are rounded down to the first, which the outlines have to spare. The second bounds their cost.
constexpr float pull_step = 4;
constexpr float farthest_pull = 1024;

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
        const bool counts_whole = terrain.was_edited() || geometry::piece_count(body.options.shape) > 1;
        placed.near(counts_whole ? center.expanded(radius) : center, mask, tiles_);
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

}  // namespace puck::detail
