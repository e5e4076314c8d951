#include "ninja/ninja.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

namespace puck::testing {
namespace {

struct NinjaGame {
    explicit NinjaGame(bool autoplay = false, std::uint64_t seed = 1) : app{options(autoplay, seed)} {}

    static AppOptions options(bool autoplay, std::uint64_t seed) {
        AppOptions options = ninja::options();
        options.assets = in_source("games/ninja/assets");
        options.headless = true;
        options.seed = seed;
        options.window_size = options.size;
        options.autoplay = autoplay;
        return options;
    }

    /// Empty while the game goes on.
    std::string verdict() {
        const Ref<Label> label = app.director().scene()->find<Label>("verdict");
        return label ? label->text() : "";
    }

    void play_to_verdict() {
        while (verdict().empty() && app.ticks() < 3600) {
            app.tick();
        }
    }

    App app;
    Ref<ninja::Game> game = app.start<ninja::Game>();
};

// The value of a top-level field of a dump, as it is written.
std::string dump_field(const std::string& dump, const std::string& name) {
    const std::size_t start = dump.find("\n  \"" + name + "\": ") + name.size() + 7;
    return dump.substr(start, dump.find(',', start) - start);
}

}  // namespace

TEST(Ninja, TheBotWins) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        NinjaGame ninja{true, seed};
        ninja.play_to_verdict();
        EXPECT_EQ(ninja.verdict(), "You win!") << seed;
        EXPECT_EQ(ninja.game->kills(), 30);
    }
}

TEST(Ninja, OneMonsterThroughLosesAndTryAgainRestarts) {
    NinjaGame ninja;
    ninja.play_to_verdict();
    EXPECT_EQ(ninja.verdict(), "You lose");
    EXPECT_GE(ninja.app.ticks(), 3 * 60);
    EXPECT_LE(ninja.app.ticks(), 5 * 60);
    ninja.app.advance(1s);
    EXPECT_TRUE(matches_golden(ninja.app.screenshot().cropped({160, 30, 248, 240}), "ninja_lost"));

    ninja.app.input().tap({20, 20});
    ninja.app.advance(1s);
    EXPECT_EQ(ninja.verdict(), "You lose");
    ninja.app.input().tap(ninja.app.director().scene()->find("prompt")->position());
    ninja.app.advance(1s);
    EXPECT_EQ(ninja.app.director().scene().as<ninja::Game>()->kills(), 0);
}

TEST(Ninja, StarsFlyAtOneSpeedAndOnlyForwards) {
    NinjaGame ninja;
    for (const Vec2 tap : {Vec2{10, 200}, {30, 160}, {33, 164}, {560, 160}}) {
        ninja.app.input().tap(tap);
    }
    ninja.app.advance(0.05s);
    EXPECT_EQ(ninja.app.audio().voice_count(), 3);  // with the music
    ninja.app.advance(0.2s);
    const auto stars = ninja.game->find_all("star");
    ASSERT_EQ(stars.size(), 2u);
    EXPECT_TRUE(is_near(stars[0]->position(), {30 + 72, 160 + 96}, 0.01f));
    EXPECT_TRUE(is_near(stars[1]->position(), {30 + 120, 160}, 0.01f));
    EXPECT_NE(stars[0]->rotation(), 0_deg);
}

TEST(Ninja, OneStarKillsOnlyOneOfTwoMonstersInOnePlace) {
    NinjaGame ninja;
    ninja.game->spawn_monster(160, 2s);
    ninja.game->spawn_monster(160, 2s);
    ninja.app.input().tap({500, 160});
    ninja.app.advance(0.9s);
    EXPECT_EQ(ninja.game->kills(), 1);
    EXPECT_EQ(ninja.game->find_all("monster").size(), 1u);
}

TEST(Ninja, AWinAndALossInOneTickEnterOneScene) {
    NinjaGame rehearsal{true};
    rehearsal.play_to_verdict();

    NinjaGame ninja{true};
    while (ninja.app.ticks() < rehearsal.app.ticks() - 1) {
        ninja.app.tick();
    }
    ninja.game->spawn_monster(10, 0s);
    ninja.app.tick();
    EXPECT_EQ(ninja.game->kills(), 30);
    const Ref<Scene> result = ninja.app.director().scene();
    ninja.app.advance(0.7s);
    EXPECT_TRUE(result);
    EXPECT_FALSE(ninja.app.director().is_changing());
    EXPECT_EQ(ninja.verdict(), "You lose");  // actions come before contacts
}

TEST(Ninja, ARecordingReplaysToTheSameHash) {
    const ScratchFolder folder;
    const std::string tape = folder.path("r");
    Program recording{{in_build("bin/ninja"), "--headless", "--autoplay", "--ticks", "1200", "--record", tape, "--dump",
                       folder.path("a.json")}};
    ASSERT_EQ(recording.wait(), 0) << recording.errors();
    Program replay{{in_build("bin/ninja"), "--headless", "--replay", tape, "--dump", folder.path("b.json")}};
    ASSERT_EQ(replay.wait(), 0) << replay.errors();
    EXPECT_EQ(dump_field(folder.read("b.json"), "tick"), "1200");
    EXPECT_EQ(folder.read("a.json"), folder.read("b.json"));
}

}  // namespace puck::testing
