#include "lantern/bag.hpp"

#include "lantern/adventure.hpp"
#include "lantern/catalog.hpp"
#include "lantern/look.hpp"

namespace lantern {

Bag::Bag(Adventure& game) : Column{{.align = ui::Align::center}}, game_{game} {
    const auto row = add<ui::Row>(ui::BoxOptions{.spacing = 20});
    const auto add_grid = [&](const Phrase& title, int columns, std::size_t up_to) {
        const auto column = row->add<ui::Column>(ui::BoxOptions{.align = ui::Align::center});
        add_text(*column, title, lilac);
        const auto grid = column->add<ui::Grid>(columns);
        while (slots_.size() < up_to) {
            add_slot(*grid);
        }
    };
    add_grid(tr("Worn"), 1, Progress::worn_slots);
    add_grid(tr("Carried"), 6, game.progress.bag.size());
    description_ = add<ui::Text>();
    description_->set_size({300, 26});
    add_upgrades();
    show_items();
    describe(0);
}

void Bag::add_slot(Node& grid) {
    const std::size_t index = slots_.size();
    const auto slot = slots_.emplace_back(grid.add<ui::ItemSlot>());
    const auto index_of = [](const Node& other) { return static_cast<std::size_t>(other.tag()); };
    slot->set_size({26, 26});
    slot->set_tag(static_cast<int>(index));
    slot->on_click([this, index] { use(index); });
    slot->on_hover([this, index](bool) { describe(index); });
    slot->on_focus([this, index](bool) { describe(index); });
    slot->set_accepts([this, index, index_of](const ui::ItemSlot& from) { return can_swap(index, index_of(from)); });
    slot->on_drop([this, index, index_of](const ui::ItemSlot& from) {
        std::swap(game_.progress.bag[index], game_.progress.bag[index_of(from)]);
        show_items();
        describe(index);
    });
}

void Bag::add_upgrades() {
    add_text(*this, tr("Lantern, level {n}").with("n", game_.progress.level), lilac);
    const auto row = add<ui::Row>();
    for (const Upgrade& upgrade : all_upgrades()) {
        const int rank = game_.progress.rank(upgrade.id);
        const auto slot = row->add<ui::ItemSlot>(assets().texture("icons/" + upgrade.id), std::to_string(rank));
        slot->set_size({26, 26});
        slot->set_draggable(false);
        slot->set_alpha(rank > 0 ? 1 : 0.4f);
        slot->set_tooltip(tr("{name}: {effect}").with("name", upgrade.name).with("effect", upgrade.effect));
    }
}

bool Bag::can_swap(std::size_t a, std::size_t b) const {
    const auto fits = [this](std::size_t from, std::size_t to) {
        const Stack& stack = game_.progress.bag[from];
        return to >= Progress::worn_slots || stack.count == 0 || item_named(stack.item).is_charm;
    };
    return fits(a, b) && fits(b, a);
}

void Bag::use(std::size_t index) {
    auto& bag = game_.progress.bag;
    if (bag[index].item == "tonic") {
        game_.weakest_hero().drink();
    } else if (bag[index].item == "firepot") {
        game_.weakest_hero().throw_firepot();
        director().pop();
    } else if (bag[index].count > 0 && index >= Progress::worn_slots) {
        // It takes the place of the charm that has been worn longer.
        if (bag[0].count > 0) std::swap(bag[0], bag[1]);
        std::swap(bag[0], bag[index]);
    }
    show_items();
    describe(index);
}

void Bag::describe(std::size_t index) {
    const Item item = item_named(game_.progress.bag[index].item);
    description_->set_text(item.id.empty()
                               ? tr("Choose a thing to use it, or drag it to another slot.")
                               : tr("{name}: {effect}").with("name", item.name).with("effect", item.effect));
}

void Bag::show_items() {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Stack& stack = game_.progress.bag[index];
        slots_[index]->set_icon(stack.count > 0 ? assets().texture("icons/" + stack.item) : Texture{});
        slots_[index]->set_text(stack.count > 1 ? std::to_string(stack.count) : "");
    }
}

}  // namespace lantern
