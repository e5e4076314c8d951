// Who gets a press, across scenes and widgets.

#include "support/game.hpp"

#include <puck/puck.hpp>

namespace puck::testing {
namespace {

struct Gunner : Scene {
    Gunner() {
        input().bind("fire", {PadButton::south, Key::space, MouseButton::left});
        input().bind("move", {Binding::wasd(), PadStick::left});
    }
    void on_update(Seconds) override {
        if (input().was_pressed("fire") || input().is_down("fire") || input().was_released("fire")) ++ticks_firing;
        if (input().vector("move") != Vec2{}) ++ticks_moving;
    }
    void on_key_down(const KeyEvent& event) override { log += "v" + name_of(event.key); }
    void on_key_up(const KeyEvent& event) override { log += "^" + name_of(event.key); }
    void on_pointer_down(const Pointer&) override { log += "v"; }
    void on_pointer_up(const Pointer&) override { log += "^"; }

    int ticks_firing = 0;
    int ticks_moving = 0;
    std::string log;
};

struct Presses : ::testing::Test, TestGame {
    Ref<Gunner> game = app.start<Gunner>();
    InputDriver& input = app.input();
};

TEST_F(Presses, ThatAMenuTakesNeverReachTheGame) {
    const auto menu = game->add<ui::Menu>();
    menu->add<ui::Button>("Go", [menu] { menu->remove(); });
    ticks(1);
    input.tap(Key::a);
    input.move_stick(PadStick::left, {1, 0});
    ticks(2);
    input.move_stick(PadStick::left, {});
    input.press(Key::space);
    ticks(2);
    ASSERT_FALSE(menu);
    input.press(Key::space);  // a repeat
    ticks(1);
    input.release(Key::space);
    ticks(1);
    EXPECT_EQ(game->ticks_firing + game->ticks_moving, 0);
    EXPECT_EQ(game->log, "va^a");

    input.tap(Key::space);
    ticks(1);
    EXPECT_EQ(game->ticks_firing, 1);
}

TEST_F(Presses, OnAWidgetAreNotTheGames) {
    int clicks = 0;
    game->hud().add<ui::Button>("Map", [&] { ++clicks; });
    input.pointer_down({5, 5});
    ticks(2);
    EXPECT_TRUE(input.pointers().empty());
    input.pointer_up({5, 5});
    ticks(1);
    input.tap({5, 5});
    ticks(1);
    EXPECT_EQ(clicks, 2);
    EXPECT_EQ(game->ticks_firing, 0);
}

TEST_F(Presses, OnASpriteInAMenuOrAScrollViewAreNotTheGames) {
    for (const bool scrolls : {false, true}) {
        const Ref<Node> box =
            scrolls ? Ref<Node>{game->add<ui::ScrollView>(Vec2{60, 60})} : Ref<Node>{game->add<ui::Menu>()};
        const auto icon = box->add<Sprite>(colors::red, Vec2{40, 40});
        int taps = 0;
        icon->on_tap([&] { ++taps; });
        ticks(1);
        input.tap(icon->world_position() + Vec2{5, 5});
        ticks(1);
        EXPECT_EQ(taps, 1);
        EXPECT_EQ(game->ticks_firing, 0);
        box->remove();
    }
}

TEST_F(Presses, OnAWidgetLeaveTheOtherButtonsToTheGame) {
    int clicks = 0;
    game->hud().add<ui::Button>("Map", [&] { ++clicks; });
    input.press(MouseButton::right);
    input.pointer_down({5, 5});
    ticks(1);
    ASSERT_EQ(input.pointers().size(), 1u);
    EXPECT_EQ(input.pointers().begin()->button, MouseButton::right);
    input.pointer_up({5, 5});
    ticks(1);
    EXPECT_EQ(clicks, 1);
    EXPECT_EQ(game->log, "v");
}

TEST_F(Presses, OfAStickThatAMenuTookLastUntilItComesBack) {
    for (const Vec2 next : {Vec2{}, Vec2{0, 1}}) {
        const auto menu = game->add<ui::Menu>();
        menu->add<ui::Button>("Go");
        input.move_stick(PadStick::left, {0.95f, 0});
        ticks(1);
        menu->remove();
        game->ticks_moving = 0;
        for (const Vec2 tremble : {Vec2{0.94f, 0}, Vec2{0.9f, 0.1f}}) {
            input.move_stick(PadStick::left, tremble);
            ticks(1);
        }
        EXPECT_EQ(game->ticks_moving, 0);
        input.move_stick(PadStick::left, next);
        input.move_stick(PadStick::left, {1, 0});
        ticks(1);
        EXPECT_EQ(game->ticks_moving, 1);
    }
}

TEST_F(Presses, InATextFieldDoNotWalkTheHero) {
    input.press(Key::w);
    ticks(1);
    game->hud().add<ui::TextField>()->focus();
    input.release(Key::w);
    input.press(Key::d);
    input.type("d");
    ticks(1);
    EXPECT_EQ(input.typed_text(), "");
    EXPECT_FALSE(input.last_pressed());
    EXPECT_EQ(game->ticks_moving, 1);
    EXPECT_EQ(game->log, "vw^w");
}

TEST_F(Presses, OfAnotherSceneStayThereButWhatWasHeldBeforeGoesOn) {
    input.press(Key::d);
    ticks(1);
    app.director().push<Gunner>();
    ticks(1);
    EXPECT_EQ(game->log, "vd^d");
    input.press(Key::space);
    ticks(3);
    app.director().pop();
    ticks(2);
    EXPECT_TRUE(input.is_down(Key::d));
    input.release(Key::space);
    ticks(1);
    EXPECT_EQ(game->ticks_firing, 0);
    EXPECT_EQ(game->log, "vd^d");
}

TEST_F(Presses, ThatStartASceneDoNotActInIt) {
    input.press(Key::d);
    ticks(1);
    game->after(0s, [this] { app.director().present<Gunner>(); });
    input.press(PadButton::south);
    ticks(3);
    EXPECT_EQ(app.director().scene().as<Gunner>()->ticks_firing, 0);
    EXPECT_EQ(app.director().scene().as<Gunner>()->ticks_moving, 2);
}

TEST_F(Presses, OfATriggerStayInTheirSceneAsAButtonsDo) {
    input.bind("fire", {PadAxis::right_trigger});
    input.move_axis(PadAxis::left_trigger, 1);
    ticks(1);
    app.director().push<Scene>();
    ticks(2);
    input.move_axis(PadAxis::right_trigger, 0.7f);
    ticks(2);
    app.director().pop();
    for (const float pull : {0.8f, 1.0f, 0.5f, 0.0f}) {
        input.move_axis(PadAxis::right_trigger, pull);
        ticks(1);
    }
    EXPECT_EQ(game->ticks_firing, 0);
    EXPECT_EQ(input.axis(PadAxis::left_trigger), 1) << "it was held before";
    input.move_axis(PadAxis::right_trigger, 1);
    ticks(1);
    EXPECT_EQ(game->ticks_firing, 1);
}

TEST_F(Presses, ThatStartASceneAreNotAmongItsPointers) {
    input.pointer_down({10, 10}, 1);
    ticks(1);
    game->after(0s, [this] { app.director().present<Gunner>(); });
    input.pointer_down({20, 20});
    input.pointer_down({30, 30}, 2);
    ticks(3);
    ASSERT_EQ(input.pointers().size(), 1u);
    EXPECT_EQ(input.pointers().begin()->id, 1);
}

TEST_F(Presses, OnAnOnScreenButtonAreNotReleasedInTheNextScene) {
    app.director().push<Scene>();
    ticks(1);
    app.director().scene()->add<ui::TouchButton>("fire", "A");
    input.pointer_down({5, 5}, 1);
    ticks(2);
    ASSERT_TRUE(input.is_down("fire"));
    app.director().pop();
    ticks(3);
    EXPECT_EQ(game->ticks_firing, 0);
}

TEST_F(Presses, ThatEndUnderAnotherSceneAreReleasedOnTheReturn) {
    struct Archer : Gunner {
        void on_update(Seconds) override {
            if (input().was_released("fire")) log += " fire";
            if (input().was_released(Key::space)) log += " space";
            if (input().was_released("move")) log += " move";
        }
    };
    const auto archer = app.start<Archer>();
    input.press(Key::space);
    input.press(Key::d);
    ticks(1);
    app.director().push<Scene>();
    ticks(2);
    archer->log.clear();
    input.release(Key::space);
    ticks(2);
    app.director().pop();
    ticks(3);
    EXPECT_EQ(archer->log, " fire space");
}

struct Bow : Node {
    void on_update(Seconds) override {
        if (input().was_released("fire")) log += " fire";
        if (input().was_released(Key::a)) log += " a";
    }
    std::string log;
};

TEST_F(Presses, ThatEndInAPauseAreReleasedOnceToEachNode) {
    const auto world = game->add<Node>();
    const auto bow = world->add<Bow>();
    const auto awake = world->add<Bow>();
    awake->set_ignores_pause(true);
    const std::vector<std::function<void(bool)>> pauses{[&](bool paused) { game->set_paused(paused); },
                                                        [&](bool paused) { world->set_paused(paused); },
                                                        [&](bool paused) { bow->set_speed(paused ? 0 : 0.5f); }};
    for (const auto& pause : pauses) {
        input.press(Key::space);
        ticks(1);
        pause(true);
        input.tap(Key::a);
        ticks(2);
        input.release(Key::space);
        ticks(2);
        EXPECT_EQ(bow->log, "");
        pause(false);
        ticks(1);
        EXPECT_EQ(bow->log, " fire");
        EXPECT_FALSE(input.was_released("fire"));
        ticks(2);
        EXPECT_EQ(std::exchange(bow->log, {}), " fire");
        EXPECT_EQ(std::exchange(awake->log, {}), " a fire");
    }
}

TEST_F(Presses, ThatEndInAPauseReachTheScenesLaterHooks) {
    struct Late : Scene {
        void on_tick_done() override { releases += input().was_released(Key::space) ? 1 : 0; }
        int releases = 0;
    };
    const auto late = app.start<Late>();
    input.press(Key::space);
    ticks(1);
    late->set_paused(true);
    input.release(Key::space);
    ticks(3);
    late->set_paused(false);
    ticks(3);
    EXPECT_EQ(late->releases, 1);
}

TEST_F(Presses, AreReleasedAfterAPauseOnlyIfTheNodeMissedThat) {
    const auto bow = game->add<Bow>();
    const auto play = [&](const std::function<void()>& meanwhile) {
        bow->set_paused(true);
        ticks(1);
        meanwhile();
        ticks(1);
        bow->set_paused(false);
        ticks(2);
        return std::exchange(bow->log, {});
    };
    input.press(Key::space);
    ticks(1);
    EXPECT_EQ(play([] {}), "") << "it is still held";
    input.release(Key::space);
    ticks(1);
    EXPECT_EQ(play([] {}), " fire") << "it was seen before the pause";

    input.press(Key::space);
    ticks(1);
    app.director().push<Scene>();
    ticks(2);
    input.release(Key::space);
    ticks(2);
    bow->set_paused(true);
    app.director().pop();
    EXPECT_EQ(play([&] { ticks(2); }), " fire") << "it went up under another scene";

    input.press(Key::space);
    ticks(1);
    const auto pool = [&] {
        bow->set_active(false);
        input.release(Key::space);
        ticks(1);
        bow->set_active(true);
    };
    EXPECT_EQ(play(pool), "");
}

TEST_F(Presses, PassASceneThatIsNotInteractive) {
    input.pointer_down({10, 10});
    ticks(1);
    game->set_interactive(false);
    input.pointer_up({10, 10});
    input.tap({10, 10});
    ticks(1);
    EXPECT_EQ(game->log, "v^");
}

TEST_F(Presses, AreNoTapOnWhatHasStoppedBeingInteractive) {
    const Ref<Node> coin = game->add<Sprite>(colors::red, Vec2{40, 40});
    for (const Ref<Node>& node : {coin, Ref<Node>{game}}) {
        int taps = 0;
        node->on_tap([&] {
            ++taps;
            node->set_interactive(false);
        });
        input.pointer_down({5, 5}, 1);
        input.tap({10, 5}, 2);
        input.pointer_up({5, 5}, 1);
        ticks(1);
        EXPECT_EQ(taps, 1);
    }
}

TEST_F(Presses, MissWhatHasFadedOutOfAGroup) {
    int taps = 0;
    const auto group = game->add<Node>();
    group->set_position({50, 50});
    group->on_tap([&] { ++taps; });
    const auto art = group->add<Sprite>(colors::clear, Vec2{40, 40});
    for (const float alpha : {1.0f, 0.0f}) {
        art->set_alpha(alpha);
        input.tap({50, 50});
        ticks(1);
        EXPECT_EQ(taps, 1);
    }
}

TEST_F(Presses, FindAGroupWhereItsViewShowsItsDescendants) {
    int taps = 0;
    const auto group = game->add<Node>();
    group->on_tap([&] { ++taps; });
    const auto art = group->add<ParallaxLayer>(0.5f)->add<Sprite>(colors::red, Vec2{20, 20});
    art->set_position({150, 50});
    game->camera().teleport({200, 50});
    const auto takes = [&](Vec2 place) {
        input.tap(place);
        ticks(1);
        return std::exchange(taps, 0) == 1;
    };
    EXPECT_FALSE(takes({50, 50}));
    EXPECT_TRUE(takes({100, 50}));
    art->set_view_mask(Category{1});
    EXPECT_FALSE(takes({100, 50}));
}

TEST_F(Presses, MissWhatIsBehindTheBlackBars) {
    int taps = 0;
    const auto banner = game->add<Sprite>(colors::red, Vec2{40, 40});
    banner->on_tap([&] { ++taps; });
    input.tap({-5, 5});
    input.pointer_down({5, 5});
    input.pointer_up({-5, 5});
    input.tap({5, 5});
    ticks(1);
    EXPECT_EQ(taps, 1);
}

TEST_F(Presses, OnAnotherFieldConfirmAComposition) {
    const auto form = game->add<ui::Menu>();
    const auto name = form->add<ui::TextField>();
    const auto clan = form->add<ui::TextField>();
    std::string reported;
    name->on_change([&](const std::string& text) { reported = text; });
    ticks(1);
    input.type("한");
    input.compose("글");
    input.tap(clan->world_position());
    ticks(1);
    EXPECT_EQ(reported, "한글");
    EXPECT_EQ(clan->text() + clan->composition(), "");
    EXPECT_TRUE(clan->has_focus() && input.is_text_input_active());
}

}  // namespace
}  // namespace puck::testing
