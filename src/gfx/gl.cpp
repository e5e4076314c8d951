#include "gfx/gl.hpp"

#include "gfx/renderer.hpp"
#include "gfx/shader_source.hpp"

#include <array>
#include <string_view>

namespace puck::gfx {
namespace {

using DriverLog = std::array<char, 2048>;

/// Zero if it does not compile.
GLuint compile_shader(GLenum stage, const char* start, const std::string& source, DriverLog& log) {
    gl->require_context();
    const GLuint shader = gl->CreateShader(stage);
    const std::array parts{start, source.c_str()};
    gl->ShaderSource(shader, parts.size(), parts.data(), nullptr);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->require_context();
    if (compiled == GL_TRUE) return shader;
    gl->GetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    gl->DeleteShader(shader);
    return 0;
}

bool attach_shader(GLuint program, GLenum stage, const char* start, const std::string& source, DriverLog& log) {
    const GLuint shader = compile_shader(stage, start, source, log);
    if (shader == 0) return false;
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);  // it lasts as long as the program
    return true;
}

/// All desktop drivers do from OpenGL 4.3, and most before.
bool compiles_embedded_glsl() {
    DriverLog log{};
    const GLuint shader =
        compile_shader(GL_VERTEX_SHADER, glsl::embedded_start, "void main() { gl_Position = vec4(0.0); }", log);
    gl->DeleteShader(shader);
    return shader != 0;
}

}  // namespace

Gl::Gl(const platform::GlContext& gl_context) : context{&gl_context} {
    require_context();
    find_functions();
    const auto* version = reinterpret_cast<const char*>(GetString(GL_VERSION));
    is_embedded = version != nullptr && std::string_view{version}.starts_with("OpenGL ES");
}

void Gl::require_context() const {
    if (context->is_lost()) throw ContextLost{};
}

BuiltProgram build_program(const std::string& vertex_source, const std::string& fragment_source, Dialect dialect) {
    const bool is_embedded = gl->is_embedded || (dialect == Dialect::portable && compiles_embedded_glsl());
    const char* start = is_embedded ? glsl::embedded_start : glsl::desktop_start;
    gl->require_context();
    const GLuint program = gl->CreateProgram();
    DriverLog log{};
    if (attach_shader(program, GL_VERTEX_SHADER, start, vertex_source, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, start, fragment_source, log)) {
        gl->LinkProgram(program);
        GLint linked = GL_FALSE;
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        gl->require_context();
        if (linked == GL_TRUE) return {program};
        gl->GetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
    }
    gl->DeleteProgram(program);
    return {.log = log.data()};
}

}  // namespace puck::gfx
