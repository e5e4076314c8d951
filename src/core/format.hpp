#pragma once

// Message formatting for every module, so that only core names fmt.

#include <puck/core/error.hpp>
#include <puck/core/log.hpp>
#include <puck/core/vec2.hpp>

#include <fmt/core.h>

#include <string>

template <>
struct fmt::formatter<puck::Vec2> : fmt::formatter<fmt::string_view> {
    auto format(puck::Vec2 v, fmt::format_context& context) const {
        // Not format_to: clang 19 mangles its name differently from the g++ that built Debian's libfmt.
        auto out = context.out();
        for (const char letter : fmt::format("({}, {})", v.x, v.y)) {
            *out++ = letter;
        }
        return out;
    }
};

namespace puck {

template <class... Args>
std::string format_text(fmt::format_string<Args...> pattern, Args&&... args) {
    return fmt::vformat(pattern, fmt::make_format_args(args...));
}

/// Throws Error. A message starts with the call that was wrong: "Shape::circle: the radius is -1, ...".
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) {
    throw Error{fmt::vformat(pattern, fmt::make_format_args(args...))};
}

template <class... Args>
void warn(fmt::format_string<Args...> pattern, Args&&... args) {
    log_message(LogLevel::warning, fmt::vformat(pattern, fmt::make_format_args(args...)));
}

}  // namespace puck
