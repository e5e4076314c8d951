#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// Gives a scene hard pixels and the game's theme.
void use_look(Scene& scene);
/// Makes a scene a menu over the one below.
Ref<ui::Menu> add_overlay_menu(Scene& scene, const Phrase& title = {}, const ui::BoxOptions& box = {.framed = true});

/// Text that can be read over anything.
Ref<Label> add_text(Node& parent, const Phrase& text, Color color = cream, TextAlign align = TextAlign::center);
/// A sprite that plays the first clip of a sheet.
Ref<Sprite> add_animated(Node& parent, const std::string& sheet);
/// One of the props, with its foot on its position.
void show_standing(Sprite& sprite, const std::string& prop);
/// Specks of light that drift about an area.
EmitterOptions fireflies(Rect area, float per_second);
/// Up and down for ever.
Action bobbing(float height, Seconds period);

}  // namespace lantern
