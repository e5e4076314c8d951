#pragma once

#include "gfx/shader_code.hpp"

#include <puck/gfx/shader.hpp>

#include <vector>

namespace puck {
class Hasher;
}

namespace puck::gfx {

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
