#pragma once

#include "input/event.hpp"

#include <functional>
#include <mutex>
#include <vector>

namespace puck::input {

/// The commands that wait for the next tick. Every call is safe on any thread.
class Mailbox {
public:
    /// Returns false once it is closed.
    bool post(Event command);
    /// Moves the commands to the end of `events`.
    void take(std::vector<Event>& events);
    bool empty() const;
    void set_wake(std::function<void()> wake);
    void close();

private:
    mutable std::mutex mutex_;
    std::vector<Event> commands_;
    std::function<void()> wake_;
    bool closed_ = false;
};

}  // namespace puck::input
