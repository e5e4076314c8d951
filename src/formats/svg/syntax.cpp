#include "formats/svg/parts.hpp"

#include <algorithm>
#include <charconv>

namespace puck::formats::svg {

std::vector<pugi::xml_node> elements_below(pugi::xml_node root) {
    std::vector<pugi::xml_node> elements;
    root.find_node([&](pugi::xml_node node) {
        if (node.type() == pugi::node_element) elements.push_back(node);
        return false;
    });
    return elements;
}

void set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
    node.remove_attribute(name);
    node.append_attribute(name).set_value(value.c_str());
}

double take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,+"), text.size()));
    double value = 0;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data());
    return value;
}

std::string with_separate_arc_flags(std::string_view data) {
    constexpr int numbers_in_an_arc = 7;
    std::string spaced;
    bool is_in_arc = false;
    int numbers = 0;
    while (!data.empty()) {
        const char first = data.front();
        std::size_t length = 1;
        const bool is_number = (first >= '0' && first <= '9') || first == '.' || first == '-';
        if (is_number && is_in_arc) {
            const int place = numbers++ % numbers_in_an_arc;
            const bool is_flag = place == 3 || place == 4;
            std::string_view after = data;
            if (!is_flag) take_number(after);
            length = std::max<std::size_t>(data.size() - after.size(), 1);
            spaced += ' ';
        } else if (first >= 'A' && first != 'e' && first != 'E') {
            is_in_arc = first == 'a' || first == 'A';
            numbers = 0;
        }
        spaced += data.substr(0, length);
        data.remove_prefix(length);
    }
    return spaced;
}

}  // namespace puck::formats::svg
