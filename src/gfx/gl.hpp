#pragma once

// The OpenGL that Puck calls: a part of what OpenGL 3.3, OpenGL ES 3.0 and WebGL 2 share.

#include "platform/gl_context.hpp"

#include <GLES3/gl3.h>

#include <cstdint>
#include <string>

// clang-format off
#define PUCK_COMMON_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler) X(BindTexture) \
    X(BindVertexArray) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) \
    X(BufferSubData) X(Clear) X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) \
    X(DeleteProgram) X(DeleteShader) X(DeleteTextures) X(Disable) X(DisableVertexAttribArray) X(DrawArraysInstanced) \
    X(DrawElements) X(Enable) X(EnableVertexAttribArray) X(Finish) X(FramebufferTexture2D) X(GenBuffers) \
    X(GenFramebuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetActiveUniform) X(GetIntegerv) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetUniformLocation) \
    X(LinkProgram) X(ReadPixels) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameteri) \
    X(TexSubImage2D) X(Uniform1f) X(Uniform1fv) X(Uniform1i) X(Uniform2fv) X(Uniform3fv) X(Uniform4f) X(Uniform4fv) \
    X(UniformMatrix2fv) X(UniformMatrix3fv) X(UniformMatrix4fv) X(UseProgram) X(VertexAttribDivisor) \
    X(VertexAttribPointer) X(Viewport)

// These are null on the web. WebGL maps no buffers, and the two checks would wait for the browser's graphics process,
// which answers a lack of memory by losing the context.
#define PUCK_NATIVE_GL_FUNCTIONS(X) \
    X(CheckFramebufferStatus) X(FlushMappedBufferRange) X(GetError) X(MapBufferRange) X(UnmapBuffer)
// clang-format on

namespace puck::gfx {

/// One context's functions: `gl->Clear(...)` is glClear.
struct Gl {
    /// The context must be current. Throws Error if its driver lacks a function, and ContextLost.
    explicit Gl(const platform::GlContext& gl_context);

    /// Throws ContextLost if it is. A lost context fails every check, so ask this before blaming anything else.
    void require_context() const;

    const platform::GlContext* context;
    bool is_embedded = false;

#define PUCK_DECLARE(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    PUCK_COMMON_GL_FUNCTIONS(PUCK_DECLARE)
    PUCK_NATIVE_GL_FUNCTIONS(PUCK_DECLARE)
#undef PUCK_DECLARE

private:
    void find_functions();
};

/// Those of the context that a Renderer last made current on this thread.
inline thread_local const Gl* gl = nullptr;

struct BuiltProgram {
    /// Zero if it did not compile or link.
    std::uint32_t name = 0;
    /// The driver's reasons.
    std::string log{};
};

enum class Dialect {
    /// The context's own GLSL, for source that is known to be valid as both kinds.
    fastest,
    /// GLSL ES 3.00 wherever the driver has it, so that a desktop accepts and refuses what a browser does.
    portable,
};

/// Both sources get the start of the dialect. Throws ContextLost.
BuiltProgram build_program(const std::string& vertex_source, const std::string& fragment_source,
                           Dialect dialect = Dialect::fastest);

}  // namespace puck::gfx
