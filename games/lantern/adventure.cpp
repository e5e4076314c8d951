#include "lantern/adventure.hpp"

#include "lantern/catalog.hpp"
#include "lantern/look.hpp"
#include "lantern/pickup.hpp"
#include "lantern/queen.hpp"
#include "lantern/screens.hpp"
#include "lantern/villager.hpp"

#include <algorithm>
#include <utility>

namespace lantern {

Adventure::Adventure(Progress saved) : progress{std::move(saved)}, settings_{settings_of(*this)} {
    restore_settings(*this);
    use_look(*this);
    rng() = progress.rng;
    valley_ = add<Valley>(*this);
    feedback_ = add<Feedback>(*this);
    restore_figures();
    views_ = add<Views>(*this);
    hud_ = hud().add<Hud>(*this);
    story_ = add<Story>(*this);
    goal_mark_ = add_map_mark(*this, "goal");
    seat_players();
}

void Adventure::restore_figures() {
    Node& actors = valley_->actors();
    progress.heroes.resize(2, {.place = valley_->spot("start"), .health = progress.max_health()});
    heroes_ = {actors.add<Hero>(*this, 0, progress.heroes[0]), actors.add<Hero>(*this, 1, progress.heroes[1])};
    horde_ = add<Horde>(*this);
    for (const Figure& pickup : progress.pickups) {
        actors.add<Pickup>(*this, pickup.kind, pickup.place);
    }
    if (progress.has_heard("cat")) actors.find<Villager>("cat")->move_home_to(valley_->spot("basket"));
    if (progress.chapter == Chapter::duel) actors.add<Queen>(*this, valley_->spot("nest"))->attack();
}

void Adventure::save() {
    const auto figures_of = [](const auto& nodes) {
        std::vector<Figure> figures;
        figures.reserve(nodes.size());
        for (const auto& node : nodes) {
            figures.push_back(node->figure());
        }
        return figures;
    };
    progress.heroes = figures_of(party());
    progress.heroes.resize(2, progress.heroes.front());
    progress.foes = figures_of(horde_->foes());
    progress.pickups = figures_of(valley_->actors().find_all<Pickup>("*"));
    progress.rng = rng();
    store().set("adventure", progress);
}

void Adventure::seat_players() {
    const bool is_joining = !hero(1).is_active() || hero(1).position() == hero(0).position();
    if (!is_solo() && is_joining) {
        hero(1).teleport(hero(0).position());
        agent_of(hero(1)).knock({140, 0});
    }
    hero(1).set_active(!is_solo());
    if (!story_->is_playing()) views_->follow_heroes();
}

void Adventure::on_update(Seconds dt) {
    progress.time += dt;
    goal_mark_->teleport(goal());
    if (const std::string region = valley_->region_at(hero(0).position()); region != region_) {
        region_ = region;
        hud_->announce(name_of_region(region));
        audio().set_reverb(AudioBus::effects, {.amount = region == "ruins" || region == "hollow" ? 0.25f : 0});
    }
    play_fitting_music();
    if (!story_->is_playing() && !has_action("falling")) follow_story();
}

void Adventure::follow_story() {
    for (const Ref<Hero>& one : party()) {
        if (progress.chapter == Chapter::dusk && one->position().x > valley_->spot("gate 0").x)
            return story_->turn_back(*one);
        const bool is_at_nest = progress.beacons == Progress::all_beacons && distance(one->position(), goal()) < 130;
        if (progress.chapter == Chapter::search && is_at_nest) return story_->play_meeting();
    }
    const bool can_grow = progress.embers >= progress.embers_for_level() && !open_upgrades(progress).empty();
    if (std::ranges::none_of(party(), [](const Ref<Hero>& one) { return one->is_standing(); })) {
        hud_->tell(tr("The dark closes in. But an ember still glows..."));
        run(act::wait(2500ms), "falling", [this] { wake_at_last_fire(); });
    } else if (was_pressed_by_anyone(input(), "menu")) {
        director().push<PauseScreen>(std::ref(*this));
    } else if (can_grow) {
        director().push<LevelScreen>(std::ref(*this));
    }
}

// A fall costs only half of the fight in hand.
void Adventure::wake_at_last_fire() {
    Progress next = progress;
    const int fire = progress.beacons - (progress.charge > 0 ? 0 : 1);
    const Vec2 place = fire < 0 ? valley_->spot("start") : valley_->beacon(fire).position() - Vec2{0, 24};
    next.chapter = Chapter::search;
    next.charge /= 2;
    next.queen_wounds /= 2;
    next.heroes.assign(2, {.place = place, .health = progress.max_health()});
    next.foes.clear();
    next.pickups.clear();
    next.rng = rng();
    ++next.falls;
    if (next.count("tonic") == 0) next.give("tonic");
    director().present_with<Adventure>(transition::fade(1200ms, ink), next);
}

void Adventure::play_fitting_music() {
    constexpr std::array pieces{"village", "forest", "siege", "queen", "village"};  // by chapter
    const std::string piece = pieces.at(static_cast<std::size_t>(progress.chapter));
    if (std::exchange(music_, piece) != piece) play_music("music/" + piece, {.fade = 1500ms, .outlives_scene = true});
}

void Adventure::on_suspend() {
    hud_->set_hidden(true);
    if (progress.chapter != Chapter::dawn) audio().set_low_pass(AudioBus::music, 700, 300ms);
}

void Adventure::on_resume() {
    audio().set_low_pass(AudioBus::music, no_low_pass, 300ms);
    hud_->set_hidden(false);
    settings_ = settings_of(*this);
    seat_players();
    refit();
}

void Adventure::on_stop() {
    audio().set_low_pass(AudioBus::music, no_low_pass, 300ms);
    audio().set_reverb(AudioBus::effects, {});
}

Hero& Adventure::nearest_hero(Vec2 place) const {
    const bool is_ash = !is_solo() && distance(hero(1).position(), place) < distance(hero(0).position(), place);
    return hero(is_ash ? 1 : 0);
}

Hero& Adventure::weakest_hero() const {
    return hero(!is_solo() && hero(1).health() < hero(0).health() ? 1 : 0);
}

Beacon& Adventure::beacon() const {
    return valley_->beacon(std::min(progress.beacons, Progress::all_beacons - 1));
}

Vec2 Adventure::goal() const {
    if (progress.chapter == Chapter::dusk) return valley_->spot("elder");
    return progress.beacons < Progress::all_beacons ? beacon().position() : valley_->spot("nest");
}

void Adventure::give(const std::string& item) {
    progress.give(item);
    refit();
    const Item found = item_named(item);
    hud_->tell(markup("[img=icons/" + item + "] [color=#ffb648]{name}[/color]  {effect}")
                   .with("name", found.name)
                   .with("effect", found.effect));
    play_sound("sounds/found", {.max_voices = 1, .ducks_music_to = 0.5f});
}

void Adventure::upgrade(const std::string& id) {
    progress.embers -= progress.embers_for_level();
    ++progress.level;
    ++progress.ranks[id];
    if (id == "heart") heal_party();
}

void Adventure::heal_party() {
    for (const Ref<Hero>& one : party()) {
        one->heal(progress.max_health());
    }
}

void Adventure::refit() {
    for (const Ref<Hero>& one : heroes_) {
        one->lantern()->refit();
    }
}

}  // namespace lantern
