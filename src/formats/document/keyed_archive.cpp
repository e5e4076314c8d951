#include "formats/document/keyed_archive.hpp"

#include <algorithm>

namespace puck::formats {

KeyedArchive::KeyedArchive(const Value& plist) : top_{plist["$top"]}, objects_{plist["$objects"].members()} {}

Value KeyedArchive::follow(const Value& value) const {
    // XML has no type for references, and spells one as a dictionary.
    const bool is_spelled = value.kind() == ValueKind::dictionary && value["CF$UID"];
    if (!is_spelled && value.kind() != ValueKind::reference) return value;
    const int last = static_cast<int>(objects_.size()) - 1;
    const int index = (is_spelled ? value["CF$UID"] : value).integer(0, last);
    return index == 0 ? value.absent(value.key()) : objects_[index].named(value.key());
}

Value KeyedArchive::field(const Value& object, std::string_view key) const {
    return follow(object[key]);
}

std::vector<Value> KeyedArchive::items(const Value& array) const {
    std::vector<Value> found = array["NS.objects"].members();
    for (Value& item : found)
        item = follow(item);
    return found;
}

bool KeyedArchive::is_a(const Value& object, std::string_view class_name) const {
    if (object.kind() != ValueKind::dictionary) return false;
    const Value type = field(object, "$class");
    const std::vector<Value> bases = type["$classes"].members();
    return type["$classname"].is(class_name) ||
           std::any_of(bases.begin(), bases.end(), [&](const Value& base) { return base.is(class_name); });
}

}  // namespace puck::formats
