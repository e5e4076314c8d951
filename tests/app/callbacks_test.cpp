// Changes made from callbacks, constructors and destructors.

#include "support/game.hpp"

#include <puck/scene/label.hpp>

#include <string>

namespace puck::testing {
namespace {

struct NumberedLabel : Label {
    explicit NumberedLabel(const Node& list) : Label{std::to_string(list.children().size())} {}
};

struct WrongArgument : Sprite {
    explicit WrongArgument(const Node& other) : Sprite{other.find("missing")->name()} {}
};

struct Phoenix : Node {
    ~Phoenix() override { scene().add<Phoenix>(); }
};

struct PopsAndFails : Scene {
    PopsAndFails() {
        director().pop();
        throw Error{"no level"};
    }
};

}  // namespace

TEST(Callbacks, TheArgumentsOfABaseClassMaySearchTheTree) {
    TestGame game;
    game.scene->add<Node>();
    EXPECT_EQ(game.scene->add<NumberedLabel>(*game.scene)->text(), "1");
    EXPECT_TRUE(throws([&] { game.scene->add<WrongArgument>(*game.scene); }, "Ref"));
    game.app.tick();
    EXPECT_EQ(game.scene->child_count(), 2);
}

TEST(Callbacks, ANodeThatReplacesItselfDoesNotHangTheScenesEnd) {
    TestGame game;
    game.scene->add<Phoenix>()->remove();
    game.app.tick();
    EXPECT_EQ(game.scene->child_count(), 1);
    const LogCapture log;
    game.app.start<Scene>();
    EXPECT_EQ(log.lines().size(), 1u);
}

TEST(Callbacks, TheRequestOfASceneThatFailsToBuildIsDropped) {
    TestGame game;
    game.app.director().push<PopsAndFails>();
    EXPECT_TRUE(throws([&] { game.app.tick(); }, "no level"));
    game.app.tick();
    EXPECT_TRUE(game.scene);
}

TEST(Callbacks, AMutableTapCallbackKeepsItsState) {
    TestGame game;
    const auto box = game.box({50, 50});
    box->on_tap([box, taps = 0]() mutable { box->set_tag(++taps); });
    game.app.input().tap({50, 50});
    game.app.input().tap({50, 50});
    game.ticks(4);
    EXPECT_EQ(box->tag(), 2);
}

TEST(Callbacks, ARemovedNodeDoesNotUpsetTheDrawOrder) {
    TestGame game;
    const auto lower = game.scene->add<Node>();
    const auto upper = game.box({50, 50}, {10, 10}, colors::red);
    const auto group = game.scene->add<Node>();
    const auto gone = group->add<Sprite>(colors::white, Vec2{1, 1});
    game.app.render();
    gone->remove();
    group->set_parent(*lower);
    lower->add<Sprite>(colors::blue, Vec2{10, 10})->set_position(upper->position());
    EXPECT_EQ(pixel_at(game.app.screenshot(), {50, 50}), colors::red.to_pixel());
}

TEST(Callbacks, SpeedsDoNotMultiplyToInfinity) {
    TestGame game;
    const auto box = game.box({50, 50});
    game.scene->set_speed(1e30f);
    box->set_speed(1e30f);
    box->set_velocity({1, 0});
    game.app.tick();
    EXPECT_EQ(box->position().y, 50);
}

}  // namespace puck::testing
