#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/particles/emitter.hpp>
#include <puck/particles/presets.hpp>

namespace puck::testing {
namespace {

using Preset = EmitterOptions (*)(const PresetStyle&);
constexpr Preset endless_presets[] = {presets::fire, presets::smoke, presets::exhaust, presets::sparkle};
constexpr Preset one_shot_presets[] = {presets::explosion, presets::sparks, presets::dust, presets::debris,
                                       presets::confetti};
constexpr Color night = Color::from_hex(0x141826);

void show(Node& scene, const EmitterOptions& options, Vec2 place, Seconds age) {
    const Ref<Emitter> emitter = scene.add<Emitter>(options);
    emitter->set_position(place);
    emitter->advance(age);
}

}  // namespace

TEST(Presets, SnowThatLeapsAheadLiesAsSnowThatStepsDoes) {
    const auto heights = [](int max_alive) {
        TestGame game;
        EmitterOptions snow = presets::snow({{}, {400, 300}});
        snow.layers.clear();
        snow.max_alive = max_alive;  // with a limit of its own, it takes steps
        const Ref<Emitter> emitter = game.scene->add<Emitter>(snow);
        game.ticks(1);
        std::vector<float> found;
        for (const ParticleState& flake : emitter->particles()) {
            found.push_back(flake.position.y);
        }
        return found;
    };
    const std::vector<float> leapt = heights(0);
    const std::vector<float> stepped = heights(10'000);
    ASSERT_GT(stepped.size(), 200u);
    ASSERT_EQ(leapt.size(), stepped.size());
    for (std::size_t index = 0; index < leapt.size(); ++index) {
        EXPECT_NEAR(leapt[index], stepped[index], 0.05);
    }
}

TEST(Presets, EndlessOnesShowOnDarkAndOnWhite) {
    TestGame game{{.size = {800, 190}}};
    game.scene->set_background(night);
    game.box({600, 95}, {400, 190});
    for (const float left : {0.0f, 400.0f}) {
        show(*game.scene, presets::fire(), {left + 40, 25}, 2s);
        show(*game.scene, presets::fire({.color = Color::from_hex(0x2E8BFF), .scale = 1.3f}), {left + 120, 25}, 2s);
        show(*game.scene, presets::smoke(), {left + 220, 15}, 4s);
        show(*game.scene, presets::exhaust(), {left + 370, 40}, 1s);
        show(*game.scene, presets::sparkle(), {left + 340, 120}, 2s);
    }
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "particles_endless"));
}

TEST(Presets, OneShotsShowOnDarkAndOnWhite) {
    TestGame game{{.size = {960, 340}}};
    game.scene->set_background(night);
    game.box({480, 85}, {960, 170});
    for (const float y : {85.0f, 255.0f}) {
        show(*game.scene, presets::explosion(), {60, y}, 50ms);
        show(*game.scene, presets::explosion(), {200, y}, 170ms);
        show(*game.scene, presets::explosion(), {360, y}, 380ms);
        show(*game.scene, presets::explosion(), {510, y}, 650ms);
        show(*game.scene, presets::sparks(), {630, y + 30}, 100ms);
        show(*game.scene, presets::dust(), {630, y - 45}, 170ms);
        show(*game.scene, presets::debris(), {740, y}, 200ms);
        show(*game.scene, presets::confetti(), {870, y - 75}, 350ms);
    }
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "particles_one_shots"));
}

TEST(Presets, WeatherFillsItsAreaInTheFirstFrame) {
    TestGame game{{.size = {700, 240}}};
    game.scene->set_background(night);
    game.scene->add<Emitter>(presets::rain({{0, 0}, {300, 240}}));
    game.scene->add<Emitter>(presets::snow({{420, 0}, {700, 240}}));
    game.ticks(1);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "particles_weather"));
}

TEST(Presets, OnlyOneShotsRemoveThemselves) {
    TestGame game;
    for (const Preset preset : one_shot_presets) {
        game.scene->add<Emitter>(preset({}));
    }
    for (const Preset preset : endless_presets) {
        game.scene->add<Emitter>(preset({}))->set_tag(1);
    }
    game.ticks(10);
    EXPECT_EQ(game.scene->find_all<Emitter>().size(), 9U);
    game.app.advance(3s);
    EXPECT_EQ(game.scene->find_all<Emitter>().size(), 4U);
    EXPECT_EQ(game.scene->find_all_by_tag<Emitter>(1).size(), 4U);
}

TEST(Presets, AStyleResizesAndThins) {
    const auto scatter = [](const PresetStyle& style) {
        TestGame game;
        const Ref<Emitter> emitter = game.scene->add<Emitter>(presets::explosion(style));
        game.ticks(8);
        return emitter->particles();
    };
    const std::vector<ParticleState> usual = scatter({});
    const std::vector<ParticleState> doubled = scatter({.scale = 2});
    ASSERT_EQ(usual.size(), doubled.size());
    for (std::size_t index = 0; index < usual.size(); ++index) {
        EXPECT_LT(distance(usual[index].position * 2, doubled[index].position), 0.01f);
    }
    EXPECT_NEAR(scatter({.amount = 0.5f}).size(), usual.size() / 2.0, 2);
    EXPECT_THROW(presets::fire({.scale = 0}), Error);
    EXPECT_THROW(presets::fire({.amount = -1}), Error);
}

}  // namespace puck::testing
