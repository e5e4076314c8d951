#include "platform/save_storage.hpp"

namespace puck::platform {

void claim_saves(std::string_view /*title*/) {}

std::string save_location(std::string path) {
    return path;
}

std::optional<std::string> read_save(const std::string& location, std::size_t size_limit) {
    if (file_info(location).kind == PathKind::missing) return std::nullopt;
    return read_file(location, size_limit);
}

void write_save(const std::string& location, const MakeBytes& make_text) {
    update_file_atomically(location, make_text);
}

}  // namespace puck::platform
