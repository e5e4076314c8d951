// What `puck new` writes, and refuses. The install tests build it.

#include "support/program.hpp"

#include "support/paths.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace puck::testing {

using ::testing::HasSubstr;

class NewProject : public ::testing::Test {
protected:
    int make(const std::string& name, const std::vector<std::string>& flags = {}) {
        std::vector<std::string> arguments{tool_program(), "new", folder.path(name)};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        Program program{arguments};
        const int status = program.wait();
        errors = program.errors();
        return status;
    }

    ScratchFolder folder;
    std::string errors;
};

TEST_F(NewProject, HasEveryFileOfTheTemplate) {
    ASSERT_EQ(make("a/b/my game/"), 0) << errors;
    const std::filesystem::path source = in_source("tools/template");
    for (const auto& entry : std::filesystem::recursive_directory_iterator{source}) {
        const std::filesystem::path part = entry.path().lexically_relative(source);
        const std::filesystem::path copy = folder.path("a/b/my game") / part;
        ASSERT_TRUE(std::filesystem::exists(copy)) << part;
        if (part.parent_path() == "assets") {
            EXPECT_EQ(std::filesystem::file_size(copy), entry.file_size());
        }
    }
    EXPECT_THAT(folder.read("a/b/my game/src/main.cpp"), HasSubstr(R"(.title = "my game")"));
}

TEST_F(NewProject, NamesTheProgramAsCMakeAllows) {
    const std::pair<std::string, std::string> cases[] = {{"Bob's $5 @Game@!", "bobs_5_game"},
                                                         {"2048", "2048"},
                                                         {"忍者", "game"},
                                                         {"test", "my_test"},
                                                         {"All", "my_all"},
                                                         {"puck", "my_puck"},
                                                         {"puck core", "my_puck_core"},
                                                         {"$x {y}", "x_y"},
                                                         {"off", "my_off"}};
    for (const auto& [name, program] : cases) {
        ASSERT_EQ(make(name), 0) << errors;
        EXPECT_THAT(folder.read(name + "/CMakeLists.txt"), HasSubstr("puck_add_game(" + program + " "));
        EXPECT_THAT(folder.read(name + "/src/main.cpp"), HasSubstr(".title = \"" + name + '"'));
    }
}

TEST_F(NewProject, KeepsATitleAsText) {
    ASSERT_EQ(make("quest", {"--title", R"(my_game: "<b>"; \)"}), 0) << errors;
    EXPECT_THAT(folder.read("quest/src/main.cpp"), HasSubstr(".title = \"my_game: \\\"<b>\\\"; \\\\\","));
    EXPECT_THAT(folder.read("quest/README.md"), HasSubstr("# my\\_game: \"\\<b\\>\"; \\\\\n"));
}

TEST_F(NewProject, RefusesWhatCouldNotBeBuilt) {
    for (const char* name :
         {"a;b", "a\"b", "a:b", "a\\b", "a|b", "a[b", "$(a)", "${a}", "$ENV{a}", "<a>", "a#b", "a\nb", "a;b/c"}) {
        EXPECT_EQ(make(name), 1) << name;
        EXPECT_THAT(errors, HasSubstr("CMake cannot build in a path with"));
    }
    for (const char* title : {"two\nlines", "\xFF"}) {
        EXPECT_EQ(make("fine", {"--title", title}), 1);
        EXPECT_THAT(errors, HasSubstr("not one line of UTF-8"));
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(NewProject, FillsAnEmptyFolderButNoOther) {
    std::filesystem::create_directory(folder.path("empty"));
    EXPECT_EQ(make("empty"), 0) << errors;

    folder.write("used/README.md", "mine");
    for (const char* name : {"used", "used/README.md"}) {
        EXPECT_EQ(make(name), 1);
        EXPECT_THAT(errors, HasSubstr("exists already"));
    }
    EXPECT_EQ(folder.read("used/README.md"), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path("used/CMakeLists.txt")));
}

}  // namespace puck::testing
