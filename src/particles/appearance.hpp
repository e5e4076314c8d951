#pragma once

#include "core/compiler.hpp"
#include "gfx/renderer.hpp"
#include "particles/curve.hpp"
#include "particles/pool.hpp"

#include <puck/particles/emitter_options.hpp>

#include <utility>

namespace puck::particles {

/// The side of a shape whose size is not given, in points.
inline constexpr float default_shape_size = 16;

/// Drawn on first use, and then shared by every App. A square has no texture.
Texture shape_texture(ParticleShape shape);

/// How a layer is to be drawn in one frame.
struct Showing {
    /// From the particles' space to the world's.
    Transform to_world{};
    float opacity = 1;
    /// How long before the end of the last step the frame's moment lies.
    float seconds_back = 0;
    Vec2 acceleration{};
    Filter default_filter = Filter::linear;
};

/// How the particles of one layer look.
class Appearance {
public:
    explicit Appearance(const EmitterOptions& options);

    void draw(gfx::Renderer& renderer, const Pool& pool, const Showing& showing);

private:
    struct Frame;
    struct Quads;

    void shape(const ParticleBlock& block, const Moment& moment, const Frame& frame, Quads& PUCK_RESTRICT quads) const;
    void shade(const Moment& moment, float opacity, Quads& PUCK_RESTRICT quads) const;
    std::size_t fill(std::span<const ParticleBlock> blocks, const Frame& frame, gfx::Quad* out);

    Texture texture_;
    Vec2 size_;
    Curve scale_;
    Curve rotation_;
    std::array<Curve, 4> color_;
    Curve color_blend_;
    Curve alpha_;
    Curve glow_;
    Curve z_;
    float stretch_;
    bool faces_motion_;
    /// Whether any particle can be other than upright.
    bool turns_;
    BlendMode blend_mode_;
    std::optional<Filter> filter_;

    std::vector<gfx::QuadRun> runs_;
    // Only for a z that varies: the quads, and the z and the index of each.
    std::vector<gfx::Quad> unsorted_;
    std::vector<std::pair<float, std::size_t>> order_;
};

}  // namespace puck::particles
