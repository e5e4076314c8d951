#include "skyraid/saves.hpp"
#include "skyraid/skyraid.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

using skyraid::EnemyKind;

AppOptions raid_options() {
    AppOptions options = skyraid::options();
    options.assets = in_source("games/skyraid/assets");
    options.headless = true;
    return options;
}

/// A game in an empty sky.
struct Raid {
    /// An enemy that creeps to the right from a place.
    Ref<skyraid::Enemy> hover(EnemyKind kind, Vec2 place, std::optional<skyraid::Gift> gift = {}) const {
        const auto enemy = game->pool().launch(kind, Path::polyline({place, place + Vec2{100, 0}}), gift);
        enemy->set_speed(0.001f);
        return enemy;
    }

    void bullet_at(Vec2 offset) const { game->bullets().fire(plane->position() + offset, {}); }

    void tap(std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            app.input().tap(key);
            app.tick();
        }
    }

    /// Ends the game with three hits.
    void lose() {
        while (plane) {
            bullet_at({});
            app.advance(2.1s);
        }
    }

    App app{raid_options()};
    Ref<skyraid::Game> game = app.start<skyraid::Game>(skyraid::Mission{});
    Ref<skyraid::Plane> plane = game->plane();
};

}  // namespace

TEST(SkyRaid, ThePlaneFollowsKeysPadAndDrag) {
    Raid raid;
    const Vec2 start = raid.plane->position();
    InputDriver& input = raid.app.input();
    input.press(Key::left);
    raid.app.advance(250ms);
    input.release(Key::left);
    input.move_stick(PadStick::left, {0, 1});
    raid.app.advance(500ms);
    input.move_stick(PadStick::left, {});
    EXPECT_TRUE(is_near(raid.plane->position(), start + Vec2{-80, 160}, 0.01f));

    input.pointer_down({400, 400}, 1);
    input.pointer_move({480, 240}, 1);
    raid.app.advance(250ms);
    EXPECT_TRUE(is_near(raid.plane->position(), start, 0.01f));
    input.pointer_move({0, 0}, 1);
    raid.app.advance(1s);
    EXPECT_EQ(raid.plane->position(), skyraid::Plane::airspace.min);
}

TEST(SkyRaid, FiveBulletsInOneTickCostOneLife) {
    Raid raid;
    for (int index = 0; index < 5; ++index) {
        raid.bullet_at({index * 4 - 8, 0});
    }
    raid.app.tick();
    EXPECT_EQ(raid.plane->lives(), 2);
}

TEST(SkyRaid, HitsArePixelExact) {
    Raid raid;
    raid.bullet_at({16, 17});  // between the nose and a wing
    ASSERT_TRUE(raid.plane->bounds().contains(raid.game->bullets().children()[0]->position()));
    raid.app.advance(100ms);
    EXPECT_EQ(raid.plane->lives(), 3);
    raid.bullet_at({25, 0});  // on the wing's tip
    raid.app.tick();
    EXPECT_EQ(raid.plane->lives(), 2);
}

TEST(SkyRaid, AHitGivesTwoSecondsAndFourBlinksAndThenAnOverlapHurtsAgain) {
    Raid raid;
    raid.hover(EnemyKind::scout, raid.plane->position() - Vec2{0, 12});
    raid.app.tick();
    ASSERT_EQ(raid.plane->lives(), 2);

    int ticks = 0;
    int blinks = 0;
    for (bool was_hidden = false; raid.plane->lives() == 2 && ticks < 200; ++ticks) {
        raid.app.tick();
        if (!std::exchange(was_hidden, raid.plane->is_hidden()) && was_hidden) ++blinks;
    }
    EXPECT_EQ(ticks, 120);
    EXPECT_EQ(blinks, 4);
    EXPECT_EQ(raid.plane->lives(), 1);
}

TEST(SkyRaid, OnlyEnemiesOnTheScreenCanBeHit) {
    for (const auto& [height, score] : {std::pair{743, 0}, {735, 100}}) {
        Raid raid;
        const auto enemy = raid.hover(EnemyKind::scout, {100, height});
        const auto shot = raid.game->add<Sprite>("shot");
        shot->set_position(enemy->position());
        shot->set_hitbox({.category = skyraid::category::shots});
        raid.app.advance(100ms);
        EXPECT_EQ(raid.game->score(), score);
    }
}

TEST(SkyRaid, EnemiesComeBackFromThePoolAsGoodAsNew) {
    Raid raid;
    const Path dive = Path::polyline({{240, 760}, {240, 400}});
    const auto first = raid.game->pool().launch(EnemyKind::fighter, dive);
    while (first->is_active()) {
        raid.app.tick();
    }
    EXPECT_EQ(raid.game->score(), 250);

    // Its jump to the new start crosses the plane's fire, and must not be hit there.
    const auto second = raid.game->pool().launch(EnemyKind::fighter, Path::polyline({{-40, 600}, {60, 600}}));
    EXPECT_EQ(second, first);
    raid.app.advance(1s);
    EXPECT_FALSE(second->is_active());
    EXPECT_EQ(second->health(), 3);
    EXPECT_EQ(raid.game->pool().enemies().size(), 1u);
}

TEST(SkyRaid, GiftsAreDroppedAndCollected) {
    Raid raid;
    const auto collect = [&](skyraid::Gift gift) {
        raid.hover(EnemyKind::scout, raid.plane->position() + Vec2{0, 80}, gift);
        raid.app.advance(1.2s);
    };
    collect(skyraid::Gift::life);
    collect(skyraid::Gift::power);
    EXPECT_EQ(raid.plane->lives(), 4);
    EXPECT_EQ(raid.plane->power(), 2);

    const auto bomber = raid.hover(EnemyKind::bomber, {80, 600});
    const auto unseen = raid.hover(EnemyKind::scout, {80, 900});
    raid.bullet_at({100, 100});
    collect(skyraid::Gift::nova);
    EXPECT_FALSE(bomber->is_active());
    EXPECT_TRUE(unseen->is_active());
    EXPECT_EQ(raid.game->bullets().child_count(), 0);
}

TEST(SkyRaid, PauseHoldsEverything) {
    Raid raid;
    raid.bullet_at({});
    raid.game->bullets().fire({20, 600}, {0, -100});
    raid.app.advance(500ms);
    raid.tap({Key::escape});
    ASSERT_TRUE(raid.app.director().scene().as<skyraid::Pause>());
    const Ref<Node> bullet = raid.game->bullets().children().back();
    const Vec2 place = bullet->position();
    raid.app.advance(1s);  // the music cross-fades into the menu's
    const Seconds music = raid.game->music().position();

    raid.app.advance(3s);
    EXPECT_EQ(bullet->position(), place);
    EXPECT_EQ(raid.game->music().position(), music);
    raid.tap({Key::escape});
    raid.app.advance(1s);
    EXPECT_TRUE(is_near(bullet->position(), place - Vec2{0, 100}, 0.01f));
    EXPECT_TRUE(raid.plane->is_invulnerable());

    raid.app.input().lose_focus();
    raid.app.tick();
    EXPECT_TRUE(raid.app.director().scene().as<skyraid::Pause>());
}

TEST(SkyRaid, SettingsAreSavedAndTakenUpAtTheStart) {
    Raid raid;
    raid.tap({Key::p, Key::down, Key::enter});
    raid.tap({Key::left, Key::left, Key::down, Key::right, Key::down, Key::enter, Key::escape});
    EXPECT_TRUE(raid.app.director().scene().as<skyraid::Pause>());
    EXPECT_FLOAT_EQ(raid.app.audio().volume(AudioBus::music), 0.6f);
    EXPECT_FALSE(skyraid::load_settings(raid.app.store()).shake);

    raid.app.audio().set_volume(AudioBus::effects, 1);
    raid.app.start<skyraid::Title>();
    EXPECT_FLOAT_EQ(raid.app.audio().volume(AudioBus::effects), 0.85f);
}

TEST(SkyRaid, AHighScoreIsSavedAndNamed) {
    Raid raid;
    for (const int points : {50, 900, 20, 30, 40}) {
        skyraid::enter_high_score(raid.app.store(), points);
    }
    EXPECT_FALSE(skyraid::enter_high_score(raid.app.store(), 20));
    raid.hover(EnemyKind::scout, {240, 300});
    raid.lose();
    ASSERT_FALSE(raid.app.director().scene().as<skyraid::Result>()->is_won());
    raid.app.input().type("Zoë <3");
    raid.tap({Key::enter, Key::enter});

    const std::vector<skyraid::HighScore> scores = skyraid::load_high_scores(raid.app.store());
    ASSERT_EQ(scores.size(), 5u);
    EXPECT_EQ(scores[1].points, 100);
    EXPECT_EQ(scores[1].pilot, "Zoë <3");
    EXPECT_EQ(scores[4].points, 30);
    EXPECT_EQ(raid.app.director().scene().as<skyraid::Game>()->plane()->lives(), 3);
}

TEST(SkyRaid, TheBotBeatsTheBossAndItsThousandsOfBullets) {
    AppOptions options = raid_options();
    options.autoplay = true;
    App app{options};
    const auto game = app.start<skyraid::Game>();
    int most_bullets = 0;
    while (app.director().scene() == game && app.ticks() < 10'000) {
        app.advance(500ms);
        most_bullets = std::max(most_bullets, game->bullets().child_count());
    }
    EXPECT_TRUE(app.director().scene().as<skyraid::Result>()->is_won());
    EXPECT_GE(most_bullets, 2000);
    EXPECT_LT(game->pool().enemies().size(), 40u);  // for over a hundred launches
}

TEST(SkyRaid, ARecordingReplaysToTheSameHash) {
    const ScratchFolder folder;
    const auto hash_after = [](const AppOptions& options) {
        App app{options};
        app.start<skyraid::Title>();
        app.advance(20s);
        EXPECT_GT(app.director().scene().as<skyraid::Game>()->score(), 0);
        return app.state_hash();
    };
    AppOptions recording = raid_options();
    recording.autoplay = true;
    recording.seed = 9;
    recording.record = folder.path("raid");
    AppOptions replay = raid_options();
    replay.replay = recording.record;
    const std::uint64_t played = hash_after(recording);
    EXPECT_EQ(hash_after(replay), played);
}

}  // namespace puck::testing
