#include <puck/platform/store.hpp>

#include <puck/core/rng.hpp>

#include "saves/save_file.hpp"
#include "saves/store_access.hpp"
#include "saves/store_file.hpp"

#include <bit>
#include <cmath>
#include <filesystem>

namespace puck::testing {

TEST(Store, GivesTheFallbackUnlessTheValueFits) {
    Store store;
    store.set("count", 300);
    store.set("half", 2.5);
    store.set("whole", 2.0);
    store.set("huge", 1e300);
    store.set("negative", -1);
    store.set("name", "Ann");
    EXPECT_EQ(store.get("count", 0), 300);
    EXPECT_EQ(store.get("count", 0.0f), 300);
    EXPECT_EQ(store.get("count", std::uint8_t{7}), 7);
    EXPECT_EQ(store.get("count", "none"), "none");
    EXPECT_EQ(store.get("count", false), false);
    EXPECT_EQ(store.get("count", Vec2{1, 2}), Vec2(1, 2));
    EXPECT_EQ(store.get("half", -1), -1);
    EXPECT_EQ(store.get("whole", 0u), 2);
    EXPECT_EQ(store.get("huge", 1.0f), 1);
    EXPECT_EQ(store.get("huge", std::int64_t{1}), 1);
    EXPECT_EQ(store.get("negative", std::uint64_t{5}), 5);
    EXPECT_EQ(store.get("name", std::string{}), "Ann");
    EXPECT_EQ(store.get("missing", 4), 4);
}

TEST(Store, ListsErasesAndRefuses) {
    Store store;
    store.set("b", true);
    store.set("a", {0, 0});
    store.set("c", 1);
    store.remove("c");
    store.remove("c");
    EXPECT_TRUE(throws([&] { store.set("n", std::vector{1.0f, NAN}); }, "\"n\" is given nan"));
    EXPECT_TRUE(throws([&] { store.set("", 1); }, "the key is empty"));
    EXPECT_TRUE(throws([&] { store.set("\xFF", 1); }, "not valid UTF-8"));
    EXPECT_EQ(store.keys(), (std::vector<std::string>{"a", "b"}));
    store.clear();
    EXPECT_FALSE(store.has("a"));
}

TEST_F(StoreFile, IsReadableJson) {
    Store store{folder.path("new/folder/save.json")};
    store.set("volume", 0.5);
    store.set("名字", "Ann");
    store.set("scores", std::vector{30});
    store.save();
    EXPECT_EQ(folder.read("new/folder/save.json"), R"({
  "puck_save": 1,
  "values": {
    "scores": [
      30
    ],
    "volume": 0.5,
    "名字": "Ann"
  }
}
)");
}

TEST_F(StoreFile, KeepsEveryValueExactly) {
    std::vector<std::string> texts{"", " 007 ", "true", "\"\\\r\n// /*", "\uFEFF中😀\u2028", std::string{"a\0b", 3}};
    texts.emplace_back();
    for (int byte = 0; byte < 256; ++byte) {
        texts.back() += static_cast<char>(byte);
    }
    std::vector<double> reals{0.1, 5e-324, 1.7976931348623157e308, 1e19, -3};
    for (Rng rng{1}; reals.size() < 500;) {
        if (const auto real = std::bit_cast<double>(rng.bits()); std::isfinite(real)) reals.push_back(real);
    }
    Store store{path};
    store.set("texts", texts);
    store.set(texts[3], texts.back());
    store.set("reals", reals);
    store.set("flags", std::vector{true, false});
    store.set("none", std::vector<int>{});
    store.set("lowest", INT64_MIN);
    store.set("highest", UINT64_MAX);
    store.set("place", Vec2{0.1, -7});
    store.save();

    const Store again{path};
    EXPECT_EQ(again.get("texts", std::vector<std::string>{}), texts);
    EXPECT_EQ(again.get(texts[3], ""), texts.back());
    EXPECT_EQ(again.get("reals", std::vector<double>{}), reals);
    EXPECT_EQ(again.get("reals", std::vector{1}), std::vector{1});
    EXPECT_EQ(again.get("flags", std::vector<bool>{}), (std::vector{true, false}));
    EXPECT_TRUE(again.get("none", std::vector{1}).empty());
    EXPECT_EQ(again.get("lowest", std::int64_t{}), INT64_MIN);
    EXPECT_EQ(again.get("highest", std::uint64_t{}), UINT64_MAX);
    EXPECT_EQ(again.get("place", Vec2{}), Vec2(0.1, -7));
}

TEST_F(StoreFile, IsReadHoweverAnEditorSavedIt) {
    const std::string windows = "{\"puck_save\": 1,  // edited\r\n\"values\": {\"name\": \"Zo\xEB\"}}\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char latin1 : windows) {
        utf16 += {latin1, '\0'};
    }
    const std::string marked_utf8 = "\uFEFF"
                                    R"({"values": {"name": "Zoë"}, "puck_save": 1.0})";
    for (const std::string& bytes : {utf16, marked_utf8}) {
        EXPECT_EQ(Store{folder.write("save.json", bytes)}.get("name", ""), "Zoë");
    }
}

TEST_F(StoreFile, FlushWritesOnlyChanges) {
    Store store{path};
    EXPECT_TRUE(detail::StoreAccess::flush(store));
    EXPECT_EQ(file_count(), 0);
    store.set("score", 1);
    EXPECT_TRUE(detail::StoreAccess::flush(store));
    EXPECT_TRUE(std::filesystem::remove(path));
    store.set("score", 1);
    EXPECT_TRUE(detail::StoreAccess::flush(store));
    EXPECT_EQ(file_count(), 0);
}

TEST_F(StoreFile, ARelativePathKeepsItsPlaceWhenTheWorkingDirectoryChanges) {
    const ScratchFolder elsewhere;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    Store store{"save.json"};
    std::filesystem::current_path(elsewhere.path());
    store.set("score", 3);
    EXPECT_NO_THROW(store.save());
    std::filesystem::current_path(before);
    EXPECT_EQ(Store{path}.get("score", 0), 3);
}

TEST_F(StoreFile, AFailedFlushIsLoggedOnceAndTriedAgain) {
    const std::string obstacle = folder.write("game", "a file where the folder should be");
    Store store{folder.path("game/save.json")};
    store.set("score", 1);
    EXPECT_FALSE(detail::StoreAccess::flush(store));
    EXPECT_FALSE(detail::StoreAccess::flush(store));
    EXPECT_EQ(log.lines().size(), 1);
    EXPECT_THAT(store.problem(), ::testing::HasSubstr("save.json: cannot be written"));
    std::filesystem::remove(obstacle);
    EXPECT_TRUE(detail::StoreAccess::flush(store));
    EXPECT_EQ(store.problem(), "");
    EXPECT_EQ(Store{store.path()}.get("score", 0), 1);
}

TEST_F(StoreFile, ADamagedOrNewerOneIsReportedAndKept) {
    const std::pair<std::string, std::string> samples[] = {
        {"", "it is empty"},
        {"{\n\"puck_save\": 1,\n\"val", "line 3: is damaged: it is cut short"},
        {"{\n?}", "line 2: is damaged: this is not valid JSON"},
        {"{\"puck_save\": 1,\n\"values\": {\"name\": \"Zo\xEB\"}}", "line 2: the byte 0xEB is not UTF-8"},
        {std::string(64, '\0'), "save.json: "},
        {std::string(50'000, '[') + std::string(50'000, ']'), "is not a save file"},
        {R"({"puck_save": 1})", "\"values\" is missing"},
        {R"({"puck_save": 1, "values": {"score": 1e999}})", "too large"},
        {R"({"puck_save": 1, "values": {"score": [[1]]}})", "key \"score\""},
        {R"({"puck_save": 1, "values": {"score": {"hex": "4g"}}})", "key \"score\""},
        {R"({"puck_save": 2, "values": {"score": {"a": [null]}}})", "key \"score\".a[0]: "},
        {R"({"puck_save": 2, "values": {"score": )" + std::string(50'000, '[') + std::string(50'000, ']') + "}}",
         "at most 32 deep"},
        {R"({"puck_save": 3, "values": {"score": 9}})", "newer version"},
    };
    for (const auto& [bytes, cause] : samples) {
        folder.write("save.json", bytes);
        Store store{path};
        EXPECT_NE(store.problem().find(cause), std::string::npos) << store.problem();
        EXPECT_TRUE(log.lines().back().starts_with(store.problem()));
        store.set("runs", store.get("runs", 0) + 1);
        store.save();
        EXPECT_EQ(folder.read("save.json"), bytes);
    }
    EXPECT_EQ(Store{folder.path("save.recovery-1.json")}.get("runs", 0u), std::size(samples));
}

TEST_F(StoreFile, OneThatTurnsNewerDuringTheGameIsKeptToo) {
    Store store{path};
    folder.write("save.json", R"({"puck_save": 3})");
    folder.write("save.recovery-1.json", "damaged");
    store.save();
    EXPECT_EQ(folder.read("save.json"), R"({"puck_save": 3})");
    EXPECT_EQ(folder.read("save.recovery-1.json"), "damaged");
    EXPECT_EQ(store.path(), folder.path("save.recovery-2.json"));
}

TEST_F(StoreFile, IsNotGivenUpForAPassingFailureToReadIt) {
    Store store{path};
    std::filesystem::create_directory(path);
    EXPECT_TRUE(throws([&] { store.save(); }, "is a folder"));
    std::filesystem::remove(path);
    store.save();
    EXPECT_EQ(store.path(), path);
}

TEST(SaveFile, ItsSizeIsKnownWithoutWritingIt) {
    using saves::SaveList;
    using saves::SaveRecord;
    SaveList items{{true},  {false}, {std::int64_t{-120}},      {std::uint64_t{UINT64_MAX}},
                   {1e300}, {2.0},   {std::string{"\xFF\xFE"}}, {std::string{"\"\\\n\1\x7F中"}}};
    const saves::SaveValue plain{items};
    items.insert(items.end(),
                 {plain, {SaveRecord{}}, {SaveRecord{{"hex", plain}}}, {SaveRecord{{"\n", plain}, {"b", {true}}}}});
    saves::SaveValues values{{"list", {items}}, {"\tnone", {SaveList{}}}};
    for (const saves::SaveValue& item : items) {
        values.emplace(std::to_string(values.size()), item);
    }
    std::size_t size = saves::save_frame_size;
    for (const auto& [key, value] : values) {
        size += saves::encoded_size(key, value);
    }
    EXPECT_EQ(size, saves::encode_save(values).size());
}

TEST_F(StoreFile, AValueThatWouldNotFitIsRefusedAndTheRestIsSaved) {
    const std::string half(saves::max_save_size / 2, 'x');
    Store store{path};
    store.set("level", 9);
    store.set("first", half);
    EXPECT_TRUE(throws([&] { store.set("level", half); }, "\"level\" would make the save"));
    store.remove("first");
    store.set("second", half);
    store.set("second", "short");
    store.save();
    EXPECT_EQ(Store{path}.get("level", 0), 9);
}

TEST_F(StoreFile, AValueThatAnotherCopyLeftNoRoomForIsNamedAndTheRestIsSaved) {
    const std::string half(saves::max_save_size / 2, 'x');
    Store first{path};
    Store second{path};
    first.set("first", half);
    first.save();
    second.set("second", half);
    second.set("level", 9);
    EXPECT_TRUE(throws([&] { second.save(); }, "key \"second\": would be over the limit"));
    EXPECT_THAT(folder.read("save.json").substr(half.size()), ::testing::HasSubstr("\"level\": 9"));
}

TEST_F(StoreFile, TwoCopiesChangeOnlyTheKeysThatTheyTouch) {
    folder.write("save.json", R"({"puck_save": 1, "values": {"level": 1, "old": 1, "volume": 1}})");
    Store playing{path};
    Store left_open{path};
    playing.set("level", 9);
    playing.set("new", 2);
    playing.remove("old");
    playing.save();
    left_open.set("volume", 5);
    left_open.save();
    playing.save();
    const Store both{path};
    EXPECT_EQ(both.keys(), (std::vector<std::string>{"level", "new", "volume"}));
    EXPECT_EQ(both.get("level", 0), 9);
    EXPECT_EQ(both.get("volume", 0), 5);
    EXPECT_EQ(left_open.get("level", 0), 1) << "a run does not depend on when another copy saves";

    std::filesystem::remove(path);
    left_open.save();
    EXPECT_EQ(Store{path}.keys(), both.keys());
}

TEST_F(StoreFile, ClearingAndRemovingReachWhatAnotherStoreHasSaved) {
    Store menu{path};
    Store game{path};
    game.set("level", 9);
    game.set("lives", 2);
    game.save();
    menu.remove("lives");
    menu.save();
    EXPECT_EQ(Store{path}.keys(), std::vector<std::string>{"level"});
    menu.clear();
    menu.set("name", "Ann");
    menu.save();
    EXPECT_EQ(Store{path}.keys(), std::vector<std::string>{"name"});

    game.set("level", 1);
    game.save();
    menu.save();
    EXPECT_EQ(Store{path}.keys(), (std::vector<std::string>{"level", "name"})) << "it is cleared once";
}

TEST_F(StoreFile, AnAutosaveThatFailsIsToldOfAndTriedAgain) {
    const std::string obstacle = folder.write("game", "a file where the folder should be");
    const auto store = detail::StoreAccess::open(folder.path("game/save.json"));
    store->set("score", 1);
    detail::StoreAccess::autosave(*store);
    store->set("level", 2);
    EXPECT_TRUE(eventually([&] { return !store->problem().empty(); }));
    std::filesystem::remove(obstacle);
    detail::StoreAccess::autosave(*store);
    EXPECT_TRUE(eventually([&] { return store->problem().empty(); }));
    EXPECT_EQ(Store{store->path()}.keys(), store->keys());
    EXPECT_EQ(log.lines().size(), 1);
}

TEST_F(StoreFile, AFailureToSaveTheRecoveryFileIsToldOfToo) {
    folder.write("save.json", "damaged");
    Store store{path};
    std::filesystem::create_directory(store.path());
    EXPECT_TRUE(throws([&] { store.save(); }, "is a folder"));
    EXPECT_THAT(store.problem(), ::testing::AllOf(::testing::HasSubstr("damaged"), ::testing::HasSubstr("folder")));
}

TEST_F(StoreFile, ARestoredSnapshotNeverReachesIt) {
    Store recorded;
    recorded.set("score", 5);
    Store store{path};
    store.set("other", 1);
    detail::StoreAccess::restore(store, detail::StoreAccess::snapshot(recorded), "r");
    EXPECT_EQ(store.keys(), recorded.keys());
    EXPECT_EQ(store.get("score", 0), 5);
    store.set("score", 6);
    store.save();
    EXPECT_EQ(file_count(), 0);
}

}  // namespace puck::testing
