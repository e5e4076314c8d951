// The `puck` command and symbolic links, which Windows lets few users make.

#include "support/paths.hpp"
#include "tools/packing.hpp"

namespace puck::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

TEST_F(Packing, FollowsLinks) {
    folder.write("shared/b.txt", "two");
    std::filesystem::create_directory_symlink("../shared", assets + "/linked");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_THAT(packed_files(), ElementsAre(Key("linked/b.txt"), Key("notes/a.txt")));
    EXPECT_FALSE(std::filesystem::is_symlink(packed + "/linked"));
    EXPECT_EQ(platform::read_file(packed + "/linked/b.txt"), "two");
}

TEST_F(Packing, DoesNotWriteThroughALinkInItsOutput) {
    folder.write("documents/thesis.txt", "years");
    ASSERT_EQ(pack(), 0) << errors;
    std::filesystem::remove_all(packed + "/notes");
    std::filesystem::create_directory_symlink(folder.path("documents"), packed + "/notes");
    ASSERT_EQ(pack(), 0) << errors;
    EXPECT_EQ(platform::list_folder(folder.path("documents")).size(), 1);
    EXPECT_EQ(folder.read("documents/thesis.txt"), "years");
}

TEST_F(Packing, ABadLinkIsNamed) {
    const std::pair<std::string, const char*> cases[] = {
        {"missing", "link: this link leads nowhere"}, {assets, "link: this link leads back"}, {packed, "the output"}};
    ASSERT_EQ(pack(), 0) << errors;
    for (const auto& [target, cause] : cases) {
        std::filesystem::create_symlink(target, assets + "/notes/link");
        EXPECT_EQ(pack(), 1);
        EXPECT_THAT(errors, HasSubstr(cause));
        std::filesystem::remove(assets + "/notes/link");
    }
}

TEST(Checking, PassesOnceThroughALinkThatLeadsBack) {
    const ScratchFolder folder;
    folder.write("empty.wav", "");
    std::filesystem::create_directory_symlink(folder.path(), folder.path("again"));
    Program check{{tool_program(), "check", folder.path()}};
    EXPECT_EQ(check.wait(), 1);
    EXPECT_THAT(check.output(), HasSubstr("1 problem"));
}

}  // namespace puck::testing
