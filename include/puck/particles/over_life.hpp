#pragma once

// How a property differs between particles, and over the life of each.

#include <puck/core/angle.hpp>
#include <puck/core/color.hpp>

#include <initializer_list>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace puck {

namespace detail {
template <class T>
inline constexpr T particle_zero{};
template <>
inline constexpr Color particle_zero<Color> = colors::clear;

template <class T>
inline constexpr T particle_default{};
template <>
inline constexpr float particle_default<float> = 1;
template <>
inline constexpr Color particle_default<Color> = colors::white;
}  // namespace detail

/// Each particle draws its own value, evenly from `mean - spread` to `mean + spread`; a colour's channels are drawn
/// apart. Write `100`, or `{100, 20}` for 80 to 120. SpriteKit's "range" is twice this spread.
template <class T>
struct Varied {
    T mean = detail::particle_zero<T>;
    T spread = detail::particle_zero<T>;

    constexpr Varied() = default;
    template <class Mean = T, class Spread = T>
        requires std::is_convertible_v<Mean, T> && std::is_convertible_v<Spread, T>
    constexpr Varied(Mean middle, Spread either_way = detail::particle_zero<T>)
        : mean{static_cast<T>(middle)}, spread{static_cast<T>(either_way)} {}

    friend constexpr bool operator==(const Varied&, const Varied&) = default;
};

/// A Varied that may be absent. Unlike a plain std::optional, it can be written as `{100, 20}`.
template <class T>
struct OptionalVaried : std::optional<Varied<T>> {
    constexpr OptionalVaried() = default;
    constexpr OptionalVaried(std::nullopt_t /*none*/) {}
    constexpr OptionalVaried(Varied<T> varied) : std::optional<Varied<T>>{varied} {}
    template <class Mean = T, class Spread = T>
        requires std::is_convertible_v<Mean, T> && std::is_convertible_v<Spread, T>
    constexpr OptionalVaried(Mean middle, Spread either_way = detail::particle_zero<T>)
        : std::optional<Varied<T>>{std::in_place, middle, either_way} {}
};

/// How a value gets from one keyframe to the next.
enum class Interpolation {
    linear,
    spline,  ///< Along a smooth curve through them all.
    step,    ///< It keeps each value until the next one's time.
};

template <class T>
struct Keyframe {
    /// As a fraction of a particle's life.
    float time = 0;
    T value{};
};

/// A vector of keyframes, for float, Angle or Color.
template <class T>
class Keyframes : public std::vector<Keyframe<T>> {
public:
    Keyframes() = default;
    Keyframes(std::initializer_list<Keyframe<T>> frames) : std::vector<Keyframe<T>>(frames) {}
    Keyframes(std::vector<Keyframe<T>> frames) : std::vector<Keyframe<T>>(std::move(frames)) {}
    Keyframes(const Keyframes&) = default;
    Keyframes(Keyframes&&) noexcept = default;
    Keyframes& operator=(const Keyframes&) = default;
    Keyframes& operator=(Keyframes&&) noexcept = default;
    ~Keyframes();
};

/// A property over a particle's life: `{1, 0}` goes from 1 to 0, and `{{8, 2}}` stays somewhere from 6 to 10.
template <class T>
struct OverLife {
    /// 1, white or no angle, unless it is given.
    Varied<T> start = detail::particle_default<T>;
    /// Reached, in a straight line, as the particle dies.
    OptionalVaried<T> end{};
    /// Added for each second of its age.
    Varied<T> per_second{};
    /// By rising time. They multiply what the fields above give; those of an angle are added to it.
    Keyframes<T> keyframes{};
    Interpolation interpolation = Interpolation::linear;
    /// Whether the keyframes start again after the last one, or keep its value.
    bool loop = false;
};

}  // namespace puck
