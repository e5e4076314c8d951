#include "support/game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

template <class Base>
struct PointerLog : Base {
    using Base::Base;

    void on_pointer_down(const Pointer& pointer) override { note('v', pointer); }
    void on_pointer_move(const Pointer& pointer) override { note('-', pointer); }
    void on_pointer_up(const Pointer& pointer) override { note('^', pointer); }
    void on_pointer_cancel(const Pointer& pointer) override { note('x', pointer); }

    void note(char phase, const Pointer& pointer) {
        log += phase + std::to_string(pointer.id);
        last = pointer;
    }

    std::string log;
    Pointer last;
};

struct PointerGame {
    Ref<PointerLog<Sprite>> pad(Vec2 position) const {
        const auto sprite = scene->add<PointerLog<Sprite>>(colors::white, Vec2{40, 40});
        sprite->set_position(position);
        return sprite;
    }

    App app{{.size = {200, 100}, .headless = true}};
    Ref<PointerLog<Scene>> scene = app.start<PointerLog<Scene>>();
    InputDriver& input = app.input();
};

}  // namespace

TEST(Pointers, GoToTheTopmostNodeAndStayWithIt) {
    PointerGame game;
    const auto upper = game.pad({50, 50});
    const auto lower = game.pad({60, 50});
    upper->set_z(1);
    game.input.pointer_down({55, 50}, 1);
    game.input.pointer_down({78, 50}, 2);
    game.input.pointer_down({150, 50}, 3);
    game.input.pointer_move({190, 90}, 1);
    game.input.pointer_up({190, 90}, 1);
    game.input.pointer_cancel(2);
    game.app.tick();
    EXPECT_EQ(upper->log, "v1-1^1");
    EXPECT_EQ(lower->log, "v2x2");
    EXPECT_EQ(game.scene->log, "v3");
}

TEST(Pointers, ComeInWorldNodeAndScreenSpace) {
    PointerGame game;
    game.scene->set_anchor({0.5, 0.5});
    const auto pad = game.pad({20, 0});
    pad->set_rotation(90_deg);
    game.input.tap({130, 50});
    game.app.tick();
    EXPECT_EQ(pad->last.screen, Vec2(130, 50));
    EXPECT_EQ(pad->last.position, Vec2(30, 0));
    EXPECT_EQ(pad->last.local, Vec2(0, -10));
}

TEST(Pointers, PassHiddenPausedAndRemovedNodes) {
    PointerGame game;
    game.pad({50, 50})->set_hidden(true);
    game.pad({50, 50})->set_paused(true);
    game.pad({50, 50})->set_interactive(false);
    game.pad({50, 50})->remove();
    game.input.tap({50, 50}, 1);
    game.app.tick();
    EXPECT_EQ(game.scene->log, "v1^1");
}

TEST(Pointers, ATapMustEndOnItsNode) {
    TestGame game;
    int taps = 0;
    const Ref<Node> group = game.scene->add<Node>();
    game.box({50, 50})->set_parent(*group);
    group->on_tap([&] { ++taps; });
    game.app.input().tap({50, 50});
    game.app.input().pointer_down({50, 50});
    game.app.input().pointer_up({90, 50});
    game.app.tick();
    EXPECT_EQ(taps, 1);
}

TEST(Pointers, APressIsCancelledWhenItsSceneIsCovered) {
    PointerGame game;
    game.input.pointer_down({10, 10}, 1);
    game.app.director().push<PointerLog<Scene>>();
    game.app.tick();  // the outgoing scene takes no more input
    game.input.pointer_up({10, 10}, 1);
    game.app.tick();
    EXPECT_EQ(game.app.director().scene().as<PointerLog<Scene>>()->log, "");
    game.app.director().pop();
    game.app.tick();

    game.input.pointer_down({10, 10}, 2);
    game.app.tick();
    game.app.director().push<Scene>();
    game.app.tick();
    EXPECT_EQ(game.scene->log, "v2x2");
}

TEST(Pointers, ANodeThatIsHiddenDuringAPressIsNotTapped) {
    TestGame game;
    const auto box = game.box({50, 50});
    int taps = 0;
    box->on_tap([&] { ++taps; });
    game.app.input().pointer_down({50, 50});
    game.ticks(1);
    box->set_hidden(true);
    game.app.input().pointer_up({50, 50});
    game.ticks(1);
    EXPECT_EQ(taps, 0);
}

TEST(Pointers, ANodeThatBlinksIsTapped) {
    TestGame game;
    const auto box = game.box({50, 50});
    int taps = 0;
    box->on_tap([&] { ++taps; });
    game.app.input().pointer_down({50, 50});
    box->run(act::blink(1, 1s));
    game.ticks(2);
    ASSERT_TRUE(box->is_hidden());
    game.app.input().pointer_up({50, 50});
    game.ticks(1);
    EXPECT_EQ(taps, 1);
}

TEST(Pointers, TheLeftButtonHasAHolderOfItsOwn) {
    PointerGame game;
    const auto pad = game.pad({50, 50});
    game.input.pointer_down({50, 50});
    game.input.press(MouseButton::right);
    game.input.pointer_move({55, 50});
    game.app.tick();
    EXPECT_EQ(game.scene->last.button, MouseButton::right);
    game.input.release(MouseButton::left);
    game.input.press(MouseButton::left);
    game.input.press(MouseButton::middle);
    game.input.release(MouseButton::right);
    game.input.pointer_cancel();
    game.app.tick();
    EXPECT_EQ(pad->log, "v0-0^0v0x0");
    EXPECT_EQ(game.scene->log, "v0-0v0^0x0");
}

}  // namespace puck::testing
