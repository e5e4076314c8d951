#include "platform/plugin.hpp"

#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/shared_library.hpp"
#include "platform/system.hpp"

namespace puck::platform {

std::vector<std::string> plugin_folders() {
    const std::string program = program_folder();
    return {program, program + "/" PUCK_PLUGINS_FROM_PROGRAMS, PUCK_PLUGINS_INSTALLED};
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
