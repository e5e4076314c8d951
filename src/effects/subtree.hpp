#pragma once

// What can be told about the drawing of a subtree without drawing it. Each call visits every node.

#include "drawing/sight.hpp"
#include "drawing/surfaces.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <optional>

namespace puck::effects {

/// The ink of what may draw anywhere.
inline constexpr Rect everywhere{{-1e9, -1e9}, {1e9, 1e9}};
inline bool is_bounded(Rect ink) {
    return std::max(ink.width(), ink.height()) < everywhere.width() / 1e4f;
}

/// A box, in the node's own space, around all that its descendants draw. None if that is nothing.
std::optional<Rect> ink_below(const detail::Stage& stage, detail::Slot slot, detail::Sight sight);
/// The same with the node itself.
std::optional<Rect> ink_of(const detail::Stage& stage, detail::Slot slot, detail::Sight sight);
/// That, in its parent's space.
std::optional<Rect> ink_with(const detail::Stage& stage, detail::Slot slot, detail::Sight sight);

/// Differs whenever the picture of the node's descendants, in its own space, may.
std::uint64_t fingerprint_below(detail::Stage& stage, detail::Slot top, detail::Sight sight);
/// Adds what a shader or lighting on the node depends on.
void hash_surface(detail::Stage& stage, detail::Slot slot, const detail::Surface& surface, Hasher& hasher);

}  // namespace puck::effects
