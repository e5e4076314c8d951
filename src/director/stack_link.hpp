#pragma once

#include "tree/stage.hpp"

namespace puck::detail {

/// The system through which a scene's theme reaches those above it in the stack.
struct StackLink {
    explicit StackLink(Stage& /*stage*/) {}

    /// Set before the scene's constructor runs.
    Ref<Scene> below;
    /// Has this scene and those above it laid out again at the end of the tick, though they are covered.
    bool is_restyled = false;
};

}  // namespace puck::detail
