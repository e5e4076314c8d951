#pragma once

#include <puck/core/time.hpp>

#include <string_view>

namespace puck::platform {

/// Hears how long the phases of a tick, and a game's own ProfileSpans, have taken.
class SpanListener {
public:
    /// By monotonic_time(), when the span has ended.
    virtual void on_span(std::string_view name, Seconds start, Seconds end, bool is_phase) = 0;

protected:
    ~SpanListener() = default;
};

/// This thread's. Null unless it is being profiled.
SpanListener*& span_listener();

}  // namespace puck::platform
