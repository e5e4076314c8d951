#pragma once

#include <puck/gfx/shader.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace puck {
class Hasher;
}

namespace puck::gfx {

struct UniformDeclaration {
    std::string name;
    /// As GLSL spells it.
    std::string type;
    /// 1 unless it is an array, and 0 for an array whose length is not a plain number.
    std::size_t count = 1;
};

/// A game's shader, and what can be told from its text without compiling it.
struct ShaderCode {
    std::string name;
    /// Without comments and `#version`, and with every line where it was.
    std::string text;
    std::uint64_t hash = 0;
    std::vector<UniformDeclaration> uniforms;
    bool uses_time = false;
    /// Whether it has replaced other code in a running game.
    bool is_replacement = false;
};

/// Throws FileError for bytes that are not text, or have no `shade` function.
ShaderCode read_shader_code(std::string_view source, std::string name);

/// It is kept by name, so that it outlasts a change of the code.
struct UniformValue {
    std::string name{};
    std::vector<float> numbers{};
    int integer = 0;
    Texture texture{};
};

/// Makes `shader`, its copies and its clones run the code of `fresh` from now on, with the uniforms that they have. No
/// other thread may be using them. If it does not compile, drawing warns and keeps the program that it had.
void replace_shader_code(const Shader& shader, const Shader& fresh);
/// How many shaders share this one's code, as clones do.
long code_use_count_of(const Shader& shader);
/// Adds all that its picture depends on, given the scene's time.
void hash_shader(const Shader& shader, float time, Hasher& hasher);

}  // namespace puck::gfx

namespace puck::detail {

struct ShaderData {
    std::shared_ptr<gfx::ShaderCode> code;
    std::vector<gfx::UniformValue> values;
};

struct ShaderAccess {
    /// Null for no shader.
    static const ShaderData* data(const Shader& shader) { return shader.data_.get(); }
};

}  // namespace puck::detail
