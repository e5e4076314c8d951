// The inspector in a program of its own, in a real window of 800 by 600, with real clicks and keys.

#include "../inspected_game.hpp"
#include "core/format.hpp"
#include "inspector/place_file.hpp"
#include "saves/replay.hpp"
#include "support/expect.hpp"
#include "support/virtual_display.hpp"

namespace puck::inspector {
bool link_module() noexcept;  // as cmake/with_inspector.cpp declares it
}

namespace puck::testing {
namespace {

struct InspectedWindow {
    template <class Game = Coins>
    void start(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"game", "--place", folder.path("place"), "--dump", folder.path("dump")});
        program.emplace([flags] {
            inspector::link_module();
            std::vector<const char*> words(flags.size());
            std::ranges::transform(flags, words.begin(), &std::string::c_str);
            const int status = run_game<Game>(static_cast<int>(words.size()), words.data(), {.title = "Coins"});
            if (status != 0) throw Error{"the game has failed"};
        });
    }

    void find_window() {
        id = display.find_window("Coins");
        display.focus(id);
    }

    /// The game writes that file in place, so it may be caught half done.
    [[nodiscard]] bool comes_to(const std::function<bool(const inspector::Place&)>& condition) {
        return eventually([&] {
            try {
                place = inspector::read_place(folder.path("place")).value_or(place);
            } catch (const FileError&) {
                return false;
            }
            return condition(place);
        });
    }

    std::int64_t recorded_ticks() const { return std::ssize(saves::read_replay(folder.path("r")).ticks); }

    JsonValue close() {
        program->send();
        EXPECT_EQ(program->wait(), 0) << program->errors();
        return JsonValue::from_text(folder.read("dump"));
    }

    ScratchFolder folder;
    ScopedDataFolder data_home{folder.path()};
    ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    VirtualDisplay display;
    std::optional<Program> program;
    std::string id;
    inspector::Place place;
};

using inspector::Place;

TEST(InspectorInAWindow, PicksEditsRewindsAndTakesOver) {
    InspectedWindow game;
    game.start({"--record", game.folder.path("r")});
    game.find_window();
    ASSERT_TRUE(game.comes_to([](const Place& now) { return now.size == Vec2{800, 600}; }));
    ASSERT_TRUE(eventually([&] { return game.recorded_ticks() > 60; }));
    const auto click = [&](int x, int y) { game.display.click(game.id, x, y); };
    game.display.xdotool({"key", "F12"});
    ASSERT_TRUE(game.comes_to([](const Place& now) { return now.is_inspected; }));
    const std::int64_t opened_at = game.recorded_ticks();
    ASSERT_TRUE(eventually([&] { return game.recorded_ticks() > opened_at + 30; })) << "it plays on, and is laid out";

    click(35, 579);  // Pause
    ASSERT_TRUE(game.comes_to([](const Place& now) { return now.paused_at.has_value(); }));
    const std::int64_t paused_at = game.place.paused_at.value_or(0);
    click(400, 554);  // the middle of the timeline
    ASSERT_TRUE(game.comes_to([&](const Place& now) { return now.paused_at && now.paused_at < paused_at; }));
    const std::int64_t rewound_to = game.place.paused_at.value_or(0);
    EXPECT_NEAR(rewound_to * 2, paused_at, 4);
    EXPECT_EQ(game.recorded_ticks(), paused_at);

    click(234, 280);  // a corner of the hero, where no coin falls
    ASSERT_TRUE(game.comes_to([](const Place& now) { return now.picked == 2; }));
    click(178, 579);  // Take over
    ASSERT_TRUE(game.comes_to([](const Place& now) { return !now.paused_at; }));
    const auto let_it_play = [&] {
        const std::int64_t from = game.recorded_ticks();
        return eventually([&] { return game.recorded_ticks() > from + 40; });
    };
    game.display.xdotool({"keydown", "Right"});
    ASSERT_TRUE(let_it_play());
    game.display.xdotool({"keyup", "Right"});
    click(700, 260);  // its health
    ASSERT_TRUE(let_it_play());
    game.display.xdotool({"key", "1", "2", "5", "Return"});
    ASSERT_TRUE(let_it_play());

    const JsonValue dump = game.close();
    EXPECT_EQ(dump["nodes"][0]["members"]["health"].integer(), 125);
    EXPECT_GT(dump["nodes"][0]["position"][0].number(), 420);
    EXPECT_EQ(format_text("{:016x}", replayed_hash(game.folder.path("r"))), dump["state_hash"].text());
}

TEST(InspectorInAWindow, OpensARecordingAtATick) {
    InspectedWindow game;
    std::uint64_t hash = 0;
    {
        RewoundGame player{{.title = "Coins", .headless = true, .record = game.folder.path("r")}};
        player.play(600);
        hash = player.hashes.at(450);
    }
    game.start({"--replay", game.folder.path("r"), "--seek", "450"});
    ASSERT_TRUE(game.comes_to([](const Place& now) { return now.is_inspected && now.paused_at == 450; }));
    EXPECT_EQ(game.close()["state_hash"].text(), format_text("{:016x}", hash));
}

TEST(InspectorInAWindow, AnUncaughtErrorLeavesItsRecording) {
    struct Doomed : Coins {
        Doomed() {
            after(1500ms, [] { throw std::runtime_error{"doomed"}; });
        }
    };
    InspectedWindow game;
    game.start<Doomed>({"--ticks", "500"});
    ASSERT_TRUE(eventually([&] {
        return game.program->errors().find("crash.replay\" --seek 30") != std::string::npos;
    })) << game.program->errors();
    EXPECT_THAT([&] { replayed_hash<Doomed>(game.folder.path("puck/Coins/crash.replay")); },
                ::testing::ThrowsMessage<std::runtime_error>("doomed"));
}

}  // namespace
}  // namespace puck::testing
