#pragma once

// The steps that put an SVG document into the form that NanoSVG draws rightly.

#include <puck/core/color.hpp>

#include <pugixml.hpp>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats::svg {

/// What the picture will lack, each as the start of a sentence.
using Omissions = std::set<std::string>;

/// The elements below `root`, parents first.
std::vector<pugi::xml_node> elements_below(pugi::xml_node root);
void set_attribute(pugi::xml_node node, const char* name, const std::string& value);
/// Takes a number, and any separators before it, from the front of `text`. Zero if there is none.
double take_number(std::string_view& text);

/// Turns the <style> elements and `style` attributes into plain attributes.
void apply_styles(pugi::xml_node root, Omissions& omissions);

/// A CSS colour: a name, "#" with 3 to 8 digits, or rgb() or hsl() with or without alpha.
std::optional<Color> parse_color(std::string_view text);
/// Gives every element the colours that it inherits, as "#rrggbb" and an opacity, and hides what is not visible.
void spell_paints(pugi::xml_node root, Omissions& omissions);

/// Path data with a space after each flag of an arc, where optimisers leave none.
std::string with_separate_arc_flags(std::string_view data);

}  // namespace puck::formats::svg
