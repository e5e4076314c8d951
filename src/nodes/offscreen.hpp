#pragma once

#include "drawing/view_masks.hpp"
#include "tree/stage.hpp"

#include <puck/core/rect.hpp>

#include <optional>
#include <vector>

namespace puck::detail {

/// Removes the nodes that asked for it when they leave the views. One whose origin is in view costs a few comparisons.
class Offscreen {
public:
    explicit Offscreen(Stage& stage) : stage_{&stage}, nodes_{&stage.nodes} {}

    void set(Slot slot, bool removes, float margin);
    /// Call once the camera has moved.
    void step();

private:
    struct Entry {
        Lease lease{};
        Slot slot = no_slot;
        float margin = 0;
        bool was_in_view = false;
    };

    /// Of a node that has not been in view.
    struct Retreat {
        /// None before it is first looked at.
        std::optional<JumpId> last_jump{};
        /// Where it then was, in its parent's space and in the tree's, and how far from the view.
        Vec2 position{};
        Vec2 place{};
        float gap = 0;
        /// How far it has gone away by itself, and been taken away by its ancestors.
        float own = 0;
        float carried = 0;
    };

    struct Sight {
        const Node* camera = nullptr;
        ViewFilter filter{};
        Rect area{};
        /// From the world, or from the parent of the node in hand.
        Transform to_screen{};
        /// Of `sights_`, from the tree's space.
        Transform tree_to_screen{};
    };

    /// Fills in `sights_` for a node, and for those of its siblings that have no parallax or mask of their own.
    void look_at(Slot slot);
    bool came_into_view(Slot slot, const Transform& parent_to_screen, Rect view) const;
    bool has_flown_away(const Entry& entry, Rect screen);
    bool is_in_unseen_group(const Entry& entry);

    Stage* stage_;
    NodeTable* nodes_;
    std::vector<Entry> entries_;
    /// By slot, where a node's entry is.
    std::vector<std::uint32_t> places_;
    /// By slot.
    std::vector<Retreat> retreats_;
    std::vector<Entry> leaving_;
    std::vector<Sight> views_;
    std::vector<Sight> sights_;
    /// The transform of the parent that they are for.
    Transform in_tree_;
    /// The last moving ancestor that this step has found in view.
    Slot seen_group_ = no_slot;
};

}  // namespace puck::detail
