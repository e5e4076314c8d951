#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace puck::gfx
