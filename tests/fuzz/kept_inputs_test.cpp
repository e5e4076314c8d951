#include "../../fuzz/targets.hpp"
#include "platform/files.hpp"
#include "support/paths.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace puck::testing {
namespace {

std::vector<std::string> inputs_in(const std::filesystem::path& folder) {
    std::vector<std::string> paths;
    std::error_code no_folder;
    const std::filesystem::path full = in_source("tests/data") / folder;
    for (const auto& file : std::filesystem::directory_iterator{full, no_folder}) {
        if (file.path().extension() != ".png") paths.push_back(file.path().string());
    }
    return paths;
}

TEST(FuzzTargets, AcceptTheirSeeds) {
    for (const fuzz::Target& target : fuzz::targets()) {
        const fuzz::Sandbox sandbox{target.name};
        EXPECT_FALSE(inputs_in(target.name).empty()) << target.name;
        for (const std::string& path : inputs_in(target.name)) {
            EXPECT_NO_THROW(target.read(sandbox, platform::read_file(path))) << path;
        }
    }
}

TEST(FuzzTargets, SurviveTheKeptInputs) {
    std::size_t count = 0;
    for (const fuzz::Target& target : fuzz::targets()) {
        const fuzz::Sandbox sandbox{target.name};
        for (const std::string& path : inputs_in(std::filesystem::path{"fuzz"} / target.name)) {
            EXPECT_NO_THROW(fuzz::run(target, sandbox, platform::read_file(path))) << path;
            ++count;
        }
    }
    EXPECT_GT(count, 0U);
}

TEST(FuzzTargets, SurviveSeedsThatAreCutShort) {
    for (const fuzz::Target& target : fuzz::targets()) {
        const fuzz::Sandbox sandbox{target.name};
        for (const std::string& path : inputs_in(target.name)) {
            const std::string bytes = platform::read_file(path);
            for (std::size_t size = 0; size < bytes.size(); size += bytes.size() / 16 + 1) {
                EXPECT_NO_THROW(fuzz::run(target, sandbox, bytes.substr(0, size))) << path << " at " << size;
            }
        }
    }
}

}  // namespace
}  // namespace puck::testing
