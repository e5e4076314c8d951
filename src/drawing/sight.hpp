#pragma once

#include <puck/core/vec2.hpp>

#include <optional>

namespace puck::detail {

/// When, and from where, nodes are seen.
struct Sight {
    /// 0 at the last tick but one, and 1 at the last.
    float blend = 1;
    /// The point of the world in the middle of the view; none for no parallax.
    std::optional<Vec2> focus{};
};

}  // namespace puck::detail
