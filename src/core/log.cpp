#include <puck/core/log.hpp>

#include "core/format.hpp"

#include <cstdio>
#include <mutex>
#include <utility>

namespace puck {
namespace {

struct LogSink {
    std::recursive_mutex mutex;  // recursive, as a handler may log
    LogHandler handler;
};

LogSink& log_sink() {
    static LogSink sink;
    return sink;
}

const char* level_prefix(LogLevel level) {
    if (level == LogLevel::info) return "";
    return level == LogLevel::warning ? "warning: " : "error: ";
}

}  // namespace

void log_message(LogLevel level, std::string_view message) {
    LogSink& sink = log_sink();
    const std::scoped_lock lock{sink.mutex};
    if (sink.handler) {
        sink.handler(level, message);
        return;
    }
    std::fputs(format_text("puck: {}{}\n", level_prefix(level), message).c_str(), stderr);
}

LogHandler set_log_handler(LogHandler handler) {
    LogSink& sink = log_sink();
    const std::scoped_lock lock{sink.mutex};
    return std::exchange(sink.handler, std::move(handler));
}

}  // namespace puck
