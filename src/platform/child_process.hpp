#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace puck::platform {

/// Another program, which prints where this one does. There are none in a browser.
class ChildProcess {
public:
    /// The first argument is a path, or a name to look for in PATH. Throws Error if it cannot be started.
    explicit ChildProcess(const std::vector<std::string>& arguments);
    /// Stops it.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Its exit status, or minus the signal that ended it. None while it runs.
    std::optional<int> status();
    int wait();
    /// Asks it to end, and kills it if it has not after two seconds, as a game that hangs will not.
    void stop();

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck::platform
