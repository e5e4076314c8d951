#include "gfx/shadings.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "gfx/gl.hpp"
#include "gfx/page.hpp"
#include "gfx/shading_source.hpp"
#include "gfx/texture_data.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace puck::gfx {

namespace {

/// Unit 0 holds the quad's own page.
enum TextureUnit : GLint { second_unit = 1, shadow_unit = 2, table_unit = 3, first_free_unit = 4 };

static_assert(sizeof(LightSet::Light) == 12 * sizeof(float));

/// Drivers start a message with "0:12(5): error: ", "ERROR: 0:12: " or "0(12) : error C1008: ".
FileError compile_error(const std::string& file, std::string_view log) {
    const std::size_t error = std::min(log.find("error"), log.find("ERROR"));
    const std::size_t line_break = error == std::string_view::npos ? error : log.rfind('\n', error);
    std::string_view message = log.substr(line_break == std::string_view::npos ? 0 : line_break + 1);
    message = message.substr(0, message.find('\n'));
    if (message.starts_with("ERROR: ")) message.remove_prefix(7);

    std::string place;
    if (message.starts_with("0:") || message.starts_with("0(")) {
        place = format_text("line {}", message.substr(2, message.find_first_not_of("0123456789", 2) - 2));
        message.remove_prefix(std::min(message.find(": "), message.size() - 2) + 2);
    }
    if (message.starts_with("error: ")) message.remove_prefix(7);
    std::string cause{formats::trim_space(message)};
    if (place.empty() && cause.find("shade") != std::string::npos) cause += "; a shader defines vec4 shade(vec2 uv)";
    return {file, place, cause};
}

/// Makes the unit the active one first, because finding the page may bind another.
template <class FindPage>
void bind_to_unit(GLint unit, GLuint sampler, const FindPage& find_page) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    bind_page(find_page());
    gl->BindSampler(unit, sampler);
    gl->ActiveTexture(GL_TEXTURE0);
}

void set_floats(GLenum type, GLint location, GLsizei count, const float* numbers) {
    if (type == GL_FLOAT) gl->Uniform1fv(location, count, numbers);
    if (type == GL_FLOAT_VEC2) gl->Uniform2fv(location, count, numbers);
    if (type == GL_FLOAT_VEC3) gl->Uniform3fv(location, count, numbers);
    if (type == GL_FLOAT_VEC4) gl->Uniform4fv(location, count, numbers);
    if (type == GL_FLOAT_MAT2) gl->UniformMatrix2fv(location, count, GL_FALSE, numbers);
    if (type == GL_FLOAT_MAT3) gl->UniformMatrix3fv(location, count, GL_FALSE, numbers);
    if (type == GL_FLOAT_MAT4) gl->UniformMatrix4fv(location, count, GL_FALSE, numbers);
}

GLuint make_repeating_sampler() {
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);  // the rest is as GL starts it
    return sampler;
}

}  // namespace

void Shadings::begin_frame() {
    shadings_.clear();
    to_lights = {};
    whole_pages_.begin_frame();
}

ShadingId Shadings::add(const Shading& shading) {
    // Only neighbours in draw order can share a batch, so the latest few are enough to look through.
    constexpr std::size_t looked_through = 32;
    for (std::size_t count = shadings_.size(); count > 0 && count + looked_through > shadings_.size(); --count) {
        if (shadings_[count - 1] == shading) return static_cast<ShadingId>(count);
    }
    if (shadings_.size() == std::numeric_limits<std::uint16_t>::max()) {
        fail("A frame cannot be drawn with more than {} different shaders and effects", shadings_.size());
    }
    shadings_.push_back(shading);
    return static_cast<ShadingId>(shadings_.size());
}

int Shadings::apply(const Material& material, std::uint32_t sampler) {
    const Shading& shading = shadings_.at(static_cast<std::size_t>(material.shading) - 1);
    const bool lit = shading.lights != nullptr;
    const Variant variant{.lit = lit,
                          .has_normals = lit && shading.normal_map,
                          .doubles = material.blend == BlendMode::multiply_x2,
                          .has_mipmaps = material.filter == Filter::mipmap};
    const Program& program = program_for(shading.shader, variant);
    gl->UseProgram(program.name);
    gl->Uniform1f(program.at.time, shading.time);
    gl->Uniform4fv(program.at.arguments, 5, shading.arguments.data());
    const auto& [low, high] = shading.normal_area;
    gl->Uniform4f(program.at.normal_area, low.x, low.y, high.x, high.y);
    bind_to_unit(second_unit, sampler,
                 [&] { return shading.normal_map ? whole_pages_.page_of(shading.normal_map) : shading.second_page; });
    if (lit) set_lights(program, *shading.lights);
    if (shading.shader) set_uniforms(program, shading.shader);
    return program.at.projection;
}

const Shadings::Program& Shadings::program_for(const Shader& shader, Variant variant) {
    const std::shared_ptr<const ShaderCode> code = shader ? detail::ShaderAccess::data(shader)->code : nullptr;
    const std::uint64_t text_hash = code ? code->hash : 0;
    for (const Program& program : programs_) {
        if (program.text_hash == text_hash && program.variant == variant) return program;
    }

    std::string source =
        format_text("#define PUCK_GRID_SIDE {}\n#define PUCK_TABLE_WIDTH {}\n#define PUCK_SHADOW_STEPS {}\n",
                    LightSet::grid_side, LightSet::table_width, LightSet::shadow_steps);
    if (variant.lit) source += "#define PUCK_LIT\n";
    if (variant.has_normals) source += "#define PUCK_NORMALS\n";
    if (variant.doubles) source += "#define PUCK_DOUBLES\n";
    if (variant.has_mipmaps) source += "#define PUCK_MIPMAPS\n";
    if (code && code->uses_time) {
        source +=
            format_text("#define PUCK_TIME_END {}.0\n#define PUCK_TIME_PERIOD {}.0\n#define PUCK_TIME_DISSOLVE {}.0\n",
                        shader_time_end, shader_time_period, shader_time_dissolve);
    }
    source += glsl::shaded_fragment;
    source += code ? code->text : glsl::plain_shade;
    const BuiltProgram built = build_program(glsl::shaded_vertex, source, code ? Dialect::portable : Dialect::fastest);

    Program program{.variant = variant, .code = code, .name = built.name};
    if (built.name != 0) {
        find_uniforms(program);
    } else if (code && code->is_replacement) {
        warn("{}", compile_error(code->name, built.log).what());
        program = fallback_for(code, variant);
    } else {
        throw compile_error(code ? code->name : "the built-in shader", built.log);
    }
    program.text_hash = text_hash;
    programs_.push_back(std::move(program));
    return programs_.back();
}

Shadings::Program Shadings::fallback_for(const std::shared_ptr<const ShaderCode>& code, Variant variant) {
    const auto is_earlier = [&](const Program& other) { return other.variant == variant && other.code.lock() == code; };
    const auto earlier = std::find_if(programs_.rbegin(), programs_.rend(), is_earlier);
    return earlier != programs_.rend() ? *earlier : program_for({}, variant);
}

void Shadings::find_uniforms(Program& program) {
    const auto at = [&](const char* name) { return gl->GetUniformLocation(program.name, name); };
    program.at = {at("puck_projection"), at("puck_time"),      at("puck_arguments"),  at("puck_ambient"),
                  at("puck_grid"),       at("puck_to_lights"), at("puck_normal_area")};
    gl->UseProgram(program.name);
    gl->Uniform1i(at("puck_second"), second_unit);
    gl->Uniform1i(at("puck_shadows"), shadow_unit);
    gl->Uniform1i(at("puck_lights"), table_unit);

    GLint count = 0;
    gl->GetProgramiv(program.name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 1024> letters{};
        GLint length = 0;
        GLenum type = 0;
        gl->GetActiveUniform(program.name, index, letters.size(), nullptr, &length, &type, letters.data());
        std::string name{letters.data()};
        if (name.ends_with("[0]")) name.resize(name.size() - 3);
        if (name.starts_with("puck_")) continue;
        program.uniforms.push_back({std::move(name), type, length, at(letters.data())});
    }
}

// Shaders share programs, so a uniform that this one has not set must be zeroed.
void Shadings::set_uniforms(const Program& program, const Shader& shader) {
    const std::vector<UniformValue>& values = detail::ShaderAccess::data(shader)->values;
    const UniformValue unset;
    GLint unit = first_free_unit;
    for (const Uniform& uniform : program.uniforms) {
        const auto found = std::ranges::find(values, uniform.name, &UniformValue::name);
        const UniformValue& value = found != values.end() ? *found : unset;
        if (uniform.type == GL_SAMPLER_2D) {
            if (repeating_sampler_ == 0) repeating_sampler_ = make_repeating_sampler();
            bind_to_unit(unit, repeating_sampler_, [&] { return whole_pages_.page_of(value.texture); });
            gl->Uniform1i(uniform.location, unit++);
        } else if (uniform.type == GL_INT || uniform.type == GL_BOOL) {
            gl->Uniform1i(uniform.location, value.integer);
        } else {
            constexpr std::size_t floats_in_widest_type = 16;
            numbers_.assign(value.numbers.begin(), value.numbers.end());
            numbers_.resize(uniform.count * floats_in_widest_type);
            set_floats(uniform.type, uniform.location, uniform.count, numbers_.data());
        }
    }
}

void Shadings::set_lights(const Program& program, const LightSet& lights) {
    gl->Uniform3fv(program.at.ambient, 1, lights.ambient.data());
    const Vec2 cells_to_a_point = Vec2{LightSet::grid_side, LightSet::grid_side} / lights.grid.size();
    gl->Uniform4f(program.at.grid, lights.grid.min.x, lights.grid.min.y, cells_to_a_point.x, cells_to_a_point.y);
    const std::array columns{to_lights.x_axis, to_lights.y_axis, to_lights.origin};
    gl->Uniform2fv(program.at.to_lights, columns.size(), reinterpret_cast<const float*>(columns.data()));

    bind_to_unit(table_unit, 0, [&] {
        if (table_page_ == PageId::none) table_page_ = create_page(1, 1);
        if (lights.table != table_) write_numbers_to_page(table_page_, lights.table, LightSet::table_width);
        table_ = lights.table;
        return table_page_;
    });
    bind_to_unit(shadow_unit, 0, [&] {
        if (const int rows = lights.shadows != nullptr ? lights.shadows->height() : 1; rows > shadow_rows_) {
            delete_page(std::exchange(shadow_page_, create_page(LightSet::shadow_steps, rows)));
            shadow_rows_ = rows;
            shadow_fingerprint_ = 0;
        }
        if (lights.shadows != nullptr && lights.fingerprint != shadow_fingerprint_) {
            write_to_page(shadow_page_, *lights.shadows, 0, 0);
            shadow_fingerprint_ = lights.fingerprint;
        }
        return shadow_page_;
    });
}

void WholePages::begin_frame() {
    std::erase_if(entries_, [](const Entry& entry) {
        const auto texture = entry.texture.lock();
        const bool is_stale = entry.identity != nullptr && (!texture || texture->revision() != entry.revision);
        if (is_stale) delete_page(entry.page);
        return is_stale;
    });
}

PageId WholePages::page_of(const Texture& texture) {
    const auto& data = detail::TextureAccess::data(texture);
    const auto found = std::ranges::find(entries_, data.get(), &Entry::identity);
    if (found != entries_.end()) return found->page;

    const Image upright = texture ? texture.image() : Image{1, 1};
    if (std::max(upright.width(), upright.height()) > max_page_size()) {
        fail("A texture of {} x {} pixels is too large for a shader to read", upright.width(), upright.height());
    }
    Image stored{upright.width(), upright.height()};
    for (int y = 0; y < stored.height(); ++y) {
        for (int x = 0; x < stored.width(); ++x) {
            stored.set_pixel(x, y, premultiplied(upright.pixel(x, stored.height() - 1 - y)));
        }
    }
    const PageId page = create_page(stored.width(), stored.height());
    write_to_page(page, stored, 0, 0);
    entries_.push_back({data, data.get(), data ? data->revision() : 0, page});
    return page;
}

}  // namespace puck::gfx
