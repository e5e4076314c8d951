#pragma once

// What the scenes and the aircraft share of their looks.

#include "skyraid/common.hpp"

namespace skyraid {

/// Sea, islands and clouds, each passing at its own pace.
void add_scenery(Scene& scene);
void apply_theme(Scene& scene);
/// Bold and outlined, to be read over anything.
LabelStyle banner_style(float size, Color color = palette::cream, TextAlign align = TextAlign::center);

/// A sprite with a shadow on the sea and turning propellers. Its picture faces up.
class Aircraft : public Sprite {
protected:
    /// `propellers` are places in the picture.
    void dress(std::string_view picture, const std::vector<Vec2>& propellers);
};

}  // namespace skyraid
