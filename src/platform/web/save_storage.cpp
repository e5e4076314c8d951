#include "platform/save_storage.hpp"

#include "core/format.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"
#include "platform/system.hpp"

#include <cstdlib>
#include <memory>

namespace puck::platform {
namespace {

/// The numbers are those of save_storage.js.
enum class StorageResult : int { done = 0, missing = 1, denied = 2, full = 3 };

}  // namespace

extern "C" {
StorageResult puck_storage_read(const char* key, char** text, std::size_t* size);
StorageResult puck_storage_write(const char* key, const char* text, std::size_t size);
}

namespace {

std::string& claimed_folder() {
    static std::string folder = user_data_folder(program_name());
    return folder;
}

[[noreturn]] void fail_for_denial(const std::string& location) {
    throw StorageDenied{location, "", "the browser does not let this page keep saves"};
}

}  // namespace

void claim_saves(std::string_view title) {
    claimed_folder() = user_data_folder(title);
}

std::string save_location(std::string path) {
    // From the root, so that ".." cannot climb out of the game's folder.
    path = normal_path("/" + path);
    const bool is_placed = path.starts_with(join_path(application_data_folder(), "puck/"));
    return is_placed ? path : claimed_folder() + path;
}

std::optional<std::string> read_save(const std::string& location, std::size_t size_limit) {
    char* text = nullptr;
    std::size_t size = 0;
    const StorageResult result = puck_storage_read(location.c_str(), &text, &size);
    const std::unique_ptr<char, void (*)(void*)> owner{text, std::free};
    if (result == StorageResult::missing) return std::nullopt;
    if (result != StorageResult::done) fail_for_denial(location);
    if (size > size_limit) throw FileError{location, "", format_text("is over the limit of {} bytes", size_limit)};
    return std::string{text, size};
}

void write_save(const std::string& location, const MakeBytes& make_text) {
    const std::string_view text = make_text();
    const StorageResult result = puck_storage_write(location.c_str(), text.data(), text.size());
    if (result == StorageResult::full)
        throw OverQuota{location, "", "cannot be written: the browser's storage is full"};
    if (result != StorageResult::done) fail_for_denial(location);
}

}  // namespace puck::platform
