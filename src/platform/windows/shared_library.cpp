#include "platform/shared_library.hpp"

#include "core/format.hpp"
#include "platform/paths.hpp"
#include "platform/windows/win32.hpp"

#include <utility>

namespace puck::platform {

SharedLibrary::SharedLibrary(std::string name) : name_{std::move(name)} {
    if (name_.empty()) fail("SharedLibrary: the name is empty");
    const bool is_path = !folder_of(name_).empty();
    // The flag lets the library find its own dependencies beside it.
    handle_ = is_path ? LoadLibraryExW(full_path(name_).c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)
                      : LoadLibraryW(to_utf16(name_).c_str());
    if (handle_ == nullptr) throw FileError{name_, "", "cannot be loaded: " + system_message(GetLastError())};
}

void* SharedLibrary::address_of(const char* symbol) const {
    const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), symbol);
    if (address == nullptr) throw FileError{name_, "", format_text("has no function {}", symbol)};
    return reinterpret_cast<void*>(address);
}

}  // namespace puck::platform
