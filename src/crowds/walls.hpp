#pragma once

#include "contacts/contacts.hpp"
#include "crowds/walker.hpp"
#include "geometry/pieces.hpp"
#include "movement/fast_solids.hpp"

#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace puck::detail {

/// The solid tiles and colliders near a crowd, copied so that any thread can read them. The scene is searched once for
/// each square patch that a walker is in, and again only when something solid has changed.
class Walls {
public:
    /// `is_agent(slot)` tells the nodes whose subtrees are no walls.
    Walls(Stage& stage, std::function<bool(Slot)> is_agent)
        : stage_{&stage}, contacts_{&stage.system<Contacts>()}, is_agent_{std::move(is_agent)} {}

    void build(std::span<const Walker> walkers, collision::Space space);
    /// After a node has begun or ceased to be an agent.
    void note_agent(Slot slot);
    /// Where the walker of this index ends when it slides by `travel`, which is no longer than its step and half its
    /// radius. It is `buried` if its middle is inside a wall.
    Vec2 slide(std::size_t index, const Walker& walker, Vec2 travel) const {
        return ranges_[index].end == inside_wall ? buried : slide_among(ranges_[index], walker, travel);
    }
    static constexpr Vec2 buried{std::numeric_limits<float>::infinity(), 0};
    /// For one that is inside: a near free place. It searches the scene, and adds to `work` about the number of walls
    /// that it has read.
    Vec2 dig_out(const Walker& walker, std::size_t& work);
    /// Whether a solid that has moved may push walkers.
    bool may_push(Slot solid, collision::Space space) const;
    /// Where such a one pushes a walker, who was at `was` before anything moved in this tick. It searches the scene.
    Vec2 pushed_by(const FastSolids::Solid& solid, const Walker& walker, Vec2 was, collision::Space space);

private:
    /// What is read of each wall of a patch. Its piece is read only when a walker is within these bounds.
    struct Wall {
        Rect bounds;
        Mask category;
        Slot slot;
        /// The piece fills its bounds.
        bool is_box;
    };

    struct Range {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// The end of the range of a walker that is known to be buried.
    static constexpr std::uint32_t inside_wall = 0xFFFFFFFF;

    struct Patch {
        std::uint64_t key = 0;
        Range walls{};
    };

    /// All that the patches depend on.
    struct Basis {
        float side = 0;
        Mask solid{};
        collision::Space space{};
        std::uint64_t latest_change = 0;

        friend bool operator==(const Basis&, const Basis&) = default;
    };

    /// How a walker at some place lies to the walls.
    struct Clearance {
        /// To the nearest, or less; negative where it has sunk in.
        float gap;
        /// The same for the next nearest.
        float next_gap;
        /// If it has sunk in: out of the nearest, and which that is.
        Vec2 normal{};
        std::uint32_t wall = 0;
    };

    /// The nearest of the walls that a search has found.
    struct Finding {
        float gap = 0;
        /// If the walker has sunk into it.
        Slot slot = no_slot;
        std::uint32_t wall_count = 0;
    };

    void forget_stale_patches(std::span<const Walker> walkers, collision::Space space);
    /// It makes none for a buried walker, as a patch of solid rock is the dearest and is of no use to it.
    Range patch_at(std::int64_t column, std::int64_t row, const Walker& walker);
    void drop_walls_from(std::size_t first);
    Range collect(Rect area, Mask solid, collision::Space space);
    Vec2 slide_among(Range range, const Walker& walker, Vec2 travel) const;
    void add_pieces(geometry::Placed placed, Rect area, Mask category, Slot slot);
    bool belongs_to_agent(Slot slot) const;
    Clearance clearance_at(Vec2 place, const Walker& walker, Range range) const;
    /// The same anywhere, among the walls within `reach`.
    Finding search_around(Vec2 place, float reach, const Walker& walker);
    /// Moves `place` out of the walls, as far as a few tries can.
    Clearance push_out(Vec2& place, const Walker& walker, Range range, float slop) const;

    Stage* stage_;
    Contacts* contacts_;
    std::function<bool(Slot)> is_agent_;
    Basis basis_;
    std::vector<Patch> patches_;
    /// A hash table of the patches' indices.
    std::vector<std::uint32_t> table_;
    /// By walker.
    std::vector<Range> ranges_;
    /// The first `patch_walls_` are the patches', and the rest are for this step.
    std::size_t patch_walls_ = 0;
    std::vector<Wall> walls_;
    std::vector<geometry::Piece> pieces_;
};

}  // namespace puck::detail
