#include "assets/search_path.hpp"

#include "core/format.hpp"
#include "formats/document/resolver.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/system.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <tuple>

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

std::vector<std::string> search_roots(std::string_view folder) {
    const std::string given = platform::with_forward_slashes(folder);
    if (platform::is_absolute(given)) return {platform::normal_path(given)};
    if (given.empty()) return platform::default_asset_folders();

    std::vector<std::string> roots{platform::normal_path(platform::join_path(platform::program_folder(), given))};
    const std::string from_here = platform::normal_path(platform::absolute_path(given));
    if (from_here != roots.front()) roots.push_back(from_here);
    return roots;
}

std::vector<FoundFile> SearchPath::find(std::string_view name, const AssetKind& kind) {
    const std::string path = platform::with_forward_slashes(name);
    const bool may_be_stale = finder_.remembers_folders();
    std::vector<FoundFile> files = find_known(path, kind);
    if (!files.empty() || !may_be_stale) return files;
    forget_folders();
    return find_known(path, kind);
}

std::vector<FoundFile> SearchPath::require(std::string_view name, const AssetKind& kind) {
    std::vector<FoundFile> files = find(name, kind);
    if (files.empty()) throw missing_asset(std::string{name}, platform::with_forward_slashes(name), kind, roots_);
    return files;
}

std::vector<FoundFile> SearchPath::find_known(std::string_view name, const AssetKind& kind) {
    const bool is_absolute = platform::is_absolute(name);
    if (is_absolute) {
        std::vector<FoundFile> files = finder_.find_variants({}, name, kind);
        if (!files.empty()) return files;
    }
    for (const std::string& root : roots_) {
        std::vector<FoundFile> files = finder_.find_variants(root, name, kind);
        if (files.empty() && !is_absolute) files = find_bundled(root, name, kind);
        if (!files.empty()) return files;
    }
    return {};
}

void SearchPath::forget_folders() {
    finder_.forget_folders();
    bundles_.clear();
}

const Bundles& SearchPath::bundles_of(const std::string& root) {
    auto known = bundles_.find(root);
    if (known == bundles_.end()) known = bundles_.emplace(root, find_bundles(root)).first;
    return known->second;
}

std::vector<FoundFile> SearchPath::find_bundled(const std::string& root, std::string_view name, const AssetKind& kind) {
    const Bundles& bundles = bundles_of(root);
    const FileName parts = split_file_name(name, kind);
    const bool is_file_name =
        !kind.extensions.empty() && extension_rank(parts.extension, kind) != std::string_view::npos;
    for (const std::string_view spelling : {name, is_file_name ? parts.stem : name}) {
        for (auto [set, end] = bundles.sets.equal_range(folded(spelling)); set != end; ++set) {
            std::vector<FoundFile> files = files_of_set(set->second, kind);
            if (!files.empty()) return files;
        }
    }
    const std::size_t slash = name.find('/');
    for (const std::string& atlas : bundles.atlases) {
        const bool names_atlas =
            slash != std::string_view::npos && folded(name.substr(0, slash)) == folded(formats::stem_of(atlas));
        std::vector<FoundFile> files = finder_.find_variants(atlas, names_atlas ? name.substr(slash + 1) : name, kind);
        if (!files.empty()) return files;
    }
    return {};
}

std::optional<Atlas> SearchPath::find_atlas(std::string_view name, const AssetKind& kind) {
    const std::u32string ending = folded('/' + platform::with_forward_slashes(name));
    for (const std::string& root : roots_) {
        for (const std::string& folder : bundles_of(root).atlases) {
            if (!folded(folder).ends_with(ending) && !folded(folder.substr(0, folder.rfind('.'))).ends_with(ending))
                continue;
            Atlas atlas{folder};
            for (const std::string& entry : names_in(folder)) {
                const std::string stem{split_file_name(entry, kind).stem};
                std::vector<FoundFile> files = has_extension(entry, "imageset")
                                                   ? files_of_set(platform::join_path(folder, entry), kind)
                                                   : finder_.find_variants(folder, stem, kind);
                if (!files.empty()) atlas.members.try_emplace(stem, std::move(files));
            }
            return atlas;
        }
    }
    return std::nullopt;
}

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
