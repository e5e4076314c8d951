#pragma once

#include "assets/bundles.hpp"
#include "assets/names.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::assets {

struct FoundFile {
    std::string path{};
    /// Pixels to a point, from a name such as "star@2x.png".
    int scale = 1;
};

/// An ".atlas" or ".spriteatlas" folder, and the files of each picture in it.
struct Atlas {
    std::string folder{};
    std::map<std::string, std::vector<FoundFile>> members{};
};

/// The folders that an App's `assets` option stands for, in order.
std::vector<std::string> search_roots(std::string_view folder);

/// Turns names into files. It remembers what each folder holds, and looks again when a name is not found.
class Finder {
public:
    explicit Finder(std::vector<std::string> roots) : roots_{std::move(roots)} {}

    const std::vector<std::string>& roots() const { return roots_; }

    /// The file from the first root that has it, followed by its denser variants. Empty if there is none.
    std::vector<FoundFile> find(std::string_view name, const AssetKind& kind);
    /// As find(), but without the second look. `name` has forward slashes.
    std::vector<FoundFile> find_known(std::string_view name, const AssetKind& kind);
    /// As find(), but a miss throws a FileError with the places searched and the nearest match.
    std::vector<FoundFile> require(std::string_view name, const AssetKind& kind);

    /// By the folder's name, with or without its extension.
    std::optional<Atlas> find_atlas(std::string_view name, const AssetKind& kind);

    void forget_folders();

private:
    /// The names in one folder, under the folded part before their first dot or "@".
    using Listing = std::multimap<std::u32string, std::string>;

    std::vector<FoundFile> find_bundled(const std::string& root, std::string_view name, const AssetKind& kind);
    const Bundles& bundles_of(const std::string& root);
    std::vector<FoundFile> find_below(std::string folder, std::string_view name, const AssetKind& kind);
    /// The entries of a folder that may be `name`, sorted.
    std::vector<std::string> entries_like(const std::string& folder, std::string_view name);

    std::vector<std::string> roots_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, Bundles> bundles_;
};

}  // namespace puck::assets
