#pragma once

// The entry points that libFuzzer drives, and that the tests run over the inputs kept from it.

#include "support/scratch_folder.hpp"

#include <span>
#include <string>
#include <string_view>

namespace puck::fuzz {

/// A scratch folder with a copy of a target's seeds, for the input to refer to. Nothing outside it can be reached.
class Sandbox {
public:
    explicit Sandbox(std::string_view target);

    std::string path() const { return folder_.path(); }
    /// Saves the input, which replaces the last one, and returns its path.
    std::string save(std::string_view bytes) const { return folder_.write("input", bytes); }

private:
    testing::ScratchFolder folder_;
};

struct Target {
    /// Also its folder of seeds in tests/data, and of kept inputs in tests/data/fuzz.
    std::string_view name;
    /// Throws FileError for a file that is refused, and std::logic_error if a result breaks its promises.
    void (*read)(const Sandbox& sandbox, std::string_view bytes);
};

std::span<const Target> targets();

/// Returns whether the input was accepted. Any exception but FileError escapes, and is a finding.
bool run(const Target& target, const Sandbox& sandbox, std::string_view bytes);

}  // namespace puck::fuzz
