#include "platform/plugin.hpp"

#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/primitives.hpp"
#include "platform/shared_library.hpp"
#include "platform/system.hpp"

namespace puck::platform {

std::vector<std::string> plugin_folders() {
    std::vector<std::string> folders = library_folders();
    folders.push_back(program_folder() + "/" PUCK_PLUGINS_FROM_PROGRAMS);
    return folders;
}

const void* load_plugin_table(std::string_view name, const char* entry, std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        const std::string path = format_text("{}/{}" PUCK_PLUGIN_SUFFIX, folder, name);
        if (!is_file(path)) continue;
        try {
            return SharedLibrary{path}.function<const void*()>(entry)();
        } catch (const FileError& error) {
            warn("{}", error.what());
        }
    }
    return nullptr;
}

}  // namespace puck::platform
