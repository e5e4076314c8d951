#pragma once

#include "drawing/sight.hpp"
#include "tree/stage.hpp"

#include <map>

namespace puck::detail {

/// The nodes that cross the screen slower or faster than the world. A layer's shift changes where it and its subtree
/// are drawn and picked, and nothing else. Shifts are in the world's space, for a view whose middle shows `focus`.
class Parallax final : TreeListener {
public:
    struct Layer {
        /// Times those of the layers above it.
        Vec2 factor{1, 1};
        /// The node along whose axes the factor acts; none for the world's.
        Ref<const Node> space{};
        /// The focus, in that space, at which nothing is shifted. Null for that of the scene with no camera.
        const Vec2* origin = nullptr;
    };

    explicit Parallax(Stage& stage);

    void set(Slot slot, const Layer& layer);
    const std::map<Slot, Layer>& layers() const { return layers_; }
    /// Of one of the layers, beyond that of the layers above it.
    Vec2 own_shift(Slot slot, Vec2 focus, float blend) const;

private:
    void on_releasing(std::span<const Slot> slots) override;

    Stage* stage_;
    std::map<Slot, Layer> layers_;
};

/// That of any node: the sum of its own and its ancestors'.
Vec2 parallax_shift(const Stage& stage, Slot slot, Vec2 focus, float blend);
/// As a camera, or none, sees it at the end of the tick.
Vec2 parallax_shift(const Stage& stage, Slot slot, const Node* camera);
/// As Screen::viewer() does.
Vec2 parallax_shift(const Stage& stage, Slot slot);
/// Stage::world_transform with that shift: where the player sees the node.
Transform seen_transform(const Stage& stage, Slot slot);
/// That of Screen::viewer() at the end of the tick, which is the same whether or not anything has been drawn.
Sight viewer_sight(const Stage& stage);
/// NodeTable::local_transform with the node's own parallax.
Transform seen_local_transform(const Stage& stage, Slot slot, Sight sight);

}  // namespace puck::detail
