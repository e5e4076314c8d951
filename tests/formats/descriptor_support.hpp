#pragma once

#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <string>
#include <string_view>

namespace puck::testing {

/// The path of a file in tests/data.
inline std::string descriptor_path(std::string_view name) {
    return in_source("tests/data/" + std::string{name});
}

inline std::string descriptor_bytes(std::string_view name) {
    return platform::read_file(descriptor_path(name));
}

/// `text` with the first `from` in it replaced.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

inline std::string times_over(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i)
        all += text;
    return all;
}

/// One change to a good file, and part of the error that it must give.
struct Breakage {
    const char* file;
    const char* from;
    const char* to;
    const char* error;
};

/// Reads each broken file in a copy of its folder in tests/data.
template <class Reader>
void expect_refusals(const std::string& folder, const Reader& read, std::initializer_list<Breakage> breakages) {
    const ScratchFolder scratch;
    std::filesystem::copy(descriptor_path(folder), scratch.path());
    for (const auto& [file, from, to, error] : breakages) {
        const std::string good = scratch.read(file);
        const std::string path = scratch.write(file, edited(good, from, to));
        EXPECT_TRUE(throws([&] { read(path); }, error)) << file << " with " << to;
        scratch.write(file, good);
    }
}

}  // namespace puck::testing
