#include "physics/seams.hpp"

#include "physics/contact_facts.hpp"

#include <box2d/b2_distance.h>

#include <algorithm>
#include <array>
#include <span>

namespace puck::physics {
namespace {

/// Past the gap that two skins leave between flush polygons.
constexpr float seam_width = 3 * b2_polygonRadius;

/// In an obstacle's space.
struct Face {
    std::array<b2Vec2, 2> ends;
    b2Vec2 normal;
};

b2Vec2 unit_of(b2Vec2 vector) {
    vector.Normalize();
    return vector;
}

Face face_towards(const b2Shape& shape, b2Vec2 direction) {
    if (shape.GetType() == b2Shape::e_edge) {
        const auto& edge = static_cast<const b2EdgeShape&>(shape);
        const b2Vec2 left = unit_of(edge.m_vertex2 - edge.m_vertex1).Skew();
        return {{edge.m_vertex1, edge.m_vertex2}, b2Dot(left, direction) > 0 ? left : -left};
    }
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    int best = 0;
    for (int side = 1; side < polygon.m_count; ++side) {
        if (b2Dot(polygon.m_normals[side], direction) > b2Dot(polygon.m_normals[best], direction)) best = side;
    }
    return {{polygon.m_vertices[best], polygon.m_vertices[(best + 1) % polygon.m_count]}, polygon.m_normals[best]};
}

}  // namespace

float lowest_along(const b2Shape& shape, b2Vec2 direction) {
    b2DistanceProxy core;
    core.Set(&shape, 0);
    return b2Dot(core.GetVertex(core.GetSupport(-direction)), direction);
}

bool is_seam(const b2Contact& contact) {
    const b2Manifold& manifold = *contact.GetManifold();
    const bool face_of_a = manifold.type == b2Manifold::e_faceA;
    const b2Fixture& face = *(face_of_a ? contact.GetFixtureA() : contact.GetFixtureB());
    const b2Fixture& other = *(face_of_a ? contact.GetFixtureB() : contact.GetFixtureA());
    if (face.GetType() != b2Shape::e_polygon || other.GetType() != b2Shape::e_polygon) return false;

    const b2Vec2 tangent = manifold.localNormal.Skew();
    float low = b2_maxFloat;
    float high = -b2_maxFloat;
    for (int i = 0; i < manifold.pointCount; ++i) {
        const b2Vec2 point = other.GetBody()->GetWorldPoint(manifold.points[i].localPoint);
        const float along = b2Dot(face.GetBody()->GetLocalPoint(point), tangent);
        low = std::min(low, along);
        high = std::max(high, along);
    }
    return high < lowest_along(*face.GetShape(), tangent) || -low < lowest_along(*face.GetShape(), -tangent);
}

std::optional<CornerSide> corner_side(const b2Contact& contact) {
    const b2Fixture& fixture = *contact.GetFixtureA();
    if (fixture.GetType() != b2Shape::e_polygon || contact.GetFixtureB()->GetType() != b2Shape::e_circle) return {};
    const auto& polygon = static_cast<const b2PolygonShape&>(*fixture.GetShape());
    const b2Manifold& manifold = *contact.GetManifold();

    // Box2D gives the middle of a side, or else the very corner.
    for (int corner = 0; corner < polygon.m_count; ++corner) {
        if (polygon.m_vertices[corner] != manifold.localPoint) continue;
        const b2Vec2 before = polygon.m_normals[(corner + polygon.m_count - 1) % polygon.m_count];
        const b2Vec2 after = polygon.m_normals[corner];
        const bool is_before = b2Dot(before, manifold.localNormal) > b2Dot(after, manifold.localNormal);
        const b2Vec2 onward = is_before ? before.Skew() : -after.Skew();
        const b2Body& body = *fixture.GetBody();
        return CornerSide{.normal = body.GetWorldVector(is_before ? before : after),
                          .beyond = body.GetWorldPoint(manifold.localPoint + seam_width * onward)};
    }
    return {};
}

bool continues(const CornerSide& side, const b2Fixture& next) {
    if (next.GetType() != b2Shape::e_polygon) return false;
    const auto& polygon = static_cast<const b2PolygonShape&>(*next.GetShape());
    const b2Vec2 normal = next.GetBody()->GetLocalVector(side.normal);
    const b2Vec2 point = next.GetBody()->GetLocalPoint(side.beyond);
    constexpr float cosine_of_a_degree = 0.99985f;
    for (int i = 0; i < polygon.m_count; ++i) {
        if (b2Dot(polygon.m_normals[i], normal) < cosine_of_a_degree) continue;
        const b2Vec2 from_start = point - polygon.m_vertices[i];
        const b2Vec2 from_end = point - polygon.m_vertices[(i + 1) % polygon.m_count];
        const bool is_level = b2Abs(b2Dot(from_start, normal)) < b2_linearSlop;
        if (is_level && b2Dot(from_start, from_end) <= 0) return true;
    }
    return false;
}

bool meets_hidden_side(const b2Contact& contact, const std::function<bool(const CornerSide&)>& is_continued) {
    if (contact.GetFixtureA()->GetType() != b2Shape::e_polygon ||
        contact.GetFixtureB()->GetType() != b2Shape::e_polygon)
        return false;
    const bool a_moves = is_simulated(*contact.GetFixtureA());
    const b2Fixture& obstacle = *(a_moves ? contact.GetFixtureB() : contact.GetFixtureA());
    const b2Body& ground = *obstacle.GetBody();
    const b2WorldManifold manifold = manifold_of(contact);
    const Face face =
        face_towards(*obstacle.GetShape(), ground.GetLocalVector(a_moves ? -manifold.normal : manifold.normal));

    const b2Vec2 center =
        ground.GetLocalPoint((a_moves ? contact.GetFixtureA() : contact.GetFixtureB())->GetBody()->GetPosition());
    for (const std::size_t side : {0u, 1u}) {
        const b2Vec2 end = face.ends[side];
        const b2Vec2 onward = unit_of(end - face.ends[1 - side]);
        if (b2Dot(center - end, onward) <= 0) continue;
        const b2Vec2 round_corner = face_towards(*obstacle.GetShape(), onward).normal;
        if (b2Dot(center - end, round_corner) <= 0) continue;
        if (is_continued({ground.GetWorldVector(round_corner), ground.GetWorldPoint(end + seam_width * face.normal)}))
            return true;
    }
    return false;
}

void level_face(b2Contact& contact, const std::function<bool(const CornerSide&)>& is_continued) {
    constexpr float cosine_of_most_tilt = 0.99f;
    constexpr float cosine_of_straight = 0.99999f;
    b2Manifold& manifold = *contact.GetManifold();
    const bool face_of_a = manifold.type == b2Manifold::e_faceA;
    const b2Fixture& mover = *(face_of_a ? contact.GetFixtureA() : contact.GetFixtureB());
    const b2Fixture& obstacle = *(face_of_a ? contact.GetFixtureB() : contact.GetFixtureA());
    if (manifold.type == b2Manifold::e_circles || !is_simulated(mover) || obstacle.GetType() == b2Shape::e_circle)
        return;

    const b2Body& ground = *obstacle.GetBody();
    const b2Vec2 outward = -ground.GetLocalVector(mover.GetBody()->GetWorldVector(manifold.localNormal));
    const Face face = face_towards(*obstacle.GetShape(), outward);
    if (b2Dot(face.normal, outward) < cosine_of_most_tilt) return;

    const std::span points{manifold.points, static_cast<std::size_t>(manifold.pointCount)};
    for (const std::size_t side : {0u, 1u}) {
        const b2Vec2 end = face.ends[side];
        const auto is_at_end = [&](const b2ManifoldPoint& point) {
            return b2Distance(point.localPoint, end) < b2_linearSlop;
        };
        if (std::ranges::none_of(points, is_at_end)) continue;
        const b2Vec2 onward = unit_of(end - face.ends[1 - side]);
        if (obstacle.GetType() == b2Shape::e_edge) {
            const auto& edge = static_cast<const b2EdgeShape&>(*obstacle.GetShape());
            if (!edge.m_oneSided) return;
            if (b2Dot(unit_of((side == 0 ? edge.m_vertex0 : edge.m_vertex3) - end), onward) < cosine_of_straight)
                return;
        } else if (!is_continued(
                       {ground.GetWorldVector(face.normal), ground.GetWorldPoint(end + seam_width * onward)})) {
            return;
        }
    }

    // The two change parts: the face is now the obstacle's, and the points lie on the polygon.
    for (b2ManifoldPoint& point : points) {
        const b2Vec2 own = mover.GetBody()->GetLocalPoint(ground.GetWorldPoint(point.localPoint));
        point.localPoint = own - b2Dot(own - manifold.localPoint, manifold.localNormal) * manifold.localNormal;
    }
    manifold.type = face_of_a ? b2Manifold::e_faceB : b2Manifold::e_faceA;
    manifold.localNormal = face.normal;
    manifold.localPoint = face.ends[0];
}

}  // namespace puck::physics
