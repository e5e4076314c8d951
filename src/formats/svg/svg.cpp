// SDL2_image draws SVG with NanoSVG, which takes its size on trust and knows only plain shapes. So the document is
// first measured and put into the form that NanoSVG draws rightly.

#include "formats/image_libraries.hpp"

#include "core/format.hpp"
#include "formats/svg/parts.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>
#include <vector>

namespace puck::formats {

namespace {

/// The most that <use> elements may copy in all, since copies of copies grow without bound.
constexpr std::size_t max_svg_copied_bytes = std::size_t{8} << 20;

/// In CSS pixels. Zero for a length that is missing or is a share of a page.
double svg_length(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 7> units{
        {{"%", 0}, {"pt", 96 / 72.0}, {"pc", 16}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"em", 16}}};
    const double number = svg::take_number(text);
    for (const auto& [name, pixels] : units) {
        if (text.starts_with(name)) return number * pixels;
    }
    return number;
}

/// Gives the root a size in whole pixels, and returns it.
PixelRect resize_svg(pugi::xml_node root, float scale, const std::string& file_name) {
    std::string_view view_box = root.attribute("viewBox").value();
    std::array<double, 4> box{};
    std::ranges::generate(box, [&] { return svg::take_number(view_box); });
    const bool has_box = box[2] > 0 && box[3] > 0;
    double width = svg_length(root.attribute("width").value());
    double height = svg_length(root.attribute("height").value());
    if (has_box) {
        if (width == 0) width = height == 0 ? box[2] : height * box[2] / box[3];
        if (height == 0) height = width * box[3] / box[2];
    } else {
        if (width == 0) width = 300;  // as in a browser
        if (height == 0) height = 150;
        box = {0, 0, width, height};
    }

    const auto pixels = [&](double length) {
        return length > 0 ? std::max(1.0, std::round(std::max(1.0, std::round(length)) * scale)) : length;
    };
    require_image_size(pixels(width), pixels(height), file_name);
    const PixelRect size{0, 0, static_cast<int>(pixels(width)), static_cast<int>(pixels(height))};
    svg::set_attribute(root, "width", std::to_string(size.width));
    svg::set_attribute(root, "height", std::to_string(size.height));
    svg::set_attribute(root, "viewBox", format_text("{} {} {} {}", box[0], box[1], box[2], box[3]));
    if (std::abs(width * box[3] / (height * box[2]) - 1) < 1e-3) {
        svg::set_attribute(root, "preserveAspectRatio", "none");  // rounding must not leave a faint margin
    } else if (!root.attribute("preserveAspectRatio")) {
        svg::set_attribute(root, "preserveAspectRatio", "xMidYMid meet");
    }
    return size;
}

std::string svg_text(pugi::xml_node node) {
    std::ostringstream text;
    node.print(text, "", pugi::format_raw);
    return std::move(text).str();
}

/// Turns each <use> into a group that holds a copy of what it names.
void expand_svg_uses(pugi::xml_node root, const std::string& file_name) {
    std::vector<pugi::xml_node> elements = svg::elements_below(root);
    std::map<std::string, pugi::xml_node> by_link;
    for (const pugi::xml_node element : elements) {
        if (const pugi::xml_attribute id = element.attribute("id"))
            by_link.emplace(format_text("#{}", id.value()), element);
    }
    std::size_t copied_bytes = 0;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        pugi::xml_node use = elements[index];
        if (std::string_view{use.name()} != "use") continue;
        const auto named = by_link.find(use.attribute("href").as_string(use.attribute("xlink:href").value()));
        if (named == by_link.end()) continue;
        copied_bytes += svg_text(named->second).size();
        if (copied_bytes > max_svg_copied_bytes) {
            throw FileError{file_name, named->first, "the SVG's <use> elements copy too much, or form a circle"};
        }
        pugi::xml_node copy = use.append_copy(named->second);
        if (std::string_view{copy.name()} == "symbol") copy.set_name("g");
        const std::vector<pugi::xml_node> copies = svg::elements_below(use);
        elements.insert(elements.end(), copies.begin(), copies.end());
        use.set_name("g");
        svg::set_attribute(use, "transform",
                           format_text("{} translate({} {})", use.attribute("transform").value(),
                                       svg_length(use.attribute("x").value()), svg_length(use.attribute("y").value())));
    }
}

/// A gradient's plain numbers are shares of the shape's box unless it says otherwise, but NanoSVG takes them for
/// pixels.
void spell_gradient_shares(pugi::xml_node root) {
    for (const pugi::xml_node element : svg::elements_below(root)) {
        const std::string_view units = element.attribute("gradientUnits").value();
        if (!std::string_view{element.name()}.ends_with("Gradient") || units == "userSpaceOnUse") continue;
        for (const char* name : {"x1", "y1", "x2", "y2", "cx", "cy", "r", "fx", "fy"}) {
            std::string_view text = element.attribute(name).value();
            if (text.empty() || text.find('%') != std::string_view::npos) continue;
            svg::set_attribute(element, name, format_text("{}%", svg::take_number(text) * 100));
        }
    }
}

/// NanoSVG draws nothing with a gradient that comes after its shape, which is where Figma puts them.
void move_gradients_first(pugi::xml_node root) {
    const std::vector<pugi::xml_node> elements = svg::elements_below(root);
    pugi::xml_node definitions = root.prepend_child("defs");
    for (const pugi::xml_node element : elements) {
        if (!std::string_view{element.name()}.ends_with("Gradient")) continue;
        if (const pugi::xml_attribute link = element.attribute("href"))
            svg::set_attribute(element, "xlink:href", link.value());
        definitions.append_move(element);
    }
}

void separate_arc_flags(pugi::xml_node root) {
    for (const pugi::xml_node element : svg::elements_below(root)) {
        const pugi::xml_attribute data = element.attribute("d");
        if (data) svg::set_attribute(element, "d", svg::with_separate_arc_flags(data.value()));
    }
}

/// Removes the elements whose insides NanoSVG would draw as shapes.
void remove_undrawable_svg(pugi::xml_node root, svg::Omissions& omissions) {
    constexpr std::array<std::string_view, 7> missed{"text",     "image",   "filter", "mask",
                                                     "clipPath", "pattern", "marker"};
    std::vector<pugi::xml_node> elements = svg::elements_below(root);
    std::ranges::reverse(elements);  // children go before their parents
    for (pugi::xml_node element : elements) {
        const std::string_view name = element.name();
        const bool is_missed = std::ranges::find(missed, name) != missed.end();
        if (is_missed) omissions.insert(format_text("<{}>", name));
        if (is_missed || name == "symbol") {
            element.parent().remove_child(element);
        } else if (name == "svg") {
            element.set_name("g");  // or its size would replace the root's
        }
    }
}

}  // namespace

PlainSvg plain_svg(std::string_view bytes, const std::string& file_name, float scale) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    if (!parsed) {
        const auto line = 1 + std::ranges::count(bytes.substr(0, parsed.offset), '\n');
        throw FileError{file_name, format_text("line {}", line),
                        format_text("the SVG is not well-formed: {}", parsed.description())};
    }
    const pugi::xml_node root = document.child("svg");
    if (!root) throw FileError{file_name, "", "the outermost element is not <svg>"};

    const PixelRect size = resize_svg(root, scale, file_name);
    svg::Omissions omissions;
    svg::apply_styles(root, omissions);
    expand_svg_uses(root, file_name);
    move_gradients_first(root);
    spell_gradient_shares(root);
    remove_undrawable_svg(root, omissions);
    svg::spell_paints(root, omissions);
    separate_arc_flags(root);
    for (const std::string& omission : omissions) {
        // Every SVG is drawn at scale 1 first, so this warns once.
        if (scale == 1) warn("{}: {} is not drawn; convert it to plain paths, or export a PNG", file_name, omission);
    }
    return {svg_text(root), size};
}

Image rasterize_svg(std::string_view bytes, const std::string& file_name, float scale) {
    if (!(scale > 0)) fail("rasterize_svg: the scale is {}, but must be above zero", scale);
    const auto [text, size] = plain_svg(bytes, file_name, scale);
    Image image = decode_with_sdl(ImageFormat::svg, text, file_name, size.width, size.height).cropped(size);
    for (Pixel& pixel : image.pixels()) {
        if (pixel.a == 0) pixel = {};  // NanoSVG smears colour into them
    }
    return image;
}

}  // namespace puck::formats
