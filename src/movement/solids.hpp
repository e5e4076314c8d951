#pragma once

#include "contacts/contacts.hpp"
#include "contacts/terrain.hpp"
#include "geometry/pieces.hpp"

#include <puck/scene/movement.hpp>

#include <optional>
#include <tuple>
#include <vector>

namespace puck::detail {

/// In points. Squares of lengths up to this still fit in a float.
inline constexpr float farthest_move = 1e9f;

/// A convex piece of a collider or tile, measured from the moving node's position.
struct Obstacle {
    geometry::Piece piece{};
    Slot slot = no_slot;
    Mask category{};
    std::optional<GridCell> cell{};
    bool one_way = false;
};

/// An obstacle in the way of a move.
struct Blocker {
    Obstacle obstacle{};
    /// How far the node can go. Slightly negative where it has sunk in already.
    float distance = 0;
    /// Out of the obstacle.
    Vec2 normal{};
};

/// A solid that has run into the node.
struct Impact {
    QueryHit hit{};
    /// Out of the solid, in the space of the node's parent.
    Vec2 normal{};
};

/// How a node has come to be inside a solid.
enum class Burial : std::uint8_t { placed, covered, covered_on_floor };

/// What is solid to one moving node, in its parent's space.
///
/// The node rests against things with no gap, and something blocks it only if it would go deeper than slop(). So it
/// fits a corridor of its own width, and the next tile of a floor is not a wall.
class Solids {
public:
    Solids(Stage& stage, Slot slot) : stage_{&stage}, contacts_{&stage.system<Contacts>()}, slot_{slot} {}

    /// Reads the node's shape and parent, before a round of tests. False if either has no area.
    bool prepare(const SlideOptions& options);

    /// Rises whenever prepare() finds that the node's shape, its parent's place or any solid may have changed.
    std::uint64_t version() const { return version_; }

    /// In points; larger far from the origin, where positions are coarser.
    float slop() const { return slop_; }
    /// Around the node's shape, from its position.
    Rect box() const { return box_; }
    const Transform& to_world() const { return to_world_; }
    const Transform& from_world() const { return from_world_; }

    /// True only if it touches nothing there, and quick. False says nothing.
    bool is_clear_at(Vec2 position) const { return is_known_to_be_empty(box_.moved(position).expanded(2 * slop_)); }
    /// The same for all that cast() would look at.
    bool is_clear_along(Vec2 from, Vec2 travel) const {
        const Rect start = box_.moved(from);
        return is_known_to_be_empty(united(start, start.moved(travel)).expanded((lookahead_slops + 2) * slop_));
    }

    /// The first thing in the way of the node, were it at `from`.
    std::optional<Blocker> cast(Vec2 from, Vec2 travel);
    /// The same against one collider or terrain only, as if it were `shift` away from where it is.
    std::optional<Blocker> cast_at(Slot other, Vec2 shift, Vec2 from, Vec2 travel);
    /// Whether the node is a collider or a terrain that is switched on and may be solid.
    bool is_solid(Slot other) const;
    /// The shortest way out of the obstacle that it is deepest in; zero if that is too little to matter.
    Vec2 way_out(Vec2 position);
    /// The obstacle that it is deepest in, with that depth as a negative distance.
    std::optional<Blocker> deepest(Vec2 position);
    /// Among the obstacles that it touches and is heading into, one whose surface the others stand out of less than
    /// they do along `normal`. So a corner at a seam gives way to the face beside it.
    std::optional<Blocker> outer_surface(Vec2 position, Vec2 heading, Vec2 normal);
    /// Whether it rests on anything, or is in something that goes on below it.
    bool has_ground(Vec2 position, Vec2 up);
    /// How far it must go along a direction to be past an obstacle.
    float clearance(const Obstacle& obstacle, Vec2 direction) const;
    /// How far it must at least go along a direction to be past what it is deeper in than `depth`; zero if it is in
    /// nothing. A large node asks its middle first.
    float way_past(Vec2 position, Vec2 direction, float depth);
    /// See Dig::free_place(). A way through a solid that it is not in is a last resort or, for a node that was here
    /// first, no way; nor is one down through the floor that it stood on.
    std::optional<Vec2> free_place(Vec2 position, Vec2 up, Burial burial);
    /// The solid colliders and terrains within `margin` of its box. The list lasts until the next test or query.
    const std::vector<Slot>& near(Vec2 position, float margin);

    QueryHit hit_of(const Blocker& blocker, Vec2 from, Vec2 travel) const;

    /// Nodes that tests pass over: one that is moving this one, and a platform that it is dropping through.
    Slot mover = no_slot;
    Slot dropped_from = no_slot;
    /// If that is a terrain.
    int dropped_row = 0;

private:
    /// A cast looks this many slops beyond its end, so that even the slowest move is stopped at the surface.
    static constexpr float lookahead_slops = 16;

    /// A collider, or a tile of the terrain in `slot`.
    struct Nearby {
        Rect bounds;
        Slot slot;
        std::optional<TerrainTile> tile;
    };

    void read_shape(const Shape& shape);
    /// Has `nearby_` hold all that is in an area.
    void look_around(Rect area);
    /// Whether it is known already that nothing is in an area. It only spares a search.
    bool is_known_to_be_empty(Rect area) const {
        return known_area_ && known_area_->contains(area) && (nearby_.empty() || !intersects(nearby_bounds_, area));
    }
    template <class Visit>
    void for_tile(Slot terrain, const TerrainTile& tile, Vec2 from, Rect area, const Visit& visit) const;
    template <class Visit>
    void for_pieces(Obstacle obstacle, geometry::Placed placed, Vec2 from, Rect area, const Visit& visit) const;
    template <class Visit>
    void for_collider(Slot slot, Vec2 from, Rect area, const Visit& visit) const;
    template <class Visit>
    void for_tiles(const PlacedTerrain& terrain, Vec2 from, Vec2 travel, const Visit& visit);
    template <class Visit>
    void for_obstacles(Vec2 from, Vec2 travel, const Visit& visit);
    template <class Visit>
    void for_nearby(Vec2 from, Rect area, const Visit& visit);
    template <class Visit, class IsSkipped>
    void for_solids_along(Vec2 from, Vec2 travel, const Visit& visit, const IsSkipped& is_skipped);
    template <class Visit>
    void for_overlaps_with(const Obstacle& obstacle, const Visit& visit) const;
    template <class ForObstacles>
    std::optional<Blocker> first_blocker(Vec2 travel, const ForObstacles& for_each);
    std::vector<Slot>& find_colliders(Rect world_area);
    /// Whether a one-way obstacle with this normal, and this far away, is solid.
    bool is_from_above(Vec2 normal, float gap) const;

    Stage* stage_;
    Contacts* contacts_;
    Slot slot_;
    collision::Filter filter_;
    /// One-way platforms stop what comes from this side; zero while they stop nothing.
    Vec2 one_way_up_;
    float slop_ = 0;
    /// The node's position that it is for.
    Vec2 slop_position_;
    Transform to_world_;
    Transform from_world_;
    // What `own_` and `box_` were made from.
    Shape shape_;
    float rotation_ = 0;
    Vec2 scale_;
    Rect box_;
    std::uint64_t version_ = 0;
    std::uint64_t seen_change_ = 0;
    /// The solids in `known_area_`, in the order in which a search gives them. Short moves need no other.
    std::vector<Nearby> nearby_;
    Rect nearby_bounds_;
    std::optional<Rect> known_area_;
    /// The position, slop and version for which way_out() last found nothing.
    std::tuple<Vec2, float, std::uint64_t> last_free_;
    std::vector<geometry::Piece> own_;
    std::vector<Blocker> touched_;
};

}  // namespace puck::detail
