#pragma once

#include "workload.hpp"

#include <sys/types.h>

namespace bench {

enum class Clock { wall, process };

/// A contender in a child process, which runs only when asked. Engines then share no GL context and no heap, and
/// can still take turns, so that a slow spell of the machine falls on all alike.
class Runner {
public:
    Runner(const Entry& entry, Driver driver, Clock clock);
    ~Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// Runs one step to fill the caches, and returns the mean milliseconds of `steps` more.
    double take_turn(int steps);
    std::vector<double> work(std::size_t count);

private:
    double ask(int request);

    std::string name_;
    pid_t child_ = -1;
    int socket_ = -1;
};

}  // namespace bench
