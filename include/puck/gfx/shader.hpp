#pragma once

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>
#include <puck/gfx/texture.hpp>

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace puck {

namespace detail {
struct ShaderAccess;
struct ShaderData;
}  // namespace detail

/// A fragment shader and the values of its uniforms, for a sprite or an effect. The source is GLSL ES 3.00, and defines
/// a function that gives a premultiplied colour for each `uv` from (0, 0) at the bottom left to (1, 1):
///
///     uniform float amount;
///     vec4 shade(vec2 uv) { return picture(uv + vec2(amount * sin(uv.y * 20.0 + time), 0.0)); }
///
/// It is given `picture(uv)`, which is transparent outside; `time`, the scene's seconds; and `size`, in points.
///
/// It is a handle: copies share the uniforms. It is compiled when it is first drawn, and a mistake in it then throws a
/// FileError that gives its name and the line.
class Shader {
public:
    /// No shader: tests false.
    Shader() = default;
    /// `name` is for errors. Assets::shader() reads one from a file. Throws FileError if there is no `shade` in it.
    explicit Shader(std::string_view source, std::string name = "shader");

    explicit operator bool() const { return data_ != nullptr; }
    std::string name() const;
    /// The same program with uniforms of its own, which start as these are. It costs no second compilation.
    Shader clone() const;

    // A uniform is zero until it is set. These throw Error if the source does not declare it with a type that fits.

    bool has_uniform(std::string_view name) const;
    /// A `float`, or from an integer an `int` too.
    void set(std::string_view name, Arithmetic auto value) {
        set_number(name, static_cast<double>(value), std::integral<decltype(value)>);
    }
    void set(std::string_view name, std::same_as<bool> auto value) { set_flag(name, value); }
    void set(std::string_view name, Vec2 value);
    /// A `vec4` or a `vec3`, not premultiplied.
    void set(std::string_view name, Color value);
    /// Any vector or matrix (by columns) of floats, or the start of an array of them.
    void set(std::string_view name, std::span<const float> values);
    /// A `sampler2D`. It reads Texture::image() premultiplied and smoothly, with y up, and repeats.
    void set(std::string_view name, const Texture& texture);

    /// True for copies of one handle.
    friend bool operator==(const Shader&, const Shader&) = default;

private:
    friend struct detail::ShaderAccess;

    void set_number(std::string_view name, double value, bool is_integer);
    void set_flag(std::string_view name, bool value);

    std::shared_ptr<detail::ShaderData> data_;
};

}  // namespace puck
