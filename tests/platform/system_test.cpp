#include "platform/system.hpp"

#include "platform/shared_library.hpp"
#include "support/expect.hpp"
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
    EXPECT_TRUE(std::filesystem::equivalent(platform::program_folder(), PUCK_BINARY_DIR "/tests"));
}

TEST(System, TheDataFolderFollowsXdg) {
    const ScopedVariable home{"HOME", "/home/player"};
    const ScopedVariable relative{"XDG_DATA_HOME", "relative"};
    EXPECT_EQ(platform::user_data_folder("Sky Raid"), "/home/player/.local/share/puck/Sky Raid");
    const ScopedVariable absolute{"XDG_DATA_HOME", "/data/"};
    EXPECT_EQ(platform::user_data_folder("忍者: 1/2"), "/data/puck/忍者%3A 1%2F2");
}

TEST(System, EveryTitleGetsOneFolderOfItsOwn) {
    const ScratchFolder folder;
    const ScopedVariable data{"XDG_DATA_HOME", folder.path()};
    const std::string long_title(400, '/');
    const std::vector<std::string> titles{
        "", ".", "..", "../x", "/", "a/b", "a%2Fb", "a", long_title, long_title + "2", std::string{"a\0b", 3}};
    for (const std::string& title : titles) {
        platform::write_file_atomically(platform::user_data_folder(title) + "/save", title);
    }
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path("puck")}) {
        found.insert(folder.read("puck/" + entry.path().filename().string() + "/save"));
    }
    EXPECT_EQ(found, std::set(titles.begin(), titles.end()));
}

TEST(System, AnAtomicWriteKeepsLinksAndPermissions) {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("synced/save", "old"), private_file);
    fs::create_symlink("synced/save", folder.path("link"));
    platform::write_file_atomically(folder.path("link"), "new");
    EXPECT_EQ(folder.read("synced/save"), "new");
    EXPECT_EQ(fs::status(folder.path("synced/save")).permissions(), private_file);
    EXPECT_TRUE(throws([&] { platform::write_file_atomically(folder.path("synced"), ""); }, "not an ordinary file"));
}

TEST(System, LoadsALibraryOrSaysWhyNot) {
    const platform::SharedLibrary library{"libm.so.6"};
    EXPECT_EQ(library.function<double(double)>("floor")(2.5), 2);
    EXPECT_TRUE(throws([&] { library.function<void()>("absent"); }, "libm.so.6: has no function absent"));
    EXPECT_TRUE(throws([] { platform::SharedLibrary{"libabsent.so"}; }, "libabsent.so: cannot be loaded"));
}

}  // namespace puck::testing
