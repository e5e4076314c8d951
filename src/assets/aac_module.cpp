#include "assets/aac_module.hpp"

#include "core/format.hpp"
#include "platform/shared_library.hpp"
#include "platform/system.hpp"

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

namespace puck::assets {
namespace {

/// Never unloads it, since a Sound that needs it may outlive any static object.
void keep_loaded(std::unique_ptr<platform::SharedLibrary> library) {
    static std::mutex mutex;
    static auto* const libraries = new std::vector<std::unique_ptr<platform::SharedLibrary>>;
    const std::scoped_lock lock{mutex};
    libraries->push_back(std::move(library));
}

}  // namespace

const formats::AacModule* load_aac_module(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        const std::string path = folder + "/" PUCK_AAC_MODULE_FILE;
        if (std::error_code ignored; !std::filesystem::exists(path, ignored)) continue;
        try {
            auto library = std::make_unique<platform::SharedLibrary>(path);
            const auto* module = library->function<const formats::AacModule*()>(formats::aac_module_entry)();
            keep_loaded(std::move(library));
            return module;
        } catch (const FileError& error) {
            warn("{}", error.what());
        }
    }
    return nullptr;
}

const formats::AacModule* aac_module() {
    static const formats::AacModule* const module = [] {
        const std::string program = platform::program_folder();
        const std::string folders[]{program, program + "/" PUCK_MODULES_FROM_PROGRAMS, PUCK_MODULES_INSTALLED};
        return load_aac_module(folders);
    }();
    return module;
}

}  // namespace puck::assets
