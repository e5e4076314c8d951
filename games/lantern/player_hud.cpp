#include "lantern/player_hud.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"

namespace lantern {

PlayerHud::PlayerHud(Adventure& game, int player) : game_{game}, player_{player} {
    const auto column =
        add<ui::Column>(ui::BoxOptions{.spacing = 1, .align = player == 0 ? ui::Align::start : ui::Align::end});
    ui::anchor(*column, player == 0 ? ui::Anchor::top_left : ui::Anchor::top_right, {6, 12});
    hearts_ = column->add<ui::Row>(ui::BoxOptions{.spacing = 0});
    level_ = add_text(*column, {}, gold);
    tonics_ = add_text(*column, {});
    hint_ = add_text(*this, {});
    ui::anchor(*hint_, ui::Anchor::bottom, {0, 54});
}

void PlayerHud::on_update(Seconds) {
    const Progress& progress = game_.progress;
    set_hidden(game_.story().is_playing());
    show_hearts();
    level_->set_text(tr("Level {n}").with("n", progress.level));
    tonics_->set_hidden(progress.count("tonic") == 0);
    tonics_->set_text(
        with_key(*this, markup("[img=icons/tonic]{n}").with("n", progress.count("tonic")), "drink", player_));
    hint_->set_hidden(progress.kills > 25 || input().prefers_touch());
    if (!hint_->is_hidden()) hint_->set_text(hint());
}

void PlayerHud::show_hearts() {
    const int health = game_.hero(player_).health();
    const int slots = game_.progress.max_health();
    if (health == shown_health_ && hearts_->child_count() == slots) return;
    shown_health_ = health;
    hearts_->remove_children();
    for (int slot = 0; slot < slots; ++slot) {
        hearts_->add<Sprite>(slot < health ? "ui/heart_full" : "ui/heart_empty");
    }
}

Phrase PlayerHud::hint() const {
    const bool is_dusk = game_.progress.chapter == Chapter::dusk;
    return markup("{first}     {second}")
        .with("first", with_key(*this, is_dusk ? tr("Walk") : tr("Hold to swing"), is_dusk ? "move" : "swing", player_))
        .with("second", with_key(*this, is_dusk ? tr("Bag") : tr("Dash"), is_dusk ? "menu" : "dash", player_));
}

}  // namespace lantern
