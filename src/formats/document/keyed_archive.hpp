#pragma once

#include "formats/document/document.hpp"

#include <string_view>
#include <vector>

namespace puck::formats {

/// What NSKeyedArchiver writes: a property list with a table of objects that name each other by index.
/// References are followed one at a time, on request, so circles among them do no harm.
class KeyedArchive {
public:
    explicit KeyedArchive(const Value& plist);

    Value root() const { return field(top_, "root"); }
    /// A field of an object, with a reference followed. "$null" is a missing value.
    Value field(const Value& object, std::string_view key) const;
    /// The items of an NSArray.
    std::vector<Value> items(const Value& array) const;
    /// Whether an object is of that class or one derived from it.
    bool is_a(const Value& object, std::string_view class_name) const;

private:
    Value follow(const Value& value) const;

    Value top_;
    std::vector<Value> objects_;
};

}  // namespace puck::formats
