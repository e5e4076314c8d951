#include <puck/platform/profile.hpp>

#include "platform/span_listener.hpp"
#include "platform/system.hpp"

namespace puck {

platform::SpanListener*& platform::span_listener() {
    thread_local SpanListener* listener = nullptr;
    return listener;
}

ProfileSpan::ProfileSpan(const char* name)
    : name_{platform::span_listener() != nullptr ? name : nullptr},
      start_{name_ != nullptr ? platform::monotonic_time() : Seconds{}} {}

ProfileSpan::~ProfileSpan() {
    if (name_ == nullptr || platform::span_listener() == nullptr) return;
    platform::span_listener()->on_span(name_, start_, platform::monotonic_time(), /*is_phase=*/false);
}

}  // namespace puck
