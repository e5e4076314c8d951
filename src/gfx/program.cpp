#include "gfx/program.hpp"

#include "gfx/shader_source.hpp"

#include <epoxy/gl.h>

#include <array>

namespace puck::gfx {

namespace {

using DriverLog = std::array<char, 2048>;

bool attach_shader(GLuint program, GLenum stage, const std::string& source, DriverLog& log) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{epoxy_is_desktop_gl() ? glsl::desktop_start : glsl::embedded_start, source.c_str()};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // it lasts as long as the program

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != GL_TRUE) glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return compiled == GL_TRUE;
}

}  // namespace

BuiltProgram build_program(const std::string& vertex_source, const std::string& fragment_source) {
    const GLuint program = glCreateProgram();
    DriverLog log{};
    if (attach_shader(program, GL_VERTEX_SHADER, vertex_source, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment_source, log)) {
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked == GL_TRUE) return {program};
        glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
    }
    glDeleteProgram(program);
    return {.log = log.data()};
}

}  // namespace puck::gfx
