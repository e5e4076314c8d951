#pragma once

#include "collision/collider.hpp"
#include "core/bit_set.hpp"

#include <cstdint>

namespace puck::collision {

constexpr std::uint32_t index_of(ColliderId id) {
    return static_cast<std::uint32_t>(id);
}

using IdSet = BitSet<ColliderId>;

}  // namespace puck::collision
