#pragma once

#include <puck/ui/theme.hpp>

namespace puck::ui {

/// Both throw Error, starting with `what`.
void require_valid(const Insets& insets, const char* what);
void require_valid(const Skin& skin, const char* what);

}  // namespace puck::ui
