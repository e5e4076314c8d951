#pragma once

// Gives each of the manual's programs an --autoplay, so that its pointer handlers run in the test and in its picture.

#include <puck/puck.hpp>

#include <utility>

namespace puck {

/// Taps five times a second, up and down the right of the screen.
template <class T>
int run_game_with_player(int argc, const char* const* argv, AppOptions options = {}) {
    options.bot = [size = options.size](App& app) {
        constexpr int ticks_between_taps = 12;
        if (app.ticks() % ticks_between_taps != 0) return;
        const auto tenths = static_cast<float>(1 + app.ticks() / ticks_between_taps * 4 % 9);
        app.input().tap({size.x * 0.7f, size.y * tenths / 10});
    };
    return run_game<T>(argc, argv, std::move(options));
}

}  // namespace puck

// NOLINTNEXTLINE(readability-identifier-naming): it stands in for the function in the manual's code.
#define run_game run_game_with_player
