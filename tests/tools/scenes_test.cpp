// The `puck` command on Xcode's scenes.

#include "support/game.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"

#include <filesystem>

namespace puck::testing {
namespace {

class SceneCommands : public ::testing::Test {
protected:
    SceneCommands() { std::filesystem::copy(in_source("tests/data/sks"), folder.path("assets")); }

    /// Keeps what it prints, of both kinds.
    int run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), tool_program());
        Program program{arguments};
        const int status = program.wait();
        printed = program.output() + program.errors();
        return status;
    }

    Image render(const std::string& name, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"render", folder.path(name), "-o", folder.path("out.png")});
        EXPECT_EQ(run(flags), 0) << printed;
        return Image::from_file(folder.path("out.png"));
    }

    ScratchFolder folder;
    std::string printed;
};

TEST_F(SceneCommands, InfoTellsWhatAFileHoldsAndLacks) {
    EXPECT_EQ(run({"info", folder.path("assets/lacking.sks")}), 0);
    for (const char* part :
         {": scene", "engine, film, glass, nowhere, pane", "no equal for a shader", "\"lost\" was not found"}) {
        EXPECT_THAT(printed, ::testing::HasSubstr(part));
    }
    EXPECT_EQ(run({"info", folder.path("assets/actions.sks")}), 0);
    EXPECT_THAT(printed, ::testing::HasSubstr("Hop, TwoHops"));
}

TEST_F(SceneCommands, RenderDrawsTheScreenOrAllOfIt) {
    std::filesystem::create_directory(folder.path("assets/levels"));
    std::filesystem::rename(folder.path("assets/tiles.sks"), folder.path("assets/levels/tiles.sks"));
    const Image screen = render("assets/levels/tiles.sks");
    EXPECT_EQ(screen.width(), 200);
    EXPECT_EQ(pixel_at(screen, {1, 14}), colors::red.to_pixel());
    EXPECT_GT(render("assets/levels/tiles.sks", {"--whole"}).width(), 500);
    EXPECT_EQ(pixel_at(render("assets/physics.sks"), {50, 50}).r, 255);
    EXPECT_EQ(pixel_at(render("assets/physics.sks", {"--at", "1s"}), {50, 50}).r, 0);
}

TEST_F(SceneCommands, CheckReportsWhatIsMissing) {
    EXPECT_EQ(run({"check", folder.path("assets")}), 1);
    EXPECT_THAT(printed, ::testing::HasSubstr("4 problems"));
    std::filesystem::remove(folder.path("assets/lacking.sks"));
    EXPECT_EQ(run({"check", folder.path("assets")}), 0) << printed;
}

TEST_F(SceneCommands, PackTakesTheFontsThatLabelsNeed) {
    folder.write("src/empty.cpp", "");
    EXPECT_EQ(run({"pack", folder.path("assets"), folder.path("out"), "--sources", folder.path("src"), "--web"}), 0);
    EXPECT_THAT(printed, ::testing::HasSubstr("DejaVu Sans Mono"));
    EXPECT_THAT(printed, ::testing::HasSubstr("世"));
    EXPECT_EQ(folder.read("out/nodes.sks"), folder.read("assets/nodes.sks"));
    EXPECT_EQ(render("out/tiles.sks"), render("assets/tiles.sks"));
}

}  // namespace
}  // namespace puck::testing
