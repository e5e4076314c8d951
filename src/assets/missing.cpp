#include "assets/search_path.hpp"

#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

#include <algorithm>
#include <deque>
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
    std::deque<std::string> folders{""};
    for (std::size_t seen = 0; !folders.empty(); folders.pop_front()) {
        for (const platform::FolderEntry& entry : platform::list_folder(platform::join_path(root, folders.front()))) {
            if (++seen > most_entries_compared) return files;
            if (entry.name.starts_with('.')) continue;
            std::string path = platform::join_path(folders.front(), entry.name);
            if (entry.kind == platform::PathKind::folder)
                folders.push_back(std::move(path));
            else if (entry.kind == platform::PathKind::file)
                files.push_back(std::move(path));
        }
    }
    return files;
}

/// The right name in the wrong folder is nearer than any misspelling.
std::string nearest_match(std::string_view path, const AssetKind& kind, std::span<const std::string> roots) {
    const auto comparable = [&](std::string_view text) {
        return folded(split_file_name(text.substr(0, most_letters_compared), kind).stem);
    };
    const std::u32string wanted_path = comparable(path);
    const std::u32string wanted_name = comparable(platform::file_name_of(path));

    constexpr std::size_t far = std::numeric_limits<std::size_t>::max();
    std::tuple best{far, far, std::string{}};
    for (const std::string& root : roots) {
        for (const std::string& file : files_below(root)) {
            const std::size_t name_distance = edit_distance(wanted_name, comparable(platform::file_name_of(file)));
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
        const bool exists = platform::is_folder(root);
        cause += format_text("{}{}{}", &root == roots.data() ? "" : " or ", root, exists ? "" : " (no such folder)");
    }
    const std::string nearest = nearest_match(path, kind, roots);
    if (!nearest.empty()) cause += format_text("; the nearest match is \"{}\"", nearest);
    return FileError{name.empty() ? "(no name)" : std::move(name), "", cause};
}

}  // namespace puck::assets
