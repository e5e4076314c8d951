#pragma once

#include "lantern/common.hpp"

namespace lantern {

struct Line {
    /// The name of a portrait.
    std::string speaker;
    Phrase name;
    Phrase text;
};

/// The conversations of assets/script.json.
class Script {
public:
    explicit Script(Assets& assets) : file_{assets.json("script.json")} {}

    std::vector<Line> lines(const std::string& conversation) const;
    /// The items that are given the first time.
    std::vector<std::string> gifts(const std::string& conversation) const;

private:
    JsonValue file_;
};

}  // namespace lantern
