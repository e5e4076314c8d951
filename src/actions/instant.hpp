#pragma once

#include <puck/scene/action.hpp>

#include <functional>

namespace puck::detail {

/// An action that takes no time, and whose reverse calls `backwards`. Either may be empty, and then does nothing.
Action instant(std::function<void(Node&)> forwards, std::function<void(Node&)> backwards);

}  // namespace puck::detail
