#pragma once

#include "drawing/sight.hpp"
#include "effects/node_part.hpp"
#include "effects/picture.hpp"

#include <puck/effects/effect_node.hpp>

#include <list>
#include <variant>

namespace puck::effects {

/// A wave or a ripple that an action is running.
struct Distortion {
    std::variant<WaveOptions, RippleOptions> options;
    double duration = 0;
    /// The action's clock at the end of the tick.
    double time = 0;

    float amplitude() const;
    float wavelength() const;
    /// How far a point of the picture is moved, `lag` seconds before `time`.
    Vec2 shift(Vec2 point, double lag) const;
};

}  // namespace puck::effects

namespace puck::detail {

class EffectPart final : public effects::NodePart {
public:
    using NodePart::NodePart;
    static EffectPart& of(const EffectNode& node) { return *node.part_; }

    void draw(Canvas& canvas) override;
    void hash_drawing(float blend, Hasher& hasher) const override;
    std::optional<Rect> clip_box() const override { return takes_screen ? std::nullopt : area; }
    std::optional<Vec2> unwarp(Vec2 seen_point, const Node* camera) const override;

    /// Around the finished picture, in the node's space.
    std::optional<Rect> warped_ink(Sight sight) const;
    /// For the fingerprint of a cached picture that holds it, which must cover all the lights that it may bring into
    /// the view.
    void call_for_far_lights(Sight sight) const;
    /// After a change of anything that a cached picture holds.
    void forget_picture();

    std::vector<Effect> steps;
    Warp warp;
    /// A list, as each running action holds its own.
    std::list<effects::Distortion> distortions;
    /// The links of those that have ended, so that a repeating action allocates nothing.
    std::list<effects::Distortion> spare_distortions;
    std::optional<Rect> area;
    BlendMode blend_mode = BlendMode::alpha;
    bool is_cached = false;
    bool takes_screen = false;

private:
    /// All that decides whether a picture can be used again.
    struct Signature {
        std::uint64_t fingerprint = 0;
        Rect area{};
        Vec2 density{};
    };

    bool is_warped() const { return !distortions.empty() || warp != Warp{}; }
    bool needs_whole() const;
    /// How far a frame is behind the end of the tick, in the node's seconds.
    double lag_at(float blend) const;
    float reach() const;
    /// The node's area, before it is warped.
    std::optional<Rect> ink(Sight sight) const;
    Rect warped(Rect box) const;
    void hash_surfaces(Hasher& hasher) const;

    void draw_in_node_space(Canvas& canvas, Rect whole);
    /// The part of `whole` to draw offscreen, if any can be seen.
    std::optional<Rect> wanted_part(const Canvas& canvas, Rect whole) const;
    /// Has the lights shine on all of `drawn` that may end up in the view.
    void call_for_lights(const Canvas& canvas, Rect drawn) const;
    void finish(Canvas& canvas, effects::Picture& picture) const;
    /// `frame` is what the warp's unit square stands for.
    void show(Canvas& canvas, const effects::Picture& picture, Rect frame);
    /// The number of cells each way.
    Vec2 mesh_cells(Rect frame) const;
    /// Where the warp's grid takes a point of the picture, and how far the waves and ripples then move it.
    Vec2 on_grid(Vec2 point, Rect frame) const;
    Vec2 waves_at(Vec2 point, double lag) const;
    /// The most that they can.
    float wave_reach() const;

    // Picking (effect_picking.cpp).

    class MeshSearch;
    /// The frame that a view through `camera` draws at the end of the tick.
    std::optional<Rect> seen_frame(const Node* camera) const;

    std::optional<effects::Picture> cache_;
    Signature cache_signature_;
    std::vector<gfx::Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace puck::detail
