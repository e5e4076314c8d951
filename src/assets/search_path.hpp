#pragma once

#include "assets/bundles.hpp"
#include "assets/names.hpp"

#include <puck/core/error.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puck::assets {

/// An ".atlas" or ".spriteatlas" folder, and the files of each picture in it.
struct Atlas {
    std::string folder{};
    std::map<std::string, std::vector<FoundFile>> members{};
};

/// The folders that an App's `assets` option stands for, in order.
std::vector<std::string> search_roots(std::string_view folder);

/// The folders and bundles in which a game's assets are sought, in order. It remembers what each folder holds, and
/// looks again when a name is not found.
class SearchPath {
public:
    explicit SearchPath(std::vector<std::string> roots) : roots_{std::move(roots)} {}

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
    std::vector<FoundFile> find_bundled(const std::string& root, std::string_view name, const AssetKind& kind);
    const Bundles& bundles_of(const std::string& root);

    std::vector<std::string> roots_;
    formats::Finder finder_;
    std::map<std::string, Bundles> bundles_;
};

/// The error for a name that no root has. `path` is the name with forward slashes.
FileError missing_asset(std::string name, std::string_view path, const AssetKind& kind,
                        std::span<const std::string> roots);

}  // namespace puck::assets
