#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/shared_library.hpp"
#include "platform/system.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <algorithm>

namespace puck::testing {

TEST(WindowsPaths, HaveDrivesSharesAndBackslashes) {
    EXPECT_EQ(platform::root_of(R"(C:\Games\a.png)"), R"(C:\)");
    EXPECT_EQ(platform::root_of(R"(\\server\share\a.png)"), R"(\\server\share\)");
    EXPECT_FALSE(platform::is_absolute(R"(art\a.png)"));
    EXPECT_EQ(platform::folder_of(R"(C:\My Games\a.png)"), R"(C:\My Games)");
    EXPECT_EQ(platform::folder_of("C:/a.png"), "C:/");
    EXPECT_EQ(platform::file_name_of(R"(C:/My Games\a.png)"), "a.png");
    EXPECT_EQ(platform::join_path("C:/Games", R"(D:\a.png)"), R"(D:\a.png)");
    EXPECT_EQ(platform::normal_path(R"(C:\a\..\..\b\.\c)"), "C:/b/c");
    EXPECT_EQ(platform::normal_path(R"(\\server\share\..\a)"), "//server/share/a");
}

TEST(WindowsPaths, ReachAFileWithEitherSlashAndAnyLetters) {
    const ScratchFolder folder;
    const std::string path = folder.write("Zoë's 游戏 😀/a b.txt", "text");
    std::string backslashed = path;
    std::ranges::replace(backslashed, '/', '\\');
    EXPECT_EQ(platform::read_file(backslashed), "text");
    EXPECT_EQ(platform::absolute_path(backslashed), path);
    EXPECT_EQ(platform::canonical_path(backslashed), platform::canonical_path(path));
    EXPECT_TRUE(platform::canonical_path(backslashed).ends_with("/Zoë's 游戏 😀/a b.txt"));
    EXPECT_TRUE(throws([] { platform::read_file("NUL"); }, "is a device"));
}

TEST(WindowsPaths, MayBeLongerThan260Characters) {
    const ScratchFolder folder;
    const std::string deep = folder.path(std::string(200, 'a') + '/' + std::string(200, 'b'));
    platform::write_file_atomically(deep + "/save", "far");
    EXPECT_EQ(platform::read_file(deep + "/save"), "far");
    EXPECT_EQ(platform::list_folder(deep).at(0).name, "save");
}

TEST(WindowsSystem, TheDataFolderIsInTheApplicationData) {
    const ScopedVariable chosen{"APPDATA", R"(D:\Users\Zoë 李\AppData\Roaming)"};
    EXPECT_EQ(platform::user_data_folder("忍者: 1/2"), "D:/Users/Zoë 李/AppData/Roaming/puck/忍者%3A 1%2F2");
    EXPECT_TRUE(platform::user_data_folder("Aux").ends_with("/puck/%41ux"));
    const ScopedVariable unset{"APPDATA", std::nullopt};
    EXPECT_THAT(platform::user_data_folder("Sky Raid"), ::testing::EndsWith("/AppData/Roaming/puck/Sky Raid"));
}

TEST(WindowsSystem, AProgramWithoutAConsoleGetsUtf8ArgumentsAndPrintsToItsParent) {
    const std::string program = in_build("tests/echo_arguments.exe");
    Program echo{{program, "Zoë 游戏 😀", R"(C:\My Games\)", R"(say "a")", ""}};
    EXPECT_EQ(echo.wait(), 0);
    EXPECT_EQ(echo.output(), "[Zoë 游戏 😀][C:\\My Games\\][say \"a\"][]");
}

TEST(WindowsSystem, LoadsALibraryOrSaysWhyNot) {
    const platform::SharedLibrary library{"msvcrt.dll"};
    EXPECT_EQ(library.function<double(double)>("floor")(2.5), 2);
    EXPECT_TRUE(throws([&] { library.function<void()>("absent"); }, "msvcrt.dll: has no function absent"));
    EXPECT_TRUE(throws([] { platform::SharedLibrary{"absent.dll"}; }, "absent.dll: cannot be loaded"));
}

}  // namespace puck::testing
