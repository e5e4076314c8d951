#include "acting.hpp"

#include <puck/audio/sound.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

Action tangle(Acting& game, const Ref<Sprite>& other) {
    return act::sequence(
        game.say('a'),
        ease::back_out(act::sequence(act::move_by({10, 0}, 200ms), game.say('b'), act::fade_to(0.5, 300ms))),
        act::group(act::sequence(act::wait(400ms), game.say('d'), act::move_to_y(7, 100ms)),
                   act::sequence(act::wait(100ms), game.say('c'), act::move_to_y(99, 100ms)), act::blink(3, 250ms)),
        act::repeat(act::sequence(act::rotate_by(10_deg, 50ms), game.count()), 5),
        act::with_speed(act::run_on(other, act::jump_by({30, 0}, 20, 2, 1s)), 4), act::shake(5, 100ms), game.say('e'));
}

TEST(Finishing, LeavesWhatRunningOnWouldFromAnyMoment) {
    for (const int ticks : {0, 1, 20, 40, 70, 85}) {
        Acting game;
        const auto other = game.box({});
        const RunningAction running = game.node->run(tangle(game, other), [&] { game.said += '!'; });
        game.ticks(ticks);
        running.finish();
        for (int look = 0; look < 2; ++look, game.ticks(120)) {
            EXPECT_EQ(game.said, "abcde!") << ticks;
            EXPECT_EQ(game.calls, 5);
            EXPECT_TRUE(is_near(game.node->position(), {10, 7}));
            EXPECT_TRUE(is_near(other->position(), {30, 0}));
            EXPECT_NEAR(game.node->rotation().degrees(), 50, 0.01);
            EXPECT_EQ(game.node->alpha(), 0.5f);
            EXPECT_FALSE(game.node->is_hidden() || running.is_running());
            running.finish();
        }
    }
}

TEST(Finishing, AShakeOfAgesStillComesHome) {
    Acting game;
    game.node->run(act::shake(3, Seconds{1e20})).finish();
    EXPECT_EQ(game.node->position(), Vec2{});
}

TEST(Finishing, WorksWhilePausedOrStoppedInTime) {
    Acting game;
    game.node->run(act::sequence(act::repeat(act::move_by({1, 0}, 10ms), 50), act::speed_to(2, 1s)), "walk");
    game.node->set_speed(0);
    game.scene->set_paused(true);
    game.scene->director().set_time_scale(0);
    game.node->finish_action("walk");
    EXPECT_TRUE(is_near(game.node->position(), {50, 0}));
    EXPECT_EQ(game.node->speed(), 2);
}

TEST(Finishing, ANodesActionsEndSideBySide) {
    Acting game;
    game.node->run(act::move_to({1, 1}, 2s), [&] { game.said += 'b'; });
    game.node->run(act::move_to({9, 9}, 1s), [&] { game.said += 'a'; });
    game.ticks(10);
    game.node->finish_all_actions();
    EXPECT_EQ(game.said, "ab");
    EXPECT_EQ(game.node->position(), Vec2(1, 1));
    EXPECT_EQ(game.node->action_count(), 0);
}

TEST(Finishing, PartsWithNoSetEndLastAsLongAsTheOthers) {
    Acting game;
    const Action bob = act::sequence(act::move_by({0, 5}, 350ms), act::move_by({0, -5}, 350ms), game.count());
    const Action told = act::wait_until([&] { return game.said.ends_with('a'); });
    game.node
        ->run(act::sequence(act::wait_until([] { return false; }),
                            act::group(act::forever(bob), act::each_tick([](Node&, Seconds) {}),
                                       act::sequence(told, game.say('b')), act::sequence(act::wait(2s), game.say('a'))),
                            act::wait(Seconds{1e30}), game.say('c')))
        .finish();
    EXPECT_EQ(game.said, "abc");
    EXPECT_EQ(game.calls, 3);
    EXPECT_TRUE(is_near(game.node->position(), {}));

    const RunningAction countless = game.node->run(act::repeat(game.count(), 2'000'000'000));
    EXPECT_TRUE(throws([&] { countless.finish(); }, "too many repeats"));
    EXPECT_FALSE(countless.is_running());
    EXPECT_EQ(game.calls, 3);

    const RunningAction nested = game.node->run(act::repeat(act::repeat(Action{}, 50'000), 50'000));
    EXPECT_TRUE(throws([&] { nested.finish(); }, "too many repeats"));
    EXPECT_FALSE(nested.is_running());

    const Action beat = act::forever(act::sequence(act::wait(1s), game.count()));
    game.calls = 0;
    game.node->run(act::group(beat, act::wait(Seconds{7199.5}))).finish();
    EXPECT_GE(game.calls, 7200);
    game.calls = 0;
    const RunningAction ages = game.node->run(act::group(beat, act::wait(Seconds{1e30})));
    EXPECT_TRUE(throws([&] { ages.finish(); }, "too many repeats"));
    EXPECT_LT(game.calls, 1000);
}

TEST(Finishing, IsAJumpThatHitsNothingOnTheWay) {
    Acting game;
    game.box({50, 0})->set_hitbox({.category = Category{1}});
    game.node->set_hitbox({.precise = true});
    game.node->on_contact(Category{1}, [&](Node&) { ++game.calls; });
    const RunningAction dash = game.node->run(act::move_to({100, 0}, 10s));
    game.scene->after(100ms, [&] { dash.finish(); });
    game.ticks(10);
    EXPECT_EQ(game.calls, 0);

    game.node->run(act::sequence(act::wait(1s), act::remove()), [&] { game.said += '!'; }).finish();
    EXPECT_FALSE(game.node);
    EXPECT_EQ(game.said, "!");
}

TEST(Finishing, CallbacksMayFinishStopRemoveAndThrow) {
    Acting game;
    const Action skip = act::call([](Node& node) { node.finish_all_actions(); });
    game.node->run(act::sequence(skip, act::wait(5s), skip, game.say('a')), [&] { game.said += '!'; });
    game.ticks(1);
    EXPECT_EQ(game.said, "a!");

    const RunningAction doom = game.scene->run(act::sequence(act::wait(5s), act::run_on(game.node, act::remove())));
    game.node->run(act::sequence(act::custom(1s, [&](Node&, float) { doom.finish(); }), game.say('x')));
    game.ticks(2);
    EXPECT_FALSE(game.node);

    const RunningAction faulty =
        game.scene->run(act::sequence(act::wait(1s), act::call([] { throw Error{"oops"}; }), game.say('y')));
    EXPECT_TRUE(throws([&] { faulty.finish(); }, "oops"));
    game.ticks(90);
    EXPECT_EQ(game.said, "a!");
    EXPECT_EQ(game.scene->action_count(), 0);
}

TEST(Finishing, StartsOnlySoundsThatLoop) {
    Acting game;
    const Sound tone = Sound::from_samples(std::vector<float>(48'000, 0.5f), 1, 48'000);
    Voice bang;
    Voice hum;
    Voice last;
    const Action noise = act::call([&](Node& node) {
        bang = node.play_sound(tone);
        hum = node.play_sound(tone, {.loop = true});
    });
    game.node->run(act::sequence(act::wait(1s), noise, act::wait(5s)), [&] { last = game.node->play_sound(tone); })
        .finish();
    EXPECT_TRUE(bang.has_ended());
    EXPECT_FALSE(hum.has_ended());
    EXPECT_FALSE(last.has_ended());
}

TEST(Finishing, ACompletionThatAlwaysFinishesAnotherActionIsRefused) {
    Acting game;
    int left = 900;
    std::function<void()> next = [&] {
        if (--left != 0) game.node->run(act::wait(10ms), next).finish();
    };
    next();
    EXPECT_EQ(left, 0);
    EXPECT_TRUE(throws(next, "finished 1000 deep"));
    EXPECT_EQ(game.node->action_count(), 0);

    left = 900;
    next();
    EXPECT_EQ(left, 0);
}

}  // namespace
}  // namespace puck::testing
