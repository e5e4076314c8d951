#pragma once

#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <filesystem>
#include <map>

namespace puck::testing {

class Packing : public ::testing::Test {
protected:
    Packing() { folder.write("我的 assets/notes/a.txt", "one"); }

    static std::string sample(const std::string& name) { return platform::read_file(in_source("tests/" + name)); }

    std::string add(const std::string& name, std::string_view bytes) const {
        return folder.write("我的 assets/" + name, bytes);
    }

    int run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), tool);
        Program program{arguments};
        const int status = program.wait();
        errors = program.errors();
        return status;
    }

    int pack() { return run({"pack", assets, packed, "--uses", folder.path("uses")}); }

    /// With their times. Fonts have tests of their own.
    std::map<std::string, std::int64_t> packed_files() const {
        std::map<std::string, std::int64_t> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{packed}) {
            const std::string name = entry.path().lexically_relative(packed).generic_string();
            if (entry.is_directory() || name == ".puck-pack" || name.starts_with("puck-fonts")) continue;
            files[name] = platform::file_info(entry.path().string()).modified;
        }
        return files;
    }

    ScratchFolder folder;
    std::string assets = folder.path("我的 assets");
    std::string packed = folder.path("out/packed");
    std::string tool = tool_program();
    std::string errors;
};

}  // namespace puck::testing
