#pragma once

#include "drawing/surfaces.hpp"
#include "effects/node_part.hpp"

#include <puck/effects/lights.hpp>

#include <deque>
#include <map>

namespace puck::detail {

class LightPart final : public effects::NodePart {
public:
    LightPart(const Node& node, bool ambient);
    void on_removed() override;

    /// An ambient light uses only the colour and the category.
    LightOptions options;
    const bool is_ambient;
};

class CasterPart final : public effects::NodePart {
public:
    explicit CasterPart(const Node& node);
    void on_removed() override;

    Path outline;
    /// `outline`, with closed lines running anticlockwise.
    std::vector<Polyline> lines;
    Mask blocks;
};

}  // namespace puck::detail

namespace puck::effects {

/// Turns a scene's lights and casters into what the shader reads, once in each view that draws something lit.
///
/// A light's shadows are one row of a picture: how far it gets in each direction. That costs a step for each edge
/// within its reach, and one for each direction that the edge covers.
class SceneLights final : public detail::LightSource {
public:
    explicit SceneLights(detail::Stage& stage) : stage_{&stage} {}
    /// Makes them if the scene has none yet.
    static SceneLights& of(detail::Stage& stage);

    void begin_view(Rect view) override;
    void widen_view(Rect area) override;
    const gfx::LightSet* lights_for(const Lighting& lighting) override;

    /// By their nodes' ids, and so in order of creation.
    std::map<std::uint64_t, const detail::LightPart*> lights;
    std::map<std::uint64_t, const detail::CasterPart*> casters;

private:
    struct Shining {
        gfx::LightSet::Light light;
        Mask category;
    };

    /// In the world. It stops the light that comes from its left.
    struct Edge {
        Vec2 from;
        Vec2 to;
        Mask blocks;
    };

    struct Selection {
        Mask lit_by;
        Mask shadowed_by;
        bool is_current = false;
        gfx::LightSet set{};
    };

    void prepare();
    void add_light(const detail::LightPart& part);
    void add_edges(const detail::CasterPart& caster, Rect lit_area);
    void add_line(std::span<const Vec2> points, bool closed, const Transform& to_world, Mask blocks);
    void cast_shadows(Shining& shining, int row);
    void select(Selection& selection);

    detail::Stage* stage_;
    Rect view_;
    bool is_prepared_ = false;

    Mask categories_;
    std::vector<Shining> ambients_;
    std::vector<Shining> points_;
    /// The reaches of the lights that miss the view.
    std::vector<Rect> culled_;
    std::vector<Edge> edges_;
    /// Working memory of select().
    std::vector<gfx::LightSet::Light> selected_;
    Image shadows_;
    std::uint64_t fingerprint_ = 0;
    /// One for each pair of masks that has been asked for. A frame's shadings point into it.
    std::deque<Selection> selections_;
};

/// Fills in the set's `grid` and `table`, for drawing `view`. It allocates nothing once the table has grown.
void make_light_table(std::span<const gfx::LightSet::Light> lights, Rect view, gfx::LightSet& set);

}  // namespace puck::effects
