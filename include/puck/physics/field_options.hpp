#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/time.hpp>
#include <puck/geometry/shape.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace puck {

/// A part of the plane: a Shape, or several combined by `|` (either), `&` (both), `-` (but not) and `~` (outside).
/// It is immutable and cheap to copy.
class Region {
public:
    /// Everywhere.
    Region() = default;
    Region(const Shape& shape);

    /// Costs a step for each part.
    bool contains(Vec2 point) const;
    /// A rectangle that holds it all, unless it goes on for ever.
    std::optional<Rect> bounds() const;

    /// These throw Error if the result would be made of more than 1,000 parts.
    friend Region operator|(const Region& a, const Region& b);
    friend Region operator&(const Region& a, const Region& b);
    friend Region operator-(const Region& a, const Region& b);
    friend Region operator~(const Region& region);

private:
    struct Tree;

    std::shared_ptr<const Tree> tree_;
    bool inverted_ = false;
};

// Declared again so that they apply to shapes.
Region operator|(const Region& a, const Region& b);
Region operator&(const Region& a, const Region& b);
Region operator-(const Region& a, const Region& b);
Region operator~(const Region& region);

/// What a field does, and so what its strength means. A negative strength does the opposite.
enum class FieldType {
    linear_gravity,  ///< Accelerates along the direction, in points a second squared.
    radial_gravity,  ///< Accelerates towards the field's node, likewise.
    drag,            ///< Takes away this part of the velocity each second.
    vortex,          ///< Accelerates anticlockwise round the node.
    velocity,        ///< Sets the velocity to the direction times the strength, whatever else acts.
    noise,           ///< Accelerates by up to the strength, in a way that varies smoothly with place and time.
    turbulence,      ///< Noise times the speed of what it acts on.
    spring,          ///< Accelerates towards the node by the strength times the distance.
    electric,        ///< Pushes away from the node with a force of the strength times the charge.
    magnetic,        ///< Turns the velocity clockwise by strength times charge over mass, in radians a second.
    custom,          ///< Applies the force that `function` gives, times the strength.
};

/// What a field's function is told, in the world's space. A particle has a mass and a charge of 1.
struct FieldSample {
    Vec2 position{};
    Vec2 velocity{};
    float mass = 1;
    float charge = 1;
    Seconds dt{};
};

struct FieldOptions {
    FieldType type = FieldType::radial_gravity;
    float strength = 1;
    /// For linear gravity and velocity. It turns with the node, and its length multiplies the strength.
    Vec2 direction{0, -1};
    /// The strength is multiplied by (falloff_distance / distance) to this power, -8 to 8. If not given, it is 2 for
    /// radial gravity and otherwise 0.
    std::optional<float> falloff{};
    /// Where the strength is as given, in the world's points.
    float falloff_distance = 150;
    /// Anything nearer counts as being this far away, so that the strength has a limit.
    float min_distance = 1;
    /// Where it acts, in the node's own space. A body is tested by its centre of mass.
    Region region{};
    /// It acts on the bodies and emitters whose `fields` have one of these.
    Mask category = Mask::all();
    /// Silences the fields that are not exclusive, for whatever it acts on.
    bool exclusive = false;
    /// For noise and turbulence: the size of a swirl in points, and how many times a second the pattern changes.
    float noise_size = 100;
    float noise_speed = 1;
    /// A custom field's force. For a velocity field it is optional, and takes the place of the direction.
    std::function<Vec2(const FieldSample&)> function{};
};

}  // namespace puck
