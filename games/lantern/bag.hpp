#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// The inventory: slots to click or drag, and the upgrades so far.
class Bag : public ui::Column {
public:
    explicit Bag(Adventure& game);

private:
    void add_slot(Node& grid);
    void add_upgrades();
    bool can_swap(std::size_t a, std::size_t b) const;
    void use(std::size_t index);
    void describe(std::size_t index);
    void show_items();

    Adventure& game_;
    std::vector<Ref<ui::ItemSlot>> slots_;
    Ref<ui::Text> description_;
};

}  // namespace lantern
