#pragma once

#include "drawing/view_masks.hpp"
#include "tree/stage.hpp"

#include <puck/core/rect.hpp>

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
        /// Until then: where it last was in its parent's space, and how far it has gone away from the view by itself.
        Vec2 position{};
        JumpId last_jump = 0;
        float receded = 0;
    };

    struct Sight {
        const Node* camera = nullptr;
        ViewFilter filter{};
        Rect area{};
        /// From the world, or from the parent of the node in hand.
        Transform to_screen{};
    };

    /// Fills in `sights_` for a node, and for those of its siblings that have no parallax or mask of their own.
    void look_at(Slot slot);
    bool came_into_view(Slot slot, const Transform& parent_to_screen, Rect view) const;
    bool has_flown_away(Entry& entry, Rect screen) const;

    Stage* stage_;
    NodeTable* nodes_;
    std::vector<Entry> entries_;
    /// By slot, where a node's entry is.
    std::vector<std::uint32_t> places_;
    std::vector<Entry> leaving_;
    std::vector<Sight> views_;
    std::vector<Sight> sights_;
};

}  // namespace puck::detail
