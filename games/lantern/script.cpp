#include "lantern/script.hpp"

namespace lantern {

std::vector<Line> Script::lines(const std::string& conversation) const {
    std::vector<Line> lines;
    for (const JsonValue& line : file_["conversations"][conversation].items()) {
        const std::string speaker = line[0].text();
        lines.push_back({speaker, tr(file_["names"][speaker].text()), markup(tr(line[1].text()))});
    }
    return lines;
}

std::vector<std::string> Script::gifts(const std::string& conversation) const {
    std::vector<std::string> items;
    if (!file_["gifts"].has(conversation)) return items;
    for (const JsonValue& item : file_["gifts"][conversation].items()) {
        items.push_back(item.text());
    }
    return items;
}

}  // namespace lantern
