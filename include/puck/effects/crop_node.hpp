#pragma once

#include <puck/scene/node.hpp>

namespace puck {

namespace detail {
class CropPart;
}

/// Shows its descendants, as one picture, only as far as a mask is opaque. The mask is one of those descendants, with
/// its own subtree: any node, which may move and run actions, and is not itself shown, pressed or picked.
///
///     auto portrait = add<CropNode>();
///     portrait->add<Sprite>("face");
///     portrait->add_mask<ShapeNode>(Path::circle(40), ShapeStyle{.fill = colors::white});
///
/// With no mask, nothing is hidden. What is hidden is neither pressed nor picked: for that, a sprite of the mask
/// counts with its pixels, a ShapeNode with its fill and stroke, and any other node with its box. When it is inverted,
/// only opaque pixels and shapes of one opaque colour count.
class CropNode : public Node {
public:
    CropNode();

    /// Adds a child and makes it the mask.
    template <std::derived_from<Node> T = Node, class... Args>
    Ref<T> add_mask(Args&&... args) {
        const Ref<T> node = add<T>(std::forward<Args>(args)...);
        set_mask(node);
        return node;
    }
    /// Throws Error for a node that is not below this one. The mask before is shown like any other node.
    void set_mask(Ref<Node> mask);
    /// False once the mask has been removed or moved elsewhere.
    Ref<Node> mask() const;

    /// Shows what the mask does not cover instead.
    void set_inverted(bool inverted);
    bool is_inverted() const;

private:
    detail::CropPart* part_;
};

}  // namespace puck
