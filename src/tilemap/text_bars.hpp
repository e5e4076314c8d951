#pragma once

#include <puck/scene/label.hpp>

namespace puck::tilemap {

struct TextBars {
    bool underline = false;
    bool strikeout = false;

    friend bool operator==(const TextBars&, const TextBars&) = default;
};

/// They are drawn by a child of the label, and follow its text, font and colour. Each frame costs a pass over the text.
void set_text_bars(Label& label, TextBars bars);

}  // namespace puck::tilemap
