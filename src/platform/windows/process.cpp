#include "platform/primitives.hpp"
#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

#include <shellapi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>
#include <thread>

namespace puck::platform {
namespace {

/// Sleep() counts in steps of 15.6 ms. Null before Windows 10, version 1803.
Handle make_precise_timer() {
    constexpr DWORD high_resolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older headers lack
    return Handle{CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS)};
}

/// A pipe or file that the parent gave is inherited even by a program without a console.
bool leads_somewhere(DWORD standard_handle) {
    HANDLE handle = GetStdHandle(standard_handle);
    return handle != nullptr && handle != INVALID_HANDLE_VALUE && GetFileType(handle) != FILE_TYPE_UNKNOWN;
}

void attach_parents_console() {
    const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
    const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
    if ((has_output && has_errors) || AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
    // Unbuffered, as the streams of a console program are.
    if (!has_output && std::freopen("CONOUT$", "w", stdout) != nullptr) std::setvbuf(stdout, nullptr, _IONBF, 0);
    if (!has_errors && std::freopen("CONOUT$", "w", stderr) != nullptr) std::setvbuf(stderr, nullptr, _IONBF, 0);
}

/// The code page belongs to the console, which outlives the program, so it is put back.
void show_utf8_in_console() {
    static const UINT earlier = GetConsoleOutputCP();
    if (earlier == 0 || GetConsoleOutputCP() == CP_UTF8) return;
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(earlier);
    });
}

/// False for arguments that the caller made up or changed, which are UTF-8 already.
bool are_the_processes_own(std::span<const char* const> arguments) {
    return __argv != nullptr && std::ranges::equal(arguments, std::span{__argv, static_cast<std::size_t>(__argc)},
                                                   [](std::string_view a, std::string_view b) { return a == b; });
}

}  // namespace

void nap(Seconds duration) {
    const Handle timer = make_precise_timer();
    // In units of 100 ns, and negative for a time from now.
    LARGE_INTEGER due{};
    due.QuadPart = -1 - static_cast<LONGLONG>(duration.count() * 1e7);
    if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != 0) {
        WaitForSingleObject(timer.get(), INFINITE);
    } else {
        std::this_thread::sleep_for(duration);
    }
}

std::vector<std::string> start_program(int argc, const char* const* argv) {
    attach_parents_console();
    show_utf8_in_console();

    // main() gets its arguments in the system's code page, which may lack their letters.
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide{CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree};
    if (!wide || count != argc || !are_the_processes_own({argv, argv + argc})) return {argv, argv + argc};
    std::vector<std::string> arguments;
    for (const wchar_t* argument : std::span{wide.get(), static_cast<std::size_t>(count)}) {
        arguments.push_back(to_utf8(argument));
    }
    return arguments;
}

}  // namespace puck::platform
