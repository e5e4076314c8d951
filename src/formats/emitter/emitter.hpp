#pragma once

// Particle emitters as plain data: Particle Designer's .plist and .pex, and SpriteKit's .sks.
// Whatever the file's conventions: points and seconds, y up, radians anticlockwise, and spreads that are plus or minus.

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>

#include "formats/document/keyed_archive.hpp"
#include "formats/document/references.hpp"
#include "formats/document/resolver.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace puck::formats::emitter {

/// Each particle draws its own value, evenly from `mean - spread` to `mean + spread`, for each axis or channel apart.
/// Clamp what is drawn: colours to 0 to 1, sizes and lifetimes to zero or more.
template <class T>
struct Varied {
    T mean{};
    /// Never negative.
    T spread{};

    friend bool operator==(const Varied&, const Varied&) = default;
};

enum class Interpolation { linear, spline, step };

template <class T>
struct Keyframe {
    /// As a fraction of a particle's life.
    float time = 0;
    T value{};
};

template <class T>
struct Keyframes {
    /// By rising time.
    std::vector<Keyframe<T>> frames{};
    Interpolation interpolation = Interpolation::linear;
    /// Whether they start again after the last, or keep its value.
    bool loops = false;
};

/// How a value changes over a particle's life. Keyframes, if there are any, say it all. Otherwise it goes from `start`
/// straight to `end` if there is one, or else changes by `speed` each second.
template <class T>
struct Track {
    Varied<T> start{};
    std::optional<Varied<T>> end{};
    T speed{};
    Keyframes<T> keyframes{};
};

/// Cocos's radius mode. A particle is at `radius` from the emitter, along a direction that starts as Emitter::angle.
struct Orbit {
    Track<float> radius{};
    Varied<float> angular_speed{};
};

/// As puck::BlendMode.
enum class Blend { alpha, add, subtract, multiply, multiply_x2, screen, replace };

struct Emitter {
    /// "Particle Designer plist", "Particle Designer pex" or "SpriteKit".
    std::string format{};
    /// With no name, bytes or problem, particles are plain squares.
    ImageRef texture{};
    Blend blend = Blend::alpha;

    /// Particles a second.
    float birth_rate = 0;
    /// The most that live at once; births wait for room. Zero is no limit.
    int max_alive = 0;
    /// How many are ever born. Zero is no limit.
    int total = 0;
    /// For how many seconds they are born; absent is for ever.
    std::optional<float> duration{};
    Varied<float> lifetime{};

    /// Where they are born, relative to the emitter.
    Varied<Vec2> position{};
    /// Added to the position, along `angle`.
    Varied<float> distance{};
    Varied<float> angle{};
    Varied<float> speed{};
    Vec2 acceleration{};
    /// Away from the emitter, and anticlockwise round it.
    Varied<float> radial_acceleration{};
    Varied<float> tangential_acceleration{};
    /// Takes the place of the position, the speed and the accelerations.
    std::optional<Orbit> orbit{};
    /// Whether they stay where they are when the emitter moves.
    bool stay_behind = false;
    /// The categories of the fields that act on them.
    std::uint32_t field_mask = 0;

    /// A particle measures `size` times `scale`. A size of zero is the texture's.
    Vec2 size{};
    Track<float> scale{.start = {1, 0}};
    Track<float> rotation{};
    /// Whether `rotation` starts as the direction in which a particle leaves.
    bool faces_direction = false;
    /// The texture is multiplied by a mix of white and `color`, which is all `color` at a `color_blend` of 1.
    Track<Color> color{.start = {colors::white, colors::clear}, .speed = colors::clear};
    Track<float> color_blend{.start = {1, 0}};
    /// Multiplies the colour's alpha.
    Track<float> alpha{.start = {1, 0}};
    Track<float> z{};
};

/// Throws FileError. A missing or damaged texture is no fault: see its ImageRef.
Emitter read_emitter(const std::string& path, const ReadOptions& options = {});

Emitter read_particle_designer(const Value& root, Resolver& resolver);
Emitter read_sprite_kit(const Value& root, Resolver& resolver);
/// An SKEmitterNode anywhere in an archive, without its texture.
Emitter read_sprite_kit_node(const KeyedArchive& archive, const Value& node);
/// An SKBlendMode, which may be missing.
Blend sprite_kit_blend(const Value& mode);

/// The texture that `name` names or `data` holds; either may be missing.
ImageRef read_texture(const Value& name, const Value& data, Resolver& resolver);

}  // namespace puck::formats::emitter
