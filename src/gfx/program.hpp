#pragma once

#include <cstdint>
#include <string>

namespace puck::gfx {

struct BuiltProgram {
    /// Zero if it did not compile or link.
    std::uint32_t name = 0;
    /// The driver's reasons.
    std::string log{};
};

/// Both sources get the start that suits the current context.
BuiltProgram build_program(const std::string& vertex_source, const std::string& fragment_source);

}  // namespace puck::gfx
