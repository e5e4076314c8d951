// A player with a gamepad, who talks to the villagers, opens the chests, finds the cat and keeps clear of the horde.

#include "lantern/adventure.hpp"
#include "lantern/lantern.hpp"
#include "lantern/queen.hpp"

namespace lantern {
namespace {

/// Ticks between two decisions.
constexpr int reaction_time = 6;

/// The next thing to walk up to and use, if any.
Ref<Node> errand(const Adventure& game) {
    const Progress& progress = game.progress;
    const auto named = [&](const std::string& name) { return game.valley().actors().find(name); };
    if (progress.chapter == Chapter::dusk) return named(progress.has_heard("pip dusk") ? "elder" : "pip");
    if (progress.chapter != Chapter::search) return {};
    if (!progress.has_heard("baker night")) return named("baker");
    if (progress.beacons == 0 && !progress.opened_chests.contains("wood chest")) return named("wood chest");
    if (progress.beacons == 1 && !progress.opened_chests.contains("glade chest")) return named("glade chest");
    if (progress.beacons == 2 && !progress.has_heard("cat")) return named("cat");
    return progress.beacons < Progress::all_beacons ? Ref<Node>{game.beacon()} : Ref<Node>{};
}

Vec2 way_to(const Adventure& game, Vec2 goal) {
    const Vec2 here = game.hero(0).position();
    const NavGrid grid{
        game.valley().world(),
        {.costs = {{"wall", 30}, {"water", 30}, {"thicket", 12}}, .layers = {"walls"}, .diagonals = true}};
    const std::vector<GridCell> path = grid.find_path(grid.cell_at(here), grid.cell_at(goal));
    return normalized((path.size() > 2 ? grid.cell_center(path[1]) : goal) - here);
}

/// Away from what is about to touch the hero.
Vec2 way_to_safety(const Adventure& game) {
    const Vec2 here = game.hero(0).position();
    Vec2 away;
    for (const Ref<Node>& threat : game.query(enemies | spores).in(Shape::circle(24, here))) {
        away += normalized(here - threat->position());
    }
    return normalized(away);
}

Vec2 way_in_a_fight(const Adventure& game) {
    const Vec2 here = game.hero(0).position();
    if (game.progress.chapter == Chapter::duel) {
        const Vec2 to_queen = game.valley().actors().find<Queen>("*")->position() - here;
        return length(to_queen) > 50 ? way_to(game, here + to_queen) : perpendicular(normalized(to_queen));
    }
    const std::optional<QueryHit> loot = game.query(pickups).nearest(here, 90);
    if (loot && distance(loot->point, game.goal()) < Beacon::ring_radius + 10) return normalized(loot->point - here);
    const Vec2 to_beacon = game.goal() - here;
    return length(to_beacon) > 64 ? way_to(game, game.goal()) : perpendicular(normalized(to_beacon)) / 2;
}

void play_adventure(InputDriver& input, const Adventure& game) {
    const Hero& hero = game.hero(0);
    const Ref<Node> target = errand(game);
    const bool is_fight = game.progress.chapter == Chapter::siege || game.progress.chapter == Chapter::duel;
    const Vec2 way = is_fight ? way_in_a_fight(game) : way_to(game, target ? target->position() : game.goal());
    input.move_stick(PadStick::left, limited(way + way_to_safety(game) * 1.5f, 1));

    if (hero.lantern()->aim(50) || (target && distance(target->position(), hero.position()) < 22))
        input.tap(PadButton::south);
    if (hero.lantern()->aim(7)) input.tap(PadButton::east);
    if (hero.health() <= 2) input.tap(PadButton::west);
}

}  // namespace

void play_as_bot(App& app) {
    if (app.ticks() % reaction_time != 0) return;
    const Ref<Adventure> game = app.director().scene().as<Adventure>();
    if (game && !game->story().is_playing()) return play_adventure(app.input(), *game);
    app.input().move_stick(PadStick::left, {});
    if (app.ticks() % 42 == 0 && app.ticks() > 0) app.input().tap(PadButton::south);
}

}  // namespace lantern
