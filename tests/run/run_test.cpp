// `puck run` on the project that `puck new` writes, with its game in a real window.

#include "saves/replay.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/virtual_display.hpp"

namespace puck::testing {
namespace {

using ::testing::HasSubstr;

class PuckRun : public ::testing::Test {
protected:
    void edit(const std::string& from, const std::string& to) const {
        std::string text = folder.read("game/src/game.cpp");
        folder.write("game/src/game.cpp", text.replace(text.find(from), from.size(), to));
    }

    /// Waits until it has said so since the last call.
    [[nodiscard]] bool says(const std::string& words) {
        const bool has_said = eventually([&] { return run->errors().find(words, heard) != std::string::npos; }, 250s);
        heard = run->errors().find(words, heard) + words.size();
        return has_said;
    }

    std::size_t recorded_ticks() const {
        try {
            return saves::read_replay(folder.path("game/build/puck_run/game/run.replay")).ticks.size();
        } catch (const FileError&) {
            return 0;
        }
    }

    ScratchFolder folder;
    ScopedDataFolder data_home{folder.path()};
    ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    VirtualDisplay display;
    std::optional<Program> run;
    std::size_t heard = 0;
};

TEST_F(PuckRun, GoesOnAfterAnEditACompileErrorAndACrash) {
    ASSERT_EQ((Program{{tool_program(), "new", folder.path("game"), "--title", "Relay"}}.wait()), 0);
    run.emplace(std::vector<std::string>{"env", "-C", folder.path("game"), tool_program(), "run", "--", "--dump",
                                         folder.path("dump")});
    ASSERT_TRUE(says("running game")) << run->errors() << run->output();
    const std::string first_window = display.find_window("Relay");
    display.focus(first_window);
    display.xdotool(
        {"windowmove", first_window, "31", "47", "windowsize", first_window, "400", "300", "keydown", "Right"});
    const std::size_t pressed_at = recorded_ticks();
    ASSERT_TRUE(eventually([&] { return recorded_ticks() > pressed_at + 120; }));
    display.xdotool({"keyup", "Right"});

    edit("void Game::collect(", "void Game::collect(mistake, ");
    ASSERT_TRUE(says("the build failed"));
    EXPECT_THAT(run->errors() + run->output(), HasSubstr("mistake"));
    const std::size_t ticks = recorded_ticks();
    ASSERT_TRUE(eventually([&] { return recorded_ticks() > ticks; })) << "the old game keeps running";

    // On the way through the old input.
    edit("mistake, ", "");
    edit("    const Vec2 next", "    if (director().ticks() == 100) std::abort();\n    const Vec2 next");
    ASSERT_TRUE(says("the game crashed"));
    ASSERT_TRUE(says("build/puck_run/game/crash.replay --seek 41"));

    edit("if (director().ticks() == 100) std::abort();", R"(set_tag(tune("tag", 0));)");
    folder.write("game/assets/tuning.json", R"({"tag": 7.7})");
    ASSERT_TRUE(says("stopped with an error"));
    ASSERT_TRUE(says("waiting for a change"));
    folder.write("game/assets/tuning.json", R"({"tag": 77})");
    ASSERT_TRUE(says("going on"));
    const std::string window = display.find_window("Relay");
    display.focus(window);
    ASSERT_TRUE(eventually([&] { return recorded_ticks() > ticks; }));
    const std::string geometry = display.xdotool({"getwindowgeometry", window});
    EXPECT_THAT(geometry, ::testing::AllOf(HasSubstr("31,47"), HasSubstr("400x300")));
    display.xdotool({"keydown", "Up"});
    const std::size_t resumed_at = recorded_ticks();
    ASSERT_TRUE(eventually([&] { return recorded_ticks() > resumed_at + 400; }));

    run->send();
    EXPECT_EQ(run->wait(), 0);
    std::string dump = folder.read("dump");
    std::erase_if(dump, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_THAT(dump, HasSubstr(R"("tag":77)")) << "the new code";
    EXPECT_THAT(dump, HasSubstr(R"("position":[800.0,600.0])")) << "the old input, and then the new";
}

TEST_F(PuckRun, SaysWhatIsWrongOutsideAProject) {
    Program outside{{"env", "-C", folder.path(), tool_program(), "run"}};
    EXPECT_EQ(outside.wait(), 1);
    EXPECT_THAT(outside.errors(), HasSubstr("there is no CMakeLists.txt here"));
}

}  // namespace
}  // namespace puck::testing
