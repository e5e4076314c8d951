// The small values that Tiled's files share, and custom properties.

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/tiled/loader.hpp"
#include "formats/tiled/property.hpp"

#include <limits>

namespace puck::formats::tiled {
namespace {

using detail::PropertiesAccess;
using detail::Property;

Property read_typed_property(Loader& loader, const Value& node);

PropertyType inferred_type(const Value& value) {
    if (value.kind() == ValueKind::flag) return PropertyType::flag;
    if (value.kind() == ValueKind::dictionary || value.kind() == ValueKind::list) return PropertyType::group;
    if (value.kind() != ValueKind::number) return PropertyType::text;
    const bool is_whole = value.text().find_first_of(".e") == std::string::npos;
    return is_whole ? PropertyType::integer : PropertyType::number;
}

/// A type that Tiled has yet to invent is kept as what it looks like.
PropertyType property_type(const Value& type, const Value& value) {
    if (type.is("string")) return PropertyType::text;
    if (type.is("bool")) return PropertyType::flag;
    if (type.is("int")) return PropertyType::integer;
    if (type.is("float")) return PropertyType::number;
    if (type.is("color")) return PropertyType::color;
    if (type.is("file")) return PropertyType::file;
    if (type.is("object")) return PropertyType::object;
    if (type.is("class") || type.is("list")) return PropertyType::group;
    return inferred_type(value);
}

/// Checks a value against its type, and spells it one way whatever the file's way.
std::string checked_text(const Value& value, PropertyType type) {
    constexpr std::int64_t most = std::int64_t{1} << 53;  // Exact in a double.
    switch (type) {
    case PropertyType::flag:
        return value.flag_or(false) ? "true" : "false";
    case PropertyType::integer:
    case PropertyType::object:
        return std::to_string(value.text_or().empty() ? 0 : value.wide_integer(-most, most));
    case PropertyType::number:
        return format_text("{}", value.text_or().empty() ? 0 : value.number());
    case PropertyType::color:
        read_color(value);
        break;
    default:
        break;
    }
    return value.name_or();
}

std::shared_ptr<const FileError> deferred_encoding_error(const Value& value) {
    const std::optional<FileError> error = value.encoding_error();
    return error ? std::make_shared<const FileError>(*error) : nullptr;
}

Properties read_list_items(Loader& loader, const std::vector<Value>& items) {
    Properties list;
    for (const Value& item : items) {
        const bool is_typed = is_xml(item) || (item.kind() == ValueKind::dictionary && item["type"]);
        if (!is_typed) item.refuse("a list item with a type and a value");
        PropertiesAccess::set(list, std::to_string(list.size()), read_typed_property(loader, item));
    }
    return list;
}

Property make_property(Loader& loader, const Value& type, const Value& value) {
    Property property{.type = property_type(type, value), .stated_in = loader.shared_name(value)};
    if (property.type != PropertyType::group) {
        property.text = checked_text(value, property.type);
        property.error = deferred_encoding_error(value);
    } else if (value.kind() == ValueKind::list) {
        property.members = read_list_items(loader, value.members());
        property.is_list = true;
    } else {
        property.members = read_keyed_properties(loader, value, value.absent("types"));
    }
    return property;
}

Property read_typed_property(Loader& loader, const Value& node) {
    const Value type = node["type"];
    Property property;
    if (is_xml(node) && (type.is("class") || type.is("list"))) {
        property.type = PropertyType::group;
        property.is_list = type.is("list");
        property.members =
            type.is("list") ? read_list_items(loader, node.elements("item")) : read_properties(loader, node);
    } else {
        const Value value = node["value"].or_else(node["default"]);  // the latter in a file of object types
        property = make_property(loader, type, value.named(node["name"].raw()));
        const bool has_lines = is_xml(node) && !value && property.type == PropertyType::text;
        if (has_lines) {
            property.text = node.name();
            property.error = deferred_encoding_error(node);
        }
    }
    property.custom_type = node["propertytype"].name_or();
    return property;
}

}  // namespace

bool is_xml(const Value& node) {
    return node.document().syntax() == Syntax::xml;
}

std::vector<Value> items_of(const Value& node, std::string_view tag, std::string_view list) {
    if (is_xml(node)) return node.elements(tag);
    const Value items = node[list];
    if (items && items.kind() != ValueKind::list) items.refuse("a list");
    return items.members();
}

Value nested_field(const Value& node, std::string_view tag, std::string_view key, std::string_view json_key) {
    return is_xml(node) ? node[tag][key] : node[json_key];
}

Value class_field(const Value& node) {
    const Value named = node["class"];
    return named.name_or().empty() ? node["type"] : named;
}

Vec2 read_pair(const Value& node, std::string_view x, std::string_view y, Vec2 fallback) {
    return {node[x].real_or(fallback.x), node[y].real_or(fallback.y)};
}

std::optional<Color> read_color(const Value& value) {
    const std::string text = value.text_or();
    if (trim_space(text).empty()) return std::nullopt;
    const std::optional<Color> color = parse_tiled_color(text);
    if (!color) value.refuse("a colour such as #AARRGGBB");
    return color;
}

Gid read_gid(const Value& value) {
    if (!value) return {};
    // Some exporters write a flipped tile as a negative 32-bit number.
    const std::int64_t bits =
        value.wide_integer(std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max());
    return {static_cast<std::uint32_t>(bits)};
}

Properties read_properties(Loader& loader, const Value& owner) {
    const Value list = owner["properties"];
    if (list.kind() == ValueKind::dictionary) return read_keyed_properties(loader, list, owner["propertytypes"]);
    return read_property_list(loader, is_xml(owner) ? list.elements("property") : list.members());
}

Properties read_property_list(Loader& loader, const std::vector<Value>& items) {
    Properties properties;
    for (const Value& node : items) {
        PropertiesAccess::set(properties, node["name"].name(), read_typed_property(loader, node));
    }
    return properties;
}

Properties read_keyed_properties(Loader& loader, const Value& values, const Value& types) {
    std::map<std::string_view, Value> type_of;
    for (const Value& type : types.members())
        type_of.emplace(type.key(), type);
    Properties properties;
    for (const Value& value : values.members()) {
        const auto type = type_of.find(value.key());
        const Value stated = type != type_of.end() ? type->second : value.absent("type");
        PropertiesAccess::set(properties, value.key(), make_property(loader, stated, value));
    }
    return properties;
}

}  // namespace puck::formats::tiled
