#pragma once

#include "tree/stage.hpp"

#include <puck/geometry/path.hpp>

#include <vector>

namespace puck {
class ShapeNode;
}  // namespace puck

namespace puck::effects {

/// Tells where a crop's mask is, without drawing it.
class MaskProbe {
public:
    explicit MaskProbe(detail::Stage& stage) : stage_{&stage} {}

    /// Whether the node or a descendant may be at a point, which is as in drawing/picking.hpp, or with `is_sure`
    /// whether one is surely opaque there. An inverted crop asks that, so that what shows always takes presses.
    bool covers(detail::Slot slot, Vec2 seen_point, bool is_sure);

private:
    struct Outline {
        Ref<const Node> shape{};
        std::uint32_t revision = 0;
        std::vector<Polyline> lines{};
    };

    bool draws_at(detail::Slot slot, Vec2 local, bool is_sure);
    const std::vector<Polyline>& outline_of(const ShapeNode& shape);

    detail::Stage* stage_;
    /// Kept, as a mouse that hovers asks in every tick.
    std::vector<Outline> outlines_;
};

}  // namespace puck::effects
