#include "platform/paths.hpp"
#include "platform/primitives.hpp"
#include "platform/windows/win32.hpp"

#include <direct.h>
#include <share.h>

#include <optional>

namespace puck::platform {
namespace {

/// Opens a file or folder only to ask about it, which no other program's use of it prevents. Follows links.
Handle open_to_ask(const std::string& path) {
    return Handle{CreateFileW(to_native_path(path).c_str(), FILE_READ_ATTRIBUTES, share_everything, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr)};
}

std::optional<BY_HANDLE_FILE_INFORMATION> details_of(const Handle& file) {
    BY_HANDLE_FILE_INFORMATION details{};
    if (!file || GetFileInformationByHandle(file.get(), &details) == 0) return std::nullopt;
    return details;
}

std::uint64_t joined_words(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

bool means_missing(DWORD error) {
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_INVALID_NAME ||
           error == ERROR_INVALID_DRIVE || error == ERROR_DIRECTORY;
}

PathKind kind_of_entry(const std::string& path, DWORD attributes) {
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) return file_info(path).kind;
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::folder : PathKind::file;
}

bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

}  // namespace

FileInfo file_info(const std::string& path) {
    if (path.empty() || holds_nul(path)) return {};
    const Handle file = open_to_ask(path);
    if (!file) return {.kind = means_missing(GetLastError()) ? PathKind::missing : PathKind::unknown};
    if (GetFileType(file.get()) != FILE_TYPE_DISK) return {.kind = PathKind::other};
    const std::optional<BY_HANDLE_FILE_INFORMATION> details = details_of(file);
    if (!details) return {.kind = PathKind::unknown};
    if ((details->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {.kind = PathKind::folder};
    const FILETIME time = details->ftLastWriteTime;
    return {PathKind::file, joined_words(details->nFileSizeHigh, details->nFileSizeLow),
            static_cast<std::int64_t>(joined_words(time.dwHighDateTime, time.dwLowDateTime))};
}

std::string absolute_path(const std::string& path) {
    const std::wstring full = full_path(path.empty() ? "." : path);
    return full.empty() ? path : from_native_path(full);
}

std::string canonical_path(const std::string& path) {
    if (holds_nul(path)) return path;
    const Handle file = open_to_ask(path);
    if (!file) return path;
    const std::wstring canonical = filled_text(
        [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(file.get(), buffer, size, 0); });
    return canonical.empty() ? absolute_path(path) : from_native_path(canonical);
}

bool is_same_file(const std::string& a, const std::string& b) {
    // A file's number holds only while it is open.
    const Handle first_file = open_to_ask(a);
    const Handle second_file = open_to_ask(b);
    const std::optional<BY_HANDLE_FILE_INFORMATION> first = details_of(first_file);
    const std::optional<BY_HANDLE_FILE_INFORMATION> second = details_of(second_file);
    return first && second && first->dwVolumeSerialNumber == second->dwVolumeSerialNumber &&
           first->nFileIndexHigh == second->nFileIndexHigh && first->nFileIndexLow == second->nFileIndexLow;
}

Stream open_stream(const std::string& path, StreamMode mode) {
    return Stream{_wfsopen(to_native_path(path).c_str(), mode == StreamMode::read ? L"rbN" : L"wbN", _SH_DENYNO)};
}

std::vector<FolderEntry> raw_folder_entries(const std::string& folder) {
    WIN32_FIND_DATAW found{};
    HANDLE first = FindFirstFileW(to_native_path(join_path(folder, "*")).c_str(), &found);
    if (first == INVALID_HANDLE_VALUE) return {};
    const std::unique_ptr<void, decltype(&FindClose)> search{first, FindClose};
    std::vector<FolderEntry> entries;
    do {
        const std::string name = to_utf8(found.cFileName);
        entries.push_back({name, kind_of_entry(join_path(folder, name), found.dwFileAttributes)});
    } while (FindNextFileW(search.get(), &found) != 0);
    return entries;
}

bool make_one_folder(const std::string& folder) {
    return _wmkdir(to_native_path(folder).c_str()) == 0;
}

std::string_view path_separators() {
    return "/\\";
}

std::size_t root_size(std::string_view path) {
    if (path.size() >= 3 && path[1] == ':' && is_separator(path[2])) return 3;
    if (path.empty() || !is_separator(path[0])) return 0;
    if (path.size() < 3 || !is_separator(path[1]) || is_separator(path[2])) return 1;
    // "\\server\share\", and "\\?\C:\" by the same rule.
    const std::size_t server_end = path.find_first_of(path_separators(), 2);
    if (server_end == std::string_view::npos) return path.size();
    const std::size_t share_end = path.find_first_of(path_separators(), server_end + 1);
    return share_end == std::string_view::npos ? path.size() : share_end + 1;
}

}  // namespace puck::platform
