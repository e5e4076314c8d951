#pragma once

// What a benchmark is made of.

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// One engine doing one job. Each lives in a process of its own.
class Contender {
public:
    Contender() = default;
    virtual ~Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;

    /// What is timed: a tick, a frame, or both.
    virtual void step() = 0;
    /// Figures that show what was done, one for each of the workload's `work_names`. Called once, at the end.
    virtual std::vector<double> work() = 0;
};

struct Entry {
    std::string name;
    std::function<std::unique_ptr<Contender>()> make;
    /// The work of this entry must be `work_factor` times that of the entry named, within `tolerance`, a fraction.
    std::string same_work_as{};
    double tolerance = 0.001;
    double work_factor = 1;
};

/// The time of `entry`, over that of the fastest of `peers`, should be at most `limit`.
struct Target {
    std::string entry;
    std::vector<std::string> peers;
    double limit = 1;
};

/// Whether Mesa draws, or only takes the commands (GALLIUM_NOOP), which leaves the processor's share.
enum class Driver { no_op, real };

struct Workload {
    /// One word, to pick it on the command line.
    std::string name;
    std::string description;
    Driver driver = Driver::no_op;
    /// The entries take turns, each running this many steps in a turn.
    int steps_per_turn = 10;
    std::vector<std::string> work_names;
    std::vector<Entry> entries;
    std::vector<Target> targets;
};

template <class C, class... Args>
std::function<std::unique_ptr<Contender>()> maker(Args... args) {
    return [args...] { return std::make_unique<C>(args...); };
}

}  // namespace bench
