#include "acting.hpp"

#include <puck/assets/assets.hpp>
#include <puck/scene/label.hpp>

namespace puck::testing {

TEST(Blink, StartsEachPeriodHiddenAndEndsVisible) {
    for (const int rate : {30, 60, 144}) {
        Acting game{rate};
        game.node->run(act::blink(4, 2s));
        int blinks = 0;
        int hidden_ticks = 0;
        for (int tick = 0; tick < 2 * rate; ++tick) {
            const bool was_hidden = game.node->is_hidden();
            game.ticks(1);
            blinks += game.node->is_hidden() && !was_hidden ? 1 : 0;
            hidden_ticks += game.node->is_hidden() ? 1 : 0;
        }
        EXPECT_EQ(blinks, 4);
        EXPECT_NEAR(hidden_ticks, rate, 3);
        EXPECT_FALSE(game.node->is_hidden());
        EXPECT_EQ(game.node->action_count(), 0);
    }
}

TEST(Blink, StoppingItShowsTheNodeFromInsideAnyComposite) {
    const Action blink = act::blink(4, 2s);
    for (const Action& action : {blink, act::repeat(blink, 3), act::sequence(act::group(blink), act::hide()),
                                 ease::sine_in(blink), act::with_speed(blink, 0.5)}) {
        Acting game;
        game.node->run(action);
        game.app.advance(0.1s);
        EXPECT_TRUE(game.node->is_hidden());
        game.node->stop_all_actions();
        EXPECT_FALSE(game.node->is_hidden());
    }
}

TEST(Blink, OverlappingOnesEndVisibleAndAHiddenNodeStaysHidden) {
    Acting game;
    for (int index = 0; index < 5; ++index) {
        game.node->run(act::blink(4, 2s));
        game.app.advance(0.1s);
    }
    game.app.advance(2s);
    EXPECT_FALSE(game.node->is_hidden());
    game.node->run(act::sequence(act::hide(), act::blink(2, 1s)));
    game.app.advance(2s);
    EXPECT_TRUE(game.node->is_hidden());
}

TEST(Blink, LeavesHiddenWhatTheGameHidesMeanwhile) {
    for (const Action& hide :
         {act::hide(), act::toggle_hidden(), act::call([](Node& node) { node.set_hidden(true); })}) {
        for (const Seconds moment : {100ms, 400ms}) {  // in the dark, and in the light
            Acting game;
            game.node->run(act::blink(4, 2s));
            game.app.advance(moment);
            game.node->run(hide);
            for (int tick = 0; tick < 130; ++tick) {
                game.ticks(1);
                ASSERT_TRUE(game.node->is_hidden()) << moment.count() << " s, tick " << tick;
            }
        }
    }
}

TEST(Appearance, InstantsAndTheirReverses) {
    Acting game;
    const Texture texture{Image{4, 4}};
    game.app.assets().add_texture("coin", texture);
    const Action change = act::sequence(act::hide(), act::flip_x(true), act::flip_y(true), act::set_texture("coin"));
    game.node->run(change);
    game.ticks(1);
    EXPECT_TRUE(game.node->is_hidden() && game.node->is_flipped_x() && game.node->is_flipped_y());
    game.node->run(change.reversed());
    game.ticks(1);
    EXPECT_FALSE(game.node->is_hidden() || game.node->is_flipped_x() || game.node->is_flipped_y());
    EXPECT_EQ(game.node->texture(), texture);
    game.node->run(act::sequence(act::show(), act::toggle_hidden(), act::set_texture(Texture{})));
    game.ticks(1);
    EXPECT_TRUE(game.node->is_hidden());
    EXPECT_FALSE(game.node->texture());
}

TEST(Appearance, FadesScalesAndTurns) {
    Acting game;
    game.node->set_rotation(350_deg);
    game.node->run(act::group(act::fade_in(1s).reversed(), act::scale_to_x(3, 1s), act::scale_to_y(0, 1s),
                              act::rotate_to_shortest(10_deg, 1s), act::move_to_y(8, 1s)));
    EXPECT_TRUE(is_near(game.position_after(0.5s), {0, 4}));
    EXPECT_NEAR(game.node->alpha(), 0.5, 1e-5);
    EXPECT_TRUE(is_near(game.node->scale(), {2, 0.5}));
    EXPECT_NEAR(game.node->rotation().degrees(), 360, 1e-3);
    game.app.advance(0.5s);
    game.node->run(act::group(act::rotate_to(10_deg, 1s), act::fade_to(0.5, 1s), act::zoom_to(4, 0s)));
    game.app.advance(0.5s);
    EXPECT_NEAR(game.node->rotation().degrees(), 190, 1e-3);
    EXPECT_NEAR(game.node->alpha(), 0.25, 1e-5);
    EXPECT_EQ(game.node->scale(), Vec2(0.25, 0.25));
}

TEST(Appearance, TintReachesSpritesAndLabelsAndStaysInRange) {
    Acting game;
    const Ref<Label> label = game.scene->add<Label>("a");
    const Action redden = act::tint_to(colors::red, 1s);
    game.node->run(redden);
    label->run(ease::back_out(redden));
    game.app.advance(0.5s);
    EXPECT_NEAR(game.node->tint().g, 0.5, 1e-5);
    EXPECT_EQ(label->color().g, 0);
    game.app.advance(0.5s);
    EXPECT_EQ(game.node->tint(), colors::red);
    game.node->run(act::group(act::tint_by(-0.25, 0, 0.5, 1s), act::tint_by(-0.25, 0, 0, 0.5s)));
    game.app.advance(1s);
    EXPECT_NEAR(game.node->tint().r, 0.5, 1e-5);
    EXPECT_NEAR(game.node->tint().b, 0.5, 1e-5);
}

TEST(Appearance, ResizeStopsAtZero) {
    Acting game;
    game.node->run(act::group(act::resize_to_width(30, 1s), act::resize_to_height(20, 2s)));
    game.app.advance(1s);
    EXPECT_TRUE(is_near(game.node->size(), {30, 15}));
    game.app.advance(1s);
    game.node->run(act::resize_by({-100, 5}, 1s));
    game.app.advance(1s);
    EXPECT_TRUE(is_near(game.node->size(), {0, 25}));
}

TEST(Appearance, AFlashDiesAwayAndIsClearedByStopping) {
    Acting game;
    game.node->run(act::flash(colors::white, 1s));
    game.app.advance(0.25s);
    EXPECT_NEAR(game.node->flash().a, 0.75, 0.01);
    game.node->stop_all_actions();
    EXPECT_EQ(game.node->flash(), colors::clear);
}

TEST(Appearance, AFlashLiesOverTheGamesOwnAndOverOthers) {
    Acting game;
    game.node->run(act::flash(colors::red, 2s));
    game.node->run(act::flash(colors::white, 100ms));
    for (int tick = 0; tick < 30; ++tick) {
        game.ticks(1);
        ASSERT_GT(game.node->flash().a, 0.7f) << tick;
    }
    EXPECT_EQ(game.node->flash().g, 0);
    game.node->set_flash(colors::blue);
    game.app.advance(2s);
    EXPECT_EQ(game.node->flash(), colors::blue);
    game.node->run(act::flash(colors::white, 1s));
    game.ticks(1);
    EXPECT_GT(game.node->flash().r, 0.9f);
    game.node->stop_all_actions();
    EXPECT_EQ(game.node->flash(), colors::blue);
}

TEST(Animate, RestoresWhatTheGameHasSetMeanwhile) {
    const Texture first{Image{1, 1}};
    const Texture second{Image{2, 2}};
    for (const Texture& own : {first, Texture{Image{3, 3}}}) {
        for (const int later : {0, 60}) {
            Acting game;
            game.node->run(act::animate({first, second}, 200ms, {.restore = true}));
            game.ticks(5);
            game.node->set_texture(own);
            game.ticks(later);
            game.node->stop_all_actions();
            EXPECT_EQ(game.node->texture(), own);
        }
    }
}

TEST(Appearance, ASpriteActionNamesItselfOnAnotherNode) {
    Acting game;
    game.scene->add()->run(act::sequence(act::wait(0s), act::flash(colors::white, 1s)));
    EXPECT_TRUE(throws([&] { game.ticks(1); }, "act::flash: the node is not a Sprite"));
    game.scene->add()->run(act::tint_to(colors::white, 1s));
    EXPECT_TRUE(throws([&] { game.ticks(1); }, "act::tint_to"));
}

TEST(Animate, ShowsEachFrameForItsOwnTime) {
    Acting game{10};
    const Animation animation{
        {{Texture{Image{1, 1}}, 200ms}, {Texture{Image{2, 2}}, 100ms}, {Texture{Image{3, 3}}, 300ms}}};
    const auto shown = [&](const Action& action) {
        game.node->run(action);
        std::string widths;
        for (int tick = 0; tick < 8; ++tick) {
            game.ticks(1);
            widths += std::to_string(static_cast<int>(game.node->texture().size().x));
        }
        game.node->stop_all_actions();
        return widths;
    };
    EXPECT_EQ(shown(act::animate(animation, {.restore = true})), "12333000");
    EXPECT_EQ(shown(act::forever(act::animate(animation, {.restore = true}))), "12333112");
    EXPECT_FALSE(game.node->texture());
    EXPECT_EQ(shown(act::animate(animation)), "12333333");
    EXPECT_EQ(shown(act::animate(animation).reversed()), "33211111");
    EXPECT_EQ(shown(act::animate(animation.ping_pong())), "12333222");
}

TEST(Animate, AnAnimationRefusesBadFrames) {
    const Texture texture{Image{1, 1}};
    EXPECT_TRUE(throws([] { Animation(std::vector<Texture>{}, 1s); }, "no frames"));
    EXPECT_TRUE(throws([&] { Animation({texture, Texture{}}, 1s); }, "frame 1 has no texture"));
    EXPECT_TRUE(throws([&] { Animation({texture}, 1s / 30); }, "duration"));
    EXPECT_TRUE(throws([&] { Animation({texture}, 1s).frame(1); }, "no frame 1"));
    EXPECT_EQ(act::animate({texture, texture}, 250ms).duration(), 0.5s);
}

TEST(Custom, TweensAnyValueAndEndsExactly) {
    Acting game;
    int whole = 0;
    Angle angle;
    Color color;
    Seconds time{};
    const Action all = act::group(act::tween(0, 1'000'000'001, 1s, [&](int value) { whole = value; }),
                                  act::tween(0_deg, 90_deg, 1s, [&](Angle value) { angle = value; }),
                                  act::tween(colors::red, colors::blue, 1s, [&](Color value) { color = value; }),
                                  act::tween(1s, 3s, 1s, [&](Seconds value) { time = value; }),
                                  act::tween(0, 0.5f, 1s, [](Node& node, float value) { node.set_z(value); }));
    game.node->run(all);
    game.app.advance(0.5s);
    EXPECT_NEAR(angle.degrees(), 45, 1e-3);
    EXPECT_NEAR(time.count(), 2, 1e-5);
    EXPECT_NEAR(game.node->z(), 0.25, 1e-5);
    game.app.advance(0.5s);
    EXPECT_EQ(whole, 1'000'000'001);
    EXPECT_EQ(color, colors::blue);
    game.node->run(all.reversed());
    game.app.advance(1s);
    EXPECT_EQ(whole, 0);
    EXPECT_EQ(color, colors::red);
}

TEST(Custom, EachTickIsGivenTheNodesTime) {
    Acting game;
    Seconds total{};
    game.node->set_speed(2);
    game.node->run(act::each_tick([&](Node&, Seconds dt) {
        total += dt;
        ++game.calls;
    }));
    game.app.advance(1s);
    EXPECT_EQ(game.calls, 60);
    EXPECT_NEAR(total.count(), 2, 1e-9);
}

TEST(Appearance, NothingIsUndoneOnANodeWhoseConstructorHasThrown) {
    struct Stillborn : Sprite {
        explicit Stillborn(const Texture& frame) {
            run(act::animate({frame}, 1s, {.restore = true}));
            throw Error{"no"};
        }
    };
    Acting game;
    EXPECT_TRUE(throws([&] { game.scene->add<Stillborn>(Texture{Image{2, 2}}); }, "no"));
    // It takes the memory of that one.
    const Texture own{Image{4, 4}};
    const auto heir = game.scene->add<Sprite>(own);
    game.ticks(1);
    EXPECT_TRUE(heir->texture() == own);
}

TEST(Appearance, ACallBeforeAnAnimationSeesTheSpritesOwnTexture) {
    Acting game;
    const Texture own{Image{4, 4}};
    const Texture first{Image{5, 5}};
    Texture seen;
    game.node->set_texture(own);
    const Action look = act::call([&] { seen = game.node->texture(); });
    game.node->run(act::sequence(look, act::animate(Animation{{first}, 50ms})));
    EXPECT_EQ(game.node->texture(), first);
    game.ticks(1);
    EXPECT_EQ(seen, own);
    EXPECT_EQ(game.node->texture(), first);
}

}  // namespace puck::testing
