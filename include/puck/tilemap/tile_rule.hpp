#pragma once

#include <puck/collision/category.hpp>

#include <string>

namespace puck {

/// Which tiles collide, and as what. A tile takes the first rule whose conditions it meets; a rule with none is for
/// every tile, and a tile that meets no rule does not collide.
///
///     layer->set_collision({{.class_name = "water", .category = water}, {.property = "solid", .category = walls}});
///
/// A tile collides with the shapes that Tiled's collision editor gave it, flipped as it is, or else with its whole
/// cell. One of those shapes that meets a condition by its own class or properties takes that rule instead.
struct TileRule {
    std::string class_name{};
    /// The name of a property that it must have: with the text `value` if that is given, and otherwise with any
    /// value but false, 0 or none.
    std::string property{};
    std::string value{};

    Mask category = Category{0};
    /// Solid from above only, to move_and_slide and to bodies.
    bool one_way = false;
    /// For the bodies that meet it, as in BodyOptions.
    float friction = 0.2f;
    float restitution = 0;
};

}  // namespace puck
