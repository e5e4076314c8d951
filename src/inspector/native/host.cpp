#include "inspector/host.hpp"

#include "platform/files.hpp"

namespace puck::inspector {

std::string hand_over_file(const std::string& path, std::string_view bytes) {
    platform::write_file_atomically(path, bytes);
    return platform::absolute_path(path);
}

bool files_last() {
    return true;
}

void claim_key(Key /*key*/) {}

}  // namespace puck::inspector
