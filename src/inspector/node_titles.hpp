#pragma once

#include "core/format.hpp"
#include "core/type_name.hpp"

#include <puck/scene/node.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <typeindex>

namespace puck::inspector {

/// Such as `Sprite "star" #14`.
inline std::string title_of(const std::type_info& type, std::string_view name, std::uint64_t id) {
    thread_local std::map<std::type_index, std::string> class_names;  // demangling takes microseconds
    std::string& class_name = class_names[type];
    if (class_name.empty()) class_name = short_type_name(type);
    return name.empty() ? format_text("{} #{}", class_name, id) : format_text("{} \"{}\" #{}", class_name, name, id);
}

inline std::string title_of(const Node& node) {
    return title_of(typeid(node), node.name(), node.id());
}

}  // namespace puck::inspector
