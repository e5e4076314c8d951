#pragma once

// What Inspection is made of. Nothing here is for games.

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>

#include <cstdint>
#include <string>
#include <variant>

namespace puck::detail {

/// The bits of a Mask.
enum class Categories : std::uint32_t {};

/// One value that a dump or the inspector shows. Replays store the index, so this only grows at the end.
using Fact = std::variant<bool, std::int64_t, std::uint64_t, float, double, Vec2, Color, Categories, std::string>;

}  // namespace puck::detail
