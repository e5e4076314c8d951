#pragma once

#include "support/game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/actions/custom.hpp>
#include <puck/actions/ease.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/paths.hpp>

#include <limits>
#include <string>

namespace puck::testing {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// A game with one sprite at the origin, and ways to note what its actions do.
struct Acting : TestGame {
    explicit Acting(int tick_rate = 60) : TestGame{{.size = {200, 100}, .tick_rate = tick_rate}} {}

    Action count() {
        return act::call([this] { ++calls; });
    }
    Action say(char letter) {
        return act::call([this, letter] { said += letter; });
    }
    Vec2 position_after(Seconds time) {
        app.advance(time);
        return node->position();
    }

    Ref<Sprite> node = box({});
    int calls = 0;
    std::string said;
};

}  // namespace puck::testing
