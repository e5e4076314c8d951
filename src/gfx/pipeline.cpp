#include "gfx/pipeline.hpp"

#include "core/format.hpp"
#include "gfx/gl.hpp"
#include "gfx/page.hpp"
#include "gfx/shader_source.hpp"

#include <algorithm>
#include <string>

namespace puck::gfx {

namespace {

/// As in the shaders' layout qualifiers.
enum AttributeLocation : GLuint { at_position, at_tint, at_flash, at_uv, at_edges };

struct BlendFactors {
    GLenum equation;
    GLenum source;
    GLenum target;
    /// Whether the target becomes more opaque. Light and shadow leave its alpha alone.
    bool covers;
};

void apply_blend(BlendMode mode) {
    constexpr std::array<BlendFactors, 6> by_mode{{
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, true},
        {GL_FUNC_ADD, GL_ONE, GL_ONE, false},
        {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE, false},
        {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, false},
        {GL_FUNC_ADD, GL_DST_COLOR, GL_SRC_COLOR, false},
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, true},
    }};
    if (mode == BlendMode::replace) {
        gl->Disable(GL_BLEND);
        return;
    }
    const BlendFactors& factors = by_mode.at(static_cast<std::size_t>(mode));
    gl->Enable(GL_BLEND);
    gl->BlendEquationSeparate(factors.equation, GL_FUNC_ADD);
    gl->BlendFuncSeparate(factors.source, factors.target, factors.covers ? GL_ONE : GL_ZERO,
                          factors.covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

const void* buffer_offset(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers
}

template <class Record>
void set_attribute(AttributeLocation location, GLint count, GLenum type, std::size_t offset) {
    const GLboolean is_color = type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE;
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, count, type, is_color, sizeof(Record), buffer_offset(offset));
    gl->VertexAttribDivisor(location, std::is_same_v<Record, Quad> ? 1 : 0);
}

}  // namespace

Pipeline::Pipeline() {
    GLuint vertex_array = 0;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->Disable(GL_DITHER);

    gl->GenSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
    for (const Filter filter : {Filter::linear, Filter::nearest, Filter::mipmap}) {
        const GLuint sampler = samplers_[static_cast<std::size_t>(filter)];
        const GLint mode = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                              filter == Filter::mipmap ? GL_LINEAR_MIPMAP_LINEAR : mode);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, mode);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

void Pipeline::draw_quads(const Material& material, std::size_t offset, std::size_t count) {
    apply(material, Geometry::quads);
    set_attribute<Quad>(at_position, 2, GL_FLOAT, offset + offsetof(Quad, origin));
    set_attribute<Quad>(at_edges, 4, GL_FLOAT, offset + offsetof(Quad, x_edge));
    set_attribute<Quad>(at_uv, 4, GL_UNSIGNED_SHORT, offset + offsetof(Quad, uv));
    set_attribute<Quad>(at_tint, 4, GL_UNSIGNED_BYTE, offset + offsetof(Quad, tint));
    set_attribute<Quad>(at_flash, 4, GL_UNSIGNED_BYTE, offset + offsetof(Quad, flash));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

void Pipeline::draw_triangles(const Material& material, std::size_t vertex_offset, std::size_t index_offset,
                              std::size_t index_count) {
    apply(material, Geometry::triangles);
    set_attribute<Vertex>(at_position, 2, GL_FLOAT, vertex_offset + offsetof(Vertex, position));
    set_attribute<Vertex>(at_uv, 2, GL_FLOAT, vertex_offset + offsetof(Vertex, uv));
    set_attribute<Vertex>(at_tint, 4, GL_UNSIGNED_BYTE, vertex_offset + offsetof(Vertex, tint));
    set_attribute<Vertex>(at_flash, 4, GL_UNSIGNED_BYTE, vertex_offset + offsetof(Vertex, flash));
    gl->DisableVertexAttribArray(at_edges);
    gl->DrawElements(GL_TRIANGLES, static_cast<GLsizei>(index_count), GL_UNSIGNED_INT, buffer_offset(index_offset));
}

const Pipeline::Program& Pipeline::program_for(ProgramKey key) {
    const auto found = std::ranges::find(programs_, key, &Program::key);
    if (found != programs_.end()) return *found;

    const bool quads = key.geometry == Geometry::quads;
    std::string start = quads ? "#define COLOR_VARYING flat\n" : "#define COLOR_VARYING smooth\n";
    if (key.flashes) start += "#define FLASHES\n";
    if (key.doubles) start += "#define DOUBLES\n";
    const auto [name, log] =
        build_program(start + glsl::vertex_common + (quads ? glsl::quad_vertex : glsl::triangle_vertex),
                      start + glsl::fragment_common + glsl::default_shade);
    if (name == 0) fail("The graphics driver refuses a built-in shader: {}", log);
    programs_.push_back({key, name, gl->GetUniformLocation(name, "projection")});
    return programs_.back();
}

int Pipeline::use_program(const Material& material, Geometry geometry) {
    const bool doubles = material.blend == BlendMode::multiply_x2;
    if (material.shading != ShadingId::none) {
        return shadings_.apply(material, samplers_.at(static_cast<std::size_t>(material.filter)));
    }
    const Program& program = program_for({geometry, material.may_flash, doubles});
    gl->UseProgram(program.name);
    return program.projection_location;
}

void Pipeline::apply(const Material& material, Geometry geometry) {
    const auto& [x_axis, y_axis, origin] = projection_;
    const std::array<float, 6> projection{x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y};
    gl->Uniform2fv(use_program(material, geometry), 3, projection.data());
    bind_page(material.page);
    gl->BindSampler(0, samplers_.at(static_cast<std::size_t>(material.filter)));
    apply_blend(material.blend);
    const BlendMode mode = material.blend;
    if (mode != BlendMode::alpha && mode != BlendMode::add && mode != BlendMode::replace) ++backdrop_draws_;
}

}  // namespace puck::gfx
