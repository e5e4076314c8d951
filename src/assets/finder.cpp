#include "assets/finder.hpp"

#include "assets/missing.hpp"
#include "formats/document/resolver.hpp"
#include "platform/system.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <tuple>

namespace puck::assets {
namespace {

std::string joined(const std::string& folder, std::string_view name) {
    return folder + (folder.ends_with('/') ? "" : "/") + std::string{name};
}

std::string tidied(const std::filesystem::path& folder) {
    std::string path = folder.lexically_normal().generic_string();
    if (path.size() > 1 && path.ends_with('/')) path.pop_back();
    return path;
}

std::u32string listing_key(std::string_view name) {
    return folded(name.substr(0, name.find_first_of(".@~")));
}

/// One way in which a file answers to a name.
struct Match {
    bool wrong_case = false;
    int device = 0;
    int scale = 1;
    /// Zero when the name gave the extension itself.
    std::size_t rank = 0;
    std::string file{};

    friend auto operator<=>(const Match&, const Match&) = default;
};

std::optional<Match> match(const std::string& file, std::string_view name, const AssetKind& kind) {
    const FileName parts = split_file_name(file, kind);
    const std::size_t rank = extension_rank(parts.extension, kind);
    const bool may_omit_extension = rank != std::string_view::npos;
    const std::string unscaled = std::string{parts.stem} + "." + std::string{parts.extension};
    const std::tuple<std::string_view, bool> spellings[] = {
        {file, true}, {unscaled, true}, {parts.full_stem, false}, {parts.stem, false}};
    for (const auto& [spelling, has_extension] : spellings) {
        if ((has_extension || may_omit_extension) && folded(spelling) == folded(name)) {
            return Match{spelling != name, parts.device, parts.scale, has_extension ? 0 : rank + 1, file};
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> search_roots(std::string_view folder) {
    const std::filesystem::path given = with_forward_slashes(folder);
    if (given.is_absolute()) return {tidied(given)};

    const std::filesystem::path home = platform::program_folder();
    if (given.empty()) {
        const std::string program = platform::program_name();
        return {tidied(home / (program + "_assets")), tidied(home / "assets"),
                tidied(home / ".." / "share" / program / "assets")};
    }
    std::vector<std::string> roots{tidied(home / given)};
    std::error_code error;
    const std::string from_here = tidied(std::filesystem::current_path(error) / given);
    if (!error && from_here != roots.front()) roots.push_back(from_here);
    return roots;
}

std::vector<FoundFile> Finder::find(std::string_view name, const AssetKind& kind) {
    const std::string path = with_forward_slashes(name);
    const bool may_be_stale = !listings_.empty();
    std::vector<FoundFile> files = find_known(path, kind);
    if (!files.empty() || !may_be_stale) return files;
    forget_folders();
    return find_known(path, kind);
}

std::vector<FoundFile> Finder::require(std::string_view name, const AssetKind& kind) {
    std::vector<FoundFile> files = find(name, kind);
    if (files.empty()) throw missing_asset(std::string{name}, with_forward_slashes(name), kind, roots_);
    return files;
}

std::vector<FoundFile> Finder::find_known(std::string_view name, const AssetKind& kind) {
    if (name.starts_with('/')) {
        std::vector<FoundFile> files = find_below("/", name, kind);
        if (!files.empty()) return files;
    }
    for (const std::string& root : roots_) {
        std::vector<FoundFile> files = find_below(root, name, kind);
        if (files.empty() && !name.starts_with('/')) files = find_bundled(root, name, kind);
        if (!files.empty()) return files;
    }
    return {};
}

void Finder::forget_folders() {
    listings_.clear();
    bundles_.clear();
}

const Bundles& Finder::bundles_of(const std::string& root) {
    auto known = bundles_.find(root);
    if (known == bundles_.end()) known = bundles_.emplace(root, find_bundles(root)).first;
    return known->second;
}

std::vector<FoundFile> Finder::find_bundled(const std::string& root, std::string_view name, const AssetKind& kind) {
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
        std::vector<FoundFile> files = find_below(atlas, names_atlas ? name.substr(slash + 1) : name, kind);
        if (!files.empty()) return files;
    }
    return {};
}

std::optional<Atlas> Finder::find_atlas(std::string_view name, const AssetKind& kind) {
    const std::u32string ending = folded('/' + with_forward_slashes(name));
    for (const std::string& root : roots_) {
        for (const std::string& folder : bundles_of(root).atlases) {
            if (!folded(folder).ends_with(ending) && !folded(folder.substr(0, folder.rfind('.'))).ends_with(ending))
                continue;
            Atlas atlas{folder};
            for (const std::string& entry : names_in(folder)) {
                const std::string stem{split_file_name(entry, kind).stem};
                std::vector<FoundFile> files = has_extension(entry, "imageset")
                                                   ? files_of_set(joined(folder, entry), kind)
                                                   : find_below(folder, stem, kind);
                if (!files.empty()) atlas.members.try_emplace(stem, std::move(files));
            }
            return atlas;
        }
    }
    return std::nullopt;
}

std::vector<FoundFile> Finder::find_below(std::string folder, std::string_view name, const AssetKind& kind) {
    std::error_code error;
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/')) {
        const std::string_view step = name.substr(0, slash);
        name.remove_prefix(slash + 1);
        std::string next = joined(folder, step);
        if (!std::filesystem::is_directory(next, error)) {
            const std::vector<std::string> entries = entries_like(folder, step);
            const auto found = std::ranges::find(entries, folded(step), folded);
            if (found == entries.end()) return {};
            next = joined(folder, *found);
        }
        folder = tidied(next);
    }

    std::vector<Match> matches;
    for (const std::string& file : entries_like(folder, name)) {
        const std::optional<Match> found = match(file, name, kind);
        if (found && std::filesystem::is_regular_file(joined(folder, file), error)) matches.push_back(*found);
    }
    std::sort(matches.begin(), matches.end());

    std::vector<FoundFile> files;
    for (const Match& found : matches) {
        const bool same_picture = split_file_name(found.file, kind).stem == split_file_name(matches[0].file, kind).stem;
        if (files.empty() || (same_picture && found.device == matches[0].device && found.scale > files.back().scale)) {
            files.push_back({joined(folder, found.file), found.scale});
        }
    }
    return files;
}

std::vector<std::string> Finder::entries_like(const std::string& folder, std::string_view name) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
            std::string file = entry->path().filename().string();
            listing->second.emplace(listing_key(file), file);
        }
    }
    std::vector<std::string> entries;
    for (auto [entry, end] = listing->second.equal_range(listing_key(name)); entry != end; ++entry) {
        entries.push_back(entry->second);
    }
    std::ranges::sort(entries);
    return entries;
}

}  // namespace puck::assets
