#include <puck/assets/assets.hpp>

#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

class DataFiles : public ::testing::Test {
protected:
    ScratchFolder folder;
    Assets files{folder.path()};
};

TEST_F(DataFiles, TextIsTheSameHoweverItWasSaved) {
    folder.write("story.txt", "\xEF\xBB\xBFOne\r\n二\r\n");
    folder.write("story.png", "no text");
    folder.write("table.csv", std::string_view{"\xFF\xFEo\0k\0", 6});
    folder.write("old.txt", "one\ncaf\xE9");
    EXPECT_EQ(files.text("story"), "One\n二\n");
    EXPECT_EQ(files.text("table.csv"), "ok");
    EXPECT_EQ(files.read("table.csv").size(), 6U);
    EXPECT_TRUE(throws([&] { files.text("old"); }, "old.txt: line 2: the byte 0xE9 is not UTF-8"));
    EXPECT_TRUE(throws([&] { files.text("stroy"); }, "stroy"));
}

TEST_F(DataFiles, JsonKeepsItsOrderAndTypes) {
    folder.write("items.json", R"({"sword": {"damage": 7, "weight": 1.5, "Name": "剑", "rare": true, "owner": null},
        // a comment
        "data": [1, 4000000000], "layerInstances": [{"px": [3, 4]}], "a": []})");
    const JsonValue items = files.json("items");
    EXPECT_THAT(items.keys(), ::testing::ElementsAre("sword", "data", "layerInstances", "a"));
    const JsonValue sword = files.json("items.json")["sword"];
    EXPECT_EQ(sword["damage"].integer(), 7);
    EXPECT_EQ(sword["weight"].number(), 1.5);
    EXPECT_EQ(sword["Name"].text(), "剑");
    EXPECT_TRUE(sword["rare"].flag());
    EXPECT_FALSE(sword.has("name"));
    EXPECT_EQ(sword["owner"].text("nobody"), "nobody");
    EXPECT_EQ(items["axe"]["sizes"][2].integer(3), 3);
    EXPECT_EQ(items["data"].items().at(1).number(), 4e9);
    EXPECT_EQ(items["layerInstances"][0]["px"][1].integer(), 4);
    EXPECT_EQ(items["a"].size(), 0U);
}

TEST_F(DataFiles, JsonErrorsNameTheLine) {
    folder.write("items.json", "{\n\"sword\": {\n\"weight\": 1.5}}");
    const JsonValue sword = files.json("items")["sword"];
    EXPECT_TRUE(throws([&] { sword["weight"].integer(1); }, "items.json: line 3: \"weight\" must be a whole number"));
    EXPECT_TRUE(throws([&] { sword["weight"].text(); }, "must be a text"));
    EXPECT_TRUE(throws([&] { sword["price"].number(); }, "items.json: line 2: \"price\" is missing"));
    EXPECT_TRUE(throws([&] { sword[0]; }, "\"sword\" must be a list"));
    EXPECT_TRUE(throws([] { JsonValue::from_text("[1,\n2 3]"); }, "line 2: this is not valid JSON"));
    EXPECT_TRUE(throws([] { JsonValue::from_text(R"({"a": 1, "a": 2})"); }, "\"a\" is there twice"));
    EXPECT_TRUE(throws([] { JsonValue::from_text("<a/>"); }, "this is not JSON"));
}

}  // namespace
}  // namespace puck::testing
