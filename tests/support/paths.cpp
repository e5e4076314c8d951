#include "support/paths.hpp"

namespace puck::testing {

std::string in_source(std::string_view path) {
    return PUCK_SOURCE_DIR "/" + std::string{path};
}

std::string in_build(std::string_view path) {
    return PUCK_BINARY_DIR "/" + std::string{path};
}

std::string tool_program() {
    return in_build("bin/puck" PUCK_PROGRAM_SUFFIX);
}

}  // namespace puck::testing
