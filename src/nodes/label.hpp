#pragma once

#include <cstdint>

namespace puck {
class Label;
}

namespace puck::detail {

/// Rises with each new text, and each act::type_out raises it too. So one of those can tell that its turn is over.
std::uint32_t& typing_turn(const Label& label);

/// Lays it out again if one of its fonts has been reloaded.
void follow_font_reloads(const Label& label);

}  // namespace puck::detail
