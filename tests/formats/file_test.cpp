#include "formats/file.hpp"

#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {

TEST(WholeFile, ReadsBackEveryByteThatWasWritten) {
    const ScratchFolder folder;
    const std::string path = folder.path("größe 1.bin");
    for (const std::string& bytes : {std::string(40'000, 'x'), std::string{"a\0\r\n\xff", 5}, std::string{}}) {
        formats::write_file(path, bytes);
        EXPECT_EQ(formats::read_file(path), bytes);
    }
}

TEST(WholeFile, GivesTheSystemsReason) {
    const ScratchFolder folder;
    EXPECT_TRUE(throws([&] { formats::read_file(folder.path("gone")); }, "gone: cannot be read: No such file"));
    EXPECT_TRUE(throws([&] { formats::write_file(folder.path("a/b"), "x"); }, "a/b: cannot be written: No such file"));
}

TEST(WholeFile, RefusesFoldersAndDevices) {
    const ScratchFolder folder;
    EXPECT_TRUE(throws([&] { formats::read_file(folder.path()); }, "is a folder"));
    EXPECT_TRUE(throws([&] { formats::write_file(folder.path(), "x"); }, "is a folder"));
    EXPECT_TRUE(throws([] { formats::read_file("/dev/null"); }, "is a device"));
}

TEST(WholeFile, RefusesAFileOverTheLimit) {
    const ScratchFolder folder;
    const std::string path = folder.write("five", "12345");
    EXPECT_EQ(formats::read_file(path, 5), "12345");
    EXPECT_TRUE(throws([&] { formats::read_file(path, 4); }, "over the limit of 4 bytes"));
}

}  // namespace puck::testing
