#include "spritekit/linker.hpp"

#include "assets/bundles.hpp"
#include "formats/document/unicode.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

#include <set>

namespace puck::spritekit {
namespace {

// A root may be a whole home folder.
constexpr std::size_t most_indexed_folders = 20'000;

std::string start_of_name(std::string_view name) {
    return formats::fold_case(name.substr(0, name.find_first_of(".@~")));
}

}  // namespace

FileIndex::FileIndex(const std::vector<std::string>& folders) {
    std::vector<std::string> queue = folders;
    std::set<std::string> visited;
    for (std::size_t next = 0; next < queue.size() && next < most_indexed_folders; ++next) {
        const std::string folder = queue[next];
        if (!visited.insert(platform::canonical_path(folder)).second) continue;
        for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
            if (entry.name.starts_with('.') || assets::has_extension(entry.name, "xcassets")) continue;
            std::string path = platform::join_path(folder, entry.name);
            if (entry.kind == platform::PathKind::folder) {
                queue.push_back(std::move(path));
            } else if (entry.kind == platform::PathKind::file) {
                by_start_.emplace(start_of_name(entry.name), paths_.size());
                paths_.push_back(std::move(path));
            }
        }
    }
}

std::string FileIndex::find(std::string_view name, const formats::AssetKind& kind, std::string_view user) const {
    const auto is_of_kind = [&](const formats::FileName& parts) {
        return formats::extension_rank(parts.extension, kind) != std::string_view::npos;
    };
    const formats::FileName wanted = formats::split_file_name(name, kind);
    const std::string stem = formats::fold_case(is_of_kind(wanted) ? wanted.stem : name);
    std::string found;
    for (auto [entry, end] = by_start_.equal_range(start_of_name(name)); entry != end; ++entry) {
        const std::string& path = paths_[entry->second];
        const formats::FileName parts = formats::split_file_name(platform::file_name_of(path), kind);
        if (!is_of_kind(parts) || formats::fold_case(parts.stem) != stem) continue;
        const bool is_beside = platform::folder_of(path) == platform::folder_of(user);
        // Assets finds the denser versions of an image only from a name without their marks.
        const std::string asset = kind.has_variants ? platform::join_path(platform::folder_of(path), parts.stem) : path;
        if (is_beside) return asset;
        if (found.empty()) found = asset;
    }
    return found;
}

std::vector<std::string> FileIndex::with_extension(std::string_view extension) const {
    std::vector<std::string> found;
    for (const std::string& path : paths_) {
        if (assets::has_extension(path, extension)) found.push_back(path);
    }
    return found;
}

}  // namespace puck::spritekit
