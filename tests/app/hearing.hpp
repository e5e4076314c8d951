#pragma once

// Sounds whose mix is easy to read, and measures of what an App lets be heard.

#include "support/game.hpp"
#include "support/paths.hpp"

#include <puck/audio/sound.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace puck::testing {

struct HeardGame : TestGame {
    HeardGame() { app.capture_sound(); }
    Director& director = app.director();
};

/// A stereo sound that holds one level, so that a sample of the mix is the sum of the levels that are heard.
inline Sound level_sound(float level, Seconds length) {
    return Sound::from_samples(std::vector<float>(static_cast<std::size_t>(length.count() * 96'000), level), 2, 48'000);
}

inline float level_after(App& app, Seconds time) {
    app.advance(time);
    return app.take_sound().back();
}

inline float largest_step_in(App& app, Seconds time) {
    app.advance(time);
    const std::vector<float> mix = app.take_sound();
    float largest = 0;
    for (std::size_t index = 2; index < mix.size(); ++index) {
        largest = std::max(largest, std::abs(mix[index] - mix[index - 2]));
    }
    return largest;
}

inline AppOptions with_ninja_assets() {
    return {.assets = in_source("games/ninja/assets")};
}

}  // namespace puck::testing
