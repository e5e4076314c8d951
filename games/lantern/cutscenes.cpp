#include "lantern/adventure.hpp"
#include "lantern/look.hpp"
#include "lantern/pickup.hpp"
#include "lantern/queen.hpp"
#include "lantern/screens.hpp"
#include "lantern/villager.hpp"

namespace lantern {

void Story::talk_to(const std::string& who) {
    const Progress& progress = game_.progress;
    const bool is_dusk = progress.chapter == Chapter::dusk;
    if (who == "elder" && is_dusk) return play_theft();

    const auto villager = game_.valley().actors().find<Villager>(who);
    game_.horde().burn_outwards_from(villager->position());
    if (who == "cat" && !progress.has_heard("cat")) {
        const Action go_home = act::call([this, villager] { villager->move_home_to(game_.valley().spot("basket")); });
        const Action run_off =
            act::run_on(villager, act::group(act::move_by({-60, -70}, 1s), ease::cubic_in(act::fade_out(1s))));
        return perform(villager->position(), act::sequence(say("cat"), run_off, go_home));
    }
    const bool is_thankful = who == "pip" && progress.has_heard("cat");
    perform(villager->position(), say(who + (is_thankful ? " thanks" : is_dusk ? " dusk" : " night")));
}

void Story::turn_back(Node& hero) {
    perform(hero.position(), act::sequence(say("warden dusk"), act::run_on(hero, act::move_by({-40, 0}, 600ms))));
}

void Story::play_theft() {
    Valley& valley = game_.valley();
    const Vec2 flame = valley.spot("great lantern") + Vec2{0, 56};
    const auto queen = add_animated(game_.feedback(), "foes/queen");
    queen->set_position(flame + Vec2{-330, 220});

    const Action warning = act::call([this] {
        scene().stop_music(1s);
        play_sound("sounds/screech");
        game_.feedback().shake(3, 1s);
    });
    const Action theft = act::call([this, &valley, flame, queen] {
        valley.set_great_lantern_lit(false);
        queen->add<Firelight>(120.0f);
        play_sound("sounds/boom");
        game_.feedback().ring(flame, 200, 700ms);
        game_.feedback().shake(5, 600ms);
    });
    const Action nightfall = act::call([this] {
        game_.progress.chapter = Chapter::search;
        game_.refit();
    });
    const Action arrival = act::run_on(queen, ease::cubic_out(act::move_to(flame + Vec2{0, 14}, 2s)));
    const Action escape =
        act::run_on(queen, act::sequence(ease::cubic_in(act::move_by({120, 260}, 1400ms)), act::remove()));
    perform(flame - Vec2{0, 66},
            act::sequence(say("festival"), warning, act::group(look_at(flame - Vec2{0, 24}, 1500ms), arrival),
                          say("theft"), theft, valley.turn_sky(dusk_sky, night_sky, 1200ms), escape,
                          look_at(flame - Vec2{0, 76}, 800ms), say("ember"), nightfall, say("quest"),
                          act::call([this] { game_.save(); })));
}

void Story::play_beacon(Vec2 place) {
    const std::string number = std::to_string(game_.progress.beacons);
    const Action reward = act::call([this] {
        for (const Ref<Node>& pickup : scene().query(pickups).all()) {
            pickup.as<Pickup>()->fly_to(game_.nearest_hero(pickup->position()));
        }
        game_.heal_party();
    });
    const Action burning = act::call([this] {
        play_sound("sounds/flare");
        game_.valley().burn_thorns();
    });
    perform(place, act::sequence(act::wait(1800ms), reward, act::wait(1s),
                                 look_at(game_.valley().spot("gate " + number), 1300ms), act::wait(600ms), burning,
                                 act::wait(900ms), look_at(place, 1s), say("beacon " + number),
                                 act::call([this] { game_.save(); })));
}

void Story::play_meeting() {
    const Vec2 nest = game_.valley().spot("nest");
    const auto queen = game_.valley().actors().add<Queen>(game_, nest + Vec2{0, 220});
    game_.horde().burn_outwards_from(nest);
    game_.progress.chapter = Chapter::duel;
    play_sound("sounds/screech");
    perform(nest + Vec2{40, 0}, act::sequence(act::run_on(queen, ease::cubic_out(act::move_to(nest, 2s))),
                                              say("meeting"), act::call([queen] { queen->attack(); })));
}

void Story::play_dawn(Node& queen) {
    Valley& valley = game_.valley();
    const Vec2 square = valley.spot("great lantern");
    game_.progress.chapter = Chapter::dawn;
    const Action rekindling = act::call([this, &valley, square] {
        valley.set_great_lantern_lit(true);
        play_sound("sounds/beacon");
        game_.feedback().ring(square + Vec2{0, 50}, 420, 1400ms);
    });
    const Action homecoming = cut([this, square] {
        game_.heal_party();
        for (const Ref<Hero>& hero : game_.party()) {
            hero->teleport(square + Vec2{18 * hero->player(), -34});
            hero->lantern()->set_active(false);
        }
        subject_->teleport(square);
    });
    perform(queen.position(),
            act::sequence(act::wait(2s), say("mercy"), act::run_on(queen, act::fade_out(1s)), homecoming,
                          act::wait(500ms), rekindling, valley.turn_sky(night_sky, dawn_sky, 3s), say("dawn"),
                          look_at(square + Vec2{100, 20}, 1s),
                          act::call([this] { director().push<EndScreen>(game_.progress); })));
}

}  // namespace lantern
