// A page has no plugins and no installed fonts. Packing has converted what the first read, and brought the second.

#include "platform/installed_fonts.hpp"
#include "platform/plugin.hpp"

namespace puck::platform {

std::vector<std::string> plugin_folders() {
    return {};
}

const void* load_plugin_table(std::string_view, const char*, std::span<const std::string>) {
    return nullptr;
}

std::vector<FontFile> installed_family(const std::string& /*family*/) {
    return {};
}

std::vector<std::string> installed_families_with(std::u32string_view /*characters*/, bool /*in_color*/) {
    return {};
}

}  // namespace puck::platform
