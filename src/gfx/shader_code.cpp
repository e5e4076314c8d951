#include "gfx/shader_data.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "formats/document/unicode.hpp"

#include <puck/core/error.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

namespace puck::gfx {
namespace {

/// Drivers differ in which letters they allow in a comment.
void blank_comments_and_version(std::string& text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view{text}.substr(at);
        std::size_t length = 0;
        if (rest.starts_with("//") || rest.starts_with("#version")) length = std::min(rest.find('\n'), rest.size());
        if (rest.starts_with("/*") && rest.find("*/", 2) != std::string_view::npos) length = rest.find("*/", 2) + 2;
        std::ranges::replace_if(std::span{text}.subspan(at, length), [](char letter) { return letter != '\n'; }, ' ');
    }
}

bool is_word_letter(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

/// Words, and each other character that is not a space.
std::vector<std::string_view> glsl_tokens(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        const std::size_t length =
            std::max<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin(), 1);
        if (text[0] > ' ') tokens.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return tokens;
}

/// `tokens` lie between `uniform` and its semicolon.
void add_declarations(std::span<const std::string_view> tokens, std::vector<UniformDeclaration>& out) {
    if (!tokens.empty() && (tokens[0] == "lowp" || tokens[0] == "mediump" || tokens[0] == "highp")) {
        tokens = tokens.subspan(1);
    }
    const std::size_t first = out.size();
    std::size_t type_count = 1;
    for (auto token = tokens.begin() + (tokens.empty() ? 0 : 1); token != tokens.end() && *token != "="; ++token) {
        if (*token == "[") {
            const auto end = std::find(token, tokens.end(), "]");
            if (end == tokens.end()) return;
            std::size_t& count = out.size() > first ? out.back().count : type_count;
            count = 0;
            if (end - token == 2) std::from_chars(token[1].data(), token[1].data() + token[1].size(), count);
            token = end;
        } else if (*token != ",") {
            out.push_back({std::string{*token}, std::string{tokens[0]}, type_count});
        }
    }
}

/// This much can be told without a compiler, and every shader from another engine has the mistake.
void require_shade_function(const ShaderCode& code, std::span<const std::string_view> tokens) {
    constexpr std::array<std::string_view, 3> main_start{"void", "main", "("};
    if (std::ranges::find(tokens, "shade") != tokens.end()) return;
    const auto main = std::ranges::search(tokens, main_start);
    if (main.empty()) throw FileError{code.name, "", "there is no function vec4 shade(vec2 uv)"};
    const std::string_view before = std::string_view{code.text}.substr(0, main.front().data() - code.text.data());
    throw FileError{code.name, format_text("line {}", 1 + std::ranges::count(before, '\n')),
                    "in place of main(), a shader defines vec4 shade(vec2 uv), which returns the colour"};
}

}  // namespace

ShaderCode read_shader_code(std::string_view source, std::string name) {
    ShaderCode code;
    code.text = formats::decode_text(std::string{source}, name);
    code.name = std::move(name);
    blank_comments_and_version(code.text);
    Hasher hasher;
    hasher.add(code.text);
    code.hash = hasher.value();

    const std::vector<std::string_view> tokens = glsl_tokens(code.text);
    require_shade_function(code, tokens);
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (*token == "time") code.uses_time = true;
        if (*token == "uniform") add_declarations({token + 1, std::find(token, tokens.end(), ";")}, code.uniforms);
    }
    return code;
}

}  // namespace puck::gfx
