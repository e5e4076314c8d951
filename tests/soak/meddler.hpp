#pragma once

#include <puck/app/app.hpp>
#include <puck/core/rng.hpp>

namespace puck::testing {

/// Does beside a bot what bots never do: pauses, presses a wrong key, leaves the window, and resizes it to anything
/// from one point up, most readily while the scene changes. Call it before each tick.
class Meddler {
public:
    Meddler(std::uint64_t seed, Vec2 usual_size) : rng_{seed}, usual_size_{usual_size} {}

    void operator()(App& app);

private:
    void resize(App& app);

    Rng rng_;
    Vec2 usual_size_;
};

}  // namespace puck::testing
