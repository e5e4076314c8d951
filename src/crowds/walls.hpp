#pragma once

#include "contacts/contacts.hpp"
#include "crowds/walker.hpp"
#include "geometry/pieces.hpp"

#include <optional>
#include <span>
#include <vector>

namespace puck::detail {

/// The solid tiles and colliders near a crowd, copied for one step so that any thread can read them. Walkers that are
/// near each other share a patch, for which the scene is searched once.
class Walls {
public:
    /// `is_agent(slot)` tells the nodes whose subtrees are no walls.
    Walls(Stage& stage, std::function<bool(Slot)> is_agent)
        : stage_{&stage}, contacts_{&stage.system<Contacts>()}, is_agent_{std::move(is_agent)} {}

    void build(std::span<const Walker> walkers, collision::Space space);
    /// Where the walker of this index ends when it slides by `travel`, which is no longer than its step and half its
    /// radius. None if its middle is inside a wall.
    std::optional<Vec2> slide(std::size_t index, const Walker& walker, Vec2 travel) const;
    /// For one that is inside: a free place nearby, if there is one. It searches the scene.
    std::optional<Vec2> dig_out(const Walker& walker);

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

    struct Patch {
        std::uint64_t key = 0;
        Rect area{};
        Mask solid{};
        Range walls{};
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

    std::uint32_t patch_for(std::uint64_t key, Rect area);
    Range collect(Rect area, Mask solid);
    void add_pieces(geometry::Placed placed, Rect area, Mask category, Slot slot);
    bool belongs_to_agent(Slot slot) const;
    Clearance clearance_at(Vec2 place, const Walker& walker, Range range) const;
    /// Moves `place` out of the walls, as far as a few tries can.
    Clearance push_out(Vec2& place, const Walker& walker, Range range, float slop) const;

    Stage* stage_;
    Contacts* contacts_;
    std::function<bool(Slot)> is_agent_;
    collision::Space space_{};
    std::vector<Patch> patches_;
    /// A hash table of the patches' indices.
    std::vector<std::uint32_t> table_;
    /// By walker.
    std::vector<std::uint32_t> patch_of_;
    std::vector<Wall> walls_;
    std::vector<geometry::Piece> pieces_;
};

}  // namespace puck::detail
