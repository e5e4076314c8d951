// A game's own Store{path} slots, in recordings, replays and bots' games.

#include "support/game.hpp"
#include "support/program.hpp"

#include <puck/platform/store.hpp>

#include <filesystem>

namespace puck::testing {
namespace {

/// Goes up a level in each tick, by way of the slot.
struct SlotClimber : Scene {
    explicit SlotClimber(std::string path) : file{std::move(path)} { climb(); }
    void on_update(Seconds) override { climb(); }
    void on_stop() override { climb(); }
    void climb() {
        Store slot{file};
        set_tag(slot.get("level", 0) + 1);
        slot.set("level", tag());
        slot.save();
    }
    std::string file;
};

class SaveSlots : public ::testing::Test {
protected:
    SaveSlots() { write_level(10); }
    void write_level(int level) const {
        folder.write("slot.json", R"({"puck_save": 1, "values": {"level": )" + std::to_string(level) + "}}");
    }
    int saved_level() const { return Store{file}.get("level", 0); }

    ScratchFolder folder;
    std::string file = folder.path("slot.json");
    std::string tape = folder.path("run");
};

TEST_F(SaveSlots, AReplayCarriesThemToAnotherFolderAndWritesNone) {
    {
        App app{{.headless = true, .record = tape}};
        app.start<SlotClimber>(file);
        app.tick();
        write_level(50);  // by another copy of the game
        app.tick();
    }
    EXPECT_EQ(saved_level(), 52);
    for (const std::string& place : {file, folder.path("elsewhere/slot.json")}) {
        App app{{.headless = true, .replay = tape}};
        const auto scene = app.start<SlotClimber>(place);
        EXPECT_EQ(scene->tag(), 11);
        app.run();
        EXPECT_EQ(scene->tag(), 51);
    }
    EXPECT_EQ(saved_level(), 52);
    EXPECT_FALSE(std::filesystem::exists(folder.path("elsewhere")));
}

struct Dice {
    Rng rng;

    void fields(auto& field) { field("rng", rng); }
};

TEST_F(SaveSlots, AReplayCarriesTheirRecords) {
    const auto save_dice = [this](std::uint64_t seed) {
        Store slot{file};
        slot.set("dice", std::vector{Dice{Rng{seed}}});
        slot.save();
    };
    const auto roll = [this](const AppOptions& options) {
        App app{options};
        const auto scene = app.start<Scene>();
        scene->after(1ms, [&] { scene->rng() = Store{file}.get("dice", std::vector<Dice>{}).at(0).rng; });
        app.advance(50ms);
        return scene->rng();
    };
    save_dice(1);
    EXPECT_EQ(roll({.headless = true, .record = tape}), Rng{1});
    save_dice(2);
    EXPECT_EQ(roll({.headless = true, .replay = tape}), Rng{1});
}

TEST_F(SaveSlots, ABotReadsBackWhatItSavedAndLeavesTheFile) {
    {
        App app{{.headless = true, .bot = [](App& /*app*/) {}, .autoplay = true}};
        const auto scene = app.start<SlotClimber>(file);
        app.tick();
        EXPECT_EQ(scene->tag(), 12);
    }
    EXPECT_EQ(saved_level(), 10);
}

TEST_F(SaveSlots, ThoseOpenedBeforeTheAppOrItsFirstSceneAreCarriedToo) {
    const auto play = [this](const AppOptions& options) {
        Store before_app{file};
        App app{options};
        const int before_scene = Store{file}.get("level", 0);
        const auto scene = app.start<Scene>();
        scene->after(1ms, [&] {
            scene->set_tag(before_scene + before_app.get("level", 0));
            before_app.set("level", 11);
        });
        app.advance(50ms);
        before_app.save();
        return scene->tag();
    };
    EXPECT_EQ(play({.headless = true, .record = tape}), 20);
    write_level(70);
    EXPECT_EQ(play({.headless = true, .replay = tape}), 20);
    EXPECT_EQ(saved_level(), 70);
}

}  // namespace
}  // namespace puck::testing
