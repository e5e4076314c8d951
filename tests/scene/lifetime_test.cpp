#include "support/game.hpp"

#include <puck/actions/basic.hpp>
#include <puck/scene/camera.hpp>

#include <thread>

namespace puck::testing {
namespace {

static_assert(std::is_trivially_copyable_v<Ref<Sprite>>);

struct Mortal : Node {
    Mortal(std::vector<std::string>& log, std::string label) : deaths{log} { set_name(std::move(label)); }
    ~Mortal() override { deaths.push_back(name()); }

    std::vector<std::string>& deaths;
};

struct Stillborn : Node {
    explicit Stillborn(Ref<Node>& child) {
        child = add<Node>();
        throw Error{"no"};
    }
};

struct HoldsByValue : Node {
    Node member;
};

struct alignas(64) WideNode : Node {
    std::array<char, 2000> bytes{};
};

}  // namespace

TEST(Lifetimes, ANodeCannotBeConstructedDirectly) {
    TestGame game;
    EXPECT_TRUE(throws([] { Node node; }, "cannot be constructed directly"));
    EXPECT_TRUE(throws([] { Scene scene; }, "cannot be constructed directly"));
    EXPECT_TRUE(throws([&] { game.scene->add<HoldsByValue>(); }, "cannot be constructed directly"));
    EXPECT_TRUE(throws([&] { game.scene->add<Scene>(); }, "cannot be added"));
    EXPECT_EQ(game.scene->child_count(), 0);
}

TEST(Lifetimes, RemovalCoversTheSubtreeAtOnceAndIsHarmlessTwice) {
    TestGame game;
    const Ref<Sprite> parent = game.box({30, 40});
    parent->set_name("parent");
    const Ref<Node> child = parent->add<Node>();
    Node& in_hand = *parent;

    in_hand.remove();
    in_hand.remove();
    EXPECT_FALSE(parent);
    EXPECT_FALSE(child);
    EXPECT_TRUE(throws([&] { child->position(); }, "has been removed"));
    EXPECT_FALSE(game.scene->find("parent"));
    EXPECT_FALSE(game.scene->node_at({30, 40}));

    EXPECT_EQ(in_hand.world_position(), Vec2(30, 40));
    EXPECT_EQ(in_hand.name(), "parent");
    EXPECT_TRUE(Ref<Node>{in_hand} == parent);
    EXPECT_FALSE(in_hand.add<Node>());
    EXPECT_FALSE(in_hand.run(act::wait(1s)).is_running());
    EXPECT_FALSE(in_hand.after(0s, [] { FAIL(); }).is_pending());
    game.app.tick();
}

TEST(Lifetimes, ARefDoesNotComeBackWithItsSlot) {
    TestGame game;
    const Ref<Node> old = game.scene->add<Node>();
    old->remove();
    game.app.tick();
    const Ref<Node> fresh = game.scene->add<Node>();
    EXPECT_FALSE(old);
    EXPECT_FALSE(old == fresh);
    const Ref<Node> never_set;
    EXPECT_TRUE(throws([&] { never_set->remove(); }, "it is empty"));
}

TEST(Lifetimes, HandlesOutliveTheirApp) {
    Ref<Sprite> sprite;
    Timer timer;
    RunningAction action;
    {
        TestGame game;
        sprite = game.box({});
        timer = sprite->every(1s, [] {});
        action = sprite->run(act::wait(1s));
    }
    TestGame next;
    next.box({});
    EXPECT_FALSE(sprite);
    EXPECT_FALSE(timer.is_pending());
    EXPECT_FALSE(action.is_running());
    timer.cancel();
    action.stop();
}

TEST(Lifetimes, DestructorsRunAtTheTicksEndChildrenFirst) {
    std::vector<std::string> deaths;
    TestGame game;
    const auto parent = game.scene->add<Mortal>(deaths, "parent");
    parent->add<Mortal>(deaths, "child")->add<Mortal>(deaths, "grandchild");
    parent->remove();
    EXPECT_TRUE(deaths.empty());
    game.app.tick();
    EXPECT_EQ(deaths, (std::vector<std::string>{"grandchild", "child", "parent"}));
}

TEST(Lifetimes, AConstructorThatThrowsLeavesNothing) {
    TestGame game;
    Ref<Node> child;
    EXPECT_TRUE(throws([&] { game.scene->add<Stillborn>(child); }, "no"));
    EXPECT_TRUE(throws([&] { game.scene->add<Sprite>("no such picture"); }, "no such picture"));
    EXPECT_FALSE(child);
    game.app.tick();
    EXPECT_EQ(game.app.stats().nodes, 0);
    EXPECT_EQ(pixel_at(game.app.screenshot(), {0, 0}), game.scene->background().to_pixel());
}

TEST(Lifetimes, LargeAndAlignedClassesGetTheirAlignment) {
    TestGame game;
    for (int count = 0; count < 3; ++count) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(game.scene->add<WideNode>().get()) % 64, 0u);
    }
}

TEST(Lifetimes, TheTreeHasADepthLimit) {
    TestGame game;
    Ref<Node> deepest = game.scene;
    for (int depth = 0; depth < 1000; ++depth) {
        deepest = deepest->add<Node>();
    }
    EXPECT_TRUE(throws([&] { deepest->add<Node>(); }, "1000 nodes deep"));
}

TEST(Lifetimes, AnInactiveNodeIsParked) {
    TestGame game;
    const Ref<Sprite> parked = game.box({50, 50});
    int calls = 0;
    parked->set_velocity({60, 0});
    parked->every(0.5s, [&] { ++calls; });
    parked->set_active(false);
    game.app.advance(1s);
    EXPECT_EQ(parked->position(), Vec2(50, 50));
    EXPECT_EQ(calls, 0);
    EXPECT_FALSE(game.scene->node_at({50, 50}));
    EXPECT_NE(pixel_at(game.app.screenshot(), {50, 50}), colors::white.to_pixel());

    parked->set_active(true);
    game.app.advance(1s);
    EXPECT_TRUE(is_near(parked->position(), {110, 50}));
    EXPECT_EQ(calls, 2);
}

TEST(Lifetimes, AppsOnSeveralThreadsShareNothing) {
    std::array<std::uint64_t, 3> hashes{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(hashes.size());
        for (std::uint64_t& hash : hashes) {
            threads.emplace_back([&hash] {
                TestGame game;
                game.scene->every(20ms, [&] {
                    const auto box = game.box(game.scene->rng().point_in({{}, {200, 100}}));
                    box->run(act::sequence(act::wait(300ms), act::remove()));
                });
                game.app.advance(3s);
                hash = game.app.state_hash();
            });
        }
    }
    EXPECT_EQ(hashes[0], hashes[1]);
    EXPECT_EQ(hashes[0], hashes[2]);
}

TEST(Lifetimes, ADestructorMayAskForTheCameraAndHudOfASceneThatIsEnding) {
    struct Rattler : Node {
        explicit Rattler(int& count) : hud_children{&count} {}
        ~Rattler() override {
            scene().camera().shake(5, 1s);
            *hud_children = scene().hud().child_count();
        }
        int* hud_children;
    };
    TestGame game;
    int hud_children = -1;
    game.scene->hud().add<Rattler>(hud_children);
    game.app.start<Scene>();
    EXPECT_EQ(hud_children, 0);
}

TEST(Lifetimes, ADestructorMaySetUpWhatItAddsToASceneThatIsEnding) {
    struct Debris : Sprite {
        explicit Debris(int& count) : Sprite{colors::red, Vec2{4, 4}}, alive{&count} { ++count; }
        ~Debris() override { --*alive; }
        int* alive;
    };
    struct Crate : Node {
        explicit Crate(int& count) : debris_alive{&count} {}
        ~Crate() override {
            const auto debris = scene().add<Debris>(*debris_alive);
            debris->set_position(position());
            debris->set_hitbox(hitbox);
            debris->run(act::fade_out(1s));
            debris->add<Debris>(*debris_alive)->after(1s, [] {});
            scene().hud().add<Debris>(*debris_alive)->set_position({10, 10});
            EXPECT_GE(*debris_alive, 3);
        }
        int* debris_alive;
        HitboxOptions hitbox;
    };
    int debris_alive = 0;
    TestGame game;
    game.scene->add<Crate>(debris_alive);
    game.scene->add<Crate>(debris_alive);
    game.app.start<Scene>();
    EXPECT_EQ(debris_alive, 0);
}

TEST(Lifetimes, TheChildrenOfASceneThatThrowsStillHaveAScene) {
    struct Mourner : Node {
        explicit Mourner(Vec2& size) : scene_size{&size} {}
        ~Mourner() override { *scene_size = scene().size(); }
        Vec2* scene_size;
    };
    struct Doomed : Scene {
        explicit Doomed(Vec2& size) {
            add<Mourner>(size);
            throw Error{"no"};
        }
    };
    TestGame game;
    Vec2 size;
    EXPECT_TRUE(throws([&] { game.app.start<Doomed>(std::ref(size)); }, "no"));
    EXPECT_EQ(size, (Vec2{200, 100}));
}

}  // namespace puck::testing
