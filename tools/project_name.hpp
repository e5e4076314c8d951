#pragma once

// What `puck new` makes of the text that it is given, so that the text stays text in each kind of file.

#include <string>
#include <string_view>

namespace puck::tool {

/// A name for a CMake target and its program: lower-case ASCII letters, digits and "_", and none that CMake or Make
/// has a use for. "My Game!" gives "my_game".
std::string program_name_for(std::string_view name);

/// The part of a path that CMake or Make cannot build below, such as ";". Empty if there is none.
std::string unbuildable_part(std::string_view path);

/// With the quotes.
std::string cpp_literal(std::string_view text);
std::string cmake_literal(std::string_view text);

std::string markdown_text(std::string_view text);

}  // namespace puck::tool
