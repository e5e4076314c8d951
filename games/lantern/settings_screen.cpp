#include "lantern/look.hpp"
#include "lantern/screens.hpp"
#include "lantern/settings.hpp"

#include <algorithm>

namespace lantern {

SettingsScreen::SettingsScreen() {
    const auto menu = add_overlay_menu(*this);
    menu->set_size({330, 0});
    const auto tabs = menu->add<ui::Tabs>();
    add_game(*tabs->add_page(tr("Game")));
    add_sound(*tabs->add_page(tr("Sound")));
    add_screen(*tabs->add_page(tr("Screen")));
    add_keys(*tabs->add_page(tr("Player {n}").with("n", 1)), 0);
    add_keys(*tabs->add_page(tr("Player {n}").with("n", 2)), 1);

    const auto back = [this] { director().pop(); };
    menu->add<ui::Button>(tr("Back"), back);
    menu->on_back(back);
}

void SettingsScreen::add_game(Node& page) {
    const std::vector<std::string> codes = languages().available();
    ui::Choice::Options names;
    names.reserve(codes.size());
    for (const std::string& code : codes) {
        names.emplace_back(languages().text(tr("English"), code));
    }
    const auto current = static_cast<int>(std::ranges::find(codes, languages().current()) - codes.begin());
    page.add<ui::Choice>(tr("Language"), names, current, [this, codes](int index) {
        languages().set_current(codes[static_cast<std::size_t>(index)]);
        saving(*this, &Settings::language)(languages().current());
    });

    const Settings settings = settings_of(*this);
    page.add<ui::Toggle>(tr("Two players"), settings.has_two_players, saving(*this, &Settings::has_two_players))
        ->set_tooltip(tr("Ash joins on a split screen."));
    page.add<ui::Toggle>(tr("Damage numbers"), settings.shows_damage, saving(*this, &Settings::shows_damage));
}

void SettingsScreen::add_sound(Node& page) {
    const auto add_volume = [&](const Phrase& name, AudioBus bus, float Settings::* setting) {
        page.add<ui::Slider>(name, audio().volume(bus), [this, bus, setting](float volume) {
            audio().set_volume(bus, volume);
            saving(*this, setting)(volume);
        });
    };
    add_volume(tr("Music"), AudioBus::music, &Settings::music);
    add_volume(tr("Effects"), AudioBus::effects, &Settings::effects);
}

void SettingsScreen::add_screen(Node& page) {
    const auto full_screen = page.add<ui::Toggle>(tr("Full screen"), window().is_full_screen(), [this](bool is_on) {
        window().set_full_screen(is_on);
        saving(*this, &Settings::is_full_screen)(is_on);
    });
    on_window_change([this, full_screen] { full_screen->set_on(window().is_full_screen()); });
    page.add<ui::Toggle>(tr("Vertical sync"), window().has_vsync(), [this](bool is_on) {
        window().set_vsync(is_on);
        saving(*this, &Settings::has_vsync)(is_on);
    });
    page.add<ui::Toggle>(tr("Screen shake"), settings_of(*this).shakes, saving(*this, &Settings::shakes));
}

void SettingsScreen::add_keys(Node& page, int player) {
    const auto grid = page.add<ui::Grid>(2);
    const auto add_button = [&](const Phrase& name, const char* control, const ui::RebindOptions& options) {
        const auto button = grid->add<ui::RebindButton>(name, control, options);
        button->set_size({150, 0});
        button->on_change([this] { saving(*this, &Settings::bindings)(input().bindings_text()); });
    };
    add_button(tr("Up"), "move", {.player = player, .way = Direction::up});
    add_button(tr("Down"), "move", {.player = player, .way = Direction::down});
    add_button(tr("Left"), "move", {.player = player, .way = Direction::left});
    add_button(tr("Right"), "move", {.player = player, .way = Direction::right});
    for (const auto& [name, control] :
         {std::pair{tr("Swing"), "swing"}, {tr("Dash"), "dash"}, {tr("Drink"), "drink"}}) {
        add_button(name, control, {.player = player});
        add_button(tr("{action} (pad)").with("action", name), control, {.player = player, .device = InputDevice::pad});
    }
}

}  // namespace lantern
