#include "lantern/progress.hpp"

#include "lantern/catalog.hpp"

#include <algorithm>

namespace lantern {

int Progress::rank(const std::string& upgrade) const {
    return ranks.contains(upgrade) ? ranks.at(upgrade) : 0;
}

bool Progress::has_heard(const std::string& conversation) const {
    return std::ranges::find(journal, conversation) != journal.end();
}

bool Progress::wears(const std::string& charm) const {
    return std::ranges::find(bag, charm, &Stack::item) < bag.begin() + worn_slots;
}

int Progress::count(const std::string& item) const {
    const auto stack = std::ranges::find(bag, item, &Stack::item);
    return stack == bag.end() ? 0 : stack->count;
}

void Progress::give(const std::string& item, int amount) {
    const auto first = bag.begin() + (item_named(item).is_charm ? 0 : worn_slots);
    Stack& stack = *std::ranges::find(first, bag.end(), count(item) > 0 ? item : "", &Stack::item);
    stack = {item, stack.count + amount};
}

bool Progress::take(const std::string& item) {
    const auto stack = std::ranges::find(bag, item, &Stack::item);
    if (stack == bag.end()) return false;
    if (--stack->count == 0) *stack = {};
    return true;
}

}  // namespace lantern
