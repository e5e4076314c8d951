// The soak must find each kind of fault that it looks for.

#include "soak/soak.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"

#include <puck/puck.hpp>

#include <fstream>
#include <future>
#include <thread>

namespace puck::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

struct BriefScene : Scene {
    BriefScene() {
        after(0.5s, [this] { director().pop(); });
    }
};

/// Calls `fault` before each of its changes of scene.
struct FaultyScene : Scene {
    explicit FaultyScene(const std::function<void(Scene&)>& fault) {
        every(0.5s, [this, fault] {
            fault(*this);
            director().push<BriefScene>();
        });
    }
};

SoakPlan plan_with(const std::function<void(Scene&)>& fault) {
    return {.options = {.size = {32, 32}, .bot = [](App&) {}},
            .start = [fault](App& app) { app.start<FaultyScene>(fault); },
            .ticks = 1200,
            .warm_up_ticks = 400,
            .longest_scene_ticks = 100};
}

}  // namespace

TEST(Faults, NoneAreFoundInASoundGame) {
    EXPECT_THAT(soak_one_app(plan_with([](Scene&) {})).faults, ::testing::IsEmpty());
}

TEST(Faults, WhatTheProcessLeaksIsFound) {
    std::vector<std::vector<char>> blocks;
    std::vector<std::ifstream> files;
    std::vector<std::jthread> threads;
    std::promise<void> end;
    const std::shared_future<void> ended = end.get_future();
    const SoakPlan plan = plan_with([&](Scene&) {
        blocks.emplace_back(10'000);
        files.emplace_back(in_source("LICENSE"));
        threads.emplace_back([ended] { ended.wait(); });
    });
    const std::vector<std::string> in_one = soak_one_app(plan).faults;
    const std::vector<std::string> in_many = soak_many_apps(plan).faults;
    end.set_value();
    for (const std::string gauge : {"whole heap bytes", "descriptors", "threads"}) {
        EXPECT_THAT(in_one, Contains(HasSubstr("in the long run, " + gauge + " grew")));
        EXPECT_THAT(in_many, Contains(HasSubstr("between Apps, " + gauge + " grew")));
    }
}

TEST(Faults, WhatAnAppLeaksIsFound) {
    const Sound hum = Sound::from_samples(std::vector<float>(800), 1, 8000);
    const SoakPlan plan = plan_with([&hum](Scene& scene) {
        scene.play_sound(hum, {.loop = true});
        scene.add<Node>()->set_name(std::string(10'000, 'x'));
        scene.add<EffectNode>()->add<Sprite>(Texture{Image{1100, 1}})->set_position({16, 16});
    });
    const std::vector<std::string> faults = soak_one_app(plan).faults;
    for (const std::string gauge : {"voices", "texture pages"}) {
        EXPECT_THAT(faults, Contains(HasSubstr("drawn and heard, " + gauge + " grew")));
    }
#ifndef PUCK_IS_SANITIZED
    EXPECT_THAT(faults, Contains(HasSubstr("drawn and heard, C++ heap bytes grew")));
#endif
}

TEST(Faults, AGameThatDependsOnBeingDrawnIsFound) {
    const App* running = nullptr;
    const auto start = [&running](App& app) {
        running = &app;
        app.start<FaultyScene>([&running](Scene& scene) { scene.set_tag(running->stats().quads); })
            ->add<Sprite>(colors::red, Vec2{8, 8});
    };
    EXPECT_THAT(soak_one_app({.options = {.size = {32, 32}, .bot = [](App&) {}}, .start = start, .ticks = 120}).faults,
                Contains(HasSubstr("tick 30 differs")));
}

TEST(Faults, AStuckBotIsFound) {
    const SoakReport report = soak_one_app({.options = {.size = {32, 32}, .bot = [](App&) {}},
                                            .start = [](App& app) { app.start<Scene>(); },
                                            .ticks = 300,
                                            .warm_up_ticks = 300,
                                            .longest_scene_ticks = 100});
    EXPECT_THAT(report.faults, ::testing::ElementsAre(HasSubstr("stuck"), HasSubstr("never changed")));
}

}  // namespace puck::testing
