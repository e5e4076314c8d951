#include "lantern/hud.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"
#include "lantern/player_hud.hpp"
#include "lantern/queen.hpp"

namespace lantern {
namespace {

void show_for_a_while(Label& label, const Phrase& text) {
    label.set_text(text);
    label.run(act::sequence(act::fade_in(300ms), act::wait(3s), act::fade_out(700ms)), "showing");
}

}  // namespace

Hud::Hud(Adventure& game) : game_{game} {
    const Vec2 screen = scene().size();
    const auto place = [](auto node, Vec2 position) {
        node->set_position(position);
        return node;
    };
    embers_ = place(status_->add<ui::ProgressBar>(), {screen.x / 2, screen.y - 4});
    embers_->set_size({screen.x - 10, 5});
    ordeal_ = place(status_->add<ui::ProgressBar>(), {screen.x / 2, screen.y - 29});
    ordeal_->set_size({130, 7});
    task_ = place(add_text(*status_, {}), {screen.x / 2, screen.y - 17});
    news_ = place(add_text(*this, {}), {screen.x / 2, 84});
    region_ = place(add_text(*status_, {}, gold), {screen.x / 2, screen.y - 62});
    region_->set_font_size(20);
    add_touch_controls();
    for (const int player : {0, 1}) {
        game.views().camera_of(player).hud().add<PlayerHud>(game, player);
    }
}

void Hud::add_touch_controls() {
    const auto controls = status_->add<ui::TouchControls>();
    ui::anchor_for_touch(*controls->add<ui::TouchStick>("move"), ui::Anchor::bottom_left, {14, 14});
    const auto add_button = [](Node& parent, const char* control, const std::string& icon, float width) {
        const auto button = parent.add<ui::TouchButton>(control);
        button->set_name(control);
        button->set_icon(parent.assets().texture("icons/" + icon));
        button->set_size({width, width});
        return button;
    };
    const auto thumb = controls->add();
    add_button(*thumb, "swing", "heat", 32);
    add_button(*thumb, "dash", "boots", 24)->set_position({-30, -4});
    add_button(*thumb, "drink", "tonic", 24)->set_position({4, 30});
    ui::anchor_for_touch(*thumb, ui::Anchor::bottom_right, {10, 10});
    ui::anchor_for_touch(*add_button(*controls, "menu", "bag", 24), ui::Anchor::top_right, {10, 62});
}

void Hud::on_update(Seconds) {
    const Progress& progress = game_.progress;
    status_->set_hidden(game_.story().is_playing());
    embers_->set_value(static_cast<float>(progress.embers) / static_cast<float>(progress.embers_for_level()));
    task_->set_text(task());

    const bool is_duel = progress.chapter == Chapter::duel;
    ordeal_->set_hidden(!is_duel && progress.chapter != Chapter::siege);
    ordeal_->set_value(is_duel ? 1 - static_cast<float>(progress.queen_wounds) / Queen::full_health : progress.charge);
}

Phrase Hud::task() const {
    const Progress& progress = game_.progress;
    if (progress.chapter == Chapter::dusk) return tr("Talk to Gran by the Great Lantern");
    if (progress.chapter == Chapter::duel) return tr("The Moth Queen");
    if (progress.chapter == Chapter::siege) {
        return game_.beacon().is_tended() ? tr("Guard the beacon") : markup(tr("[wave]Get back into the ring![/wave]"));
    }
    const int left = Progress::all_beacons - progress.beacons;
    return left == 0 ? tr("Take back the flame") : tr("Light the last beacon", "Light {n} beacons", left);
}

void Hud::tell(const Phrase& news) {
    show_for_a_while(*news_, news);
}

void Hud::announce(const Phrase& region) {
    show_for_a_while(*region_, region);
}

}  // namespace lantern
