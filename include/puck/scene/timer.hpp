#pragma once

#include <puck/core/time.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>
#include <optional>

namespace puck {

struct TimerOptions {
    /// The time until the first call; one interval if not given.
    std::optional<Seconds> delay{};
    /// How many calls to make; without end if not given.
    std::optional<int> count{};
    /// Counts as if Director::time_scale() were 1, so that it can end a hit-stop. Its node's pause and speed still
    /// apply.
    bool ignores_time_scale = false;
};

struct DelayOptions {
    /// As in TimerOptions.
    bool ignores_time_scale = false;
};

/// A handle to what Node::every or Node::after started. Dropping it does not cancel, and it is safe to keep for ever.
class Timer {
public:
    Timer() = default;

    /// Whether a call is still to come.
    bool is_pending() const;
    /// The time until the next call, at normal speed; zero if there is none.
    Seconds remaining() const;
    void cancel() const;

private:
    friend class Node;

    Ref<Node> node_;
    std::uint32_t index_ = 0;
    std::uint64_t serial_ = 0;
};

}  // namespace puck
