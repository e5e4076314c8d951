#include "lantern/lantern.hpp"
#include "lantern/look.hpp"
#include "lantern/screens.hpp"

namespace lantern {

EndScreen::EndScreen(const Progress& progress) {
    const auto menu = add_overlay_menu(*this, tr("Morning has come"));
    set_background(colors::clear);
    menu->set_size({210, 0});
    ui::anchor_for_touch(*menu, ui::Anchor::right, {12, 4});

    const auto minutes = static_cast<int>(progress.time / 60s);
    menu->add<ui::Text>(tr("The night lasted {n} minute.", "The night lasted {n} minutes.", minutes));
    menu->add<ui::Text>(tr("You drove off {n} creature.", "You drove off {n} creatures.", progress.kills));
    menu->add<ui::Text>(progress.falls == 0
                            ? tr("Your light never went out.")
                            : tr("Your light went out {n} time.", "Your light went out {n} times.", progress.falls));
    menu->add<ui::Text>(progress.has_heard("cat") ? tr("Biscuit came home.") : tr("Biscuit is still out there."));

    // Late, so that a player who is hurrying through the last lines sees this screen.
    const auto leave = menu->add<ui::Button>(tr("Thank you for playing"),
                                             [this] { director().restart_with<Title>(transition::fade(1s, ink)); });
    leave->set_primary(true);
    leave->set_enabled(false);
    after(2s, [leave] { leave->set_enabled(true); });
}

}  // namespace lantern
