// `puck diff`, on dumps as games write them.

#include "support/game.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"

#include <puck/puck.hpp>

namespace puck::testing {

using ::testing::HasSubstr;

class Diff : public ::testing::Test {
protected:
    using Change = std::function<void(TestGame&, Sprite&)>;

    static std::string dump_after(const Change& change) {
        TestGame game;
        game.box({1, 1});
        const auto hero = game.box({1, 2});
        hero->set_name("hero");
        const auto last = game.box({1, 3});
        change(game, *hero);
        return game.app.dump();
    }

    /// What it prints, with the exit status first and without the folder.
    std::string compare(const std::string& first, const std::string& second) const {
        Program program{{tool_program(), "diff", folder.write("a", first), folder.write("b", second)}};
        std::string text = std::to_string(program.wait()) + ' ';
        text += program.output() + program.errors();
        const std::string prefix = folder.path("a").substr(0, folder.path("a").size() - 1);
        while (text.find(prefix) != std::string::npos) {
            text.erase(text.find(prefix), prefix.size());
        }
        return text;
    }

    std::string compare_with_plain(const Change& change) const {
        return compare(dump_after([](TestGame&, Sprite&) {}), dump_after(change));
    }

    ScratchFolder folder;
};

TEST_F(Diff, NamesTheFirstNodeAndField) {
    EXPECT_EQ(compare_with_plain([](TestGame&, Sprite&) {}), "0 The two states are the same.\n");
    const auto nudge = [](TestGame& game, Sprite& hero) {
        hero.set_position({1, std::nextafter(2.0f, 3.0f)});
        hero.set_alpha(0);
        game.scene->children().back()->set_z(1);
    };
    EXPECT_EQ(compare_with_plain(nudge),
              "1 node 3 (Sprite \"hero\"): position differs:\n  a: [1, 2]\n  b: [1, 2.0000002]\n");
}

TEST_F(Diff, FindsTimersActionsMissingNodesAndRandomNumbers) {
    EXPECT_THAT(compare_with_plain([](TestGame& game, Sprite&) { game.scene->after(2s, [] {}); }),
                HasSubstr("node 1 (Scene): timers differs:\n  a: none\n  b: [{remaining: 2,"));
    EXPECT_THAT(compare(dump_after([](TestGame&, Sprite& hero) { hero.run(act::wait(1s)); }),
                        dump_after([](TestGame&, Sprite& hero) { hero.run(act::wait(2s)); })),
                HasSubstr("(Sprite \"hero\"): running_actions differs"));
    EXPECT_THAT(compare_with_plain([](TestGame&, Sprite& hero) { hero.remove(); }),
                HasSubstr("the node after node 2 (Sprite) differs:\n  a: node 3 (Sprite \"hero\")\n  b: node 4"));
    EXPECT_THAT(compare_with_plain([](TestGame& game, Sprite&) { game.box({}); }), HasSubstr("a: none\n  b: node 5"));
    EXPECT_THAT(compare_with_plain([](TestGame&, Sprite& hero) { hero.rng().bits(); }),
                HasSubstr("1 the next random number differs"));
    EXPECT_THAT(compare_with_plain([](TestGame& game, Sprite&) { game.app.tick(); }), HasSubstr("the tick differs"));
}

TEST_F(Diff, LooksIntoCoveredScenes) {
    const auto paused_with_tag = [](int tag) {
        return dump_after([tag](TestGame& game, Sprite& hero) {
            hero.set_tag(tag);
            game.app.director().push<Scene>();
            game.app.tick();
        });
    };
    EXPECT_THAT(compare(paused_with_tag(1), paused_with_tag(2)),
                HasSubstr("covered scene 1 (Scene): node 3 (Sprite \"hero\"): tag differs"));
}

TEST_F(Diff, ComparesWhatADumpOfRelease01Has) {
    const std::string dump = dump_after([](TestGame&, Sprite&) {});
    const auto old_dump = [](int tag) {
        return R"({"tick": 0, "scene": "Scene", "state_hash": "0", "nodes": [{"id": 2, "type": "Sprite"},
                   {"id": 3, "type": "Sprite"}, {"id": 4, "type": "Sprite", "tag": )" +
               std::to_string(tag) + "}]}";
    };
    EXPECT_THAT(compare(old_dump(0), dump), ::testing::StartsWith("0 "));
    EXPECT_THAT(compare(old_dump(7), dump), HasSubstr("node 4 (Sprite): tag differs"));
}

TEST_F(Diff, RefusesWhatIsNoDump) {
    const std::string dump = dump_after([](TestGame&, Sprite&) {});
    EXPECT_THAT(compare(dump, "{}"), HasSubstr("1 puck: b: is not a dump"));
    EXPECT_THAT(compare(dump.substr(0, 200), dump), HasSubstr("1 puck: a: line "));
}

}  // namespace puck::testing
