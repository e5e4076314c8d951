// NanoSVG knows ten names of colours and no alpha in one, and draws any other in grey.

#include "formats/svg/parts.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"

#include <algorithm>

namespace puck::formats::svg {
namespace {

/// A value is copied to every element below, so a longer one is left to NanoSVG.
constexpr std::size_t longest_inherited_value = 256;

void inherit_paints(pugi::xml_node element) {
    for (const char* name : {"color", "fill", "fill-opacity", "stroke", "stroke-opacity", "visibility"}) {
        const std::string_view own = trim_space(element.attribute(name).value());
        if (!own.empty() && own != "inherit") continue;
        element.remove_attribute(name);
        const std::string inherited = element.parent().attribute(name).value();
        if (!inherited.empty() && inherited.size() <= longest_inherited_value) set_attribute(element, name, inherited);
    }
}

double opacity_in(std::string_view text) {
    if (text.empty()) return 1;
    const double number = take_number(text);
    return std::clamp(text.starts_with('%') ? number / 100 : number, 0.0, 1.0);
}

void spell_paint(pugi::xml_node element, const char* name, const char* opacity_name, Omissions& omissions) {
    std::string_view paint = trim_space(element.attribute(name).value());
    if (paint.empty() || paint == "none") return;
    double opacity = opacity_in(element.attribute(opacity_name).value());
    if (same_ignoring_case(paint, "currentColor")) paint = element.attribute("color").as_string("black");

    if (paint.starts_with("url(")) {
        std::string link{paint.substr(0, paint.find(')'))};
        std::erase_if(link, [](char letter) { return letter == '"' || letter == '\''; });
        set_attribute(element, name, link + ')');
    } else if (const std::optional<Color> color = parse_color(paint)) {
        const Pixel pixel = color->to_pixel();
        set_attribute(element, name, format_text("#{:02x}{:02x}{:02x}", pixel.r, pixel.g, pixel.b));
        opacity *= color->a;
    } else {
        omissions.insert("the colour " + excerpt(paint));
        set_attribute(element, name, "none");
    }
    set_attribute(element, opacity_name, format_text("{:.4f}", opacity));
}

}  // namespace

void spell_paints(pugi::xml_node root, Omissions& omissions) {
    std::vector<pugi::xml_node> elements = elements_below(root);
    elements.insert(elements.begin(), root);
    std::ranges::for_each(elements, inherit_paints);
    for (const pugi::xml_node element : elements) {
        spell_paint(element, "fill", "fill-opacity", omissions);
        spell_paint(element, "stroke", "stroke-opacity", omissions);
        spell_paint(element, "stop-color", "stop-opacity", omissions);
        // Unlike `display`, a child can undo it.
        const std::string_view visibility = element.attribute("visibility").value();
        const bool is_group = element == root || std::string_view{element.name()} == "g";
        if (!is_group && (visibility == "hidden" || visibility == "collapse"))
            set_attribute(element, "display", "none");
    }
}

}  // namespace puck::formats::svg
