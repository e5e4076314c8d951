#include "ninja/ninja.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/virtual_display.hpp"

namespace puck::testing {

// How far a game gets in a given time depends on the machine, so this goes by the recording, which grows tick by tick.
TEST(Ninja, IsPlayedInAWindowWithARealMouse) {
    const std::string program = in_build("bin/ninja");
    const ScratchFolder folder;
    const ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    const ScopedVariable no_sound{"PUCK_SOUND_DRIVER", "null"};
    const VirtualDisplay display;
    const std::string tape = folder.path("r");
    Program game{{program, "--seed", "4", "--record", tape, "--dump", folder.path("played.json")}};
    const std::string window = display.find_window("^Ninja$");
    display.xdotool({"windowsize", window, "568", "420"});  // bars of 50 pixels above and below

    std::optional<Vec2> star_velocity;
    const auto has_thrown = [&] {
        display.click(window, 330, 110);  // (330, 260) in the scene
        display.click(window, 284, 294);  // "Try again", should the game be over
        const LogCapture unfinished;
        AppOptions options = ninja::options();
        options.assets = in_source("games/ninja/assets");
        options.headless = true;
        options.replay = folder.write("so far", folder.read("r"));
        App app{options};
        app.start<ninja::Title>();
        while (app.is_running()) {
            app.tick();
            for (const Ref<Node>& star : app.director().scene()->find_all("star")) {
                if (is_near(normalized(star->velocity()), normalized({300, 100}), 0.01f))
                    star_velocity = star->velocity();
            }
        }
        return star_velocity.has_value();
    };
    ASSERT_TRUE(eventually([&] { return folder.read("r").size() > 400 && has_thrown(); })) << game.errors();
    EXPECT_NEAR(length(*star_velocity), ninja::star_speed, 0.1);

    game.send();
    ASSERT_EQ(game.wait(), 0) << game.errors();
    Program replay{{program, "--headless", "--replay", tape, "--dump", folder.path("replayed.json")}};
    ASSERT_EQ(replay.wait(), 0) << replay.errors();
    EXPECT_EQ(folder.read("played.json"), folder.read("replayed.json"));
}

}  // namespace puck::testing
