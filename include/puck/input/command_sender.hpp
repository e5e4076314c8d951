#pragma once

#include <memory>
#include <string>

namespace puck {

namespace detail {
class Mailbox;
}

/// Lets any thread send commands to a game. Cheap to copy, and safe to keep after the App has gone.
class CommandSender {
public:
    /// A sender that reaches no game.
    CommandSender() = default;

    /// The command arrives at the start of the next tick, in the order of posting, and is recorded in replays.
    /// Returns false when the App has gone. Throws Error for an empty name, or for more than 16 MiB.
    bool post(std::string name, std::string payload = {}) const;

private:
    friend class Input;

    std::shared_ptr<detail::Mailbox> mailbox_;
};

}  // namespace puck
