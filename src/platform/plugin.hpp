#pragma once

// The optional libraries of plugins/, which only a developer's machine has. Safe on any thread.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puck::platform {

/// Those of the program's run path, and then the lib/puck of an installation that holds the program.
std::vector<std::string> plugin_folders();

/// What the function `entry` of the plugin `name` returns. The plugin is loaded, for good, from the first of `folders`
/// that has a working one; a broken one gives a warning. Null if there is none.
const void* load_plugin_table(std::string_view name, const char* entry, std::span<const std::string> folders);

template <class Table>
const Table* load_plugin(std::string_view name, const char* entry,
                         std::span<const std::string> folders = plugin_folders()) {
    return static_cast<const Table*>(load_plugin_table(name, entry, folders));
}

}  // namespace puck::platform
