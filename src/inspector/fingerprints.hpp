#pragma once

#include "director/scene_stack.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace puck::inspector {

/// A small hash of each node that has changed, every tick or every few, so that a rerun can tell which node is the
/// first to go differently. It costs about 6 microseconds and at most 400 bytes a tick, and takes no more after 64 MiB.
class Fingerprints {
public:
    struct Difference {
        std::int64_t tick = 0;
        /// The last tick in which all nodes were seen to be the same.
        std::int64_t same_at = 0;
        std::string node;
    };

    /// After each tick. The first run of a tick is kept, and the later ones are compared with it.
    void observe(const detail::SceneStack& stack, bool is_rerun);
    /// The first since the restart.
    const std::optional<Difference>& difference() const { return difference_; }
    void restart();
    /// Forgets the ticks after the present one.
    void take_over();

private:
    struct Print {
        /// The low bits of the node's id.
        std::uint32_t id = 0;
        /// Zero once it has gone.
        std::uint32_t hash = 0;

        friend auto operator<=>(const Print&, const Print&) = default;
    };
    struct Checkpoint {
        std::int64_t tick = 0;
        /// In `prints_`.
        std::size_t end = 0;
    };
    struct StagePrints;

    /// Fills `changed_`, and returns how many slots there are.
    std::size_t find_changes(const detail::SceneStack& stack);
    void compare(const detail::SceneStack& stack);
    std::size_t prints_before(std::size_t checkpoint) const {
        return checkpoint > 0 ? checkpoints_[checkpoint - 1].end : 0;
    }

    std::deque<Print> prints_;
    std::deque<Checkpoint> checkpoints_;
    /// How many of them this run has passed.
    std::size_t passed_ = 0;
    std::int64_t next_tick_ = 0;
    std::vector<Print> changed_;
    std::optional<Difference> difference_;
};

}  // namespace puck::inspector
