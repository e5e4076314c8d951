#pragma once

#include <string>
#include <typeinfo>

namespace puck {

/// A type's name as it is written in C++, without its namespaces.
std::string short_type_name(const std::type_info& type);

}  // namespace puck
