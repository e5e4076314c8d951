#include "formats/json_writer.hpp"

#include "core/format.hpp"

#include <cmath>

namespace puck::formats {
namespace {

/// The size of the well-formed UTF-8 character at the start of `text`, or 0.
std::size_t json_character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xC0 || lead > 0xF4) return 0;
    const std::size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    if (text.size() < size) return 0;

    char32_t code = lead & (0x7F >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3F);
    }
    constexpr char32_t lowest_by_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest_by_size[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

void append_json_string(std::string& out, std::string_view text) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escape_letters = "\"\\nrt";
    out += '"';
    while (!text.empty()) {
        const std::size_t size = json_character_size(text);
        if (size == 0) {
            out += "\\ufffd";
        } else if (const std::size_t index = special.find(text[0]); index != std::string_view::npos) {
            out += {'\\', escape_letters[index]};
        } else if (size == 1 && (text[0] < ' ' || text[0] == '\x7F')) {
            out += format_text("\\u{:04x}", int{text[0]});
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(size == 0 ? 1 : size);
    }
    out += '"';
}

template <class Real>
std::string json_real(Real number) {
    if (!std::isfinite(number)) return "null";
    std::string digits = format_text("{}", number);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return digits;
}

}  // namespace

bool json_can_hold(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = json_character_size(text);
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

JsonWriter& JsonWriter::begin_object() {
    return open('{', '}');
}

JsonWriter& JsonWriter::end_object() {
    return close('}');
}

JsonWriter& JsonWriter::begin_array() {
    return open('[', ']');
}

JsonWriter& JsonWriter::end_array() {
    return close(']');
}

JsonWriter& JsonWriter::key(std::string_view name) {
    if (levels_.empty() || levels_.back().closer != '}' || after_key_) fail("JsonWriter: a key is out of place");
    start_member();
    append_json_string(text_, name);
    text_ += ": ";
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::null() {
    return literal("null");
}

JsonWriter& JsonWriter::value(bool flag) {
    return literal(flag ? "true" : "false");
}

JsonWriter& JsonWriter::value(std::string_view text) {
    start_value();
    append_json_string(text_, text);
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    return literal(json_real(number));
}

JsonWriter& JsonWriter::value(float number) {
    return literal(json_real(number));
}

JsonWriter& JsonWriter::value(Vec2 vector) {
    return literal(format_text("[{}, {}]", json_real(vector.x), json_real(vector.y)));
}

std::string JsonWriter::text() const {
    if (text_.empty() || !levels_.empty()) fail("JsonWriter: the document is not complete");
    return text_ + '\n';
}

JsonWriter& JsonWriter::literal(std::string_view token) {
    start_value();
    text_ += token;
    return *this;
}

JsonWriter& JsonWriter::open(char opener, char closer) {
    start_value();
    text_ += opener;
    levels_.push_back({.closer = closer, .empty = true});
    return *this;
}

JsonWriter& JsonWriter::close(char closer) {
    if (levels_.empty() || levels_.back().closer != closer || after_key_) {
        fail("JsonWriter: '{}' is out of place", closer);
    }
    const bool was_empty = levels_.back().empty;
    levels_.pop_back();
    if (!was_empty) start_line();
    text_ += closer;
    return *this;
}

void JsonWriter::start_value() {
    if (after_key_) {
        after_key_ = false;
    } else if (levels_.empty()) {
        if (!text_.empty()) fail("JsonWriter: the document has ended");
    } else if (levels_.back().closer == '}') {
        fail("JsonWriter: a value in an object needs a key");
    } else {
        start_member();
    }
}

void JsonWriter::start_member() {
    if (!levels_.back().empty) text_ += ',';
    levels_.back().empty = false;
    start_line();
}

void JsonWriter::start_line() {
    text_ += '\n';
    text_.append(2 * levels_.size(), ' ');
}

}  // namespace puck::formats
