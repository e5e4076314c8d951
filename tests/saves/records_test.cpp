#include "store_file.hpp"

#include <array>
#include <limits>
#include <map>
#include <set>
#include <unordered_map>

namespace puck::testing {
namespace {

enum class Quest : std::uint8_t { unheard, taken, done };

struct Loot {
    std::string name;
    int count = 1;

    void fields(auto& field) {
        field("name", name);
        field("count", count);
    }
    bool operator==(const Loot&) const = default;
};

struct Adventure {
    Vec2 place{};
    Seconds played{};
    Angle facing{};
    Loot weapon{"stick"};
    std::vector<Loot> bag{};
    std::array<bool, 2> doors{};
    std::set<std::string> met{};
    std::map<std::string, Quest> quests{};
    Rng rng{};

    void fields(auto& field) {
        field("place", place);
        field("played", played);
        field("facing", facing);
        field("weapon", weapon);
        field("bag", bag);
        field("doors", doors);
        field("met", met);
        field("quests", quests);
        field("rng", rng);
    }
    bool operator==(const Adventure&) const = default;
};

struct Nest {
    std::vector<Nest> inside;

    void fields(auto& field) { field("inside", inside); }
};

struct Stutter {
    int number = 0;

    void fields(auto& field) {
        field("number", number);
        field("number", number);
    }
};

static_assert(!Storable<std::unordered_map<std::string, int>> && !Storable<std::vector<Rect>> &&
              !Storable<const char*>);

using Records = StoreFile;

TEST_F(Records, ComeBackFromTheFileAsTheyWere) {
    const Adventure saved{.place = {1.5, -2},
                          .played = 90.25s,
                          .facing = 30_deg,
                          .weapon = {"剣", 2},
                          .bag = {{"oil", 3}, {"\xFF", 0}},
                          .doors = {false, true},
                          .met = {"elder", "smith"},
                          .quests = {{"hex", Quest::done}},
                          .rng = Rng{5}};
    Store store{path};
    store.set("run", saved);
    store.set("runs", std::vector{saved, Adventure{}});
    store.save();

    const Store again{path};
    EXPECT_EQ(again.problem(), "");
    EXPECT_EQ(again.get("run", Adventure{}), saved);
    EXPECT_EQ(again.get("runs", std::vector<Adventure>{}), (std::vector{saved, Adventure{}}));
    EXPECT_EQ(again.keys(), (std::vector<std::string>{"run", "runs"}));
}

TEST_F(Records, AGeneratorGoesOnWhereItWasSaved) {
    Rng rng{3};
    rng.bits();
    Store store{path};
    store.set("rng", rng);
    store.set("zeros", std::string(64, '0'));
    store.save();
    EXPECT_EQ(Store{path}.get("rng", Rng{}).bits(), rng.bits());
    EXPECT_EQ(store.get("zeros", Rng{9}), Rng{9});
}

TEST_F(Records, AFieldThatIsMissingOrDoesNotFitKeepsItsDefault) {
    folder.write("save.json", R"({"puck_save": 2, "values": {"plain": 4, "run": {
        "place": "here", "gone": 1, "weapon": {"count": 7}, "bag": [{"name": "oil"}], "doors": [true, true, true], "met": ["a", 2]}}})");
    const Store store{path};
    const Adventure fallback{.place = {4, 4}, .weapon = {"sword"}, .met = {"nobody"}};
    EXPECT_EQ(store.get("run", fallback),
              (Adventure{.place = {4, 4}, .weapon = {"sword", 7}, .bag = {{"oil", 1}}, .met = {"nobody"}}));
    EXPECT_EQ(store.get("plain", fallback), fallback);
    EXPECT_EQ(store.get("run", 5), 5);
}

TEST_F(Records, OneThatCannotBeSavedIsRefusedAndTheOldValueStays) {
    Store store{path};
    store.set("run", 1);
    Nest nest;
    for (int depth = 0; depth < 15; ++depth) {
        nest = {{nest}};
    }
    store.set("deep", nest);
    EXPECT_TRUE(throws([&] { store.set("run", Nest{{nest}}); }, "more than 32 deep"));
    EXPECT_TRUE(throws([&] { store.set("run", Stutter{}); }, "two fields \"number\""));
    const Adventure lost{.place = {std::numeric_limits<float>::infinity(), 0}};
    EXPECT_TRUE(throws([&] { store.set("run", lost); }, "must be finite"));
    store.save();
    EXPECT_EQ(Store{path}.get("run", 0), 1);
}

TEST_F(Records, AShorterListFillsTheHeadOfAnArrayButIsNoVector) {
    Store store;
    store.set("stars", std::array{3, 2, 1});
    store.set("one", std::array{3});
    EXPECT_EQ(store.get("stars", std::array{9, 9, 9, 8, 7}), (std::array{3, 2, 1, 8, 7}));
    EXPECT_EQ(store.get("stars", std::array{9, 9}), (std::array{9, 9}));
    EXPECT_EQ(store.get("one", Vec2{4, 5}), Vec2(4, 5));
}

}  // namespace
}  // namespace puck::testing
