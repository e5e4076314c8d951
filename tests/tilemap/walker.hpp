#pragma once

#include "support/tile_yard.hpp"

#include <puck/scene/movement.hpp>

namespace puck::testing {

/// Runs at `pace` under gravity.
struct Walker : Sprite {
    explicit Walker(Vec2 feet, Vec2 size = {10, 12}) : Sprite{colors::red, size} {
        set_anchor({0.5, 0});
        set_position(feet);
        set_hitbox();
    }

    void on_update(Seconds dt) override {
        last = move_and_slide(*this, Vec2{pace, last.velocity.y} + Vec2{0, -900} * dt.count(), dt, options);
        airborne_ticks += last.on_floor ? 0 : 1;
        was_crushed |= last.crushed;
    }

    SlideOptions options{.solid = tile_kinds::ground, .up = {0, 1}};
    float pace = 0;
    SlideResult last;
    int airborne_ticks = 0;
    bool was_crushed = false;
};

}  // namespace puck::testing
