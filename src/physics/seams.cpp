#include "physics/seams.hpp"

#include <box2d/b2_distance.h>

#include <algorithm>

namespace puck::physics {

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
                          .beyond = body.GetWorldPoint(manifold.localPoint + 3 * b2_polygonRadius * onward)};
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

}  // namespace puck::physics
