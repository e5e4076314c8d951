#include <puck/gfx/shader.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace puck {
namespace {

const gfx::UniformDeclaration& declaration_of(const detail::ShaderData* data, std::string_view name) {
    if (data == nullptr) fail("Shader::set: there is no shader to set \"{}\" in", name);
    const std::vector<gfx::UniformDeclaration>& uniforms = data->code->uniforms;
    const auto found = std::ranges::find(uniforms, name, &gfx::UniformDeclaration::name);
    if (found != uniforms.end()) return *found;

    std::string names;
    for (const gfx::UniformDeclaration& uniform : uniforms) {
        names += (names.empty() ? "" : ", ") + uniform.name;
    }
    fail("Shader::set: {} has no uniform \"{}\"; it has {}", data->code->name, name, names.empty() ? "none" : names);
}

[[noreturn]] void refuse_uniform(const detail::ShaderData& data, std::string_view name, std::string_view given) {
    const gfx::UniformDeclaration& uniform = declaration_of(&data, name);
    fail("Shader::set: \"{}\" in {} is {} {}, and cannot take {}", name, data.code->name,
         uniform.count == 1 ? "of type" : "an array of", uniform.type, given);
}

void require_uniform(const detail::ShaderData* data, std::string_view name, std::string_view type,
                     std::string_view given) {
    const gfx::UniformDeclaration& uniform = declaration_of(data, name);
    if (uniform.type != type || uniform.count != 1) refuse_uniform(*data, name, given);
}

gfx::UniformValue& value_of(detail::ShaderData& data, std::string_view name) {
    const auto found = std::ranges::find(data.values, name, &gfx::UniformValue::name);
    if (found != data.values.end()) return *found;
    data.values.push_back({.name = std::string{name}});
    return data.values.back();
}

/// Zero for a type that is not made of floats.
std::size_t floats_in(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> sizes{
        {{"float", 1}, {"vec2", 2}, {"vec3", 3}, {"vec4", 4}, {"mat2", 4}, {"mat3", 9}, {"mat4", 16}}};
    for (const auto& [name, size] : sizes) {
        if (name == type) return size;
    }
    return 0;
}

}  // namespace

Shader::Shader(std::string_view source, std::string name) : data_{std::make_shared<detail::ShaderData>()} {
    data_->code = std::make_shared<gfx::ShaderCode>(gfx::read_shader_code(source, std::move(name)));
}

std::string Shader::name() const {
    return data_ ? data_->code->name : "";
}

Shader Shader::clone() const {
    Shader copy;
    if (data_) copy.data_ = std::make_shared<detail::ShaderData>(*data_);
    return copy;
}

bool Shader::has_uniform(std::string_view name) const {
    return data_ && std::ranges::count(data_->code->uniforms, name, &gfx::UniformDeclaration::name) > 0;
}

void Shader::set_number(std::string_view name, double value, bool is_integer) {
    if (is_integer && declaration_of(data_.get(), name).type == "int") {
        using Limits = std::numeric_limits<int>;
        require_uniform(data_.get(), name, "int", "an integer");
        require_within(value, Limits::min(), Limits::max(), "Shader::set: the integer");
        value_of(*data_, name).integer = static_cast<int>(value);
        return;
    }
    require_uniform(data_.get(), name, "float", is_integer ? "an integer" : "a float");
    set(name, std::array{static_cast<float>(value)});
}

void Shader::set_flag(std::string_view name, bool value) {
    require_uniform(data_.get(), name, "bool", "a bool");
    value_of(*data_, name).integer = value ? 1 : 0;
}

void Shader::set(std::string_view name, Vec2 value) {
    require_uniform(data_.get(), name, "vec2", "a Vec2");
    set(name, std::array{value.x, value.y});
}

void Shader::set(std::string_view name, Color value) {
    const bool has_alpha = declaration_of(data_.get(), name).type != "vec3";
    require_uniform(data_.get(), name, has_alpha ? "vec4" : "vec3", "a Color");
    const std::array channels{value.r, value.g, value.b, value.a};
    set(name, std::span{channels}.first(has_alpha ? 4 : 3));
}

void Shader::set(std::string_view name, std::span<const float> values) {
    const gfx::UniformDeclaration& uniform = declaration_of(data_.get(), name);
    const std::size_t width = floats_in(uniform.type);
    if (width == 0 || values.size() % width != 0 || (uniform.count > 0 && values.size() / width > uniform.count)) {
        refuse_uniform(*data_, name, format_text("{} floats", values.size()));
    }
    for (const float value : values) {
        require_finite(value, "Shader::set: a number");
    }
    value_of(*data_, name).numbers.assign(values.begin(), values.end());
}

void Shader::set(std::string_view name, const Texture& texture) {
    require_uniform(data_.get(), name, "sampler2D", "a Texture");
    value_of(*data_, name).texture = texture;
}

void gfx::replace_shader_code(const Shader& shader, const Shader& fresh) {
    if (!shader || !fresh) fail("replace_shader_code: there is no shader");
    ShaderCode& code = *detail::ShaderAccess::data(shader)->code;
    ShaderCode next = *detail::ShaderAccess::data(fresh)->code;
    // The running game still sets the uniforms that an edit, or half of a file, has lost.
    for (const UniformDeclaration& uniform : code.uniforms) {
        if (!fresh.has_uniform(uniform.name)) next.uniforms.push_back(uniform);
    }
    next.is_replacement = true;
    code = std::move(next);
}

long gfx::code_use_count_of(const Shader& shader) {
    return shader ? detail::ShaderAccess::data(shader)->code.use_count() : 0;
}

void gfx::hash_shader(const Shader& shader, float time, Hasher& hasher) {
    const detail::ShaderData* data = detail::ShaderAccess::data(shader);
    if (data == nullptr) return;
    hasher.add_word(data->code->hash);
    if (data->code->uses_time) hasher.add(time);
    for (const UniformValue& value : data->values) {
        hasher.add_word(static_cast<std::uint64_t>(value.integer));
        hash_texture(value.texture, hasher);
        for (const float number : value.numbers) {
            hasher.add(number);
        }
    }
}

}  // namespace puck
