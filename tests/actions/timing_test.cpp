#include "acting.hpp"

#include <puck/scene/director.hpp>

#include <array>
#include <vector>

namespace puck::testing {

TEST(Timing, RepeatCountsInstantActionsExactlyAtAnyStep) {
    // The last pair is a single step of five seconds.
    for (const auto& [rate, time_scale] : {std::pair{30, 1.0f}, {60, 1.0f}, {144, 1.0f}, {1, 5.0f}}) {
        Acting game{rate};
        game.app.director().set_time_scale(time_scale);
        game.node->run(act::repeat(game.say('a'), 1));
        game.node->run(act::repeat(act::sequence(game.say('b'), act::wait(100ms)), 3));
        game.node->run(act::repeat(game.count(), 10));
        game.node->run(act::repeat(game.say('x'), 0));
        game.ticks(rate);
        EXPECT_EQ(game.said, "abbb") << rate;
        EXPECT_EQ(game.calls, 10) << rate;
        EXPECT_EQ(game.node->action_count(), 0) << rate;
    }
}

TEST(Timing, ALoopDoesNotDrift) {
    for (const int rate : {7, 30, 60, 144}) {
        Acting game{rate};
        game.node->run(act::forever(act::sequence(act::wait(0.11s), game.count())));
        game.app.advance(60s);
        EXPECT_EQ(game.calls, 545) << rate;
    }
}

TEST(Timing, AChainOfCompletionsDoesNotDrift) {
    Acting game;
    std::function<void()> again = [&] {
        ++game.calls;
        game.node->run(act::wait(0.11s), again);
    };
    game.node->run(act::wait(0.11s), again);
    game.app.advance(60s);
    EXPECT_EQ(game.calls, 545);
}

TEST(Timing, AnActionStartsInTheNextTickAndEndsInTheOneThatItsTimeIsUp) {
    for (const int rate : {30, 60, 144}) {
        for (const int seconds : {1, 7, 100}) {
            Acting game{rate};
            game.node->run(act::sequence(game.say('a'), act::move_to({33.3, 0.1}, Seconds{seconds}), game.say('b')));
            EXPECT_EQ(game.said, "");
            game.ticks(rate * seconds - 1);
            EXPECT_EQ(game.said, "a");
            game.ticks(1);
            EXPECT_EQ(game.said, "ab");
            EXPECT_EQ(game.node->position(), Vec2(33.3, 0.1));
        }
    }
}

TEST(Timing, AGroupLastsAsItsLongestPartAndHandsOnTheRest) {
    Acting game{10};
    const Action both = act::group(act::move_by({10, 0}, 0.25s), act::sequence(act::wait(0.12s), game.say('a')));
    const Action all = act::sequence(both, act::move_by({0, 100}, 1s));
    EXPECT_EQ(all.duration(), 1.25s);
    game.node->run(all);
    EXPECT_TRUE(is_near(game.position_after(0.3s), {10, 5}));
    EXPECT_EQ(game.said, "a");
}

TEST(Timing, Durations) {
    EXPECT_EQ(Action{}.duration(), 0s);
    EXPECT_EQ(act::repeat(act::wait(2s), 3).duration(), 6s);
    EXPECT_EQ(act::with_speed(act::wait(2s), 4).duration(), 0.5s);
    EXPECT_EQ(act::wait_between(1s, 3s).duration(), 2s);
    EXPECT_EQ(act::move_to({1, 1}, 2s).reversed().duration(), 2s);
    EXPECT_TRUE(std::isinf(act::sequence(act::wait(1s), act::forever(Action{})).duration().count()));
}

TEST(Timing, NoActionHangsATick) {
    Acting game;
    game.node->run(act::forever(game.count()));
    game.node->run(act::forever(act::forever(act::sequence())));
    game.node->run(act::forever(act::wait_between(0s, 0s)));
    game.ticks(3);
    EXPECT_EQ(game.calls, 3);

    game.node->run(act::forever(act::wait(Seconds{1e-30})));
    game.node->run(act::repeat(act::run_on(game.scene, act::repeat(Action{}, 90'000)), 2'000'000'000));
    std::function<void()> again = [&] { game.node->run(Action{}, again); };
    again();
    game.ticks(2);
    EXPECT_EQ(game.node->action_count(), 6);
}

TEST(Timing, PauseAndSpeedAreInherited) {
    Acting game;
    const Ref<Node> child = game.node->add();
    child->run(act::move_by({600, 0}, 10s));
    child->run(ease::custom([](float t) { return t; })(act::move_by({0, 600}, 10s)));
    const auto is_at = [&](float place) { return is_near(child->position(), {place, place}); };
    game.app.advance(1s);
    game.node->set_paused(true);
    game.app.advance(3s);
    EXPECT_TRUE(is_at(60));
    game.node->set_paused(false);
    game.ticks(1);
    EXPECT_TRUE(is_at(61));
    game.node->set_speed(2);
    child->set_speed(1.5);
    game.app.advance(1s);
    EXPECT_TRUE(is_at(241));
    child->set_active(false);
    game.app.advance(1s);
    EXPECT_TRUE(is_at(241));
    child->set_active(true);
    game.app.advance(2s);
    EXPECT_TRUE(is_at(600));
    EXPECT_EQ(child->action_count(), 0);
}

TEST(Timing, APausedNodeStartsNothing) {
    Acting game;
    game.node->set_paused(true);
    game.node->run(game.count());
    game.ticks(5);
    EXPECT_EQ(game.calls, 0);
    game.node->set_paused(false);
    game.ticks(1);
    EXPECT_EQ(game.calls, 1);
}

TEST(Timing, WithSpeedHandsOnTimeAtTheOuterPace) {
    Acting game{10};
    game.node->run(act::sequence(act::with_speed(act::move_by({10, 0}, 1s), 4), act::move_by({0, 100}, 1s)));
    EXPECT_TRUE(is_near(game.position_after(0.1s), {4, 0}));
    EXPECT_TRUE(is_near(game.position_after(0.2s), {10, 5}));
}

TEST(Timing, ASpeedActionKeepsItsOwnPace) {
    Acting game;
    game.node->run(act::speed_to(0, 1s), [&] { ++game.calls; });
    game.app.advance(0.5s);
    EXPECT_NEAR(game.node->speed(), 0.5, 1e-4);
    game.app.advance(0.5s);
    EXPECT_EQ(game.node->speed(), 0);
    EXPECT_EQ(game.calls, 1);

    game.scene->run(act::run_on(game.node, act::speed_by(3, 1s)));
    game.app.advance(0.5s);
    EXPECT_NEAR(game.node->speed(), 1.5, 1e-4);
}

TEST(Timing, ARandomWaitDrawsAfreshEachTimeFromTheSeed) {
    const auto moments = [] {
        Acting game;
        std::vector<std::int64_t> ticks;
        const Action note = act::call([&] { ticks.push_back(game.app.ticks()); });
        game.node->run(act::repeat(act::sequence(act::wait_between(0.5s, 1.5s), note), 40));
        game.app.advance(60s);
        return ticks;
    };
    std::vector<std::int64_t> ticks = moments();
    ASSERT_EQ(ticks.size(), 40);
    EXPECT_EQ(ticks, moments());
    std::int64_t shortest = 1000;
    std::int64_t longest = 0;
    for (std::size_t index = 1; index < ticks.size(); ++index) {
        shortest = std::min(shortest, ticks[index] - ticks[index - 1]);
        longest = std::max(longest, ticks[index] - ticks[index - 1]);
    }
    EXPECT_NEAR(shortest, 35, 5);
    EXPECT_NEAR(longest, 85, 5);
}

TEST(Timing, WaitUntilAsksEachTick) {
    Acting game;
    game.node->run(act::sequence(act::wait_until([&] { return game.calls > 0; }), act::move_by({60, 0}, 1s)));
    EXPECT_EQ(game.position_after(1s), Vec2{});
    game.calls = 1;
    game.ticks(3);
    EXPECT_TRUE(is_near(game.node->position(), {2, 0}));
}

TEST(Timing, BadArgumentsAreRefusedAtTheCall) {
    EXPECT_TRUE(throws([] { act::wait(-1s); }, "act::wait"));
    EXPECT_TRUE(throws([] { act::wait_between(2s, 1s); }, "act::wait_between"));
    EXPECT_TRUE(throws([] { act::repeat({}, -1); }, "act::repeat"));
    EXPECT_TRUE(throws([] { act::with_speed({}, 0); }, "act::with_speed"));
    EXPECT_TRUE(throws([] { act::move_by({not_a_number, 0}, 1s); }, "act::move_by"));
    EXPECT_TRUE(throws([] { act::fade_in(Seconds{not_a_number}); }, "act::fade_in"));
    EXPECT_TRUE(throws([] { act::scale_by(0, 1s); }, "act::scale_by"));
    EXPECT_TRUE(throws([] { act::tint_by(not_a_number, 0, 0, 1s); }, "act::tint_by"));
    EXPECT_TRUE(throws([] { act::resize_to({-1, 1}, 1s); }, "act::resize_to"));
    EXPECT_TRUE(throws([] { act::jump_by({}, 1, 0, 1s); }, "act::jump_by"));
    EXPECT_TRUE(throws([] { act::spline_by({}, 1s); }, "act::spline_by"));
    EXPECT_TRUE(throws([] { act::follow_path({}, 1s); }, "act::follow_path"));
    EXPECT_TRUE(throws([] { act::animate(Animation{}); }, "act::animate"));
    EXPECT_TRUE(throws([] { act::call(std::function<void()>{}); }, "act::call"));
    EXPECT_TRUE(throws([] { ease::sine_in(act::forever(act::wait(1s))); }, "endless"));
    EXPECT_TRUE(throws([] { ease::cubic_bezier(2, 0, 1, 1); }, "x1"));
}

TEST(Timing, AChangeOfSpeedTakesItsTimeWhenEasedOrWhenItReachesZeroEarly) {
    for (const Action& slowing :
         {ease::quad_out(act::speed_to(0.1f, 1s)), ease::back_out(act::speed_to(0, 1s)), act::speed_by(-2, 1s)}) {
        Acting game;
        game.node->run(act::sequence(slowing, game.count()));
        game.ticks(59);
        EXPECT_EQ(game.calls, 0);
        game.ticks(1);
        EXPECT_EQ(game.calls, 1);
        EXPECT_LE(game.node->speed(), 0.1f);
    }
}

TEST(Timing, AFrozenNodeThawsInTimeUnlessItIsPausedOrItsParentIsFrozen) {
    Acting game;
    game.node->set_speed(0);
    game.node->run(act::sequence(act::speed_to(1, 1s), game.count()));
    game.node->set_paused(true);
    game.ticks(10);
    game.node->set_paused(false);
    game.scene->set_speed(0);
    game.ticks(10);
    EXPECT_EQ(game.node->speed(), 0);
    game.scene->set_speed(2);
    game.ticks(15);
    EXPECT_NEAR(game.node->speed(), 0.5, 1e-4);
    game.ticks(15);
    EXPECT_EQ(game.node->speed(), 1);
    EXPECT_EQ(game.calls, 1);
}

TEST(Timing, OtherPartsStandStillBetweenAFreezeAndAThaw) {
    Acting game;
    game.node->run(act::sequence(act::speed_to(0, 0s), act::move_by({60, 0}, 1s), act::speed_to(1, 0s)));
    EXPECT_TRUE(is_near(game.position_after(2s), {}));
    EXPECT_EQ(game.node->speed(), 0);
    game.node->remove();
    game.ticks(2);
}

TEST(Timing, AThawThatStartsDuringAFreezeWins) {
    Acting game;
    game.node->run(act::speed_to(0, 1s));
    game.ticks(30);
    game.node->run(act::speed_to(1, 1s), [&] { ++game.calls; });
    game.ticks(59);
    EXPECT_EQ(game.calls, 0);
    game.ticks(1);
    EXPECT_EQ(game.calls, 1);
    EXPECT_EQ(game.node->speed(), 1);
}

TEST(Timing, SlowingAnAncestorTakesItsTimeUnderAnyEase) {
    for (int way = 0; way < 3; ++way) {
        Acting game;
        const Action slowing = act::run_on(game.scene, act::speed_to(0, 1s));
        const std::array ways{slowing, ease::quad_in(slowing), ease::quad_in(act::group(slowing, act::fade_out(1s)))};
        game.node->run(ways[way], [&] { ++game.calls; });
        game.ticks(30);
        EXPECT_NEAR(game.scene->speed(), way == 0 ? 0.5 : 0.75, 1e-3) << way;
        game.ticks(30);
        EXPECT_EQ(game.calls, 1) << way;
        EXPECT_EQ(game.scene->speed(), 0) << way;
    }
}

TEST(Timing, AChangeOfSpeedAfterACallThatSlowsTakesItsTime) {
    Acting game;
    const Action slow = act::call([](Node& node) { node.set_speed(0.01f); });
    game.node->run(act::sequence(act::wait(105ms), slow, act::speed_to(1, 1s)));
    game.app.advance(600ms);
    EXPECT_NEAR(game.node->speed(), 0.5, 1e-3);
}

}  // namespace puck::testing
