#pragma once

#include "tree/part.hpp"

#include <puck/gfx/texture.hpp>

#include <vector>

namespace puck::detail {

/// What the game has given a sprite, while actions show something else for a time. Its setters keep this up to date.
struct RestingLook final : Part {
    struct Flash {
        /// Whose it is: the address of that run's state.
        RestingLook* const* run;
        Color color;
    };

    /// How many restoring animations run. The texture and the anchor count only while there are any.
    int animations = 0;
    Texture texture;
    Vec2 anchor;

    /// Oldest first. The flash counts only while there are any.
    std::vector<Flash> flashes;
    Color flash;
};

}  // namespace puck::detail
