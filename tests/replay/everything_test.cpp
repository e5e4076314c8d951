#include "everything/everything.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

#include <set>

namespace puck::testing {

// A replay elsewhere proves little unless the bot reaches everything, and everything keeps moving.
TEST(Everything, TheBotWorksEveryWidgetAndItsRunReplays) {
    const ScratchFolder folder;
    const LogCapture log;
    AppOptions options = everything::options();
    options.headless = true;
    std::uint64_t recorded = 0;
    {
        AppOptions recording = options;
        recording.autoplay = true;
        recording.record = folder.path("run");
        recording.hash_every_tick = true;
        App app{recording};
        const auto scene = app.start<everything::Everything>();
        const auto list = scene->find<ui::ScrollView>("//list");
        std::set<float> offsets;
        std::map<std::uint64_t, std::set<float>> poses;
        while (app.ticks() < 900) {
            app.advance(100ms);
            offsets.insert(list->offset().y);
            for (const char* kind : {"//toy", "ball", "dot"}) {
                for (const Ref<Node>& node : scene->find_all(kind)) {
                    EXPECT_TRUE(Rect({}, scene->size()).contains(node->world_position())) << kind;
                    poses[node->id()].insert(node->position().y + node->rotation().degrees());
                }
            }
        }
        for (const char* use :
             {"break", "choose", "click", "drag", "drop", "jump", "key A", "slide", "submit", "tab", "toggle"}) {
            EXPECT_TRUE(scene->uses().contains(use)) << use;
        }
        EXPECT_GT(offsets.size(), 10u);
        for (const auto& [id, seen] : poses) {
            EXPECT_GT(seen.size(), 3u) << "node " << id;
        }
        recorded = app.state_hash();
    }

    options.replay = folder.path("run");
    App app{options};
    app.start<everything::Everything>();
    app.run();
    EXPECT_EQ(app.state_hash(), recorded);
    EXPECT_THAT(log.lines(), ::testing::IsEmpty());
}

// The hash keeps the sums of what has not changed, and must hear of every change.
TEST(Everything, HashesAlikeHoweverOftenItIsHashed) {
    const auto hash_after = [](int ticks, bool hashes_each_tick) {
        AppOptions options = everything::options();
        options.headless = true;
        options.autoplay = true;
        App app{options};
        app.start<everything::Everything>();
        while (app.ticks() < ticks) {
            if (hashes_each_tick) app.state_hash();
            app.tick();
        }
        return app.state_hash();
    };
    for (const int ticks : {2, 70, 245}) {
        EXPECT_EQ(hash_after(ticks, true), hash_after(ticks, false)) << ticks;
    }
}

}  // namespace puck::testing
