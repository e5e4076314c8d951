#pragma once

#include <functional>
#include <string_view>

namespace puck {

enum class LogLevel { info, warning, error };

using LogHandler = std::function<void(LogLevel, std::string_view message)>;

/// Reports one line. Safe on any thread.
void log_message(LogLevel level, std::string_view message);

/// Sends the process's messages to `handler` and returns the handler before it. An empty one, the default, writes
/// to standard error.
LogHandler set_log_handler(LogHandler handler);

}  // namespace puck
