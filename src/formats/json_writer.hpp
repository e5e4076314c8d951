#pragma once

#include <puck/core/vec2.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats {

/// Whether JsonWriter writes this text unchanged: whether it is valid UTF-8.
bool json_can_hold(std::string_view text);

/// Writes indented JSON piece by piece, whatever the locale. A call that would break the syntax throws Error.
///
///     json.begin_object().field("tick", 60).key("nodes").begin_array().value("ninja").end_array().end_object();
class JsonWriter {
public:
    JsonWriter& begin_object();
    JsonWriter& end_object();
    JsonWriter& begin_array();
    JsonWriter& end_array();
    JsonWriter& key(std::string_view name);

    JsonWriter& null();
    JsonWriter& value(bool flag);
    /// Each byte that is not part of valid UTF-8 becomes U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view{text}); }
    /// The shortest digits that read back the same, with a point or an exponent. NaN and infinity become null.
    JsonWriter& value(double number);
    JsonWriter& value(float number);
    /// [x, y].
    JsonWriter& value(Vec2 vector);
    JsonWriter& value(std::integral auto number) { return literal(std::to_string(number)); }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    /// The whole document, ending in a line break. Throws Error if it is not complete.
    std::string text() const;

private:
    struct Level {
        char closer;
        bool empty;
    };

    JsonWriter& literal(std::string_view token);
    JsonWriter& open(char opener, char closer);
    JsonWriter& close(char closer);
    void start_value();
    void start_member();
    void start_line();

    std::string text_;
    std::vector<Level> levels_;
    bool after_key_ = false;
};

}  // namespace puck::formats
