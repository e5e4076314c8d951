#include "platform/system.hpp"

#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <filesystem>
#include <set>

namespace puck::testing {

TEST(System, SleepIsNeverEarly) {
    const Seconds deadline = platform::monotonic_time() + 2.5ms;
    platform::sleep_until(deadline);
    EXPECT_GE(platform::monotonic_time(), deadline);
}

TEST(System, FindsTheProgramsFolder) {
    EXPECT_TRUE(std::filesystem::equivalent(platform::program_folder(), in_build("tests")));
    EXPECT_EQ(platform::program_name(), "platform_test");
}

TEST(System, EveryTitleGetsOneFolderOfItsOwn) {
    const ScratchFolder folder;
    const ScopedDataFolder data{folder.path()};
    const std::string long_title(400, '/');
    const std::vector<std::string> titles{"",
                                          ".",
                                          "..",
                                          "../x",
                                          "/",
                                          "a/b",
                                          "a%2Fb",
                                          "a",
                                          "NUL",
                                          "com1.x",
                                          "忍者?",
                                          long_title,
                                          long_title + "2",
                                          std::string{"a\0b", 3}};
    for (const std::string& title : titles) {
        platform::write_file_atomically(platform::user_data_folder(title) + "/save", title);
    }
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path("puck")}) {
        found.insert(folder.read("puck/" + entry.path().filename().string() + "/save"));
    }
    EXPECT_EQ(found, std::set(titles.begin(), titles.end()));
}

}  // namespace puck::testing
