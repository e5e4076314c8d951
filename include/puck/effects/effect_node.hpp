#pragma once

#include <puck/effects/effect.hpp>
#include <puck/effects/warp.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/scene/node.hpp>

#include <optional>
#include <vector>

namespace puck {

namespace detail {
class EffectPart;
}

/// Draws its descendants offscreen, and then as one picture at its own place in the draw order: through its effects,
/// its warp, its alpha and its blend mode. So a group fades without its parts showing through each other.
///
///     auto logo = add<EffectNode>(effect::glow(12, colors::cyan));
///     logo->add<Label>("Puck");
///
/// The picture is as sharp as the screen. It costs a draw call, and a few more for each effect.
class EffectNode : public Node {
public:
    explicit EffectNode(const Effect& effect = {});

    std::vector<Effect> effects() const;
    /// They apply in order.
    void set_effects(std::vector<Effect> effects);
    /// In place of all the others. It allocates nothing after the first, so it suits an animation.
    void set_effect(const Effect& effect);

    Warp warp() const;
    /// It moves what is drawn and picked, and not what collides.
    void set_warp(const Warp& warp);

    /// Keeps the finished picture until something in it changes, which is noticed by visiting each descendant in each
    /// frame. Moving, turning, fading and warping this node reuse the picture; scaling it does not. It starts off.
    void set_cached(bool cached);
    bool is_cached() const;

    /// The part of the node's space that is drawn, which a warp's grid and a shader's `uv` span. With none, it is a
    /// box that holds the descendants and the reach of the effects, or the view if they include a tile layer,
    /// particles or a trail.
    std::optional<Rect> area() const;
    void set_area(std::optional<Rect> area);

    BlendMode blend_mode() const;
    void set_blend_mode(BlendMode mode);

private:
    friend class detail::EffectPart;

    detail::EffectPart* part_;
};

/// An EffectNode for the whole scene: its picture is all that has been drawn before it, in this scene and those below.
/// Its z starts at 1,000,000, which takes in the world and leaves the HUD alone; add it to hud() to take in that too.
///
///     add<ScreenEffect>(effect::blur(8));  // in a pause menu, for the game behind it
///
/// Lengths are in screen space, its alpha fades the effects in and out, and it has no use for an area or a cache.
class ScreenEffect : public EffectNode {
public:
    explicit ScreenEffect(const Effect& effect = {});
};

}  // namespace puck
