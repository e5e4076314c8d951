#pragma once

#include "input/event.hpp"

#include <mutex>
#include <vector>

namespace puck::detail {

/// The commands that wait for the next tick. Every call is safe on any thread.
class Mailbox {
public:
    /// Returns false once it is closed.
    bool post(input::Event command);
    /// Moves the commands to the end of `events`.
    void take(std::vector<input::Event>& events);
    void close();

private:
    std::mutex mutex_;
    std::vector<input::Event> commands_;
    bool closed_ = false;
};

}  // namespace puck::detail
