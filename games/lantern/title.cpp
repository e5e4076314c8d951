#include "lantern/adventure.hpp"
#include "lantern/lantern.hpp"
#include "lantern/look.hpp"
#include "lantern/screens.hpp"

namespace lantern {

AppOptions options() {
    AppOptions options{.title = "Lantern", .size = {480, 270}};
    options.window_size = options.size * 3;
    options.bot = play_as_bot;
    return options;
}

Title::Title() {
    restore_settings(*this);
    use_look(*this);
    add_picture();
    add_menu();
    play_music("music/village", {.fade = 1s, .outlives_scene = true});
}

void Title::add_picture() {
    add<Sprite>("title")->set_position(size() / 2);

    const auto queen = add_animated(*this, "foes/queen");
    queen->set_tint(ink);
    queen->set_scale(0.5f);
    queen->set_position({378, 196});
    queen->run(bobbing(5, 2s));

    for (const Vec2 place : {Vec2{222, 30}, {248, 14}, {266, 38}, {205, 12}, {440, 34}, {462, 16}, {418, 10}}) {
        const auto eyes = add<Sprite>("foes/eyes/shade");
        eyes->set_position(place);
        eyes->set_alpha(0);
        eyes->run(act::forever(act::sequence(act::wait_between(0s, 3s), act::fade_in(600ms), act::wait_between(2s, 5s),
                                             act::fade_out(100ms))));
    }

    const auto wren = add<Walker>("wren", Vec2{356, 55});
    wren->face({-1, 0});
    add<Walker>("cat", Vec2{374, 54});
    const auto halo = add<ShapeNode>(
        Path::circle(46), ShapeStyle{.fill = Paint::radial({}, 46, gold.with_alpha(0.3f), gold.with_alpha(0))});
    halo->set_position(wren->position() + Vec2{-6, 5});
    halo->run(act::forever(act::sequence(act::fade_to(0.7f, 900ms), act::fade_to(1, 700ms))));
    add<Emitter>(fireflies({{200, 20}, {480, 110}}, 7));

    const auto logo = add<Sprite>("logo");
    logo->set_position({135, 212});
    logo->set_alpha(0);
    logo->run(act::fade_in(1s));
    add_text(*this, tr("One small flame against the night"), lilac)->set_position({135, 176});
}

void Title::add_menu() {
    const auto menu = hud().add<ui::Menu>(Phrase{}, ui::BoxOptions{});
    ui::anchor_for_touch(*menu, ui::Anchor::bottom_left, {80, 24});
    const auto begin = [this](const Progress& progress) {
        director().present_with<Adventure>(transition::fade(700ms, ink), progress);
    };
    if (store().has("adventure")) {
        menu->add<ui::Button>(tr("Continue"), [this, begin] { begin(store().get("adventure", Progress{})); });
    }
    const auto new_game = menu->add<ui::Button>(tr("New game"), [this, begin] { begin({.rng = rng()}); });
    if (store().has("adventure")) new_game->set_tooltip(tr("It will replace your saved game."));
    menu->find<ui::Button>()->set_primary(true);
    menu->add<ui::Button>(tr("Settings"), [this] { director().push<SettingsScreen>(); });
    if (director().can_quit()) menu->add<ui::Button>(tr("Quit"), [this] { director().quit(); });
}

}  // namespace lantern
