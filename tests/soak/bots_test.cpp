// A short soak of each game. `./dev soak` makes it a long one, through PUCK_SOAK_TICKS.

#include "breakout/screens.hpp"
#include "lantern/lantern.hpp"
#include "ninja/ninja.hpp"
#include "platformer/platformer.hpp"
#include "sandbox/pages.hpp"
#include "skyraid/skyraid.hpp"
#include "soak/soak.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "tanks/screens.hpp"

#include <cstdlib>
#include <iostream>

namespace puck::testing {

struct SoakedGame {
    std::string name;
    std::function<AppOptions()> options;
    std::function<void(App&)> start;
    /// Enough for two rounds of its scenes, and for its pools to fill.
    std::int64_t warm_up_ticks = 0;
    /// Of each half of the short soak: enough to change the scene.
    std::int64_t short_ticks = 0;
    std::int64_t longest_scene_ticks = 12'000;
};

void PrintTo(const SoakedGame& game, std::ostream* out) {
    *out << game.name;
}

template <class FirstScene>
void start_with(App& app) {
    app.start<FirstScene>();
}

/// Ninja is the cheapest, so even the short soak takes it past its warm-up, unless the build is a slow one.
std::vector<SoakedGame> soaked_games() {
    constexpr bool is_fast = PUCK_IS_OPTIMISED;
    return {
        {"lantern", lantern::options, start_with<lantern::Title>, 60'000, is_fast ? 3000 : 390},
        {"skyraid", skyraid::options, start_with<skyraid::Title>, 20'000, is_fast ? 3000 : 360},
        {"sandbox", sandbox::options, start_with<sandbox::Pit>, 20'000, is_fast ? 3000 : 1560},
        {"platformer", platformer::options, start_with<platformer::Title>, 10'000, is_fast ? 3000 : 480},
        {"tanks", tanks::options, start_with<tanks::Title>, 20'000, is_fast ? 3000 : 420},
        // Its four levels are one scene, which takes the bot about 11,000 ticks.
        {"breakout", breakout::options, start_with<breakout::TitleScreen>, 30'000, is_fast ? 3000 : 360, 24'000},
        {"ninja", ninja::options, start_with<ninja::Title>, 4000, is_fast ? 12'000 : 600},
    };
}

class Bots : public ::testing::TestWithParam<SoakedGame> {
protected:
    static void expect_no_fault(SoakReport (*soak)(const SoakPlan&)) {
        const SoakedGame& game = GetParam();
        const char* all_ticks = std::getenv("PUCK_SOAK_TICKS");
        SoakPlan plan{.options = game.options(),
                      .start = game.start,
                      .ticks = all_ticks != nullptr ? std::stoll(all_ticks) / 2 : game.short_ticks,
                      .warm_up_ticks = game.warm_up_ticks,
                      .longest_scene_ticks = game.longest_scene_ticks};
        plan.options.assets = in_source("games/" + game.name + "/assets");
        const LogCapture log;
        const SoakReport report = soak(plan);
        std::cout << game.name + ": " + report.summary + "\n" << std::flush;
        EXPECT_THAT(report.faults, ::testing::IsEmpty());
        EXPECT_THAT(log.lines(), ::testing::IsEmpty());
    }
};

TEST_P(Bots, PlayOneLongGame) {
    expect_no_fault(soak_one_app);
}

TEST_P(Bots, PlayManySeeds) {
    expect_no_fault(soak_many_apps);
}

INSTANTIATE_TEST_SUITE_P(, Bots, ::testing::ValuesIn(soaked_games()), ::testing::PrintToStringParamName());

}  // namespace puck::testing
