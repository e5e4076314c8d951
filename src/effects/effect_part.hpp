#pragma once

#include "effects/distortion.hpp"
#include "effects/node_part.hpp"
#include "effects/picture.hpp"

#include <puck/effects/effect_node.hpp>

namespace puck::detail {

class EffectPart final : public effects::NodePart {
public:
    using DistortionId = std::uint64_t;

    using NodePart::NodePart;
    static EffectPart& of(const EffectNode& node) { return *node.part_; }

    void draw(Canvas& canvas) override;
    void hash_drawing(float blend, Hasher& hasher) const override;
    std::optional<Rect> clip_box() const override { return takes_screen ? std::nullopt : area; }

    /// Around the finished picture, in the node's space.
    std::optional<Rect> warped_ink(float blend) const;
    /// After a change of anything that a cached picture holds.
    void forget_picture();

    DistortionId add_distortion(const effects::Distortion& distortion);
    void set_distortion_time(DistortionId id, double time);
    void remove_distortion(DistortionId id);

    std::vector<Effect> steps;
    Warp warp;
    std::optional<Rect> area;
    BlendMode blend_mode = BlendMode::alpha;
    bool is_cached = false;
    bool takes_screen = false;

private:
    struct Running {
        DistortionId id;
        effects::Distortion distortion;
    };

    /// All that decides whether a picture can be used again.
    struct Signature {
        std::uint64_t fingerprint = 0;
        Rect area{};
        Vec2 density{};
    };

    bool is_warped() const { return !distortions_.empty() || warp != Warp{}; }
    /// How far a frame is behind the end of the tick, in the node's seconds.
    double lag_at(float blend) const;
    float reach() const;
    /// The node's area, before it is warped.
    std::optional<Rect> ink(float blend) const;
    Rect warped(Rect box) const;
    void hash_surfaces(Hasher& hasher) const;

    void draw_in_node_space(Canvas& canvas, Rect whole);
    /// The part of `whole` to draw offscreen, if any can be seen.
    std::optional<Rect> wanted_part(const Canvas& canvas, Rect whole) const;
    void finish(Canvas& canvas, effects::Picture& picture) const;
    /// `frame` is what the warp's unit square stands for.
    void show(Canvas& canvas, const effects::Picture& picture, Rect frame);
    /// The number of cells each way.
    Vec2 mesh_cells(Rect frame) const;

    std::vector<Running> distortions_;
    DistortionId last_distortion_ = 0;

    std::optional<effects::Picture> cache_;
    Signature cache_signature_;
    std::vector<gfx::Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace puck::detail
