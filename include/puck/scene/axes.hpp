#pragma once

namespace puck {

/// Which of the two axes something applies to.
enum class Axes { x, y, both };

}  // namespace puck
