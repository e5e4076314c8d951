#pragma once

// What is drawn at a point. The points are in the world as Screen::viewer() shows it, after parallax.

#include "tree/stage.hpp"

#include <optional>
#include <vector>

namespace puck::detail {

/// In the node's space; none if it has a scale of zero.
std::optional<Vec2> local_point(const Stage& stage, Slot slot, Vec2 seen_point);

/// The groups whose picture is all that has been drawn before them.
class ScreenPainters {
public:
    explicit ScreenPainters(Stage& /*stage*/) {}

    void add(Node& node);
    /// Some may have been removed.
    const std::vector<Ref<Node>>& nodes() const { return nodes_; }

private:
    std::vector<Ref<Node>> nodes_;
};

/// Follows points through the groups above nodes. It keeps what each warp gave, as that costs a visit to all that the
/// warp bends, so one serves all the nodes of one search and no more.
class Picker {
public:
    /// The warps that act on `space` have been taken out of the points already.
    explicit Picker(const Stage& stage, Slot space = root_slot) : stage_{&stage}, space_{space} {}

    /// Where what is seen at the point would be seen with no warp of the node; none if its picture is not there.
    std::optional<Vec2> unwarped(Slot slot, Vec2 seen_point);
    /// The same, in the node's space.
    std::optional<Vec2> point_on(Slot slot, Vec2 seen_point);
    /// As unwarped(), but for a group also through its own warp, and none where its own mask hides what is in it.
    std::optional<Vec2> within(Slot slot, Vec2 seen_point);
    /// Whether a group above the node cuts it off there.
    bool is_clipped(Slot slot, Vec2 seen_point);

private:
    struct Known {
        Slot painter;
        Vec2 seen_point;
        std::optional<Vec2> unwarped;
    };

    /// `camera` is the one that the node is pointed at through, here and below.
    std::optional<Vec2> unwarped(Slot slot, Vec2 seen_point, const Node* camera);
    std::optional<Vec2> unwarped_by(Slot painter, Vec2 seen_point, const Node* camera);
    /// The nearest ancestor that draws the node into a picture of its own, or the root.
    Slot picture_of(Slot slot) const;
    bool is_under_screen(Slot slot, Slot screen) const;

    const Stage* stage_;
    Slot space_;
    std::vector<Known> known_;
};

class PointerSighting final : public Sighting {
public:
    PointerSighting(const Stage& stage, Picker& picker, Vec2 seen_point)
        : stage_{&stage}, picker_{&picker}, seen_point_{seen_point} {}

    bool shows(Slot slot) const override;
    std::optional<Transform> placement(Slot slot) const override;

private:
    const Stage* stage_;
    Picker* picker_;
    Vec2 seen_point_;
};

/// The camera that a node is pointed at through.
const Node* pointing_camera(const Stage& stage, Slot slot);

}  // namespace puck::detail
