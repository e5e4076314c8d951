#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
struct JsonNode;
}

/// A value in a JSON file, from Assets::json: `items["sword"]["damage"].integer(1)`.
///
/// A getter throws FileError, with the file and line, for a value of another type, and for one that is missing or null
/// unless there is a fallback. Copies are cheap, and keep the file's contents alive. A look-up is a binary search.
class JsonValue {
public:
    /// Comments are allowed. `file` is for errors. Throws FileError.
    static JsonValue from_text(std::string text, const std::string& file = "JSON");

    /// A member of an object, or an item of a list. It may be missing, and so may this one.
    JsonValue operator[](std::string_view key) const;
    JsonValue operator[](std::size_t index) const;
    bool has(std::string_view key) const { return !(*this)[key].is_null(); }
    /// True also when it is missing.
    bool is_null() const;

    // A list's items or an object's members, in the file's order. A missing value has none.

    std::size_t size() const;
    std::vector<JsonValue> items() const;
    std::vector<std::string> keys() const;

    bool flag() const;
    bool flag(bool fallback) const { return is_null() ? fallback : flag(); }
    int integer() const;
    int integer(int fallback) const { return is_null() ? fallback : integer(); }
    double number() const;
    double number(double fallback) const { return is_null() ? fallback : number(); }
    std::string text() const;
    std::string text(std::string_view fallback) const { return is_null() ? std::string{fallback} : text(); }

private:
    explicit JsonValue(std::shared_ptr<const detail::JsonNode> node) : node_{std::move(node)} {}

    std::shared_ptr<const detail::JsonNode> node_;
};

}  // namespace puck
