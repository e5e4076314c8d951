#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace puck::platform {

/// Runs jobs in order: on a thread of its own or, in a browser, when it is asked to. A job must not throw.
class WorkQueue {
public:
    /// A job's number, from 1. Zero is a job that is always done.
    using Ticket = std::uint64_t;

    WorkQueue();
    /// Waits for the one job that is running, and drops the others.
    ~WorkQueue();

    Ticket add(std::function<void()> job);
    /// In a browser, runs jobs for half a frame at 60 Hz. One that has been begun is finished, however long it takes.
    void run_slice();
    bool is_done(Ticket ticket) const;
    void wait_for(Ticket ticket);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace puck::platform
