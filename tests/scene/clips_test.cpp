#include "support/game.hpp"
#include "support/scratch_folder.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/assets/assets.hpp>
#include <puck/assets/sprite_sheet.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

struct Clipped : TestGame {
    Clipped() { hero->set_clips(clips); }

    std::function<void()> say(char letter) {
        return [this, letter] { said += letter; };
    }

    SpriteSheet sheet{Texture{Image{8, 1}}, {.columns = 8}};
    Clips clips = Clips{}
                      .add("run", {sheet.frames(0, 2), 100ms})
                      .add("hit", {sheet.frames(3, 5), 100ms}, {.next = "run"})
                      .add("die", {sheet.frames(6, 7), 100ms}, {.loops = false});
    Ref<Sprite> hero = scene->add<Sprite>();
    std::string said;
};

TEST(Clips, PlayingTheRunningOneAgainDoesNotRestartIt) {
    Clipped game;
    game.hero->play("run");
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(0));
    for (int tick = 1; tick <= 600; ++tick) {
        game.hero->play("run");
        game.ticks(1);
        ASSERT_EQ(game.hero->clip_frame(), tick / 6 % 3) << tick;
    }
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(1));
    game.hero->restart("run");
    EXPECT_EQ(game.hero->clip_frame(), 0);
}

TEST(Clips, OneThatDoesNotLoopStaysOrIsFollowed) {
    Clipped game;
    game.hero->on_clip_end("hit", [&] { game.said += game.hero->clip(); });
    game.hero->on_clip_end("die", game.say('!'));
    game.hero->play("hit");
    game.ticks(24);
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(1));
    game.hero->play("die");
    game.ticks(60);
    EXPECT_EQ(game.said, "run!");
    EXPECT_FALSE(game.hero->is_playing());
    EXPECT_EQ(game.hero->clip(), "die");
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(7));
}

TEST(Clips, EachFrameIsToldOnceAtAnySpeed) {
    for (const float speed : {1.0f, 42.0f}) {
        Clipped game;
        game.hero->on_frame("hit", 0, game.say('a'));
        game.hero->on_frame("hit", 2, game.say('b'));
        game.hero->on_clip_end("hit", game.say('c'));
        game.hero->on_frame("run", 0, game.say('d'));
        game.hero->set_clip_speed(speed);
        game.hero->play("hit");
        EXPECT_EQ(game.said, "");
        game.ticks(static_cast<int>(42 / speed));
        EXPECT_EQ(game.said, "abcdd");
    }
}

TEST(Clips, FollowPauseAndTheTimeScaleButAreNoActions) {
    Clipped game;
    game.hero->play("run");
    game.hero->stop_all_actions();
    game.scene->set_paused(true);
    game.ticks(7);
    game.scene->set_paused(false);
    game.scene->director().set_time_scale(0.5);
    game.ticks(11);
    EXPECT_EQ(game.hero->clip_frame(), 0);
    game.ticks(1);
    game.hero->stop_clip();
    game.ticks(12);
    EXPECT_EQ(game.hero->clip_frame(), 1);
}

TEST(Clips, ACallbackMayChangeAnything) {
    Clipped game;
    game.hero->set_speed(1e9f);
    game.hero->on_frame("run", 1, [&] {
        game.hero->on_frame("run", 1, {});
        game.hero->on_frame("run", 2, [&] { game.hero->play("die"); });
        game.hero->on_clip_end("die", [&] { game.hero->remove(); });
        game.hero->set_clips(Clips{game.clips}.add("run", {game.sheet.frames(), 1s}));
    });
    game.hero->play("run");
    game.ticks(3);
    EXPECT_FALSE(game.hero);
}

TEST(Clips, OneThatHasRunOutStaysWhileItIsPlayedInEveryTickAndThenPlaysAgain) {
    Clipped game;
    game.hero->on_clip_end("die", game.say('!'));
    game.hero->run(act::forever(act::call([&] { game.hero->play("die"); })));
    game.ticks(60);
    game.scene->set_paused(true);
    game.ticks(5);
    game.scene->set_paused(false);
    game.app.director().hit_stop(100ms);
    game.ticks(60);
    EXPECT_EQ(game.said, "!");
    EXPECT_EQ(game.hero->clip_frame(), 1);

    game.hero->stop_all_actions();
    game.ticks(1);
    game.hero->play("die");
    EXPECT_EQ(game.hero->clip_frame(), 0);
    game.ticks(12);
    game.hero->play("die");
    game.ticks(12);
    EXPECT_EQ(game.said, "!!!");
}

TEST(Clips, AChainKeepsTime) {
    for (const float speed : {1.0f, 3.0f}) {
        for (const bool by_way_of_an_action : {false, true}) {
            Clipped game;
            game.hero->set_speed(speed);
            game.hero->set_clip_speed(2);
            const Seconds frame = by_way_of_an_action ? 40ms : 105ms;
            game.hero->set_clips(Clips{}.add("beat", {game.sheet.frames(0, 1), frame}, {.loops = false}));
            const auto again = [&] {
                game.said += '.';
                game.hero->play("beat");
            };
            game.hero->on_clip_end("beat", [&] {
                if (!by_way_of_an_action) return again();
                game.hero->run(act::wait(65ms), again);
            });
            game.hero->play("beat");
            game.app.advance(21s / speed);
            EXPECT_NEAR(game.said.size(), 200, 1) << speed << by_way_of_an_action;
        }
    }
}

TEST(Clips, AFirstFrameOfOneTickIsSeenWhoeverStartsIt) {
    struct Starter : Node {
        void on_update(Seconds) override {
            if (start) std::exchange(start, nullptr)();
        }
        std::function<void()> start;
    };
    for (int way = 0; way < 3; ++way) {
        Clipped game;
        game.hero->set_clips(Clips{}.add("pop", {game.sheet.frames(1, 3), 1.0s / 60}, {.loops = false}));
        const auto play = [&] { game.hero->play("pop"); };
        if (way == 0) game.scene->after(100ms, play);
        if (way == 1) game.scene->run(act::wait(100ms), play);
        if (way == 2) game.scene->add<Starter>()->start = play;
        int seen = 0;
        for (int tick = 0; tick < 20; ++tick) {
            game.ticks(1);
            seen += game.hero->texture() == game.sheet.frame(1) ? 1 : 0;
        }
        EXPECT_EQ(seen, 1) << way;
    }
}

TEST(Clips, NewOnesShowAfterTheEndButLeaveTheGamesOwnPicture) {
    Clipped game;
    game.hero->play("die");
    game.ticks(30);
    game.hero->set_clips(Clips{}.add("die", {game.sheet.frames(0, 2), 100ms}, {.loops = false}));
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(2));
    game.hero->set_texture(game.sheet.frame(4));
    game.hero->set_clips(game.clips);
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(4));
}

TEST(Clips, OneThatIsStartedDuringARestoringAnimationIsWhatIsLeft) {
    Clipped game;
    game.hero->play("run");
    game.hero->run(act::animate(game.sheet.frames(3, 4), 200ms, {.restore = true}));
    game.ticks(5);
    game.hero->play("die");
    game.ticks(120);
    EXPECT_EQ(game.hero->texture(), game.sheet.frame(7));
}

TEST(Clips, ComeFromASheetsTags) {
    const ScratchFolder folder;
    Image{2, 1}.save_png(folder.path("hero.png"));
    folder.write("hero.json", R"({"frames": [
        {"filename": "0", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 50},
        {"filename": "1", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 200}],
        "meta": {"app": "https://www.aseprite.org/", "image": "hero.png", "frameTags": [
        {"name": "walk", "from": 0, "to": 1, "direction": "forward"},
        {"name": "fall", "from": 0, "to": 1, "direction": "reverse", "repeat": "1"}]}})");
    TestGame game{{.assets = folder.path()}};
    const auto hero = game.scene->add<Sprite>();
    hero->set_clips(Clips{game.app.assets().sheet("hero")});
    EXPECT_EQ(hero->clips().names(), (std::vector<std::string>{"walk", "fall"}));
    hero->play("walk");
    game.ticks(18);
    EXPECT_EQ(hero->clip_frame(), 1);
    hero->play("fall");
    game.ticks(15);
    EXPECT_FALSE(hero->is_playing());
}

TEST(Clips, MistakesAreNamed) {
    Clipped game;
    EXPECT_TRUE(throws([&] { game.hero->play("fly"); }, R"(no clip "fly"; there are "run", "hit", "die")"));
    EXPECT_TRUE(throws([&] { game.hero->on_frame("die", 2, {}); }, "no frame 2 of 2"));
    EXPECT_TRUE(throws([&] { game.hero->set_clips(game.clips.set_next("die", "rot")); }, "no clip \"rot\""));
}

TEST(HitStop, ATimerThatIgnoresTheTimeScaleEndsIt) {
    for (const float scale : {0.0f, 0.01f, 4.0f}) {
        TestGame game;
        Director& director = game.scene->director();
        std::int64_t ended_in = 0;
        int beats = 0;
        game.scene->every(10ms, [&] { ++beats; }, {.ignores_time_scale = true});
        game.scene->after(10ms, [&] {
            director.set_time_scale(scale);
            game.scene->after(100ms, [&] { ended_in = director.ticks() + 1; }, {.ignores_time_scale = true});
        });
        game.ticks(12);
        EXPECT_EQ(ended_in, 7) << scale;
        game.scene->set_paused(true);
        game.ticks(12);
        EXPECT_EQ(beats, 20);
    }
}

TEST(PooledClips, PlayAgainWhenTheSpriteIsUsedAgain) {
    struct Boom : Sprite {
        Boom() {
            Clips boom;
            boom.add("boom", Animation{{Texture{Image{2, 2}}}, Seconds{0.1}});
            set_clips(boom.set_loops("boom", false));
            on_clip_end("boom", [this] {
                ++ends;
                set_active(false);
            });
        }
        void on_update(Seconds) override { play("boom"); }
        int ends = 0;
    };
    TestGame game;
    const auto boom = game.scene->add<Boom>();
    game.ticks(20);
    boom->set_active(true);
    game.ticks(20);
    EXPECT_EQ(boom->ends, 2);
}

}  // namespace
}  // namespace puck::testing
