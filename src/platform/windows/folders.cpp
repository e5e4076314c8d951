#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"
#include "platform/windows/win32.hpp"

#include <shlobj.h>

#include <array>

namespace puck::platform {

std::string program_path() {
    const std::wstring path =
        filled_text([](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); });
    if (path.empty()) fail("the program's own folder cannot be found: {}", system_message(GetLastError()));
    return canonical_path(from_native_path(path));
}

std::string application_data_folder() {
    // The variable comes first, so that a launcher or a test can move the saves.
    std::string chosen = from_native_path(
        filled_text([](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(L"APPDATA", buffer, size); }));
    if (is_absolute(chosen)) return chosen;

    std::array<wchar_t, MAX_PATH> known{};
    if (SHGetFolderPathW(nullptr, CSIDL_APPDATA, nullptr, SHGFP_TYPE_CURRENT, known.data()) != S_OK) {
        fail("there is no folder for saved games: set APPDATA");
    }
    return from_native_path(known.data());
}

std::vector<std::string> library_folders() {
    return {};
}

}  // namespace puck::platform
