#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/cell.hpp>
#include <puck/geometry/shape.hpp>
#include <puck/scene/ref.hpp>

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace puck {

/// What a ray or a moving shape has met, in the world's space.
struct QueryHit {
    /// For a tile, its layer.
    Ref<Node> node{};
    /// On the surface that was hit.
    Vec2 point{};
    /// Of length 1, out of that surface.
    Vec2 normal{};
    /// From the start, in points, and as a part of the whole way.
    float distance = 0;
    float fraction = 0;
    /// That of the collider or tile.
    Mask category{};
    /// Set for a tile.
    std::optional<GridCell> cell{};
};

/// Questions about a scene's colliders and tiles, from Scene::query(). They are exact, are asked in the world's space,
/// and see every change at once. A collider that is switched off or parked is not seen.
///
/// Lists come in order of creation and name each node once, so a tile layer stands for all its tiles. A question
/// costs about what lies near its area or its way, however many nodes have moved between questions.
class Query {
public:
    /// The same query, blind to `node` and its descendants (in place of any node before).
    Query ignoring(const Node& node) const;
    /// The same query about the HUD's colliders in place of the world's, in screen space.
    Query in_hud() const;

    std::vector<Ref<Node>> at(Vec2 point) const;
    /// Those that touch the area, and not only those wholly inside it.
    std::vector<Ref<Node>> in(Rect area) const;
    std::vector<Ref<Node>> in(const Shape& shape, const Transform& placement = {}) const;
    /// What the collider of `node` touches now, whether or not contacts are asked for. Nothing if it is not seen
    /// itself. Bodies that push each other touch until they are a point apart, and a node that slides or bounces
    /// touches its solids within a tenth of one.
    std::vector<Ref<Node>> touching(const Node& node) const;
    std::vector<Ref<Node>> all() const;
    /// The tiles of one layer that a shape touches, by row and then by column.
    std::vector<GridCell> cells_in(const Node& layer, const Shape& shape, const Transform& placement = {}) const;

    /// The first thing on the way. A ray does not hit a collider or tile that it starts in.
    std::optional<QueryHit> ray(Vec2 from, Vec2 to) const;
    /// One hit for each collider and each tile on the way, nearest first.
    std::vector<QueryHit> ray_all(Vec2 from, Vec2 to) const;
    /// What stops a shape whose origin slides from one point to another. What it touches at the start counts only if
    /// it moves deeper.
    std::optional<QueryHit> cast(const Shape& shape, Vec2 from, Vec2 to) const;
    /// The nearest point on any collider or tile. Inside one, the distance and the normal are zero.
    std::optional<QueryHit> nearest(Vec2 point, float max_distance = std::numeric_limits<float>::infinity()) const;

    // Those that give a list, but replacing the contents of yours. Once it has the room, they allocate nothing.

    void at(Vec2 point, std::vector<Ref<Node>>& found) const;
    void in(Rect area, std::vector<Ref<Node>>& found) const;
    void in(const Shape& shape, const Transform& placement, std::vector<Ref<Node>>& found) const;
    void touching(const Node& node, std::vector<Ref<Node>>& found) const;
    void all(std::vector<Ref<Node>>& found) const;
    void cells_in(const Node& layer, const Shape& shape, const Transform& placement,
                  std::vector<GridCell>& cells) const;
    void ray_all(Vec2 from, Vec2 to, std::vector<QueryHit>& hits) const;

private:
    friend class Scene;
    class Search;

    Query(Ref<const Node> scene, Mask mask) : scene_{scene}, mask_{mask} {}

    Ref<const Node> scene_;
    Mask mask_;
    Ref<const Node> ignored_;
    bool is_in_hud_ = false;
};

/// Whether two nodes touch now, exactly. Each counts as its collider (switched on or not), its tiles that have a
/// category, or else its own rotated box. Masks play no part. False if either has been removed, and for a
/// collider of the HUD and one of the world.
bool intersects(const Node& a, const Node& b);
/// `area` is in the world's space.
bool intersects(const Node& node, Rect area);

/// Says in a few English sentences whether two nodes make contact, and why or why not. The wording may change.
std::string explain_contact(const Node& a, const Node& b);

}  // namespace puck
