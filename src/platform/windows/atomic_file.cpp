#include "platform/primitives.hpp"
#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

#include <algorithm>
#include <system_error>

namespace puck::platform {
namespace {

/// std::system_category() words its messages in the system's code page, not in UTF-8.
class WindowsErrors final : public std::error_category {
public:
    const char* name() const noexcept override { return "windows"; }
    std::string message(int error) const override { return system_message(static_cast<DWORD>(error)); }
};

[[noreturn]] void throw_windows_error(DWORD error) {
    static const WindowsErrors category;
    throw std::system_error{static_cast<int>(error), category};
}

/// Another copy of the game, a virus scanner or a backup program holds a file for a moment, and Windows then refuses
/// to touch it. `attempt` returns whether it succeeded.
template <class Attempt>
void retry_while_held(const Attempt& attempt) {
    const Seconds start = monotonic_time();
    while (!attempt()) {
        const DWORD error = GetLastError();
        // A file that is held can give either, but access may also be denied for good.
        const Seconds patience = error == ERROR_SHARING_VIOLATION ? 5s : (error == ERROR_ACCESS_DENIED ? 250ms : 0ms);
        if (monotonic_time() - start >= patience) throw_windows_error(error);
        sleep_until(monotonic_time() + 1ms);
    }
}

/// Opens a file that nobody else may open meanwhile.
Handle open_alone(const std::wstring& path, DWORD flags) {
    HANDLE handle = INVALID_HANDLE_VALUE;
    retry_while_held([&] {
        handle = CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, flags, nullptr);
        return handle != INVALID_HANDLE_VALUE;
    });
    return Handle{handle};
}

void write_draft(const std::wstring& draft, std::string_view bytes) {
    const Handle file = open_alone(draft, FILE_ATTRIBUTE_NORMAL);
    while (!bytes.empty()) {
        DWORD count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
        if (WriteFile(file.get(), bytes.data(), count, &count, nullptr) == 0) throw_windows_error(GetLastError());
        bytes.remove_prefix(count);
    }
    if (FlushFileBuffers(file.get()) == 0) throw_windows_error(GetLastError());
}

}  // namespace

std::string follow_links(const std::string& path) {
    const std::wstring native = to_native_path(path);
    const DWORD attributes = GetFileAttributesW(native.c_str());
    const bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    if (!is_link || file_info(path).kind != PathKind::missing) return canonical_path(path);
    // Windows tells where a link leads only for a file that exists, so one does for a moment.
    const Handle stand_in{CreateFileW(native.c_str(), GENERIC_WRITE, share_everything, nullptr, OPEN_ALWAYS,
                                      FILE_FLAG_DELETE_ON_CLOSE, nullptr)};
    if (!stand_in) throw_windows_error(GetLastError());
    return canonical_path(path);
}

void replace_file(const std::string& path, const MakeBytes& make_bytes) {
    // Keeps other writers out. The system deletes it when it is closed, even by a kill.
    const Handle lock = open_alone(to_native_path(path + ".puck-lock"), FILE_FLAG_DELETE_ON_CLOSE);
    const std::string_view bytes = make_bytes();
    const std::wstring draft = to_native_path(draft_path_for(path));
    const std::wstring target = to_native_path(path);
    try {
        write_draft(draft, bytes);
        retry_while_held([&] {
            return MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
        });
    } catch (const std::system_error&) {
        DeleteFileW(draft.c_str());
        throw;
    }
}

}  // namespace puck::platform
