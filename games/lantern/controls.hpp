#pragma once

#include "lantern/common.hpp"

namespace lantern {

void bind_controls(Input& input);
bool was_pressed_by_anyone(const Input& input, const char* control);
/// "Space  Talk", with the key or button that the player has for a control. For touch, only the text.
Phrase with_key(const Node& node, const Phrase& text, const char* control, int player = 0);

}  // namespace lantern
