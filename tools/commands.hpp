#pragma once

// The subcommands of `puck`. Each has its options here, its flags in main.cpp and its work in a file of its own.
// Each returns the exit status, or throws Error.

#include "pack_fonts.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace puck::tool {

/// A file, and what is to be shown of it.
struct Subject {
    std::string file{};
    /// In place of the image that a sheet, font or emitter names.
    std::string image{};
    std::optional<std::string> frame{};
    std::optional<std::string> text{};
    std::optional<std::string> level{};
    /// For a scene: all of its nodes, and not only what its screen shows.
    bool is_whole = false;
    /// The assets folders that it belongs to, if they are known.
    std::vector<std::string> roots{};
};

struct NewOptions {
    std::string folder{};
    /// The folder's name, if not given.
    std::optional<std::string> title{};
};

int new_project(const NewOptions& options);

struct RunOptions {
    /// The target, if the project has several.
    std::string game{};
    std::string build_folder = "build";
    /// For the game.
    std::vector<std::string> flags{};
};

/// Returns when the game is closed.
int run_project(const RunOptions& options);

struct InfoOptions {
    Subject subject{};
    bool json = false;
};

int info(const InfoOptions& options);

struct RenderOptions {
    Subject subject{};
    std::string output{};
    bool no_objects = false;
    /// As it was typed: "1.5", "1.5s" or "250ms".
    std::optional<std::string> at{};
};

int render(const RenderOptions& options);

struct ViewOptions {
    Subject subject{};
    std::optional<std::int64_t> ticks{};
    std::string screenshot{};
};

int view(const ViewOptions& options);

struct IconOptions {
    std::string image{};
    std::string output{};
};

int icon(const IconOptions& options);

int check(const std::string& folder);

struct PackOptions {
    std::string assets{};
    std::string output{};
    /// The file in which to list the optional decoders that the packed assets need, if any.
    std::string uses{};
    FontOptions fonts{};
};

int pack(const PackOptions& options);

struct DiffOptions {
    std::string first{};
    std::string second{};
};

/// The status is 1 if the dumps differ.
int diff(const DiffOptions& options);

}  // namespace puck::tool
