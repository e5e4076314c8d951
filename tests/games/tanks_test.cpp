#include "support/game.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"
#include "tanks/battle.hpp"
#include "tanks/hud.hpp"
#include "tanks/screens.hpp"

namespace puck::testing {
namespace {

AppOptions tanks_options() {
    AppOptions options = tanks::options();
    options.assets = in_source("games/tanks/assets");
    options.headless = true;
    options.seed = 1;
    options.window_size = options.size;
    return options;
}

/// The first stage with its inside cleared, and the first player at `home`, a second before any enemy comes.
struct TankRange {
    static constexpr Vec2 home{192, 192};

    explicit TankRange(int players = 1) : battle{app.start<tanks::Battle>(tanks::Campaign{.players = players})} {
        for (const char* name : {"ground", "walls", "forest"}) {
            battle->field().tile_layer(name)->fill({1, 1}, {54, 34}, {});
        }
        app.advance(800ms);
        tank = battle->player(0);
        tank->teleport(home);
    }

    /// Fills the two cells that face the player, some way to the right.
    GridCell build(const char* layer, const char* tile_class, float distance = 40) const {
        const GridCell upper = battle->field().cell_at(home + Vec2{distance, 8});
        battle->field().tile_layer(layer)->fill(upper, upper + GridCell{0, 1},
                                                battle->field().tile_of_class(tile_class));
        return upper;
    }

    /// One that neither moves nor fires.
    Ref<tanks::Tank> dummy(Vec2 position) const {
        const Ref<tanks::Tank> enemy = battle->add_enemy(tanks::enemy_model("gunner"), position);
        enemy->find<tanks::Driver>()->remove();
        return enemy;
    }

    void order(const std::string& words, Seconds time) {
        app.input().command_sender().post("tank", words);
        app.advance(time);
    }

    App app{tanks_options()};
    Ref<tanks::Battle> battle;
    Ref<tanks::Tank> tank;
};

}  // namespace

TEST(Tanks, TheBotFinishesAStageAndItsRunReplays) {
    const ScratchFolder folder;
    AppOptions options = tanks_options();
    options.autoplay = true;
    options.record = folder.path("run");
    std::int64_t ticks = 0;
    {
        App app{options};
        app.start<tanks::Title>();
        const auto stage = [&] {
            const Ref<tanks::Battle> battle = app.director().scene().as<tanks::Battle>();
            return battle ? battle->campaign() : tanks::Campaign{};
        };
        while (stage().stage == 1 && app.ticks() < std::int64_t{60} * 120) {
            app.tick();
        }
        ASSERT_EQ(stage().stage, 2);
        EXPECT_GE(stage().score, 1600);
        ticks = app.ticks();
    }
    options = tanks_options();
    options.replay = folder.path("run");
    App again{options};
    again.start<tanks::Title>();
    again.run();
    EXPECT_EQ(again.ticks(), ticks);
}

TEST(Tanks, EachStageIsLargerThanTheScreenAndItsBaseCanBeReached) {
    App app{tanks_options()};
    for (int stage = 1; stage <= tanks::stage_count; ++stage) {
        const Ref<tanks::Battle> battle = app.start<tanks::Battle>(tanks::Campaign{.stage = stage});
        const tanks::Battlefield& field = battle->field();
        EXPECT_GT(field.area().width(), battle->size().x);
        EXPECT_GT(field.area().height(), battle->size().y);
        const FlowField raid{field.roads(), field.base_approaches()};
        for (const MapObject& gate : field.objects("gate")) {
            EXPECT_LT(raid.distance(field.roads().cell_at(gate.position)), impassable) << stage;
        }
    }
}

TEST(Tanks, BricksBreakAndOpenTheWay) {
    TankRange range;
    const GridCell brick = range.build("walls", "brick");
    range.order("right", 400ms);
    EXPECT_NEAR(range.tank->position().x, TankRange::home.x + 18, 0.1);
    EXPECT_EQ(range.battle->field().roads().cost(brick), 4);
    range.order("right fire", 500ms);
    EXPECT_GT(range.tank->position().x, TankRange::home.x + 56);
    EXPECT_EQ(range.battle->field().roads().cost(brick), 1);
}

TEST(Tanks, SteelStopsShellsAndWaterOnlyTanks) {
    for (const bool is_water : {false, true}) {
        TankRange range;
        range.build(is_water ? "ground" : "walls", is_water ? "water" : "steel");
        const Ref<tanks::Tank> enemy = range.dummy(TankRange::home + Vec2{120, 0});
        range.order("right fire", 1s);
        EXPECT_NEAR(range.tank->position().x, TankRange::home.x + 18, 0.1);
        EXPECT_EQ(!enemy, is_water);
    }
}

TEST(Tanks, ShellsCancelEachOther) {
    TankRange range;
    const Ref<tanks::Tank> enemy = range.dummy(TankRange::home + Vec2{150, 0});
    enemy->obey({.drive = Direction::left, .fire = true});
    range.order("right fire", 50ms);
    enemy->obey({});
    EXPECT_EQ(range.battle->find_all<tanks::Shell>().size(), 2U);
    range.order("stop", 300ms);
    EXPECT_FALSE(range.battle->find<tanks::Shell>());
    EXPECT_TRUE(enemy);
}

TEST(Tanks, AnEnemyHuntsWhatItSeesButNotIntoAForest) {
    for (const bool in_forest : {false, true}) {
        TankRange range;
        if (in_forest) range.build("forest", "forest", 0);
        const auto enemy = range.battle->add_enemy(tanks::enemy_model("gunner"), TankRange::home + Vec2{160, 0});
        range.app.advance(600ms);
        using Duty = tanks::Driver::Duty;
        EXPECT_EQ(enemy->find<tanks::Driver>()->duty(), in_forest ? Duty::patrol : Duty::hunt);
        if (in_forest) continue;
        EXPECT_EQ(enemy->facing(), Direction::left);
        EXPECT_FALSE(enemy->is_loaded());
    }
}

TEST(Tanks, EnemiesShootThroughBricksToAnUndefendedBase) {
    App app{tanks_options()};
    const Ref<tanks::Battle> battle = app.start<tanks::Battle>();
    app.advance(1s);
    battle->player(0)->teleport(battle->field().cell_center(battle->field().tile_layer("forest")->cells().back()));
    battle->add_enemy(tanks::enemy_model("heavy"), battle->base_position() + Vec2{0, 128});
    while (battle->state() == tanks::Battle::State::fighting && app.ticks() < std::int64_t{60} * 30) {
        app.tick();
    }
    EXPECT_EQ(battle->base_health(), 0);
    app.tick();
    EXPECT_EQ(battle->find<tanks::Tally>("//Base")->count(), 0);
    app.advance(4s);
    EXPECT_EQ(app.director().scene()->find<Label>("headline")->text(), "Game over");
}

TEST(Tanks, TheHudCountsLivesAndEnemies) {
    TankRange range;
    range.app.advance(3s);  // for the shield to end
    const int enemies = range.battle->enemies_left();
    range.dummy(TankRange::home + Vec2{60, 0})->obey({.drive = Direction::left, .fire = true});
    range.app.advance(1900ms);
    EXPECT_FALSE(range.tank);
    EXPECT_EQ(range.battle->find<tanks::Tally>("//P1")->count(), 2);
    EXPECT_EQ(range.battle->find<tanks::Tally>("//Enemies")->count(), enemies + 1);
    range.app.advance(2s);
    EXPECT_TRUE(range.battle->player(0));
}

TEST(Tanks, KeysPadsAndTouchSteerTheirOwnTanks) {
    TankRange range{2};
    InputDriver& input = range.app.input();
    const Ref<tanks::Tank> second = range.battle->player(1);
    input.press(Key::a);
    input.press(PadButton::right, 1);
    range.app.advance(100ms);
    EXPECT_EQ(range.tank->facing(), Direction::left);
    EXPECT_EQ(second->facing(), Direction::right);
    input.press(Key::s);
    range.app.advance(100ms);
    EXPECT_EQ(range.tank->facing(), Direction::down);
    input.release(Key::a);
    input.release(Key::s);

    range.app.store().set(tanks::touch_setting, true);
    range.app.advance(100ms);
    input.pointer_down(range.battle->find<ui::TouchStick>()->position() + Vec2{0, 35}, 1);
    input.pointer_down(range.battle->find<ui::TouchButton>()->position(), 2);
    range.app.advance(100ms);
    EXPECT_EQ(range.tank->facing(), Direction::up);
    EXPECT_FALSE(range.tank->is_loaded());
    EXPECT_TRUE(second->is_loaded());
}

TEST(Tanks, TheCameraScrollsOnBothAxesAndHoldsBothPlayers) {
    TankRange alone;
    alone.app.advance(1s);
    const Vec2 before = alone.battle->camera().position();
    alone.tank->teleport({700, 450});
    alone.app.advance(1s);
    EXPECT_GT(alone.battle->camera().position().x, before.x + 200);
    EXPECT_GT(alone.battle->camera().position().y, before.y + 150);

    TankRange pair{2};
    pair.tank->teleport({40, 40});
    pair.battle->player(1)->teleport({850, 500});
    pair.app.advance(2s);
    EXPECT_TRUE(pair.battle->camera().sees(*pair.tank));
    EXPECT_TRUE(pair.battle->camera().sees(*pair.battle->player(1)));
}

TEST(Tanks, APostedOrderThatMakesNoSenseIsReported) {
    TankRange range;
    const LogCapture log;
    range.order("right sideways", 100ms);
    EXPECT_EQ(range.tank->position(), TankRange::home);
    EXPECT_EQ(log.lines().size(), 1U);
}

}  // namespace puck::testing
