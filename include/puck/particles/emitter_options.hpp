#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/time.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/particles/emission_area.hpp>
#include <puck/particles/over_life.hpp>

#include <optional>
#include <vector>

namespace puck {

/// The white pictures that need no file.
enum class ParticleShape {
    soft,    ///< A dot that fades towards its edge.
    disc,    ///< A dot with a sharp edge.
    square,  ///< Plain colour.
    puff,    ///< A lumpy cloud.
    streak,  ///< A comet with its head to the right.
    star,    ///< A glint with four points.
    ring,    ///< A shock wave.
};

/// What a particle's rotation is measured from. Its picture's right-hand side points that way.
enum class ParticleFacing {
    fixed,   ///< The emitter's x axis.
    launch,  ///< The direction in which it left.
    motion,  ///< The direction in which it is moving.
};

/// Cocos2D's radius mode: each particle circles the emitter, starting on the side that its direction gives.
struct ParticleOrbit {
    OverLife<float> radius{100};
    /// Each second.
    Varied<Angle> angular_speed{};
};

/// All that describes an emitter. Lengths are in points of the emitter's space, so its scale resizes the whole effect.
struct EmitterOptions {
    /// The most particles that live at once in one layer, whatever is asked for.
    static constexpr int max_particles = 1'000'000;

    // When they are born.

    /// Particles a second.
    float rate = 0;
    /// Born together at the start, besides those of `rate`.
    int burst = 0;
    /// From the emitter's start to this layer's.
    Seconds delay{};
    /// For how long `rate` holds; for ever if there is none.
    std::optional<Seconds> duration{};
    /// How many `rate` gives in all. Zero is no limit.
    int total = 0;
    /// Nothing is born while this many live. Zero is no limit.
    int max_alive = 0;
    Varied<Seconds> lifetime = Seconds{1};
    /// The emitter starts as if it had been running for this long.
    Seconds prewarm{};

    // Where they start, and how they move.

    EmissionArea area{};
    /// Every way, unless it is given.
    Varied<Angle> direction{Angle{}, Angle::from_degrees(180)};
    /// Measures `direction` from the line that runs from the emitter through the place of birth.
    bool outward = false;
    /// A head start along the direction.
    Varied<float> distance{};
    Varied<float> speed{};
    /// For particles that stay behind, it keeps its direction when the emitter turns, as gravity should.
    Vec2 acceleration{};
    /// Away from the emitter, and anticlockwise around it.
    Varied<float> radial_acceleration{};
    Varied<float> tangential_acceleration{};
    /// Slows them as air does: a particle coasts for `speed / drag` points.
    float drag = 0;
    /// Takes the place of the speed, the accelerations, the drag and the fields.
    std::optional<ParticleOrbit> orbit{};
    /// Whether they are left in the world when the emitter moves, or ride along with it.
    bool stay_behind = false;
    /// The share of the emitter's own velocity that particles which stay behind start with.
    float inherit_velocity = 0;
    /// The categories of the physics fields that act on them.
    Mask fields = Mask::none();

    // How they look.

    Texture texture{};
    /// Drawn when there is no texture.
    ParticleShape shape = ParticleShape::soft;
    /// Before `scale`. Zero is the texture's size, or 16 points for a shape.
    Vec2 size{};
    OverLife<float> scale{};
    OverLife<Angle> rotation{};
    ParticleFacing facing = ParticleFacing::fixed;
    /// Makes each one wider by the distance that it travels in this time: for streaks that face their motion.
    Seconds stretch{};
    /// Multiplies the picture.
    OverLife<Color> color{};
    /// How far `color` applies: at 0 the picture keeps its own colours.
    OverLife<float> color_blend{};
    OverLife<float> alpha{};
    /// Under BlendMode::alpha, goes from covering what is behind (0) to adding light (1). Part of the way, it glows on
    /// a dark background and still shows on a white one.
    OverLife<float> glow{0};
    /// Among the particles of this layer, higher is drawn later; ties go oldest first. Varying it costs a sort a frame.
    OverLife<float> z{0};
    BlendMode blend_mode = BlendMode::alpha;
    /// For a texture. Without one of its own, it is the scene's default_filter().
    std::optional<Filter> filter{};

    // The emitter as a whole.

    /// Removes the node once Emitter::is_finished(). That of a layer is ignored.
    bool removes_when_finished = false;
    /// Further kinds of particle, each drawn over those before: the flames over an explosion's smoke.
    std::vector<EmitterOptions> layers{};
};

}  // namespace puck
