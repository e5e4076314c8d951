#include "core/type_name.hpp"

#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace puck {

std::string short_type_name(const std::type_info& type) {
    std::string name = type.name();
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, void (*)(void*)> readable{abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                          std::free};
    if (readable) name = readable.get();
#endif
    const std::size_t qualifier = name.rfind("::", name.find('<'));
    return qualifier == std::string::npos ? name : name.substr(qualifier + 2);
}

}  // namespace puck
