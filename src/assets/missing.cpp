#include "assets/missing.hpp"

#include "core/format.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <tuple>
#include <vector>

namespace puck::assets {
namespace {

/// A root may be a whole home folder, and an error must not take minutes.
constexpr std::size_t most_entries_compared = 20'000;
constexpr std::size_t most_letters_compared = 200;

/// The files below a folder, relative to it.
std::vector<std::string> files_below(const std::string& root) {
    std::vector<std::string> files;
    std::error_code error;
    std::filesystem::recursive_directory_iterator entry{
        root, std::filesystem::directory_options::skip_permission_denied, error};
    for (std::size_t seen = 0; entry != end(entry) && seen < most_entries_compared; entry.increment(error), ++seen) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(error)) {
            files.push_back(entry->path().lexically_relative(root).generic_string());
        }
    }
    return files;
}

std::string_view last_part(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// The right name in the wrong folder is nearer than any misspelling.
std::string nearest_match(std::string_view path, const AssetKind& kind, std::span<const std::string> roots) {
    const auto comparable = [&](std::string_view text) {
        return folded(split_file_name(text.substr(0, most_letters_compared), kind).stem);
    };
    const std::u32string wanted_path = comparable(path);
    const std::u32string wanted_name = comparable(last_part(path));

    constexpr std::size_t far = std::numeric_limits<std::size_t>::max();
    std::tuple best{far, far, std::string{}};
    for (const std::string& root : roots) {
        for (const std::string& file : files_below(root)) {
            const std::size_t name_distance = edit_distance(wanted_name, comparable(last_part(file)));
            const bool fits = extension_rank(split_file_name(file, kind).extension, kind) != std::string_view::npos;
            if (!fits && name_distance > 0) continue;
            best = std::min(best, std::tuple{name_distance, edit_distance(wanted_path, comparable(file)), file});
        }
    }
    return std::get<std::string>(best);
}

}  // namespace

FileError missing_asset(std::string name, std::string_view path, const AssetKind& kind,
                        std::span<const std::string> roots) {
    std::string cause = format_text("no such {}", kind.noun);
    for (std::size_t index = 0; index < kind.extensions.size(); ++index) {
        cause += format_text("{}.{}", index == 0 ? " (" : ", ", kind.extensions[index]);
    }
    cause += kind.extensions.empty() ? " in " : ") in ";
    for (const std::string& root : roots) {
        std::error_code error;
        const bool exists = std::filesystem::is_directory(root, error);
        cause += format_text("{}{}{}", &root == roots.data() ? "" : " or ", root, exists ? "" : " (no such folder)");
    }
    const std::string nearest = nearest_match(path, kind, roots);
    if (!nearest.empty()) cause += format_text("; the nearest match is \"{}\"", nearest);
    return FileError{name.empty() ? "(no name)" : std::move(name), "", cause};
}

}  // namespace puck::assets
