#include "platform/save_storage.hpp"

#include "platform/paths.hpp"
#include "platform/primitives.hpp"

namespace puck::platform {

void claim_saves(std::string_view /*title*/) {}

std::string save_location(std::string path) {
    if (is_absolute(path) || holds_nul(path)) return path;
    return absolute_path(path);
}

std::optional<std::string> read_save(const std::string& location, std::size_t size_limit) {
    if (file_info(location).kind == PathKind::missing) return std::nullopt;
    return read_file(location, size_limit);
}

void write_save(const std::string& location, const MakeBytes& make_text) {
    update_file_atomically(location, make_text);
}

}  // namespace puck::platform
