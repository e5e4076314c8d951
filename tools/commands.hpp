#pragma once

// The subcommands of `puck`. Each has its options here, its flags in main.cpp and its work in a file of its own.
// Each returns the exit status, or throws Error.

#include <string>

namespace puck::tool {

struct RenderOptions {
    std::string file{};
    std::string output{};
    bool no_objects = false;
};

int render(const RenderOptions& options);

}  // namespace puck::tool
