#include "acting.hpp"

#include <puck/scene/director.hpp>

#include <memory>
#include <stdexcept>
#include <vector>

namespace puck::testing {

TEST(Running, AKeyReplacesItsActionAndNoOther) {
    Acting game;
    const RunningAction first = game.node->run(act::move_by({60, 0}, 1s), "walk", [&] { game.said += '1'; });
    game.node->run(act::rotate_by(1_rad, 2s), "spin");
    game.node->run(act::wait(5s));
    game.app.advance(0.5s);
    const RunningAction second = game.node->run(act::move_by({0, 60}, 1s), "walk", [&] { game.said += '2'; });
    EXPECT_FALSE(first.is_running());
    first.stop();
    EXPECT_TRUE(second.is_running());
    EXPECT_EQ(game.node->action_count(), 3);

    EXPECT_TRUE(is_near(game.position_after(1s), {30, 60}));
    EXPECT_EQ(game.said, "2");
    EXPECT_FALSE(game.node->has_action("walk"));
    game.node->stop_action("spin");
    game.node->stop_action("");
    game.node->stop_action("unknown");
    EXPECT_EQ(game.node->action_count(), 1);
    game.app.advance(1s);
    EXPECT_NEAR(game.node->rotation().radians(), 0.75, 1e-5);
    game.node->stop_all_actions();
    EXPECT_EQ(game.node->action_count(), 0);
}

TEST(Running, AHandleOutlivesItsApp) {
    RunningAction running;
    {
        Acting game;
        running = game.node->run(act::wait(1s));
        game.ticks(5);
    }
    running.stop();
    EXPECT_FALSE(running.is_running());
}

TEST(Running, StoppingOrRemovingFromInsideEndsItThere) {
    const std::function<void(Node&)> endings[] = {
        [](Node& node) { node.stop_all_actions(); }, [](Node& node) { node.remove(); },
        [](Node& node) { node.parent()->remove(); }, [](Node& node) { node.run(Action{}, "key"); }};
    for (const auto& ending : endings) {
        Acting game;
        const Action inner = act::sequence(game.say('a'), act::call(ending), game.say('x'));
        const Action whole = act::repeat(act::sequence(act::group(inner, game.say('y')), game.say('z')), 3);
        game.node->add()->run(whole, "key", [&] { game.said += '!'; });
        game.ticks(3);
        EXPECT_EQ(game.said, "a");
    }
}

TEST(Running, ACallbackStopsWhatWouldHaveRunLaterInTheTick) {
    Acting game;
    const Ref<Node> other = game.scene->add();
    game.node->run(act::sequence(act::wait(1s), act::call([&] { other->remove(); })));
    other->run(act::sequence(act::move_by({1, 1}, 1s), game.count()), [&] { ++game.calls; });
    game.app.advance(2s);
    EXPECT_EQ(game.calls, 0);
}

TEST(Running, ACallbackMayStartThousandsOfActions) {
    Acting game;
    const Action shared = act::sequence(act::move_by({1, 0}, 0.5s), game.count(), act::remove());
    const Action spawn = act::call([&] {
        for (int index = 0; index < 2000; ++index) {
            game.scene->add()->run(shared, "key");
        }
    });
    game.node->run(act::sequence(spawn, act::move_by({5, 0}, 1s)));
    EXPECT_TRUE(is_near(game.position_after(1s), {5, 0}));
    EXPECT_EQ(game.calls, 2000);
    EXPECT_EQ(game.scene->child_count(), 1);
}

TEST(Running, ThoseThatEndTogetherGoInTheOrderOfStarting) {
    Acting game;
    game.scene->add()->run(act::sequence(act::fade_out(1s), game.say('a')));
    game.scene->add()->run(act::sequence(act::blink(1, 1s), game.say('b')));
    game.scene->add()->run(act::sequence(act::move_by({1, 1}, 1s), game.say('c')));
    game.app.advance(1s);
    EXPECT_EQ(game.said, "abc");
}

TEST(Running, AnExceptionEndsOnlyItsOwnAction) {
    Acting game;
    const Action bad = act::sequence(act::wait(100ms), act::call([] { throw std::runtime_error{"bad"}; }));
    game.node->run(act::group(act::blink(1, 9s), bad), [&] { game.said += 'x'; });
    game.node->run(act::wait(0.5s), [] { throw std::runtime_error{"worse"}; });
    game.node->run(act::sequence(act::jump_by({60, 0}, 5, 1, 1s), game.say('a')));
    EXPECT_THROW(game.app.advance(1s), std::runtime_error);
    EXPECT_FALSE(game.node->is_hidden());
    EXPECT_EQ(game.node->action_count(), 2);
    EXPECT_THROW(game.app.advance(1s), std::runtime_error);
    EXPECT_TRUE(is_near(game.position_after(1s), {60, 0}));
    EXPECT_EQ(game.said, "a");
}

TEST(Running, WhatAnActionHoldsIsFreedHoweverItEnds) {
    Acting game;
    const auto token = std::make_shared<int>();
    const auto start = [&](Node& node) {
        return node.run(act::sequence(act::wait(1s), act::call([token] {})), [token] {});
    };
    const Ref<Node> doomed = game.scene->add();
    start(*doomed);
    start(*game.node);
    start(*game.node).stop();
    game.ticks(5);
    doomed->remove();
    game.app.advance(1s);
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Running, ReplacedActionsDoNotPileUpWhileTimeStandsStill) {
    for (const bool is_covered : {false, true}) {
        Acting game;
        if (is_covered) game.app.director().push<Scene>();
        if (!is_covered) game.app.director().set_time_scale(0);
        game.ticks(1);
        const auto token = std::make_shared<int>();
        for (int tick = 0; tick < 10; ++tick) {
            game.node->run(game.count(), "chase", [token] {});
            game.ticks(1);
        }
        EXPECT_EQ(token.use_count(), 2);
        EXPECT_EQ(game.calls, 0);
    }
}

TEST(Running, ByActionsAddUpWithEachOtherAndWithTheGame) {
    Acting game;
    game.node->set_velocity({0, 10});
    game.node->run(act::move_by({100, 0}, 1s));
    game.node->run(act::scale_by(2, 1s));
    game.app.advance(0.5s);
    game.node->run(ease::quad_in(act::move_by({-30, 5}, 1s)));
    game.node->run(act::group(act::jump_by({7, 0}, 50, 2, 1s), act::shake(9, 1s), act::scale_by(3, 1s)));
    game.node->run(act::group(act::rotate_by(1_rad, 1s), act::rotate_by(2_rad, 0.5s)));
    game.app.advance(0.5s);
    game.node->set_position(game.node->position() + Vec2{1000, 0});
    EXPECT_TRUE(is_near(game.position_after(1s), {1077, 25}, 0.01f));
    EXPECT_TRUE(is_near(game.node->scale(), {6, 6}));
    EXPECT_NEAR(game.node->rotation().radians(), 3, 1e-4);
}

TEST(Running, AToActionReadsItsStartWhenItBeginsAndTheNewerWins) {
    Acting game;
    game.node->run(act::sequence(act::wait(1s), act::move_to({100, 0}, 2s)));
    game.node->set_position({20, 0});
    EXPECT_TRUE(is_near(game.position_after(2s), {60, 0}));
    game.node->run(act::move_to({0, 0}, 2s));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {45, 0}, 1));
    EXPECT_EQ(game.position_after(2s), Vec2{});
}

TEST(Running, InAGroupTheLaterPartWins) {
    Acting game;
    game.node->run(act::group(act::move_to_x(100, 1s), act::move_to_x(-100, 1s)));
    const float start = 100.0f / 60;  // it begins after the earlier part's first tick
    EXPECT_TRUE(is_near(game.position_after(0.5s), {(start - 100) / 2, 0}));
}

// Stopping runs in any order shuffles the dense lists that the others are in.
TEST(Running, ManyTweensSurviveTheirNeighboursStopping) {
    Acting game;
    Rng rng{3};
    std::vector<Ref<Node>> nodes;
    for (int index = 0; index < 200; ++index) {
        nodes.push_back(game.scene->add());
        nodes.back()->run(act::group(act::move_by({index * 60, 60}, 1s), act::fade_out(rng.uniform(0.1s, 1s))));
    }
    std::vector<int> ticks_run(nodes.size(), 60);
    for (int tick = 0; tick < 60; ++tick) {
        const int victim = rng.integer(0, 199);
        nodes[victim]->stop_all_actions();
        ticks_run[victim] = std::min(ticks_run[victim], tick);
        game.ticks(1);
    }
    for (int index = 0; index < 200; ++index) {
        EXPECT_TRUE(is_near(nodes[index]->position(), Vec2{index, 1} * ticks_run[index], 0.01f)) << index;
    }
}

TEST(Running, OnAChildOrAnotherNodeInTurn) {
    Acting game;
    const Ref<Node> arm = game.node->add();
    const Ref<Node> hand = arm->add();
    arm->set_name("arm");
    hand->set_name("hand");
    const Action step = act::move_by({10, 0}, 1s);
    const Action all = act::sequence(act::run_on_child("a*", step), act::run_on_child("leg", step),
                                     act::run_on_child("arm/hand", step), act::run_on(arm, step));
    game.node->run(all);
    game.app.advance(1.5s);
    EXPECT_TRUE(is_near(hand->position(), {5, 0}));
    EXPECT_EQ(arm->action_count(), 0);
    EXPECT_EQ(game.position_after(1.5s), Vec2{});
    EXPECT_TRUE(is_near(arm->position(), {20, 0}));
    game.node->run(all.reversed());
    game.app.advance(3s);
    EXPECT_TRUE(is_near(hand->world_position(), {}));
}

TEST(Running, ATargetThatGoesIsLeftAloneAndSoIsItsHeir) {
    Acting game;
    const Ref<Sprite> target = game.box({});
    const Action on_target = act::group(act::blink(1, 9s), act::shake(5, 9s), act::flash(colors::red, 9s));
    game.node->run(act::sequence(act::run_on(target, on_target), game.say('a')));
    game.ticks(5);
    game.node->set_paused(true);
    target->remove();
    game.ticks(1);
    const Ref<Sprite> heir = game.box({3, 4});
    heir->set_hidden(true);
    game.node->set_paused(false);
    game.ticks(1);
    EXPECT_EQ(game.said, "a");
    EXPECT_TRUE(heir->is_hidden());
    EXPECT_EQ(heir->position(), Vec2(3, 4));

    game.node->run(act::sequence(act::run_on(heir, act::sequence(act::remove(), game.say('x'))), game.say('b')));
    game.ticks(1);
    EXPECT_EQ(game.said, "ab");

    const Acting other;
    game.node->run(act::run_on(other.node, act::hide()));
    EXPECT_TRUE(throws([&] { game.ticks(1); }, "another scene"));
}

TEST(Running, AnActionThatStopsItselfIsUndoneBeforeItsCallbackGoesOn) {
    Acting game;
    const Action die = act::call([](Node& node) {
        node.stop_all_actions();
        node.set_hidden(true);
        node.teleport({5, 5});
    });
    game.node->run(act::group(act::blink(1, 1s), act::shake(10, 1s), act::sequence(act::wait(200ms), die)));
    EXPECT_EQ(game.position_after(1s), Vec2(5, 5));
    EXPECT_TRUE(game.node->is_hidden());
}

TEST(Running, ALoopTurnsNoMoreOnceItHasPausedItsNode) {
    Acting game;
    const Action pause = act::call([](Node& node) { node.set_paused(true); });
    game.node->run(act::forever(act::sequence(act::wait(4ms), pause, game.count())));
    game.ticks(5);
    EXPECT_EQ(game.calls, 1);
}

TEST(Running, ANewerActionWinsOverOneThatAnotherNodeRunsOnIt) {
    Acting game;
    game.scene->run(act::run_on(game.node, act::move_to({100, 0}, 1s)));
    game.node->run(act::move_to({0, 100}, 1s));
    EXPECT_NEAR(game.position_after(500ms).y, 50, 0.01);
}

}  // namespace puck::testing
