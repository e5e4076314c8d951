#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"

#include <cerrno>

namespace puck::platform {

std::string program_path() {
    // argv[0], which the page sets to "/<name>".
    return normal_path(absolute_path(program_invocation_name));
}

std::string application_data_folder() {
    return "/";
}

}  // namespace puck::platform
