#include "colliders.hpp"

#include <puck/actions/motion.hpp>

#include <memory>

namespace puck::testing {
namespace {

using namespace literals;

TEST(Contacts, ACompoundShapeTouchesOnceForEachCrossing) {
    HitboxGame game;
    const Shape pieces = Shape::compound(
        {Shape::box({4, 4}, {-20, 0}), Shape::box({18, 4}, {-8, 0}), Shape::polygon({{0, -4}, {12, 0}, {0, 4}})});
    const auto hero = game.thing("hero", {0, 0}, {.shape = pieces, .category = heroes});
    game.thing("enemy", {60, 0}, {.category = enemies});
    int lives = 3;
    game.scene->on_contact(heroes, enemies, [&](Node&, Node&) { --lives; });
    game.listen(heroes, enemies);

    hero->set_velocity({120, 0});
    EXPECT_EQ(game.hear(60), (Words{"begin hero enemy", "end hero enemy"}));
    EXPECT_EQ(lives, 2);
    hero->set_velocity({-120, 0});
    game.ticks(60);
    EXPECT_EQ(lives, 1);
}

TEST(Contacts, ARemovedBulletHitsNothingMore) {
    HitboxGame game;
    const auto first = game.thing("first", {50, 4}, {.category = enemies});
    const auto second = game.thing("second", {50, -4}, {.category = enemies});
    game.thing("bullet", {35, 0}, {.category = bullets})->set_velocity({600, 0});
    int score = 0;
    game.scene->on_contact(bullets, enemies, [&](Node& bullet, Node& enemy) {
        bullet.remove();
        enemy.remove();
        ++score;
    });
    game.listen(bullets, enemies);
    EXPECT_EQ(game.hear(5), Words{});
    EXPECT_EQ(score, 1);
    EXPECT_FALSE(first);
    EXPECT_TRUE(second);
}

struct HookedScene : Scene {
    void on_any_contact(Node& a, Node& b, const Contact& contact) override {
        heard.push_back("begin " + a.name() + b.name());
        normal = contact.normal;
    }
    void on_any_contact_end(Node& a, Node& b, const Contact&) override {
        heard.push_back("end " + a.name() + b.name());
    }

    Ref<Sprite> thing(const std::string& name, float x, const HitboxOptions& hitbox) {
        const auto sprite = add<Sprite>(colors::red, Vec2{10, 10});
        sprite->set_name(name);
        sprite->set_position({x, 0});
        sprite->set_hitbox(hitbox);
        return sprite;
    }

    Words heard;
    Vec2 normal;
};

TEST(Contacts, OneSidesMaskIsEnoughForTheScenesHooks) {
    for (const bool first_asks : {true, false}) {
        App app{{.headless = true}};
        const auto scene = app.start<HookedScene>();
        const auto a = scene->thing("a", 0, {.category = heroes, .contacts_with = first_asks ? enemies : Mask{}});
        scene->thing("b", 8, {.category = enemies, .contacts_with = first_asks ? Mask{} : heroes});
        // A handler makes this pair known, but not to the hooks.
        scene->thing("c", 0, {.category = bullets});
        scene->on_contact(bullets, heroes, [](Node&, Node&) {});
        app.advance(100ms);
        a->set_position({-50, 0});
        app.advance(100ms);
        EXPECT_EQ(scene->heard, (Words{"begin ab", "end ab"}));
        EXPECT_TRUE(is_near(scene->normal, {1, 0}));
    }
}

TEST(Contacts, APreciseBulletCannotJumpOverAThinTarget) {
    for (const bool by_action : {false, true}) {
        for (const bool precise : {true, false}) {
            HitboxGame game;
            const auto target = game.thing("target", {250, 0}, {.shape = Shape::box({4, 40}), .category = enemies});
            const auto bullet =
                game.thing("bullet", {}, {.shape = Shape::circle(2), .category = bullets, .precise = precise});
            Contact impact;
            game.scene->on_contact(bullets, enemies, [&](Node&, Node&, const Contact& contact) { impact = contact; });
            game.listen(bullets, enemies);
            if (by_action) {
                bullet->run(act::move_by({6000, 0}, 1s));
            } else {
                bullet->set_velocity({6000, 0});
            }
            EXPECT_EQ(game.hear(10), (precise ? Words{"begin bullet target", "end bullet target"} : Words{}));
            EXPECT_EQ(target->position(), (Vec2{250, 0}));
            if (!precise) continue;
            EXPECT_NEAR(impact.time, 0.46, 1e-3);
            EXPECT_TRUE(is_near(impact.point, {248, 0}, 0.01f));
            EXPECT_TRUE(is_near(impact.normal, {1, 0}));
        }
    }
}

TEST(Contacts, BeginStayAndEndComeInTheHandlersOrderOfNodes) {
    HitboxGame game;
    game.thing("enemy", {0, 0}, {.category = enemies});
    const auto hero = game.thing("hero", {7, 0}, {.category = heroes});
    game.listen(heroes, enemies);
    game.scene->on_contact_stay(enemies, heroes, game.noting("stay"));
    Contact first;
    game.scene->on_contact(heroes, enemies, [&](Node&, Node&, const Contact& contact) { first = contact; });

    EXPECT_EQ(game.hear(3), (Words{"begin hero enemy", "stay enemy hero", "stay enemy hero"}));
    EXPECT_TRUE(is_near(first.normal, {-1, 0}));
    EXPECT_NEAR(first.depth, 3, 1e-4);
    hero->set_position({30, 0});
    EXPECT_EQ(game.hear(3), Words{"end hero enemy"});
}

TEST(Contacts, ComeByTimeOfImpactAndThenByCreation) {
    HitboxGame game;
    game.thing("far", {90, 0}, {.category = enemies});
    game.thing("upper", {40, 6}, {.category = enemies});
    game.thing("lower", {40, -6}, {.category = enemies});
    game.thing("shot", {}, {.category = bullets, .precise = true})->set_velocity({7200, 0});
    game.scene->on_contact(bullets, enemies, game.noting("hit"));
    EXPECT_EQ(game.hear(), (Words{"hit shot upper", "hit shot lower", "hit shot far"}));
}

TEST(Contacts, SwitchingOffAndParkingEndThemAndCancelBegins) {
    HitboxGame game;
    const auto group = game.scene->add();
    const auto hero = game.thing("hero", {}, {.category = heroes});
    hero->set_parent(*group);
    game.thing("a", {}, {.category = enemies});
    game.thing("b", {}, {.category = enemies});
    game.listen(heroes, enemies);
    const ContactHandler shield =
        game.scene->on_contact(heroes, enemies, [](Node& self, Node&) { self.set_collider_enabled(false); });
    EXPECT_EQ(game.hear(3), (Words{"begin hero a", "end hero a"}));

    shield.cancel();
    EXPECT_FALSE(shield.is_active());
    hero->set_collider_enabled(true);
    EXPECT_EQ(game.hear(3), (Words{"begin hero a", "begin hero b"}));
    group->set_active(false);
    EXPECT_EQ(game.hear(3), (Words{"end hero a", "end hero b"}));
    group->set_active(true);
    EXPECT_EQ(game.hear(3), (Words{"begin hero a", "begin hero b"}));
    hero->remove();
    EXPECT_EQ(game.hear(3), Words{});
}

// A precise shot, a wall at x = 100, and things that happen inside a tick.
struct Range : HitboxGame {
    Range() {
        thing("wall", {100, 0}, {.category = enemies});
        scene->on_contact(bullets, enemies, noting("hit"));
    }

    Ref<Sprite> shoot(Vec2 from) const { return thing("shot", from, {.category = bullets, .precise = true}); }
    int hits_after(std::function<void()> change) {
        scene->after({}, std::move(change));
        return static_cast<int>(hear(2).size());
    }
};

TEST(Contacts, BirthIsAJumpButMotionInThatTickIsSwept) {
    Range range;
    EXPECT_EQ(range.hits_after([&] { range.shoot({})->set_position({200, 0}); }), 0);
    EXPECT_EQ(range.hits_after([&] { range.shoot({})->set_velocity({12000, 0}); }), 1);
}

TEST(Contacts, TeleportsReparentingAndReactivationAreJumps) {
    Range range;
    const auto group = range.scene->add();
    const auto shot = range.shoot({});
    range.ticks(1);
    EXPECT_EQ(range.hits_after([&] { shot->teleport({200, 0}); }), 0);
    EXPECT_EQ(range.hits_after([&] { shot->set_position({0, 0}); }), 1);
    EXPECT_EQ(range.hits_after([&] {
        shot->teleport({200, 50});
        shot->teleport({200, 0});
        shot->set_position({0, 0});
    }),
              1);

    group->teleport({400, 0});
    EXPECT_EQ(range.hits_after([&] { shot->set_parent(*group); }), 0);
    EXPECT_EQ(range.hits_after([&] { group->teleport({600, 0}); }), 0);
    EXPECT_EQ(range.hits_after([&] { group->set_position({400, 0}); }), 1);

    shot->set_active(false);
    EXPECT_EQ(range.hits_after([&] {
        shot->set_active(true);
        shot->set_world_position({200, 0});
    }),
              0);
}

TEST(Contacts, MotionAfterTheContactsPhaseIsSweptInTheNextTick) {
    Range range;
    const auto shot = range.shoot({});
    range.ticks(1);
    shot->set_position({200, 0});
    EXPECT_EQ(range.hear(2).size(), 1U);
}

TEST(Contacts, HoldThroughChangesOfShapeAndParent) {
    HitboxGame game;
    const auto hero = game.thing("hero", {}, {.category = heroes});
    game.thing("enemy", {8, 0}, {.category = enemies});
    game.listen(heroes, enemies);
    EXPECT_EQ(game.hear(), Words{"begin hero enemy"});
    hero->collider().set_shape(Shape::circle(6));
    hero->collider().set_precise(true);
    hero->set_parent(*game.scene->add());
    EXPECT_EQ(game.hear(2), Words{});
    hero->collider().set_category(bullets);
    EXPECT_EQ(game.hear(2), Words{"end hero enemy"});
}

struct Projectile : Sprite {
    // The hitbox is set while the node is not yet a Shell.
    explicit Projectile(Vec2 position) : Sprite{colors::red, {4, 4}} {
        set_position(position);
        set_hitbox();
    }
};
struct Shell : Projectile {
    using Projectile::Projectile;
};
struct Tank : Projectile {
    using Projectile::Projectile;
    int damage = 0;
};

TEST(Contacts, ByClassNeedNoMasks) {
    HitboxGame game;
    const auto older = game.scene->add<Tank>(Vec2{});
    game.scene->add<Projectile>(Vec2{});
    game.ticks(1);
    int stays = 0;
    int ends = 0;
    const ContactHandler handler = game.scene->on_contact<Shell, Tank>([](Shell&, Tank& tank) { ++tank.damage; });
    game.scene->on_contact_stay<Tank, Shell>([&](Tank&, Shell&, const Contact&) { ++stays; });
    game.scene->on_contact_end<Shell, Tank>([&](Shell&, Tank&) { ++ends; });
    const auto shell = game.scene->add<Shell>(Vec2{});
    const auto other_shell = game.scene->add<Shell>(Vec2{});
    other_shell->collider().set_category(bullets);
    const auto younger = game.scene->add<Tank>(Vec2{});

    game.ticks(2);
    EXPECT_EQ(older->damage, 2);
    EXPECT_EQ(younger->damage, 2);
    EXPECT_EQ(stays, 4);
    EXPECT_THAT(explain_contact(*older, *younger), ::testing::HasSubstr("nothing asks"));

    shell->teleport({50, 0});
    game.ticks(1);
    EXPECT_EQ(ends, 2);
    handler.cancel();
    shell->teleport({});
    game.ticks(1);
    EXPECT_EQ(older->damage, 2);
}

TEST(Contacts, ByClassFindNodesThatHaveLongKeptStill) {
    HitboxGame game;
    for (int index = 0; index < 100; ++index) {
        game.scene->add<Tank>(Vec2{index * 20, 0});
        game.scene->add<Shell>(Vec2{index * 20, index % 2 * 50});
    }
    game.ticks(20);
    int hits = 0;
    game.scene->on_contact<Shell, Tank>([&](Shell&, Tank&) { ++hits; });
    game.ticks(20);
    EXPECT_EQ(hits, 50);
    game.scene->add<Shell>(Vec2{20, 0});
    game.ticks(1);
    EXPECT_EQ(hits, 51);
}

TEST(Contacts, ClassesSettleTheOrderWhereMasksDoNot) {
    HitboxGame game;
    const auto tank = game.scene->add<Tank>(Vec2{});
    game.scene->add<Shell>(Vec2{});
    game.scene->on_contact<Shell, Tank>(heroes, heroes, [](Shell&, Tank& hit) { ++hit.damage; });
    game.ticks(1);
    EXPECT_EQ(tank->damage, 1);
}

TEST(Contacts, ANodesOwnHandlersHearOnlyItsOwn) {
    HitboxGame game;
    game.thing("enemy", {8, 0}, {.category = enemies});
    game.thing("deaf", {}, {.category = heroes});
    const auto hero = game.box({});
    hero->on_contact(enemies, [&](Node& other, const Contact& contact) {
        game.heard.push_back("begin " + other.name());
        EXPECT_TRUE(is_near(contact.normal, {1, 0}));
    });
    hero->on_contact_stay<Sprite>(enemies, [&](Sprite&) { game.heard.emplace_back("stay"); });
    hero->on_contact_end(enemies, [&](Node&) { game.heard.emplace_back("end"); });
    hero->set_hitbox({.category = heroes});

    EXPECT_EQ(game.hear(2), (Words{"begin enemy", "stay"}));
    hero->set_position({-50, 0});
    EXPECT_EQ(game.hear(2), Words{"end"});

    // The next node takes the removed one's place in the scene's arrays, but not its handlers.
    hero->remove();
    game.ticks(1);
    game.thing("heir", {}, {.category = heroes});
    EXPECT_EQ(game.hear(2), Words{});
}

TEST(Contacts, HandlersRunOldestFirstAndEndWithTheirNode) {
    HitboxGame game;
    const auto hero = game.thing("hero", {}, {.category = heroes});
    game.thing("enemy", {}, {.category = enemies});
    const auto owner = game.scene->add();
    const auto token = std::make_shared<int>();
    game.scene->on_contact(heroes, enemies, game.noting("first"));
    hero->on_contact(enemies, [&](Node&) {
        game.heard.emplace_back("own");
        owner->remove();
        game.scene->on_contact(heroes, enemies, game.noting("too late"));
    });
    const ContactHandler ended = owner->on_contact(heroes, enemies, [&, token](Node&, Node&) { ADD_FAILURE(); });
    game.scene->on_contact(heroes, enemies, game.noting("last"));

    EXPECT_EQ(game.hear(2), (Words{"first hero enemy", "own", "last hero enemy"}));
    EXPECT_FALSE(ended.is_active());
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_TRUE(throws([&] { hero->on_contact(Mask::none(), [](Node&) {}); }, "a mask is empty"));
}

}  // namespace
}  // namespace puck::testing
