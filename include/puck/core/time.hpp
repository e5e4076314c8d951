#pragma once

#include <chrono>

namespace puck {

/// A span of time. Every std::chrono duration converts to it: `2s`, `250ms`, `1.5s`.
using Seconds = std::chrono::duration<double>;

inline namespace literals {
using namespace std::chrono_literals;
}  // namespace literals

}  // namespace puck
