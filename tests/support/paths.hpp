#pragma once

// Only one file knows where the checkout is, so that a compiler cache serves the tests of any clone.

#include <string>
#include <string_view>

namespace puck::testing {

/// The full path of a file of the checkout, or of the build folder.
std::string in_source(std::string_view path);
std::string in_build(std::string_view path);
/// The `puck` command.
std::string tool_program();

}  // namespace puck::testing
