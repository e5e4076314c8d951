#include "platform/shared_library.hpp"

#include "core/format.hpp"

#include <dlfcn.h>

#include <utility>

namespace puck::platform {

SharedLibrary::SharedLibrary(std::string name) : name_{std::move(name)} {
    if (name_.empty()) fail("SharedLibrary: the name is empty");
    handle_ = dlopen(name_.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!handle_) throw FileError{name_, "", format_text("cannot be loaded: {}", dlerror())};
}

void* SharedLibrary::address_of(const char* symbol) const {
    void* address = dlsym(handle_, symbol);
    if (!address) throw FileError{name_, "", format_text("has no function {}", symbol)};
    return address;
}

}  // namespace puck::platform
