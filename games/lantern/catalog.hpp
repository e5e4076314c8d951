#pragma once

// The items and upgrades. An id is also the name of an icon.

#include "lantern/progress.hpp"

namespace lantern {

struct Item {
    std::string id;
    Phrase name;
    Phrase effect;
    bool is_charm = false;
};

struct Upgrade {
    static constexpr int top_rank = 5;

    std::string id;
    Phrase name;
    Phrase effect;
};

Item item_named(const std::string& id);
std::vector<Upgrade> all_upgrades();
/// Those that have not reached the top rank.
std::vector<Upgrade> open_upgrades(const Progress& progress);

}  // namespace lantern
