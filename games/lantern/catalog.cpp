#include "lantern/catalog.hpp"

namespace lantern {

Item item_named(const std::string& id) {
    const std::vector<Item> items{
        {"tonic", tr("Rosehip tonic"), tr("Mends three hearts.")},
        {"firepot", tr("Firepot"), tr("Burns every foe in sight.")},
        {"feather", tr("Jay's feather"), tr("Wear it to run faster."), true},
        {"acorn", tr("Golden acorn"), tr("Wear it for two more hearts."), true},
        {"lens", tr("Old lens"), tr("Wear it for a wider light and swing."), true},
        {"fang", tr("Wolf's fang"), tr("Wear it to hit harder."), true},
        {"bell", tr("Biscuit's bell"), tr("Wear it to call embers from afar."), true},
    };
    for (const Item& item : items) {
        if (item.id == id) return item;
    }
    return {};
}

std::vector<Upgrade> all_upgrades() {
    return {
        {"heat", tr("White heat"), tr("All your fire hits harder.")},
        {"sparks", tr("Sparks"), tr("More sparks fly at the nearest foe.")},
        {"fireflies", tr("Fireflies"), tr("More fireflies circle you.")},
        {"flare", tr("Flare"), tr("A ring of fire, wider and more often.")},
        {"reach", tr("Long chain"), tr("Your swing and your light reach farther.")},
        {"haste", tr("Quick wrist"), tr("You swing more often.")},
        {"heart", tr("Stout heart"), tr("One more heart, and all are mended.")},
        {"boots", tr("Light boots"), tr("You run faster and draw in embers.")},
    };
}

std::vector<Upgrade> open_upgrades(const Progress& progress) {
    std::vector<Upgrade> upgrades = all_upgrades();
    std::erase_if(upgrades, [&](const Upgrade& upgrade) { return progress.rank(upgrade.id) == Upgrade::top_rank; });
    return upgrades;
}

}  // namespace lantern
