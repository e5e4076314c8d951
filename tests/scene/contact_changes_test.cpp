// Contacts of colliders that change, jump or end while they touch.

#include "scene/colliders.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/paths.hpp>
#include <puck/scene/query.hpp>

namespace puck::testing {

TEST(ContactChanges, ANewCategoryEndsAndBeginsOnlyForTheHandlersThatItConcerns) {
    constexpr Category ghosts{5};
    HitboxGame game;
    const auto hero = game.thing("hero", {}, {.category = ghosts});
    game.thing("lava", {}, {.category = enemies});
    game.listen(heroes, enemies);
    game.scene->on_contact_stay(heroes, enemies, game.noting("burn"));
    game.scene->on_contact_end(ghosts, enemies, game.noting("solid"));
    game.scene->on_contact(ghosts | heroes, enemies, game.noting("either"));
    EXPECT_EQ(game.hear(2), Words{"either hero lava"});

    hero->collider().set_category(heroes);
    EXPECT_EQ(game.hear(2), (Words{"solid hero lava", "begin hero lava", "burn hero lava"}));
    hero->collider().set_category(ghosts);
    EXPECT_EQ(game.hear(2), Words{"end hero lava"});
    hero->teleport({100, 0});
    EXPECT_EQ(game.hear(2), Words{"solid hero lava"});
}

TEST(ContactChanges, AnEndNamesItsNodesAsItsBeginDid) {
    for (const int swaps : {1, 2}) {
        HitboxGame game;
        const auto one = game.thing("one", {}, {.category = heroes});
        const auto two = game.thing("two", {}, {.category = enemies});
        game.listen(heroes, enemies);
        EXPECT_EQ(game.hear(2), Words{"begin one two"});
        for (int done = 0; done < swaps; ++done) {
            const Mask first = one->collider().category();
            one->collider().set_category(two->collider().category());
            two->collider().set_category(first);
            EXPECT_EQ(game.hear(2), Words{});
        }
        two->teleport({100, 0});
        EXPECT_EQ(game.hear(2), Words{"end one two"});
    }
}

TEST(ContactChanges, AHeroWhomOneHitMakesInvulnerableTakesNoSecond) {
    HitboxGame game;
    game.thing("hero", {}, {.category = heroes});
    game.thing("first", {}, {.category = bullets});
    game.thing("second", {}, {.category = bullets});
    int hits = 0;
    game.scene->on_contact(heroes, bullets, [&](Node& hero, Node&) {
        ++hits;
        hero.collider().set_category(Mask::none());
    });
    game.ticks(3);
    EXPECT_EQ(hits, 1);
}

TEST(ContactChanges, ANodeHearsTheEndThatParkingItBrings) {
    HitboxGame game;
    const auto hero = game.thing("hero", {}, {.category = heroes});
    game.thing("lava", {}, {.category = enemies});
    int ends = 0;
    hero->on_contact_end(enemies, [&](Node&) { ++ends; });
    game.ticks(1);
    hero->set_active(false);
    game.ticks(2);
    EXPECT_EQ(ends, 1);
}

TEST(ContactChanges, AQueryChangesNoSweep) {
    const auto hear = [](bool asks, bool switches_on) {
        HitboxGame game;
        const auto gun = game.scene->add();
        const auto bullet = game.thing("bullet", {0, 200}, {.category = bullets, .precise = true});
        bullet->set_parent(*gun);
        bullet->set_collider_enabled(!switches_on);
        game.thing("wall", {50, 0}, {.category = enemies});
        game.scene->on_contact(bullets, enemies, game.noting("hit"));
        game.ticks(2);
        bullet->teleport({});
        if (switches_on) bullet->set_position({100, 0});
        if (asks) EXPECT_TRUE(game.scene->query().at({999, 999}).empty());
        if (!switches_on) gun->set_position({100, 0});
        bullet->set_collider_enabled(true);
        return game.hear(2);
    };
    EXPECT_EQ(hear(true, false), hear(false, false));
    EXPECT_EQ(hear(true, true), Words{});
    EXPECT_EQ(hear(false, true), Words{});
}

TEST(ContactChanges, ABulletIsSweptInTheFirstAndLastTicksOfItsAction) {
    HitboxGame game;
    game.thing("near", {50, 0}, {.category = enemies});
    game.thing("far", {550, 0}, {.category = enemies});
    game.scene->on_contact(bullets, enemies, game.noting("hit"));
    Ref<Node> bullet;
    game.scene->after(50ms, [&] {
        bullet = game.thing("bullet", {}, {.category = bullets, .precise = true});
        const Path line = Path::polyline({{0, 0}, {600, 0}});
        bullet->run(act::sequence(act::follow_path(line, 100ms, {.turns = true}), act::remove()));
    });
    EXPECT_EQ(game.hear(8), (Words{"hit bullet near", "hit bullet far"}));
    EXPECT_FALSE(bullet);
}

TEST(ContactChanges, ANewBulletThatAHandlerTurnsIsNotSweptAgain) {
    HitboxGame game;
    game.thing("wall", {50, 0}, {.category = enemies});
    int hits = 0;
    game.scene->on_contact(bullets, enemies, [&](Node& bullet, Node&) {
        ++hits;
        bullet.set_rotation(Angle::from_degrees(5));
    });
    game.scene->after(
        50ms, [&] { game.thing("bullet", {}, {.category = bullets, .precise = true})->set_velocity({6000, 0}); });
    game.ticks(8);
    EXPECT_EQ(hits, 1);
}

TEST(ContactChanges, AnArrowThatIsStoppedInItsLastTickStays) {
    HitboxGame game;
    game.thing("target", {550, 0}, {.category = enemies});
    game.scene->on_contact(bullets, enemies, [](Node& arrow, Node&) { arrow.stop_all_actions(); });
    const auto arrow = game.thing("arrow", {}, {.category = bullets, .precise = true});
    arrow->run(act::sequence(act::move_by({600, 0}, 100ms), act::remove()));
    game.ticks(10);
    EXPECT_TRUE(arrow);
}

}  // namespace puck::testing
