// The CSS that drawing programs write. NanoSVG knows only rules for a single class, and ranks them wrongly.

#include "formats/svg/parts.hpp"

#include "formats/document/text.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace puck::formats::svg {
namespace {

/// Those that NanoSVG draws. Any other, such as `width`, could mean something else as an attribute.
constexpr std::array<std::string_view, 18> drawn_properties{"color",          "display",          "fill",
                                                            "fill-opacity",   "fill-rule",        "font-size",
                                                            "opacity",        "stop-color",       "stop-opacity",
                                                            "stroke",         "stroke-dasharray", "stroke-dashoffset",
                                                            "stroke-linecap", "stroke-linejoin",  "stroke-miterlimit",
                                                            "stroke-opacity", "stroke-width",     "visibility"};

/// A value is copied to every element that it applies to, so a longer one is left out.
constexpr std::size_t longest_style_value = 256;

using Declarations = std::map<std::string, std::string>;

/// Takes what comes before `stop`, and that too, from the front of `text`.
std::string_view take_through(std::string_view& text, char stop) {
    const std::string_view taken = text.substr(0, text.find(stop));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return trim_space(taken);
}

/// Takes the rest of a block, and its closing brace, from the front of `text`.
std::string_view take_block(std::string_view& text) {
    std::size_t length = 0;
    for (int depth = 1; length < text.size(); ++length) {
        if (text[length] == '{') ++depth;
        if (text[length] == '}' && --depth == 0) break;
    }
    const std::string_view block = text.substr(0, length);
    text.remove_prefix(std::min(length + 1, text.size()));
    return block;
}

std::string without_css_comments(std::string_view text) {
    std::string kept;
    for (std::size_t start = text.find("/*"); start != std::string_view::npos; start = text.find("/*")) {
        kept += text.substr(0, start);
        const std::size_t end = text.find("*/", start + 2);
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 2);
    }
    return kept += text;
}

Declarations parse_declarations(std::string_view text) {
    Declarations declarations;
    while (!text.empty()) {
        std::string_view rest = take_through(text, ';');
        std::string name = fold_case(take_through(rest, ':'));
        const std::string_view value = take_through(rest, '!');
        const bool is_drawn = name == "transform" || std::ranges::count(drawn_properties, name) > 0;
        if (is_drawn && !value.empty() && value.size() <= longest_style_value) declarations[std::move(name)] = value;
    }
    return declarations;
}

class StyleSheet {
public:
    void add(std::string_view text, Omissions& omissions) {
        while (!text.empty()) {
            std::string_view selectors = take_through(text, '{');
            selectors.remove_prefix(selectors.rfind(';') + 1);  // an @import or @charset before the rule
            Declarations declarations = parse_declarations(take_block(text));
            if (trim_space(selectors).starts_with('@') || declarations.empty()) continue;
            blocks_.push_back(std::move(declarations));
            while (!selectors.empty())
                add_rule(take_through(selectors, ','), omissions);
        }
    }

    /// The most specific rule wins, and of equals the last.
    Declarations declarations_for(pugi::xml_node element) const {
        const std::set<std::string> marks = marks_of(element);
        std::set<Rank> matches;
        for (const std::string& mark : marks) {
            for (auto [rule, end] = rules_.equal_range(mark); rule != end; ++rule) {
                if (std::ranges::includes(marks, rule->second.marks)) matches.insert(rule->second.rank);
            }
        }
        Declarations result;
        for (const Rank& rank : matches) {
            for (const auto& [name, value] : blocks_[rank.block])
                result[name] = value;
        }
        return result;
    }

private:
    struct Rank {
        int ids = 0;
        int classes = 0;
        int tags = 0;
        std::size_t block = 0;

        friend auto operator<=>(const Rank&, const Rank&) = default;
    };

    struct Rule {
        std::set<std::string> marks{};
        Rank rank{};
    };

    /// The simple selectors that fit an element.
    static std::set<std::string> marks_of(pugi::xml_node element) {
        std::set<std::string> marks{"*", element.name(), std::string{"#"} + element.attribute("id").value()};
        for (std::string_view classes = element.attribute("class").value(); !classes.empty();) {
            marks.insert(std::string{"."}.append(take_through(classes, ' ')));
        }
        return marks;
    }

    void add_rule(std::string_view selector, Omissions& omissions) {
        if (selector.find_first_of(" \t\n>+~[:") != std::string_view::npos) {
            omissions.insert("the style for " + excerpt(selector));
            return;
        }
        Rule rule{.rank = {.block = blocks_.size() - 1}};
        std::string mark;
        while (!selector.empty()) {
            mark = selector.substr(0, selector.find_first_of(".#", 1));
            selector.remove_prefix(mark.size());
            int& count = mark[0] == '#' ? rule.rank.ids : (mark[0] == '.' ? rule.rank.classes : rule.rank.tags);
            if (mark != "*") ++count;
            rule.marks.insert(mark);
        }
        rules_.emplace(std::move(mark), std::move(rule));
    }

    std::vector<Declarations> blocks_;
    /// Each under one of its marks.
    std::multimap<std::string, Rule> rules_;
};

}  // namespace

void apply_styles(pugi::xml_node root, Omissions& omissions) {
    std::vector<pugi::xml_node> sheets = elements_below(root);
    std::erase_if(sheets, [](pugi::xml_node element) { return std::string_view{element.name()} != "style"; });
    StyleSheet sheet;
    for (const pugi::xml_node element : sheets) {
        std::string text;
        for (const pugi::xml_node piece : element.children())
            text += piece.value();
        sheet.add(without_css_comments(text), omissions);
    }
    std::ranges::reverse(sheets);  // one may lie inside another
    for (const pugi::xml_node element : sheets)
        element.parent().remove_child(element);

    std::vector<pugi::xml_node> elements = elements_below(root);
    elements.push_back(root);
    for (pugi::xml_node element : elements) {
        Declarations declarations = parse_declarations(without_css_comments(element.attribute("style").value()));
        declarations.merge(sheet.declarations_for(element));
        for (const auto& [name, value] : declarations)
            set_attribute(element, name.c_str(), value);
        element.remove_attribute("style");
        element.remove_attribute("class");
    }
}

}  // namespace puck::formats::svg
