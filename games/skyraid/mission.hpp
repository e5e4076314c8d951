#pragma once

#include "skyraid/enemies.hpp"

#include <optional>
#include <vector>

namespace skyraid {

/// Enemies of one kind that follow each other along a path.
struct Wave {
    Seconds start{};
    EnemyKind kind = EnemyKind::scout;
    int count = 1;
    Path path{};
    /// The last of them carries it.
    std::optional<Gift> gift{};
};

struct Mission {
    std::vector<Wave> waves{};
    std::optional<Seconds> boss_arrives{};
};

Mission full_mission();

}  // namespace skyraid
