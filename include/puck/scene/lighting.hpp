#pragma once

#include <puck/collision/category.hpp>
#include <puck/gfx/texture.hpp>

namespace puck {

/// How a sprite takes light. The masks hold categories of lights, which are apart from those of colliders.
struct Lighting {
    /// If the scene has no light of these categories, the sprite is drawn as usual.
    Mask lit_by = Mask::all();
    /// The lights whose shadows fall on it.
    Mask shadowed_by = Mask::all();
    /// Laid out like the sprite's picture, with red for right and green for up. None is flat.
    Texture normal_map{};

    friend bool operator==(const Lighting&, const Lighting&) = default;
};

}  // namespace puck
