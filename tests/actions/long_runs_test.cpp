// Chains, deep nesting and long sessions.

#include "acting.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/custom.hpp>

namespace puck::testing {

TEST(Chains, KeepTimeThroughCompletionsCallsAndTimers) {
    using Link = std::function<void(Node&, std::function<void()>)>;
    const Link completion = [](Node& node, std::function<void()> next) { node.run(act::wait(7ms), std::move(next)); };
    const Link call = [](Node& node, std::function<void()> next) {
        node.run(act::with_speed(act::sequence(act::wait(14ms), act::call(std::move(next))), 2));
    };
    const auto links_in_ten_seconds = [](const Link& link) {
        TestGame game;
        int links = 0;
        std::function<void()> next = [&] {
            ++links;
            link(*game.scene, next);
        };
        link(*game.scene, next);
        game.app.advance(10s);
        return links;
    };
    EXPECT_EQ(links_in_ten_seconds(completion), 1428);
    EXPECT_EQ(links_in_ten_seconds(call), 1428);
    const Link both = [](Node& node, const std::function<void()>& next) {
        node.after(13ms, [&node, next] { node.run(act::wait(27ms), next); });
    };
    EXPECT_EQ(links_in_ten_seconds(both), 250);
}

TEST(Chains, ACompletionIsCalledWhenItsActionRemovesTheNodeButNotWhenOthersDo) {
    TestGame game;
    int calls = 0;
    const auto count = [&] { ++calls; };
    game.box({})->run(act::sequence(act::wait(100ms), act::remove()), count);
    game.box({})->run(act::call([](Node& node) { node.remove(); }), count);
    const auto bullet = game.box({});
    bullet->set_hitbox({.precise = true});
    bullet->run(act::remove(), count);
    const auto victim = game.box({});
    victim->run(act::wait(100ms), count);
    game.scene->run(act::run_on(victim, act::remove()));
    game.app.advance(1s);
    EXPECT_EQ(calls, 3);
    EXPECT_EQ(game.scene->child_count(), 0);
}

TEST(Chains, KeepTimeThroughActionsThatRemoveTheirNodes) {
    const auto remove_at_the_end = [](Node& node, float progress) {
        if (progress == 1) node.remove();
    };
    const Action fade = act::fade_out(105ms);
    for (const Action& note : {act::sequence(fade, act::remove()), act::custom(105ms, remove_at_the_end),
                               act::sequence(fade, act::call([](Node& node) { node.remove(); }))}) {
        for (const bool is_precise : {false, true}) {
            TestGame game;
            game.scene->set_speed(2);
            int notes = 0;
            std::function<void()> next = [&] {
                ++notes;
                const auto node = game.box({});
                node->set_hitbox({.precise = is_precise});
                node->run(note, next);
            };
            next();
            game.app.advance(10.5s);
            EXPECT_NEAR(notes, 201, 1);
        }
    }
}

TEST(Chains, NoCompletionIsCalledWhenAStepRemovesTheNodeBeforeTheEnd) {
    TestGame game;
    Ref<Node> shot;
    const auto hit = [&] {
        if (game.app.ticks() % 20 == 10) shot->remove();
        return false;
    };
    for (const Action& flight :
         {act::custom(2s, [&](Node&, float) { hit(); }), act::wait_until(hit),
          act::each_tick([&](Node&, Seconds) { hit(); }), ease::back_out(act::tween(0, 1, 2s, [&](int) { hit(); }))}) {
        shot = game.box({});
        shot->run(flight, [] { ADD_FAILURE(); });
        game.ticks(20);
        EXPECT_FALSE(shot);
    }
}

TEST(LongSessions, AnEasedWheelOfManyTurnsFollowsItsCurve) {
    for (const Ease& curve : {ease::back_out, ease::elastic_out, ease::bounce_out, ease::back_in}) {
        TestGame game;
        const auto wheel = game.box({});
        wheel->run(curve(act::rotate_by(Angle::from_degrees(36'000), 4s)));
        for (int tick = 1; tick <= 240; ++tick) {
            game.ticks(1);
            ASSERT_NEAR(wheel->rotation().degrees(), 36'000 * curve(static_cast<float>(tick) / 240), 1) << tick;
        }
    }
}

TEST(Nesting, ASequenceOrGroupBuiltInALoopRunsWhole) {
    TestGame game;
    std::vector<int> order;
    Action appended;
    Action together;
    for (int index = 0; index < 3000; ++index) {
        appended = act::sequence(appended, act::call([&order, index] { order.push_back(index); }));
        together = act::group(act::move_by({1, 0}, 10ms), together);
    }
    const auto node = game.box({});
    node->run(act::group(appended, together));
    game.ticks(2);
    EXPECT_EQ(order.size(), 3000u);
    EXPECT_TRUE(std::ranges::is_sorted(order));
    EXPECT_EQ(node->position().x, 3000);
}

TEST(Nesting, WhatIsTooDeepOrTooLargeIsRefused) {
    const auto grow = [](Action (*wrap)(const Action&)) {
        Action action = act::wait(1s);
        for (int round = 0; round < 1000; ++round) {
            action = wrap(action);
        }
    };
    EXPECT_TRUE(throws([&] { grow([](const Action& part) { return act::repeat(part, 1); }); }, "200 deep"));
    EXPECT_TRUE(throws([&] { grow([](const Action& part) { return act::sequence(part, part); }); }, "1000000 parts"));
}

TEST(Nesting, AChainOfClosuresThatEachHoldTheLastActionIsFreedWhole) {
    const auto witness = std::make_shared<int>();
    Action chain = act::call([witness] {});
    for (int link = 0; link < 200'000; ++link) {
        chain = act::sequence(act::wait(1s), act::call([chain](Node& node) { node.run(chain); }));
    }
    EXPECT_EQ(witness.use_count(), 2);
    chain = {};
    EXPECT_EQ(witness.use_count(), 1);
}

TEST(Nesting, ReversingAgainAndAgainBuildsNothingUp) {
    float shown = 0;
    Action swing = ease::power_in(2)(act::custom(1s, [&](Node&, float progress) { shown = progress; }));
    for (int round = 0; round < 30'000; ++round) {
        swing = swing.reversed();
    }
    TestGame game;
    game.scene->run(swing);
    game.app.advance(500ms);
    EXPECT_NEAR(shown, 0.25, 1e-4);
}

TEST(LongSessions, ANodeTurnsAsEvenlyAfterAWeek) {
    const Angle week = Angle::from_degrees(360.0 * 7 * 24 * 3600);
    TestGame game;
    const std::array wheels{game.box({}), game.box({}), game.box({})};
    wheels[0]->run(act::forever(act::rotate_by(90_deg, 1s)));
    wheels[1]->run(act::rotate_by(Angle::from_degrees(90e6), 1000000s));
    wheels[2]->run(act::each_tick([](Node& node, Seconds dt) { node.set_rotation(node.rotation() + 90_deg * dt); }));
    for (const Ref<Sprite>& wheel : wheels) {
        wheel->set_rotation(week);
        EXPECT_EQ(wheel->rotation(), week);
    }
    for (int tick = 1; tick <= 90; ++tick) {
        game.app.tick();
        for (const Ref<Sprite>& wheel : wheels) {
            ASSERT_NEAR((wheel->rotation() - week).degrees(), 1.5 * tick, 0.01);
            ASSERT_NEAR(angle_of(wheel->world_transform().x_axis).degrees(), 1.5 * tick, 0.01);
        }
    }
}

TEST(LongSessions, ASpinnerKeepsCountOfItsTurnsAndCanBeTurnedBack) {
    TestGame game;
    const auto wheel = game.box({});
    wheel->run(act::repeat(act::rotate_by(360_deg, 10ms), 300));
    game.app.advance(4s);
    EXPECT_NEAR(wheel->rotation().degrees(), 108'000, 0.5);
    wheel->run(act::rotate_to(0_deg, 1s));
    game.app.advance(500ms);
    EXPECT_NEAR(wheel->rotation().degrees(), 54'000, 1);
    game.app.advance(500ms);
    EXPECT_EQ(wheel->rotation(), 0_deg);
}

TEST(Animating, TheFirstFrameShowsAtOnceAndTheLastAnimationRestores) {
    TestGame game;
    const Texture idle{Image{2, 2}};
    const Texture attack{Image{3, 3}};
    const Texture hurt{Image{4, 4}};
    const auto hero = game.scene->add<Sprite>(idle);
    hero->run(act::group(act::wait(1s), act::animate({attack, attack}, 500ms, {.restore = true})));
    EXPECT_EQ(hero->texture(), attack);
    game.ticks(3);
    game.scene->run(act::run_on(hero, act::repeat(act::animate({hurt}, 100ms, {.restore = true}), 2)));
    EXPECT_EQ(hero->texture(), hurt);
    game.ticks(5);
    EXPECT_EQ(hero->texture(), hurt);
    game.ticks(15);
    EXPECT_EQ(hero->texture(), attack);
    game.ticks(60);
    EXPECT_EQ(hero->texture(), idle);
    hero->run(act::forever(act::animate({hurt}, 100ms, {.restore = true}))).stop();
    EXPECT_EQ(hero->texture(), idle);
}

}  // namespace puck::testing
