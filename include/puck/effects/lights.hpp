#pragma once

// Lights fall on the sprites that ask for them (Sprite::set_lighting), and on pictures with effect::lighting. All three
// nodes here are off while they are hidden, and a light's alpha dims it.

#include <puck/collision/category.hpp>
#include <puck/core/color.hpp>
#include <puck/geometry/path.hpp>
#include <puck/scene/node.hpp>

namespace puck {

namespace detail {
class CasterPart;
class LightPart;
}  // namespace detail

struct LightOptions {
    Color color = colors::white;
    /// Where it has faded to nothing, in the node's points.
    float radius = 200;
    /// Above 1, it makes things brighter than their own colours.
    float intensity = 1;
    /// The power by which it fades: 1 is evenly, and 0 is not at all.
    float falloff = 2;
    /// How far above the scene it hangs, for normal maps. Lower rakes more.
    float height = 60;
    Mask category = Category{0};
    /// How much of this light a shadow takes away. Zero casts none.
    float shadow_opacity = 1;
    /// The width of a shadow's edge, up to 10 degrees.
    Angle shadow_softness = Angle::from_degrees(1.5);

    friend bool operator==(const LightOptions&, const LightOptions&) = default;
};

/// A point light. Of those that reach the view, the 32 nearest to its middle shine.
class Light : public Node {
public:
    explicit Light(const LightOptions& options = {});

    LightOptions options() const;
    /// Throws Error, and changes nothing, for a value out of its range.
    void set_options(const LightOptions& options);

    Color color() const;
    void set_color(Color color);
    float radius() const;
    void set_radius(float radius);
    float intensity() const;
    void set_intensity(float intensity);

private:
    detail::LightPart* part_;
};

/// Light that is everywhere, and in shadows too. Without any, a lit sprite is black where no light reaches it.
class AmbientLight : public Node {
public:
    explicit AmbientLight(Color color, Mask category = Category{0});

    Color color() const;
    void set_color(Color color);
    Mask category() const;
    void set_category(Mask category);

private:
    detail::LightPart* part_;
};

/// An outline that casts shadows, and draws nothing. A closed one is itself lit, and keeps in a light that is within
/// it. An open one is a thin wall.
class ShadowCaster : public Node {
public:
    /// An empty path stands for the parent's local_bounds(), whatever they are at the time.
    explicit ShadowCaster(const Path& outline = {}, Mask blocks = Mask::all());

    Path outline() const;
    void set_outline(const Path& outline);
    /// The categories of the lights that it stops.
    Mask blocks() const;
    void set_blocks(Mask categories);

private:
    detail::CasterPart* part_;
};

}  // namespace puck
