// The layouts of the bricks.
#pragma once

#include <string>
#include <vector>

namespace breakout {

struct Level {
    std::string name;
    /// From the top, 13 cells each: a digit is the hits that a brick takes, '#' is steel, and '.' is empty.
    std::vector<std::string> rows;
};

std::vector<Level> standard_levels();

}  // namespace breakout
