#pragma once

// Matchers and printers for Puck's value types.

#include <puck/core/color.hpp>
#include <puck/core/error.hpp>
#include <puck/core/log.hpp>
#include <puck/core/rect.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

namespace puck {

inline void PrintTo(Vec2 v, std::ostream* out) {
    *out << '(' << v.x << ", " << v.y << ')';
}

inline void PrintTo(Angle angle, std::ostream* out) {
    *out << angle.degrees() << " degrees";
}

inline void PrintTo(Rect rect, std::ostream* out) {
    *out << ::testing::PrintToString(rect.min) << " to " << ::testing::PrintToString(rect.max);
}

inline void PrintTo(Pixel p, std::ostream* out) {
    *out << "rgba(" << int{p.r} << ", " << int{p.g} << ", " << int{p.b} << ", " << int{p.a} << ')';
}

}  // namespace puck

namespace puck::testing {

/// For `EXPECT_TRUE(is_near(actual, {1, 2}))`.
inline ::testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance = 1e-3f) {
    if (distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << ::testing::PrintToString(actual) << " is not within " << tolerance << " of "
                                         << ::testing::PrintToString(expected);
}

/// For `EXPECT_TRUE(throws([&] { ... }, "part of the message"))`: the call throws a puck::Error that says so.
template <class Call>
::testing::AssertionResult throws(const Call& call, std::string_view part) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string_view{error.what()}.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "the error was: " << error.what();
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

/// Collects what Puck logs while this object lives.
class LogCapture {
public:
    LogCapture()
        : earlier_{set_log_handler([this](LogLevel, std::string_view message) { lines_.emplace_back(message); })} {}
    ~LogCapture() { set_log_handler(std::move(earlier_)); }
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;

    const std::vector<std::string>& lines() const { return lines_; }

private:
    std::vector<std::string> lines_;
    LogHandler earlier_;
};

}  // namespace puck::testing
