#include "lantern/adventure.hpp"
#include "lantern/catalog.hpp"
#include "lantern/look.hpp"
#include "lantern/screens.hpp"

#include <algorithm>

namespace lantern {

LevelScreen::LevelScreen(Adventure& game) {
    std::vector<Upgrade> offers = open_upgrades(game.progress);
    rng().shuffle(offers);
    offers.resize(std::min<std::size_t>(offers.size(), 3));

    const auto menu = add_overlay_menu(*this, tr("The flame grows!"), {.spacing = 10});
    const auto cards = menu->add<ui::Row>(ui::BoxOptions{.spacing = 8});
    for (const Upgrade& offer : offers) {
        const auto card = cards->add<ui::Column>(ui::BoxOptions{.align = ui::Align::center, .framed = true});
        card->set_size({126, 0});
        card->add<Sprite>("icons/" + offer.id)->set_scale(2);
        const int rank = game.progress.rank(offer.id);
        add_text(*card, rank == 0 ? tr("New!") : tr("Rank {n}").with("n", rank + 1), gold);
        card->add<ui::Text>(offer.effect)->set_size({104, 38});
        const auto choose = card->add<ui::Button>(offer.name, [this, &game, id = offer.id] {
            game.upgrade(id);
            director().pop();
        });
        choose->set_size({104, 0});
        choose->on_focus([choose](bool has_focus) { choose->set_primary(has_focus); });
    }

    // A player who is still swinging must not choose by accident.
    menu->set_enabled(false);
    after(500ms, [menu] { menu->set_enabled(true); });
    play_sound("sounds/level", {.ducks_music_to = 0.5f});
}

}  // namespace lantern
